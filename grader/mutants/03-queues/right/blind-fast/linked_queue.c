/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <pthread.h>
#include <stdlib.h>

#include "support/blocks.h"
#include "support/cond.h"
#include "support/queue_ops.h"
#include "support/spin.h"
#include "support/todo.h"

typedef struct {
    alignas(EX_CACHE_LINE) pthread_mutex_t lock; /* guards all writes below */
    _Atomic size_t passed; /* tasks that have gone through this end; the other end reads it */
    size_t seen;           /* only for speed, once all tests pass: a copy of the other's `passed` */

    alignas(EX_CACHE_LINE) atomic_bool has_sleepers; /* likewise only for speed */
    ex_cond ready;                                   /* front: not empty; back: not full */
} queue_end;

typedef struct {
    ex_queue base; /* holds the capacity: read it with ex_queue_capacity */
    queue_end front, back;
    ex_blocks tasks; /* push under back.lock; pop and remove under front.lock */
} linked_queue;

/* The caller holds one end's lock. */
static size_t length(linked_queue *q) {
    return atomic_load(&q->back.passed) - atomic_load(&q->front.passed);
}

/* Step 5 of 10. Wakes up to `count` of the threads that wait at this end. They looked at the length
 * under this end's lock, and your caller changed it under the other. (LBQ-3) */
static void wake(queue_end *end, size_t count) {
    if (count == 0 || !atomic_load(&end->has_sleepers))
        return;
    pthread_mutex_lock(&end->lock);
    if (count == 1)
        ex_cond_signal(&end->ready);
    else
        ex_cond_broadcast(&end->ready);
    if (!ex_cond_has_waiters(&end->ready))
        atomic_store(&end->has_sleepers, false);
    pthread_mutex_unlock(&end->lock);
}

static bool can_go(linked_queue *q, queue_end *end) {
    size_t mine = atomic_load_explicit(&end->passed, memory_order_relaxed);
    return end == &q->front ? end->seen > mine : mine - end->seen < ex_queue_capacity(&q->base);
}

static bool look_again(linked_queue *q, queue_end *end) {
    end->seen = atomic_load(end == &q->front ? &q->back.passed : &q->front.passed);
    return can_go(q, end);
}

static ex_status await_turn(linked_queue *q, queue_end *end, ex_deadline deadline) {
    if (can_go(q, end))
        return EX_OK;
    if (ex_is_no_wait(deadline))
        return look_again(q, end) ? EX_OK : EX_TIMEOUT;
    ex_let_other_end_work();
    ex_status status = EX_OK;
    while (status == EX_OK && !look_again(q, end)) {
        atomic_store(&end->has_sleepers, true);
        if (look_again(q, end))
            break;
        status = ex_cond_wait_until(&end->ready, &end->lock, deadline);
    }
    return status;
}

static void count_one(queue_end *end) {
    size_t passed = atomic_load_explicit(&end->passed, memory_order_relaxed);
    atomic_store_explicit(&end->passed, passed + 1, memory_order_release);
}

/* Step 5 of 10. Waits at the back for room, stores the task, and lets the front know. Storing can
 * fail, and that is not the same as being full. (Q-1, Q-3, LBQ-1) */
static ex_status linked_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    linked_queue *q = (linked_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_lock(&q->back.lock);
    ex_status status = await_turn(q, &q->back, deadline);
    if (status == EX_OK) {
        if (ex_blocks_push(&q->tasks, task)) {
            count_one(&q->back);
        } else {
            status = EX_NO_MEMORY;
            ex_cond_signal(&q->back.ready);
        }
    }
    ex_unlock_and_fence(&q->back.lock);
    wake(&q->front, status == EX_OK);
    return status;
}

/* Step 5 of 10. The mirror image, at the front. */
static ex_status linked_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    linked_queue *q = (linked_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_lock(&q->front.lock);
    ex_status status = await_turn(q, &q->front, deadline);
    if (status == EX_OK) {
        ex_blocks_pop(&q->tasks, out);
        count_one(&q->front);
    }
    ex_unlock_and_fence(&q->front.lock);
    wake(&q->back, status == EX_OK);
    return status;
}

/* Step 6 of 10. Removes the first task with this id. It leaves by the front, like any other.
 */
static bool linked_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    linked_queue *q = (linked_queue *)base;
    pthread_mutex_lock(&q->front.lock);
    bool found = ex_blocks_remove(&q->tasks, length(q), id, out);
    if (found)
        atomic_fetch_add(&q->front.passed, 1);
    pthread_mutex_unlock(&q->front.lock);
    wake(&q->back, found);
    return found;
}

/* Step 6 of 10. Moves up to `limit` tasks into out[], and returns how many. */
static size_t linked_drain(ex_queue *base, ex_task *out, size_t limit) {
    linked_queue *q = (linked_queue *)base;
    pthread_mutex_lock(&q->front.lock);
    size_t n = length(q);
    if (n > limit)
        n = limit;
    for (size_t i = 0; i < n; i++)
        ex_blocks_pop(&q->tasks, &out[i]);
    atomic_fetch_add(&q->front.passed, n);
    pthread_mutex_unlock(&q->front.lock);
    wake(&q->back, n);
    return n;
}

/* Step 4 of 10. Returns a length that the queue really had, though both ends are moving. */
static size_t linked_size(ex_queue *base) {
    linked_queue *q = (linked_queue *)base;
    pthread_mutex_lock(&q->front.lock);
    size_t n = length(q);
    pthread_mutex_unlock(&q->front.lock);
    return n;
}

/* Step 7 of 10. Changes base->capacity, which may fall below the length. (DYN-5) */
static void linked_set_capacity(ex_queue *base, size_t capacity) {
    linked_queue *q = (linked_queue *)base;
    pthread_mutex_lock(&q->back.lock);
    atomic_store(&base->capacity, capacity);
    ex_cond_broadcast(&q->back.ready);
    pthread_mutex_unlock(&q->back.lock);
}

/* Step 4 of 10. Undoes the constructor. The queue is empty, and nobody else is using it. */
static void linked_destroy(ex_queue *base) {
    linked_queue *q = (linked_queue *)base;
    ex_blocks_destroy(&q->tasks);
    ex_cond_destroy(&q->front.ready);
    ex_cond_destroy(&q->back.ready);
    pthread_mutex_destroy(&q->front.lock);
    pthread_mutex_destroy(&q->back.lock);
    free(q);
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

/* Step 4 of 10: start here. Allocate with ex_alloc_aligned, since malloc knows nothing of alignas.
 * Returns NULL, and leaks nothing, for a capacity of 0 or if memory runs out. (LBQ-1) */
ex_queue *ex_linked_queue_new(size_t capacity) {
    linked_queue *q = capacity ? ex_alloc_aligned(sizeof *q) : NULL;
    if (!q)
        return NULL;
    if (!ex_blocks_init(&q->tasks)) {
        free(q);
        return NULL;
    }
    ex_queue_init(&q->base, &linked_ops, capacity);
    pthread_mutex_init(&q->front.lock, NULL);
    pthread_mutex_init(&q->back.lock, NULL);
    ex_cond_init(&q->front.ready);
    ex_cond_init(&q->back.ready);
    return &q->base;
}
