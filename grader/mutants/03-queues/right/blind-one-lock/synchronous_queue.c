/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"

typedef struct waiter {
    ex_task task;
    bool matched;
    struct waiter *next;
} waiter;

typedef struct {
    ex_queue base;
    pthread_mutex_t lock;
    ex_cond matched;
    waiter *waiting[2]; /* consumers, producers */
} synchronous_queue;

static ex_status meet(ex_queue *base, bool gives, ex_task *task, ex_deadline deadline) {
    synchronous_queue *const q = (synchronous_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    pthread_mutex_lock(&q->lock);
    waiter *const partner = q->waiting[!gives];
    if (partner != NULL) {
        q->waiting[!gives] = partner->next;
        if (gives)
            partner->task = *task;
        else
            *task = partner->task;
        partner->matched = true;
        pthread_mutex_unlock(&q->lock);
        ex_cond_broadcast(&q->matched);
        return EX_OK;
    }
    waiter self = {.task = gives ? *task : (ex_task){0}, .next = q->waiting[gives]};
    q->waiting[gives] = &self;
    ex_status status = EX_OK;
    while (status == EX_OK && !self.matched)
        status = ex_cond_wait_until(&q->matched, &q->lock, deadline);
    if (self.matched) {
        if (status == EX_INTERRUPTED)
            ex_thread_interrupt(ex_thread_current());
        status = EX_OK;
        *task = self.task;
    } else {
        waiter **link = &q->waiting[gives];
        while (*link != &self)
            link = &(*link)->next;
        *link = self.next;
    }
    pthread_mutex_unlock(&q->lock);
    return status;
}

static ex_status synchronous_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    ex_task copy = *task;
    return meet(base, true, &copy, deadline);
}

static ex_status synchronous_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    return meet(base, false, out, deadline);
}

static size_t synchronous_drain(ex_queue *base, ex_task *out, size_t limit) {
    size_t n = 0;
    while (n < limit && meet(base, false, &out[n], EX_NO_WAIT) == EX_OK)
        n++;
    return n;
}

static bool synchronous_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    (void)base, (void)id, (void)out;
    return false;
}

static size_t synchronous_size(ex_queue *base) {
    (void)base;
    return 0;
}

static void synchronous_destroy(ex_queue *base) {
    synchronous_queue *const q = (synchronous_queue *)base;
    ex_cond_destroy(&q->matched);
    pthread_mutex_destroy(&q->lock);
    free(q);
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
    synchronous_queue *const q = calloc(1, sizeof *q);
    if (q == NULL)
        return NULL;
    ex_queue_init(&q->base, &synchronous_ops, 0);
    pthread_mutex_init(&q->lock, NULL);
    ex_cond_init(&q->matched);
    return &q->base;
}
