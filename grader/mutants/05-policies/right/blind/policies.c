/* Model-written from the handout alone, with no sight of the solutions or the hidden tests.
 * Edited since, to pass the task to enqueue and admit by its address. */
#include <executor/policy.h>

#include <executor/internal/pool.h>

static bool running(ex_pool *pool) {
    return ex_ctl_is_running(atomic_load(&pool->ctl));
}

ex_status ex_reject_abort(const ex_policy *policy, ex_pool *pool, ex_task task) {
    (void)policy, (void)pool, (void)task;
    return EX_REJECTED;
}

ex_status ex_reject_discard(const ex_policy *policy, ex_pool *pool, ex_task task) {
    (void)policy;
    if (!running(pool))
        return EX_REJECTED;
    ex_task_drop(task);
    return EX_OK;
}

ex_status ex_reject_caller_runs(const ex_policy *policy, ex_pool *pool, ex_task task) {
    (void)policy;
    if (!running(pool))
        return EX_REJECTED;
    int failure = task.run(task.arg);
    if (failure)
        ex_report_failure(pool->on_failure, failure);
    return EX_OK;
}

ex_status ex_reject_discard_oldest(const ex_policy *policy, ex_pool *pool, ex_task task) {
    while (running(pool)) {
        ex_task old;
        bool evicted = ex_queue_evict(pool->queue, &old);
        if (evicted) {
            ex_task_drop(old);
            ex_pool_try_terminate(pool);
        }
        ex_status st = ex_pool_admit(pool, &task);
        if (st != EX_REJECTED)
            return st;
        if (!evicted)
            return ex_reject_discard(policy, pool, task);
    }
    return EX_REJECTED;
}

static ex_status reject_after_waiting(const ex_policy *policy, ex_pool *pool, ex_task task) {
    ex_deadline end = ex_after(policy->patience);
    while (running(pool) && !ex_has_passed(end)) {
        ex_status st = ex_pool_enqueue(
            pool, &task, ex_earlier(end, ex_after(ex_millis(EX_WAIT_RECHECK_MILLIS))));
        if (st != EX_TIMEOUT)
            return st;
        st = ex_pool_admit(pool, &task);
        if (st != EX_REJECTED)
            return st;
    }
    return EX_REJECTED;
}

ex_policy ex_wait_policy(ex_duration patience) {
    return (ex_policy){.reject = reject_after_waiting, .patience = patience};
}
