/* Finding a place for a task: a core worker, the queue, an extra worker, the policy.
 *
 * A warm pool's execute is a few loads and one offer, with no pool-wide lock. So the pool can
 * change between any two lines, and the rule is to act first and look again afterwards. Whoever
 * gets a task out of the queue owns it, which settles every race over a task. */
#include <executor/internal/pool.h>

#include <stddef.h>

bool ex_pool_remove(ex_pool *pool, ex_task_id id, ex_task *out) {
    if (!ex_queue_remove(pool->queue, id, out))
        return false;
    /* That may have been the last task that a pool in SHUTDOWN was waiting for. */
    ex_pool_try_terminate(pool);
    return true;
}

static bool take_back(ex_pool *pool, ex_task_id id) {
    ex_task task;
    return ex_pool_remove(pool, id, &task);
}

static bool is_running(const ex_pool *pool) {
    return ex_ctl_is_running(atomic_load(&pool->ctl));
}

ex_status ex_pool_enqueue(ex_pool *pool, const ex_task *task, ex_deadline deadline) {
    if (!is_running(pool))
        return EX_REJECTED;
    const ex_status offered = ex_queue_offer_until(pool->queue, *task, deadline);
    if (offered != EX_OK)
        return offered;

    /* A shutdown may have come between our check and our offer, and the workers may all have gone.
     * If the task is no longer there to take back, then someone owns it, and it was accepted. */
    if (!is_running(pool) && take_back(pool, task->id))
        return EX_REJECTED;
    /* Core may be 0, or the last worker may have retired just before our offer. */
    const ex_status staffed = ex_pool_ensure_worker(pool);
    return staffed != EX_OK && take_back(pool, task->id) ? staffed : EX_OK;
}

ex_status ex_pool_admit(ex_pool *pool, const ex_task *task) {
    /* If a core worker cannot start, one that exists may still take the task from the queue. */
    if (ex_ctl_count(atomic_load(&pool->ctl)) < ex_pool_get_sizes(pool).core &&
        ex_pool_add_worker(pool, task, EX_UP_TO_CORE) == EX_OK)
        return EX_OK;
    const ex_status queued = ex_pool_enqueue(pool, task, EX_NO_WAIT);
    return queued == EX_TIMEOUT ? ex_pool_add_worker(pool, task, EX_UP_TO_MAX) : queued;
}

ex_status ex_pool_reject(ex_pool *pool, ex_task task) {
    atomic_fetch_add_explicit(&pool->rejected, 1, memory_order_relaxed);
    const ex_policy policy = ex_pool_get_policy(pool);
    return policy.reject != NULL ? policy.reject(&policy, pool, task) : EX_REJECTED;
}

ex_status ex_pool_execute_tracked(ex_pool *pool, ex_task task, ex_task_id *id) {
    if (task.run == NULL)
        return EX_INVALID;
    task.id = ex_pool_new_task_id(pool);
    *id = task.id;
    const ex_status status = ex_pool_admit(pool, &task);
    return status == EX_REJECTED ? ex_pool_reject(pool, task) : status;
}

ex_status ex_pool_execute(ex_pool *pool, ex_task task) {
    ex_task_id id = 0;
    return ex_pool_execute_tracked(pool, task, &id);
}
