/* Periodic timers over hours, in corners, and against a cancel at any moment. */
#include "10-scheduled/tests/timer_fixture.h"

#include <string.h>

TEST(hours_of_timers_do_not_drift, .points = 1, .rule = "SCH-4", .hint = "periodic",
     .clock = VIRTUAL_TIME, .long_run = true,
     .claim = "Over six hours a fixed rate loses no run, and neither kind uses up memory") {
    static ticker rate = {.first_takes_ms = MINUTE, .later_take_ms = MINUTE};
    static ticker delay = {.first_takes_ms = MINUTE, .later_take_ms = MINUTE};
    timers *const set = timers_make(2);
    ticker_at_rate(set, &rate, 0, 5 * MINUTE);
    ticker_with_delay(set, &delay, 0, 5 * MINUTE);
    advance(ex_millis(HOUR - 1));
    const size_t after_an_hour = sim_heap_bytes();
    advance(ex_millis(5 * HOUR));
    check_equal(tally_get(&rate.runs), 72, "the number of 1-minute runs at a rate of 5 minutes");
    check_equal(tally_get(&delay.runs), 60, "the number of 1-minute runs 5 minutes apart");
    check(sim_heap_bytes() <= after_an_hour, "memory in use grows with the number of runs");
    timers_finish(set);
    ticker_check_end(&rate, EX_CANCELLED, 1, "the fixed-rate timer");
    ticker_check_end(&delay, EX_CANCELLED, 1, "the fixed-delay timer");
}

TEST(a_periodic_timer_keeps_its_place_in_ties, .points = 1, .rule = "SCH-3", .hint = "periodic",
     .clock = VIRTUAL_TIME,
     .claim = "In a tie, a periodic timer counts from when it was first set") {
    static ticker old = {.name = "old"}, young = {.name = "young"};
    timers *const set = timers_make(1);
    ticker_at_rate(set, &old, 10, 10);
    ticker_once(set, &young, 20);
    advance(ex_millis(25));
    check_text(journal(), "old old young", "the timers that have run");
    timers_finish(set);
    ticker_check_end(&old, EX_CANCELLED, 1, "the periodic timer");
    ticker_check_end(&young, EX_OK, 0, "the one-shot timer");
}

TEST(a_huge_period_means_never_again, .points = 1, .rule = "SCH-4 SCH-1", .hint = "periodic",
     .clock = VIRTUAL_TIME, .claim = "A huge period does not wrap round into the past") {
    static ticker rate = {.fails_on_run = 2}, delay = {.fails_on_run = 2};
    timers *const set = timers_make(1);
    ticker_at_rate(set, &rate, 10, INT64_MAX);
    ticker_with_delay(set, &delay, 10, INT64_MAX);
    advance(ex_millis(HOUR));
    ticker_check_starts(&rate, "10", "a timer with the longest rate");
    ticker_check_starts(&delay, "10", "a timer with the longest delay");
    timers_finish(set);
    ticker_check_end(&rate, EX_CANCELLED, 1, "the fixed-rate timer");
    ticker_check_end(&delay, EX_CANCELLED, 1, "the fixed-delay timer");
}

TEST(a_failure_after_a_cancel_is_not_reported, .points = 1, .rule = "SCH-6", .hint = "failure",
     .clock = VIRTUAL_TIME,
     .claim = "After a cancel, neither a run that gives up nor an offer that fails is reported") {
    static ticker task = {.first_takes_ms = HOUR}, starved;
    timers *const set = timers_make(1);
    ticker_at_rate(set, &task, 0, 10);
    settle();
    ex_future_cancel(task.future, true);
    ticker_at_rate(set, &starved, 10, 10);
    checkpoint_arm(&set->before_offer);
    advance(ex_millis(10));
    ex_future_cancel(starved.future, false);
    tally_set(&set->out_of_memory, true);
    checkpoint_release(&set->before_offer);
    settle();
    ticker_check_end(&starved, EX_CANCELLED, 1, "a timer cancelled just before its offer failed");
    check_equal(tally_get(&set->reports), 0, "the number of calls of the failure handler");
    ticker_check_end(&task, EX_CANCELLED, 1, "the cancelled timer");
    timers_finish(set);
}

TEST(by_default_a_periodic_failure_is_printed, .points = 1, .rule = "SCH-6", .hint = "failure",
     .clock = VIRTUAL_TIME,
     .claim = "With no handler, the failure of a periodic timer is printed") {
    static ticker task = {.fails_on_run = 1};
    timers single = {.scheduled = NULL};
    check_status(ex_single_scheduled_executor_create(&single.scheduled), EX_OK, "create");
    ticker_at_rate(&single, &task, 0, HOUR);
    settle();
    ticker_check_end(&task, EX_FAILED, 1, "the timer");
    check_status(ex_scheduled_pool_close(single.scheduled), EX_OK, "close");
    check(strstr(sim_output(), "task failed with 42") != NULL, "the failure was not printed");
}

static int leave_interrupted(void *runs, void **result) {
    *result = runs; /* there is no free_result */
    ex_thread_interrupt(ex_thread_current());
    return tally_add(runs, 1) == 2 ? -TICKER_FAILURE : 0;
}

TEST(a_bare_callable_repeats_with_its_flag_set, .points = 1, .rule = "SCH-4 SCH-6",
     .hint = "periodic", .clock = VIRTUAL_TIME,
     .claim =
         "A callable with only a call repeats every nanosecond, though it leaves its flag set") {
    static tally runs;
    timers *const set = timers_make(1);
    const ex_callable bare = {.call = leave_interrupted, .arg = &runs};
    ex_future *future = NULL;
    check_status(
        ex_schedule_with_fixed_delay(set->scheduled, bare, ex_nanos(0), ex_nanos(1), &future),
        EX_OK, "a fixed delay of 1 ns");
    advance(ex_nanos(1));
    check_equal(tally_get(&runs), 2, "the number of runs");
    check_equal(ex_future_failure(future), -TICKER_FAILURE, "the failure of the second run");
    ex_future_release(future);
    timers_finish(set);
}

TEST(another_worker_may_end_the_timer_during_the_offer, .points = 2, .rule = "SCH-5 SCH-8",
     .hint = "references", .clock = VIRTUAL_TIME,
     .claim = "A worker that has queued a timer again does not touch it once it has been freed") {
    static ticker task = {.fails_on_run = 2};
    timers *const set = timers_make(2);
    ex_pool_prestart_all(set->pool);
    ticker_at_rate(set, &task, 10, 10);
    ex_future_release(task.future);
    task.future = NULL;
    checkpoint_arm(&set->after_offer);
    advance(ex_millis(20));
    check_equal(tally_get(&task.drops), 1, "the number of drops after the second run failed");
    checkpoint_release(&set->after_offer);
    timers_finish(set);
}

TEST(a_cancel_at_any_moment_ends_a_periodic_timer, .points = 2, .rule = "SCH-8 SCH-9",
     .hint = "second-look", .clock = VIRTUAL_TIME,
     .claim = "Whenever a cancel lands, the timer leaves the queue and is dropped once") {
    static ticker task;
    timers *const set = timers_make(2);
    ex_pool_prestart_all(set->pool);
    ticker_at_rate(set, &task, 10, 10);
    jump(ex_millis(20));
    check(ex_future_cancel(task.future, true), "cancel of a periodic timer returned false");
    timers_check_queued(set, 0, "after its only timer was cancelled");
    ticker_check_end(&task, EX_CANCELLED, 1, "the timer");
    timers_finish(set);
}

static void stop_now(void *executor) {
    ex_executor_shutdown_now(executor, NULL, NULL);
}

TEST(stop_ends_even_a_timer_that_is_kept, .points = 2, .rule = "SCH-8 SCH-7", .hint = "second-look",
     .clock = VIRTUAL_TIME,
     .claim = "Whenever a shutdown-now lands, a periodic timer ends, whatever the switch says") {
    static ticker task;
    timers *const set = timers_make(1);
    ex_scheduled_pool_keep_periodic(set->scheduled, true);
    ticker_at_rate(set, &task, 0, HOUR);
    join(spawn("stopper", stop_now, set->executor));
    timers_check_state(set, EX_TERMINATED, "after shutdown-now");
    ticker_check_end(&task, EX_CANCELLED, 1, "the timer");
    timers_finish(set);
}
