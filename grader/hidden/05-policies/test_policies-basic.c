/* Steps 1 to 3, harder: every state after RUNNING, and tasks that do unusual things. */
#include <string.h>

#include "05-policies/tests/full_pool.h"

static full_pool full;

static int never_runs(void *arg) {
    (void)arg;
    sim_fail("A discarded task was run.");
}

static void shut_down_in_the_drop(void *pool) {
    stage_shutdown(pool);
}

TEST(discard_copes_with_a_task_that_has_no_drop, .points = 1, .rule = "REJ-4 TASK-1",
     .hint = "promise",
     .claim = "Discard returns EX_OK if the task has no drop, or one that shuts the pool down") {
    fill(&full, ex_discard_policy);
    check_status(ex_pool_execute(full.pool, (ex_task){.run = never_runs}), EX_OK, "execute");
    const ex_task last = {.run = never_runs, .arg = full.pool, .drop = shut_down_in_the_drop};
    check_status(ex_pool_execute(full.pool, last), EX_OK, "execute of a task that was dropped");
    finish_with(&full, "oldest youngest");
}

static int submit_newcomer(void *arg) {
    (void)arg;
    note("outer");
    check_newcomer_gets(&full, EX_OK);
    return 0;
}

TEST(a_task_run_by_its_caller_may_submit_another, .points = 1, .rule = "REJ-3 TASK-2",
     .hint = "caller-runs", .claim = "A task may call the pool even when the submitter runs it") {
    fill(&full, ex_caller_runs_policy);
    check_status(ex_pool_execute(full.pool, (ex_task){.run = submit_newcomer}), EX_OK, "execute");
    finish_with(&full, "outer newcomer oldest youngest");
}

static int shut_own_pool_down(void *arg) {
    (void)arg;
    stage_shutdown(full.pool);
    return 7;
}

TEST(a_task_that_the_caller_has_run_was_accepted, .points = 1, .rule = "REJ-3 TASK-1",
     .hint = "caller-runs",
     .claim = "Execute returns EX_OK for a task that ran, even if the pool shut down meanwhile") {
    fill(&full, ex_caller_runs_policy);
    check_status(ex_pool_execute(full.pool, (ex_task){.run = shut_own_pool_down}), EX_OK,
                 "execute");
    check(strstr(sim_output(), "failed with 7") != NULL,
          "the pool has no failure handler, and the failure was not printed");
    finish_with(&full, "oldest youngest");
}

TEST(only_the_waiting_policy_looks_at_the_flag, .points = 2, .rule = "REJ-1 INT-3",
     .hint = "caller-runs",
     .claim = "A policy that does not wait leaves the interrupt flag alone") {
    const ex_policy policies[] = {ex_abort_policy, ex_discard_policy, ex_caller_runs_policy,
                                  ex_discard_oldest_policy};
    static full_pool pools[4];
    for (size_t i = 0; i < 4; i++) {
        fill(&pools[i], policies[i]);
        ex_thread_interrupt(ex_thread_current());
        check_newcomer_gets(&pools[i], i == 0 ? EX_REJECTED : EX_OK);
        check(ex_clear_interrupt(), "the policy of step %zu cleared the submitter's flag", i + 1);
        latch_open(&pools[i].gate);
        finish_pool(pools[i].pool);
    }
    check_equal(tally_get(&pools[2].newcomer.began_interrupted), 1,
                "the flag as the task that the caller ran saw it");
    check_equal(tally_get(&pools[3].newcomer.finished), 1, "runs of discard-oldest's newcomer");
}

static void check_refuses_in_every_later_state(ex_policy policy) {
    const ex_run_state states[] = {EX_SHUTDOWN, EX_STOP, EX_TIDYING, EX_TERMINATED};
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 1, .policy = policy});
    for (size_t i = 0; i < sizeof states / sizeof states[0]; i++) {
        probe task = {0};
        stage_state(pool, states[i]);
        check_status(ex_pool_execute(pool, probe_task(&task)), EX_REJECTED, "execute in %s",
                     ex_run_state_text(states[i]));
        check_promise(&task, EX_REJECTED, "the task refused in %s", ex_run_state_text(states[i]));
    }
    finish_pool(pool);
}

TEST(every_policy_refuses_in_every_later_state, .points = 3, .rule = "REJ-1", .hint = "shut-down",
     .clock = VIRTUAL_TIME, .claim = "From SHUTDOWN to TERMINATED, each policy refuses at once") {
    check_refuses_in_every_later_state(ex_abort_policy);
    check_refuses_in_every_later_state(ex_discard_policy);
    check_refuses_in_every_later_state(ex_caller_runs_policy);
    check_refuses_in_every_later_state(ex_discard_oldest_policy);
    check_refuses_in_every_later_state(ex_wait_policy(ex_seconds(1)));
    check_refuses_after_shutdown(ex_wait_policy(ex_seconds(1)));
}
