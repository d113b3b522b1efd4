/* One time by which a consumer is expected, which is only ever a hint. */
#include "support/comeback.h"

#include <executor/clock.h>

#include "support/spin.h"

enum {
    NOBODY = 0,
    WAKING_MICROS = 80, /* for a sleeper to get going */
    QUICK_MICROS = 6,   /* for a whole round with a consumer that is awake */
    TASK_MICROS = 3     /* a longer task is worth a thread of its own */
};

static _Thread_local ex_spin_history history;
static _Thread_local bool was_slow;

static void expect_within(ex_comeback *comeback, int64_t micros) {
    if (EX_SPIN_LIMIT > 0)
        atomic_store_explicit(&comeback->expected_by_ns, ex_after(ex_micros(micros)).ns,
                              memory_order_relaxed);
}

void ex_comeback_handed(ex_comeback *comeback) {
    expect_within(comeback, WAKING_MICROS);
}

void ex_comeback_left(ex_comeback *comeback) {
    expect_within(comeback, TASK_MICROS);
}

void ex_comeback_arrived(ex_comeback *comeback) {
    if (EX_SPIN_LIMIT == 0)
        return;
    if (atomic_load_explicit(&comeback->is_awaited, memory_order_relaxed))
        ex_expect_news();
    atomic_store_explicit(&comeback->expected_by_ns, NOBODY, memory_order_relaxed);
}

static int64_t expected_by(const ex_comeback *comeback) {
    return atomic_load_explicit(&comeback->expected_by_ns, memory_order_relaxed);
}

static bool is_expected(const ex_comeback *comeback) {
    const int64_t by = expected_by(comeback);
    return by != NOBODY && ex_now().ns < by;
}

void ex_comeback_await(ex_comeback *comeback) {
    if (EX_SPIN_LIMIT == 0 || !is_expected(comeback) || !ex_spin_is_worth_trying(&history))
        return;
    const ex_deadline soon = ex_after(ex_micros(QUICK_MICROS));
    atomic_store_explicit(&comeback->is_awaited, true, memory_order_relaxed);
    for (int32_t spins = 0; spins < EX_SPIN_LIMIT && is_expected(comeback); spins++)
        ex_pause();
    atomic_store_explicit(&comeback->is_awaited, false, memory_order_relaxed);
    /* One slow round gets a consumer going. A second means that waking others would be quicker. */
    const bool is_slow = ex_has_passed(soon);
    ex_spin_record(&history, expected_by(comeback) == NOBODY && !(is_slow && was_slow));
    was_slow = is_slow;
}
