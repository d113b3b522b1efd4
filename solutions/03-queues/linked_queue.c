/* A queue with a lock at each end, so that a producer and a consumer can work at once.
 *
 * The ends share no counter. Each counts the tasks that have passed it, and the length is the
 * difference. An end reads the other's count only when the copy that it kept says "empty" or
 * "full", so most calls touch no memory that the other end writes.
 *
 * No thread ever holds both locks. What keeps a wake-up from being lost is an order of steps:
 *     a sleeper   sets has_sleepers,   then reads the other end's count;
 *     its waker   raises that count,   then reads has_sleepers.
 * A fence stands between the waker's two steps, and the rest are sequentially consistent, so at
 * least one of the two threads sees what the other did. */
#include <pthread.h>
#include <stdlib.h>

#include "support/blocks.h"
#include "support/cond.h"
#include "support/queue_ops.h"
#include "support/spin.h"

typedef struct {
    alignas(EX_CACHE_LINE) pthread_mutex_t lock; /* guards all writes below */
    _Atomic size_t passed;                       /* tasks that have gone through this end */
    size_t seen;                                 /* the other end's `passed`, when we last looked */

    /* The other end reads this on every call, so it stays off the busy line above. */
    alignas(EX_CACHE_LINE) atomic_bool has_sleepers;
    ex_cond ready; /* at the front, not empty; at the back, not full */
} queue_end;

typedef struct {
    ex_queue base; /* its capacity changes under back.lock */
    queue_end front, back;
    ex_blocks tasks; /* each of its ends is guarded by the lock of ours */
} linked_queue;

static size_t passed_locked(const queue_end *end) {
    return atomic_load_explicit(&end->passed, memory_order_relaxed);
}

/* The caller must go on to ex_unlock_and_fence. */
static void pass_locked(queue_end *end, size_t count) {
    atomic_store_explicit(&end->passed, passed_locked(end) + count, memory_order_release);
}

/* Whether a task can pass this end, going by `seen`. An old `seen` errs only towards "no". */
static bool seems_ready_locked(const linked_queue *queue, const queue_end *end) {
    if (end == &queue->front)
        return end->seen != passed_locked(end);
    return passed_locked(end) - end->seen < ex_queue_capacity(&queue->base);
}

static bool is_ready_locked(const linked_queue *queue, queue_end *end) {
    end->seen = atomic_load(end == &queue->front ? &queue->back.passed : &queue->front.passed);
    return seems_ready_locked(queue, end);
}

/* Returns EX_OK once a task can pass this end, or the reason for giving up. */
static ex_status await_ready_locked(linked_queue *queue, queue_end *end, ex_deadline deadline) {
    if (ex_is_no_wait(deadline))
        return is_ready_locked(queue, end) ? EX_OK : EX_TIMEOUT;
    ex_let_other_end_work();
    ex_status status = EX_OK;
    while (status == EX_OK && !is_ready_locked(queue, end)) {
        atomic_store(&end->has_sleepers, true);
        /* The other end may have moved since we looked, and seen no sleeper to wake. */
        if (!is_ready_locked(queue, end))
            status = ex_cond_wait_until(&end->ready, &end->lock, deadline);
    }
    return status;
}

/* Wakes up to `count` threads at this end. The caller holds no lock. */
static void wake(queue_end *end, size_t count) {
    if (!atomic_load(&end->has_sleepers))
        return;
    /* A sleeper holds the lock from its last look until it waits, so we cannot signal too early. */
    ex_lock(&end->lock);
    for (size_t i = 0; i < count && ex_cond_has_waiters(&end->ready); i++)
        ex_cond_signal(&end->ready);
    atomic_store(&end->has_sleepers, ex_cond_has_waiters(&end->ready));
    pthread_mutex_unlock(&end->lock);
}

static ex_status linked_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    linked_queue *const queue = (linked_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock(&queue->back.lock);
    if (!seems_ready_locked(queue, &queue->back))
        status = await_ready_locked(queue, &queue->back, deadline);
    if (status == EX_OK && !ex_blocks_push(&queue->tasks, task))
        status = EX_NO_MEMORY;
    if (status == EX_OK)
        pass_locked(&queue->back, 1);
    ex_unlock_and_fence(&queue->back.lock);
    if (status == EX_OK)
        wake(&queue->front, 1);
    /* We may have been woken for room that we did not use. Another producer must hear of it. */
    if (status == EX_NO_MEMORY)
        wake(&queue->back, 1);
    return status;
}

static ex_status linked_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    linked_queue *const queue = (linked_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock(&queue->front.lock);
    if (!seems_ready_locked(queue, &queue->front))
        status = await_ready_locked(queue, &queue->front, deadline);
    if (status == EX_OK) {
        ex_blocks_pop(&queue->tasks, out);
        pass_locked(&queue->front, 1);
    }
    ex_unlock_and_fence(&queue->front.lock);
    if (status == EX_OK)
        wake(&queue->back, 1);
    return status;
}

/* The front's lock holds one count still, so this is the length when the other is read. */
static size_t length_locked(linked_queue *queue) {
    queue->front.seen = atomic_load(&queue->back.passed);
    return queue->front.seen - passed_locked(&queue->front);
}

static bool linked_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    linked_queue *const queue = (linked_queue *)base;
    ex_lock(&queue->front.lock);
    const bool found = ex_blocks_remove(&queue->tasks, length_locked(queue), id, out);
    if (found)
        pass_locked(&queue->front, 1);
    ex_unlock_and_fence(&queue->front.lock);
    if (found)
        wake(&queue->back, 1);
    return found;
}

static size_t linked_drain(ex_queue *base, ex_task *out, size_t limit) {
    linked_queue *const queue = (linked_queue *)base;
    ex_lock(&queue->front.lock);
    const size_t length = length_locked(queue);
    const size_t moved = length < limit ? length : limit;
    for (size_t i = 0; i < moved; i++)
        ex_blocks_pop(&queue->tasks, &out[i]);
    pass_locked(&queue->front, moved);
    ex_unlock_and_fence(&queue->front.lock);
    wake(&queue->back, moved);
    return moved;
}

/* No lock: after a shutdown, every worker asks before every task. If the front stood still while we
 * read the back, the two counts are of one moment. */
static size_t linked_size(ex_queue *base) {
    const linked_queue *const queue = (linked_queue *)base;
    for (;;) {
        const size_t taken = atomic_load(&queue->front.passed);
        const size_t offered = atomic_load(&queue->back.passed);
        if (atomic_load(&queue->front.passed) == taken)
            return offered - taken;
    }
}

static void linked_set_capacity(ex_queue *base, size_t capacity) {
    linked_queue *const queue = (linked_queue *)base;
    /* Without the lock, this could fall between a producer's last look and its wait. */
    ex_lock(&queue->back.lock);
    atomic_store(&base->capacity, capacity);
    ex_cond_broadcast(&queue->back.ready);
    pthread_mutex_unlock(&queue->back.lock);
}

static void init_end(queue_end *end) {
    pthread_mutex_init(&end->lock, NULL);
    ex_cond_init(&end->ready);
}

static void destroy_end(queue_end *end) {
    ex_cond_destroy(&end->ready);
    pthread_mutex_destroy(&end->lock);
}

static void linked_destroy(ex_queue *base) {
    linked_queue *const queue = (linked_queue *)base;
    destroy_end(&queue->back);
    destroy_end(&queue->front);
    ex_blocks_destroy(&queue->tasks);
    free(queue);
}

static const ex_queue_ops linked_ops = {
    .offer_until = linked_offer,
    .take_until = linked_take,
    .remove = linked_remove,
    .drain = linked_drain,
    .size = linked_size,
    .destroy = linked_destroy,
    .evict = ex_queue_evict_head,
    .set_capacity = linked_set_capacity,
};

ex_queue *ex_linked_queue_new(size_t capacity) {
    if (capacity == 0)
        return NULL;
    linked_queue *const queue = ex_alloc_aligned(sizeof *queue); /* zeroed */
    if (queue == NULL || !ex_blocks_init(&queue->tasks)) {
        free(queue);
        return NULL;
    }
    ex_queue_init(&queue->base, &linked_ops, capacity);
    init_end(&queue->front);
    init_end(&queue->back);
    return &queue->base;
}
