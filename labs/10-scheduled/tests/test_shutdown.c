/* Steps 6 and 7: the sweep and its two switches. */
#include "10-scheduled/tests/timer_fixture.h"

TEST(shutdown_keeps_one_shots_and_cancels_periodic_timers, .points = 3, .rule = "SCH-7",
     .hint = "sweep", .clock = VIRTUAL_TIME,
     .claim = "By default a shutdown cancels periodic timers at once and lets the others run") {
    static ticker once = {.name = "once"}, rate = {.name = "rate"}, delay = {.name = "delay"};
    timers *const set = timers_make(1);
    ticker_at_rate(set, &rate, 10, 10);
    ticker_once(set, &once, HOUR);
    ticker_with_delay(set, &delay, 10, 10);
    ex_future_release(delay.future); /* so its drop frees it */
    ex_executor_shutdown(set->executor);
    ticker_check_end(&rate, EX_CANCELLED, 1, "a fixed-rate timer, when shutdown returns,");
    check_equal(tally_get(&delay.drops), 1, "the number of drops of a fixed-delay timer");
    timers_check_state(set, EX_SHUTDOWN, "while a one-shot timer waits");
    advance(ex_millis(HOUR));
    ticker_check_starts(&once, "3600000", "the one-shot timer");
    timers_check_state(set, EX_TERMINATED, "after the last timer has run");
    ticker_check_end(&once, EX_OK, 0, "the one-shot timer");
    timers_finish(set);
}

TEST(a_cancel_after_shutdown_lets_the_pool_end, .points = 2, .rule = "SCH-9 LIFE-4",
     .hint = "cancel", .clock = VIRTUAL_TIME,
     .claim = "Cancelling the last timer of a pool that is shut down terminates it at once") {
    static ticker task;
    timers *const set = timers_make(1);
    ticker_once(set, &task, HOUR);
    ex_executor_shutdown(set->executor);
    settle();
    ex_future_cancel(task.future, false);
    timers_check_state(set, EX_TERMINATED, "after its only timer was cancelled");
    ticker_check_end(&task, EX_CANCELLED, 1, "the timer");
    timers_finish(set);
}

TEST(the_pool_outlasts_the_sweep, .points = 2, .rule = "SCH-7 LIFE-11", .hint = "holding",
     .clock = VIRTUAL_TIME,
     .claim = "The pool does not terminate until the sweep's last drop has returned") {
    static ticker task;
    timers *const set = timers_make(1);
    ticker_at_rate(set, &task, HOUR, HOUR);
    checkpoint_arm(&task.in_drop);
    actor *const stopper = timers_spawn_shutdown(set);
    timers_check_state(set, EX_SHUTDOWN, "while the sweep is still in a drop");
    ex_executor_shutdown(set->executor);
    ex_scheduled_pool_keep_delayed(set->scheduled, false);
    timers_check_state(set, EX_SHUTDOWN, "after later sweeps, while the first is still in a drop");
    checkpoint_release(&task.in_drop);
    join(stopper);
    timers_check_state(set, EX_TERMINATED, "after the sweep");
    ticker_check_end(&task, EX_CANCELLED, 1, "the timer");
    timers_finish(set);
}

TEST(kept_timers_run_during_the_sweep, .points = 1, .rule = "SCH-7", .hint = "holding",
     .clock = VIRTUAL_TIME,
     .claim = "A slow sweep leaves the only worker alone, so kept timers need no new thread") {
    static ticker swept, kept;
    timers *const set = timers_make(1);
    ticker_at_rate(set, &swept, HOUR, HOUR);
    ticker_once(set, &kept, 10);
    tally_set(&set->factory.refusals, ALWAYS);
    checkpoint_arm(&swept.in_drop);
    actor *const stopper = timers_spawn_shutdown(set);
    advance(ex_millis(10));
    ticker_check_starts(&kept, "10", "a timer that fell due while the sweep was in a drop");
    checkpoint_release(&swept.in_drop);
    join(stopper);
    ticker_check_end(&kept, EX_OK, 0, "the timer that was kept");
    ticker_check_end(&swept, EX_CANCELLED, 1, "the periodic timer");
    timers_finish(set);
}

TEST(one_switch_cancels_timers_that_are_not_yet_due, .points = 2, .rule = "SCH-7",
     .hint = "switches", .clock = VIRTUAL_TIME,
     .claim =
         "Without keep_delayed, a shutdown cancels one-shot timers, except those that are due") {
    static ticker busy = {.first_takes_ms = 30}, due = {.name = "due"}, later = {.name = "later"};
    static ticker overdue = {.name = "overdue"};
    static probe plain = {.name = "plain"};
    timers *const set = timers_make(1);
    ticker_once(set, &busy, 0);
    ticker_once(set, &due, 20);
    ticker_once(set, &later, 21);
    ticker_at_rate(set, &overdue, 10, 10);
    check_status(ex_scheduled_pool_keep_delayed(set->scheduled, false), EX_OK, "the switch");
    advance(ex_millis(20));
    check_status(ex_executor_execute(set->executor, probe_task(&plain)), EX_OK, "execute");
    timers_check_queued(set, 4, "while the pool still runs");
    ex_executor_shutdown(set->executor);
    ticker_check_end(&later, EX_CANCELLED, 1, "a timer that was not yet due at the shutdown");
    ticker_check_end(&overdue, EX_CANCELLED, 1, "a periodic timer that was due at the shutdown");
    advance(ex_millis(10));
    check_text(journal(), "due plain", "the tasks that ran after the shutdown");
    ticker_check_end(&due, EX_OK, 0, "a timer that was due at the shutdown");
    ticker_check_end(&busy, EX_OK, 0, "a timer that was running at the shutdown");
    timers_finish(set);
}

TEST(the_other_keeps_periodic_timers_going, .points = 3, .rule = "SCH-7", .hint = "switches",
     .clock = VIRTUAL_TIME,
     .claim = "With keep_periodic, timers repeat after a shutdown until the switch is turned off") {
    static ticker task;
    timers *const set = timers_make(1);
    check_status(ex_scheduled_pool_keep_periodic(set->scheduled, true), EX_OK, "the switch");
    ticker_at_rate(set, &task, 10, 10);
    ex_executor_shutdown(set->executor);
    advance(ex_millis(35));
    ticker_check_starts(&task, "10 20 30", "a periodic timer that is kept");
    check_status(ex_scheduled_pool_keep_periodic(set->scheduled, false), EX_OK, "the switch");
    ticker_check_end(&task, EX_CANCELLED, 1, "the timer, once the switch is off,");
    timers_check_state(set, EX_TERMINATED, "once the switch is off");
    timers_finish(set);
}

TEST(a_switch_that_races_the_shutdown_takes_effect, .points = 2, .rule = "SCH-7",
     .hint = "switches", .clock = VIRTUAL_TIME, .weak_memory = true,
     .claim =
         "A switch that is turned off during a shutdown cancels the timers, whichever is first") {
    static ticker task;
    timers *const set = timers_make(1);
    ticker_once(set, &task, HOUR);
    settle();
    actor *const stopper = timers_spawn_shutdown(set);
    ex_scheduled_pool_keep_delayed(set->scheduled, false);
    join(stopper);
    check(ex_future_is_done(task.future), "both the shutdown and the switch kept the timer");
    check_status(ex_executor_await_termination(set->executor, ex_after(ex_millis(1))), EX_OK,
                 "waiting for a pool whose only timer was swept");
    ticker_check_end(&task, EX_CANCELLED, 1, "the timer");
    timers_finish(set);
}

TEST(the_single_executor_has_no_switches, .points = 1, .rule = "FAC-3 SCH-7", .hint = "switches",
     .claim = "Neither switch of the single executor can be changed") {
    ex_scheduled_pool *single = NULL;
    check_status(ex_single_scheduled_executor_create(&single), EX_OK, "create");
    check_status(ex_scheduled_pool_keep_delayed(single, false), EX_UNSUPPORTED, "keep_delayed");
    check_status(ex_scheduled_pool_keep_periodic(single, true), EX_UNSUPPORTED, "keep_periodic");
    check(atomic_load(&single->keeps_delayed) && !atomic_load(&single->keeps_periodic),
          "the switches of the single executor are not at their defaults");
    check_status(ex_scheduled_pool_close(single), EX_OK, "close");
}
