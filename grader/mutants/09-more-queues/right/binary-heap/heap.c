/* A textbook binary heap. It swaps, gives its array up when it empties, marks a ticket whose task
 * has left, and sweeps by packing and then sinking every parent. */
#include <executor/internal/heap.h>

#include <stdlib.h>

static bool is_less(const ex_heap *heap, size_t a, size_t b) {
    const ex_heap_entry *const at = heap->entries;
    return at[a].task.key < at[b].task.key ||
           (at[a].task.key == at[b].task.key && at[a].arrival < at[b].arrival);
}

/* A ticket holds its position plus one, and 0 while its task is outside. */
static void mark(const ex_heap *heap, size_t index, size_t position) {
    if (heap->entries[index].ticket != NULL)
        heap->entries[index].ticket->position = position;
}

static void swap(ex_heap *heap, size_t a, size_t b) {
    const ex_heap_entry kept = heap->entries[a];
    heap->entries[a] = heap->entries[b];
    heap->entries[b] = kept;
    mark(heap, a, a + 1);
    mark(heap, b, b + 1);
}

static void sift_up(ex_heap *heap, size_t index) {
    for (; index > 0 && is_less(heap, index, (index - 1) / 2); index = (index - 1) / 2)
        swap(heap, index, (index - 1) / 2);
}

static void sift_down(ex_heap *heap, size_t index) {
    for (size_t child = 2 * index + 1; child < heap->count; child = 2 * index + 1) {
        if (child + 1 < heap->count && is_less(heap, child + 1, child))
            child++;
        if (!is_less(heap, child, index))
            return;
        swap(heap, index, child);
        index = child;
    }
}

static void fit(ex_heap *heap) {
    if (heap->count == 0) {
        free(heap->entries);
        heap->entries = NULL;
        heap->allocated = 0;
    } else if (heap->count * 3 < heap->allocated) {
        ex_heap_entry *const smaller = realloc(heap->entries, heap->count * 2 * sizeof *smaller);
        if (smaller != NULL) {
            heap->entries = smaller;
            heap->allocated = heap->count * 2;
        }
    }
}

static bool take(ex_heap *heap, size_t index, ex_task *out) {
    if (index >= heap->count)
        return false;
    *out = heap->entries[index].task;
    swap(heap, index, --heap->count);
    mark(heap, heap->count, 0);
    if (index < heap->count) {
        sift_down(heap, index);
        sift_up(heap, index);
    }
    fit(heap);
    return true;
}

bool ex_heap_push(ex_heap *heap, const ex_task *task, ex_heap_ticket *ticket) {
    if (heap->count == heap->allocated) {
        const size_t room = heap->count + heap->count / 2 + 1;
        ex_heap_entry *const larger = realloc(heap->entries, room * sizeof *larger);
        if (larger == NULL)
            return false;
        heap->entries = larger;
        heap->allocated = room;
    }
    heap->arrivals++;
    if (ticket != NULL && ticket->arrival == 0)
        ticket->arrival = heap->arrivals;
    const size_t index = heap->count++;
    heap->entries[index] =
        (ex_heap_entry){*task, ticket != NULL ? ticket->arrival : heap->arrivals, ticket};
    mark(heap, index, index + 1);
    sift_up(heap, index);
    return true;
}

size_t ex_heap_pop(ex_heap *heap, ex_task *out, size_t limit) {
    size_t done = 0;
    while (done < limit && take(heap, 0, &out[done]))
        done++;
    return done;
}

bool ex_heap_remove_ticket(ex_heap *heap, const ex_heap_ticket *ticket, ex_task *out) {
    return ticket->position != 0 && take(heap, ticket->position - 1, out);
}

bool ex_heap_remove_id(ex_heap *heap, ex_task_id id, ex_task *out) {
    size_t best = heap->count;
    for (size_t i = heap->count; i-- > 0;)
        if (heap->entries[i].task.id == id && (best == heap->count || is_less(heap, i, best)))
            best = i;
    return take(heap, best, out);
}

bool ex_heap_remove_last(ex_heap *heap, ex_task *out) {
    size_t worst = heap->count / 2;
    for (size_t leaf = worst + 1; leaf < heap->count; leaf++)
        worst = is_less(heap, worst, leaf) ? leaf : worst;
    return take(heap, worst, out);
}

size_t ex_heap_sweep(ex_heap *heap, ex_task_claim *claim, void *arg) {
    size_t kept = 0;
    for (size_t i = 0; i < heap->count; i++) {
        mark(heap, i, 0);
        if (claim(&heap->entries[i].task, arg))
            continue;
        mark(heap, i, kept + 1);
        heap->entries[kept++] = heap->entries[i];
    }
    const size_t claimed = heap->count - kept;
    heap->count = kept;
    for (size_t parent = kept / 2; parent-- > 0;)
        sift_down(heap, parent);
    fit(heap);
    return claimed;
}

void ex_heap_destroy(ex_heap *heap) {
    free(heap->entries);
}

int64_t ex_heap_least_key(ex_heap *heap) {
    return heap->entries[0].task.key;
}
