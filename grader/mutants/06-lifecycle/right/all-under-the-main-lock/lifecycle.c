/* A right answer of another shape: every change of state is made under the main lock, one sweep
 * serves all three kinds of interrupt, and the chain wakes the last idle worker that it can find.
 */
#include <executor/internal/pool.h>

typedef enum {
    ONE_IDLE,
    ALL_IDLE,
    ALL_STARTED
} targets;

static void sweep_locked(const ex_pool *pool, targets whom) {
    ex_worker *worker = pool->workers;
    while (worker != NULL && worker->next != NULL)
        worker = worker->next;
    for (; worker != NULL; worker = worker->previous) {
        if (whom == ALL_STARTED)
            ex_worker_interrupt_if_started(worker);
        else if (ex_worker_interrupt_if_idle(worker) && whom == ONE_IDLE)
            break;
    }
}

ex_run_state ex_pool_state(ex_pool *pool) {
    return ex_ctl_state(atomic_load_explicit(&pool->ctl, memory_order_acquire));
}

void ex_pool_interrupt_idle_workers(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    sweep_locked(pool, ALL_IDLE);
    pthread_mutex_unlock(&pool->main_lock);
}

typedef enum {
    NOTHING,
    RETRY,
    RESCUE,
    FINISH
} duty;

static duty decide_locked(ex_pool *pool) {
    ex_ctl word = atomic_load(&pool->ctl);
    const ex_run_state state = ex_ctl_state(word);
    if (state != EX_SHUTDOWN && state != EX_STOP)
        return NOTHING;
    if (state == EX_SHUTDOWN && ex_queue_size(pool->queue) != 0)
        return ex_ctl_count(word) == 0 ? RESCUE : NOTHING;
    if (ex_ctl_count(word) != 0) {
        sweep_locked(pool, ONE_IDLE);
        return NOTHING;
    }
    if (atomic_load(&pool->holds) != 0)
        return NOTHING;
    return atomic_compare_exchange_weak(&pool->ctl, &word, EX_TIDYING) ? FINISH : RETRY;
}

static void finish(ex_pool *pool) {
    const bool flag = ex_clear_interrupt();
    if (pool->host.hooks.terminated != NULL)
        pool->host.hooks.terminated(pool->host.hooks.context);
    atomic_store(&pool->ctl, EX_TERMINATED);
    pthread_mutex_lock(&pool->main_lock);
    ex_cond_broadcast(&pool->terminated);
    pthread_mutex_unlock(&pool->main_lock);
    if (flag)
        ex_thread_interrupt(ex_thread_current());
}

/* Says whether a worker has taken over. */
static bool rescue(ex_pool *pool) {
    if (ex_pool_has_thread(pool))
        return true;
    const ex_status status = ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX);
    if ((status == EX_NO_THREAD || status == EX_NO_MEMORY) &&
        ex_ctl_try_increment(&pool->ctl, ex_ctl_pack(EX_SHUTDOWN, 0))) {
        ex_task task;
        while (ex_queue_drain(pool->queue, &task, 1) == 1)
            ex_task_drop(task);
        ex_ctl_decrement(&pool->ctl);
    }
    return status == EX_OK;
}

void ex_pool_try_terminate(ex_pool *pool) {
    if (ex_pool_state(pool) == EX_RUNNING)
        return;
    duty next = RETRY;
    do {
        pthread_mutex_lock(&pool->main_lock);
        next = decide_locked(pool);
        pthread_mutex_unlock(&pool->main_lock);
    } while (next == RETRY || (next == RESCUE && !rescue(pool)));
    if (next == FINISH)
        finish(pool);
}

void ex_pool_shutdown(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    const bool is_first = ex_ctl_advance(&pool->ctl, EX_SHUTDOWN);
    sweep_locked(pool, ALL_IDLE);
    pthread_mutex_unlock(&pool->main_lock);
    if (is_first && pool->extension.on_shutdown != NULL)
        pool->extension.on_shutdown(pool->extension.context);
    ex_pool_try_terminate(pool);
}

size_t ex_pool_shutdown_now(ex_pool *pool, ex_task_sink *sink, void *sink_arg) {
    pthread_mutex_lock(&pool->main_lock);
    ex_ctl_advance(&pool->ctl, EX_STOP);
    const bool holds = ex_pool_state(pool) == EX_STOP;
    if (holds)
        atomic_fetch_add(&pool->ctl, 1);
    sweep_locked(pool, ALL_STARTED);
    pthread_mutex_unlock(&pool->main_lock);

    if (!holds)
        return 0;
    const size_t count = ex_queue_empty_into(pool->queue, sink, sink_arg);
    ex_ctl_decrement(&pool->ctl);
    ex_pool_try_terminate(pool);
    return count;
}

ex_status ex_pool_await_termination(ex_pool *pool, ex_deadline deadline) {
    ex_status status = EX_OK;
    pthread_mutex_lock(&pool->main_lock);
    while (ex_pool_state(pool) != EX_TERMINATED) {
        status = ex_thread_group_has_caller(&pool->threads)
                     ? EX_WOULD_DEADLOCK
                     : ex_cond_wait_until(&pool->terminated, &pool->main_lock, deadline);
        if (status != EX_OK)
            break;
    }
    pthread_mutex_unlock(&pool->main_lock);
    return status;
}

ex_status ex_pool_close(ex_pool *pool) {
    if (pool == NULL)
        return EX_OK;
    if (ex_thread_group_has_caller(&pool->threads))
        return EX_WOULD_DEADLOCK;
    ex_pool_shutdown(pool);
    if (ex_pool_await_termination(pool, EX_FOREVER) != EX_OK) {
        ex_pool_shutdown_now(pool, NULL, NULL);
        while (ex_pool_await_termination(pool, EX_FOREVER) != EX_OK) {
        }
        ex_thread_interrupt(ex_thread_current());
    }
    ex_thread_group_join(&pool->threads);
    ex_executor_release(&pool->executor);
    return EX_OK;
}
