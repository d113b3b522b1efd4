/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/factories.h>
#include <executor/internal/pool.h>
#include <executor/service.h>

#include "support/todo.h"

/* Step 2 of 7. These eight work on any kind of executor, so they must know no pool. (FAC-6) */

ex_status ex_executor_execute(ex_executor *executor, ex_task task) {
    ex_task_id id;
    return ex_executor_execute_tracked(executor, task, &id);
}

ex_status ex_executor_execute_tracked(ex_executor *executor, ex_task task, ex_task_id *id) {
    return executor->ops->execute_tracked(executor, task, id);
}

bool ex_executor_remove(ex_executor *executor, ex_task_id id, ex_task *out) {
    return executor->ops->remove(executor, id, out);
}

ex_run_state ex_executor_state(ex_executor *executor) {
    return executor->ops->state(executor);
}

void ex_executor_shutdown(ex_executor *executor) {
    executor->ops->shutdown(executor);
}

size_t ex_executor_shutdown_now(ex_executor *executor, ex_task_sink *sink, void *sink_arg) {
    return executor->ops->shutdown_now(executor, sink, sink_arg);
}

ex_status ex_executor_await_termination(ex_executor *executor, ex_deadline deadline) {
    return executor->ops->await_termination(executor, deadline);
}

ex_status ex_executor_close(ex_executor *executor) {
    return executor ? executor->ops->close(executor) : EX_OK;
}

/* Step 3 of 7. The entries of a pool's table, and the way from a pool to its executor. (FAC-6) */

static ex_status pool_execute_tracked(ex_executor *executor, ex_task task, ex_task_id *id) {
    return ex_pool_execute_tracked((ex_pool *)executor, task, id);
}

static bool pool_remove(ex_executor *executor, ex_task_id id, ex_task *out) {
    return ex_pool_remove((ex_pool *)executor, id, out);
}

static ex_run_state pool_state(ex_executor *executor) {
    return ex_pool_state((ex_pool *)executor);
}

static void pool_shutdown(ex_executor *executor) {
    ex_pool_shutdown((ex_pool *)executor);
}

static size_t pool_shutdown_now(ex_executor *executor, ex_task_sink *sink, void *sink_arg) {
    return ex_pool_shutdown_now((ex_pool *)executor, sink, sink_arg);
}

static ex_status pool_await_termination(ex_executor *executor, ex_deadline deadline) {
    return ex_pool_await_termination((ex_pool *)executor, deadline);
}

static ex_status pool_close(ex_executor *executor) {
    return ex_pool_close((ex_pool *)executor);
}

ex_executor *ex_pool_as_executor(ex_pool *pool) {
    return &pool->executor;
}

/* Given. ex_pool_create stores this table in every pool. */
static const ex_executor_ops open_ops = {
    .execute_tracked = pool_execute_tracked,
    .remove = pool_remove,
    .state = pool_state,
    .shutdown = pool_shutdown,
    .shutdown_now = pool_shutdown_now,
    .await_termination = pool_await_termination,
    .close = pool_close,
};

const ex_executor_ops *ex_pool_executor_ops(void) {
    return &open_ops;
}

/* Step 4 of 7. The way back, which is open only for a pool that has not been sealed. (FAC-6) */
ex_pool *ex_executor_as_pool(ex_executor *executor) {
    return executor && executor->ops == &open_ops ? (ex_pool *)executor : NULL;
}

/* Also step 4. Closes the way back. It cannot fail, so it cannot allocate. (FAC-6) */
ex_executor *ex_pool_seal(ex_pool *pool) {
    static const ex_executor_ops sealed_ops = {
        pool_execute_tracked,   pool_remove, pool_state, pool_shutdown, pool_shutdown_now,
        pool_await_termination, pool_close,
    };
    pool->executor.ops = &sealed_ops;
    return &pool->executor;
}
