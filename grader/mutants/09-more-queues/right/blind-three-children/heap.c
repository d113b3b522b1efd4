/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/heap.h>

#include <stdlib.h>

/* Three children each, by recursion, with no gaps. */
static bool precedes(const ex_heap_entry *a, const ex_heap_entry *b) {
    return a->task.key != b->task.key ? a->task.key < b->task.key : a->arrival < b->arrival;
}

static void place(ex_heap *heap, size_t at, ex_heap_entry entry) {
    heap->entries[at] = entry;
    if (entry.ticket != NULL)
        entry.ticket->position = at;
}

static void rise(ex_heap *heap, size_t at, ex_heap_entry entry) {
    if (at > 0 && precedes(&entry, &heap->entries[(at - 1) / 3])) {
        place(heap, at, heap->entries[(at - 1) / 3]);
        rise(heap, (at - 1) / 3, entry);
    } else {
        place(heap, at, entry);
    }
}

/* Moves the hole at `at` down to a leaf, and returns where that is. */
static size_t sink_hole(ex_heap *heap, size_t at) {
    size_t least = 3 * at + 1;
    if (least >= heap->count)
        return at;
    for (size_t i = least + 1; i <= 3 * at + 3 && i < heap->count; i++)
        if (precedes(&heap->entries[i], &heap->entries[least]))
            least = i;
    place(heap, at, heap->entries[least]);
    return sink_hole(heap, least);
}

static bool resize(ex_heap *heap, size_t allocated) {
    ex_heap_entry *const entries = realloc(heap->entries, allocated * sizeof *entries);
    if (entries != NULL)
        heap->entries = entries, heap->allocated = allocated;
    return entries != NULL;
}

static void shrink(ex_heap *heap) {
    if (heap->allocated > 32 && heap->count < heap->allocated / 6)
        resize(heap, 2 * heap->count + 8);
}

static bool take(ex_heap *heap, size_t at, ex_task *out) {
    if (at >= heap->count)
        return false;
    *out = heap->entries[at].task;
    if (at != --heap->count)
        rise(heap, sink_hole(heap, at), heap->entries[heap->count]);
    shrink(heap);
    return true;
}

bool ex_heap_push(ex_heap *heap, const ex_task *task, ex_heap_ticket *ticket) {
    if (heap->count == heap->allocated && !resize(heap, heap->allocated * 3 / 2 + 4))
        return false;
    const uint64_t arrival = ticket && ticket->arrival ? ticket->arrival : ++heap->arrivals;
    if (ticket != NULL)
        ticket->arrival = arrival;
    rise(heap, heap->count++, (ex_heap_entry){*task, arrival, ticket});
    return true;
}

int64_t ex_heap_least_key(ex_heap *heap) {
    return heap->entries[0].task.key;
}

size_t ex_heap_pop(ex_heap *heap, ex_task *out, size_t limit) {
    size_t n = 0;
    while (n < limit && take(heap, 0, &out[n]))
        n++;
    return n;
}

void ex_heap_destroy(ex_heap *heap) {
    free(heap->entries);
}

bool ex_heap_remove_ticket(ex_heap *heap, const ex_heap_ticket *ticket, ex_task *out) {
    const size_t at = ticket->position;
    return at < heap->count && heap->entries[at].ticket == ticket && take(heap, at, out);
}

bool ex_heap_remove_id(ex_heap *heap, ex_task_id id, ex_task *out) {
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < heap->count; i++)
        if (heap->entries[i].task.id == id &&
            (best == SIZE_MAX || precedes(&heap->entries[i], &heap->entries[best])))
            best = i;
    return take(heap, best, out);
}

bool ex_heap_remove_last(ex_heap *heap, ex_task *out) {
    size_t worst = 0;
    for (size_t i = 1; i < heap->count; i++)
        if (precedes(&heap->entries[worst], &heap->entries[i]))
            worst = i;
    return take(heap, worst, out);
}

size_t ex_heap_sweep(ex_heap *heap, ex_task_claim *claim, void *arg) {
    const size_t before = heap->count;
    heap->count = 0;
    for (size_t i = 0; i < before; i++)
        if (!claim(&heap->entries[i].task, arg))
            rise(heap, heap->count++, heap->entries[i]);
    shrink(heap);
    return before - heap->count;
}
