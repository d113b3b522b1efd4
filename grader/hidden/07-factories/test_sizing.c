/* Step 7, harder: rounding, and sizes at the limit. */
#include <float.h>

#include <executor/factories.h>

#include "harness/harness.h"

static void check_blocking_size(int32_t n, double b, int32_t expected) {
    check_equal(ex_size_for_blocking_work(n, b), expected, "the size for N = %d and b = %.16g", n,
                b);
}

TEST(the_blocking_formula_rounds_to_the_nearest_size, .points = 1, .rule = "SIZE-1",
     .hint = "formulas", .claim = "N / (1 - b) is rounded to the nearest whole number") {
    check_blocking_size(1, 0.3, 1);  /* 1.43 */
    check_blocking_size(1, 0.35, 2); /* 1.54 */
    check_blocking_size(4, 0.25, 5); /* 5.33 */
    check_blocking_size(2, 0.999, 2000);
    check_blocking_size(100000001, 0.5, 200000002); /* more digits than a float has */
    check_blocking_size(1, 0.9999999, 10000000);    /* and so has this b */
}

TEST(no_formula_goes_past_the_largest_pool, .points = 2, .rule = "SIZE-1", .hint = "formulas",
     .claim = "A size is at most EX_MAX_WORKERS, and never overflows on the way there") {
    const int32_t most = EX_MAX_WORKERS;
    check_equal(ex_size_for_cpu_work(most - 2), most - 1, "N + 1 just below the limit");
    check_equal(ex_size_for_io_work(most / 2), most - 1, "2N just below the limit");
    check_equal(ex_size_for_io_work(most / 2 + 1), most, "2N just above the limit");
    const int32_t counts[] = {most, most + 1, INT32_MAX / 2 + 1, INT32_MAX};
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
        check_equal(ex_size_for_cpu_work(counts[i]), most, "N + 1 for N = %d", counts[i]);
        check_equal(ex_size_for_io_work(counts[i]), most, "2N for N = %d", counts[i]);
        check_blocking_size(counts[i], 0.5, most);
        check_blocking_size(counts[i], 1 - DBL_EPSILON, most);
    }
    check_blocking_size(most, 1.3e-9, most); /* the limit + 0.7, which rounds up */
    check_blocking_size(1, 1 - DBL_EPSILON, most);
}
