/* See cmocka.h. */
#include "cmocka.h"

#include <stdio.h>
#include <stdlib.h>

void require(bool holds, const char *claim, const char *file, int line) {
    if (holds)
        return;
    (void)fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, claim);
    _Exit(EXIT_FAILURE);
}

int run_tests(const struct CMUnitTest *tests, size_t count) {
    const char *skipped = getenv("SKIP_TEST");
    size_t passed = 0;
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        if (skipped != NULL && strcmp(test->name, skipped) == 0)
            continue;
        void *state = test->initial_state;
        (void)fprintf(stderr, "%s\n", test->name);
        test->test_func(&state);
        passed++;
    }
    (void)fprintf(stderr, "%zu passed, %zu skipped\n", passed, count - passed);
    return passed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
