/* A queue with no worker, while threads fail to start and others interfere. */
#include "06-lifecycle/tests/scene.h"

static scene the;
static latch gate;

TEST(close_survives_every_fault, .points = 1, .rule = "LIFE-9 LIFE-8", .hint = "rescue",
     .faults = true,
     .claim = "Whichever allocation or thread fails, close ends with every task run or dropped") {
    the.tasks[0].failure = 1;
    the.in_hook = scene_check_nothing_is_owed;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_enqueue(&the, 2);
    arm_faults();
    check_status(ex_pool_close(the.pool), EX_OK, "close");
    disarm_faults();
    check_equal(tally_get(&the.hook_calls), 1, "the number of calls of the terminated hook");
    if (!sim_fault_fired())
        scene_check_all_ran(&the);
}

/* Leaves a shutdown inside the thread factory, in its one more attempt. */
static actor *pause_in_rescue(int64_t refusals) {
    scene_open(&the, (ex_pool_config){.core_size = 2});
    scene_enqueue(&the, 2);
    tally_set(&the.factory.refusals, refusals);
    checkpoint_arm(&the.factory.inside);
    actor *const stopper = scene_spawn_shutdown(&the, "stopper");
    settle();
    check(tally_get(&the.factory.asked) == 1, "Shutdown did not try to start a worker.");
    return stopper;
}

TEST(a_failed_rescue_spares_tasks_that_have_a_worker, .points = 1, .rule = "LIFE-9",
     .hint = "rescue", .claim = "Tasks are not dropped if another thread has started a worker") {
    the.tasks[0].gate = &gate;
    actor *const stopper = pause_in_rescue(1);
    check_status(ex_pool_add_worker(the.pool, NULL, EX_UP_TO_MAX), EX_OK, "adding a worker");
    checkpoint_release(&the.factory.inside);
    join(stopper);
    latch_open(&gate);
    scene_end(&the);
    scene_check_all_ran(&the);
}

TEST(a_rescue_that_is_overtaken_still_terminates, .points = 1, .rule = "LIFE-9 LIFE-4",
     .hint = "rescue", .claim = "A rescue that shutdown-now makes needless still ends the pool") {
    actor *const stopper = pause_in_rescue(0);
    check_equal((int64_t)ex_pool_shutdown_now(the.pool, NULL, NULL), 2, "shutdown_now's result");
    checkpoint_release(&the.factory.inside);
    join(stopper);
    scene_end(&the);
}

TEST(racing_rescues_drop_each_task_once, .points = 1, .rule = "LIFE-9 LIFE-10", .hint = "hold",
     .claim = "Two shutdowns that can start no thread end the pool once, after the last drop") {
    the.in_hook = scene_check_nothing_is_owed;
    scene_open(&the, (ex_pool_config){.core_size = 2});
    scene_enqueue(&the, 2);
    tally_set(&the.factory.refusals, ALWAYS);
    actor *const rival = scene_spawn_shutdown(&the, "rival");
    ex_pool_shutdown(the.pool);
    join(rival);
    scene_end(&the);
}

/* A willing factory, whose first call submits a task and is then overtaken by a shutdown. */
static ex_status submit_and_shut_down(void *calls, ex_thread_options *options) {
    (void)options;
    if (tally_add(calls, 1) == 1) {
        scene_execute(&the, 1);
        ex_pool_shutdown(the.pool);
    }
    return EX_OK;
}

TEST(a_task_from_the_factory_is_rescued_too, .points = 1, .rule = "LIFE-9 ADD-6", .hint = "rescue",
     .claim = "If a shutdown refuses the first worker, the task of its factory still runs") {
    static tally calls;
    static probe first;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    the.pool->thread_factory = (ex_thread_factory){submit_and_shut_down, &calls};
    check_status(ex_pool_execute(the.pool, probe_task(&first)), EX_REJECTED,
                 "an execute whose new worker met a shutdown");
    scene_end(&the);
    scene_check_all_ran(&the);
}
