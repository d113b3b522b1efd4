/* A scheduled pool for tests, and a callable that records when it ran. Times are milliseconds of
 * virtual time since the test began. */
#ifndef SCHEDULED_TESTS_TIMER_FIXTURE_H
#define SCHEDULED_TESTS_TIMER_FIXTURE_H

#include <executor/internal/scheduled.h>

#include "04-execute/tests/pool_fixture.h"

enum {
    MINUTE = 60 * 1000,
    HOUR = 60 * MINUTE,
    TICKER_FAILURE = 42,
    TICKER_STARTS = 12
};

/* ---- The pool: one to a test ---- */

typedef struct {
    ex_scheduled_pool *scheduled;
    ex_pool *pool;
    ex_executor *executor;

    test_factory factory;
    checkpoint before_run;                /* a worker has taken a task and not yet run it */
    checkpoint before_offer, after_offer; /* in the queue */
    checkpoint in_handler;                /* of failures */
    tally out_of_memory;                  /* while this is set, offers fail */
    tally reports, reported;              /* the failure handler's calls, and its last failure */
    tally hook_failure;                   /* the last that ex_task_failure showed the after hook */
    tally terminations;
} timers;

timers *timers_make(int32_t core_size);

/* Lets the workers do what is due, drops the rest and closes the pool, without the sweep. */
void timers_finish(timers *set);

/* Settles, and checks. */
void timers_check_state(timers *set, ex_run_state expected, const char *when);
void timers_check_queued(timers *set, size_t expected, const char *when);

/* Call ex_executor_shutdown on a thread of its own. */
actor *timers_spawn_shutdown(timers *set);

/* ---- A callable ----
 * It fails the test if it overlaps itself, runs after its drop, is dropped twice or during a run,
 * or is called with a mutex held. Runs 1, 3, 5 and so on make a result that must be freed. */

typedef struct {
    /* Set these first. */
    const char *name;       /* if set, the journal gets it at each run */
    int64_t first_takes_ms; /* the first run sleeps this long, and fails if interrupted */
    int64_t later_take_ms;  /* likewise each later one */
    int64_t fails_on_run;   /* counting from 1; it returns TICKER_FAILURE */

    checkpoint in_run, in_drop;
    tally runs, running, drops;
    tally started_ms[TICKER_STARTS];
    int64_t unguarded; /* written by each run and the drop, so these must be ordered */
    ex_future *future;
} ticker;

ex_callable ticker_callable(ticker *task);

/* Schedule it, fail the test unless that succeeds, and show its future's state in traces. */
void ticker_once(timers *set, ticker *task, int64_t delay_ms);
void ticker_at_rate(timers *set, ticker *task, int64_t delay_ms, int64_t period_ms);
void ticker_with_delay(timers *set, ticker *task, int64_t delay_ms, int64_t period_ms);

/* Checks the times at which its runs have started so far: "10 20 30", or "" for none. */
void ticker_check_starts(const ticker *task, const char *expected, const char *what);

/* Checks that it has stopped, what get says and how often it was dropped. Releases its future. */
void ticker_check_end(ticker *task, ex_status outcome, int64_t drops, const char *what);

#endif
