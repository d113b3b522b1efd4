/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/heap.h>

#include <stdlib.h>

#include "support/todo.h"

static ex_heap_ticket gap_mark; /* only its address is used */
#define IS_GAP(e) ((e)->ticket == &gap_mark)

static size_t used(const ex_heap *heap) {
    return heap->count + heap->gaps;
}

static bool before(const ex_heap_entry *a, const ex_heap_entry *b) {
    return a->task.key != b->task.key ? a->task.key < b->task.key : a->arrival < b->arrival;
}

static void place(ex_heap *heap, size_t i, ex_heap_entry e) {
    heap->entries[i] = e;
    if (e.ticket && !IS_GAP(&e))
        e.ticket->position = i;
}

static void rise(ex_heap *heap, size_t i, ex_heap_entry e) {
    for (; i > 0 && before(&e, &heap->entries[(i - 1) / 2]); i = (i - 1) / 2)
        place(heap, i, heap->entries[(i - 1) / 2]);
    place(heap, i, e);
}

static void sink(ex_heap *heap, size_t i, ex_heap_entry e) {
    ex_heap_entry *all = heap->entries;
    for (size_t c; (c = 2 * i + 1) < used(heap); i = c) {
        if (c + 1 < used(heap) && before(&all[c + 1], &all[c]))
            c++;
        if (!before(&all[c], &e))
            break;
        place(heap, i, all[c]);
    }
    place(heap, i, e);
}

static bool resize(ex_heap *heap, size_t room) {
    ex_heap_entry *entries = realloc(heap->entries, room * sizeof *entries);
    if (!entries)
        return false;
    heap->entries = entries;
    heap->allocated = room;
    return true;
}

static void rebuild(ex_heap *heap) {
    size_t n = 0;
    for (size_t i = 0; i < used(heap); i++)
        if (!IS_GAP(&heap->entries[i]))
            place(heap, n++, heap->entries[i]);
    heap->gaps = 0;
    for (size_t i = n / 2; i-- > 0;)
        sink(heap, i, heap->entries[i]);
}

static void tidy(ex_heap *heap) {
    if (heap->gaps > heap->count)
        rebuild(heap);
    size_t room = heap->allocated;
    while (room > 16 && used(heap) < room / 4)
        room /= 2;
    if (room != heap->allocated)
        resize(heap, room);
}

static void mark(ex_heap *heap, ex_heap_entry *e) {
    e->ticket = &gap_mark;
    heap->count--;
    heap->gaps++;
}

static bool take_out(ex_heap *heap, ex_heap_entry *e, ex_task *out) {
    *out = e->task;
    mark(heap, e);
    tidy(heap);
    return true;
}

static ex_heap_entry *head(ex_heap *heap) {
    while (IS_GAP(&heap->entries[0])) {
        heap->gaps--;
        sink(heap, 0, heap->entries[used(heap)]);
    }
    return &heap->entries[0];
}

bool ex_heap_push(ex_heap *heap, const ex_task *task, ex_heap_ticket *ticket) {
    if (used(heap) == heap->allocated && !resize(heap, heap->allocated ? 2 * heap->allocated : 16))
        return false;
    uint64_t arrival = ticket && ticket->arrival ? ticket->arrival : ++heap->arrivals;
    if (ticket)
        ticket->arrival = arrival;
    rise(heap, used(heap), (ex_heap_entry){*task, arrival, ticket});
    heap->count++;
    return true;
}

int64_t ex_heap_least_key(ex_heap *heap) {
    return head(heap)->task.key;
}

size_t ex_heap_pop(ex_heap *heap, ex_task *out, size_t limit) {
    size_t n = 0;
    while (n < limit && heap->count > 0)
        take_out(heap, head(heap), &out[n++]);
    return n;
}

void ex_heap_destroy(ex_heap *heap) {
    free(heap->entries);
}

bool ex_heap_remove_ticket(ex_heap *heap, const ex_heap_ticket *ticket, ex_task *out) {
    size_t i = ticket->position;
    return i < used(heap) && heap->entries[i].ticket == ticket &&
           take_out(heap, &heap->entries[i], out);
}

bool ex_heap_remove_id(ex_heap *heap, ex_task_id id, ex_task *out) {
    ex_heap_entry *best = NULL;
    for (size_t i = 0; i < used(heap); i++) {
        ex_heap_entry *e = &heap->entries[i];
        if (!IS_GAP(e) && e->task.id == id && (!best || before(e, best)))
            best = e;
    }
    return best && take_out(heap, best, out);
}

bool ex_heap_remove_last(ex_heap *heap, ex_task *out) {
    ex_heap_entry *best = NULL;
    for (size_t i = 0; i < used(heap); i++) {
        ex_heap_entry *e = &heap->entries[i];
        if (!IS_GAP(e) && (!best || before(best, e)))
            best = e;
    }
    return best && take_out(heap, best, out);
}

size_t ex_heap_sweep(ex_heap *heap, ex_task_claim *claim, void *arg) {
    size_t old = heap->count;
    for (size_t i = 0; i < used(heap); i++)
        if (!IS_GAP(&heap->entries[i]) && claim(&heap->entries[i].task, arg))
            mark(heap, &heap->entries[i]);
    tidy(heap);
    return old - heap->count;
}
