/* Steps 4 and 5: cancelling, and periodic timers. */
#include "10-scheduled/tests/timer_fixture.h"

TEST(cancel_takes_a_timer_out_at_once, .points = 3, .rule = "SCH-9", .hint = "cancel",
     .clock = VIRTUAL_TIME,
     .claim = "A cancelled timer leaves the queue at once, and the others run on time") {
    static ticker first = {.name = "first"}, second = {.name = "second"};
    timers *const set = timers_make(1);
    ticker_once(set, &first, 10);
    ticker_once(set, &second, 20);
    check(first.future->id != second.future->id, "two timers have the same id");
    check(ex_future_cancel(first.future, false), "cancel of a waiting timer returned false");
    timers_check_queued(set, 1, "after one of two timers was cancelled");
    ticker_check_end(&first, EX_CANCELLED, 1, "the cancelled timer");
    advance(ex_millis(30));
    ticker_check_starts(&second, "20", "the other timer");
    ticker_check_end(&second, EX_OK, 0, "the other timer");
    timers_finish(set);
}

enum {
    FEW = 32,
    MANY = 2048
};

static int never_called(void *arg, void **result) {
    (void)arg;
    (void)result;
    sim_fail("A timer ran an hour early.");
}

/* Returns the work of cancelling 8 of `count` timers, from all over the queue. */
static uint64_t work_to_cancel(timers *set, size_t count) {
    static ex_future *futures[MANY];
    for (size_t i = 0; i < count; i++)
        check_status(ex_schedule(set->scheduled, (ex_callable){.call = never_called},
                                 ex_millis(HOUR + (int64_t)i), &futures[i]),
                     EX_OK, "schedule");
    settle();
    const uint64_t before = sim_work_done();
    for (size_t i = count / 16; i < count; i += count / 8)
        ex_future_cancel(futures[i], false);
    const uint64_t work = sim_work_done() - before;
    for (size_t i = 0; i < count; i++) {
        ex_future_release(futures[i]);
        futures[i] = NULL;
    }
    return work;
}

TEST(cancel_does_not_search, .points = 3, .rule = "SCH-9", .hint = "cancel", .long_run = true,
     .claim = "Cancelling costs O(log n): little more among thousands of timers than among a few") {
    timers *const set = timers_make(1);
    const uint64_t among_few = work_to_cancel(set, FEW);
    const uint64_t among_many = work_to_cancel(set, MANY);
    check(among_many <= 6 * among_few,
          "cancelling took %d times the work among %d timers as among %d",
          (int)(among_many / (among_few + 1)), MANY, FEW);
    timers_finish(set);
}

TEST(a_fixed_rate_keeps_its_beat_and_catches_up, .points = 4, .rule = "SCH-4 SCH-5",
     .hint = "periodic", .clock = VIRTUAL_TIME,
     .claim = "At a fixed rate, each run is due one period after the last was due") {
    static ticker task = {.first_takes_ms = 125, .later_take_ms = 1};
    timers *const set = timers_make(1);
    ticker_at_rate(set, &task, 10, 50);
    advance(ex_millis(220));
    ticker_check_starts(&task, "10 135 136 160 210", "a rate of 50 ms whose first run took 125");
    check_equal(ex_time_between(ex_now(), ex_future_due_time(task.future)).ns, ex_millis(40).ns,
                "the time until the next run is due, in ns");
    check(!ex_future_is_done(task.future), "the future of a periodic timer became done by itself");
    check(ex_future_cancel(task.future, false), "cancel between two runs returned false");
    timers_check_queued(set, 0, "after the cancel");
    ticker_check_end(&task, EX_CANCELLED, 1, "the periodic timer");
    timers_finish(set);
}

TEST(a_fixed_delay_counts_from_the_end_of_a_run, .points = 3, .rule = "SCH-4", .hint = "periodic",
     .clock = VIRTUAL_TIME,
     .claim = "With a fixed delay, each run is due one period after the last ended") {
    static ticker task = {.first_takes_ms = 125, .later_take_ms = 1};
    timers *const set = timers_make(1);
    ticker_with_delay(set, &task, 10, 50);
    advance(ex_millis(300));
    ticker_check_starts(&task, "10 185 236 287", "a delay of 50 ms whose first run took 125");
    timers_finish(set);
    ticker_check_end(&task, EX_CANCELLED, 1, "the periodic timer");
}

TEST(a_periodic_timer_never_overlaps_itself, .points = 3, .rule = "SCH-5", .hint = "references",
     .clock = VIRTUAL_TIME,
     .claim = "Runs that are overdue come one after another, even with an idle worker at hand") {
    static ticker task = {.first_takes_ms = 35, .fails_on_run = 3};
    timers *const set = timers_make(2);
    ex_pool_prestart_all(set->pool);
    ticker_at_rate(set, &task, 0, 10);
    ex_future_release(task.future); /* the pool's reference must be enough */
    task.future = NULL;
    advance(ex_millis(50));
    ticker_check_starts(&task, "0 35 35", "a rate of 10 ms whose first run took 35");
    check_equal(tally_get(&task.drops), 1, "the number of drops after its third run failed");
    timers_finish(set);
}

TEST(a_failure_ends_a_periodic_timer_and_is_reported, .points = 4, .rule = "SCH-6",
     .hint = "failure", .clock = VIRTUAL_TIME,
     .claim = "A failed run is the last; the future and the handler both learn of it") {
    static ticker task = {.fails_on_run = 2};
    timers *const set = timers_make(1);
    ticker_at_rate(set, &task, 10, 10);
    checkpoint_arm(&set->in_handler);
    advance(ex_millis(20));
    check_equal(ex_future_failure(task.future), TICKER_FAILURE,
                "the failure in the future, by the time that the handler is told");
    checkpoint_release(&set->in_handler);
    advance(ex_millis(30));
    ticker_check_starts(&task, "10 20", "a timer whose second run fails");
    check_equal(tally_get(&set->reports), 1, "the number of calls of the failure handler");
    check_equal(tally_get(&set->reported), TICKER_FAILURE, "the failure given to the handler");
    check_equal(tally_get(&set->factory.asked), 1, "the number of workers ever started");
    check_equal(ex_time_between(ex_future_due_time(task.future), ex_now()).ns, ex_millis(30).ns,
                "the time since the due time of a timer whose last run was 30 ms ago, in ns");
    ticker_check_end(&task, EX_FAILED, 1, "the failed timer");
    timers_finish(set);
}

TEST(a_cancel_during_a_run_makes_it_the_last, .points = 2, .rule = "SCH-6 FUT-7", .hint = "failure",
     .clock = VIRTUAL_TIME,
     .claim = "A timer that is cancelled while it runs is dropped when that run ends") {
    static ticker task = {.first_takes_ms = 20};
    timers *const set = timers_make(1);
    ticker_at_rate(set, &task, 0, HOUR);
    advance(ex_millis(10));
    check(ex_future_cancel(task.future, false), "cancel during a run returned false");
    advance(ex_millis(10));
    timers_check_queued(set, 0, "when the run has ended");
    ticker_check_end(&task, EX_CANCELLED, 1, "the cancelled timer");
    timers_finish(set);
}

TEST(no_memory_for_the_next_run_is_a_failure, .points = 2, .rule = "SCH-6", .hint = "failure",
     .clock = VIRTUAL_TIME,
     .claim = "A periodic timer that cannot be queued again fails with EX_NO_MEMORY, and says so") {
    static ticker task;
    timers *const set = timers_make(1);
    ticker_with_delay(set, &task, 10, 10);
    tally_set(&set->out_of_memory, true);
    advance(ex_millis(30));
    check_equal(ex_future_failure(task.future), EX_NO_MEMORY, "the failure in the future");
    check_equal(tally_get(&set->reported), EX_NO_MEMORY, "the failure given to the handler");
    ticker_check_end(&task, EX_FAILED, 1, "the timer");
    timers_finish(set);
}
