/* The little of cmocka that the scheduler's tests use. Debian has cmocka for arm64 only through
 * multiarch, which a check must not turn on for the whole machine.
 *
 * The first failure ends the program. The test that SKIP_TEST names is not run. */
#ifndef TESTS_ARM64_CMOCKA_H
#define TESTS_ARM64_CMOCKA_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    void *initial_state;
};

#define cmocka_unit_test(function)                                                                 \
    { .name = #function, .test_func = (function) }

#define assert_true(claim) require((claim), #claim, __FILE__, __LINE__)
#define assert_int_equal(one, other) assert_true((one) == (other))
#define assert_string_equal(one, other) assert_true(strcmp((one), (other)) == 0)
#define assert_memory_equal(one, other, size) assert_true(memcmp((one), (other), (size)) == 0)
#define _cmocka_run_group_tests(group, tests, count, set_up, tear_down) run_tests((tests), (count))

void require(bool holds, const char *claim, const char *file, int line);
int run_tests(const struct CMUnitTest *tests, size_t count);

#endif
