/* The ways in, under races and in corners. */
#include "10-scheduled/tests/timer_fixture.h"

typedef struct {
    timers *set;
    ticker task;
    ex_status status;
} attempt;

static void schedule_periodic(void *arg) {
    attempt *const mine = arg;
    mine->status = ex_schedule_at_fixed_rate(mine->set->scheduled, ticker_callable(&mine->task),
                                             ex_millis(HOUR), ex_millis(HOUR), &mine->task.future);
}

TEST(a_timer_that_races_a_shutdown_is_refused_or_cancelled, .points = 2, .rule = "SCH-8 TASK-1",
     .hint = "admit", .clock = VIRTUAL_TIME,
     .claim = "A periodic timer that races a shutdown is rejected, or accepted and cancelled") {
    static attempt mine;
    timers *const set = mine.set = timers_make(1);
    actor *const submitter = spawn("submitter", schedule_periodic, &mine);
    ex_executor_shutdown(set->executor);
    join(submitter);
    timers_check_state(set, EX_TERMINATED, "after a shutdown with only a periodic timer");
    if (mine.status == EX_OK) {
        ticker_check_end(&mine.task, EX_CANCELLED, 1, "the accepted timer");
    } else {
        check_status(mine.status, EX_REJECTED, "a schedule that lost to the shutdown");
        check_equal(tally_get(&mine.task.drops), 0, "the number of drops of a rejected timer");
    }
    timers_finish(set);
}

TEST(racing_submitters_share_the_one_worker, .points = 1, .rule = "SCH-2", .hint = "create",
     .clock = VIRTUAL_TIME,
     .claim = "With core 0, racing submitters start one worker between them") {
    static attempt mine, theirs;
    timers *const set = mine.set = theirs.set = timers_make(0);
    actor *const submitter = spawn("submitter", schedule_periodic, &theirs);
    schedule_periodic(&mine);
    join(submitter);
    check_pool(set->pool, 1, 2, "after two timers were set at once");
    timers_finish(set);
    ticker_check_end(&mine.task, EX_CANCELLED, 1, "one timer");
    ticker_check_end(&theirs.task, EX_CANCELLED, 1, "the other timer");
}

TEST(a_worker_is_needed_only_if_there_is_none, .points = 1, .rule = "SCH-2 TASK-1", .hint = "admit",
     .clock = VIRTUAL_TIME,
     .claim = "With no thread to be had, a timer is refused only if the pool has no worker") {
    static ticker first, second, never;
    timers *const set = timers_make(2);
    tally_set(&set->factory.refusals, ALWAYS);
    check_status(ex_schedule(set->scheduled, ticker_callable(&first), ex_millis(10), &first.future),
                 EX_NO_THREAD, "schedule when no worker can start");
    check_pool(set->pool, 0, 0, "after that refusal");
    check_equal((int64_t)atomic_load(&set->pool->rejected), 0, "the pool's count of rejections");
    tally_set(&set->factory.refusals, 0);
    ticker_once(set, &first, 10);
    tally_set(&set->factory.refusals, ALWAYS);
    ticker_once(set, &second, 10);
    advance(ex_millis(10));
    ticker_check_end(&first, EX_OK, 0, "the first timer");
    ticker_check_end(&second, EX_OK, 0, "a timer for which no second worker could start");
    tally_set(&set->factory.refusals, 0);
    ticker_once(set, &never, INT64_MAX);
    check_pool(set->pool, 2, 1, "after one more timer, however distant, with threads to be had");
    timers_finish(set);
    ticker_check_end(&never, EX_CANCELLED, 1, "a timer that was never due");
}

TEST(
    execute_takes_its_turn_among_the_timers, .points = 2, .rule = "SCH-3 SCH-1", .hint = "admit",
    .clock = VIRTUAL_TIME,
    .claim = "An executed task comes after overdue timers, before later ones, and can be removed") {
    static ticker busy = {.first_takes_ms = 30}, overdue = {.name = "overdue"},
                  later = {.name = "later", .fails_on_run = 1};
    static probe plain = {.name = "plain"}, removed = {.name = "removed"};
    timers *const set = timers_make(1);
    ticker_once(set, &busy, 0);
    ticker_once(set, &overdue, 10);
    ticker_once(set, &later, 25);
    advance(ex_millis(20));
    ex_task_id id = 0;
    ex_task back;
    check_status(ex_executor_execute(set->executor, probe_task(&plain)), EX_OK, "execute");
    check_status(ex_executor_execute_tracked(set->executor, probe_task(&removed), &id), EX_OK,
                 "execute");
    check(ex_executor_remove(set->executor, id, &back) && back.arg == &removed,
          "the id from execute did not remove that task");
    advance(ex_millis(10));
    check_text(journal(), "overdue plain later", "the tasks that have run");
    check_equal(tally_get(&set->hook_failure), TICKER_FAILURE, "the failure that the hook saw");
    check_equal(tally_get(&set->reports), 0, "the number of reports of a one-shot's failure");
    ticker_check_end(&busy, EX_OK, 0, "a timer that ran");
    ticker_check_end(&overdue, EX_OK, 0, "a timer that ran");
    ticker_check_end(&later, EX_FAILED, 0, "a one-shot timer that failed");
    timers_finish(set);
}

static void schedule_and_cancel_interrupted(void *arg) {
    static ticker task;
    ex_thread_interrupt(ex_thread_current());
    ticker_once(arg, &task, HOUR);
    ex_future_cancel(task.future, false);
    check(ex_clear_interrupt(), "schedule or cancel cleared the interrupt flag");
    ticker_check_end(&task, EX_CANCELLED, 1, "the timer");
}

TEST(a_warm_pool_schedules_without_the_main_lock, .points = 1, .rule = "SCH-1 SCH-9",
     .hint = "admit", .clock = VIRTUAL_TIME,
     .claim = "On a warm pool, schedule and cancel need neither the main lock nor a clear flag") {
    timers *const set = timers_make(1);
    ex_pool_prestart_all(set->pool);
    settle();
    pthread_mutex_lock(&set->pool->main_lock);
    actor *const submitter = spawn("submitter", schedule_and_cancel_interrupted, set);
    settle();
    check(has_finished(submitter), "schedule or cancel waits for the main lock");
    pthread_mutex_unlock(&set->pool->main_lock);
    join(submitter);
    timers_finish(set);
}
