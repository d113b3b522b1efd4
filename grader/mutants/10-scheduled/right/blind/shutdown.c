/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/scheduled.h>

typedef struct {
    bool keeps_delayed, keeps_periodic;
    ex_deadline now;
    ex_timer *claimed;
} broom;

static bool claim_unkept(const ex_task *task, void *arg) {
    broom *const sweep = arg;
    ex_timer *const timer = ex_timer_of(task);
    if (timer == NULL)
        return false;
    if (timer->rhythm == EX_ONE_SHOT ? sweep->keeps_delayed || task->key <= sweep->now.ns
                                     : sweep->keeps_periodic)
        return false;
    timer->next = sweep->claimed;
    sweep->claimed = timer;
    return true;
}

/* Step 6 of 8. Use ex_delay_queue_sweep to take out the timers that the two switches do not keep,
 * and drop their tasks. It cannot fail, so allocate nothing for them. The pool must not terminate
 * before the last drop has returned, nor lose a worker meanwhile. (SCH-7, LIFE-11) */
void ex_scheduled_sweep(void *context) {
    ex_scheduled_pool *const scheduled = context;
    ex_pool *const pool = scheduled->pool;
    broom sweep = {.keeps_delayed = atomic_load(&scheduled->keeps_delayed),
                   .keeps_periodic = atomic_load(&scheduled->keeps_periodic),
                   .now = ex_now()};
    atomic_fetch_add(&pool->holds, 1);
    ex_delay_queue_sweep(pool->queue, claim_unkept, &sweep);
    while (sweep.claimed != NULL) {
        ex_timer *const timer = sweep.claimed;
        sweep.claimed = timer->next;
        ex_future_drop(timer);
    }
    atomic_fetch_sub(&pool->holds, 1);
}

static ex_status flip(ex_scheduled_pool *pool, atomic_bool *which, bool keep) {
    if (pool->is_sealed)
        return EX_UNSUPPORTED;
    atomic_store(which, keep);
    if (!keep && ex_pool_state(pool->pool) == EX_SHUTDOWN) {
        ex_scheduled_sweep(pool);
        ex_pool_try_terminate(pool->pool);
    }
    return EX_OK;
}

/* Step 7 of 8, both. Set the switch. If the pool is in SHUTDOWN, or is getting there on another
 * thread, the new setting must still take effect. (SCH-7) */
ex_status ex_scheduled_pool_keep_delayed(ex_scheduled_pool *pool, bool keep) {
    return flip(pool, &pool->keeps_delayed, keep);
}

ex_status ex_scheduled_pool_keep_periodic(ex_scheduled_pool *pool, bool keep) {
    return flip(pool, &pool->keeps_periodic, keep);
}
