/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/pool.h>

#include <stdlib.h>

/* Step 8 of 11. Take a task back out of the queue. (REM-1) */
bool ex_pool_remove(ex_pool *pool, ex_task_id id, ex_task *out) {
    const bool found = ex_queue_remove(pool->queue, id, out);
    ex_pool_try_terminate(pool);
    return found;
}

/* Step 9 of 11. Offer the task to a running pool. You hold no lock, so by the time it is in the
 * queue the pool may have shut down, or lost its last worker. (EXEC-3 to EXEC-5, EXEC-7) */
ex_status ex_pool_enqueue(ex_pool *pool, const ex_task *task, ex_deadline deadline) {
    if (!ex_ctl_is_running(atomic_load(&pool->ctl)))
        return EX_REJECTED;
    ex_status status = ex_queue_offer_until(pool->queue, *task, deadline);
    if (status != EX_OK)
        return status;
    status = ex_ctl_is_running(atomic_load(&pool->ctl)) ? ex_pool_ensure_worker(pool) : EX_REJECTED;
    ex_task taken_back;
    return status != EX_OK && ex_pool_remove(pool, task->id, &taken_back) ? status : EX_OK;
}

/* Step 10 of 11. Core, then queue, then max. (EXEC-2, EXEC-3, EXEC-6, EXEC-7) */
ex_status ex_pool_admit(ex_pool *pool, const ex_task *task) {
    if (ex_ctl_count(atomic_load(&pool->ctl)) < ex_pool_get_sizes(pool).core &&
        ex_pool_add_worker(pool, task, EX_UP_TO_CORE) == EX_OK)
        return EX_OK;
    const ex_status status = ex_pool_enqueue(pool, task, EX_NO_WAIT);
    return status == EX_TIMEOUT ? ex_pool_add_worker(pool, task, EX_UP_TO_MAX) : status;
}

/* Step 11 of 11. The front door. Ids come from ex_pool_new_task_id, the policy from
 * ex_pool_get_policy, and rejections are counted in pool->rejected. (EXEC-1, REJ-1) */
ex_status ex_pool_reject(ex_pool *pool, ex_task task) {
    atomic_fetch_add(&pool->rejected, 1);
    const ex_policy policy = ex_pool_get_policy(pool);
    return policy.reject != NULL ? policy.reject(&policy, pool, task) : EX_REJECTED;
}

ex_status ex_pool_execute_tracked(ex_pool *pool, ex_task task, ex_task_id *id) {
    if (task.run == NULL)
        return EX_INVALID;
    *id = task.id = ex_pool_new_task_id(pool);
    const ex_status status = ex_pool_admit(pool, &task);
    return status == EX_REJECTED ? ex_pool_reject(pool, task) : status;
}

ex_status ex_pool_execute(ex_pool *pool, ex_task task) {
    ex_task_id id;
    return ex_pool_execute_tracked(pool, task, &id);
}
