/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"
#include "support/todo.h"

/* Guarded by the queue's lock. */
typedef struct waiter {
    ex_task task; /* what a producer brings, or a consumer is given */
    bool matched;
    ex_cond woken;
    struct waiter *next;
} waiter;

typedef struct {
    ex_queue base;

    pthread_mutex_t lock; /* guards all below */
    waiter *producers;
    waiter *consumers;
} synchronous_queue;

static ex_status meet(synchronous_queue *q, bool giving, ex_task *task, ex_deadline deadline) {
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    waiter **mine = giving ? &q->producers : &q->consumers;
    waiter **theirs = giving ? &q->consumers : &q->producers;
    pthread_mutex_lock(&q->lock);
    waiter *partner = *theirs;
    if (partner) {
        *theirs = partner->next;
        if (giving)
            partner->task = *task;
        else
            *task = partner->task;
        partner->matched = true;
        ex_cond_signal(&partner->woken);
        pthread_mutex_unlock(&q->lock);
        return EX_OK;
    }
    waiter me = {.next = *mine};
    if (giving)
        me.task = *task;
    ex_cond_init(&me.woken);
    *mine = &me;
    ex_status status = EX_OK;
    while (!me.matched && status == EX_OK)
        status = ex_cond_wait_until(&me.woken, &q->lock, deadline);
    if (me.matched) {
        if (status == EX_INTERRUPTED)
            ex_thread_interrupt(ex_thread_current());
        status = EX_OK;
        *task = me.task;
    } else {
        while (*mine != &me)
            mine = &(*mine)->next;
        *mine = me.next;
    }
    pthread_mutex_unlock(&q->lock);
    ex_cond_destroy(&me.woken);
    return status;
}

/* Step 9 of 10. Hands the task to a waiting consumer, or waits for one until `deadline`. Both sides
 * must agree on whether it happened, however the wait ends. (SQ-1, SQ-2, Q-3) */
static ex_status synchronous_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    ex_task copy = *task;
    return meet((synchronous_queue *)base, true, &copy, deadline);
}

/* Step 9 of 10. The mirror image. (SQ-1, SQ-2, Q-3) */
static ex_status synchronous_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    return meet((synchronous_queue *)base, false, out, deadline);
}

/* Step 10 of 10. Takes the tasks of up to `limit` waiting producers. (SQ-1, Q-4) */
static size_t synchronous_drain(ex_queue *base, ex_task *out, size_t limit) {
    size_t n = 0;
    while (n < limit && synchronous_take(base, EX_NO_WAIT, &out[n]) == EX_OK)
        n++;
    return n;
}

/* Step 8 of 10. Who owns the task of a producer that is still waiting? (SQ-1) */
static bool synchronous_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    return false;
}

/* Step 8 of 10. Returns the length. (SQ-1) */
static size_t synchronous_size(ex_queue *base) {
    return 0;
}

/* Step 8 of 10. Undoes the constructor. Nobody else is using the queue. */
static void synchronous_destroy(ex_queue *base) {
    pthread_mutex_destroy(&((synchronous_queue *)base)->lock);
    free(base);
}

static const ex_queue_ops synchronous_ops = {
    .offer_until = synchronous_offer,
    .take_until = synchronous_take,
    .remove = synchronous_remove,
    .drain = synchronous_drain,
    .size = synchronous_size,
    .destroy = synchronous_destroy,
};

/* Step 8 of 10: start here. Returns a queue of capacity 0, or NULL if memory runs out. (SQ-1) */
ex_queue *ex_synchronous_queue_new(void) {
    synchronous_queue *q = calloc(1, sizeof *q);
    if (!q)
        return NULL;
    ex_queue_init(&q->base, &synchronous_ops, 0);
    pthread_mutex_init(&q->lock, NULL);
    return &q->base;
}
