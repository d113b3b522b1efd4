/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/pool.h>

#include <stdlib.h>

static bool state_allows(ex_ctl word, const ex_task *first_task) {
    return ex_ctl_is_running(word) || (ex_ctl_state(word) == EX_SHUTDOWN && first_task == NULL);
}

static bool reserve(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    for (;;) {
        const ex_ctl word = atomic_load(&pool->ctl);
        if (!state_allows(word, first_task) ||
            (!ex_ctl_is_running(word) && ex_queue_size(pool->queue) == 0))
            return false;
        const ex_pool_sizes sizes = ex_pool_get_sizes(pool);
        if (ex_ctl_count(word) >= (bound == EX_UP_TO_CORE ? sizes.core : sizes.max))
            return false;
        if (ex_ctl_try_increment(&pool->ctl, word))
            return true;
    }
}

static ex_status enlist_and_launch(ex_pool *pool, ex_worker *worker, const ex_task *first_task) {
    pthread_mutex_lock(&pool->main_lock);
    const bool allowed = state_allows(atomic_load(&pool->ctl), first_task);
    if (allowed)
        ex_pool_link_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
    if (!allowed)
        return EX_REJECTED;
    const ex_status status = ex_pool_start_thread(pool, worker, ex_worker_run);
    if (status != EX_OK) {
        pthread_mutex_lock(&pool->main_lock);
        ex_pool_unlink_worker_locked(pool, worker);
        pthread_mutex_unlock(&pool->main_lock);
    }
    return status;
}

static ex_status fill_place(ex_pool *pool, const ex_task *first_task) {
    ex_worker *const worker = malloc(sizeof *worker);
    if (worker == NULL)
        return EX_NO_MEMORY;
    ex_worker_init(worker, &pool->host, first_task);
    ex_status status =
        ex_thread_new(ex_pool_get_thread_factory(pool), pool->on_failure, &worker->thread);
    if (status == EX_OK) {
        status = enlist_and_launch(pool, worker, first_task);
        if (status == EX_OK)
            return EX_OK;
        ex_thread_discard(worker->thread);
    }
    free(worker);
    return status;
}

/* Step 4 of 11. Four stages, each worth a function of its own:
 *   reserve a place in ctl, if the state and the bound allow it (ADD-1, ADD-2);
 *   allocate a worker, and get its thread from ex_thread_new (support/thread_group.h);
 *   join the worker set, if the state still allows it (ADD-3);
 *   start the thread with ex_pool_start_thread, and ex_worker_run as its body.
 * Any stage can fail, and must then undo those before it (ADD-4). Others may be waiting to hear how
 * the last three went: see ex_pool_begin_start in support/pool_threads.h (ADD-5). */
ex_status ex_pool_start_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    if (!reserve(pool, first_task, bound))
        return EX_REJECTED;
    ex_pool_begin_start(pool);
    const ex_status status = fill_place(pool, first_task);
    if (status != EX_OK)
        ex_ctl_decrement(&pool->ctl);
    ex_pool_end_start(pool, status == EX_OK);
    return status;
}

/* Step 5 of 11. Start a worker. If that fails, make amends to a shutdown that saw the reserved
 * place and counted on it. (ADD-4) */
ex_status ex_pool_add_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    const ex_status status = ex_pool_start_worker(pool, first_task, bound);
    if (status != EX_OK)
        ex_pool_try_terminate(pool);
    return status;
}

/* Step 6 of 11. Three small users of add_worker. The first must not take a reserved place for a
 * worker. (EXEC-5, ADD-5, PRE-1) */
ex_status ex_pool_ensure_worker(ex_pool *pool) {
    while (!ex_pool_has_thread(pool)) {
        const ex_status status = ex_pool_add_worker(pool, NULL, EX_UP_TO_MAX);
        if (status != EX_REJECTED)
            return status == EX_OK || ex_pool_has_thread(pool) ? EX_OK : status;
        if (!ex_ctl_is_running(atomic_load(&pool->ctl)))
            break;
    }
    return EX_OK;
}

bool ex_pool_prestart_one(ex_pool *pool) {
    return ex_pool_add_worker(pool, NULL, EX_UP_TO_CORE) == EX_OK;
}

int32_t ex_pool_prestart_all(ex_pool *pool) {
    int32_t started = 0;
    while (ex_pool_prestart_one(pool))
        started++;
    return started;
}
