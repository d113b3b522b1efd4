/* Lab 11, part 3: the pool as an executor.
 *
 * The contracts are in executor/fork_join.h and executor/pool.h. The structs, the queue of
 * submitted tasks, await and close are in support/stealing_struct.h. Tasks, sinks, drops and
 * failure handlers are the user's code: never call one under a lock. */
#include <executor/factories.h>
#include <executor/internal/pool.h>
#include <executor/internal/stealing.h>

#include "support/todo.h"

/* Step 6 of 10. A worker's thread; `arg` is its ex_stealer. Set ex_this_stealer. Until the pool has
 * terminated: run stolen tasks (ex_find_victim, ex_steal_and_run) and submitted ones, and with
 * neither wait in pool->idle. Each starts with the interrupt flag clear. Return 0.
 *
 * A submitted task runs as the worker's own_job (ex_work_set_job) and counts in pool->busy. Its
 * failure goes to ex_stealer_report. None starts in EX_STOP. (FJ-3, FJ-5, FJ-7) */
static int work(void *arg) {
    TODO();
}

/* Step 7 of 10. Check the task, stamp it with ex_task_new_id, queue it if the pool is running, and
 * see that a worker comes. (FJ-3, FJ-6) */
static ex_status execute_tracked(ex_executor *executor, ex_task task, ex_task_id *id) {
    TODO();
}

/* Step 7 of 10. Take a submitted task back. (REM-1) */
static bool remove_task(ex_executor *executor, ex_task_id id, ex_task *out) {
    TODO();
}

/* Step 6 of 10. Move a running pool to EX_SHUTDOWN. A pool that is not running terminates as soon
 * as nothing is queued or busy: then tell those who wait on pool->terminated, and the idle workers.
 * Several functions in this file can bring that moment about. (FJ-6) */
static void shut_down(ex_executor *executor) {
    TODO();
}

/* Step 8 of 10. Unless the pool has terminated, move to EX_STOP and interrupt every worker. Hand
 * each queued task to the sink, or drop it. Terminate only after that. (FJ-6, LIFE-10) */
static size_t shut_down_now(ex_executor *executor, ex_task_sink *sink, void *sink_arg) {
    TODO();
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

/* Step 6 of 10. Check the arguments, allocate the pool and start each worker with ex_stealer_start.
 * Without a factory, use ex_default_thread_factory(&pool->names). If a worker cannot start, close
 * the pool. (FJ-1) */
ex_status ex_stealing_pool_create(const ex_stealing_config *config, ex_executor **executor) {
    TODO();
}
