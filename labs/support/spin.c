/* Memory on cache lines of its own, and short waits that do not sleep. */
#include "support/spin.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <executor/clock.h>

enum {
    LOCK_YIELDS = EX_SPIN_LIMIT / 500,
    CATCH_UP_PAUSES = EX_SPIN_LIMIT / 40,
    SPIN_MICROS = 40, /* about the cost of sleeping and being woken */
    PENALTY_GROWTH = 8,
    MOST_PENALTY = 1024,
    CONTENTION_PENALTY = 16
};

/* A spin fails when there is no work, or when the thread that it waits for needs this very
 * processor. Either is likely to last, so after a failure a thread sleeps at once in its next few
 * waits, and in more of them after each further failure. Then it tries a spin again. */
static _Thread_local struct {
    int32_t penalty;    /* how many waits the latest failure cost */
    int32_t skips_left; /* how many of those are still to come */
} history;

void *ex_alloc_aligned(size_t size) {
    if (size > SIZE_MAX - EX_CACHE_LINE)
        return NULL;
    const size_t rounded = (size + EX_CACHE_LINE - 1) / EX_CACHE_LINE * EX_CACHE_LINE;
    void *memory = aligned_alloc(EX_CACHE_LINE, rounded);
    return memory == NULL ? NULL : memset(memory, 0, rounded);
}

bool ex_spin_until(bool (*ready)(void *arg), void *arg) {
    if (EX_SPIN_LIMIT == 0)
        return false;
    if (history.skips_left > 0) {
        history.skips_left--;
        return false;
    }
    const ex_deadline end = ex_after(ex_micros(SPIN_MICROS));
    for (int32_t spins = 0; spins < EX_SPIN_LIMIT && !ex_has_passed(end); spins++) {
        if (ready(arg)) {
            history.penalty /= 2;
            return true;
        }
        ex_pause();
    }
    const int32_t grown = (history.penalty + 1) * PENALTY_GROWTH;
    history.skips_left = history.penalty = grown < MOST_PENALTY ? grown : MOST_PENALTY;
    return false;
}

void ex_note_contention(void) {
    if (history.skips_left < CONTENTION_PENALTY)
        history.skips_left = CONTENTION_PENALTY;
}

void ex_lock_contended(pthread_mutex_t *mutex) {
    ex_note_contention();
    for (int32_t tries = 0; tries < LOCK_YIELDS; tries++) {
        ex_yield();
        if (pthread_mutex_trylock(mutex) == 0)
            return;
    }
    pthread_mutex_lock(mutex);
}

void ex_let_other_end_work(void) {
    for (int32_t pauses = 0; pauses < CATCH_UP_PAUSES; pauses++)
        ex_pause();
}
