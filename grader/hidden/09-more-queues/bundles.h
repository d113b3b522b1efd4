/* The rest of lab 3's contract suite, a few scenarios to a test. The deque and the priority queue
 * leave their waiting to the guard, and the delay queue's has tests of its own. */
#ifndef HIDDEN_MORE_QUEUES_BUNDLES_H
#define HIDDEN_MORE_QUEUES_BUNDLES_H

#include "09-more-queues/tests/kinds.h"

#define ABOUT_wakes_every_waiter                                                                   \
    .rule = "Q-2 Q-1 Q-5", .claim = "No thread sleeps on while there is a task or a place for it"
static inline void suite_wakes_every_waiter(const queue_kind *kind) {
    suite_wakes_every_consumer(kind);
    suite_wakes_every_producer(kind);
    suite_looks_again_after_waking(kind);
    suite_misses_no_wake_up(kind);
}

#define ABOUT_gives_up_when_it_should                                                              \
    .rule = "Q-3 Q-2 Q-1", .clock = VIRTUAL_TIME,                                                  \
    .claim = "A call gives up at its deadline or on an interrupt, and loses nothing"
static inline void suite_gives_up_when_it_should(const queue_kind *kind) {
    suite_checks_the_flag_first(kind);
    suite_waits_until_the_deadline(kind);
    suite_wait_ends_on_interrupt(kind);
}

#define ABOUT_is_safe_in_a_crowd                                                                   \
    .rule = "Q-5 Q-4 Q-6", .weak_memory = true,                                                    \
    .claim = "Calls that race give results that they could have given one at a time"
static inline void suite_is_safe_in_a_crowd(const queue_kind *kind) {
    suite_remove_races_safely(kind);
    suite_size_is_never_stale(kind);
    suite_size_is_a_real_length(kind);
    suite_serves_a_crowd(kind);
}

/* A capacity or a limit is a size_t, and may be far more than the queue will ever hold. */
static inline void check_huge_limits(const queue_kind *kind) {
    const size_t limits[] = {(size_t)1 << 31U, (size_t)1 << 32U, SIZE_MAX - 1};
    for (size_t i = 0; i < 3; i++) {
        ex_queue *const queue = kind->create(limits[i]);
        ex_task out[2];
        check(queue != NULL, "A capacity of %zu gave no queue.", limits[i]);
        offer_keys(queue, (const int64_t[2]){0}, 2);
        check_equal((int64_t)ex_queue_drain(queue, out, limits[i]), 2,
                    "how many of two tasks a drain of up to %zu gave", limits[i]);
        ex_queue_destroy(queue);
    }
}

#define ABOUT_lasts_a_long_run                                                                     \
    .rule = "Q-4 Q-1 Q-2", .long_run = true,                                                       \
    .claim =                                                                                       \
        "A long mix of calls agrees with a plain array, and an emptied queue frees its memory"
static inline void suite_lasts_a_long_run(const queue_kind *kind) {
    suite_agrees_with_a_model(kind);
    suite_gives_memory_back(kind);
    check_huge_limits(kind);
}

#endif
