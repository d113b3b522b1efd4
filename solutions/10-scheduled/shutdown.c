/* What a shutdown keeps, and the sweep that cancels the rest.
 *
 * The queue is locked while it is swept, and a drop is the user's code. So the sweep only chains
 * what it takes to a list, through the timers themselves, and drops them afterwards. */
#include <executor/internal/scheduled.h>

typedef struct {
    ex_scheduled_pool *scheduled;
    ex_timer *taken;
} sweep;

static bool is_kept(const ex_scheduled_pool *scheduled, const ex_timer *timer) {
    if (timer->rhythm != EX_ONE_SHOT)
        return atomic_load(&scheduled->keeps_periodic);
    return atomic_load(&scheduled->keeps_delayed) ||
           ex_has_passed(ex_future_due_time(&timer->future));
}

static bool take_unless_kept(const ex_task *task, void *arg) {
    sweep *const progress = arg;
    ex_timer *const timer = ex_timer_of(task);
    if (timer == NULL || is_kept(progress->scheduled, timer))
        return false;
    timer->next = progress->taken;
    progress->taken = timer;
    return true;
}

void ex_scheduled_sweep(void *context) {
    sweep progress = {.scheduled = context};
    ex_pool *const pool = progress.scheduled->pool;
    /* Once the queue is unlocked, the workers may find it empty and leave. The pool must not
     * terminate until we have dropped what we took. A place in the count would say that too, but a
     * worker would count it, find one too many, and retire. (LIFE-11) */
    atomic_fetch_add(&pool->holds, 1);
    ex_delay_queue_sweep(pool->queue, take_unless_kept, &progress);
    while (progress.taken != NULL) {
        ex_timer *const timer = progress.taken;
        progress.taken = timer->next;
        ex_future_drop(timer);
    }
    atomic_fetch_sub(&pool->holds, 1);
}

static ex_status set_switch(ex_scheduled_pool *scheduled, atomic_bool *keeps, bool keep) {
    if (scheduled->is_sealed)
        return EX_UNSUPPORTED;
    /* We write the switch and then read the state, and a shutdown does the reverse. So at least one
     * of us sweeps with the new setting. */
    atomic_store(keeps, keep);
    if (ex_pool_state(scheduled->pool) == EX_SHUTDOWN) {
        ex_scheduled_sweep(scheduled);
        ex_pool_try_terminate(scheduled->pool);
    }
    return EX_OK;
}

ex_status ex_scheduled_pool_keep_delayed(ex_scheduled_pool *pool, bool keep) {
    return set_switch(pool, &pool->keeps_delayed, keep);
}

ex_status ex_scheduled_pool_keep_periodic(ex_scheduled_pool *pool, bool keep) {
    return set_switch(pool, &pool->keeps_periodic, keep);
}
