/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/tuning.h>

#include <executor/internal/pool.h>

ex_pool_stats ex_pool_get_stats(ex_pool *pool) {
    const ex_pool_sizes sizes = ex_pool_get_sizes(pool);
    ex_pool_stats s = {.core_size = (int32_t)sizes.core,
                       .max_size = (int32_t)sizes.max,
                       .queue_capacity = ex_queue_capacity(pool->queue),
                       .queued = ex_queue_size(pool->queue),
                       .rejected = pool->rejected};
    pthread_mutex_lock(&pool->settings_lock);
    s.keep_alive.ns = pool->keep_alive_ns;
    s.core_times_out = pool->core_times_out;
    pthread_mutex_unlock(&pool->settings_lock);
    pthread_mutex_lock(&pool->main_lock);
    s.state = ex_pool_state(pool);
    s.largest_size = (int32_t)pool->largest_size;
    s.completed = pool->completed;
    for (const ex_worker *worker = pool->workers; worker != NULL; worker = worker->next) {
        if (s.state < EX_TIDYING) {
            s.pool_size++;
            s.active += ex_worker_is_active(worker);
        }
        s.completed += worker->completed;
    }
    pthread_mutex_unlock(&pool->main_lock);
    s.load_percent = (int32_t)(100 * (int64_t)s.active / s.max_size);
    s.task_count = s.completed + (uint64_t)s.active + s.queued;
    return s;
}
