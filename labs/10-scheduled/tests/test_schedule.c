/* Steps 2 and 3: execute, and one-shot timers. */
#include "10-scheduled/tests/timer_fixture.h"

TEST(
    execute_means_a_delay_of_zero, .points = 3, .rule = "SCH-1 SCH-3", .hint = "admit",
    .clock = VIRTUAL_TIME,
    .claim = "Executed and submitted tasks are due at once and run in order, whatever their keys") {
    static probe first = {.name = "first"}, second = {.name = "second"};
    static ticker third = {.name = "third"};
    timers *const set = timers_make(1);
    check_status(ex_executor_execute(set->executor, (ex_task){0}), EX_INVALID,
                 "execute of a task with no run");
    ex_task tasks[] = {probe_task(&first), probe_task(&second)};
    tasks[0].key = INT64_MAX;
    tasks[1].key = INT64_MIN;
    for (size_t i = 0; i < 2; i++)
        check_status(ex_executor_execute(set->executor, tasks[i]), EX_OK, "execute");
    check_status(ex_executor_submit(set->executor, ticker_callable(&third), &third.future), EX_OK,
                 "submit");
    settle();
    check_text(journal(), "first second third", "the tasks that have run");
    check(ex_is_no_wait(ex_future_due_time(third.future)), "a submitted task has a due time");
    ticker_check_end(&third, EX_OK, 0, "the submitted task");
    timers_finish(set);
}

TEST(each_task_starts_one_worker_up_to_core, .points = 3, .rule = "SCH-2", .hint = "admit",
     .claim = "Each new task starts one worker until there are core of them, and then none") {
    static latch gate;
    static probe tasks[3];
    timers *const set = timers_make(2);
    for (uint32_t i = 0; i < 3; i++) {
        tasks[i].gate = &gate;
        check_status(ex_executor_execute(set->executor, probe_task(&tasks[i])), EX_OK, "execute");
        check_pool(set->pool, i == 0 ? 1 : 2, i / 2, "after one more task, with a core of 2");
    }
    check_equal(tally_get(&set->factory.asked), 2, "the number of calls of the thread factory");
    latch_open(&gate);
    timers_finish(set);
}

TEST(a_timer_runs_when_it_is_due, .points = 3, .rule = "SCH-1", .hint = "schedule",
     .clock = VIRTUAL_TIME, .claim = "A one-shot timer runs once, when its delay has passed") {
    static ticker task;
    timers *const set = timers_make(1);
    advance(ex_millis(5));
    const ex_deadline due = ex_after(ex_millis(HOUR));
    ticker_once(set, &task, HOUR);
    check_equal(ex_future_due_time(task.future).ns, due.ns, "the due time, in ns");
    advance(ex_nanos(ex_millis(HOUR).ns - 1));
    ticker_check_starts(&task, "", "a timer that is not yet due");
    advance(ex_millis(HOUR));
    ticker_check_starts(&task, "3600005", "a timer that was set at 5 ms for an hour later");
    void *result = NULL;
    check_status(ex_future_get(task.future, EX_NO_WAIT, &result), EX_OK, "get");
    check(result != NULL, "the future does not hold the timer's result");
    ticker_check_end(&task, EX_OK, 0, "the timer");
    timers_finish(set);
}

TEST(timers_run_by_due_time_and_then_in_order, .points = 3, .rule = "SCH-3 SCH-1",
     .hint = "schedule", .clock = VIRTUAL_TIME,
     .claim = "Timers run by due time and ties in order; a negative delay is 0, a huge one never") {
    static ticker tasks[] = {{.name = "never"}, {.name = "late"},  {.name = "tie-1"},
                             {.name = "now-1"}, {.name = "tie-2"}, {.name = "now-2"}};
    static const int64_t delays[] = {INT64_MAX, 30, 20, 0, 20, INT64_MIN};
    timers *const set = timers_make(1);
    advance(ex_millis(1));
    checkpoint_arm(&set->before_run);
    static ticker blocker;
    ticker_once(set, &blocker, 0);
    checkpoint_await(&set->before_run);
    for (size_t i = 0; i < 6; i++)
        ticker_once(set, &tasks[i], delays[i]);
    checkpoint_release(&set->before_run);
    advance(ex_millis(HOUR));
    check_text(journal(), "now-1 now-2 tie-1 tie-2 late", "the timers that have run");
    timers_finish(set);
    ticker_check_end(&blocker, EX_OK, 0, "a timer that ran");
    for (size_t i = 0; i < 6; i++)
        ticker_check_end(&tasks[i], i == 0 ? EX_CANCELLED : EX_OK, i == 0, tasks[i].name);
}

TEST(core_zero_gets_one_quiet_worker, .points = 3, .rule = "SCH-2 GET-6", .hint = "admit",
     .clock = VIRTUAL_TIME,
     .claim = "With core 0 one worker sleeps until the timer is due, and retires when idle") {
    static ticker task;
    timers *const set = timers_make(0);
    ticker_once(set, &task, 3500);
    check_pool(set->pool, 1, 1, "with core 0 and a timer waiting");
    advance(ex_millis(3500 + EX_SCHEDULED_KEEP_ALIVE_MILLIS - 1));
    ticker_check_starts(&task, "3500", "the timer");
    check_pool(set->pool, 1, 0, "just before the keep-alive is over");
    advance(ex_millis(1));
    check_pool(set->pool, 0, 0, "when the keep-alive is over");
    ticker_check_end(&task, EX_OK, 0, "the timer");
    timers_finish(set);
}

/* Tries all three calls, each of which must be refused. */
static void check_refused(ex_scheduled_pool *pool, ex_callable callable, ex_status expected,
                          const char *what) {
    static ex_future stale;
    const ex_duration one = ex_millis(1);
    ex_future *futures[] = {&stale, &stale, &stale};
    check_status(ex_schedule(pool, callable, one, &futures[0]), expected, "schedule %s", what);
    check_status(ex_schedule_at_fixed_rate(pool, callable, one, one, &futures[1]), expected,
                 "a fixed rate %s", what);
    check_status(ex_schedule_with_fixed_delay(pool, callable, one, one, &futures[2]), expected,
                 "a fixed delay %s", what);
    for (size_t i = 0; i < 3; i++)
        check(futures[i] == NULL, "a call %s did not store NULL", what);
}

TEST(schedule_checks_its_arguments, .points = 2, .rule = "SCH-4 SCH-1", .hint = "schedule",
     .claim = "A null pointer, or a period of 0 or less, is invalid and changes nothing") {
    static ticker task;
    timers *const set = timers_make(1);
    const ex_callable callable = ticker_callable(&task);
    const ex_duration delay = ex_millis(1);
    check_refused(NULL, callable, EX_INVALID, "with no pool");
    check_refused(set->scheduled, (ex_callable){0}, EX_INVALID, "with no call");
    check_status(ex_schedule(set->scheduled, callable, delay, NULL), EX_INVALID,
                 "schedule with nowhere to store the future");
    for (int64_t ns = -1; ns <= 0; ns++) {
        check_status(
            ex_schedule_at_fixed_rate(set->scheduled, callable, delay, ex_nanos(ns), &task.future),
            EX_INVALID, "a fixed rate of %d ns", (int)ns);
        check_status(ex_schedule_with_fixed_delay(set->scheduled, callable, delay, ex_nanos(ns),
                                                  &task.future),
                     EX_INVALID, "a fixed delay of %d ns", (int)ns);
    }
    check_pool(set->pool, 0, 0, "after invalid calls");
    check_equal(tally_get(&task.drops), 0, "the number of drops of a refused callable");
    timers_finish(set);
}

TEST(a_pool_that_is_shut_down_rejects, .points = 2, .rule = "SCH-1 TASK-1", .hint = "schedule",
     .claim = "After a shutdown every call is rejected, and the task is neither run nor dropped") {
    static ticker task;
    static probe plain;
    timers *const set = timers_make(1);
    stage_state(set->pool, EX_SHUTDOWN);
    check_refused(set->scheduled, ticker_callable(&task), EX_REJECTED, "after shutdown");
    check_status(ex_executor_execute(set->executor, probe_task(&plain)), EX_REJECTED,
                 "execute after shutdown");
    check_equal((int64_t)atomic_load(&set->pool->rejected), 4, "the pool's count of rejections");
    timers_finish(set);
    check_promise(&plain, EX_REJECTED, "the rejected task");
    check_equal(tally_get(&task.drops), 0, "the number of drops of a rejected callable");
}

TEST(schedule_survives_a_lack_of_memory_or_threads, .points = 3, .rule = "SCH-1 TASK-1",
     .hint = "schedule", .clock = VIRTUAL_TIME, .faults = true,
     .claim = "A timer is accepted and runs, or is refused and untouched, whatever fails") {
    static ticker task;
    timers *const set = timers_make(1);
    arm_faults();
    const ex_status status =
        ex_schedule(set->scheduled, ticker_callable(&task), ex_millis(10), &task.future);
    disarm_faults();
    if (status != EX_OK) {
        check(sim_fault_fired() && (status == EX_NO_MEMORY || status == EX_NO_THREAD),
              "schedule returned \"%s\" for no good reason", ex_status_text(status));
        check(task.future == NULL, "a schedule that failed did not store NULL");
        ticker_once(set, &task, 10);
    }
    advance(ex_millis(20));
    ticker_check_starts(&task, "10", "the timer");
    ticker_check_end(&task, EX_OK, 0, "the timer");
    timers_finish(set);
}
