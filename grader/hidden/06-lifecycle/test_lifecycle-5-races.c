/* Both shutdowns, each against something else that a pool does at the same moment. */
#include "06-lifecycle/tests/scene.h"

static scene the;
static latch gate;

static void stop(ex_pool *pool) {
    ex_pool_shutdown_now(pool, NULL, NULL);
}

static void race_with_execute(submission *job, void (*shut_down)(ex_pool *pool)) {
    actor *const submitter = spawn_execute("submitter", the.pool, job);
    shut_down(the.pool);
    join(submitter);
    scene_check_state(&the, EX_TERMINATED, "when nothing is left to do");
    check_promise(&job->task, job->status, "the task that raced with the shutdown");
    scene_end(&the);
}

static void race_gently_with_execute(void) {
    static submission job;
    race_with_execute(&job, ex_pool_shutdown);
    check(tally_get(&job.task.dropped) == 0, "Shutdown dropped a task that could have run.");
    check(tally_get(&job.task.was_interrupted) == 0, "Shutdown interrupted a task.");
}

TEST(shutdown_races_with_an_offer, .points = 2, .rule = "LIFE-2 EXEC-4", .hint = "shutdown",
     .claim = "A task that is queued during shutdown is either rejected or run undisturbed") {
    scene_open(&the, (ex_pool_config){.core_size = 1, .queue = ex_array_queue_new(1)});
    ex_pool_prestart_all(the.pool);
    settle();
    race_gently_with_execute();
}

TEST(shutdown_races_with_the_first_worker, .points = 1, .rule = "LIFE-2 LIFE-9 EXEC-5",
     .hint = "shutdown",
     .claim = "With a core of 0, a task that races with shutdown is rejected or gets a worker") {
    scene_open(&the, (ex_pool_config){.core_size = 0});
    race_gently_with_execute();
}

TEST(shutdown_now_races_with_a_starting_worker, .points = 1, .rule = "LIFE-3 ADD-3",
     .hint = "shutdown-now",
     .claim = "A task that starts a worker during shutdown-now is rejected or interrupted") {
    static submission job = {.task = {.gate = &gate, .interruptible = true}};
    scene_open(&the, (ex_pool_config){.core_size = 1, .queue = ex_synchronous_queue_new()});
    race_with_execute(&job, stop);
}

TEST(shutdown_waits_for_a_roll_back, .points = 1, .rule = "LIFE-4 ADD-4", .hint = "shutdown",
     .claim = "A worker that is reserved at shutdown and then refused lets the pool terminate") {
    static submission job;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    checkpoint_arm(&the.factory.inside);
    actor *const submitter = spawn_execute("submitter", the.pool, &job);
    checkpoint_await(&the.factory.inside);
    ex_pool_shutdown(the.pool);
    scene_check_state(&the, EX_SHUTDOWN, "while a worker is reserved");
    checkpoint_release(&the.factory.inside);
    join(submitter);
    scene_end(&the);
}

TEST(shutdown_races_with_a_failing_task, .points = 2, .rule = "LIFE-2 EXIT-2 WRK-1",
     .hint = "idle-workers",
     .claim = "A worker that dies during shutdown is not touched, and the queue still runs") {
    the.tasks[0].failure = 1;
    the.in_hook = scene_check_nothing_is_owed;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_execute(&the, 2);
    ex_pool_shutdown(the.pool);
    scene_end(&the);
    scene_check_all_ran(&the);
}

TEST(shutdown_races_with_a_retiring_worker, .points = 1, .rule = "LIFE-2 CTL-4", .hint = "shutdown",
     .clock = HASTY_TIME, .claim = "Shutdown keeps the count right while a worker times out") {
    scene_open(&the, (ex_pool_config){.core_size = 0, .keep_alive = ex_seconds(1)});
    scene_execute(&the, 1);
    ex_pool_shutdown(the.pool);
    scene_end(&the);
    scene_check_all_ran(&the);
}

TEST(shutdowns_race_with_each_other, .points = 1, .rule = "LIFE-1 LIFE-3", .hint = "shutdown-now",
     .claim = "Racing shutdowns end in STOP, drop each task once, and terminate the pool once") {
    the.tasks[0].gate = &gate;
    the.in_hook = scene_check_nothing_is_owed;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_execute(&the, 2);
    settle();
    actor *const gentle = scene_spawn_shutdown(&the, "gentle");
    actor *const abrupt = scene_spawn_shutdown_now(&the, "abrupt");
    stop(the.pool);
    join(gentle);
    join(abrupt);
    scene_check_state(&the, EX_STOP, "after three shutdowns, with a task still running");
    check_pool(the.pool, 1, 0, "after three shutdowns, with a task still running");
    latch_open(&gate);
    scene_end(&the);
}

TEST(shutdown_now_races_with_termination, .points = 1, .rule = "LIFE-1 LIFE-3", .hint = "hold",
     .claim = "Shutdown-now does not drag back a pool that is terminating") {
    scene_open(&the, (ex_pool_config){0});
    actor *const gentle = scene_spawn_shutdown(&the, "gentle");
    stop(the.pool);
    join(gentle);
    scene_end(&the);
}

TEST(shutdown_now_interrupts_every_started_worker, .points = 1, .rule = "LIFE-3 WRK-3",
     .hint = "shutdown-now",
     .claim = "Even after a shutdown, shutdown-now interrupts all workers but the new ones") {
    scene_open(&the, (ex_pool_config){.core_size = 6});
    stage_state(the.pool, EX_SHUTDOWN);
    check_text(scene_try_on_dummies(&the, "bniibb", stop), "BnIIBB", DUMMY_KEY);
    check_text(scene_try_on_dummies(&the, "b", stop), "B", "after a second call, " DUMMY_KEY);
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}
