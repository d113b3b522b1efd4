/* A worker's last act: leave the books in order, and see that the pool is not left short.
 *
 * By now the count has fallen, so the pool may even have terminated. Its memory is still there,
 * because closing a pool joins this thread first. */
#include <executor/internal/pool.h>

#include <stddef.h>

static void leave_set(ex_pool *pool, ex_worker *worker) {
    pthread_mutex_lock(&pool->main_lock);
    pool->completed += atomic_load(&worker->completed);
    ex_pool_unlink_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
}

static bool is_short_of_workers(ex_pool *pool) {
    const uint32_t count = ex_ctl_count(atomic_load(&pool->ctl));
    if (!atomic_load(&pool->core_times_out) && count < ex_pool_get_sizes(pool).core)
        return true;
    /* A task may have arrived between our last look at the queue and our lowering of the count.
     * Its submitter still counted us, and started nobody. */
    return count == 0 && ex_queue_size(pool->queue) > 0;
}

void ex_pool_worker_exit(void *context, ex_worker *worker, bool abrupt) {
    ex_pool *const pool = context;
    if (abrupt) /* otherwise get_task has done it */
        ex_ctl_decrement(&pool->ctl);
    leave_set(pool, worker);
    /* Whether the state allows a new worker is for add_worker to say. If there is no thread for it,
     * this one stays on once we have returned. */
    if (abrupt || is_short_of_workers(pool))
        worker->replacement = ex_pool_add_worker(pool, NULL, EX_UP_TO_MAX);
    ex_pool_try_terminate(pool);
}
