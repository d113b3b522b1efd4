/* Five answers to a full pool.
 *
 * A policy's result is execute's result, so each keeps execute's promise: EX_OK only if the task
 * has been run, dropped or placed, and any other status only if it is untouched. The two that try
 * again use ex_pool_admit. Calling execute would call the policy again, and give the task a new
 * id. */
#include <executor/policy.h>

#include <executor/internal/pool.h>

static bool is_running(const ex_pool *pool) {
    return ex_ctl_is_running(atomic_load(&pool->ctl));
}

ex_status ex_reject_abort(const ex_policy *policy, ex_pool *pool, ex_task task) {
    (void)policy;
    (void)pool;
    (void)task;
    return EX_REJECTED;
}

ex_status ex_reject_discard(const ex_policy *policy, ex_pool *pool, ex_task task) {
    (void)policy;
    if (!is_running(pool))
        return EX_REJECTED;
    ex_task_drop(task);
    return EX_OK;
}

ex_status ex_reject_caller_runs(const ex_policy *policy, ex_pool *pool, ex_task task) {
    (void)policy;
    if (!is_running(pool))
        return EX_REJECTED;
    const int failure = task.run(task.arg);
    if (failure != 0)
        ex_report_failure(pool->on_failure, failure);
    return EX_OK;
}

static bool drop_oldest(ex_pool *pool) {
    ex_task oldest;
    if (!ex_queue_evict(pool->queue, &oldest))
        return false;
    ex_task_drop(oldest);
    /* A shutdown may have come since our check, and a worker that saw this task in the queue may
     * now be waiting for it. Nothing else would wake that worker. */
    ex_pool_try_terminate(pool);
    return true;
}

ex_status ex_reject_discard_oldest(const ex_policy *policy, ex_pool *pool, ex_task task) {
    /* Another submitter may take the room between our eviction and our offer. Then go round. */
    while (is_running(pool)) {
        const bool made_room = drop_oldest(pool);
        /* Try even if there was nothing to evict: the workers may have emptied the queue since
         * execute found it full. */
        const ex_status status = ex_pool_admit(pool, &task);
        if (status != EX_REJECTED)
            return status;
        if (!made_room)
            return ex_reject_discard(policy, pool, task);
    }
    return EX_REJECTED;
}

/* A thread that waits in the queue is woken by room in the queue, and by nothing else. So wait in
 * slices: each one starts by reading the state, and ends by looking for a place for a worker. */
static ex_status reject_after_waiting(const ex_policy *policy, ex_pool *pool, ex_task task) {
    const ex_deadline deadline = ex_after(policy->patience);
    for (;;) {
        const ex_deadline slice = ex_earlier(deadline, ex_after(ex_millis(EX_WAIT_RECHECK_MILLIS)));
        ex_status status = ex_pool_enqueue(pool, &task, slice);
        if (status != EX_TIMEOUT)
            return status;
        /* The last worker may have retired between execute's refusal and our wait. Then nobody
         * will ever take from a synchronous queue, but there is a place for a new worker. */
        status = ex_pool_admit(pool, &task);
        if (status != EX_REJECTED || ex_has_passed(deadline))
            return status;
    }
}

ex_policy ex_wait_policy(ex_duration patience) {
    return (ex_policy){.reject = reject_after_waiting, .patience = patience};
}
