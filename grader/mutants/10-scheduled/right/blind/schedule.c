/* Model-written from the handout alone, with no sight of the solutions or the hidden tests.
 * Edited since, to pass the task to enqueue and admit by its address. */
#include <executor/internal/scheduled.h>

static ex_status let_in(ex_pool *pool, ex_task task) {
    const ex_ctl word = atomic_load(&pool->ctl);
    if (ex_ctl_is_running(word) && ex_ctl_count(word) < ex_pool_get_sizes(pool).core)
        ex_pool_add_worker(pool, NULL, EX_UP_TO_CORE);
    const ex_status status = ex_pool_enqueue(pool, &task, EX_NO_WAIT);
    if (status == EX_REJECTED)
        atomic_fetch_add(&pool->rejected, 1);
    return status;
}

ex_status ex_scheduled_execute_tracked(ex_executor *executor, ex_task task, ex_task_id *id) {
    ex_pool *const pool = (ex_pool *)executor;
    if (task.run == NULL)
        return EX_INVALID;
    *id = task.id = ex_pool_new_task_id(pool);
    task.key = ex_now().ns;
    return let_in(pool, task);
}

static ex_status plan(ex_scheduled_pool *pool, ex_callable callable, ex_duration delay,
                      ex_rhythm rhythm, ex_duration period, ex_future **future) {
    if (future != NULL)
        *future = NULL;
    if (!pool || !callable.call || !future || (rhythm != EX_ONE_SHOT && period.ns <= 0))
        return EX_INVALID;
    ex_timer *const timer = ex_timer_new(pool, callable, ex_after(delay), rhythm, period);
    if (timer == NULL)
        return EX_NO_MEMORY;
    const ex_status status = let_in(pool->pool, ex_timer_task(timer));
    if (status == EX_OK)
        *future = &timer->future;
    else
        ex_future_abandon(&timer->future);
    return status;
}

ex_status ex_schedule(ex_scheduled_pool *pool, ex_callable callable, ex_duration delay,
                      ex_future **future) {
    return plan(pool, callable, delay, EX_ONE_SHOT, ex_nanos(0), future);
}

ex_status ex_schedule_at_fixed_rate(ex_scheduled_pool *pool, ex_callable callable,
                                    ex_duration delay, ex_duration period, ex_future **future) {
    return plan(pool, callable, delay, EX_FIXED_RATE, period, future);
}

ex_status ex_schedule_with_fixed_delay(ex_scheduled_pool *pool, ex_callable callable,
                                       ex_duration delay, ex_duration period, ex_future **future) {
    return plan(pool, callable, delay, EX_FIXED_DELAY, period, future);
}
