/* Step 8: tasks in the queue at shutdown, and no worker to run them. */
#include "06-lifecycle/tests/scene.h"

static scene the;
static latch gate;

TEST(a_stranded_queue_gets_a_worker, .points = 1, .rule = "LIFE-9", .hint = "rescue",
     .claim = "Shutdown starts a worker for queued tasks that have none, even if core is 0") {
    the.in_hook = scene_check_nothing_is_owed;
    scene_open(&the, (ex_pool_config){.core_size = 0, .max_size = 2});
    scene_enqueue(&the, 2);
    ex_pool_shutdown(the.pool);
    scene_end(&the);
    scene_check_all_ran(&the);
}

TEST(a_stranded_queue_is_dropped_if_no_thread_starts, .points = 1, .rule = "LIFE-9",
     .hint = "rescue",
     .claim = "If the one more attempt fails, the tasks are dropped and the pool terminates") {
    the.in_hook = scene_check_nothing_is_owed;
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_enqueue(&the, 2);
    tally_set(&the.factory.refusals, ALWAYS);
    ex_pool_shutdown(the.pool);
    check_equal(tally_get(&the.factory.asked), 1, "the number of attempts to start a worker");
    scene_end(&the);
}

static void drop_slowly(void *arg) {
    (void)arg;
    check(sim_locks_held() == 0, "A task was dropped with a mutex held.");
    ex_pool_shutdown(the.pool);
    check(tally_get(&the.hook_calls) == 0, "The pool terminated while a drop was still running.");
    note("dropped");
}

static int must_not_run(void *arg) {
    (void)arg;
    sim_fail("A task ran although no worker could be started for it.");
}

TEST(the_pool_outlasts_the_drops_of_a_stranded_queue, .points = 1, .rule = "LIFE-10 LIFE-9",
     .hint = "hold", .claim = "If no thread starts, the drops end before the pool does") {
    scene_open(&the, (ex_pool_config){.core_size = 1});
    const ex_task task = {.run = must_not_run, .drop = drop_slowly};
    check_status(ex_queue_offer_until(the.pool->queue, task, EX_NO_WAIT), EX_OK,
                 "the test's offer");
    tally_set(&the.factory.failed_starts, ALWAYS);
    ex_pool_shutdown(the.pool);
    scene_end(&the);
    check_text(journal(), "dropped", "what happened to the queued task");
}

TEST(a_failed_replacement_does_not_strand_the_queue, .points = 1, .rule = "LIFE-9 EXIT-4",
     .hint = "rescue",
     .claim = "If the last worker fails and no other starts, a shutdown leaves the queue to it") {
    the.tasks[0] = (probe){.gate = &gate, .failure = 1};
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_execute(&the, 2);
    tally_set(&the.factory.failed_starts, ALWAYS);
    latch_open(&gate);
    ex_pool_shutdown(the.pool);
    scene_end(&the);
    scene_check_all_ran(&the);
}

/* Main plays a worker's thread that has left the count but not ended, and lab 10's sweep. */
TEST(a_hold_is_seen_by_whoever_finds_the_queue_empty, .points = 1, .rule = "LIFE-11 LIFE-9",
     .hint = "holds", .claim = "With a count of 0, try_terminate sees the tasks or else the hold") {
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_enqueue(&the, 1);
    atomic_store(&the.pool->started, 1);
    atomic_store(&the.pool->ctl, ex_ctl_pack(EX_SHUTDOWN, 0));
    actor *const rival = scene_spawn_try_terminate(&the, "rival");
    atomic_fetch_add(&the.pool->holds, 1);
    ex_queue_empty_into(the.pool->queue, NULL, NULL);
    join(rival);
    scene_check_state(&the, EX_SHUTDOWN, "while pool->holds is 1");
    atomic_store(&the.pool->started, 0);
    atomic_fetch_sub(&the.pool->holds, 1);
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}
