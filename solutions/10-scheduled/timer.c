/* A timer: a future with a due time, and a ticket with which it leaves the queue unsearched.
 *
 * A periodic timer is out of the queue while it runs, which is why it never overlaps itself. It is
 * also why a cancel or a shutdown can look for it and miss it. So its runner does what execute
 * does: it queues first, looks again, and takes the task back if it must. */
#include <executor/internal/scheduled.h>

#include <stdlib.h>

#include "support/slabs.h"

static bool leave_queue(ex_future *future) {
    const ex_timer *const timer = (ex_timer *)future;
    ex_pool *const pool = timer->owner->pool;
    ex_task task;
    if (!ex_delay_queue_remove_ticket(pool->queue, &timer->ticket, &task))
        return false;
    /* That may have been the last task that a pool in SHUTDOWN was waiting for. */
    ex_pool_try_terminate(pool);
    return true;
}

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

/* ---- A periodic run ---- */

static int call_once(const ex_callable *callable) {
    void *result = NULL;
    const int failure = callable->call(callable->arg, &result);
    if (result != NULL && callable->free_result != NULL)
        callable->free_result(result);
    return failure;
}

/* Nobody may ever ask the future, so the handler hears of a failure too. But if a cancel came
 * first, the failure is most likely the task's answer to the interrupt. */
static void finish(ex_timer *timer, int failure) {
    ex_future_finish(&timer->future, failure, NULL);
    if (ex_future_get_state(&timer->future) == EX_FUTURE_FAILED)
        ex_report_failure(timer->owner->pool->on_failure, failure);
}

static void plan_next_run(ex_timer *timer) {
    const ex_deadline last_due = ex_future_due_time(&timer->future);
    const ex_deadline from = timer->rhythm == EX_FIXED_RATE ? last_due : ex_now();
    atomic_store(&timer->due_ns, ex_deadline_add(from, timer->period).ns);
}

/* Not through ex_pool_enqueue, which refuses in SHUTDOWN. The caller is a worker, so one exists. */
static void queue_again(ex_timer *timer) {
    ex_future *const future = &timer->future;
    /* The queued task gets a reference of its own. Another worker may run it and end it at once,
     * while we still need ours for the second look. */
    ex_future_retain(future);
    if (ex_queue_offer_until(timer->owner->pool->queue, ex_timer_task(timer), EX_NO_WAIT) !=
        EX_OK) {
        if (ex_future_begin(future))
            finish(timer, EX_NO_MEMORY);
        ex_future_release(future);
        return;
    }
    /* A cancel or a shutdown may have searched the queue just before our offer. */
    if ((ex_future_is_done(future) || !ex_scheduled_may_repeat(timer->owner)) &&
        leave_queue(future))
        ex_future_drop(future);
}

static void run_periodic(ex_timer *timer) {
    if (!ex_future_begin(&timer->future))
        return;
    const int failure = call_once(&timer->future.callable);
    if (failure == 0 && ex_future_rearm(&timer->future)) {
        plan_next_run(timer);
        queue_again(timer);
    } else {
        finish(timer, failure);
    }
}

int ex_timer_run(void *arg) {
    ex_timer *const timer = arg;
    if (timer->rhythm == EX_ONE_SHOT)
        return ex_future_run(timer);
    /* A shutdown may have swept the queue just after a worker took this task out of it. */
    if (!ex_scheduled_may_repeat(timer->owner)) {
        ex_future_drop(timer);
        return 0;
    }
    run_periodic(timer);
    ex_future_release(&timer->future);
    return 0;
}
