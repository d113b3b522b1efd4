/* Staying away from a busy lock. */
#include "support/turns.h"

#include <stdint.h>

#include "support/spin.h"

/* Lengths are in calls of ex_let_other_end_work, which are about a microsecond each. */
enum {
    SHORT_TURN = 2,
    LONG_TURN = 8,
    MOST_TURNS_MISSED = 4,
    WAITS_AFTER_A_CLASH = 16
};

/* A thread that meets no rival never gives way, so a lone task is passed on at once. */
static _Thread_local int32_t ways_to_give;

static void stay_away(int32_t length) {
    for (int32_t i = 0; i < length; i++)
        ex_let_other_end_work();
}

void ex_lock_in_turn(pthread_mutex_t *mutex) {
    for (int32_t missed = 0; EX_SPIN_LIMIT > 0 && missed < MOST_TURNS_MISSED; missed++) {
        if (pthread_mutex_trylock(mutex) == 0)
            return;
        ways_to_give = WAITS_AFTER_A_CLASH;
        ex_note_contention();
        ex_yield();
        stay_away(SHORT_TURN);
    }
    pthread_mutex_lock(mutex);
}

void ex_give_way(pthread_mutex_t *mutex, ex_deadline deadline) {
    if (ways_to_give == 0 || ex_is_no_wait(deadline))
        return;
    ways_to_give--;
    pthread_mutex_unlock(mutex);
    stay_away(LONG_TURN);
    ex_lock_in_turn(mutex);
}
