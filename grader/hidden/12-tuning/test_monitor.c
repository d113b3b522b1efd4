/* A monitored pool with several threads at work, and with many tasks. */
#include "12-tuning/tests/tuned.h"

enum {
    REFUSED = 1 /* as a task's key */
};

static int slow_before(void *context, const ex_task *task) {
    return task->key == REFUSED ? 1 : sleep_for(context);
}

static int slow_after(void *context, const ex_task *task, int failure) {
    return slow_before(context, task) + failure;
}

TEST(overlapping_tasks_are_timed_apart, .points = 2, .rule = "MON-3", .hint = "wrapping",
     .clock = VIRTUAL_TIME,
     .claim = "Each worker times its own task, and the user's hooks are in neither time") {
    ex_duration in_hook = ex_millis(50);
    ex_duration runs[] = {ex_millis(800), ex_millis(100)};
    open_monitored_pool(2, (ex_hooks){slow_before, slow_after, NULL, &in_hook});
    submit_sleeper(&runs[0]);
    settle();
    check_equal((int64_t)ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW).wait.count, 1,
                "wait.count while the first task's before hook runs");
    advance(ex_millis(300));
    submit_sleeper(&runs[1]);
    advance(ex_seconds(1));
    const ex_pool_snapshot now = ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW);
    check_total(&now.run, 900, "the total run time of tasks of 800 and 100 ms");
    check_total(&now.wait, 0, "the total wait of tasks that started at once");
    the.tasks[0].failure = 1;
    must_execute(the.pool, &the.tasks[0]);
    advance(ex_seconds(1));
    check_equal((int64_t)ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW).run.count, 3,
                "run.count after a third task, which failed");
    ex_pool_execute(the.pool, (ex_task){.run = sleep_for, .arg = &runs[1], .key = REFUSED});
    settle();
    check_equal((int64_t)ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW).wait.count, 4,
                "wait.count after a fourth task, which the before hook refused");
    close_pool();
}

TEST(the_three_percentiles_differ, .points = 1, .rule = "MON-3 MON-2", .hint = "window",
     .clock = VIRTUAL_TIME, .long_run = true,
     .claim = "Each pool has its own p50, p95 and p99, in a fixed amount of memory") {
    ex_duration runs[] = {ex_millis(1), ex_millis(10), ex_millis(100), ex_millis(1000)};
    open_monitored_pool(1, (ex_hooks){0});
    ex_pool *const other = the.pool;
    const size_t before = sim_heap_bytes();
    open_monitored_pool(1, (ex_hooks){0});
    check(sim_heap_bytes() - before < (size_t)64 * 1024, "A monitored pool takes over 64 KiB.");
    for (int32_t i = 0; i < 100; i++)
        submit_sleeper(&runs[(i >= 50) + (i >= 95) + (i >= 99)]);
    advance(ex_seconds(10));
    const ex_timings run = ex_pool_take_snapshot(the.pool, EX_KEEP_WINDOW).run;
    check_time(run.p50, 1, "run.p50");
    check_time(run.p95, 10, "run.p95");
    check_time(run.p99, 100, "run.p99");
    check_equal(run.max.ns, runs[3].ns, "run.max");
    check_equal((int64_t)ex_pool_take_snapshot(other, EX_KEEP_WINDOW).run.count, 0,
                "run.count of another pool, which had no task");
    finish_pool(other);
    close_pool();
}
