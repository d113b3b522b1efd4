/* Finds a long heap's task by its id, or the one that would leave last, with no search. It is only
 * for speed, and no lab needs it.
 *
 * Entries move, but a heap keeps their tickets up to date. So the index lends a ticket to each task
 * that has none, and remembers tickets. It comes on and goes off with heap->index.by_id, as
 * support/id_index.h describes, and no call can fail. Costs are O(log n), amortised. */
#ifndef SUPPORT_HEAP_INDEX_H
#define SUPPORT_HEAP_INDEX_H

#include <executor/internal/heap.h>

static inline bool ex_heap_index_is_on(const ex_heap *heap) {
    return ex_id_index_is_on(&heap->index.by_id);
}

/* The task at `position` has come, or is about to leave. The index must be on. */
void ex_heap_index_add(ex_heap *heap, size_t position);
void ex_heap_index_forget(ex_heap *heap, ex_heap_entry *entry);

/* Each says whether the index has the answer, and if so sets *found to the entry, or to NULL if
 * there is none. If not, the caller must search the whole heap, and the index counts that search.
 * It does not know the last task while any has a ticket of its own. */
bool ex_heap_index_find_id(ex_heap *heap, ex_task_id id, ex_heap_entry **found);
bool ex_heap_index_find_last(ex_heap *heap, ex_heap_entry **found);

/* Turns it off, takes back the tickets that it lent, and frees its memory. */
void ex_heap_index_stop(ex_heap *heap);

#endif
