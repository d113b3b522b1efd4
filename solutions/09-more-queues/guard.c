/* One lock, a count, and a condition for each reason to wait.
 *
 * Every task that goes in signals one consumer, and every task that leaves signals one producer.
 * Signals come after the unlock, so that the woken thread finds the lock free. */
#include <executor/internal/guard.h>

#include "support/spin.h"

void ex_guard_init(ex_guard *guard, const ex_queue_ops *ops, size_t capacity) {
    ex_queue_init(&guard->base, ops, capacity);
    guard->count = 0;
    pthread_mutex_init(&guard->lock, NULL);
    ex_cond_init(&guard->not_empty);
    ex_cond_init(&guard->not_full);
}

void ex_guard_destroy(ex_guard *guard) {
    ex_cond_destroy(&guard->not_full);
    ex_cond_destroy(&guard->not_empty);
    pthread_mutex_destroy(&guard->lock);
}

/* The count is above the capacity after a cut. */
static bool has_room_locked(const ex_guard *guard) {
    return guard->count < ex_queue_capacity(&guard->base);
}

static bool has_task_locked(const ex_guard *guard) {
    return guard->count > 0;
}

static ex_status lock_when(ex_guard *guard, bool (*is_ready_locked)(const ex_guard *),
                           ex_cond *ready, ex_deadline deadline) {
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock(&guard->lock);
    /* Another thread may get there between our signal and our getting the lock back. */
    while (status == EX_OK && !is_ready_locked(guard))
        status = ex_cond_wait_until(ready, &guard->lock, deadline);
    if (status != EX_OK)
        pthread_mutex_unlock(&guard->lock);
    return status;
}

ex_status ex_guard_begin_offer(ex_guard *guard, ex_deadline deadline) {
    return lock_when(guard, has_room_locked, &guard->not_full, deadline);
}

ex_status ex_guard_end_offer(ex_guard *guard, bool stored) {
    if (stored)
        guard->count++;
    pthread_mutex_unlock(&guard->lock);
    /* We may have been woken for room that we did not use. Another producer must hear of it. */
    ex_cond_signal(stored ? &guard->not_empty : &guard->not_full);
    return stored ? EX_OK : EX_NO_MEMORY;
}

ex_status ex_guard_begin_take(ex_guard *guard, ex_deadline deadline) {
    return lock_when(guard, has_task_locked, &guard->not_empty, deadline);
}

void ex_guard_end_take(ex_guard *guard, size_t taken) {
    guard->count -= taken;
    pthread_mutex_unlock(&guard->lock);
    for (size_t i = 0; i < taken; i++)
        ex_cond_signal(&guard->not_full);
}

size_t ex_guard_size(ex_queue *queue) {
    ex_guard *const guard = (ex_guard *)queue;
    ex_lock(&guard->lock);
    const size_t count = guard->count;
    pthread_mutex_unlock(&guard->lock);
    return count;
}

void ex_guard_set_capacity(ex_queue *queue, size_t capacity) {
    ex_guard *const guard = (ex_guard *)queue;
    /* Without the lock, this could fall between a producer's last look and its wait. */
    ex_lock(&guard->lock);
    atomic_store(&queue->capacity, capacity);
    pthread_mutex_unlock(&guard->lock);
    ex_cond_broadcast(&guard->not_full);
}
