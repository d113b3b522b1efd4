/* Model-written from the handout alone, with no sight of the solutions or the hidden tests.
 * Edited since, in two places: try_terminate now asks ex_pool_has_thread, and heeds pool->holds. */
#include <executor/internal/pool.h>

ex_run_state ex_pool_state(ex_pool *pool) {
    return ex_ctl_state(atomic_load(&pool->ctl));
}

void ex_pool_try_terminate(ex_pool *pool) {
    for (;;) {
        ex_ctl c = atomic_load(&pool->ctl);
        if (ex_ctl_is_running(c) || ex_ctl_at_least(c, EX_TIDYING))
            return;
        if (ex_ctl_state(c) == EX_SHUTDOWN && ex_queue_size(pool->queue) > 0) {
            if (ex_ctl_count(c) > 0 || ex_pool_has_thread(pool))
                return;
            ex_status st = ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX);
            if (st == EX_OK)
                return;
            if (st != EX_REJECTED && ex_ctl_try_increment(&pool->ctl, c)) {
                ex_queue_empty_into(pool->queue, NULL, NULL);
                ex_ctl_decrement(&pool->ctl);
            }
            continue;
        }
        if (ex_ctl_count(c) > 0) {
            pthread_mutex_lock(&pool->main_lock);
            for (ex_worker *w = pool->workers; w && !ex_worker_interrupt_if_idle(w); w = w->next) {
            }
            pthread_mutex_unlock(&pool->main_lock);
            return;
        }
        if (atomic_load(&pool->holds) > 0)
            return;
        if (atomic_compare_exchange_strong(&pool->ctl, &c, ex_ctl_pack(EX_TIDYING, 0)))
            break;
    }
    if (pool->host.hooks.terminated) {
        bool flag = ex_clear_interrupt();
        pool->host.hooks.terminated(pool->host.hooks.context);
        if (flag)
            ex_thread_interrupt(ex_thread_current());
    }
    pthread_mutex_lock(&pool->main_lock);
    ex_ctl_advance(&pool->ctl, EX_TERMINATED);
    ex_cond_broadcast(&pool->terminated);
    pthread_mutex_unlock(&pool->main_lock);
}

void ex_pool_interrupt_idle_workers(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    for (ex_worker *w = pool->workers; w; w = w->next)
        ex_worker_interrupt_if_idle(w);
    pthread_mutex_unlock(&pool->main_lock);
}

void ex_pool_shutdown(ex_pool *pool) {
    ex_ctl_advance(&pool->ctl, EX_SHUTDOWN);
    ex_pool_interrupt_idle_workers(pool);
    if (pool->extension.on_shutdown)
        pool->extension.on_shutdown(pool->extension.context);
    ex_pool_try_terminate(pool);
}

size_t ex_pool_shutdown_now(ex_pool *pool, ex_task_sink *sink, void *sink_arg) {
    ex_ctl c = atomic_load(&pool->ctl);
    do {
        if (ex_ctl_at_least(c, EX_TIDYING))
            return 0;
    } while (
        !atomic_compare_exchange_weak(&pool->ctl, &c, ex_ctl_pack(EX_STOP, ex_ctl_count(c) + 1)));
    pthread_mutex_lock(&pool->main_lock);
    for (ex_worker *w = pool->workers; w; w = w->next)
        ex_worker_interrupt_if_started(w);
    pthread_mutex_unlock(&pool->main_lock);
    size_t n = ex_queue_empty_into(pool->queue, sink, sink_arg);
    ex_ctl_decrement(&pool->ctl);
    ex_pool_try_terminate(pool);
    return n;
}

ex_status ex_pool_await_termination(ex_pool *pool, ex_deadline deadline) {
    if (ex_pool_state(pool) == EX_TERMINATED)
        return EX_OK;
    if (ex_thread_group_has_caller(&pool->threads))
        return EX_WOULD_DEADLOCK;
    ex_status st = EX_OK;
    pthread_mutex_lock(&pool->main_lock);
    while (st == EX_OK && ex_pool_state(pool) != EX_TERMINATED)
        st = ex_cond_wait_until(&pool->terminated, &pool->main_lock, deadline);
    pthread_mutex_unlock(&pool->main_lock);
    return st;
}

ex_status ex_pool_close(ex_pool *pool) {
    if (!pool)
        return EX_OK;
    if (ex_thread_group_has_caller(&pool->threads))
        return EX_WOULD_DEADLOCK;
    bool interrupted = false;
    ex_pool_shutdown(pool);
    while (ex_pool_await_termination(pool, EX_FOREVER) == EX_INTERRUPTED) {
        interrupted = true;
        ex_pool_shutdown_now(pool, NULL, NULL);
    }
    ex_thread_group_join(&pool->threads);
    ex_executor_release(&pool->executor);
    if (interrupted)
        ex_thread_interrupt(ex_thread_current());
    return EX_OK;
}
