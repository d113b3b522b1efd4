/* Reading a pool's counters.
 *
 * The pool keeps no shared count of tasks, which every worker would have to fight over. Each worker
 * counts its own, and the reader, who comes seldom, pays for adding them up. */
#include <executor/tuning.h>

#include <executor/internal/pool.h>

enum {
    PERCENT = 100
};

/* Two setters could come between the loads, and we would show a pair that KEEP-2 forbids. */
static void read_keep_alive(ex_pool *pool, ex_pool_stats *stats) {
    pthread_mutex_lock(&pool->settings_lock);
    stats->keep_alive = ex_nanos(atomic_load(&pool->keep_alive_ns));
    stats->core_times_out = atomic_load(&pool->core_times_out);
    pthread_mutex_unlock(&pool->settings_lock);
}

/* A leaving worker moves its count to the pool under this lock. If we let go between the pool's
 * total and the workers' own, we would count its tasks twice or not at all. */
static void count_workers(ex_pool *pool, ex_pool_stats *stats) {
    pthread_mutex_lock(&pool->main_lock);
    stats->state = ex_pool_state(pool);
    stats->largest_size = (int32_t)pool->largest_size;
    stats->completed = pool->completed;
    for (const ex_worker *worker = pool->workers; worker != NULL; worker = worker->next) {
        stats->completed += atomic_load(&worker->completed);
        stats->active += ex_worker_is_active(worker);
    }
    /* A worker lowers the count before it leaves the set, so the pool can end with it in there. */
    stats->pool_size = stats->state >= EX_TIDYING ? 0 : (int32_t)pool->size;
    pthread_mutex_unlock(&pool->main_lock);
}

ex_pool_stats ex_pool_get_stats(ex_pool *pool) {
    const ex_pool_sizes sizes = ex_pool_get_sizes(pool);
    ex_pool_stats stats = {
        .core_size = (int32_t)sizes.core,
        .max_size = (int32_t)sizes.max,
        .queue_capacity = ex_queue_capacity(pool->queue),
        .queued = ex_queue_size(pool->queue),
        .rejected = atomic_load(&pool->rejected),
    };
    read_keep_alive(pool, &stats);
    count_workers(pool, &stats);
    stats.load_percent = (int32_t)((int64_t)stats.active * PERCENT / stats.max_size);
    stats.task_count = stats.completed + (uint64_t)stats.active + stats.queued;
    return stats;
}
