/* An index from a task's id to the place where a queue keeps it. It is only for speed, and no lab
 * needs it.
 *
 * Cancelling a task removes it by id, so with a plain search it takes quadratic time to cancel a
 * backlog. But most programs never do that, and should not pay for an index. So this one is off,
 * and holds no memory, until plain searches have cost about as much as building it would. It goes
 * off again when it is empty, when nobody uses it, or when memory runs out. No call can fail: the
 * queue just goes back to searching.
 *
 * It has no lock: its owner guards it. Costs are constant, amortised. */
#ifndef SUPPORT_ID_INDEX_H
#define SUPPORT_ID_INDEX_H

#include <stdbool.h>
#include <stddef.h>

#include <executor/task.h>

typedef struct ex_id_entry ex_id_entry;

/* All zeros is an index that is off. Others may read `tasks`, and nothing else. */
typedef struct {
    ex_id_entry *entries; /* NULL when it is off */
    size_t allocated;
    size_t tasks;    /* added and not yet forgotten */
    size_t searched; /* the steps of long searches since it went off */
    size_t unasked;  /* tasks added since the last removal began */
} ex_id_index;

static inline bool ex_id_index_is_on(const ex_id_index *index) {
    return __builtin_expect(index->entries != NULL, false);
}

/* Call it as each removal begins, with the queue's length. Returns true if the index has just come
 * on, and then the caller must add the tasks. */
bool ex_id_index_start_if_due(ex_id_index *index, size_t length);

/* Says whether the index has the answer. If so, *place is the place of the only task with this id,
 * or NULL if there is none. It has no answer when it is off, or if tasks have shared the id. */
bool ex_id_index_find(const ex_id_index *index, ex_task_id id, void **place);

/* Reports a plain search that looked at `steps` tasks. */
void ex_id_index_count_search(ex_id_index *index, size_t steps);

/* A task has come, has changed places, or has left. No place is NULL, and a task that leaves must
 * have been added. Each does nothing if the index is off, but a busy caller saves the call by
 * asking first. */
void ex_id_index_add(ex_id_index *index, ex_task_id id, void *place);
void ex_id_index_move(ex_id_index *index, ex_task_id id, const void *from, void *to);
void ex_id_index_forget(ex_id_index *index, ex_task_id id);

/* Turns it off, which frees its memory. */
void ex_id_index_stop(ex_id_index *index);

#endif
