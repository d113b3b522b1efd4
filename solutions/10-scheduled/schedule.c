/* The ways in: execute, and the three schedule calls.
 *
 * Every task goes through the queue, with its due time as its key. An ordinary pool would give it
 * to a new worker as a first task, which would run it early, or ahead of tasks that are due. */
#include <executor/internal/scheduled.h>

static ex_status admit(ex_pool *pool, ex_task task) {
    /* This may fail, or have nothing to do. Enqueue sees to it that there is some worker, and takes
     * the task back if there cannot be, or if a shutdown has come meanwhile. */
    ex_pool_prestart_one(pool);
    const ex_status status = ex_pool_enqueue(pool, &task, EX_NO_WAIT);
    if (status == EX_REJECTED)
        atomic_fetch_add_explicit(&pool->rejected, 1, memory_order_relaxed);
    return status;
}

ex_status ex_scheduled_execute_tracked(ex_executor *executor, ex_task task, ex_task_id *id) {
    ex_pool *const pool = (ex_pool *)executor;
    if (task.run == NULL)
        return EX_INVALID;
    task.key = ex_now().ns;
    task.id = ex_pool_new_task_id(pool);
    *id = task.id;
    return admit(pool, task);
}

static ex_status schedule(ex_scheduled_pool *pool, ex_callable callable, ex_duration delay,
                          ex_rhythm rhythm, ex_duration period, ex_future **future) {
    if (future == NULL)
        return EX_INVALID;
    *future = NULL;
    if (pool == NULL || callable.call == NULL || (rhythm != EX_ONE_SHOT && period.ns <= 0))
        return EX_INVALID;
    ex_timer *const timer = ex_timer_new(pool, callable, ex_after(delay), rhythm, period);
    if (timer == NULL)
        return EX_NO_MEMORY;

    const ex_status status = admit(pool->pool, ex_timer_task(timer));
    if (status == EX_OK)
        *future = &timer->future;
    else
        ex_future_abandon(&timer->future);
    return status;
}

ex_status ex_schedule(ex_scheduled_pool *pool, ex_callable callable, ex_duration delay,
                      ex_future **future) {
    return schedule(pool, callable, delay, EX_ONE_SHOT, (ex_duration){0}, future);
}

ex_status ex_schedule_at_fixed_rate(ex_scheduled_pool *pool, ex_callable callable,
                                    ex_duration delay, ex_duration period, ex_future **future) {
    return schedule(pool, callable, delay, EX_FIXED_RATE, period, future);
}

ex_status ex_schedule_with_fixed_delay(ex_scheduled_pool *pool, ex_callable callable,
                                       ex_duration delay, ex_duration period, ex_future **future) {
    return schedule(pool, callable, delay, EX_FIXED_DELAY, period, future);
}
