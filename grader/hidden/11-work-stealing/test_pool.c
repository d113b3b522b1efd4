/* The pool: races with its end, and the corners of creation. */
#include <executor/factories.h>

#include <string.h>

#include "11-work-stealing/tests/stealing_scene.h"

static latch gate;

static ex_status refuse_the_first(void *asked, ex_thread_options *options) {
    (void)options;
    return tally_add(asked, 1) == 1 ? EX_NO_THREAD : EX_OK;
}

TEST(parallelism_defaults_to_the_processors, .points = 1, .rule = "FJ-1", .hint = "creating",
     .long_run = true, .claim = "A zeroed config gives a worker for each processor") {
    tally asked = {0};
    ex_stealing_config config = {.parallelism = 2, .thread_factory = {refuse_the_first, &asked}};
    ex_executor *pool = NULL;
    check_status(ex_stealing_pool_create(&config, &pool), EX_NO_THREAD,
                 "create with a factory that refuses the first thread");
    /* The scheduler cannot run a thread for each processor of a very large machine. */
    config = (ex_stealing_config){.parallelism = ex_processor_count() <= 64 ? 0 : 64};
    check_status(ex_stealing_pool_create(&config, &pool), EX_OK, "create");
    check_equal(sim_live_threads() - 1, config.parallelism == 0 ? ex_processor_count() : 64,
                "the number of workers");
    finish_stealing_pool(pool);
}

/* With no memory, create gives up just after it has accepted the number, and so costs little. */
TEST(the_greatest_parallelism_is_valid, .points = 1, .rule = "FJ-1", .hint = "creating",
     .long_run = true, .claim = "A pool of 32,767 workers is not refused as invalid") {
    const ex_stealing_config config = {.parallelism = EX_MAX_PARALLELISM};
    ex_executor *pool = NULL;
    sim_withhold_memory(true);
    const ex_status status = ex_stealing_pool_create(&config, &pool);
    sim_withhold_memory(false);
    check_status(status, EX_NO_MEMORY, "create with EX_MAX_PARALLELISM and no memory");
}

static void shut_down(void *pool) {
    ex_executor_shutdown(pool);
}

TEST(execute_races_with_shutdown, .points = 1, .rule = "FJ-6", .hint = "submitting",
     .weak_memory = true, .claim = "A task that races with shutdown is run or rejected") {
    static probe task;
    ex_executor *const pool = make_stealing_pool(2);
    actor *const closer = spawn("closer", shut_down, pool);
    const ex_status status = ex_executor_execute(pool, probe_task(&task));
    join(closer);
    check_status(ex_executor_await_termination(pool, EX_FOREVER), EX_OK, "await");
    check_equal(tally_get(&task.finished), status == EX_OK, "the task's runs at termination");
    check_promise(&task, status, "the task");
    finish_stealing_pool(pool);
}

static int outlast_an_interrupt(void *pool) {
    static probe late;
    ex_executor_shutdown(pool);
    check_status(ex_executor_execute(pool, probe_task(&late)), EX_REJECTED,
                 "a worker's own execute after shutdown");
    while (latch_await_interruptibly(&gate) == EX_INTERRUPTED)
        note("interrupt");
    return 42;
}

TEST(state_never_goes_back, .points = 1, .rule = "FJ-6 LIFE-1", .hint = "ending",
     .claim =
         "A stopped pool stays stopped, waits for its running task and can interrupt it again") {
    ex_executor *const pool = make_stealing_pool(2);
    start_job(pool, outlast_an_interrupt, pool);
    settle();
    ex_executor_shutdown_now(pool, NULL, NULL);
    ex_executor_shutdown(pool);
    check_settled_state(pool, EX_STOP, "after shutdown-now and then shutdown");
    ex_executor_shutdown_now(pool, NULL, NULL);
    settle();
    check_text(journal(), "interrupt interrupt", "what the task saw of two shutdown-nows");
    latch_open(&gate);
    check_settled_state(pool, EX_TERMINATED, "after the task");
    check(strstr(sim_output(), "task failed with 42") != NULL,
          "the failure of a task that ended in STOP was not reported");
    ex_executor_shutdown_now(pool, NULL, NULL);
    finish_stealing_pool(pool);
}

static void let_the_worker_finish(ex_task task, void *pool) {
    latch_open(&gate);
    check_settled_state(pool, EX_STOP, "while the sink has the last task");
    ex_task_drop(task);
}

TEST(pool_outlasts_its_sink, .points = 1, .rule = "FJ-6 LIFE-10", .hint = "ending",
     .claim = "The pool does not terminate while the sink has the last task") {
    static probe running = {.gate = &gate};
    static probe queued;
    ex_executor *const pool = make_stealing_pool(1);
    start_probe(pool, &running);
    check_started(&running, "the first task");
    start_probe(pool, &queued);
    ex_executor_shutdown_now(pool, let_the_worker_finish, pool);
    check_settled_state(pool, EX_TERMINATED, "after shutdown-now");
    finish_stealing_pool(pool);
}

TEST(no_task_is_taken_after_the_stop, .points = 1, .rule = "FJ-6", .hint = "working",
     .claim = "Once shutdown-now has begun on the queue, no worker takes from it") {
    static probe first;
    static probe second;
    ex_executor *const pool = make_stealing_pool(1);
    start_probe(pool, &first);
    start_probe(pool, &second);
    const size_t unstarted = ex_executor_shutdown_now(pool, NULL, NULL);
    finish_stealing_pool(pool);
    check_equal((int64_t)unstarted, tally_get(&first.dropped) + tally_get(&second.dropped),
                "the result of shutdown-now with no sink");
    check(!tally_get(&first.dropped) || tally_get(&second.dropped),
          "a worker took the second task after shutdown-now had taken the first");
}

TEST(removing_the_last_task_ends_the_pool, .points = 1, .rule = "FJ-6 REM-1", .hint = "ending",
     .claim = "A shut-down pool terminates when its last task is removed") {
    static probe last;
    ex_executor *const pool = make_stealing_pool(1);
    const ex_task_id id = start_probe(pool, &last);
    ex_executor_shutdown(pool);
    ex_task task = {0};
    if (ex_executor_remove(pool, id, &task))
        ex_task_drop(task);
    check_settled_state(pool, EX_TERMINATED, "with no task left");
    check_promise(&last, EX_OK, "the task");
    finish_stealing_pool(pool);
}
