/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/scheduled.h>

#include <stdlib.h>

#include "support/slabs.h"

/* Step 4 of 8. Cancel calls this. Take the timer out of the queue with no search, and say whether
 * it was there. The pool may be shut down and waiting for nothing else. (SCH-9) */
static bool leave_queue(ex_future *future) {
    ex_timer *const timer = (ex_timer *)future;
    ex_pool *const pool = timer->owner->pool;
    ex_task task;
    const bool found = ex_delay_queue_remove_ticket(pool->queue, &timer->ticket, &task);
    ex_pool_try_terminate(pool);
    return found;
}

/* Given, down to ex_timer_run. */

enum {
    MANY_TIMERS = 16 * 1024
};

static ex_slabs slabs = EX_SLABS_OF(ex_timer);

/* Each future has a reference to its executor, so that count says how many timers there are. */
static ex_timer *allocate(const ex_pool *pool) {
    const bool is_in_slab =
        atomic_load_explicit(&pool->executor.references, memory_order_relaxed) > MANY_TIMERS;
    ex_timer *const timer = is_in_slab ? ex_slabs_take(&slabs) : malloc(sizeof *timer);
    if (timer != NULL)
        timer->is_in_slab = is_in_slab;
    return timer;
}

static void deallocate(ex_future *future) {
    if (((ex_timer *)future)->is_in_slab)
        ex_slabs_give_back(&slabs, future);
    else
        free(future);
}

static const ex_future_kind one_shot = {
    .leave_queue = leave_queue, .deallocate = deallocate, .repeats = false};
static const ex_future_kind periodic = {
    .leave_queue = leave_queue, .deallocate = deallocate, .repeats = true};

ex_timer *ex_timer_new(ex_scheduled_pool *owner, ex_callable callable, ex_deadline due,
                       ex_rhythm rhythm, ex_duration period) {
    ex_timer *const timer = allocate(owner->pool);
    if (timer == NULL)
        return NULL;
    const ex_future_kind *const kind = rhythm == EX_ONE_SHOT ? &one_shot : &periodic;
    ex_future_init(&timer->future, &owner->pool->executor, callable, kind);
    timer->future.id = ex_pool_new_task_id(owner->pool);
    timer->owner = owner;
    timer->rhythm = rhythm;
    timer->period = period;
    atomic_init(&timer->due_ns, due.ns);
    timer->ticket = (ex_heap_ticket){0};
    return timer;
}

ex_deadline ex_future_due_time(const ex_future *future) {
    if (future->kind != &one_shot && future->kind != &periodic)
        return EX_NO_WAIT;
    return (ex_deadline){atomic_load(&((const ex_timer *)future)->due_ns)};
}

/* For the runner. Gives up the task's reference. */
static void end_timer(ex_timer *timer, int failure) {
    ex_future_finish(&timer->future, failure, NULL);
    if (ex_future_get_state(&timer->future) == EX_FUTURE_FAILED)
        ex_report_failure(timer->owner->pool->on_failure, failure);
    ex_future_release(&timer->future);
}

static void requeue(ex_timer *timer) {
    const ex_deadline from =
        timer->rhythm == EX_FIXED_RATE ? ex_future_due_time(&timer->future) : ex_now();
    atomic_store(&timer->due_ns, ex_deadline_add(from, timer->period).ns);
    if (ex_queue_offer_until(timer->owner->pool->queue, ex_timer_task(timer), EX_NO_WAIT) == EX_OK)
        return;
    if (ex_future_begin(&timer->future))
        end_timer(timer, EX_NO_MEMORY);
    else
        ex_future_release(&timer->future);
}

static void run_round(ex_timer *timer) {
    ex_future *const future = &timer->future;
    if (!ex_future_begin(future)) {
        ex_future_release(future);
        return;
    }
    void *result = NULL;
    const int failure = future->callable.call(future->callable.arg, &result);
    if (result != NULL && future->callable.free_result != NULL)
        future->callable.free_result(result);
    if (failure == 0 && ex_future_rearm(future))
        requeue(timer);
    else
        end_timer(timer, failure);
}

/* You will come back to this function once.
 *
 * Step 5 of 8. Run a periodic timer once, and free that run's result. If it goes on, work out when
 * it is next due and offer it straight to the pool's queue. If not, finish its future, and tell the
 * pool's failure handler of a failure that the future has kept. (SCH-4 to SCH-6)
 *
 * Step 8 of 8. A cancel or a shutdown may search the queue while the timer is in a worker's hands,
 * before a run or after it. Either must still end it. See ex_scheduled_may_repeat. (SCH-8) */
int ex_timer_run(void *arg) {
    ex_timer *const timer = arg;
    ex_future *const future = &timer->future;
    if (timer->rhythm == EX_ONE_SHOT)
        return ex_future_run(timer);
    if (!ex_scheduled_may_repeat(timer->owner)) {
        ex_future_drop(future);
        return 0;
    }
    ex_future_retain(future); /* the round gives the task's reference away */
    run_round(timer);
    if ((ex_future_is_done(future) || !ex_scheduled_may_repeat(timer->owner)) &&
        leave_queue(future))
        ex_future_drop(future);
    ex_future_release(future);
    return 0;
}
