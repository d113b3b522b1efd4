/* A meeting place with no storage. A thread that finds a partner waiting completes the exchange
 * for both; one that does not leaves a record on its own stack, and waits to be found.
 *
 * The newest waiter is found first. It is the likeliest to be still awake, and the oldest workers
 * of a pool that has too many are left alone to time out. */
#include <pthread.h>
#include <stdlib.h>

#include "support/comeback.h"
#include "support/cond.h"
#include "support/queue_ops.h"
#include "support/spin.h"

/* Guarded by the queue's lock. It is on a list exactly as long as it waits unmatched. */
typedef struct waiter {
    ex_task task; /* what a producer brings, or a consumer is given */
    bool matched;
    ex_cond woken;
    struct waiter *next;
    struct waiter **link; /* the pointer that points at this record */
} waiter;

typedef struct {
    ex_queue base;
    ex_comeback comeback; /* only for speed */

    pthread_mutex_t lock; /* guards all below */
    waiter *producers;    /* at least one of the two lists is empty */
    waiter *consumers;
} synchronous_queue;

static void enlist_locked(waiter **list, waiter *self) {
    self->next = *list;
    self->link = list;
    if (self->next != NULL)
        self->next->link = &self->next;
    *list = self;
}

static void unlist_locked(const waiter *self) {
    *self->link = self->next;
    if (self->next != NULL)
        self->next->link = self->link;
}

/* The signal needs the lock: once that is free, the partner may return, and its record is gone. */
static void match_locked(waiter *partner) {
    unlist_locked(partner);
    partner->matched = true;
    ex_cond_signal(&partner->woken);
}

static ex_status await_match_locked(synchronous_queue *queue, waiter **list, waiter *self,
                                    ex_deadline deadline) {
    ex_status status = EX_OK;
    ex_cond_init(&self->woken);
    enlist_locked(list, self);
    while (status == EX_OK && !self->matched)
        status = ex_cond_wait_until(&self->woken, &queue->lock, deadline);
    ex_cond_destroy(&self->woken);
    if (!self->matched) {
        unlist_locked(self);
        return status;
    }
    /* A partner may have come between the wait's giving up and our getting the lock back. It has
     * reported success, so we must too, and keep any interrupt for the next call. */
    if (status == EX_INTERRUPTED)
        ex_thread_interrupt(ex_thread_current());
    return EX_OK;
}

static ex_task take_from_producer_locked(synchronous_queue *queue) {
    const ex_task task = queue->producers->task;
    match_locked(queue->producers);
    return task;
}

static ex_status synchronous_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    synchronous_queue *const queue = (synchronous_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_comeback_await(&queue->comeback);
    ex_lock(&queue->lock);
    if (queue->consumers != NULL) {
        ex_comeback_handed(&queue->comeback);
        queue->consumers->task = *task;
        match_locked(queue->consumers);
    } else {
        waiter self = {.task = *task};
        status = await_match_locked(queue, &queue->producers, &self, deadline);
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

static ex_status synchronous_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    synchronous_queue *const queue = (synchronous_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock(&queue->lock);
    if (queue->producers != NULL) {
        *out = take_from_producer_locked(queue);
    } else {
        waiter self = {.matched = false};
        ex_comeback_arrived(&queue->comeback);
        status = await_match_locked(queue, &queue->consumers, &self, deadline);
        if (status == EX_OK) {
            *out = self.task;
            ex_comeback_left(&queue->comeback);
        }
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

static size_t synchronous_drain(ex_queue *base, ex_task *out, size_t limit) {
    synchronous_queue *const queue = (synchronous_queue *)base;
    size_t moved = 0;
    ex_lock(&queue->lock);
    while (moved < limit && queue->producers != NULL)
        out[moved++] = take_from_producer_locked(queue);
    pthread_mutex_unlock(&queue->lock);
    return moved;
}

/* A waiting producer still owns its task, so the queue has none to remove or to count. */
static bool synchronous_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    (void)base, (void)id, (void)out;
    return false;
}

static size_t synchronous_size(ex_queue *base) {
    (void)base;
    return 0;
}

static void synchronous_destroy(ex_queue *base) {
    synchronous_queue *const queue = (synchronous_queue *)base;
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

static const ex_queue_ops synchronous_ops = {
    .offer_until = synchronous_offer,
    .take_until = synchronous_take,
    .remove = synchronous_remove,
    .drain = synchronous_drain,
    .size = synchronous_size,
    .destroy = synchronous_destroy,
};

ex_queue *ex_synchronous_queue_new(void) {
    synchronous_queue *const queue = calloc(1, sizeof *queue);
    if (queue == NULL)
        return NULL;
    ex_queue_init(&queue->base, &synchronous_ops, 0);
    pthread_mutex_init(&queue->lock, NULL);
    return &queue->base;
}
