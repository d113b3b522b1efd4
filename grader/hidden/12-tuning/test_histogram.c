/* The histogram's tail. */
#include <executor/internal/histogram.h>

#include "harness/harness.h"

TEST(one_slow_value_in_a_hundred_is_not_p99, .points = 2, .rule = "MON-1", .hint = "rank",
     .long_run = true, .claim = "Each value counts, and no percentile is above the maximum") {
    static ex_histogram histogram;
    ex_histogram_add(&histogram, ex_millis(1000));
    for (int32_t i = 0; i < 297; i++)
        ex_histogram_add(&histogram, ex_nanos(5));
    ex_histogram_add(&histogram, ex_millis(999));
    ex_histogram_add(&histogram, ex_millis(999));
    check_equal(ex_histogram_percentile(&histogram, 99).ns, 5, "p99 with 3 slow values in 300");
    check_equal(ex_histogram_percentile(&histogram, 100).ns, ex_millis(1000).ns, "p100");
    ex_histogram_add(&histogram, ex_millis(999));
    check(ex_histogram_percentile(&histogram, 99).ns >= ex_millis(999).ns,
          "With 4 slow values in 301, p99 should be a slow one.");

    /* As if each value had come 2^32 times. */
    histogram.count <<= 32U;
    for (size_t i = 0; i < EX_BUCKETS; i++)
        histogram.buckets[i] <<= 32U;
    check_equal(ex_histogram_percentile(&histogram, 98).ns, 5, "p98 of a trillion values");
    check(ex_histogram_percentile(&histogram, 99).ns >= ex_millis(999).ns,
          "With a trillion values in the same proportions, p99 should still be a slow one.");
}
