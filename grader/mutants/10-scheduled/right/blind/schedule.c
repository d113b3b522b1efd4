/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/scheduled.h>

static ex_status let_in(ex_pool *pool, const ex_task *task) {
    const ex_ctl word = atomic_load(&pool->ctl);
    /* If this fails, enqueue finds out whether the pool can do without. */
    if (ex_ctl_is_running(word) && ex_ctl_count(word) < ex_pool_get_sizes(pool).core)
        ex_pool_add_worker(pool, NULL, EX_UP_TO_CORE);
    const ex_status status = ex_pool_enqueue(pool, task, EX_NO_WAIT);
    if (status == EX_REJECTED)
        atomic_fetch_add(&pool->rejected, 1);
    return status;
}

/* Step 2 of 8. Stamp an ordinary task with an id, make it due now and queue it. Start a worker,
 * with no first task, if the pool is below core or has none. Count a rejection in pool->rejected.
 * `executor` is an ex_pool. (SCH-1, SCH-2) */
ex_status ex_scheduled_execute_tracked(ex_executor *executor, ex_task task, ex_task_id *id) {
    ex_pool *const pool = (ex_pool *)executor;
    if (task.run == NULL)
        return EX_INVALID;
    *id = task.id = ex_pool_new_task_id(pool);
    task.key = ex_now().ns;
    return let_in(pool, &task);
}

static ex_status set_timer(ex_scheduled_pool *pool, ex_callable callable, ex_duration delay,
                           ex_rhythm rhythm, ex_duration period, ex_future **future) {
    if (future != NULL)
        *future = NULL;
    if (pool == NULL || callable.call == NULL || future == NULL ||
        (rhythm != EX_ONE_SHOT && period.ns <= 0))
        return EX_INVALID;
    ex_timer *const timer = ex_timer_new(pool, callable, ex_after(delay), rhythm, period);
    if (timer == NULL)
        return EX_NO_MEMORY;
    const ex_task task = ex_timer_task(timer);
    const ex_status status = let_in(pool->pool, &task);
    if (status == EX_OK)
        *future = &timer->future;
    else
        ex_future_abandon(&timer->future);
    return status;
}

/* Step 3 of 8, all three. Make a timer with ex_timer_new, and let ex_timer_task(timer) in as you
 * did in step 2. A timer that is refused must leave no trace. (SCH-1, SCH-4) */
ex_status ex_schedule(ex_scheduled_pool *pool, ex_callable callable, ex_duration delay,
                      ex_future **future) {
    return set_timer(pool, callable, delay, EX_ONE_SHOT, ex_nanos(0), future);
}

ex_status ex_schedule_at_fixed_rate(ex_scheduled_pool *pool, ex_callable callable,
                                    ex_duration delay, ex_duration period, ex_future **future) {
    return set_timer(pool, callable, delay, EX_FIXED_RATE, period, future);
}

ex_status ex_schedule_with_fixed_delay(ex_scheduled_pool *pool, ex_callable callable,
                                       ex_duration delay, ex_duration period, ex_future **future) {
    return set_timer(pool, callable, delay, EX_FIXED_DELAY, period, future);
}
