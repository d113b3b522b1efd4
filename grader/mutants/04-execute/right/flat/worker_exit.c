/* Works out the least number of workers as a number. */
#include <executor/internal/pool.h>

#include <stdlib.h>

void ex_pool_worker_exit(void *context, ex_worker *worker, bool abrupt) {
    ex_pool *const pool = context;
    if (abrupt)
        pool->ctl--;
    pthread_mutex_lock(&pool->main_lock);
    ex_pool_unlink_worker_locked(pool, worker);
    pool->completed += worker->completed;
    pthread_mutex_unlock(&pool->main_lock);

    const uint32_t for_queue = ex_queue_size(pool->queue) > 0;
    const uint32_t for_core = pool->core_times_out ? 0 : ex_pool_get_sizes(pool).core;
    const uint32_t least = for_core > for_queue ? for_core : for_queue;
    const ex_ctl word = pool->ctl;
    if (ex_ctl_state(word) <= EX_SHUTDOWN && (abrupt || ex_ctl_count(word) < least))
        worker->replacement = ex_pool_add_worker(pool, NULL, EX_UP_TO_MAX);
    ex_pool_try_terminate(pool);
}
