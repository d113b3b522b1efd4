/* Model-written from the handout alone, with no sight of the solutions or the hidden tests.
 * Edited since, to raise pool->holds where it took a place in the count. */
#include <executor/internal/scheduled.h>

typedef struct {
    ex_scheduled_pool *owner;
    ex_timer *taken;
    bool holds;
} sweep;

static bool claim(const ex_task *task, void *arg) {
    sweep *const s = arg;
    ex_timer *const timer = ex_timer_of(task);
    if (timer == NULL)
        return false;
    if (timer->rhythm != EX_ONE_SHOT
            ? atomic_load(&s->owner->keeps_periodic)
            : atomic_load(&s->owner->keeps_delayed) || ex_has_passed((ex_deadline){task->key}))
        return false;
    if (!s->holds)
        atomic_fetch_add(&s->owner->pool->holds, 1);
    s->holds = true;
    timer->next = s->taken;
    s->taken = timer;
    return true;
}

void ex_scheduled_sweep(void *context) {
    sweep s = {.owner = context};
    ex_pool *const pool = s.owner->pool;
    ex_delay_queue_sweep(pool->queue, claim, &s);
    while (s.taken != NULL) {
        ex_timer *const timer = s.taken;
        s.taken = timer->next;
        ex_future_drop(timer);
    }
    if (s.holds)
        atomic_fetch_sub(&pool->holds, 1);
}

static ex_status flip(ex_scheduled_pool *s, atomic_bool *which, bool keep) {
    if (s->is_sealed)
        return EX_UNSUPPORTED;
    atomic_store(which, keep);
    if (!keep && ex_pool_state(s->pool) == EX_SHUTDOWN) {
        ex_scheduled_sweep(s);
        ex_pool_try_terminate(s->pool);
    }
    return EX_OK;
}

ex_status ex_scheduled_pool_keep_delayed(ex_scheduled_pool *pool, bool keep) {
    return flip(pool, &pool->keeps_delayed, keep);
}

ex_status ex_scheduled_pool_keep_periodic(ex_scheduled_pool *pool, bool keep) {
    return flip(pool, &pool->keeps_periodic, keep);
}
