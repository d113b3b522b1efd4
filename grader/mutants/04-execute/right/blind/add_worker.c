/* Model-written from the handout alone, with no sight of the solutions or the hidden tests.
 * Edited since, to start threads through support/pool_threads.h and to ensure a worker by it. */
#include <executor/internal/pool.h>

#include <stdlib.h>

static bool state_allows(ex_ctl c, const ex_task *first) {
    return ex_ctl_is_running(c) || (ex_ctl_state(c) == EX_SHUTDOWN && !first);
}

static uint32_t count_now(ex_pool *pool) {
    return ex_ctl_count(atomic_load(&pool->ctl));
}

ex_status ex_pool_start_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    ex_ctl c;
    do {
        c = atomic_load(&pool->ctl);
        if (!state_allows(c, first_task) ||
            (!ex_ctl_is_running(c) && ex_queue_size(pool->queue) == 0))
            return EX_REJECTED;
        ex_pool_sizes sizes = ex_pool_get_sizes(pool);
        if (ex_ctl_count(c) >= (bound == EX_UP_TO_CORE ? sizes.core : sizes.max))
            return EX_REJECTED;
    } while (!ex_ctl_try_increment(&pool->ctl, c));

    ex_pool_begin_start(pool);
    ex_thread *thread = NULL;
    ex_worker *w = malloc(sizeof *w);
    ex_status st = w ? ex_thread_new(ex_pool_get_thread_factory(pool), pool->on_failure, &thread)
                     : EX_NO_MEMORY;
    if (st == EX_OK) {
        ex_worker_init(w, &pool->host, first_task);
        w->thread = thread;
        pthread_mutex_lock(&pool->main_lock);
        if (state_allows(atomic_load(&pool->ctl), first_task))
            ex_pool_link_worker_locked(pool, w);
        else
            st = EX_REJECTED;
        pthread_mutex_unlock(&pool->main_lock);
        if (st == EX_OK) {
            st = ex_pool_start_thread(pool, w, ex_worker_run);
            if (st == EX_OK) {
                ex_pool_end_start(pool, true);
                return EX_OK;
            }
            pthread_mutex_lock(&pool->main_lock);
            ex_pool_unlink_worker_locked(pool, w);
            pthread_mutex_unlock(&pool->main_lock);
        }
        ex_thread_discard(thread);
    }
    free(w);
    ex_ctl_decrement(&pool->ctl);
    ex_pool_end_start(pool, false);
    return st;
}

ex_status ex_pool_add_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    ex_status st = ex_pool_start_worker(pool, first_task, bound);
    if (st == EX_OK)
        return st;
    if (st != EX_REJECTED && count_now(pool) == 0 && ex_queue_size(pool->queue) > 0)
        ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX);
    ex_pool_try_terminate(pool);
    return st;
}

ex_status ex_pool_ensure_worker(ex_pool *pool) {
    ex_status st;
    do {
        if (ex_pool_has_thread(pool))
            return EX_OK;
        st = ex_pool_add_worker(pool, NULL, EX_UP_TO_MAX);
    } while (st == EX_REJECTED && ex_ctl_is_running(atomic_load(&pool->ctl)));
    return st == EX_REJECTED || ex_pool_has_thread(pool) ? EX_OK : st;
}

bool ex_pool_prestart_one(ex_pool *pool) {
    return ex_pool_add_worker(pool, NULL, EX_UP_TO_CORE) == EX_OK;
}

int32_t ex_pool_prestart_all(ex_pool *pool) {
    int32_t n = 0;
    while (ex_pool_prestart_one(pool))
        n++;
    return n;
}
