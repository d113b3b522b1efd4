/* Memory on cache lines of its own, and short waits that do not sleep. */
#include "support/spin.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <executor/clock.h>

enum {
    LOCK_RETRIES = 2,
    RETRY_PAUSES = 12,
    LOCK_YIELDS = EX_SPIN_LIMIT / 500,
    CATCH_UP_PAUSES = EX_SPIN_LIMIT / 40,
    SPIN_MICROS = 40, /* about the cost of sleeping and being woken */
    PENALTY_GROWTH = 8,
    MOST_PENALTY = 1024,
    CONTENTION_PENALTY = 16
};

static _Thread_local ex_spin_history waits;

void *ex_alloc_aligned(size_t size) {
    if (size > SIZE_MAX - EX_CACHE_LINE)
        return NULL;
    const size_t rounded = (size + EX_CACHE_LINE - 1) / EX_CACHE_LINE * EX_CACHE_LINE;
    void *memory = aligned_alloc(EX_CACHE_LINE, rounded);
    return memory == NULL ? NULL : memset(memory, 0, rounded);
}

bool ex_spin_is_worth_trying(ex_spin_history *history) {
    if (history->skips_left == 0)
        return true;
    history->skips_left--;
    return false;
}

bool ex_spin_record(ex_spin_history *history, bool succeeded) {
    const int32_t grown = (history->penalty + 1) * PENALTY_GROWTH;
    if (succeeded)
        history->penalty /= 2;
    else
        history->skips_left = history->penalty = grown < MOST_PENALTY ? grown : MOST_PENALTY;
    return succeeded;
}

bool ex_spin_until(bool (*ready)(void *arg), void *arg) {
    if (EX_SPIN_LIMIT == 0 || !ex_spin_is_worth_trying(&waits))
        return false;
    const ex_deadline end = ex_after(ex_micros(SPIN_MICROS));
    for (int32_t spins = 0; spins < EX_SPIN_LIMIT && !ex_has_passed(end); spins++) {
        if (ready(arg))
            return ex_spin_record(&waits, true);
        ex_pause();
    }
    return ex_spin_record(&waits, false);
}

void ex_expect_news(void) {
    waits.skips_left = 0;
}

void ex_note_contention(void) {
    if (waits.skips_left < CONTENTION_PENALTY)
        waits.skips_left = CONTENTION_PENALTY;
}

static void pause_times(int32_t count) {
    for (int32_t pauses = 0; pauses < count; pauses++)
        ex_pause();
}

void ex_lock_contended(pthread_mutex_t *mutex) {
    /* A holder that is running lets go within a moment. A yield can cost a whole time slice. */
    for (int32_t tries = 0; tries < LOCK_RETRIES; tries++) {
        pause_times(RETRY_PAUSES);
        if (pthread_mutex_trylock(mutex) == 0)
            return;
    }
    ex_note_contention();
    for (int32_t tries = 0; tries < LOCK_YIELDS; tries++) {
        ex_yield();
        if (pthread_mutex_trylock(mutex) == 0)
            return;
    }
    pthread_mutex_lock(mutex);
}

void ex_let_other_end_work(void) {
    pause_times(CATCH_UP_PAUSES);
}
