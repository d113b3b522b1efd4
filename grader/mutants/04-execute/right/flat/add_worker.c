/* One long function with a ladder of labels. It makes the thread before the worker, uses malloc,
 * and after a failure makes a second attempt for a queue that has no worker. */
#include <executor/internal/pool.h>

#include <stdlib.h>

ex_status ex_pool_start_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    const ex_run_state too_late = first_task != NULL ? EX_SHUTDOWN : EX_STOP;
    ex_ctl word = pool->ctl;
    do {
        const ex_pool_sizes sizes = ex_pool_get_sizes(pool);
        if (ex_ctl_at_least(word, too_late) ||
            (!ex_ctl_is_running(word) && ex_queue_size(pool->queue) == 0) ||
            ex_ctl_count(word) >= (bound == EX_UP_TO_MAX ? sizes.max : sizes.core))
            return EX_REJECTED;
    } while (!atomic_compare_exchange_weak(&pool->ctl, &word, word + 1));

    ex_pool_begin_start(pool);
    ex_thread *thread = NULL;
    ex_status status = ex_thread_new(ex_pool_get_thread_factory(pool), pool->on_failure, &thread);
    if (status != EX_OK)
        goto give_back;
    status = EX_NO_MEMORY;
    ex_worker *const worker = malloc(sizeof *worker);
    if (worker == NULL)
        goto discard;
    ex_worker_init(worker, &pool->host, first_task);
    worker->thread = thread;

    status = EX_REJECTED;
    pthread_mutex_lock(&pool->main_lock);
    if (ex_ctl_at_least(pool->ctl, too_late))
        goto unlock;
    ex_pool_link_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
    status = ex_pool_start_thread(pool, worker, ex_worker_run);
    if (status == EX_OK)
        goto end;

    pthread_mutex_lock(&pool->main_lock);
    ex_pool_unlink_worker_locked(pool, worker);
unlock:
    pthread_mutex_unlock(&pool->main_lock);
    free(worker);
discard:
    ex_thread_discard(thread);
give_back:
    ex_ctl_decrement(&pool->ctl);
end:
    ex_pool_end_start(pool, status == EX_OK);
    return status;
}

ex_status ex_pool_add_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    const ex_status status = ex_pool_start_worker(pool, first_task, bound);
    if (status != EX_OK)
        ex_pool_try_terminate(pool);
    if ((status == EX_NO_MEMORY || status == EX_NO_THREAD) && ex_queue_size(pool->queue) != 0 &&
        ex_ctl_count(pool->ctl) == 0 && ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX) != EX_OK)
        ex_pool_try_terminate(pool);
    return status;
}

ex_status ex_pool_ensure_worker(ex_pool *pool) {
    ex_status status = EX_REJECTED;
    while (!ex_pool_has_thread(pool)) {
        if (status != EX_REJECTED)
            return status;
        status = ex_pool_add_worker(pool, NULL, EX_UP_TO_MAX);
        if (status == EX_REJECTED && !ex_ctl_is_running(pool->ctl))
            break;
    }
    return EX_OK;
}

bool ex_pool_prestart_one(ex_pool *pool) {
    return ex_pool_add_worker(pool, NULL, EX_UP_TO_CORE) == EX_OK;
}

int32_t ex_pool_prestart_all(ex_pool *pool) {
    for (int32_t started = 0;; started++)
        if (ex_pool_add_worker(pool, NULL, EX_UP_TO_CORE) != EX_OK)
            return started;
}
