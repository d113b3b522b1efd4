/* A doubly linked list inside a guard.
 *
 * It has one lock where the linked queue has two, because here either end can take the node that
 * the other has just added. The list is a ring through a node that holds no task, so every node has
 * two neighbours and an empty list is no special case.
 *
 * The index is only for speed. It is off unless many tasks are removed from a long list. */
#include <executor/internal/guard.h>
#include <executor/more_queues.h>

#include <stdlib.h>

#include "support/id_index.h"
#include "support/spin.h"

typedef struct node {
    struct node *previous, *next;
    ex_task task;
} node;

typedef struct {
    ex_guard guard;    /* its lock guards all below */
    node ends;         /* ends.next is the front, and ends.previous the back */
    ex_id_index index; /* from an id to its node */
} linked_deque;

typedef enum {
    FRONT,
    BACK
} deque_end;

static inline bool insert_after_locked(linked_deque *deque, node *previous, const ex_task *task) {
    node *const added = malloc(sizeof *added);
    if (added == NULL)
        return false;
    *added = (node){.previous = previous, .next = previous->next, .task = *task};
    added->next->previous = added;
    previous->next = added;
    if (ex_id_index_is_on(&deque->index))
        ex_id_index_add(&deque->index, task->id, added);
    return true;
}

static ex_task unlink_locked(linked_deque *deque, node *leaving) {
    if (ex_id_index_is_on(&deque->index))
        ex_id_index_forget(&deque->index, leaving->task.id);
    const ex_task task = leaving->task;
    leaving->previous->next = leaving->next;
    leaving->next->previous = leaving->previous;
    free(leaving);
    return task;
}

static ex_status offer_at(ex_queue *base, deque_end end, const ex_task *task,
                          ex_deadline deadline) {
    linked_deque *const deque = (linked_deque *)base;
    const ex_status status = ex_guard_begin_offer(&deque->guard, deadline);
    if (status != EX_OK)
        return status;
    node *const previous = end == FRONT ? &deque->ends : deque->ends.previous;
    return ex_guard_end_offer(&deque->guard, insert_after_locked(deque, previous, task));
}

static ex_status take_at(ex_queue *base, deque_end end, ex_deadline deadline, ex_task *out) {
    linked_deque *const deque = (linked_deque *)base;
    const ex_status status = ex_guard_begin_take(&deque->guard, deadline);
    if (status != EX_OK)
        return status;
    *out = unlink_locked(deque, end == FRONT ? deque->ends.next : deque->ends.previous);
    ex_guard_end_take(&deque->guard, 1);
    return EX_OK;
}

static ex_status deque_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    return offer_at(base, BACK, task, deadline);
}

static ex_status deque_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    return take_at(base, FRONT, deadline, out);
}

static node *search_locked(linked_deque *deque, ex_task_id id) {
    node *candidate = deque->ends.next;
    size_t steps = 0;
    for (; candidate != &deque->ends && candidate->task.id != id; steps++)
        candidate = candidate->next;
    ex_id_index_count_search(&deque->index, steps);
    return candidate != &deque->ends ? candidate : NULL;
}

static node *find_locked(linked_deque *deque, ex_task_id id) {
    if (ex_id_index_start_if_due(&deque->index, deque->guard.count))
        for (node *each = deque->ends.next; each != &deque->ends; each = each->next)
            ex_id_index_add(&deque->index, each->task.id, each);
    void *found = NULL;
    return ex_id_index_find(&deque->index, id, &found) ? found : search_locked(deque, id);
}

static bool deque_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    linked_deque *const deque = (linked_deque *)base;
    ex_lock(&deque->guard.lock);
    node *const leaving = find_locked(deque, id);
    const bool found = leaving != NULL;
    if (found)
        *out = unlink_locked(deque, leaving);
    ex_guard_end_take(&deque->guard, found ? 1 : 0);
    return found;
}

static size_t deque_drain(ex_queue *base, ex_task *out, size_t limit) {
    linked_deque *const deque = (linked_deque *)base;
    size_t moved = 0;
    ex_lock(&deque->guard.lock);
    for (node *front = deque->ends.next; moved < limit && front != &deque->ends; moved++) {
        node *const next = front->next;
        out[moved] = unlink_locked(deque, front);
        front = next;
    }
    ex_guard_end_take(&deque->guard, moved);
    return moved;
}

static void deque_destroy(ex_queue *base) {
    linked_deque *const deque = (linked_deque *)base;
    ex_guard_destroy(&deque->guard);
    free(deque);
}

static const ex_queue_ops deque_ops = {
    .offer_until = deque_offer,
    .take_until = deque_take,
    .remove = deque_remove,
    .drain = deque_drain,
    .size = ex_guard_size,
    .destroy = deque_destroy,
    .evict = ex_queue_evict_head,
    .set_capacity = ex_guard_set_capacity,
};

ex_queue *ex_linked_deque_new(size_t capacity) {
    linked_deque *const deque = capacity > 0 ? calloc(1, sizeof *deque) : NULL;
    if (deque == NULL)
        return NULL;
    ex_guard_init(&deque->guard, &deque_ops, capacity);
    deque->ends = (node){.previous = &deque->ends, .next = &deque->ends};
    return &deque->guard.base;
}

ex_status ex_deque_offer_front_until(ex_queue *deque, ex_task task, ex_deadline deadline) {
    return deque->ops == &deque_ops ? offer_at(deque, FRONT, &task, deadline) : EX_UNSUPPORTED;
}

ex_status ex_deque_take_back_until(ex_queue *deque, ex_deadline deadline, ex_task *out) {
    return deque->ops == &deque_ops ? take_at(deque, BACK, deadline, out) : EX_UNSUPPORTED;
}
