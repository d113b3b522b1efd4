/* Steps 8 and 9: invoke_all and invoke_any. */
#include "08-futures/tests/batch.h"

static batch the;
static latch gate;

static void open_pool(int32_t workers, ex_deadline deadline) {
    the.pool = make_pool((ex_pool_config){.core_size = workers});
    the.deadline = deadline;
}

TEST(invoke_all_returns_every_outcome_in_order, .points = 2, .rule = "INV-1", .hint = "invoke-all",
     .claim = "invoke_all waits for every task, and one failure does not affect the others") {
    the.jobs[0].failure = JOB_FAILURE;
    open_pool(2, EX_FOREVER);
    batch_invoke(&the);
    check_status(the.status, EX_OK, "invoke_all");
    batch_check_outcome(&the, 0, EX_FAILED);
    for (size_t i = 1; i < BATCH; i++) {
        void *result = NULL;
        check_status(ex_future_get(the.futures[i], EX_NO_WAIT, &result), EX_OK, "get %zu", i);
        check(result == &the.jobs[i], "Future %zu has the result of another callable.", i);
    }
    batch_end(&the);
}

static void take_three_seconds(job *self) {
    (void)self;
    (void)ex_sleep(ex_seconds(3));
}

TEST(invoke_all_has_one_deadline, .points = 2, .rule = "INV-2 INV-4", .hint = "invoke-all",
     .clock = VIRTUAL_TIME, .claim = "At the deadline, invoke_all cancels what is not done") {
    for (size_t i = 0; i < BATCH; i++)
        the.jobs[i].in_call = take_three_seconds;
    open_pool(1, ex_after(ex_seconds(4)));
    batch_invoke(&the);
    check_status(the.status, EX_OK, "invoke_all that runs out of time");
    check_equal(elapsed().ns, ex_seconds(4).ns, "the nanoseconds that invoke_all took");
    batch_check_outcome(&the, 0, EX_OK);
    batch_check_outcome(&the, 1, EX_CANCELLED);
    batch_check_outcome(&the, 2, EX_CANCELLED);
    batch_end(&the);
}

/* Job 0 ignores interrupts and holds the only worker. The caller is interrupted three times. */
static void check_interrupted_call(void) {
    the.jobs[0].gate = &gate;
    open_pool(1, EX_FOREVER);
    actor *const caller = spawn("invoker", batch_invoke, &the);
    for (int i = 0; i < 3; i++) {
        settle();
        interrupt(caller);
    }
    settle();
    job_check(&the.jobs[2], 0, 1, 1, "for a queued task, once the caller is interrupted");
    latch_open(&gate);
    join(caller);
    check_status(the.status, EX_INTERRUPTED, "an interrupted %s", batch_name(&the));
    check(tally_get(&the.jobs[0].was_interrupted) == 1, "The running task was not interrupted.");
    check(the.flag_afterwards, "An interrupt that came while the tasks were stopping was lost.");
    batch_end(&the);
}

TEST(an_interrupted_invoke_all_stops_its_tasks, .points = 2, .rule = "INV-4 INV-1",
     .hint = "way-out", .claim = "invoke_all cancels its tasks, and waits until they stop") {
    check_interrupted_call();
}

TEST(invoke_any_gives_the_first_success, .points = 3, .rule = "INV-3 INV-4", .hint = "invoke-any",
     .claim = "invoke_any neither waits for a slow task nor stops at a failure") {
    the.any = true;
    the.jobs[0] = (job){.gate = &gate, .interruptible = true};
    the.jobs[1].failure = JOB_FAILURE;
    open_pool(2, EX_FOREVER);
    batch_invoke(&the);
    check_status(the.status, EX_OK, "invoke_any");
    void *result = NULL;
    check_status(ex_future_get(the.futures[0], EX_NO_WAIT, &result), EX_OK, "get on the decider");
    check(result == &the.jobs[2], "The decider is not the future that succeeded.");
    batch_end(&the);
}

TEST(invoke_any_gives_the_last_failure, .points = 2, .rule = "INV-3", .hint = "invoke-any",
     .clock = VIRTUAL_TIME, .claim = "If every task fails, the decider is the last that did") {
    the.any = true;
    for (size_t i = 0; i < BATCH; i++)
        the.jobs[i].failure = (int)i + 1;
    the.jobs[1].in_call = take_three_seconds;
    open_pool(2, EX_FOREVER);
    batch_invoke(&the);
    check_status(the.status, EX_FAILED, "invoke_any when every task fails");
    check_equal(ex_future_failure(the.futures[0]), 2, "the decider's failure");
    batch_end(&the);
}

TEST(an_interrupted_invoke_any_stops_its_tasks, .points = 1, .rule = "INV-4 INV-3",
     .hint = "way-out", .claim = "invoke_any cancels its tasks, and waits until they stop") {
    the.any = true;
    check_interrupted_call();
}
