/* One future under every race between its runner, its cancellers, its waiters and its owners. */
#include "08-futures/tests/job.h"

static job task;

TEST(a_future_that_looks_done_has_its_outcome, .points = 2, .rule = "FUT-1 FUT-3",
     .hint = "running", .weak_memory = true,
     .claim = "Whoever sees a done state sees the result or the failure too") {
    for (int failure = 0; failure <= 1; failure++) {
        job each = {.failure = failure, .no_callback = true};
        ex_future *const future = job_stage(&each);
        actor *const runner = job_spawn_run("runner", &each);
        const int early = ex_future_failure(future);
        check(early == 0 || early == failure, "The future gave a failure that nobody returned.");
        if (ex_future_is_done(future)) {
            void *result = NULL;
            check_equal(ex_future_failure(future), failure, "the failure of a done future");
            check_status(ex_future_get(future, EX_NO_WAIT, &result), failure ? EX_FAILED : EX_OK,
                         "get on a future that said it was done");
            check(result == (failure ? NULL : &each), "The future was done before its result.");
            check(each.ended, "The future was done before its task had returned.");
        }
        if (failure) {
            check_status(ex_future_await_stopped(future, EX_FOREVER), EX_OK, "await_stopped");
            check(tally_get(&each.results_freed) == 1 && each.answer == 0,
                  "A task that failed had stopped before its result was freed.");
        }
        join(runner);
        job_end(&each);
    }
}

TEST(waits_race_with_the_runner, .points = 2, .rule = "FUT-3 FUT-10", .hint = "waiting",
     .weak_memory = true, .claim = "A wait that begins as the task ends is woken") {
    ex_future *const future = job_stage(&task);
    actor *const runner = job_spawn_run("runner", &task);
    check_status(ex_future_get(future, EX_FOREVER, NULL), EX_OK, "get");
    check_equal(task.answer, JOB_ANSWER, "what the task wrote, after get");
    check_status(ex_future_await_stopped(future, EX_FOREVER), EX_OK, "await_stopped");
    check(task.called_back[0] != '\0', "await_stopped returned before the done callback did.");
    join(runner);
    job_end(&task);
}

TEST(an_interrupt_that_races_with_the_outcome_is_kept, .points = 1, .rule = "FUT-3 INT-2",
     .hint = "waiting", .claim = "Get either reports an interrupt or leaves it in the flag") {
    ex_future *const future = job_stage(&task);
    actor *const runner = job_spawn_run("runner", &task);
    ex_thread_interrupt(ex_thread_current());
    const ex_status status = ex_future_get(future, EX_FOREVER, NULL);
    check_status(status, ex_clear_interrupt() ? EX_OK : EX_INTERRUPTED,
                 "get, to judge by the flag that it left");
    join(runner);
    job_end(&task);
}

TEST(a_future_may_be_released_before_its_task_ends, .points = 1, .rule = "FUT-9",
     .hint = "references", .claim = "Releasing does not cancel, and nothing is left behind") {
    for (int round = 0; round <= 1; round++) {
        job each = {.no_result = round == 1};
        ex_future *const future = job_stage(&each);
        actor *const runner = job_spawn_run("runner", &each);
        ex_future_release(future);
        join(runner);
        job_check(&each, 1, 0, 1, "of a task whose future was released early");
        check_equal(tally_get(&each.results_freed), 1 - round, "the number of results freed");
        check_equal(tally_get(&each.deallocations), 1, "the number of times the future was freed");
    }
}

TEST(two_cancellers_have_one_winner, .points = 2, .rule = "FUT-4", .hint = "one-winner",
     .claim = "Of two cancels, one returns true, and only that one may interrupt") {
    for (int running = 0; running <= 1; running++) {
        future_call other;
        job each = {0};
        ex_future *const future = job_stage(&each);
        check(!running || (job_claim(&each) && ex_future_begin(future)), "Begin returned false.");
        actor *const canceller = future_spawn_cancel("canceller", future, true, &other);
        const bool cancelled = ex_future_cancel(future, false);
        join(canceller);
        check_equal(cancelled + other.cancelled, 1, "the number of cancels that returned true");
        check_equal(ex_clear_interrupt(), running && other.cancelled, "the runner's flag");
        job_check(&each, 0, !running, 1, "after two cancels");
        if (running) {
            ex_future_finish(future, 0, NULL);
            ex_future_release(future);
        }
        job_end(&each);
    }
}

static void cancel_own_future(job *self) {
    check(ex_future_cancel(self->future, true), "Cancel returned false for the task itself.");
    check(ex_clear_interrupt(), "A task that cancelled itself did not get its interrupt.");
    check_status(ex_future_get(self->future, EX_FOREVER, NULL), EX_CANCELLED,
                 "a task's get on its own future, which is done");
    check_status(ex_future_await_stopped(self->future, EX_FOREVER), EX_WOULD_DEADLOCK,
                 "a task's wait for its own stop");
}

TEST(a_task_may_cancel_itself, .points = 1, .rule = "FUT-4 FUT-3 FUT-10", .hint = "cancel",
     .claim = "A task that cancels its own future is interrupted, and finds that future done") {
    task.in_call = cancel_own_future;
    job_stage(&task);
    job_run(&task);
    job_check(&task, 1, 0, 1, "of a task that cancelled itself");
    job_end(&task);
}

TEST(cancel_drops_a_task_that_a_worker_holds, .points = 1, .rule = "FUT-4 FUT-2", .hint = "cancel",
     .claim = "A task that has left its queue but not begun is dropped at once, and never runs") {
    static latch gate;
    future_call get;
    future_call cancel;
    task = (job){.gate = &gate, .no_callback = true};
    ex_future *const future = job_stage(&task);
    job_claim(&task);
    actor *const getter = future_spawn_get("getter", future, EX_FOREVER, &get);
    settle();
    actor *const canceller = future_spawn_cancel("canceller", future, true, &cancel);
    join(getter);
    settle();
    job_check(&task, 0, 1, 0, "during cancel");
    check(!ex_future_begin(future), "Begin returned true on a cancelled future.");
    check_status(ex_future_await_stopped(future, EX_NO_WAIT), EX_TIMEOUT,
                 "await_stopped while `drop` is running on another thread");
    latch_open(&gate);
    check_status(ex_future_await_stopped(future, EX_FOREVER), EX_OK, "await_stopped");
    join(canceller);
    ex_future_release(future);
    job_end(&task);
}

TEST(cancel_races_with_drop, .points = 1, .rule = "FUT-11 FUT-10", .hint = "drop",
     .claim = "When a cancel and a drop race, the callable is dropped once") {
    future_call cancel;
    ex_future *const future = job_stage(&task);
    actor *const canceller = future_spawn_cancel("canceller", future, false, &cancel);
    if (job_claim(&task))
        ex_future_drop(future);
    check_status(ex_future_await_stopped(future, EX_FOREVER), EX_OK, "await_stopped");
    check(task.ended && task.called_back[0] != '\0',
          "await_stopped returned before `drop` and the done callback had.");
    join(canceller);
    job_check(&task, 0, 1, 1, "after the race");
    job_end(&task);
}

static void run_twice(void *arg) {
    ex_future *const future = arg;
    for (int round = 0; round < 2 && ex_future_begin(future); round++) {
        void *result = NULL;
        future->callable.call(&task, &result);
        if (!ex_future_rearm(future))
            ex_future_finish(future, 0, NULL);
    }
    ex_future_release(future);
}

TEST(cancel_races_with_rearm, .points = 1, .rule = "FUT-7 FUT-4", .hint = "rearm",
     .claim = "Cancel stops a task that repeats, wherever in its round it is") {
    task = (job){.repeats = true, .no_result = true};
    ex_future *const future = job_stage(&task);
    job_claim(&task);
    actor *const runner = spawn("runner", run_twice, future);
    check(ex_future_cancel(future, true), "Cancel returned false on a future that was not done.");
    check_status(ex_future_await_stopped(future, EX_FOREVER), EX_OK, "await_stopped");
    check(task.ended && tally_get(&task.drops) == 1, "await_stopped returned before the drop.");
    join(runner);
    future_check_state(future, EX_FUTURE_CANCELLED, "after cancel");
    job_check(&task, tally_get(&task.returns), 1, 1, "at the end");
    job_end(&task);
}

enum {
    CROWD = 3
};

typedef enum {
    BY_FINISH,
    BY_DROP,
    BY_CANCEL_PENDING,
    BY_CANCEL_RUNNING
} ending;

/* Waiters are woken when a future is done and again when it stops, so two would prove little. */
static void check_crowd(ending how) {
    future_call calls[2][CROWD];
    actor *threads[2][CROWD];
    job each = {.no_callback = true};
    ex_future *const future = job_stage(&each);
    const bool runs = how == BY_FINISH || how == BY_CANCEL_RUNNING;
    check(job_claim(&each) && (!runs || ex_future_begin(future)), "Begin returned false.");
    for (size_t i = 0; i < CROWD; i++) {
        threads[0][i] = future_spawn_get("getter", future, EX_FOREVER, &calls[0][i]);
        threads[1][i] = future_spawn_await_stopped("waiter", future, &calls[1][i]);
    }
    settle();
    if (how == BY_DROP)
        ex_future_drop(future);
    else if (how != BY_FINISH)
        ex_future_cancel(future, false);
    for (size_t i = 0; i < CROWD && how != BY_FINISH; i++)
        join(threads[0][i]);
    if (runs)
        ex_future_finish(future, 0, NULL);
    for (size_t i = 0; i < CROWD; i++) {
        if (how == BY_FINISH)
            join(threads[0][i]);
        join(threads[1][i]);
        check_status(calls[0][i].status, how == BY_FINISH ? EX_OK : EX_CANCELLED, "get");
        check_status(calls[1][i].status, EX_OK, "await_stopped");
    }
    if (how != BY_DROP)
        ex_future_release(future);
    job_end(&each);
}

TEST(every_ending_wakes_every_waiter, .points = 1, .rule = "FUT-3 FUT-4 FUT-10", .hint = "waiting",
     .claim = "However a future ends, all who wait for it or for its task's stop are woken") {
    for (ending how = BY_FINISH; how <= BY_CANCEL_RUNNING; how++)
        check_crowd(how);
}
