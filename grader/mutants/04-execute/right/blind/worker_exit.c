/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/pool.h>

#include <stddef.h>

static uint32_t least_needed(ex_pool *pool) {
    const uint32_t kept = atomic_load(&pool->core_times_out) ? 0 : ex_pool_get_sizes(pool).core;
    return kept == 0 && ex_queue_size(pool->queue) > 0 ? 1 : kept;
}

/* Step 7 of 11. Leave the count, the set and pool->completed right. Then decide whether the pool
 * needs a worker in this one's place, and store what came of asking in worker->replacement. Last,
 * try to terminate. Free nothing: this thread may have to stay on. (EXIT-1 to EXIT-4) */
void ex_pool_worker_exit(void *context, ex_worker *worker, bool abrupt) {
    ex_pool *const pool = context;
    if (abrupt)
        ex_ctl_decrement(&pool->ctl);
    pthread_mutex_lock(&pool->main_lock);
    pool->completed += atomic_load(&worker->completed);
    ex_pool_unlink_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
    const ex_ctl word = atomic_load(&pool->ctl);
    if (!ex_ctl_at_least(word, EX_STOP) && (abrupt || ex_ctl_count(word) < least_needed(pool)))
        worker->replacement = ex_pool_add_worker(pool, NULL, EX_UP_TO_MAX);
    ex_pool_try_terminate(pool);
}
