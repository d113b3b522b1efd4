/* Steps 1 to 3: references, the outcome, and waiting for it. */
#include "08-futures/tests/job.h"

enum {
    GETTERS = 3
};

static job task;

TEST(the_last_release_frees_the_future, .points = 2, .rule = "FUT-9", .hint = "references",
     .claim = "A future, and its hold on the executor, last until the last release") {
    ex_future *const future = job_stage(&task);
    ex_future_release(NULL);
    ex_future_retain(future);
    ex_future_release(future);
    ex_future_release(future);
    job_end(&task);
    check_equal((int64_t)job_executor_references(), 0, "the references left on the executor");
}

TEST(a_future_moves_from_pending_to_its_outcome, .points = 3, .rule = "FUT-1 FUT-2",
     .hint = "running", .claim = "Begin and finish lead through RUNNING to SUCCEEDED or FAILED") {
    for (int failure = -1; failure <= 1; failure++) {
        job each = {0};
        ex_future *const future = job_stage(&each);
        future_check_state(future, EX_FUTURE_PENDING, "of a new future");
        check(ex_future_begin(future), "Begin returned false on a PENDING future.");
        future_check_state(future, EX_FUTURE_RUNNING, "after begin");
        check_equal(ex_future_failure(future), 0, "the failure of a RUNNING future");
        ex_future_finish(future, failure, NULL);
        future_check_state(future, failure == 0 ? EX_FUTURE_SUCCEEDED : EX_FUTURE_FAILED,
                           "after finish");
        check_equal(ex_future_failure(future), failure, "the failure after finish");
        ex_future_release(future);
        job_end(&each);
    }
}

TEST(the_runner_calls_back_once, .points = 2, .rule = "FUT-6", .hint = "callback",
     .claim = "The done callback runs once, on the runner, after a success or a failure") {
    for (int failure = 0; failure <= 1; failure++) {
        job each = {.failure = failure};
        job_stage(&each);
        join(job_spawn_run("runner", &each));
        job_check(&each, 1, 0, 1, "after a run");
        check_text(each.called_back, "runner", "the done callback's thread");
        job_end(&each);
    }
}

TEST(a_result_that_nobody_takes_is_freed, .points = 3, .rule = "FUT-9", .hint = "results",
     .claim = "A result is freed with its future, or at once if the task failed") {
    job_stage(&task);
    job_run(&task);
    check(tally_get(&task.results_freed) == 0, "The result was freed while it could still be got.");
    job_end(&task);
    check(tally_get(&task.results_freed) == 1, "The last release did not free the result.");

    job failing = {.failure = JOB_FAILURE};
    job_stage(&failing);
    job_run(&failing);
    check(tally_get(&failing.results_freed) == 1, "Finish did not free a failed task's result.");
    job_end(&failing);
}

TEST(get_wakes_every_waiter, .points = 3, .rule = "FUT-3", .hint = "waiting",
     .claim = "Get waits for the outcome, and every caller is told the same") {
    static const char *const names[GETTERS] = {"getter-1", "getter-2", "getter-3"};
    future_call gets[GETTERS];
    actor *getters[GETTERS];
    ex_future *const future = job_stage(&task);
    for (size_t i = 0; i < GETTERS; i++)
        getters[i] = future_spawn_get(names[i], future, EX_FOREVER, &gets[i]);
    job_run(&task);
    for (size_t i = 0; i < GETTERS; i++) {
        join(getters[i]);
        check_status(gets[i].status, EX_OK, "the get of %s", names[i]);
        check(gets[i].result == &task, "Get did not give %s the task's result.", names[i]);
    }
    check_status(ex_future_get(future, EX_FOREVER, NULL), EX_OK, "a get that wants no result");
    job_end(&task);
    check(tally_get(&task.results_freed) == 1, "Get only lends the result, but it was not freed.");
}

TEST(get_gives_up_at_its_deadline, .points = 2, .rule = "FUT-3", .hint = "waiting",
     .clock = VIRTUAL_TIME, .claim = "A time-out ends that one wait, and leaves the task alone") {
    future_call get;
    future_call patient;
    ex_future *const future = job_stage(&task);
    actor *const other = future_spawn_get("patient", future, EX_FOREVER, &patient);
    check_status(ex_future_get(future, EX_NO_WAIT, NULL), EX_TIMEOUT, "get with EX_NO_WAIT");
    check_status(ex_future_get(future, (ex_deadline){INT64_MIN + 1}, NULL), EX_TIMEOUT,
                 "get with a deadline in the distant past");
    actor *const getter = future_spawn_get("getter", future, ex_after(ex_seconds(5)), &get);
    advance(ex_seconds(4));
    ex_cond_broadcast(&future->changed);
    settle();
    check(!has_finished(getter), "Get returned after 4 of its 5 seconds.");
    advance(ex_seconds(1));
    check(has_finished(getter), "Get is still waiting after its 5 seconds.");
    join(getter);
    check_status(get.status, EX_TIMEOUT, "get on a task that nobody runs");
    check(get.result == NULL, "A get that timed out did not set *result to NULL.");
    future_check_state(future, EX_FUTURE_PENDING, "after a time-out");
    job_run(&task);
    join(other);
    check_status(patient.status, EX_OK, "a get that waited on while another timed out");
    job_end(&task);
}

TEST(get_can_be_interrupted, .points = 2, .rule = "FUT-3 INT-2", .hint = "waiting",
     .claim = "An interrupt ends a get, but is left alone once the future is done") {
    future_call get;
    future_call patient;
    task.failure = JOB_FAILURE;
    ex_future *const future = job_stage(&task);
    actor *const other = future_spawn_get("patient", future, EX_FOREVER, &patient);
    actor *const getter = future_spawn_get("getter", future, EX_FOREVER, &get);
    interrupt(getter);
    join(getter);
    check_status(get.status, EX_INTERRUPTED, "a get that is interrupted");
    check(!get.flag_afterwards, "Get reported the interrupt, but left the flag set.");
    job_run(&task);
    join(other);
    check_status(patient.status, EX_FAILED, "a get that waited on while another was interrupted");
    ex_thread_interrupt(ex_thread_current());
    check_status(ex_future_get(future, EX_FOREVER, &get.result), EX_FAILED,
                 "get on a FAILED future, with the flag set");
    check(get.result == NULL, "Get on a FAILED future did not set *result to NULL.");
    check(ex_clear_interrupt(), "Get on a done future cleared the interrupt flag.");
    job_end(&task);
}

TEST(take_hands_the_result_over, .points = 2, .rule = "FUT-9", .hint = "results",
     .claim = "After a take, the future neither gives nor frees the result") {
    ex_future *const future = job_stage(&task);
    void *result = &task;
    check_status(ex_future_take(future, EX_NO_WAIT, &result), EX_TIMEOUT, "an early take");
    check(result == NULL, "A take that timed out did not set *result to NULL.");
    actor *const runner = job_spawn_run("runner", &task);
    check_status(ex_future_take(future, EX_FOREVER, NULL), EX_INVALID, "take into NULL");
    check_status(ex_future_take(future, EX_FOREVER, &result), EX_OK, "take");
    check(result == &task && task.answer == JOB_ANSWER, "Take did not give the task's result.");
    check_status(ex_future_get(future, EX_FOREVER, &result), EX_OK, "get after take");
    check(result == NULL, "Get gave a result that had been taken.");
    join(runner);
    job_end(&task);
    check(tally_get(&task.results_freed) == 0, "The future freed a result that had been taken.");
}

static tally owners;

static void take_and_release(void *future) {
    void *result = NULL;
    check_status(ex_future_take(future, EX_FOREVER, &result), EX_OK, "take");
    if (result != NULL)
        tally_add(&owners, 1);
    ex_future_retain(future);
    ex_future_release(future);
    ex_future_release(future);
}

TEST(two_takers_race_for_one_result, .points = 2, .rule = "FUT-9", .hint = "results",
     .weak_memory = true, .claim = "One taker gets the result, and one release frees the future") {
    ex_future *const future = job_stage(&task);
    job_run(&task);
    ex_future_retain(future);
    actor *const other = spawn("taker", take_and_release, future);
    take_and_release(future);
    join(other);
    check_equal(tally_get(&owners), 1, "the number of takers that got the result");
    check_equal(tally_get(&task.deallocations), 1, "the number of times the future was freed");
}

static void get_own_future(job *self) {
    check_status(ex_future_get(self->future, EX_FOREVER, NULL), EX_WOULD_DEADLOCK,
                 "a task's get on its own future");
}

TEST(a_task_cannot_wait_for_itself, .points = 1, .rule = "FUT-3", .hint = "waiting",
     .claim = "Get refuses the future's own runner") {
    task.in_call = get_own_future;
    job_stage(&task);
    job_run(&task);
    job_end(&task);
}
