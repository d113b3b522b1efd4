/* The same calls from awkward places: tasks, sinks, hooks, failure handlers and other pools. */
#include "06-lifecycle/tests/scene.h"

static scene the;
static latch gate;

static int shut_own_pool_down(void *pool) {
    ex_pool_shutdown(pool);
    check(!ex_is_interrupted(), "A task that called shutdown was interrupted by it.");
    latch_await(&gate);
    ex_pool_shutdown_now(pool, NULL, NULL);
    check(ex_is_interrupted(), "A task that called shutdown_now was not interrupted by it.");
    return 0;
}

static void call_back_into_pool(scene *self) {
    check(!ex_is_interrupted(), "The terminated hook began with the interrupt flag set.");
    check(sim_locks_held() == 0, "The terminated hook was called with a mutex held.");
    ex_pool_shutdown(self->pool);
    check_equal((int64_t)ex_pool_shutdown_now(self->pool, NULL, NULL), 0, "shutdown_now's result");
    check_text(ex_run_state_text(run_state(self->pool)), "TIDYING", "the state inside the hook");
    check_status(ex_pool_await_termination(self->pool, EX_NO_WAIT), EX_WOULD_DEADLOCK,
                 "await with EX_NO_WAIT from the last worker's thread, in TIDYING");
}

TEST(a_task_and_the_hook_may_shut_the_pool_down, .points = 1,
     .rule = "LIFE-2 LIFE-3 LIFE-6 LIFE-7 WRK-2", .hint = "shutdown",
     .claim = "Both shutdowns work from a task and from the terminated hook") {
    the.in_hook = call_back_into_pool;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    ex_pool_execute(the.pool, (ex_task){.run = shut_own_pool_down, .arg = the.pool});
    scene_check_state(&the, EX_SHUTDOWN, "after a task has called shutdown");
    latch_open(&gate);
    scene_end(&the);
}

static void resubmit(ex_task task, void *arg) {
    int64_t *const handed = arg;
    check(sim_locks_held() == 0, "The sink was called with a mutex held.");
    check_equal(task.key, (*handed)++, "the number of the task that reached the sink");
    check_status(ex_pool_execute(the.pool, task), EX_REJECTED, "execute from inside the sink");
}

TEST(shutdown_now_hands_over_a_long_queue, .points = 1, .rule = "LIFE-3", .hint = "shutdown-now",
     .faults = true, .long_run = true,
     .claim = "A long queue reaches the sink whole and in order, even with no memory to spare") {
    enum {
        LENGTH = 1100
    };
    int64_t handed = 0;
    scene_open(&the, (ex_pool_config){0});
    ex_task task = probe_task(&the.tasks[0]);
    for (task.key = 0; task.key < LENGTH; task.key++)
        ex_queue_offer_until(the.pool->queue, task, EX_NO_WAIT);
    arm_faults();
    const size_t count = ex_pool_shutdown_now(the.pool, resubmit, &handed);
    disarm_faults();
    check_equal(handed, LENGTH, "the number of tasks that reached the sink");
    check_equal((int64_t)count, LENGTH, "the result of shutdown_now");
    scene_end(&the);
}

static int tidied;

static void tidy_slowly(scene *self) {
    (void)self;
    latch_await(&gate);
    tidied = 1;
}

TEST(terminated_means_that_the_hook_is_over, .points = 1, .rule = "LIFE-6 LIFE-1 LIFE-7",
     .hint = "hook",
     .claim = "Await and state report termination only after the hook's last write") {
    the.in_hook = tidy_slowly;
    scene_open(&the, (ex_pool_config){0});
    actor *const stopper = scene_spawn_shutdown(&the, "stopper");
    settle();
    check_status(ex_pool_await_termination(the.pool, EX_NO_WAIT), EX_TIMEOUT,
                 "await with EX_NO_WAIT while the hook is running");
    latch_open(&gate);
    settle();
    check_text(ex_run_state_text(ex_pool_state(the.pool)), "TERMINATED", "the state");
    check_equal(tidied, 1, "what the hook wrote");
    join(stopper);
    scene_end(&the);
}

TEST(await_never_swallows_an_interrupt, .points = 1, .rule = "LIFE-7 INT-2", .hint = "await",
     .claim = "An interrupt that races with termination is either reported or left in the flag") {
    scene_wait wait;
    scene_open(&the, (ex_pool_config){0});
    actor *const waiter = scene_spawn_await(&the, "waiter", EX_FOREVER, &wait);
    settle();
    interrupt(waiter);
    ex_pool_shutdown(the.pool);
    join(waiter);
    check_status(wait.status, wait.flag_afterwards ? EX_OK : EX_INTERRUPTED,
                 "an interrupted await that left the flag %s",
                 wait.flag_afterwards ? "set" : "clear");
    scene_end(&the);
}

static latch failed;

static void handle_slowly(void *context, int failure) {
    (void)context;
    (void)failure;
    latch_await(&failed);
    check_status(ex_pool_await_termination(the.pool, EX_FOREVER), EX_OK,
                 "await from a failure handler, after termination");
    check_status(ex_pool_close(the.pool), EX_WOULD_DEADLOCK, "close from a failure handler");
    note("handled");
}

TEST(close_joins_a_thread_that_outlives_termination, .points = 2, .rule = "LIFE-8 LIFE-7",
     .hint = "close", .claim = "Close waits for a failure handler that runs on after termination") {
    scene_wait wait;
    the.tasks[0] = (probe){.gate = &gate, .failure = 1};
    scene_open(&the, (ex_pool_config){.core_size = 1, .on_failure.handle = handle_slowly});
    scene_execute(&the, 1);
    ex_pool_shutdown(the.pool);
    latch_open(&gate);
    scene_check_state(&the, EX_TERMINATED, "after the only task has failed");
    actor *const closer = scene_spawn_close(&the, &wait);
    interrupt(closer);
    settle();
    check(!has_finished(closer), "Close returned while one of the pool's threads was running.");
    latch_open(&failed);
    join(closer);
    check_text(journal(), "handled", "the failure handler's progress");
    check(wait.flag_afterwards, "Close lost its caller's interrupt.");
}

TEST(close_outwaits_the_hook_on_another_thread, .points = 1, .rule = "LIFE-8 REM-1",
     .hint = "close-interrupted",
     .claim = "However often it is interrupted, close waits for a hook that an outsider runs") {
    scene_wait wait;
    the.in_hook = tidy_slowly;
    scene_open(&the, (ex_pool_config){0});
    ex_executor_retain(&the.pool->executor);
    stage_state(the.pool, EX_SHUTDOWN);
    actor *const holder = scene_spawn_try_terminate(&the, "holder");
    settle();
    actor *const closer = scene_spawn_close(&the, &wait);
    for (int i = 0; i < 3; i++) {
        interrupt(closer);
        settle();
        check(!has_finished(closer), "Close returned while the terminated hook was running.");
    }
    latch_open(&gate);
    join(closer);
    join(holder);
    check(wait.flag_afterwards, "Close did not set its caller's interrupt flag again.");
    scene_end(&the);
}

TEST(a_reference_outlives_close, .points = 1, .rule = "LIFE-8 REM-1", .hint = "close",
     .claim = "Whoever else has a reference to the pool may call remove during and after close") {
    scene_wait wait;
    ex_task task;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_enqueue(&the, 1);
    ex_executor_retain(&the.pool->executor);
    actor *const closer = scene_spawn_close(&the, &wait);
    if (ex_pool_remove(the.pool, 1, &task))
        ex_task_drop(task);
    join(closer);
    check(!ex_pool_remove(the.pool, 1, &task), "A task was still queued after close.");
    check_promise(&the.tasks[0], EX_OK, "the task");
    scene_end(&the);
}

static int close_other_pool(void *pool) {
    ex_pool_shutdown(pool);
    check_status(ex_pool_await_termination(pool, EX_FOREVER), EX_OK, "await of another pool");
    check_status(ex_pool_close(pool), EX_OK, "close of another pool");
    return 0;
}

TEST(two_pools_do_not_affect_each_other, .points = 1, .rule = "LIFE-1 LIFE-7 LIFE-8",
     .hint = "own-thread", .claim = "A task of one pool may end another, and its own carries on") {
    static scene other;
    scene_open(&other, (ex_pool_config){.core_size = 1});
    scene_execute(&other, 1);
    scene_open(&the, (ex_pool_config){.core_size = 1});
    ex_pool_execute(the.pool, (ex_task){.run = close_other_pool, .arg = other.pool});
    settle();
    check_equal(tally_get(&other.hook_calls), 1, "the number of calls of the other pool's hook");
    check_text(ex_run_state_text(ex_pool_state(the.pool)), "RUNNING", "the first pool's state");
    scene_execute(&the, 1);
    ex_pool_shutdown(the.pool);
    scene_end(&the);
    scene_check_all_ran(&the);
}
