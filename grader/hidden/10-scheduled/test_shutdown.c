/* The sweep under races, and shutdown-now. */
#include "10-scheduled/tests/timer_fixture.h"

TEST(the_sweep_costs_the_pool_no_worker, .points = 1, .rule = "SCH-7 SCH-2", .hint = "holding",
     .clock = VIRTUAL_TIME,
     .claim = "After a slow sweep, the timers that were kept still have every worker") {
    static ticker swept, first = {.first_takes_ms = 50}, second;
    timers *const set = timers_make(2);
    ticker_at_rate(set, &swept, HOUR, HOUR);
    ticker_once(set, &first, 10);
    ticker_once(set, &second, 20);
    tally_set(&set->factory.refusals, ALWAYS);
    checkpoint_arm(&swept.in_drop);
    actor *const stopper = timers_spawn_shutdown(set);
    settle();
    checkpoint_release(&swept.in_drop);
    join(stopper);
    advance(ex_millis(60));
    ticker_check_starts(&second, "20", "a timer that was due while one of two workers was busy");
    ticker_check_end(&swept, EX_CANCELLED, 1, "the periodic timer");
    ticker_check_end(&first, EX_OK, 0, "a timer that was kept");
    ticker_check_end(&second, EX_OK, 0, "a timer that was kept");
    timers_finish(set);
}

TEST(a_sweep_of_many_needs_no_memory, .points = 1, .rule = "SCH-7", .hint = "sweep",
     .clock = VIRTUAL_TIME, .long_run = true, .faults = true,
     .claim = "A shutdown cancels every periodic timer, however many, with no memory to spare") {
    enum {
        COUNT = 300
    };
    static ticker tasks[COUNT];
    timers *const set = timers_make(1);
    for (size_t i = 0; i < COUNT; i++)
        check_status(ex_schedule_at_fixed_rate(set->scheduled, ticker_callable(&tasks[i]),
                                               ex_millis(HOUR), ex_millis(HOUR), &tasks[i].future),
                     EX_OK, "scheduling on a running pool");
    for (size_t i = 0; i < COUNT; i++)
        ex_future_release(tasks[i].future); /* so each drop frees its timer */
    settle();
    arm_faults();
    ex_executor_shutdown(set->executor);
    disarm_faults();
    for (size_t i = 0; i < COUNT; i++)
        check_equal(tally_get(&tasks[i].drops), 1, "the number of drops of timer %zu", i);
    timers_check_state(set, EX_TERMINATED, "after the sweep");
    timers_finish(set);
}

static void cancel(void *task) {
    ex_future_cancel(((ticker *)task)->future, false);
}

TEST(a_cancel_may_race_with_close, .points = 2, .rule = "SCH-9 SCH-7", .hint = "create",
     .clock = VIRTUAL_TIME,
     .claim =
         "A timer that is cancelled during close is dropped once, and touches no freed memory") {
    static ticker task;
    timers *const set = timers_make(1);
    ticker_at_rate(set, &task, HOUR, HOUR);
    actor *const canceller = spawn("canceller", cancel, &task);
    check_status(ex_scheduled_pool_close(set->scheduled), EX_OK, "close");
    join(canceller);
    check_equal(elapsed().ns, 0, "the time, in ns, for which close waited");
    ticker_check_end(&task, EX_CANCELLED, 1, "the timer");
}

static void run_it(ex_task task, void *arg) {
    (void)arg;
    task.run(task.arg);
}

TEST(shutdown_now_hands_over_timers_that_are_not_due, .points = 1, .rule = "SCH-7 SCH-8",
     .hint = "second-look", .clock = VIRTUAL_TIME,
     .claim =
         "The sink gets every timer; running a one-shot runs it, and a periodic one cancels it") {
    static ticker once = {.name = "once"}, rate = {.name = "rate"};
    timers *const set = timers_make(1);
    ticker_once(set, &once, HOUR);
    ticker_at_rate(set, &rate, HOUR, HOUR);
    check_equal((int64_t)ex_executor_shutdown_now(set->executor, run_it, NULL), 2,
                "the number of tasks handed over");
    check_text(journal(), "once", "the timers that have run");
    ticker_check_end(&once, EX_OK, 0, "the one-shot timer");
    ticker_check_end(&rate, EX_CANCELLED, 1, "the periodic timer");
    timers_finish(set);
}
