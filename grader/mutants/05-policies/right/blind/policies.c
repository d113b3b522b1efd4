/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/policy.h>

#include <executor/internal/pool.h>

#include "support/todo.h"

static bool running(ex_pool *pool) {
    return ex_ctl_is_running(atomic_load(&pool->ctl));
}

/* Step 1 of 5. Refuses the task, which is still the caller's. (REJ-2) */
ex_status ex_reject_abort(const ex_policy *policy, ex_pool *pool, ex_task task) {
    return EX_REJECTED;
}

/* Step 2 of 5. Accepts the task and drops it, unless the pool is shut down. (REJ-4) */
ex_status ex_reject_discard(const ex_policy *policy, ex_pool *pool, ex_task task) {
    if (!running(pool))
        return EX_REJECTED;
    ex_task_drop(task);
    return EX_OK;
}

/* Step 3 of 5. Runs the task on this thread, unless the pool is shut down. (REJ-3) */
ex_status ex_reject_caller_runs(const ex_policy *policy, ex_pool *pool, ex_task task) {
    if (!running(pool))
        return EX_REJECTED;
    int failure = task.run(task.arg);
    if (failure)
        ex_report_failure(pool->on_failure, failure);
    return EX_OK;
}

/* Step 4 of 5. Gives up a queued task for the new one. Other threads submit, take tasks and shut
 * down while you do so, and some queues have nothing to give up. (REJ-5) */
ex_status ex_reject_discard_oldest(const ex_policy *policy, ex_pool *pool, ex_task task) {
    while (running(pool)) {
        ex_task old;
        bool evicted = ex_queue_evict(pool->queue, &old);
        if (evicted) {
            ex_task_drop(old);
            ex_pool_try_terminate(pool);
        }
        ex_status status = ex_pool_admit(pool, &task);
        if (status != EX_REJECTED)
            return status;
        if (!evicted)
            return ex_reject_discard(policy, pool, task);
    }
    return EX_REJECTED;
}

/* Step 5 of 5. Waits for a place, for no longer than the policy's patience. (REJ-6) */
static ex_status reject_after_waiting(const ex_policy *policy, ex_pool *pool, ex_task task) {
    ex_deadline end = ex_after(policy->patience);
    while (running(pool) && !ex_has_passed(end)) {
        ex_deadline slice = ex_earlier(end, ex_after(ex_millis(EX_WAIT_RECHECK_MILLIS)));
        ex_status status = ex_pool_enqueue(pool, &task, slice);
        if (status != EX_TIMEOUT)
            return status;
        status = ex_pool_admit(pool, &task);
        if (status != EX_REJECTED)
            return status;
    }
    return EX_REJECTED;
}

/* Also step 5. Returns a policy that calls the function above. (REJ-6) */
ex_policy ex_wait_policy(ex_duration patience) {
    return (ex_policy){.reject = reject_after_waiting, .patience = patience};
}
