/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/guard.h>

#include "support/todo.h"

/* Step 1 of 8: start here. Sets up `base` with ex_queue_init, and every other field. */
void ex_guard_init(ex_guard *guard, const ex_queue_ops *ops, size_t capacity) {
    ex_queue_init(&guard->base, ops, capacity);
    pthread_mutex_init(&guard->lock, NULL);
    guard->count = 0;
    ex_cond_init(&guard->not_empty);
    ex_cond_init(&guard->not_full);
}

/* Step 1 of 8. Undoes init. The memory itself belongs to the caller. */
void ex_guard_destroy(ex_guard *guard) {
    ex_cond_destroy(&guard->not_empty);
    ex_cond_destroy(&guard->not_full);
    pthread_mutex_destroy(&guard->lock);
}

/* Step 1 of 8. `queue` is the `base` of a guard. */
size_t ex_guard_size(ex_queue *queue) {
    ex_guard *guard = (ex_guard *)queue;
    pthread_mutex_lock(&guard->lock);
    size_t n = guard->count;
    pthread_mutex_unlock(&guard->lock);
    return n;
}

/* Step 2 of 8. The first half of an offer. It keeps the lock only if it succeeds. */
ex_status ex_guard_begin_offer(ex_guard *guard, ex_deadline deadline) {
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    pthread_mutex_lock(&guard->lock);
    while (status == EX_OK && guard->count >= ex_queue_capacity(&guard->base))
        status = ex_cond_wait_until(&guard->not_full, &guard->lock, deadline);
    if (status != EX_OK)
        pthread_mutex_unlock(&guard->lock);
    return status;
}

/* Step 2 of 8. The second half. Who can go on if the task was stored, and who if not? (LBD-2) */
ex_status ex_guard_end_offer(ex_guard *guard, bool stored) {
    guard->count += stored;
    ex_cond_signal(stored ? &guard->not_empty : &guard->not_full);
    pthread_mutex_unlock(&guard->lock);
    return stored ? EX_OK : EX_NO_MEMORY;
}

/* Step 2 of 8. The first half of a take. */
ex_status ex_guard_begin_take(ex_guard *guard, ex_deadline deadline) {
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    pthread_mutex_lock(&guard->lock);
    while (status == EX_OK && guard->count == 0)
        status = ex_cond_wait_until(&guard->not_empty, &guard->lock, deadline);
    if (status != EX_OK)
        pthread_mutex_unlock(&guard->lock);
    return status;
}

/* Step 2 of 8. The second half of a take, a remove, a drain or an evict. */
void ex_guard_end_take(ex_guard *guard, size_t taken) {
    guard->count -= taken;
    while (taken--)
        ex_cond_signal(&guard->not_full);
    pthread_mutex_unlock(&guard->lock);
}

/* Step 2 of 8. Changes queue->capacity while producers may be waiting. (DYN-5) */
void ex_guard_set_capacity(ex_queue *queue, size_t capacity) {
    ex_guard *guard = (ex_guard *)queue;
    pthread_mutex_lock(&guard->lock);
    atomic_store(&queue->capacity, capacity);
    ex_cond_broadcast(&guard->not_full);
    pthread_mutex_unlock(&guard->lock);
}
