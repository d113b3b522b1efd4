/* How a pool ends: RUNNING, SHUTDOWN, STOP, TIDYING, TERMINATED.
 *
 * No thread is in charge of ending it. Whoever does something that might have been the last thing
 * in the way calls ex_pool_try_terminate, and a compare-and-swap picks the one that finishes.
 *
 * The user's code never runs under the main lock. A thread that must keep the pool from terminating
 * while it calls drops or a sink holds a place in the count instead, as a worker does. */
#include <executor/internal/pool.h>

ex_run_state ex_pool_state(ex_pool *pool) {
    return ex_ctl_state(atomic_load(&pool->ctl));
}

/* ---- Waking workers. The main lock keeps each of them, and its thread, from being freed. ---- */

void ex_pool_interrupt_idle_workers(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    for (ex_worker *worker = pool->workers; worker != NULL; worker = worker->next)
        ex_worker_interrupt_if_idle(worker);
    pthread_mutex_unlock(&pool->main_lock);
}

static void interrupt_one_idle_worker(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    ex_worker *worker = pool->workers;
    while (worker != NULL && !ex_worker_interrupt_if_idle(worker))
        worker = worker->next;
    pthread_mutex_unlock(&pool->main_lock);
}

static void interrupt_started_workers(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    for (ex_worker *worker = pool->workers; worker != NULL; worker = worker->next)
        ex_worker_interrupt_if_started(worker);
    pthread_mutex_unlock(&pool->main_lock);
}

/* ---- Terminating ---- */

static void run_terminated_hook(const ex_hooks *hooks) {
    if (hooks->terminated == NULL)
        return;
    /* The interrupt that sent the last worker home would fail the hook's first wait. */
    const bool was_interrupted = ex_clear_interrupt();
    hooks->terminated(hooks->context);
    if (was_interrupted)
        ex_thread_interrupt(ex_thread_current());
}

static void tidy_up(ex_pool *pool) {
    run_terminated_hook(&pool->host.hooks);
    /* Without the lock, this could fall between a waiter's look at the state and its wait. */
    pthread_mutex_lock(&pool->main_lock);
    ex_ctl_advance(&pool->ctl, EX_TERMINATED);
    ex_cond_broadcast(&pool->terminated);
    pthread_mutex_unlock(&pool->main_lock);
}

/* Tasks are queued, and `seen` is SHUTDOWN with no worker to run them. (LIFE-9) */
static void rescue_queue(ex_pool *pool, ex_ctl seen) {
    const ex_status status = ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX);
    if (status == EX_OK || status == EX_REJECTED)
        return;
    /* Another thread may have started a worker while we failed to. Then the tasks can still run. */
    if (!ex_ctl_try_increment(&pool->ctl, seen))
        return;
    ex_queue_empty_into(pool->queue, NULL, NULL);
    ex_ctl_decrement(&pool->ctl);
}

void ex_pool_try_terminate(ex_pool *pool) {
    for (;;) {
        ex_ctl seen = atomic_load(&pool->ctl);
        if (ex_ctl_is_running(seen) || ex_ctl_at_least(seen, EX_TIDYING))
            return;
        const bool has_work = ex_ctl_state(seen) == EX_SHUTDOWN && ex_queue_size(pool->queue) > 0;
        if (ex_ctl_count(seen) > 0) {
            /* A worker that was busy at shutdown may since have lost the last task to another, and
             * be waiting on an empty queue. Wake one: as it leaves, it wakes the next. */
            if (!has_work)
                interrupt_one_idle_worker(pool);
            return;
        }
        /* A worker has left, but its thread has yet to end, and will not abandon the queue. */
        if (has_work && ex_pool_has_thread(pool))
            return;
        /* Read after the queue, since a holder raises this before it takes tasks out. */
        if (!has_work && atomic_load(&pool->holds) > 0)
            return;
        /* Both branches may need another pass. Others who came here during a rescue saw our place
         * in the count, and left the rest to us. And the swap fails if, since our load, someone
         * has reserved a worker, moved to STOP or got to TIDYING first. */
        if (has_work) {
            rescue_queue(pool, seen);
        } else if (atomic_compare_exchange_strong(&pool->ctl, &seen, ex_ctl_pack(EX_TIDYING, 0))) {
            tidy_up(pool);
            return;
        }
    }
}

/* ---- Shutting down ---- */

void ex_pool_shutdown(ex_pool *pool) {
    /* The state comes first: a worker woken before it would see RUNNING and wait again. */
    ex_ctl_advance(&pool->ctl, EX_SHUTDOWN);
    ex_pool_interrupt_idle_workers(pool);
    if (pool->extension.on_shutdown != NULL)
        pool->extension.on_shutdown(pool->extension.context);
    ex_pool_try_terminate(pool);
}

/* Moves to STOP and takes a place in the count, or returns false if the pool is past STOP. It is
 * one swap, because between two the last worker could leave and terminate the pool. (LIFE-10) */
static bool stop_and_hold(ex_pool *pool) {
    ex_ctl seen = atomic_load(&pool->ctl);
    while (!ex_ctl_at_least(seen, EX_TIDYING)) {
        const ex_ctl held = ex_ctl_pack(EX_STOP, ex_ctl_count(seen) + 1);
        if (atomic_compare_exchange_weak(&pool->ctl, &seen, held))
            return true;
    }
    return false;
}

size_t ex_pool_shutdown_now(ex_pool *pool, ex_task_sink *sink, void *sink_arg) {
    if (!stop_and_hold(pool))
        return 0;
    interrupt_started_workers(pool);
    const size_t unstarted = ex_queue_empty_into(pool->queue, sink, sink_arg);
    ex_ctl_decrement(&pool->ctl);
    ex_pool_try_terminate(pool);
    return unstarted;
}

/* ---- Waiting for the end ---- */

ex_status ex_pool_await_termination(ex_pool *pool, ex_deadline deadline) {
    if (ex_thread_group_has_caller(&pool->threads))
        return ex_pool_state(pool) == EX_TERMINATED ? EX_OK : EX_WOULD_DEADLOCK;
    ex_status status = EX_OK;
    pthread_mutex_lock(&pool->main_lock);
    while (status == EX_OK && ex_pool_state(pool) != EX_TERMINATED)
        status = ex_cond_wait_until(&pool->terminated, &pool->main_lock, deadline);
    pthread_mutex_unlock(&pool->main_lock);
    return status;
}

ex_status ex_pool_close(ex_pool *pool) {
    if (pool == NULL)
        return EX_OK;
    if (ex_thread_group_has_caller(&pool->threads))
        return EX_WOULD_DEADLOCK;

    ex_pool_shutdown(pool);
    bool was_interrupted = false;
    while (ex_pool_await_termination(pool, EX_FOREVER) == EX_INTERRUPTED) {
        was_interrupted = true;
        ex_pool_shutdown_now(pool, NULL, NULL);
    }
    /* A worker lowers the count before it has finished with the pool's memory. */
    ex_thread_group_join(&pool->threads);
    ex_executor_release(&pool->executor);
    if (was_interrupted)
        ex_thread_interrupt(ex_thread_current());
    return EX_OK;
}
