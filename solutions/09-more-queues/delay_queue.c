/* A heap of due times, and consumers that take turns to watch the clock.
 *
 * One waiter, the leader, sleeps until the head is due. The others, its followers, sleep until
 * their own deadlines. Whenever there are tasks and waiters but no leader, some waiter has been
 * signalled, or will give up before the head is due and signal then.
 *
 * A removal wakes nobody. It can only make the head later, so the leader wakes early, and sleeps
 * again. Its alarm stays set meanwhile, so timers that are set and cancelled in quick succession
 * cost no wake-up. */
#include <executor/internal/delay_queue.h>

#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"
#include "support/spin.h"

typedef struct {
    ex_queue base;
    ex_ticket_finder *ticket_of; /* fixed at creation */

    pthread_mutex_t lock; /* guards all below */
    ex_heap heap;
    const ex_deadline *alarm; /* when the leader will wake, on its stack; NULL with no leader */
    ex_cond leader_wanted;
    ex_deadline unseated_for; /* the due time of the last task that unseated a leader */
} delay_queue;

static ex_deadline head_due_locked(delay_queue *queue) {
    return queue->heap.count > 0 ? (ex_deadline){ex_heap_least_key(&queue->heap)} : EX_FOREVER;
}

/* Whether nobody may be going to wake in time for a task that is about to go in. */
static bool needs_new_leader_locked(delay_queue *queue, const ex_task *task) {
    return task->key < (queue->alarm != NULL ? *queue->alarm : head_due_locked(queue)).ns;
}

static ex_status delay_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    delay_queue *const queue = (delay_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_heap_ticket *const ticket = queue->ticket_of != NULL ? queue->ticket_of(task) : NULL;
    ex_lock(&queue->lock);
    const bool is_sooner = needs_new_leader_locked(queue, task);
    const bool stored = ex_heap_push(&queue->heap, task, ticket);
    /* The signal may wake a follower, which would go back to sleep if it still saw a leader. */
    if (is_sooner && queue->alarm != NULL) {
        queue->alarm = NULL;
        queue->unseated_for.ns = task->key;
    }
    pthread_mutex_unlock(&queue->lock);
    if (is_sooner)
        ex_cond_signal(&queue->leader_wanted);
    return stored ? EX_OK : EX_NO_MEMORY;
}

static ex_status lead_locked(delay_queue *queue, ex_deadline due) {
    queue->alarm = &due;
    const ex_status status = ex_cond_wait_until(&queue->leader_wanted, &queue->lock, due);
    /* An offer may have unseated us while we slept, and another thread may lead by now. */
    if (queue->alarm == &due)
        queue->alarm = NULL;
    /* It is the head's time that has come, not the caller's deadline. */
    return status == EX_TIMEOUT ? EX_OK : status;
}

/* The task that we were woken for may be cancelled already. Setting the alarm for it all the same
 * means that only a still sooner task wakes us again. */
static ex_deadline next_alarm_locked(delay_queue *queue) {
    const ex_deadline due = head_due_locked(queue);
    return ex_has_passed(queue->unseated_for) ? due : ex_earlier(due, queue->unseated_for);
}

/* Waits once. A thread that must give up before the head is due is of no use as a leader. */
static ex_status wait_locked(delay_queue *queue, ex_deadline deadline) {
    const ex_deadline due = next_alarm_locked(queue);
    if (queue->alarm == NULL && due.ns <= deadline.ns)
        return lead_locked(queue, due);
    return ex_cond_wait_until(&queue->leader_wanted, &queue->lock, deadline);
}

static ex_status delay_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    delay_queue *const queue = (delay_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock(&queue->lock);
    /* The head that we slept for may have been taken or removed before we got the lock back. */
    while (status == EX_OK && !ex_has_passed(head_due_locked(queue)))
        status = wait_locked(queue, deadline);
    if (status == EX_OK)
        ex_heap_pop(&queue->heap, out, 1);
    /* With a task or without, we may be the one that the followers were counting on. */
    const bool is_unwatched = queue->alarm == NULL && queue->heap.count > 0;
    pthread_mutex_unlock(&queue->lock);
    if (is_unwatched)
        ex_cond_signal(&queue->leader_wanted);
    return status;
}

static bool delay_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    delay_queue *const queue = (delay_queue *)base;
    ex_lock(&queue->lock);
    const bool found = ex_heap_remove_id(&queue->heap, id, out);
    pthread_mutex_unlock(&queue->lock);
    return found;
}

static size_t delay_drain(ex_queue *base, ex_task *out, size_t limit) {
    delay_queue *const queue = (delay_queue *)base;
    ex_lock(&queue->lock);
    const size_t moved = ex_heap_pop(&queue->heap, out, limit);
    pthread_mutex_unlock(&queue->lock);
    return moved;
}

static size_t delay_size(ex_queue *base) {
    delay_queue *const queue = (delay_queue *)base;
    ex_lock(&queue->lock);
    const size_t count = queue->heap.count;
    pthread_mutex_unlock(&queue->lock);
    return count;
}

static void delay_destroy(ex_queue *base) {
    delay_queue *const queue = (delay_queue *)base;
    ex_cond_destroy(&queue->leader_wanted);
    ex_heap_destroy(&queue->heap);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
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
    delay_queue *const queue = calloc(1, sizeof *queue);
    if (queue == NULL)
        return NULL;
    ex_queue_init(&queue->base, &delay_ops, EX_UNBOUNDED);
    queue->ticket_of = ticket_of;
    pthread_mutex_init(&queue->lock, NULL);
    ex_cond_init(&queue->leader_wanted);
    return &queue->base;
}

ex_queue *ex_delay_queue_new(void) {
    return ex_delay_queue_new_ticketed(NULL);
}

bool ex_delay_queue_remove_ticket(ex_queue *queue, const ex_heap_ticket *ticket, ex_task *out) {
    delay_queue *const delays = (delay_queue *)queue;
    ex_lock(&delays->lock);
    const bool found = ex_heap_remove_ticket(&delays->heap, ticket, out);
    pthread_mutex_unlock(&delays->lock);
    return found;
}

size_t ex_delay_queue_sweep(ex_queue *queue, ex_task_claim *claim, void *arg) {
    delay_queue *const delays = (delay_queue *)queue;
    ex_lock(&delays->lock);
    const size_t claimed = ex_heap_sweep(&delays->heap, claim, arg);
    pthread_mutex_unlock(&delays->lock);
    return claimed;
}
