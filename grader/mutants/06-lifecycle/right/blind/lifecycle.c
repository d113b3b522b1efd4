/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/pool.h>

/* Step 1 of 8. Returns the state that the ctl word holds now. (LIFE-1) */
ex_run_state ex_pool_state(ex_pool *pool) {
    return ex_ctl_state(atomic_load(&pool->ctl));
}

static void tidy_up(ex_pool *pool) {
    const ex_hooks *const hooks = &pool->host.hooks;
    if (hooks->terminated != NULL) {
        const bool was_interrupted = ex_clear_interrupt();
        hooks->terminated(hooks->context);
        if (was_interrupted)
            ex_thread_interrupt(ex_thread_current());
    }
    pthread_mutex_lock(&pool->main_lock);
    ex_ctl_advance(&pool->ctl, EX_TERMINATED);
    ex_cond_broadcast(&pool->terminated);
    pthread_mutex_unlock(&pool->main_lock);
}

/* Returns false if ctl is no longer `word`, so that the caller must look again. */
static bool end_unless_held(ex_pool *pool, ex_ctl word) {
    pthread_mutex_lock(&pool->main_lock);
    const bool is_held = atomic_load(&pool->holds) > 0;
    const bool won =
        !is_held && atomic_compare_exchange_strong(&pool->ctl, &word, ex_ctl_pack(EX_TIDYING, 0));
    pthread_mutex_unlock(&pool->main_lock);
    if (won)
        tidy_up(pool);
    return won || is_held;
}

static void wake_one_idle(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    ex_worker *worker = pool->workers;
    while (worker != NULL && !ex_worker_interrupt_if_idle(worker))
        worker = worker->next;
    pthread_mutex_unlock(&pool->main_lock);
}

/* For a queue with no worker in SHUTDOWN. Says whether a thread now has it in hand. */
static bool rescue(ex_pool *pool) {
    if (ex_pool_has_thread(pool))
        return true;
    const ex_status status = ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX);
    if (status == EX_OK)
        return true;
    if (status != EX_REJECTED && ex_ctl_try_increment(&pool->ctl, ex_ctl_pack(EX_SHUTDOWN, 0))) {
        if (!ex_pool_has_thread(pool))
            ex_queue_empty_into(pool->queue, NULL, NULL);
        ex_ctl_decrement(&pool->ctl);
    }
    return false;
}

/* You will come back to this function twice.
 *
 * Step 2 of 8. If the pool is in STOP, or in SHUTDOWN with an empty queue, and its count is 0, end
 * it: TIDYING, the hook in pool->host.hooks, TERMINATED, and a wake-up for all who wait on
 * pool->terminated. Many threads may be here at once, and the hook runs on just one, with the
 * interrupt flag clear. Leave the pool alone while pool->holds is above 0. (LIFE-4, LIFE-6,
 * LIFE-11)
 *
 * Step 3 of 8. If only workers are in the way, interrupt one that is idle. (LIFE-5)
 *
 * Step 8 of 8. In SHUTDOWN, tasks may be queued with no worker to run them. Unless
 * ex_pool_has_thread, start one with ex_pool_start_worker; if there is no thread or no memory for
 * it, drop the tasks. Either way the pool must still terminate, and not before the last drop has
 * returned. (LIFE-9, LIFE-10) */
void ex_pool_try_terminate(ex_pool *pool) {
    for (;;) {
        const ex_ctl word = atomic_load(&pool->ctl);
        if (ex_ctl_is_running(word) || ex_ctl_at_least(word, EX_TIDYING))
            return;
        if (ex_ctl_state(word) == EX_SHUTDOWN && ex_queue_size(pool->queue) > 0) {
            if (ex_ctl_count(word) > 0 || rescue(pool))
                return;
        } else if (ex_ctl_count(word) > 0) {
            wake_one_idle(pool);
            return;
        } else if (end_unless_held(pool, word)) {
            return;
        }
    }
}

/* Step 4 of 8, first half. Interrupts each idle worker in pool->workers, and no busy one. (WRK-1)
 */
void ex_pool_interrupt_idle_workers(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    for (ex_worker *worker = pool->workers; worker != NULL; worker = worker->next)
        ex_worker_interrupt_if_idle(worker);
    pthread_mutex_unlock(&pool->main_lock);
}

/* Step 4 of 8, second half. Stops the pool from accepting tasks and sets it on its way to
 * TERMINATED. Once the state has changed, and before trying to terminate, call
 * pool->extension.on_shutdown if there is one. (LIFE-2) */
void ex_pool_shutdown(ex_pool *pool) {
    ex_ctl_advance(&pool->ctl, EX_SHUTDOWN);
    ex_pool_interrupt_idle_workers(pool);
    if (pool->extension.on_shutdown != NULL)
        pool->extension.on_shutdown(pool->extension.context);
    ex_pool_try_terminate(pool);
}

/* Step 5 of 8. Moves to STOP, interrupts running tasks too, and empties the queue into `sink`. The
 * pool must not terminate while you are still handing tasks over. (LIFE-3, LIFE-10) */
size_t ex_pool_shutdown_now(ex_pool *pool, ex_task_sink *sink, void *sink_arg) {
    pthread_mutex_lock(&pool->main_lock);
    atomic_fetch_add(&pool->holds, 1);
    ex_ctl_advance(&pool->ctl, EX_STOP);
    for (ex_worker *worker = pool->workers; worker != NULL; worker = worker->next)
        ex_worker_interrupt_if_started(worker);
    pthread_mutex_unlock(&pool->main_lock);
    const size_t handed =
        ex_pool_state(pool) == EX_STOP ? ex_queue_empty_into(pool->queue, sink, sink_arg) : 0;
    atomic_fetch_sub(&pool->holds, 1);
    ex_pool_try_terminate(pool);
    return handed;
}

/* Step 6 of 8. Waits on pool->terminated for the state TERMINATED. support/thread_group.h can tell
 * you whether the caller is one of pool->threads. (LIFE-7) */
ex_status ex_pool_await_termination(ex_pool *pool, ex_deadline deadline) {
    ex_status status = ex_thread_group_has_caller(&pool->threads) ? EX_WOULD_DEADLOCK : EX_OK;
    pthread_mutex_lock(&pool->main_lock);
    if (ex_pool_state(pool) == EX_TERMINATED)
        status = EX_OK;
    while (status == EX_OK && ex_pool_state(pool) != EX_TERMINATED)
        status = ex_cond_wait_until(&pool->terminated, &pool->main_lock, deadline);
    pthread_mutex_unlock(&pool->main_lock);
    return status;
}

/* Step 7 of 8. Ends the pool for good. Free it by giving up the creator's reference, with
 * ex_executor_release(&pool->executor), once none of its threads can touch it. (LIFE-8) */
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
    ex_thread_group_join(&pool->threads);
    ex_executor_release(&pool->executor);
    if (was_interrupted)
        ex_thread_interrupt(ex_thread_current());
    return EX_OK;
}
