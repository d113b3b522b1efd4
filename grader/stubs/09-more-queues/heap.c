/* Lab 9, part 3: a heap of tasks, with no threads in sight. The structs and the contracts are in
 * executor/internal/heap.h. Grade this part with `make lab-9 PART=heap`.
 *
 * How many children an entry has is up to you. */
#include <executor/internal/heap.h>

#include <stdlib.h>

#include "support/todo.h"

/* Step 4 of 8. Grows the array if it must, and gives the task its arrival number. Tickets can wait
 * until step 5. (PBQ-2, HEAP-1) */
bool ex_heap_push(ex_heap *heap, const ex_task *task, ex_heap_ticket *ticket) {
    TODO();
}

/* Step 4 of 8. The delay queue will ask this. (HEAP-1) */
int64_t ex_heap_least_key(ex_heap *heap) {
    TODO();
}

/* Step 4 of 8. Takes from the root. An array that is mostly empty must shrink. (HEAP-1) */
size_t ex_heap_pop(ex_heap *heap, ex_task *out, size_t limit) {
    TODO();
}

/* Step 4 of 8. Frees what push allocated. */
void ex_heap_destroy(ex_heap *heap) {
    TODO();
}

/* Step 5 of 8. The ticket says where to look, if its task is still inside. (HEAP-2) */
bool ex_heap_remove_ticket(ex_heap *heap, const ex_heap_ticket *ticket, ex_task *out) {
    TODO();
}

/* Step 5 of 8. Several tasks may have the id. (HEAP-2) */
bool ex_heap_remove_id(ex_heap *heap, ex_task_id id, ex_task *out) {
    TODO();
}

/* Step 5 of 8. Last to leave, which need not be last in the array. (HEAP-2) */
bool ex_heap_remove_last(ex_heap *heap, ex_task *out) {
    TODO();
}

/* Step 5 of 8. Asks about each task exactly once. (HEAP-3) */
size_t ex_heap_sweep(ex_heap *heap, ex_task_claim *claim, void *arg) {
    TODO();
}
