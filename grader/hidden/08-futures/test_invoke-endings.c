/* The other ways in which invoke_all and invoke_any can end. Most tests try both calls. */
#include "08-futures/tests/batch.h"

static ex_status run_here(const ex_policy *policy, ex_pool *pool, ex_task task) {
    (void)policy;
    (void)pool;
    task.run(task.arg);
    return EX_OK;
}

/* A pool that refuses every task, so that `policy` decides and no thread is needed. */
static ex_pool *make_refusing_pool(ex_policy policy) {
    ex_pool *const pool = make_pool((ex_pool_config){.policy = policy});
    stage_state(pool, EX_SHUTDOWN);
    return pool;
}

TEST(invoke_checks_its_arguments_first, .points = 1, .rule = "INV-4 INV-1 INV-3", .hint = "way-out",
     .claim = "A bad argument is EX_INVALID, and no callable is touched") {
    job good = {0};
    const ex_callable callables[] = {job_callable(&good), {0}};
    ex_pool *const pool = make_refusing_pool(EX_POLICY(run_here));
    ex_executor *const executor = ex_pool_as_executor(pool);
    for (int any = 0; any <= 1; any++) {
        ex_status (*const invoke)(ex_executor *, const ex_callable *, size_t, ex_deadline,
                                  ex_future **) =
            any ? ex_executor_invoke_any : ex_executor_invoke_all;
        ex_future *out[2] = {(ex_future *)(void *)pool, NULL};
        check_status(invoke(executor, callables, 2, EX_FOREVER, out), EX_INVALID, "a missing call");
        check(out[0] == NULL, "A call that failed did not set its future to NULL.");
        check_status(invoke(NULL, callables, 1, EX_FOREVER, out), EX_INVALID, "a null executor");
        check_status(invoke(executor, NULL, 1, EX_FOREVER, out), EX_INVALID, "null callables");
        check_status(invoke(executor, callables, 1, EX_FOREVER, NULL), EX_INVALID, "null futures");
        check_status(invoke(executor, NULL, 0, EX_FOREVER, any ? out : NULL),
                     any ? EX_INVALID : EX_OK, "an empty %s", any ? "invoke_any" : "invoke_all");
    }
    job_check(&good, 0, 0, 0, "after calls with bad arguments");
    finish_pool(pool);
}

static void check_faults(bool any, ex_deadline deadline) {
    batch the = {.any = any, .deadline = deadline};
    the.jobs[0].failure = the.jobs[1].failure = JOB_FAILURE;
    the.pool = make_refusing_pool(EX_POLICY(run_here));
    const bool fired_before = sim_fault_fired();
    arm_faults();
    batch_invoke(&the);
    disarm_faults();
    check(the.status == EX_OK || (the.status == EX_NO_MEMORY && sim_fault_fired() && !fired_before),
          "%s returned \"%s\".", batch_name(&the), ex_status_text(the.status));
    batch_end(&the);
}

TEST(invoke_survives_each_failed_allocation, .points = 2, .rule = "INV-4", .hint = "way-out",
     .faults = true, .claim = "When memory runs out, each callable is still called or dropped") {
    check_faults(false, EX_FOREVER);
    check_faults(false, EX_NO_WAIT);
    check_faults(true, EX_FOREVER);
}

TEST(a_rejection_stops_the_whole_batch, .points = 1, .rule = "INV-1 INV-3 INV-4", .hint = "way-out",
     .claim = "If a submission is rejected, the earlier tasks are stopped and the rest dropped") {
    static latch never;
    for (int any = 0; any <= 1; any++) {
        batch the = {.any = any, .deadline = EX_FOREVER};
        the.jobs[0] = (job){.gate = &never, .interruptible = true};
        the.pool = make_pool((ex_pool_config){.core_size = 1, .queue = ex_synchronous_queue_new()});
        batch_invoke(&the);
        check_status(the.status, EX_REJECTED, "%s on a pool that is full", batch_name(&the));
        check(!the.flag_afterwards, "%s set its caller's interrupt flag.", batch_name(&the));
        batch_end(&the);
    }
}

static void overrun(job *self) {
    (void)self;
    (void)ex_sleep(ex_seconds(2));
}

static void check_late_from_the_start(bool any) {
    batch the = {.any = any, .deadline = ex_now()};
    the.pool = make_refusing_pool(EX_POLICY(run_here));
    batch_invoke(&the);
    check_status(the.status, any ? EX_TIMEOUT : EX_OK, "%s with no time", batch_name(&the));
    check(tally_get(&the.jobs[0].calls) == 0, "The first task was submitted after the deadline.");
    batch_end(&the);
}

TEST(nothing_is_submitted_after_the_deadline, .points = 1, .rule = "INV-2 INV-3",
     .hint = "invoke-all", .clock = VIRTUAL_TIME,
     .claim = "The deadline is checked before each submission") {
    for (int any = 0; any <= 1; any++) {
        batch the = {.any = any, .deadline = ex_after(ex_seconds(1))};
        the.jobs[0] = (job){.in_call = overrun, .failure = JOB_FAILURE};
        the.pool = make_refusing_pool(EX_POLICY(run_here));
        batch_invoke(&the);
        check_status(the.status, any ? EX_TIMEOUT : EX_OK, "%s, out of time", batch_name(&the));
        check(tally_get(&the.jobs[1].calls) == 0, "A task was submitted after the deadline.");
        if (!any)
            batch_check_outcome(&the, 2, EX_CANCELLED);
        batch_end(&the);
        check_late_from_the_start(any);
    }
}

TEST(invoke_any_gives_up_at_its_deadline, .points = 1, .rule = "INV-3", .hint = "invoke-any",
     .clock = VIRTUAL_TIME, .claim = "invoke_any times out at its deadline, despite a failure") {
    static latch never;
    batch the = {.any = true, .deadline = ex_after(ex_seconds(3))};
    the.jobs[0] = (job){.in_call = overrun, .failure = JOB_FAILURE};
    the.jobs[1] = the.jobs[2] = (job){.gate = &never, .interruptible = true};
    the.pool = make_pool((ex_pool_config){.core_size = 1});
    batch_invoke(&the);
    check_status(the.status, EX_TIMEOUT, "invoke_any with no success in time");
    check_equal(elapsed().ns, ex_seconds(3).ns, "the nanoseconds that invoke_any took");
    batch_end(&the);
}

TEST(invoke_any_submits_nothing_after_a_success, .points = 1, .rule = "INV-3", .hint = "invoke-any",
     .claim = "Once a task has succeeded, the callables that are left are dropped") {
    batch the = {.any = true, .deadline = EX_FOREVER};
    the.pool = make_refusing_pool(EX_POLICY(run_here));
    batch_invoke(&the);
    check_status(the.status, EX_OK, "invoke_any");
    check(tally_get(&the.jobs[1].calls) == 0, "A task was submitted after another had succeeded.");
    batch_end(&the);
}

/* Runs the first task if it will fail, and drops any other. */
static ex_status run_only_failures(const ex_policy *policy, ex_pool *pool, ex_task task) {
    const batch *const the = policy->context;
    if (the->jobs[0].failure != 0 && tally_get(&the->jobs[0].calls) == 0)
        return run_here(policy, pool, task);
    ex_task_drop(task);
    return EX_OK;
}

/* The first task is evicted from the queue, while the others have yet to run. */
static void check_all_outlasts_a_drop(void) {
    static latch gate;
    static probe busy = {.gate = &gate};
    batch the = {.deadline = EX_FOREVER};
    the.pool = make_pool((ex_pool_config){.core_size = 1,
                                          .queue = ex_linked_queue_new(BATCH - 1),
                                          .policy = ex_discard_oldest_policy});
    must_execute(the.pool, &busy);
    actor *const caller = spawn("invoker", batch_invoke, &the);
    settle();
    latch_open(&gate);
    join(caller);
    check_status(the.status, EX_OK, "invoke_all whose first task is dropped");
    for (size_t i = 0; i < BATCH; i++)
        batch_check_outcome(&the, i, i == 0 ? EX_CANCELLED : EX_OK);
    batch_end(&the);
}

TEST(a_dropped_task_decides_nothing, .points = 1, .rule = "INV-3 INV-1 FUT-11",
     .hint = "invoke-any",
     .claim = "A dropped task counts as done, but is never the decider and stops no other") {
    check_all_outlasts_a_drop();
    for (int failure = 0; failure <= 1; failure++) {
        batch the = {.any = true, .deadline = EX_FOREVER};
        the.jobs[0].failure = failure;
        the.pool = make_refusing_pool((ex_policy){.reject = run_only_failures, .context = &the});
        batch_invoke(&the);
        check_status(the.status, failure ? EX_FAILED : EX_CANCELLED, "invoke_any");
        if (failure)
            batch_check_outcome(&the, 0, EX_FAILED);
        batch_end(&the);
    }
}

/* Job 0 succeeds. The others fail beside it, or else succeed after it on the only worker. */
static void check_job_0_decides(bool others_fail) {
    latch start = {0};
    batch the = {.any = true, .deadline = EX_FOREVER};
    for (size_t i = 0; i < BATCH; i++)
        the.jobs[i] = (job){.gate = &start, .failure = others_fail ? (int)i : 0};
    the.pool = make_pool((ex_pool_config){.core_size = others_fail ? 2 : 1});
    actor *const caller = spawn("invoker", batch_invoke, &the);
    settle();
    latch_open(&start);
    join(caller);
    check_status(the.status, EX_OK, "invoke_any");
    void *result = NULL;
    check_status(ex_future_get(the.futures[0], EX_NO_WAIT, &result), EX_OK, "get on the decider");
    check(result == &the.jobs[0], "The decider is not the first future that succeeded.");
    batch_end(&the);
}

TEST(a_late_outcome_does_not_replace_the_winner, .points = 1, .rule = "INV-3", .hint = "invoke-any",
     .claim = "Whatever ends before the others are cancelled, the decider is the first success") {
    check_job_0_decides(true);
    check_job_0_decides(false);
}
