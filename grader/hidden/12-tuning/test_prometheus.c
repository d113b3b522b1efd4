/* Prometheus text of several pools, and of extreme figures. */
#include "12-tuning/tests/scrape.h"

TEST(pools_share_each_metrics_heading, .points = 1, .rule = "MON-5", .hint = "text",
     .long_run = true,
     .claim = "A metric's lines stand together, and only monitored pools have summaries") {
    ex_named_snapshot pools[] = {busy_pool(""), busy_pool("b")};
    pools[0].snapshot.is_monitored = false;
    pools[1].snapshot.stats.pool_size = 9;
    scrape(pools, 2);
    check_lines("# TYPE executor_workers gauge\n"
                "executor_workers{pool=\"\"} 5\n"
                "executor_workers{pool=\"b\"} 9\n"
                "# HELP executor_active_workers Workers that are busy.\n");
    check_lines("# TYPE executor_task_run_seconds summary\n"
                "executor_task_run_seconds{pool=\"b\",quantile=\"0.5\"} NaN\n");
    scrape(NULL, 0);
    check(strchr(scraped, '{') == NULL, "The text of no pools has a value in it.");
}

TEST(large_figures_are_written_in_full, .points = 1, .rule = "MON-5", .hint = "text",
     .long_run = true, .claim = "No figure or name is cut short, and no bound is +Inf") {
    char name[201] = {0};
    char line[256];
    memset(name, 'n', 200);
    ex_named_snapshot pool = busy_pool(name);
    scrape(&pool, 1);
    (void)snprintf(line, sizeof line, "executor_workers{pool=\"%s\"} 5\n", name);
    check_lines(line);

    pool.name = "a";
    pool.snapshot.stats.queue_capacity = EX_UNBOUNDED;
    pool.snapshot.stats.completed = UINT64_MAX;
    pool.snapshot.stats.load_percent = 1250;
    pool.snapshot.wait.total_ns = 1e20;
    pool.snapshot.wait.count = pool.snapshot.stats.rejected = UINT64_MAX;
    scrape(&pool, 1);
    check_lines("executor_queue_capacity_tasks{pool=\"a\"} +Inf\n");
    check_lines("executor_completed_tasks_total{pool=\"a\"} 18446744073709551615\n");
    check_lines("executor_rejected_tasks_total{pool=\"a\"} 18446744073709551615\n");
    check_lines("executor_task_wait_seconds_count{pool=\"a\"} 18446744073709551615\n");
    check_lines("executor_load_ratio{pool=\"a\"} 12.50\n");
    check_lines("executor_task_wait_seconds_sum{pool=\"a\"} 100000000000.000000000\n");
}
