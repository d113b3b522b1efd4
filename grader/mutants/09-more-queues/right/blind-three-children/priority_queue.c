/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/guard.h>
#include <executor/internal/heap.h>
#include <executor/more_queues.h>

#include <stdlib.h>

typedef struct {
    ex_guard guard; /* its lock guards the heap */
    ex_heap heap;
} priority_queue;

static ex_status priority_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    priority_queue *const q = (priority_queue *)base;
    const ex_status status = ex_guard_begin_offer(&q->guard, deadline);
    return status != EX_OK ? status
                           : ex_guard_end_offer(&q->guard, ex_heap_push(&q->heap, task, NULL));
}

static ex_status priority_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    priority_queue *const q = (priority_queue *)base;
    const ex_status status = ex_guard_begin_take(&q->guard, deadline);
    if (status == EX_OK)
        ex_guard_end_take(&q->guard, ex_heap_pop(&q->heap, out, 1));
    return status;
}

static bool priority_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    priority_queue *const q = (priority_queue *)base;
    pthread_mutex_lock(&q->guard.lock);
    const bool found = ex_heap_remove_id(&q->heap, id, out);
    ex_guard_end_take(&q->guard, found);
    return found;
}

static size_t priority_drain(ex_queue *base, ex_task *out, size_t limit) {
    priority_queue *const q = (priority_queue *)base;
    pthread_mutex_lock(&q->guard.lock);
    const size_t n = ex_heap_pop(&q->heap, out, limit);
    ex_guard_end_take(&q->guard, n);
    return n;
}

static bool priority_evict(ex_queue *base, ex_task *out) {
    priority_queue *const q = (priority_queue *)base;
    if (ex_guard_begin_take(&q->guard, EX_NO_WAIT) != EX_OK)
        return false;
    ex_guard_end_take(&q->guard, ex_heap_remove_last(&q->heap, out));
    return true;
}

static void priority_destroy(ex_queue *base) {
    priority_queue *const q = (priority_queue *)base;
    ex_heap_destroy(&q->heap);
    ex_guard_destroy(&q->guard);
    free(q);
}

static const ex_queue_ops priority_ops = {
    .offer_until = priority_offer,
    .take_until = priority_take,
    .remove = priority_remove,
    .drain = priority_drain,
    .size = ex_guard_size,
    .destroy = priority_destroy,
    .evict = priority_evict,
    .set_capacity = ex_guard_set_capacity,
};

ex_queue *ex_priority_queue_new(size_t capacity) {
    priority_queue *const q = capacity > 0 ? calloc(1, sizeof *q) : NULL;
    if (q == NULL)
        return NULL;
    ex_guard_init(&q->guard, &priority_ops, capacity);
    return &q->guard.base;
}
