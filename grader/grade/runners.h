/* Hands tests to running test programs, one at a time as each becomes free.
 *
 * A program forks for each test, so Valgrind starts once for many tests. Which runner gets which
 * test changes from run to run, but no result depends on that. */
#ifndef GRADE_RUNNERS_H
#define GRADE_RUNNERS_H

#include "common/process.h"
#include "grade/verdict.h"

/* The tests that go through one stage. */
typedef struct {
    stage stage;
    command program;    /* without its output and the arguments that connect it to us */
    bool slow_to_start; /* a second runner pays only if many tests wait */
    test **tests;
    size_t count;

    /* Set by runners_run. */
    size_t started, runners;
    const char *breakdown; /* why a runner gave no record; the rest of the batch is then dropped */
} batch;

typedef enum {
    GO_ON,
    RUN_AGAIN,   /* the same test */
    BROKEN_DOWN, /* the batch cannot be run */
    STOP_ALL,
} next_step;

/* Takes over `record`. */
typedef next_step record_listener(const batch *from, test *subject, json_t *record, void *context);

void runners_run(batch *batches, size_t count, size_t width, record_listener *listener,
                 void *context);

#endif
