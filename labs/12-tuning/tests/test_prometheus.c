/* Step 8: Prometheus text. */
#include "12-tuning/tests/scrape.h"

TEST(each_figure_has_its_line, .points = 2, .rule = "MON-5", .hint = "text", .long_run = true,
     .claim = "Each metric has a HELP line, a TYPE line and its value") {
    const ex_named_snapshot pool = busy_pool("web");
    scrape(&pool, 1);
    check_lines("# HELP executor_core_workers The core size.\n"
                "# TYPE executor_core_workers gauge\n"
                "executor_core_workers{pool=\"web\"} 2\n");
    check_lines("executor_max_workers{pool=\"web\"} 80\n");
    check_lines("executor_workers{pool=\"web\"} 5\n");
    check_lines("executor_active_workers{pool=\"web\"} 4\n");
    check_lines("executor_largest_workers{pool=\"web\"} 6\n");
    check_lines("executor_load_ratio{pool=\"web\"} 0.05\n");
    check_lines("executor_queued_tasks{pool=\"web\"} 7\n");
    check_lines("executor_queue_capacity_tasks{pool=\"web\"} 100\n");
    check_lines("executor_completed_tasks_total{pool=\"web\"} 900\n");
    check_lines("# TYPE executor_rejected_tasks_total counter\n"
                "executor_rejected_tasks_total{pool=\"web\"} 11\n");
}

TEST(timings_are_summaries_in_seconds, .points = 2, .rule = "MON-5", .hint = "text",
     .long_run = true,
     .claim = "A summary has three quantiles, NaN if unknown, a sum and a count") {
    const ex_named_snapshot pool = busy_pool("web");
    scrape(&pool, 1);
    check_lines("# TYPE executor_task_wait_seconds summary\n"
                "executor_task_wait_seconds{pool=\"web\",quantile=\"0.5\"} 0.000000025\n"
                "executor_task_wait_seconds{pool=\"web\",quantile=\"0.95\"} 0.040000000\n"
                "executor_task_wait_seconds{pool=\"web\",quantile=\"0.99\"} 1.500000000\n"
                "executor_task_wait_seconds_sum{pool=\"web\"} 12.000000000\n"
                "executor_task_wait_seconds_count{pool=\"web\"} 904\n");
    check_lines("executor_task_run_seconds{pool=\"web\",quantile=\"0.99\"} NaN\n"
                "executor_task_run_seconds_sum{pool=\"web\"} 4.500000000\n"
                "executor_task_run_seconds_count{pool=\"web\"} 900\n");
}

TEST(a_pools_name_is_escaped, .points = 2, .rule = "MON-5", .hint = "text", .long_run = true,
     .claim = "A backslash, a quote and a line feed in a name are escaped, and nothing else is") {
    const ex_named_snapshot pool = busy_pool("a\\b \"c\"\n100%d\r\t\xc3\xa9");
    scrape(&pool, 1);
    check_lines("executor_workers{pool=\"a\\\\b \\\"c\\\"\\n100%d\r\t\xc3\xa9\"} 5\n");
}

TEST(a_short_buffer_gets_the_start_of_the_text, .points = 1, .rule = "MON-5", .hint = "text",
     .long_run = true, .claim = "The text is cut to fit, and its whole length is still returned") {
    static char cut[sizeof scraped];
    const ex_named_snapshot pool = busy_pool("web");
    const size_t length = scrape(&pool, 1);
    check_equal((int64_t)ex_prometheus_text(NULL, 0, &pool, 1), (int64_t)length,
                "the length returned for no buffer");
    const size_t capacities[] = {1, 100, length, length + 1};
    for (size_t i = 0; i < 4; i++) {
        const size_t capacity = capacities[i];
        memset(cut, '~', sizeof cut);
        check_equal((int64_t)ex_prometheus_text(cut, capacity, &pool, 1), (int64_t)length,
                    "the length returned for a buffer of %zu bytes", capacity);
        check(cut[capacity] == '~', "A buffer of %zu bytes was overrun.", capacity);
        check(cut[capacity - 1] == '\0' && memcmp(cut, scraped, capacity - 1) == 0,
              "A buffer of %zu bytes does not hold the start of the text and a '\\0'.", capacity);
    }
}
