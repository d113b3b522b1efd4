/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/guard.h>

void ex_guard_init(ex_guard *guard, const ex_queue_ops *ops, size_t capacity) {
    ex_queue_init(&guard->base, ops, capacity);
    pthread_mutex_init(&guard->lock, NULL);
    guard->count = 0;
    ex_cond_init(&guard->not_empty);
    ex_cond_init(&guard->not_full);
}

void ex_guard_destroy(ex_guard *guard) {
    ex_cond_destroy(&guard->not_empty);
    ex_cond_destroy(&guard->not_full);
    pthread_mutex_destroy(&guard->lock);
}

size_t ex_guard_size(ex_queue *queue) {
    ex_guard *const guard = (ex_guard *)queue;
    pthread_mutex_lock(&guard->lock);
    const size_t count = guard->count;
    pthread_mutex_unlock(&guard->lock);
    return count;
}

static bool can(const ex_guard *guard, bool offer) {
    return offer ? guard->count < ex_queue_capacity(&guard->base) : guard->count > 0;
}

static ex_status begin(ex_guard *guard, bool offer, ex_deadline deadline) {
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    pthread_mutex_lock(&guard->lock);
    while (status == EX_OK && !can(guard, offer))
        status = ex_cond_wait_until(offer ? &guard->not_full : &guard->not_empty, &guard->lock,
                                    deadline);
    if (status != EX_INTERRUPTED && can(guard, offer))
        return EX_OK;
    pthread_mutex_unlock(&guard->lock);
    return status;
}

/* Each thread that leaves passes the wake-up on. */
static void end(ex_guard *guard) {
    const bool room = can(guard, true), task = can(guard, false);
    pthread_mutex_unlock(&guard->lock);
    if (room)
        ex_cond_signal(&guard->not_full);
    if (task)
        ex_cond_signal(&guard->not_empty);
}

ex_status ex_guard_begin_offer(ex_guard *guard, ex_deadline deadline) {
    return begin(guard, true, deadline);
}

ex_status ex_guard_end_offer(ex_guard *guard, bool stored) {
    guard->count += stored;
    end(guard);
    return stored ? EX_OK : EX_NO_MEMORY;
}

ex_status ex_guard_begin_take(ex_guard *guard, ex_deadline deadline) {
    return begin(guard, false, deadline);
}

void ex_guard_end_take(ex_guard *guard, size_t taken) {
    guard->count -= taken;
    end(guard);
}

void ex_guard_set_capacity(ex_queue *queue, size_t capacity) {
    ex_guard *const guard = (ex_guard *)queue;
    pthread_mutex_lock(&guard->lock);
    atomic_store(&queue->capacity, capacity);
    end(guard);
}
