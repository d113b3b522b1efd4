/* Model-written from the handout alone, with no sight of the solutions or the hidden tests.
 * Edited since: the attempt to terminate now comes last, and for EXIT-4 it no longer frees the
 * worker, and stores the result of asking for a replacement. */
#include <executor/internal/pool.h>

#include <stdlib.h>

void ex_pool_worker_exit(void *context, ex_worker *worker, bool abrupt) {
    ex_pool *pool = context;
    if (abrupt)
        ex_ctl_decrement(&pool->ctl);
    pthread_mutex_lock(&pool->main_lock);
    pool->completed += atomic_load(&worker->completed);
    ex_pool_unlink_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
    ex_ctl c = atomic_load(&pool->ctl);

    uint32_t least = atomic_load(&pool->core_times_out) ? 0 : ex_pool_get_sizes(pool).core;
    if (least == 0 && ex_queue_size(pool->queue) > 0)
        least = 1;
    if (!ex_ctl_at_least(c, EX_STOP) && (abrupt || ex_ctl_count(c) < least))
        worker->replacement = ex_pool_add_worker(pool, NULL, EX_UP_TO_MAX);
    ex_pool_try_terminate(pool);
}
