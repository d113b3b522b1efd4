/* Adding a worker: reserve a place, make the thread, join the set, start.
 *
 * The place is reserved first, with one compare-and-swap, so racing submitters cannot pass the
 * bound and the slow part needs no lock. The price is that others can see a count whose thread
 * does not exist yet and may never, so each step must be undone if a later one fails. */
#include <executor/internal/pool.h>

#include <stdlib.h>

static bool state_allows(ex_ctl word, const ex_task *first_task) {
    return ex_ctl_is_running(word) || (ex_ctl_state(word) == EX_SHUTDOWN && first_task == NULL);
}

static bool may_grow(ex_pool *pool, ex_ctl word, const ex_task *first_task, ex_bound bound) {
    const ex_pool_sizes sizes = ex_pool_get_sizes(pool);
    if (ex_ctl_count(word) >= (bound == EX_UP_TO_CORE ? sizes.core : sizes.max))
        return false;
    if (!state_allows(word, first_task))
        return false;
    return ex_ctl_is_running(word) || ex_queue_size(pool->queue) > 0;
}

static bool reserve_place(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    /* A lost swap means that another worker came or went, or that a shutdown began. */
    for (;;) {
        const ex_ctl word = atomic_load(&pool->ctl);
        if (!may_grow(pool, word, first_task, bound))
            return false;
        if (ex_ctl_try_increment(&pool->ctl, word))
            return true;
    }
}

static bool join_set(ex_pool *pool, ex_worker *worker, const ex_task *first_task) {
    pthread_mutex_lock(&pool->main_lock);
    /* A shutdown may have swept the set while the factory ran. It holds this lock to do so: either
     * we see its state, or it sees our worker. */
    const bool allowed = state_allows(atomic_load(&pool->ctl), first_task);
    if (allowed)
        ex_pool_link_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
    return allowed;
}

static void leave_set(ex_pool *pool, ex_worker *worker) {
    pthread_mutex_lock(&pool->main_lock);
    ex_pool_unlink_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
}

/* After EX_OK the worker belongs to its thread, which may already have freed it. */
static ex_status launch(ex_pool *pool, ex_worker *worker, const ex_task *first_task) {
    if (!join_set(pool, worker, first_task))
        return EX_REJECTED;
    const ex_status status = ex_pool_start_thread(pool, worker, ex_worker_run);
    if (status != EX_OK)
        leave_set(pool, worker);
    return status;
}

static ex_status fill_place(ex_pool *pool, const ex_task *first_task) {
    /* A worker writes its lock for every task, so it gets cache lines of its own. */
    ex_worker *const worker = ex_alloc_aligned(sizeof *worker);
    if (worker == NULL)
        return EX_NO_MEMORY;
    ex_worker_init(worker, &pool->host, first_task);
    ex_status status =
        ex_thread_new(ex_pool_get_thread_factory(pool), pool->on_failure, &worker->thread);
    if (status == EX_OK)
        status = launch(pool, worker, first_task);
    if (status != EX_OK) {
        ex_thread_discard(worker->thread);
        free(worker);
    }
    return status;
}

ex_status ex_pool_start_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    if (!reserve_place(pool, first_task, bound))
        return EX_REJECTED;
    ex_pool_begin_start(pool);
    const ex_status status = fill_place(pool, first_task);
    if (status != EX_OK)
        ex_ctl_decrement(&pool->ctl);
    ex_pool_end_start(pool, status == EX_OK);
    return status;
}

ex_status ex_pool_add_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    const ex_status status = ex_pool_start_worker(pool, first_task, bound);
    /* While we held the place, a shutdown may have left it to that worker to terminate the pool. */
    if (status != EX_OK)
        ex_pool_try_terminate(pool);
    return status;
}

ex_status ex_pool_ensure_worker(ex_pool *pool) {
    /* The count will not do: it may be 1 for a thread that is about to fail to start. */
    while (!ex_pool_has_thread(pool)) {
        const ex_status status = ex_pool_add_worker(pool, NULL, EX_UP_TO_MAX);
        /* Another thread may have started a worker while ours failed. */
        if (status != EX_REJECTED)
            return status == EX_OK || ex_pool_has_thread(pool) ? EX_OK : status;
        if (!ex_ctl_is_running(atomic_load(&pool->ctl)))
            break;
        /* Another thread took the last place first, and its start may fail too. */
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
