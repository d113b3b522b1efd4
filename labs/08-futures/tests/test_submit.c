/* Step 7: futures on a real pool. */
#include <executor/factories.h>

#include "04-execute/tests/pool_fixture.h"
#include "08-futures/tests/job.h"

static job task;
static latch gate;

static ex_future *must_submit(ex_pool *pool, job *self) {
    check_status(ex_pool_submit(pool, job_callable(self), &self->future), EX_OK, "submit");
    return self->future;
}

/* A pool whose only worker is held at the gate, with room for one more task. */
static ex_pool *make_busy_pool(ex_policy policy) {
    static probe blocker = {.gate = &gate};
    ex_pool *const pool = make_pool(
        (ex_pool_config){.core_size = 1, .queue = ex_array_queue_new(1), .policy = policy});
    must_execute(pool, &blocker);
    settle();
    return pool;
}

static int answer_plainly(void *arg, void **result) {
    *result = arg;
    return 0;
}

static void must_not_be_told(void *context, int failure) {
    (void)context;
    check(false, "A submitted task's failure, %d, killed its worker.", failure);
}

TEST(submit_keeps_the_outcome_in_the_future, .points = 2, .rule = "FUT-8 EXC-2 EXC-4",
     .hint = "submit", .claim = "Get gives a task's failure or result, and the worker lives on") {
    ex_pool *const pool =
        make_pool((ex_pool_config){.core_size = 1, .on_failure.handle = must_not_be_told});
    task.failure = JOB_FAILURE;
    check_status(ex_future_get(must_submit(pool, &task), EX_FOREVER, NULL), EX_FAILED, "get");
    check_equal(ex_future_failure(task.future), JOB_FAILURE, "the future's failure");
    ex_future_release(task.future);

    ex_future *plain = NULL;
    void *result = NULL;
    const ex_callable callable = {.call = answer_plainly, .arg = &gate};
    check_status(ex_executor_submit(ex_pool_as_executor(pool), callable, &plain), EX_OK, "submit");
    check_status(ex_future_get(plain, EX_FOREVER, &result), EX_OK, "the second get");
    check(result == &gate, "Get did not give the task's result.");
    ex_future_release(plain);
    finish_pool(pool);
}

TEST(a_refused_callable_is_left_alone, .points = 2, .rule = "FUT-8", .hint = "submit",
     .faults = true, .claim = "When submit fails, there is no future and nothing is called") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 0});
    ex_future *future = (ex_future *)(void *)&task.future;
    check_status(ex_pool_submit(pool, (ex_callable){0}, &future), EX_INVALID, "submit, no call");
    check(future == NULL, "A submit that failed did not set *future to NULL.");
    check_status(ex_pool_submit(NULL, job_callable(&task), &future), EX_INVALID, "submit to NULL");
    check_status(ex_pool_submit(pool, job_callable(&task), NULL), EX_INVALID, "submit into NULL");

    job first = {0};
    arm_faults();
    const ex_status status = ex_pool_submit(pool, job_callable(&first), &future);
    disarm_faults();
    check(status == EX_OK || (sim_fault_fired() && future == NULL &&
                              (status == EX_NO_MEMORY || status == EX_NO_THREAD)),
          "Submit returned \"%s\", or left a future behind.", ex_status_text(status));
    ex_future_release(future);

    ex_pool_shutdown(pool);
    check_status(ex_pool_submit(pool, job_callable(&task), &future), EX_REJECTED, "a late submit");
    check(future == NULL, "A submit that was rejected did not set *future to NULL.");
    finish_pool(pool);
    job_check(&task, 0, 0, 0, "for a callable that was refused");
    job_check(&first, status == EX_OK, 0, status == EX_OK, "for the first callable");
}

static void check_key_and_drop(ex_task queued, void *key) {
    check_equal(queued.key, *(const int64_t *)key, "the key of the task that submit made");
    ex_task_drop(queued);
}

TEST(discarded_and_drained_tasks_cancel_their_futures, .points = 3, .rule = "FUT-11 FUT-8",
     .hint = "submit", .claim = "The task has the callable's key, and cancels if it is dropped") {
    ex_pool *const pool = make_busy_pool(ex_discard_policy);
    ex_future *drained = NULL;
    ex_callable callable = {.call = answer_plainly, .key = INT64_MIN + 3};
    check_status(ex_pool_submit(pool, callable, &drained), EX_OK, "submit");
    check_status(ex_future_get(must_submit(pool, &task), EX_NO_WAIT, NULL), EX_CANCELLED,
                 "get on a task that the policy discarded");
    job_check(&task, 0, 1, 1, "for a discarded task");
    ex_pool_shutdown_now(pool, check_key_and_drop, &callable.key);
    check_status(ex_future_get(drained, EX_NO_WAIT, NULL), EX_CANCELLED,
                 "get on a task that shutdown_now dropped");
    latch_open(&gate);
    finish_pool(pool);
    check(!ex_future_cancel(drained, true), "Cancel returned true on a done future.");
    ex_future_release(drained);
    ex_future_release(task.future);
}

TEST(a_cancelled_task_gives_up_its_slot, .points = 2, .rule = "FUT-4", .hint = "submit",
     .claim = "Cancelling a queued task makes room for another") {
    job next = {0};
    ex_pool *const pool = make_busy_pool(ex_abort_policy);
    check(ex_future_cancel(must_submit(pool, &task), false), "Cancel returned false.");
    check_pool(pool, 1, 0, "after the queued task was cancelled");
    must_submit(pool, &next);
    ex_pool_shutdown(pool);
    check(ex_future_cancel(next.future, false), "Cancel returned false after a shutdown.");
    check_pool(pool, 1, 0, "after a queued task was cancelled in SHUTDOWN");
    latch_open(&gate);
    finish_pool(pool);
    job_check(&task, 0, 1, 1, "for the cancelled task");
    check_status(ex_future_get(next.future, EX_NO_WAIT, NULL), EX_CANCELLED, "get after close");
    ex_future_release(next.future);
    ex_future_release(task.future);
}

static int after(void *context, const ex_task *ended, int failure) {
    (void)context;
    note("%d/%d", failure, ex_task_failure(ended, failure));
    return 0;
}

static void ignore(void *context, int failure) {
    (void)context;
    (void)failure;
}

TEST(the_after_hook_can_ask_for_the_failure, .points = 2, .rule = "EXC-3", .hint = "after-hook",
     .claim = "ex_task_failure gives each task's own failure, even if its future is gone") {
    probe good = {0};
    probe bad = {.failure = 2};
    job fine = {0};
    ex_pool *const pool = make_pool(
        (ex_pool_config){.core_size = 1, .hooks.after = after, .on_failure.handle = ignore});
    task.failure = JOB_FAILURE;
    ex_future_release(must_submit(pool, &task));
    must_execute(pool, &good);
    ex_future_release(must_submit(pool, &fine));
    must_execute(pool, &bad);
    settle();
    check_text(journal(), "0/7 0/0 0/0 2/2", "the hook's argument/ex_task_failure, for each task");
    finish_pool(pool);
}
