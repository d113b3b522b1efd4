/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/delay_queue.h>

#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"
#include "support/todo.h"

typedef struct {
    ex_queue base;
    ex_ticket_finder *ticket_of; /* fixed at creation; may be NULL */

    pthread_mutex_t lock; /* guards all below */
    ex_heap heap;
    ex_cond leader_wanted;
    ex_thread *leader;
    int64_t alarm;
} delay_queue;

/* Step 7 of 8. Adds a copy of *task, with its ticket if it has one. In step 8, also wakes whoever
 * must hear of it. (Q-3, DQ-3, DQ-4) */
static ex_status delay_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    delay_queue *q = (delay_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    pthread_mutex_lock(&q->lock);
    bool stored = ex_heap_push(&q->heap, task, q->ticket_of ? q->ticket_of(task) : NULL);
    if (stored && (q->leader ? task->key < q->alarm : task->key == ex_heap_least_key(&q->heap))) {
        q->leader = NULL;
        ex_cond_signal(&q->leader_wanted);
    }
    pthread_mutex_unlock(&q->lock);
    return stored ? EX_OK : EX_NO_MEMORY;
}

/* Step 7 of 8. Moves the head into *out if it is due. In step 8, also waits for that, as the leader
 * or as a follower. (Q-3, DQ-1, DQ-3) */
static ex_status delay_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    delay_queue *q = (delay_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_thread *me = ex_thread_current();
    ex_status status = EX_OK;
    pthread_mutex_lock(&q->lock);
    while (status == EX_OK) {
        bool any = q->heap.count > 0;
        ex_deadline due = {any ? ex_heap_least_key(&q->heap) : 0};
        if (any && ex_has_passed(due)) {
            ex_heap_pop(&q->heap, out, 1);
            break;
        }
        if (any && !q->leader && due.ns <= deadline.ns) {
            q->leader = me;
            q->alarm = due.ns;
            if (ex_cond_wait_until(&q->leader_wanted, &q->lock, due) == EX_INTERRUPTED)
                status = EX_INTERRUPTED;
            if (q->leader == me)
                q->leader = NULL;
        } else {
            status = ex_cond_wait_until(&q->leader_wanted, &q->lock, deadline);
        }
    }
    if (q->heap.count > 0 && !q->leader)
        ex_cond_signal(&q->leader_wanted);
    pthread_mutex_unlock(&q->lock);
    return status;
}

/* Step 7 of 8. Removes a task by its id, due or not. (DQ-1) */
static bool delay_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    delay_queue *q = (delay_queue *)base;
    pthread_mutex_lock(&q->lock);
    bool n = ex_heap_remove_id(&q->heap, id, out);
    pthread_mutex_unlock(&q->lock);
    return n;
}

/* Step 7 of 8. Moves up to `limit` tasks into out[], due or not. (DQ-1) */
static size_t delay_drain(ex_queue *base, ex_task *out, size_t limit) {
    delay_queue *q = (delay_queue *)base;
    pthread_mutex_lock(&q->lock);
    size_t n = ex_heap_pop(&q->heap, out, limit);
    pthread_mutex_unlock(&q->lock);
    return n;
}

/* Step 7 of 8. Counts every task. (DQ-1, Q-6) */
static size_t delay_size(ex_queue *base) {
    delay_queue *q = (delay_queue *)base;
    pthread_mutex_lock(&q->lock);
    size_t n = q->heap.count;
    pthread_mutex_unlock(&q->lock);
    return n;
}

/* Step 7 of 8. Undoes the constructor. The queue is empty. */
static void delay_destroy(ex_queue *base) {
    delay_queue *q = (delay_queue *)base;
    ex_heap_destroy(&q->heap);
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

/* Step 7 of 8. Start here. Returns an empty queue of capacity EX_UNBOUNDED, or NULL. (DQ-4) */
ex_queue *ex_delay_queue_new_ticketed(ex_ticket_finder *ticket_of) {
    delay_queue *q = calloc(1, sizeof *q);
    if (!q)
        return NULL;
    ex_queue_init(&q->base, &delay_ops, EX_UNBOUNDED);
    q->ticket_of = ticket_of;
    pthread_mutex_init(&q->lock, NULL);
    ex_cond_init(&q->leader_wanted);
    return &q->base;
}

/* Step 7 of 8. The same, with no tickets. (DQ-1) */
ex_queue *ex_delay_queue_new(void) {
    return ex_delay_queue_new_ticketed(NULL);
}

/* Step 7 of 8. How lab 10 will cancel a timer. (DQ-4) */
bool ex_delay_queue_remove_ticket(ex_queue *queue, const ex_heap_ticket *ticket, ex_task *out) {
    delay_queue *q = (delay_queue *)queue;
    pthread_mutex_lock(&q->lock);
    bool n = ex_heap_remove_ticket(&q->heap, ticket, out);
    pthread_mutex_unlock(&q->lock);
    return n;
}

/* Step 7 of 8. How lab 10 will clear timers away at shutdown. (DQ-4) */
size_t ex_delay_queue_sweep(ex_queue *queue, ex_task_claim *claim, void *arg) {
    delay_queue *q = (delay_queue *)queue;
    pthread_mutex_lock(&q->lock);
    size_t n = ex_heap_sweep(&q->heap, claim, arg);
    pthread_mutex_unlock(&q->lock);
    return n;
}
