/* A tree in an array, in which no entry leaves before its parent.
 *
 * Each entry has four children rather than two. That halves the depth, and every level that an
 * entry moves costs a cache miss in the array and another in a ticket. Entries are never swapped:
 * a hole moves, and the entry that needs a place is written once, where the hole stops.
 *
 * Most timers are cancelled, so work is put off in the hope that it will not be needed:
 *   - A new entry stays at the end, unless it is the new root. The entries past the first `sorted`
 *     are known only to come after the root. They rise when the root must be replaced.
 *   - A removal leaves a gap, which keeps its key and its place. A gap goes when it is the root and
 *     someone wants the head, or with all the others, once they outnumber the tasks.
 *
 * Finding a task by its id, or the last one, takes a search. If there are many such searches, the
 * given index comes on and answers instead. The heap tells it of each task that comes or leaves. */
#include <executor/internal/heap.h>

#include <stdlib.h>

#include "support/heap_index.h"

enum {
    CHILDREN = 4,
    LEAST_ALLOCATED = 16
};

/* A gap has this ticket. Only its address matters. */
static ex_heap_ticket gap_mark;

static bool is_gap(const ex_heap_entry *entry) {
    return entry->ticket == &gap_mark;
}

static size_t length(const ex_heap *heap) {
    return heap->count + heap->gaps;
}

/* Keys are compared, never subtracted: the difference of two of them can overflow. */
static bool precedes(const ex_heap_entry *first, const ex_heap_entry *second) {
    if (first->task.key != second->task.key)
        return first->task.key < second->task.key;
    return first->arrival < second->arrival;
}

static void place(ex_heap *heap, size_t position, const ex_heap_entry *entry) {
    heap->entries[position] = *entry;
    if (entry->ticket != NULL && !is_gap(entry))
        entry->ticket->position = position;
}

/* Moves the hole up past the parents that `entry` precedes, and returns where it stops. */
static size_t rise(ex_heap *heap, size_t hole, const ex_heap_entry *entry) {
    while (hole > 0) {
        const size_t parent = (hole - 1) / CHILDREN;
        if (!precedes(entry, &heap->entries[parent]))
            break;
        place(heap, hole, &heap->entries[parent]);
        hole = parent;
    }
    return hole;
}

/* Moves the hole down past the children that precede `entry`, and returns where it stops. */
static size_t sink(ex_heap *heap, size_t hole, const ex_heap_entry *entry) {
    const size_t end = length(heap);
    for (;;) {
        const size_t first = hole * CHILDREN + 1;
        const ex_heap_entry *least = entry;
        for (size_t child = first; child < first + CHILDREN && child < end; child++)
            if (precedes(&heap->entries[child], least))
                least = &heap->entries[child];
        if (least == entry)
            return hole;
        place(heap, hole, least);
        hole = (size_t)(least - heap->entries);
    }
}

/* Returns where the entry went. There must be room. A new root precedes every entry on its way up,
 * sorted or not. */
static size_t append(ex_heap *heap, const ex_heap_entry *entry) {
    const size_t end = length(heap);
    const bool is_root = end > 0 && precedes(entry, &heap->entries[0]);
    const size_t position = is_root ? rise(heap, end, entry) : end;
    place(heap, position, entry);
    heap->count++;
    return position;
}

static void sort_the_rest(ex_heap *heap) {
    for (; heap->sorted < length(heap); heap->sorted++) {
        const ex_heap_entry entry = heap->entries[heap->sorted];
        place(heap, rise(heap, heap->sorted, &entry), &entry);
    }
}

static bool resize(ex_heap *heap, size_t allocated) {
    ex_heap_entry *const entries = realloc(heap->entries, allocated * sizeof *entries);
    if (entries == NULL)
        return false;
    heap->entries = entries;
    heap->allocated = allocated;
    return true;
}

/* Halving at a quarter full, not at half, keeps a count that hovers from resizing each time. If
 * memory is too short even to shrink, the larger array still serves. */
static void shrink(ex_heap *heap) {
    size_t allocated = heap->allocated;
    while (allocated > LEAST_ALLOCATED && length(heap) < allocated / 4)
        allocated /= 2;
    if (allocated < heap->allocated)
        resize(heap, allocated);
}

bool ex_heap_push(ex_heap *heap, const ex_task *task, ex_heap_ticket *ticket) {
    const size_t end = length(heap);
    if (end == heap->allocated && !resize(heap, end == 0 ? LEAST_ALLOCATED : end * 2))
        return false;
    const bool is_back = ticket != NULL && ticket->arrival != 0;
    const ex_heap_entry entry = {*task, is_back ? ticket->arrival : ++heap->arrivals, ticket};
    if (ticket != NULL)
        ticket->arrival = entry.arrival;
    const size_t position = append(heap, &entry);
    if (ex_heap_index_is_on(heap))
        ex_heap_index_add(heap, position);
    return true;
}

/* Builds a new heap at the start of the array, which never reaches the entries still to be read.
 * It leaves out the gaps, and what `claim` takes, unless that is NULL. */
static void rebuild(ex_heap *heap, ex_task_claim *claim, void *arg) {
    const size_t end = length(heap);
    heap->count = heap->gaps = heap->sorted = 0;
    for (size_t i = 0; i < end; i++) {
        const ex_heap_entry entry = heap->entries[i];
        if (!is_gap(&entry) && (claim == NULL || !claim(&entry.task, arg)))
            append(heap, &entry);
    }
    shrink(heap);
}

static void remove_entry(ex_heap *heap, ex_heap_entry *entry, ex_task *out) {
    if (ex_heap_index_is_on(heap))
        ex_heap_index_forget(heap, entry);
    *out = entry->task;
    entry->ticket = &gap_mark;
    heap->count--;
    if (++heap->gaps > heap->count)
        rebuild(heap, NULL, NULL);
}

/* The array's last entry fills a gap at the root, and sinks. The heap must hold a task. */
static ex_heap_entry *head(ex_heap *heap) {
    while (is_gap(&heap->entries[0])) {
        sort_the_rest(heap);
        heap->gaps--;
        heap->sorted--;
        const ex_heap_entry filler = heap->entries[length(heap)];
        place(heap, sink(heap, 0, &filler), &filler);
    }
    return &heap->entries[0];
}

int64_t ex_heap_least_key(ex_heap *heap) {
    return head(heap)->task.key;
}

size_t ex_heap_pop(ex_heap *heap, ex_task *out, size_t limit) {
    size_t moved = 0;
    while (moved < limit && heap->count > 0)
        remove_entry(heap, head(heap), &out[moved++]);
    shrink(heap);
    return moved;
}

bool ex_heap_remove_ticket(ex_heap *heap, const ex_heap_ticket *ticket, ex_task *out) {
    /* If the task has left, its old position is past the end, a gap, or another task's. */
    if (ticket->position >= length(heap) || heap->entries[ticket->position].ticket != ticket)
        return false;
    remove_entry(heap, &heap->entries[ticket->position], out);
    return true;
}

static void start_index_if_due(ex_heap *heap) {
    if (ex_id_index_start_if_due(&heap->index.by_id, heap->count))
        for (size_t i = 0; i < length(heap) && ex_heap_index_is_on(heap); i++)
            if (!is_gap(&heap->entries[i]))
                ex_heap_index_add(heap, i);
}

static ex_heap_entry *search_for_id(const ex_heap *heap, ex_task_id id) {
    ex_heap_entry *found = NULL;
    for (size_t i = 0; i < length(heap); i++) {
        ex_heap_entry *const entry = &heap->entries[i];
        if (entry->task.id == id && !is_gap(entry) && (found == NULL || precedes(entry, found)))
            found = entry;
    }
    return found;
}

bool ex_heap_remove_id(ex_heap *heap, ex_task_id id, ex_task *out) {
    ex_heap_entry *found = NULL;
    start_index_if_due(heap);
    if (!ex_heap_index_find_id(heap, id, &found))
        found = search_for_id(heap, id);
    if (found != NULL)
        remove_entry(heap, found, out);
    return found != NULL;
}

static ex_heap_entry *search_for_last(const ex_heap *heap) {
    ex_heap_entry *last = NULL;
    for (size_t i = 0; i < length(heap); i++)
        if (!is_gap(&heap->entries[i]) && (last == NULL || precedes(last, &heap->entries[i])))
            last = &heap->entries[i];
    return last;
}

bool ex_heap_remove_last(ex_heap *heap, ex_task *out) {
    ex_heap_entry *last = NULL;
    start_index_if_due(heap);
    if (!ex_heap_index_find_last(heap, &last))
        last = search_for_last(heap);
    if (last != NULL)
        remove_entry(heap, last, out);
    return last != NULL;
}

size_t ex_heap_sweep(ex_heap *heap, ex_task_claim *claim, void *arg) {
    const size_t before = heap->count;
    ex_heap_index_stop(heap);
    rebuild(heap, claim, arg);
    return before - heap->count;
}

void ex_heap_destroy(ex_heap *heap) {
    ex_heap_index_stop(heap);
    free(heap->entries);
}
