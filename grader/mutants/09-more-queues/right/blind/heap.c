/* Model-written from the handout alone, with no sight of the solutions or the hidden tests.
 * Edited since, for ex_heap_least_key, which replaced reading entries[0]. */
#include <executor/internal/heap.h>

#include <stdlib.h>

static bool before(const ex_heap_entry *a, const ex_heap_entry *b) {
    return a->task.key != b->task.key ? a->task.key < b->task.key : a->arrival < b->arrival;
}

static void place(ex_heap *h, size_t i, ex_heap_entry e) {
    h->entries[i] = e;
    if (e.ticket != NULL)
        e.ticket->position = i;
}

/* Fills the hole at i with e, up or down. */
static void settle(ex_heap *h, size_t i, ex_heap_entry e) {
    for (; i > 0 && before(&e, &h->entries[(i - 1) / 2]); i = (i - 1) / 2)
        place(h, i, h->entries[(i - 1) / 2]);
    for (size_t c; (c = 2 * i + 1) < h->count; i = c) {
        if (c + 1 < h->count && before(&h->entries[c + 1], &h->entries[c]))
            c++;
        if (!before(&h->entries[c], &e))
            break;
        place(h, i, h->entries[c]);
    }
    place(h, i, e);
}

static bool resize(ex_heap *h, size_t room) {
    ex_heap_entry *const entries = realloc(h->entries, room * sizeof *entries);
    if (entries == NULL)
        return false;
    h->entries = entries;
    h->allocated = room;
    return true;
}

static void shrink(ex_heap *h) {
    size_t room = h->allocated;
    while (room > 16 && h->count < room / 4)
        room /= 2;
    if (room != h->allocated)
        resize(h, room);
}

static bool remove_at(ex_heap *h, size_t i, ex_task *out) {
    if (i >= h->count)
        return false;
    *out = h->entries[i].task;
    if (i < --h->count)
        settle(h, i, h->entries[h->count]);
    shrink(h);
    return true;
}

bool ex_heap_push(ex_heap *heap, const ex_task *task, ex_heap_ticket *ticket) {
    if (heap->count == heap->allocated && !resize(heap, heap->count ? 2 * heap->count : 16))
        return false;
    const uint64_t arrival = ticket && ticket->arrival ? ticket->arrival : ++heap->arrivals;
    if (ticket != NULL)
        ticket->arrival = arrival;
    settle(heap, heap->count++, (ex_heap_entry){*task, arrival, ticket});
    return true;
}

size_t ex_heap_pop(ex_heap *heap, ex_task *out, size_t limit) {
    size_t n = 0;
    while (n < limit && remove_at(heap, 0, &out[n]))
        n++;
    return n;
}

void ex_heap_destroy(ex_heap *heap) {
    free(heap->entries);
    *heap = (ex_heap){0};
}

bool ex_heap_remove_ticket(ex_heap *heap, const ex_heap_ticket *ticket, ex_task *out) {
    const size_t i = ticket->position;
    return i < heap->count && heap->entries[i].ticket == ticket && remove_at(heap, i, out);
}

bool ex_heap_remove_id(ex_heap *heap, ex_task_id id, ex_task *out) {
    size_t best = heap->count;
    for (size_t i = 0; i < heap->count; i++)
        if (heap->entries[i].task.id == id &&
            (best == heap->count || before(&heap->entries[i], &heap->entries[best])))
            best = i;
    return remove_at(heap, best, out);
}

bool ex_heap_remove_last(ex_heap *heap, ex_task *out) {
    size_t last = 0;
    for (size_t i = 1; i < heap->count; i++)
        if (before(&heap->entries[last], &heap->entries[i]))
            last = i;
    return remove_at(heap, last, out);
}

size_t ex_heap_sweep(ex_heap *heap, ex_task_claim *claim, void *arg) {
    const size_t count = heap->count;
    heap->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!claim(&heap->entries[i].task, arg))
            settle(heap, heap->count++, heap->entries[i]);
    shrink(heap);
    return count - heap->count;
}

int64_t ex_heap_least_key(ex_heap *heap) {
    return heap->entries[0].task.key;
}
