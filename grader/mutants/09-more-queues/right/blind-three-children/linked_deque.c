/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/guard.h>
#include <executor/more_queues.h>

#include <stdlib.h>

typedef struct node {
    struct node *previous, *next;
    ex_task task;
} node;

typedef struct {
    ex_guard guard; /* its lock guards the list */
    node ends;      /* ends.next is the front, and ends.previous the back */
} linked_deque;

static ex_status offer_at(ex_queue *base, bool front, const ex_task *task, ex_deadline deadline) {
    linked_deque *const d = (linked_deque *)base;
    const ex_status status = ex_guard_begin_offer(&d->guard, deadline);
    if (status != EX_OK)
        return status;
    node *const n = malloc(sizeof *n), *const before = front ? &d->ends : d->ends.previous;
    if (n != NULL) {
        *n = (node){before, before->next, *task};
        n->previous->next = n->next->previous = n;
    }
    return ex_guard_end_offer(&d->guard, n != NULL);
}

static void cut(node *n, ex_task *out) {
    n->previous->next = n->next;
    n->next->previous = n->previous;
    *out = n->task;
    free(n);
}

static ex_status take_at(ex_queue *base, bool front, ex_deadline deadline, ex_task *out) {
    linked_deque *const d = (linked_deque *)base;
    const ex_status status = ex_guard_begin_take(&d->guard, deadline);
    if (status == EX_OK) {
        cut(front ? d->ends.next : d->ends.previous, out);
        ex_guard_end_take(&d->guard, 1);
    }
    return status;
}

static ex_status deque_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    return offer_at(base, false, task, deadline);
}

static ex_status deque_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    return take_at(base, true, deadline, out);
}

static bool deque_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    linked_deque *const d = (linked_deque *)base;
    pthread_mutex_lock(&d->guard.lock);
    node *n = d->ends.next;
    while (n != &d->ends && n->task.id != id)
        n = n->next;
    const bool found = n != &d->ends;
    if (found)
        cut(n, out);
    ex_guard_end_take(&d->guard, found);
    return found;
}

static size_t deque_drain(ex_queue *base, ex_task *out, size_t limit) {
    size_t n = 0;
    while (n < limit && take_at(base, true, EX_NO_WAIT, &out[n]) == EX_OK)
        n++;
    return n;
}

static void deque_destroy(ex_queue *base) {
    ex_guard_destroy((ex_guard *)base);
    free(base);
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
    linked_deque *const d = capacity > 0 ? malloc(sizeof *d) : NULL;
    if (d == NULL)
        return NULL;
    ex_guard_init(&d->guard, &deque_ops, capacity);
    d->ends.next = d->ends.previous = &d->ends;
    return &d->guard.base;
}

ex_status ex_deque_offer_front_until(ex_queue *deque, ex_task task, ex_deadline deadline) {
    return deque->ops == &deque_ops ? offer_at(deque, true, &task, deadline) : EX_UNSUPPORTED;
}

ex_status ex_deque_take_back_until(ex_queue *deque, ex_deadline deadline, ex_task *out) {
    return deque->ops == &deque_ops ? take_at(deque, false, deadline, out) : EX_UNSUPPORTED;
}
