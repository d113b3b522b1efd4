/* Step 4, harder: all that can happen between the state check, the eviction and the offer. */
#include "05-policies/tests/full_pool.h"

static full_pool full;

TEST(discard_oldest_lets_the_queue_choose_the_victim, .points = 2, .rule = "REJ-5",
     .hint = "discard-oldest",
     .claim = "A queue that cannot evict keeps its tasks, since its head may be its most urgent") {
    fill(&full, ex_discard_oldest_policy);
    spy_of(full.pool)->ops.evict = NULL;
    check_newcomer_gets(&full, EX_OK);
    finish_with(&full, "drop:newcomer oldest youngest");
}

static void let_the_worker_empty_the_queue(void) {
    latch_open(&full.gate);
    settle();
}

TEST(a_queue_that_has_just_emptied_takes_the_newcomer, .points = 2, .rule = "REJ-5",
     .hint = "discard-oldest", .claim = "Nothing to evict does not mean that there is no place") {
    fill(&full, ex_discard_oldest_policy);
    around_each_eviction(full.pool, let_the_worker_empty_the_queue, NULL);
    check_newcomer_gets(&full, EX_OK);
    finish_with(&full, "oldest youngest newcomer");
}

enum {
    THEFTS = 120
};

static int do_nothing(void *arg) {
    (void)arg;
    return 0;
}

static void steal_the_room(void) {
    static int32_t thefts;
    if (thefts++ < THEFTS)
        check_status(ex_pool_execute(full.pool, (ex_task){.run = do_nothing}), EX_OK,
                     "a rival's execute");
}

TEST(discard_oldest_tries_as_often_as_it_takes, .points = 2, .rule = "REJ-5",
     .hint = "discard-oldest", .long_run = true,
     .claim = "However often its room is taken, the newcomer keeps its id and is refused once") {
    ex_task_id id = 0;
    ex_task found;
    fill(&full, ex_discard_oldest_policy);
    around_each_eviction(full.pool, NULL, steal_the_room);
    check_status(ex_pool_execute_tracked(full.pool, probe_task(&full.newcomer), &id), EX_OK,
                 "execute of the newcomer");
    check_equal((int64_t)atomic_load(&full.pool->rejected), 1, "the pool's count of rejections");
    check(ex_pool_remove(full.pool, id, &found), "the queue has no task with the newcomer's id");
    finish_with(&full, "drop:oldest drop:youngest");
}

static void begin_shutdown(void) {
    ex_ctl_advance(&full.pool->ctl, EX_SHUTDOWN);
}

TEST(a_newcomer_refused_by_a_shutdown_is_not_dropped, .points = 1, .rule = "REJ-5 REJ-1",
     .hint = "eviction-race",
     .claim = "With nothing to evict and a pool that has just shut down, execute is refused") {
    fill(&full, ex_discard_oldest_policy);
    around_each_eviction(full.pool, let_the_worker_empty_the_queue, begin_shutdown);
    check_newcomer_gets(&full, EX_REJECTED);
    finish_with(&full, "oldest youngest");
}

TEST(discard_oldest_strands_no_task_in_a_shutdown, .points = 2, .rule = "REJ-5 EXEC-4",
     .hint = "eviction-race",
     .claim = "A newcomer that races with a shutdown is refused, or else it runs") {
    static submission job;
    fill(&full, ex_discard_oldest_policy);
    actor *const thread = spawn_execute("submitter", full.pool, &job);
    stage_shutdown(full.pool);
    latch_open(&full.gate);
    join(thread);
    settle();
    check_promise(&job.task, job.status, "the newcomer");
    check_promise(&full.oldest, EX_OK, "the oldest task");
    check_equal(tally_get(&job.task.dropped), 0, "drops of the newcomer");
    finish_pool(full.pool);
}

TEST(discard_oldest_may_start_a_worker, .points = 2, .rule = "REJ-5 EXEC-7",
     .hint = "discard-oldest", .faults = true,
     .claim = "A free place for a worker is used, and a worker that cannot start is an error") {
    static probe task;
    ex_pool *const pool = make_pool(
        (ex_pool_config){.queue = ex_synchronous_queue_new(), .policy = ex_discard_oldest_policy});
    arm_faults();
    const ex_status status = ask_policy(pool, &task);
    disarm_faults();
    finish_pool(pool);
    check(status == EX_OK || (sim_fault_fired() && status != EX_REJECTED),
          "the pool had a place for a worker, and the policy returned \"%s\"",
          ex_status_text(status));
    check_equal(tally_get(&task.dropped), 0, "drops of the task");
    check_promise(&task, status, "the task");
}
