/* Execute against everything that can happen while it holds no lock. */
#include "04-execute/tests/staging.h"

static test_factory factory;
static latch gate;
static submission jobs[3];

static void check_run_if_accepted(const submission *job) {
    if (job->status == EX_OK)
        check_ran(&job->task, "a task that execute accepted");
    check_promise(&job->task, job->status, "the task");
}

TEST(racing_submitters_use_every_place_once, .points = 2, .rule = "EXEC-2 EXEC-6 ADD-2",
     .hint = "admit", .claim = "Three racing tasks fill core, the queue and max, one each") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 1,
                                                     .max_size = 2,
                                                     .keep_alive = ex_seconds(60),
                                                     .queue = ex_array_queue_new(1)});
    static const char *const names[] = {"submitter-1", "submitter-2", "submitter-3"};
    actor *threads[3];
    for (size_t i = 0; i < 3; i++) {
        jobs[i].task.gate = &gate;
        threads[i] = spawn_execute(names[i], pool, &jobs[i]);
    }
    for (size_t i = 0; i < 3; i++) {
        join(threads[i]);
        check_status(jobs[i].status, EX_OK, "one of 3 racing executes on a pool with 3 places");
    }
    check_pool(pool, 2, 1, "after 3 racing executes");
    latch_open(&gate);
    for (size_t i = 0; i < 3; i++)
        check_run_if_accepted(&jobs[i]);
    finish_pool(pool);
}

TEST(losing_the_race_for_core_means_the_queue, .points = 1, .rule = "EXEC-2 EXEC-3",
     .hint = "admit",
     .claim = "Two racing tasks do not take a pool beyond core while its queue has room") {
    ex_pool *const pool =
        make_pool((ex_pool_config){.core_size = 1, .max_size = 2, .keep_alive = ex_seconds(60)});
    static probe mine;
    actor *const rival = spawn_execute("rival", pool, &jobs[0]);
    must_execute(pool, &mine);
    join(rival);
    check_status(jobs[0].status, EX_OK, "the rival's execute");
    check_pool(pool, 1, 0, "after 2 racing executes with core 1");
    finish_pool(pool);
}

TEST(task_that_arrives_as_the_last_worker_leaves_is_run, .points = 1, .rule = "EXEC-5 EXIT-3 GET-3",
     .hint = "enqueue", .clock = VIRTUAL_TIME, .weak_memory = true,
     .claim = "Either the submitter sees that no worker is left, or the worker sees the task") {
    static probe warm_up, late;
    ex_pool *const pool = make_pool((ex_pool_config){.keep_alive = ex_seconds(9)});
    must_execute(pool, &warm_up);
    settle();
    jump(ex_seconds(9));
    must_execute(pool, &late);
    check_ran(&late, "the task that arrived as the last worker timed out");
    finish_pool(pool);
}

TEST(count_is_read_again_after_the_offer, .points = 1, .rule = "EXEC-5", .hint = "enqueue",
     .clock = VIRTUAL_TIME,
     .claim = "A task is run even if the last worker came and went just before its offer") {
    ex_pool *const pool = make_pool(
        (ex_pool_config){.core_size = 1, .keep_alive = ex_seconds(9), .core_times_out = true});
    ex_pool_prestart_all(pool);
    checkpoint_arm(&spy_of(pool)->before_offer);
    actor *const submitter = spawn_execute("submitter", pool, &jobs[0]);
    advance(ex_seconds(9));
    checkpoint_release(&spy_of(pool)->before_offer);
    join(submitter);
    check_status(jobs[0].status, EX_OK, "execute");
    check_ran(&jobs[0].task, "the task that was offered after the last worker had gone");
    finish_pool(pool);
}

TEST(task_that_races_a_shutdown_is_run_or_rejected, .points = 2, .rule = "EXEC-4 ADD-3",
     .hint = "recheck", .weak_memory = true,
     .claim = "A task that races with a shutdown is run or rejected, never both or neither") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 1});
    ex_pool_prestart_all(pool);
    settle();
    actor *const submitter = spawn_execute("submitter", pool, &jobs[0]);
    stage_shutdown(pool);
    join(submitter);
    check(jobs[0].status == EX_OK || jobs[0].status == EX_REJECTED,
          "Execute said \"%s\" during a shutdown.", ex_status_text(jobs[0].status));
    check_run_if_accepted(&jobs[0]);
    finish_pool(pool);
}

TEST(recheck_takes_back_its_own_task_and_asks_the_policy, .points = 1, .rule = "EXEC-4 REJ-1",
     .hint = "recheck",
     .claim = "The recheck rejects its own task, and leaves accepted ones alone") {
    static tally policy_calls;
    static probe busy = {.gate = &gate};
    static probe accepted;
    ex_pool *const pool = make_pool((ex_pool_config){
        .core_size = 1, .policy = {.reject = count_and_reject, .context = &policy_calls}});
    must_execute(pool, &busy);
    must_execute(pool, &accepted);
    checkpoint_arm(&spy_of(pool)->before_offer);
    actor *const submitter = spawn_execute("submitter", pool, &jobs[0]);
    checkpoint_await(&spy_of(pool)->before_offer);
    stage_shutdown(pool);
    checkpoint_release(&spy_of(pool)->before_offer);
    join(submitter);
    check_status(jobs[0].status, EX_REJECTED, "execute for a task queued after the shutdown");
    check_equal(tally_get(&policy_calls), 1, "the number of calls to the policy");
    latch_open(&gate);
    check_ran(&accepted, "the task that was accepted before the shutdown");
    finish_pool(pool);
    check_promise(&jobs[0].task, EX_REJECTED, "the rejected task");
}

TEST(task_that_cannot_be_taken_back_is_accepted, .points = 1, .rule = "EXEC-7", .hint = "no-thread",
     .claim = "If its task has left the queue, execute succeeds although no worker could start") {
    ex_pool *const pool = make_pool((ex_pool_config){.thread_factory = factory_of(&factory)});
    tally_set(&factory.refusals, ALWAYS);
    checkpoint_arm(&factory.inside);
    actor *const submitter = spawn_execute("submitter", pool, &jobs[0]);
    checkpoint_await(&factory.inside);
    check_equal((int64_t)ex_queue_empty_into(pool->queue, NULL, NULL), 1,
                "the tasks in the queue while a pool with core 0 starts its worker");
    checkpoint_release(&factory.inside);
    join(submitter);
    check_status(jobs[0].status, EX_OK, "execute for a task that another thread has dropped");
    finish_pool(pool);
}

TEST(pools_share_nothing, .points = 1, .rule = "EXEC-1", .hint = "create",
     .claim = "Closing one pool leaves another at work") {
    static probe tasks[3];
    ex_pool *const kept = make_pool((ex_pool_config){.core_size = 1});
    ex_pool *const closed = make_pool((ex_pool_config){.core_size = 1});
    must_execute(kept, &tasks[0]);
    must_execute(closed, &tasks[1]);
    finish_pool(closed);
    must_execute(kept, &tasks[2]);
    check_ran(&tasks[2], "a task given to one pool after another was closed");
    finish_pool(kept);
}
