/* Step 7: what a worker leaves behind, and when it is replaced. */
#include "04-execute/tests/staging.h"

#include <string.h>

static test_factory factory;
static latch gates[2];
static probe tasks[2], queued;

/* What a reader of the counters would add up. (STAT-2) */
static void check_completed(ex_pool *pool, int64_t expected, const char *when) {
    pthread_mutex_lock(&pool->main_lock);
    uint64_t completed = pool->completed;
    for (const ex_worker *worker = pool->workers; worker != NULL; worker = worker->next)
        completed += atomic_load(&worker->completed);
    pthread_mutex_unlock(&pool->main_lock);
    check_equal((int64_t)completed, expected, "the completed tasks of the pool and its set, %s",
                when);
}

TEST(leaving_workers_hand_in_their_counts, .points = 2, .rule = "EXIT-1", .hint = "exit",
     .clock = VIRTUAL_TIME,
     .claim = "Each worker leaves the count and the set once, and adds its tasks to the pool's") {
    ex_pool *const pool = make_pool((ex_pool_config){.max_size = 2, .keep_alive = ex_seconds(9)});
    put_in_queue(pool, &queued);
    must_add_worker(pool, &tasks[0]);
    must_add_worker(pool, &tasks[1]);
    settle();
    jump(ex_seconds(9));
    for (int32_t looks = 0; looks < 3; looks++)
        check_completed(pool, 3, "while the workers leave");
    check_pool(pool, 0, 0, "after both workers timed out");
    check_completed(pool, 3, "once the workers have left");
    finish_pool(pool);
}

TEST(every_exit_tries_to_terminate, .points = 1, .rule = "EXIT-1", .hint = "exit",
     .claim = "A worker tries to terminate the pool after it has left, be it the last or not") {
    ex_pool *const pool = make_pool((ex_pool_config){.max_size = 2});
    for (size_t i = 0; i < 2; i++) {
        tasks[i].gate = &gates[i];
        must_add_worker(pool, &tasks[i]);
    }
    settle();
    stage_shutdown(pool);
    latch_open(&gates[0]);
    check_pool(pool, 1, 0, "after one of two workers left");
    check_tried_to_terminate(pool, "one of two workers left");
    latch_open(&gates[1]);
    check_pool(pool, 0, 0, "after the last worker left");
    check_tried_to_terminate(pool, "the last worker left");
    finish_pool(pool);
}

TEST(failure_is_printed_and_its_worker_replaced, .points = 2, .rule = "EXIT-2", .hint = "replace",
     .claim =
         "A failing task is reported by default, and a new worker takes over, even above core") {
    ex_pool *const pool = make_pool((ex_pool_config){.keep_alive = ex_seconds(60)});
    tasks[0].failure = 42;
    must_add_worker(pool, &tasks[0]);
    check_pool(pool, 1, 0, "after a task failed");
    put_in_queue(pool, &queued);
    check_ran(&queued, "a task queued after the failure");
    check(strcmp(probe_thread(&queued), probe_thread(&tasks[0])) != 0,
          "The thread whose task failed should have been replaced by a new one.");
    finish_pool(pool);
    check(strstr(sim_output(), "task failed with 42") != NULL, "The failure was not printed.");
}

/* Queues a task, as a submitter would, after the only worker has decided to retire. */
static void submit_to_a_leaving_worker(int64_t refusals) {
    ex_pool *const pool = make_pool(
        (ex_pool_config){.keep_alive = ex_seconds(9), .thread_factory = factory_of(&factory)});
    checkpoint *const seen_empty = &spy_of(pool)->after_seen_empty;
    must_add_worker(pool, &tasks[0]);
    settle();
    tally_set(&factory.refusals, refusals);
    checkpoint_arm(seen_empty);
    advance(ex_seconds(9));
    put_in_queue(pool, &queued);
    check_status(ex_pool_ensure_worker(pool), EX_OK, "ensuring a worker");
    checkpoint_release(seen_empty);
    check_ran(&queued, "the task that arrived as the last worker was leaving");
    check_pool(pool, 1, 0, "after the late task has run");
    finish_pool(pool);
}

TEST(last_worker_out_looks_at_the_queue_again, .points = 1, .rule = "EXIT-3", .hint = "replace",
     .clock = VIRTUAL_TIME,
     .claim = "A task that arrives after the last worker has decided to retire gets a new worker") {
    submit_to_a_leaving_worker(0);
    check_text(probe_thread(&queued), "worker-2", "the thread that ran the late task");
}

TEST(last_worker_out_stays_if_no_thread_starts, .points = 1, .rule = "EXIT-4", .hint = "stay",
     .clock = VIRTUAL_TIME, .claim = "If that task can get no new worker, the old one runs it") {
    submit_to_a_leaving_worker(ALWAYS);
}

TEST(failed_worker_stays_if_no_thread_starts, .points = 1, .rule = "EXIT-4 EXIT-2", .hint = "stay",
     .claim = "A worker that cannot be replaced reports its failure and carries on") {
    static tally failures;
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 1,
                                                     .thread_factory = factory_of(&factory),
                                                     .on_failure = {add_up_failures, &failures}});
    tasks[0] = (probe){.gate = &gates[0], .failure = 42};
    must_add_worker(pool, &tasks[0]);
    put_in_queue(pool, &queued);
    tally_set(&factory.failed_starts, ALWAYS);
    latch_open(&gates[0]);
    check_ran(&queued, "the task that was queued behind the failing one");
    check_equal(tally_get(&failures), 42, "the sum of the failures at the pool's handler");
    check_pool(pool, 1, 0, "after the worker has stayed on");
    finish_pool(pool);
}
