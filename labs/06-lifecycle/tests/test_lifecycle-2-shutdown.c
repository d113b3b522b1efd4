/* Steps 4 and 5: shutdown and shutdown_now. */
#include "06-lifecycle/tests/scene.h"

static scene the;
static latch gate;

TEST(only_idle_workers_are_interrupted, .points = 2, .rule = "WRK-1 LIFE-2", .hint = "idle-workers",
     .claim = "interrupt_idle_workers and shutdown interrupt every idle worker, and no other") {
    scene_open(&the, (ex_pool_config){.core_size = 6});
    check_text(scene_try_on_dummies(&the, "ibinii", ex_pool_interrupt_idle_workers), "IbInII",
               "after interrupt_idle_workers, " DUMMY_KEY);
    scene_check_state(&the, EX_RUNNING, "after interrupt_idle_workers");
    check_text(scene_try_on_dummies(&the, "ibinii", ex_pool_shutdown), "IbInII",
               "after shutdown, " DUMMY_KEY);
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}

TEST(shutdown_ends_a_pool_with_no_worker, .points = 2, .rule = "LIFE-2 LIFE-4", .hint = "shutdown",
     .claim = "Shutdown itself terminates a pool that never had a worker, or a hook") {
    the.pool = make_pool((ex_pool_config){.core_size = 2});
    ex_thread_interrupt(ex_thread_current());
    ex_pool_shutdown(the.pool);
    check(ex_clear_interrupt(), "Shutdown cleared its caller's interrupt flag.");
    scene_check_state(&the, EX_TERMINATED, "after shutdown");
    ex_executor_release(&the.pool->executor);
}

TEST(shutdown_wakes_idle_workers, .points = 3, .rule = "LIFE-2", .hint = "shutdown",
     .claim = "After shutdown, every idle worker leaves and the pool terminates") {
    scene_open(&the, (ex_pool_config){.core_size = 2});
    ex_pool_prestart_all(the.pool);
    ex_pool_shutdown(the.pool);
    scene_end(&the);
}

TEST(shutdown_lets_accepted_tasks_finish, .points = 3, .rule = "LIFE-2 LIFE-1", .hint = "shutdown",
     .claim = "Shutdown returns at once, refuses new tasks and disturbs no accepted one") {
    static probe late;
    the.tasks[0] = (probe){.gate = &gate, .interruptible = true};
    the.in_hook = scene_check_nothing_is_owed;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_execute(&the, 3);
    settle();
    ex_pool_shutdown(the.pool);
    scene_check_state(&the, EX_SHUTDOWN, "after shutdown, while a task is still running");
    check_status(ex_pool_execute(the.pool, probe_task(&late)), EX_REJECTED,
                 "execute after shutdown");
    latch_open(&gate);
    scene_end(&the);
    scene_check_all_ran(&the);
}

static int results[3];

static int store_result(void *slot) {
    latch_await(&gate);
    *(int *)slot = 1;
    return 0;
}

static void add_up_results(scene *self) {
    (void)self;
    check_equal(results[0] + results[1] + results[2], 3, "the results that the hook can see");
}

TEST(
    the_loser_of_the_last_task_is_woken, .points = 2, .rule = "LIFE-5", .hint = "chain",
    .claim = "A worker that was busy at shutdown and loses the last task to another still leaves") {
    the.in_hook = add_up_results;
    scene_open(&the, (ex_pool_config){.core_size = 2});
    for (size_t i = 0; i < 3; i++)
        ex_pool_execute(the.pool, (ex_task){.run = store_result, .arg = &results[i]});
    settle();
    ex_pool_shutdown(the.pool);
    latch_open(&gate);
    scene_end(&the);
}

TEST(shutdown_never_moves_the_state_back, .points = 2, .rule = "LIFE-1 LIFE-2", .hint = "shutdown",
     .claim = "Shutdown may be repeated, and leaves a later state as it is") {
    scene_open(&the, (ex_pool_config){0});
    atomic_store(&the.pool->ctl, ex_ctl_pack(EX_STOP, 1));
    ex_pool_shutdown(the.pool);
    scene_check_state(&the, EX_STOP, "after shutdown on a pool in STOP with a count of 1");
    ex_ctl_decrement(&the.pool->ctl);
    ex_pool_shutdown(the.pool);
    scene_check_state(&the, EX_TERMINATED, "after another shutdown, with a count of 0");
    ex_pool_shutdown(the.pool);
    scene_end(&the);
}

static void on_shutdown(void *context) {
    check(context == &the, "on_shutdown was not given the extension's context.");
    check(sim_locks_held() == 0, "on_shutdown was called with a mutex held.");
    scene_check_state(&the, EX_SHUTDOWN, "inside on_shutdown");
    note("on_shutdown");
}

static void expect_idle_worker_gone(void *pool) {
    check_pool(pool, 1, 0, "inside on_shutdown, which comes after the idle worker's interrupt");
}

static void check_interrupts_come_first(void) {
    static scene staffed = {.tasks[0].gate = &gate};
    scene_open(&staffed, (ex_pool_config){.core_size = 2});
    staffed.pool->extension =
        (ex_pool_extension){.on_shutdown = expect_idle_worker_gone, .context = staffed.pool};
    scene_execute(&staffed, 2);
    settle();
    ex_pool_shutdown(staffed.pool);
    latch_open(&gate);
    scene_end(&staffed);
}

TEST(shutdown_tells_the_extension, .points = 2, .rule = "LIFE-2", .hint = "shutdown",
     .claim = "Shutdown calls on_shutdown after the state and the interrupts, before termination") {
    scene_open(&the, (ex_pool_config){0});
    the.pool->extension = (ex_pool_extension){.on_shutdown = on_shutdown, .context = &the};
    ex_pool_shutdown(the.pool);
    check_text(journal(), "on_shutdown", "the calls of the extension");
    scene_end(&the);
    check_interrupts_come_first();
}

static void run_here(ex_task task, void *arg) {
    check(arg == &the, "The sink was not given sink_arg.");
    task.run(task.arg);
}

TEST(shutdown_now_returns_unstarted_tasks, .points = 3, .rule = "LIFE-3", .hint = "shutdown-now",
     .claim = "Shutdown-now hands the queued tasks to the sink, head first, and does not wait") {
    the.tasks[0].gate = &gate;
    the.tasks[1].name = "second";
    the.tasks[2].name = "third";
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_execute(&the, 3);
    settle();
    const size_t count = ex_pool_shutdown_now(the.pool, run_here, &the);
    check_text(journal(), "second third", "the tasks that reached the sink");
    check_equal((int64_t)count, 2, "the result of shutdown_now");
    scene_check_state(&the, EX_STOP, "while a task that ignores its interrupt is still running");
    latch_open(&gate);
    scene_end(&the);
}

static void drop_after_the_interrupts(ex_task task, void *arg) {
    (void)arg;
    settle();
    check(tally_get(&the.tasks[0].finished) == 1 && tally_get(&the.tasks[1].finished) == 1,
          "The sink has been called, but a running task has yet to be interrupted.");
    ex_task_drop(task);
}

TEST(shutdown_now_interrupts_running_tasks, .points = 3, .rule = "LIFE-3", .hint = "shutdown-now",
     .claim = "Shutdown-now interrupts every running task first, and no queued one starts") {
    the.tasks[0] = (probe){.gate = &gate, .interruptible = true};
    the.tasks[1] = (probe){.gate = &gate, .interruptible = true};
    scene_open(&the, (ex_pool_config){.core_size = 2});
    scene_execute(&the, 3);
    settle();
    ex_pool_shutdown_now(the.pool, drop_after_the_interrupts, NULL);
    scene_end(&the);
    check(tally_get(&the.tasks[2].started) == 0,
          "A worker that shutdown_now had interrupted went on to run a queued task.");
}

static void must_not_be_called(void *context) {
    (void)context;
    sim_fail("shutdown_now called on_shutdown, which is for shutdown alone.");
}

TEST(shutdown_now_drops_without_a_sink, .points = 2, .rule = "LIFE-3 LIFE-4",
     .hint = "shutdown-now",
     .claim = "With no sink and no worker, shutdown-now drops the queue and terminates the pool") {
    the.tasks[0].name = "first";
    the.tasks[1].name = "second";
    scene_open(&the, (ex_pool_config){0});
    the.pool->extension.on_shutdown = must_not_be_called;
    scene_enqueue(&the, 2);
    check_equal((int64_t)ex_pool_shutdown_now(the.pool, NULL, NULL), 2, "shutdown_now's result");
    check_text(journal(), "drop:first drop:second", "what happened to the queued tasks");
    scene_check_state(&the, EX_TERMINATED, "after shutdown_now");
    check_equal((int64_t)ex_pool_shutdown_now(the.pool, NULL, NULL), 0, "a second one's result");
    scene_end(&the);
}

static void slow_sink(ex_task task, void *arg) {
    (void)arg;
    check(sim_locks_held() == 0, "The sink was called with a mutex held.");
    latch_open(&gate);
    scene_check_state(&the, EX_STOP, "while the sink is still busy with a task");
    ex_task_drop(task);
}

TEST(the_pool_outlasts_the_sink, .points = 2, .rule = "LIFE-10", .hint = "hold",
     .claim = "The pool does not terminate while shutdown-now is handing tasks over") {
    the.tasks[0].gate = &gate;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_execute(&the, 2);
    settle();
    ex_pool_shutdown_now(the.pool, slow_sink, NULL);
    check(tally_get(&the.tasks[1].dropped) == 1, "The queued task never reached the sink.");
    scene_end(&the);
}

TEST(shutdown_now_races_with_the_last_worker, .points = 1, .rule = "LIFE-10 LIFE-3", .hint = "hold",
     .claim = "A last worker that leaves as shutdown-now begins does not end the pool too soon") {
    the.tasks[0] = (probe){.gate = &gate, .failure = 1};
    the.in_hook = scene_check_nothing_is_owed;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_execute(&the, 2);
    settle();
    latch_open(&gate);
    ex_pool_shutdown_now(the.pool, NULL, NULL);
    scene_end(&the);
}

static void sink_before_the_end(ex_task task, void *arg) {
    (void)arg;
    scene_check_state(&the, EX_STOP, "while the sink is still busy with a task");
    ex_task_drop(task);
}

/* The task stands for one that was offered after the first shutdown-now had emptied the queue. */
TEST(shutdown_now_holds_a_pool_that_has_already_stopped, .points = 1, .rule = "LIFE-10",
     .hint = "hold", .claim = "A second shutdown-now hands a task over before the end, or never") {
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_enqueue(&the, 1);
    atomic_store(&the.pool->ctl, ex_ctl_pack(EX_STOP, 0));
    actor *const rival = scene_spawn_try_terminate(&the, "rival");
    ex_pool_shutdown_now(the.pool, sink_before_the_end, NULL);
    join(rival);
    scene_end(&the);
}
