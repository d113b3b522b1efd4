/* A hash table in one array. An id's entry is at its home, or further on with no free entry in
 * between. Tasks that share an id share an entry, so that many of them make no long run. */
#include "support/id_index.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    SHORT_SEARCH = 64,     /* steps that cost no more than keeping an index would */
    SEARCHES_A_BUILD = 16, /* building costs about as much as this many whole searches */
    LEAST_ALLOCATED = 16
};

struct ex_id_entry {
    ex_task_id id;
    size_t tasks; /* 0 in a free entry */
    void *place;  /* NULL in a free entry, and once tasks have shared the id */
};

/* `allocated` is a power of two. */
static size_t wrap(const ex_id_index *index, size_t position) {
    return position & (index->allocated - 1);
}

/* Ids may be consecutive, far apart or times, so every bit must count. The factor is 2^64 over the
 * golden ratio, and the product's top bits are the well mixed ones. */
static size_t home_of(const ex_id_index *index, ex_task_id id) {
    return (size_t)(id * UINT64_C(0x9E3779B97F4A7C15) >> (64 - __builtin_ctzll(index->allocated)));
}

/* Returns the entry that has `id`, or else the free one where it belongs. */
static ex_id_entry *entry_for(const ex_id_index *index, ex_task_id id) {
    size_t position = home_of(index, id);
    while (index->entries[position].tasks > 0 && index->entries[position].id != id)
        position = wrap(index, position + 1);
    return &index->entries[position];
}

static bool has_room(size_t allocated, size_t tasks) {
    return tasks <= allocated / 4 * 3;
}

/* Moves to the least array that has room for `tasks`. Changes nothing if memory runs out. */
static bool resize(ex_id_index *index, size_t tasks) {
    const ex_id_index old = *index;
    size_t allocated = LEAST_ALLOCATED;
    while (!has_room(allocated, tasks))
        allocated *= 2;
    ex_id_entry *const entries = calloc(allocated, sizeof *entries);
    if (entries == NULL)
        return false;
    index->entries = entries;
    index->allocated = allocated;
    for (size_t i = 0; i < old.allocated; i++)
        if (old.entries[i].tasks > 0)
            *entry_for(index, old.entries[i].id) = old.entries[i];
    free(old.entries);
    return true;
}

void ex_id_index_stop(ex_id_index *index) {
    free(index->entries);
    *index = (ex_id_index){0};
}

void ex_id_index_count_search(ex_id_index *index, size_t steps) {
    if (steps > SHORT_SEARCH)
        index->searched += steps;
}

bool ex_id_index_start_if_due(ex_id_index *index, size_t length) {
    index->unasked = 0;
    if (ex_id_index_is_on(index) || length <= SHORT_SEARCH ||
        index->searched / SEARCHES_A_BUILD < length)
        return false;
    index->searched = 0;
    return resize(index, length);
}

bool ex_id_index_find(const ex_id_index *index, ex_task_id id, void **place) {
    if (!ex_id_index_is_on(index))
        return false;
    const ex_id_entry *const entry = entry_for(index, id);
    *place = entry->place;
    return entry->tasks == 0 || entry->place != NULL;
}

void ex_id_index_add(ex_id_index *index, ex_task_id id, void *place) {
    if (!ex_id_index_is_on(index))
        return;
    /* More than a whole queue of tasks has gone by with no removal. */
    const bool is_unused = ++index->unasked > 2 * index->tasks + SHORT_SEARCH;
    const size_t tasks = index->tasks + 1;
    if (is_unused || !(has_room(index->allocated, tasks) || resize(index, tasks))) {
        ex_id_index_stop(index);
        return;
    }
    ex_id_entry *const entry = entry_for(index, id);
    *entry = (ex_id_entry){id, entry->tasks + 1, entry->tasks == 0 ? place : NULL};
    index->tasks = tasks;
}

void ex_id_index_move(ex_id_index *index, ex_task_id id, const void *from, void *to) {
    if (!ex_id_index_is_on(index))
        return;
    ex_id_entry *const entry = entry_for(index, id);
    if (entry->place == from)
        entry->place = to;
}

/* A later entry of the run moves back into the hole, unless that would put it before its home. */
static void free_entry(ex_id_index *index, size_t hole) {
    for (size_t at = wrap(index, hole + 1); index->entries[at].tasks > 0;
         at = wrap(index, at + 1)) {
        if (wrap(index, at - home_of(index, index->entries[at].id)) >= wrap(index, at - hole)) {
            index->entries[hole] = index->entries[at];
            hole = at;
        }
    }
    index->entries[hole] = (ex_id_entry){0};
}

void ex_id_index_forget(ex_id_index *index, ex_task_id id) {
    if (!ex_id_index_is_on(index))
        return;
    ex_id_entry *const entry = entry_for(index, id);
    if (--entry->tasks == 0)
        free_entry(index, (size_t)(entry - index->entries));
    index->tasks--;
    const bool is_sparse =
        index->allocated > LEAST_ALLOCATED && index->tasks < index->allocated / 8;
    if (index->tasks == 0 || (is_sparse && !resize(index, 2 * index->tasks)))
        ex_id_index_stop(index);
}
