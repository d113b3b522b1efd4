/* Steps 6 and 7: a monitored pool and its snapshots. */
#include "12-tuning/tests/tuned.h"

static int note_before(void *context, const ex_task *task) {
    check(context == &the && sim_locks_held() == 0,
          "The before hook was called with the wrong context, or with a mutex held.");
    note("before");
    return task->arg == &the.tasks[1] ? 5 : 0;
}

static int note_after(void *context, const ex_task *task, int failure) {
    check(context == &the && task->arg == &the.tasks[0] && sim_locks_held() == 0,
          "The after hook was called with the wrong context or task, or with a mutex held.");
    note("after=%d", failure);
    return 9;
}

static void note_terminated(void *context) {
    check(context == &the, "The terminated hook was called with the wrong context.");
    note("terminated");
}

static void note_failure(void *context, int failure) {
    (void)context;
    note("failure=%d", failure);
}

TEST(a_monitored_pool_keeps_the_users_hooks, .points = 3, .rule = "MON-2 RUN-3 RUN-4",
     .hint = "wrapping",
     .claim = "The user's hooks get their own context, and their results count") {
    open_monitored_pool(1, (ex_hooks){note_before, note_after, note_terminated, &the});
    the.pool->on_failure.handle = note_failure;
    the.tasks[0].name = "A";
    the.tasks[0].failure = 3;
    the.tasks[1].name = "B";
    for (size_t i = 0; i < 2; i++) {
        must_execute(the.pool, &the.tasks[i]);
        settle();
    }
    close_pool();
    check_text(journal(), "before A after=3 failure=9 before drop:B failure=5 terminated",
               "the events");
}

static void submit_two(void *ids) {
    static const ex_task task = {.run = sleep_for};
    for (size_t i = 0; i < 2; i++)
        ex_pool_execute_tracked(the.pool, task, (ex_task_id *)ids + i);
}

TEST(tasks_of_one_instant_get_different_ids, .points = 3, .rule = "MON-2 REM-1", .hint = "arrival",
     .claim = "A monitored pool never gives two tasks one id, even when the clock stands still") {
    ex_task_id ids[4] = {0};
    open_monitored_pool(1, (ex_hooks){0});
    submit_gated(1);
    actor *const rival = spawn("rival", submit_two, &ids[2]);
    submit_two(&ids[0]);
    join(rival);
    for (size_t i = 0; i < 4; i++) {
        ex_task task;
        for (size_t j = 0; j < i; j++)
            check(ids[i] != ids[j], "Two tasks got the same id, so remove could take either.");
        check(ids[i] != 0 && ex_pool_remove(the.pool, ids[i], &task), "A task has no usable id.");
    }
    close_pool();
}

TEST(a_monitored_pool_is_made_whole_or_not_at_all, .points = 2, .rule = "MON-2 EXEC-1 TASK-3",
     .hint = "wrapping", .faults = true,
     .claim = "A monitored pool that cannot be made leaks nothing and calls no hook") {
    ex_pool_config config = {.queue = ex_array_queue_new(1),
                             .hooks = {.terminated = note_terminated, .context = &the}};
    the.pool = (ex_pool *)&the;
    check_status(ex_pool_create_monitored(&config, &the.pool), EX_INVALID, "a max of 0");
    check(the.pool == NULL, "A creation that was refused did not set *pool to NULL.");
    check_status(ex_pool_create_monitored(NULL, &the.pool), EX_INVALID, "a null config");
    config.max_size = 1;
    config.queue = ex_array_queue_new(1);
    check_status(ex_pool_create_monitored(&config, NULL), EX_INVALID, "a null place for the pool");

    config.queue = ex_array_queue_new(1);
    the.pool = (ex_pool *)&the;
    arm_faults();
    const ex_status status = ex_pool_create_monitored(&config, &the.pool);
    disarm_faults();
    check_status(status, sim_fault_fired() ? EX_NO_MEMORY : EX_OK, "creating a monitored pool");
    check((status == EX_OK) == (the.pool != NULL), "*pool should be NULL just after an error.");
    check_text(journal(), "", "the hooks called while making a pool");
    ex_pool_close(the.pool);
}

TEST(a_snapshot_shows_wait_and_run_times, .points = 3, .rule = "MON-3", .hint = "arrival",
     .clock = VIRTUAL_TIME, .claim = "Each task's time in the queue and on its worker is counted") {
    ex_duration runs[] = {ex_millis(100), ex_millis(300), ex_millis(200)};
    open_monitored_pool(1, (ex_hooks){0});
    advance(ex_seconds(5));
    for (size_t i = 0; i < 3; i++)
        submit_sleeper(&runs[i]);
    advance(ex_seconds(1));
    const ex_pool_snapshot now = ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW);
    check(now.is_monitored, "is_monitored is false for a monitored pool.");
    check_equal((int64_t)now.stats.completed, 3, "stats.completed");
    check_equal((int64_t)now.wait.count, 3, "wait.count");
    check_equal((int64_t)now.run.count, 3, "run.count");
    check_time(now.wait.p50, 100, "With waits of 0, 100 and 400 ms, wait.p50");
    check_time(now.wait.max, 400, "With waits of 0, 100 and 400 ms, wait.max");
    check_time(now.run.p50, 200, "With runs of 100, 300 and 200 ms, run.p50");
    check_time(now.run.p99, 300, "With runs of 100, 300 and 200 ms, run.p99");
    check_total(&now.wait, 500, "the total wait");
    check_total(&now.run, 600, "the total run time");
    close_pool();
}

TEST(a_new_window_forgets_percentiles_but_not_totals, .points = 2, .rule = "MON-4",
     .hint = "window", .clock = VIRTUAL_TIME,
     .claim = "After EX_NEW_WINDOW the percentiles are of later tasks only") {
    ex_duration slow = ex_millis(900);
    ex_duration quick = ex_millis(10);
    open_monitored_pool(1, (ex_hooks){0});
    submit_sleeper(&slow);
    advance(ex_seconds(1));
    ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW);
    check_time(ex_pool_take_snapshot(the.pool, EX_NEW_WINDOW).run.p50, 900,
               "In the snapshot that ends the first window, run.p50");
    submit_sleeper(&quick);
    advance(ex_seconds(1));
    const ex_pool_snapshot now = ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW);
    check_equal((int64_t)now.wait.in_window, 1, "wait.in_window in the second window");
    check_equal((int64_t)now.run.in_window, 1, "run.in_window in the second window");
    check_time(now.run.p99, 10, "In the second window, run.p99");
    check_time(now.run.max, 10, "In the second window, run.max");
    check_equal((int64_t)now.run.count, 2, "run.count, which covers both windows");
    check_total(&now.run, 910, "the total run time of both windows");
    close_pool();
}

TEST(each_time_falls_in_one_window, .points = 2, .rule = "MON-4", .hint = "window",
     .claim = "Snapshots that race with workers lose no time and count none twice") {
    open_monitored_pool(2, (ex_hooks){0});
    must_execute(the.pool, &the.tasks[0]);
    must_execute(the.pool, &the.tasks[1]);
    const ex_pool_snapshot first = ex_pool_take_snapshot(the.pool, EX_NEW_WINDOW);
    settle();
    const ex_pool_snapshot second = ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW);
    check_equal((int64_t)(first.wait.in_window + second.wait.in_window), 2,
                "the number of waits in the two windows together");
    check_equal((int64_t)(first.run.in_window + second.run.in_window), 2,
                "the number of runs in the two windows together");
    check_equal((int64_t)second.run.count, 2, "run.count");
    check_time(second.wait.max, 0, "For tasks that started at once, wait.max");
    check_total(&second.wait, 0, "the total wait of tasks that started at once");
    check(second.wait.total_ns >= 0, "The total wait is negative.");
    close_pool();
}

static void leave_alone(void *context) {
    (void)context;
}

TEST(an_ordinary_pool_has_a_snapshot_with_no_timings, .points = 2, .rule = "MON-3",
     .hint = "window", .claim = "A pool that is not monitored has stats and nothing more") {
    open_pool(1, 1, NULL);
    for (int32_t extended = 0; extended < 2; extended++) {
        const ex_pool_snapshot now = ex_pool_take_snapshot(the.pool, EX_NEW_WINDOW);
        check(!now.is_monitored && now.wait.count == 0 && now.run.p99.ns == 0,
              "A pool with %s extension has timings.", extended ? "some other" : "no");
        check_equal(now.stats.core_size, 1, "stats.core_size");
        the.pool->extension = (ex_pool_extension){.on_free = leave_alone, .context = &the.gate};
    }
    close_pool();
}
