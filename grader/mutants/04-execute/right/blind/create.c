/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/pool.h>

#include <stdlib.h>

static bool is_valid(const ex_pool_config *config) {
    return config->queue != NULL && config->core_size >= 0 && config->max_size >= 1 &&
           config->max_size >= config->core_size && config->max_size <= EX_MAX_WORKERS &&
           config->keep_alive.ns >= (config->core_times_out ? 1 : 0);
}

/* Step 1 of 11. Check the config against the comments in its struct, and have ex_pool_allocate make
 * the pool. Its contract lists what is left for you to set; ex_pool_executor_ops and
 * ex_default_thread_factory supply two of those things. The queue is yours to destroy on every path
 * that fails. (EXEC-1, KEEP-2) */
ex_status ex_pool_create(const ex_pool_config *config, ex_pool **pool) {
    if (pool != NULL)
        *pool = NULL;
    if (config == NULL)
        return EX_INVALID;
    const bool valid = pool != NULL && is_valid(config);
    ex_pool *const made = valid ? ex_pool_allocate(config) : NULL;
    if (made == NULL) {
        ex_queue_destroy(config->queue);
        return valid ? EX_NO_MEMORY : EX_INVALID;
    }
    made->executor.ops = ex_pool_executor_ops();
    made->host.get_task = ex_pool_get_task;
    made->host.on_exit = ex_pool_worker_exit;
    if (made->thread_factory.configure == NULL)
        made->thread_factory = ex_default_thread_factory(&made->names);
    *pool = made;
    return EX_OK;
}
