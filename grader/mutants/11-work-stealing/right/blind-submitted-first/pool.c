/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/factories.h>
#include <executor/internal/pool.h>
#include <executor/internal/stealing.h>

static void unlock_and_settle(ex_stealing_pool *pool) {
    const bool ends = pool->state != EX_RUNNING && pool->state != EX_TERMINATED &&
                      pool->queued == 0 && pool->busy == 0;
    if (ends)
        pool->state = EX_TERMINATED;
    pthread_mutex_unlock(&pool->lock);
    if (ends) {
        ex_room_wake_all(&pool->idle);
        ex_cond_broadcast(&pool->terminated);
    }
}

static bool run_submitted(ex_stealer *self) {
    ex_stealing_pool *const pool = self->pool;
    ex_task task;
    pthread_mutex_lock(&pool->lock);
    const bool got = pool->state < EX_STOP && ex_submitted_take_locked(pool, &task);
    pool->busy += got;
    pthread_mutex_unlock(&pool->lock);
    if (!got)
        return false;
    ex_work_set_job(&self->deque, &self->own_job);
    const int failure = task.run(task.arg);
    if (failure != 0)
        ex_stealer_report(self, failure);
    pthread_mutex_lock(&pool->lock);
    pool->busy--;
    unlock_and_settle(pool);
    return true;
}

static bool has_news(void *arg) {
    const ex_stealer *const self = arg;
    const ex_run_state state = self->pool->state;
    return state == EX_TERMINATED || (state < EX_STOP && self->pool->queued > 0) ||
           ex_find_victim(self, EX_ANY_JOB) != NULL;
}

static int work(void *arg) {
    ex_stealer *const self = ex_this_stealer = arg;
    while (self->pool->state != EX_TERMINATED) {
        ex_clear_interrupt();
        if (run_submitted(self))
            continue;
        ex_stealer *const victim = ex_find_victim(self, EX_ANY_JOB);
        if (victim != NULL)
            ex_steal_and_run(self, victim, EX_ANY_JOB);
        else
            ex_room_wait(&self->pool->idle, has_news, self);
    }
    return 0;
}

static ex_status execute_tracked(ex_executor *executor, ex_task task, ex_task_id *id) {
    ex_stealing_pool *const pool = ex_stealing_pool_of(executor);
    if (task.run == NULL)
        return EX_INVALID;
    *id = task.id = ex_task_new_id();
    pthread_mutex_lock(&pool->lock);
    const ex_status status = pool->state != EX_RUNNING              ? EX_REJECTED
                             : ex_submitted_add_locked(pool, &task) ? EX_OK
                                                                    : EX_NO_MEMORY;
    pthread_mutex_unlock(&pool->lock);
    if (status == EX_OK)
        ex_room_wake_one(&pool->idle);
    return status;
}

static bool remove_task(ex_executor *executor, ex_task_id id, ex_task *out) {
    ex_stealing_pool *const pool = ex_stealing_pool_of(executor);
    pthread_mutex_lock(&pool->lock);
    const bool found = ex_submitted_remove_locked(pool, id, out);
    unlock_and_settle(pool);
    return found;
}

static void shut_down(ex_executor *executor) {
    ex_stealing_pool *const pool = ex_stealing_pool_of(executor);
    pthread_mutex_lock(&pool->lock);
    if (pool->state == EX_RUNNING)
        pool->state = EX_SHUTDOWN;
    unlock_and_settle(pool);
}

static size_t shut_down_now(ex_executor *executor, ex_task_sink *sink, void *sink_arg) {
    ex_stealing_pool *const pool = ex_stealing_pool_of(executor);
    size_t count = 0;
    pthread_mutex_lock(&pool->lock);
    if (pool->state != EX_TERMINATED) {
        pool->state = EX_STOP;
        for (int32_t i = 0; i < pool->parallelism; i++)
            if (pool->workers[i].thread != NULL)
                ex_thread_interrupt(pool->workers[i].thread);
    }
    pool->busy++;
    for (ex_task task; ex_submitted_take_locked(pool, &task); count++) {
        pthread_mutex_unlock(&pool->lock);
        if (sink != NULL)
            sink(task, sink_arg);
        else
            ex_task_drop(task);
        pthread_mutex_lock(&pool->lock);
    }
    pool->busy--;
    unlock_and_settle(pool);
    return count;
}

static const ex_executor_ops stealing_ops = {
    .execute_tracked = execute_tracked,
    .remove = remove_task,
    .state = ex_stealing_state,
    .shutdown = shut_down,
    .shutdown_now = shut_down_now,
    .await_termination = ex_stealing_await,
    .close = ex_stealing_close,
};

ex_status ex_stealing_pool_create(const ex_stealing_config *config, ex_executor **executor) {
    if (executor != NULL)
        *executor = NULL;
    if (!executor || !config || config->parallelism < 0 || config->parallelism > EX_MAX_PARALLELISM)
        return EX_INVALID;
    ex_stealing_pool *const pool = ex_stealing_allocate(
        config->parallelism > 0 ? config->parallelism : ex_processor_count(), &stealing_ops);
    if (pool == NULL)
        return EX_NO_MEMORY;
    const ex_thread_factory factory = config->thread_factory.configure != NULL
                                          ? config->thread_factory
                                          : ex_default_thread_factory(&pool->names);
    for (int32_t i = 0; i < pool->parallelism; i++) {
        const ex_status status =
            ex_stealer_start(&pool->workers[i], factory, config->on_failure, work);
        if (status != EX_OK) {
            ex_stealing_close(&pool->executor);
            return status;
        }
    }
    *executor = &pool->executor;
    return EX_OK;
}
