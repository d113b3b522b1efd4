/* Waiting a moment for a consumer to come back, instead of waking another.
 *
 * To wake a sleeping thread takes longer than a short task does. So a producer with many short
 * tasks does best to give them all to the one consumer that is awake. Nothing here is needed for
 * correctness. Any thread may make any call, with or without a lock. */
#ifndef SUPPORT_COMEBACK_H
#define SUPPORT_COMEBACK_H

#include <stdatomic.h>
#include <stdint.h>

/* All zeros expects nobody. */
typedef struct {
    _Atomic int64_t expected_by_ns;
    atomic_bool is_awaited; /* a producer is spinning, so the consumer should spin too */
} ex_comeback;

/* The three moments of a round: a producer has handed a task to a waiting consumer, that consumer
 * leaves with it, and a consumer arrives for another. */
void ex_comeback_handed(ex_comeback *comeback);
void ex_comeback_left(ex_comeback *comeback);
void ex_comeback_arrived(ex_comeback *comeback);

/* For a producer that holds no lock. Spins while a consumer may be about to arrive: some tens of
 * microseconds at most. A thread whose recent spins came to nothing returns at once. */
void ex_comeback_await(ex_comeback *comeback);

#endif
