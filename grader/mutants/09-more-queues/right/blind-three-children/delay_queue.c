/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/delay_queue.h>

#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"

typedef struct {
    ex_queue base;
    ex_ticket_finder *ticket_of; /* fixed at creation; may be NULL */

    pthread_mutex_t lock; /* guards all below */
    ex_heap heap;
    ex_cond leader_wanted;
    ex_cond throne; /* the leader alone waits here, so an offer can wake that very thread */
    bool has_leader;
    ex_deadline alarm;
} delay_queue;

static ex_status delay_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    delay_queue *const q = (delay_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    pthread_mutex_lock(&q->lock);
    const bool stored = ex_heap_push(&q->heap, task, q->ticket_of ? q->ticket_of(task) : NULL);
    if (!q->has_leader)
        ex_cond_signal(&q->leader_wanted);
    else if (task->key < q->alarm.ns)
        ex_cond_signal(&q->throne);
    pthread_mutex_unlock(&q->lock);
    return stored ? EX_OK : EX_NO_MEMORY;
}

static ex_status delay_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    delay_queue *const q = (delay_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    pthread_mutex_lock(&q->lock);
    while (status != EX_INTERRUPTED) {
        const bool is_empty = q->heap.count == 0;
        const ex_deadline due = {is_empty ? INT64_MAX : ex_heap_least_key(&q->heap)};
        const ex_deadline now = ex_now();
        if (due.ns <= now.ns || deadline.ns <= now.ns) {
            status = due.ns <= now.ns && ex_heap_pop(&q->heap, out, 1) ? EX_OK : EX_TIMEOUT;
            break;
        }
        if (is_empty || q->has_leader) {
            status = ex_cond_wait_until(&q->leader_wanted, &q->lock, deadline);
        } else {
            q->has_leader = true;
            q->alarm = ex_earlier(due, deadline);
            status = ex_cond_wait_until(&q->throne, &q->lock, q->alarm);
            q->has_leader = false;
        }
    }
    const bool is_vacant = !q->has_leader && q->heap.count > 0;
    pthread_mutex_unlock(&q->lock);
    if (is_vacant)
        ex_cond_signal(&q->leader_wanted);
    return status;
}

static bool delay_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    delay_queue *const q = (delay_queue *)base;
    pthread_mutex_lock(&q->lock);
    const bool found = ex_heap_remove_id(&q->heap, id, out);
    pthread_mutex_unlock(&q->lock);
    return found;
}

static size_t delay_drain(ex_queue *base, ex_task *out, size_t limit) {
    delay_queue *const q = (delay_queue *)base;
    pthread_mutex_lock(&q->lock);
    const size_t n = ex_heap_pop(&q->heap, out, limit);
    pthread_mutex_unlock(&q->lock);
    return n;
}

static size_t delay_size(ex_queue *base) {
    delay_queue *const q = (delay_queue *)base;
    pthread_mutex_lock(&q->lock);
    const size_t n = q->heap.count;
    pthread_mutex_unlock(&q->lock);
    return n;
}

static void delay_destroy(ex_queue *base) {
    delay_queue *const q = (delay_queue *)base;
    ex_heap_destroy(&q->heap);
    ex_cond_destroy(&q->throne);
    ex_cond_destroy(&q->leader_wanted);
    pthread_mutex_destroy(&q->lock);
    free(q);
}

static const ex_queue_ops delay_ops = {
    .offer_until = delay_offer,
    .take_until = delay_take,
    .remove = delay_remove,
    .drain = delay_drain,
    .size = delay_size,
    .destroy = delay_destroy,
};

ex_queue *ex_delay_queue_new_ticketed(ex_ticket_finder *ticket_of) {
    delay_queue *const q = calloc(1, sizeof *q);
    if (q == NULL)
        return NULL;
    ex_queue_init(&q->base, &delay_ops, EX_UNBOUNDED);
    q->ticket_of = ticket_of;
    pthread_mutex_init(&q->lock, NULL);
    ex_cond_init(&q->leader_wanted);
    ex_cond_init(&q->throne);
    return &q->base;
}

ex_queue *ex_delay_queue_new(void) {
    return ex_delay_queue_new_ticketed(NULL);
}

bool ex_delay_queue_remove_ticket(ex_queue *queue, const ex_heap_ticket *ticket, ex_task *out) {
    delay_queue *const q = (delay_queue *)queue;
    pthread_mutex_lock(&q->lock);
    const bool found = ex_heap_remove_ticket(&q->heap, ticket, out);
    pthread_mutex_unlock(&q->lock);
    return found;
}

size_t ex_delay_queue_sweep(ex_queue *queue, ex_task_claim *claim, void *arg) {
    delay_queue *const q = (delay_queue *)queue;
    pthread_mutex_lock(&q->lock);
    const size_t n = ex_heap_sweep(&q->heap, claim, arg);
    pthread_mutex_unlock(&q->lock);
    return n;
}
