/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/scheduled.h>

#include <stdlib.h>

/* Given. The delay queue asks this where to record a task's position. */
static ex_heap_ticket *ticket_of(const ex_task *task) {
    ex_timer *const timer = ex_timer_of(task);
    return timer != NULL ? &timer->ticket : NULL;
}

/* Step 1 of 8. Make an ex_pool on a ticketed delay queue, and fill in the struct around it. The
 * pool's executor gets a table whose execute_tracked is ex_scheduled_execute_tracked. Its extension
 * calls ex_scheduled_sweep at shutdown, and frees the struct along with the pool. (SCH-2, FAC-3) */
ex_status ex_scheduled_pool_create(const ex_scheduled_config *config, ex_scheduled_pool **pool) {
    if (pool != NULL)
        *pool = NULL;
    if (config == NULL || pool == NULL || config->core_size < 0 ||
        config->core_size > EX_MAX_WORKERS)
        return EX_INVALID;
    ex_scheduled_pool *const made = calloc(1, sizeof *made);
    if (made == NULL)
        return EX_NO_MEMORY;
    const ex_pool_config inner = {.core_size = config->core_size,
                                  .max_size = config->core_size > 0 ? config->core_size : 1,
                                  .keep_alive = ex_millis(EX_SCHEDULED_KEEP_ALIVE_MILLIS),
                                  .queue = ex_delay_queue_new_ticketed(ticket_of),
                                  .thread_factory = config->thread_factory,
                                  .on_failure = config->on_failure,
                                  .hooks = config->hooks};
    const ex_status status = inner.queue ? ex_pool_create(&inner, &made->pool) : EX_NO_MEMORY;
    if (status != EX_OK) {
        free(made);
        return status;
    }
    made->ops = *made->pool->executor.ops;
    made->ops.execute_tracked = ex_scheduled_execute_tracked;
    atomic_init(&made->keeps_delayed, true);
    atomic_init(&made->keeps_periodic, false);
    made->pool->executor.ops = &made->ops;
    made->pool->extension =
        (ex_pool_extension){.on_shutdown = ex_scheduled_sweep, .on_free = free, .context = made};
    *pool = made;
    return EX_OK;
}

/* Step 1 of 8, continued. The same with one worker, and sealed. (FAC-3) */
ex_status ex_single_scheduled_executor_create(ex_scheduled_pool **pool) {
    const ex_status status = ex_scheduled_pool_create(&(ex_scheduled_config){.core_size = 1}, pool);
    if (status == EX_OK)
        (*pool)->is_sealed = true;
    return status;
}

/* The rest is given. */

ex_executor *ex_scheduled_pool_as_executor(ex_scheduled_pool *pool) {
    return &pool->pool->executor;
}

ex_pool *ex_scheduled_pool_as_pool(ex_scheduled_pool *pool) {
    return pool->is_sealed ? NULL : pool->pool;
}

ex_status ex_scheduled_pool_close(ex_scheduled_pool *pool) {
    return pool != NULL ? ex_pool_close(pool->pool) : EX_OK;
}
