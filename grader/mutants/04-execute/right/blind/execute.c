/* Model-written from the handout alone, with no sight of the solutions or the hidden tests.
 * Edited since, to pass the task to enqueue and admit by its address. */
#include <executor/internal/pool.h>

#include <stdlib.h>

static bool running(ex_pool *pool) {
    return ex_ctl_is_running(atomic_load(&pool->ctl));
}

bool ex_pool_remove(ex_pool *pool, ex_task_id id, ex_task *out) {
    bool found = ex_queue_remove(pool->queue, id, out);
    ex_pool_try_terminate(pool);
    return found;
}

ex_status ex_pool_enqueue(ex_pool *pool, const ex_task *task, ex_deadline deadline) {
    if (!running(pool))
        return EX_REJECTED;
    ex_status st = ex_queue_offer_until(pool->queue, *task, deadline);
    if (st != EX_OK)
        return st;
    ex_task back;
    if (!running(pool) && ex_pool_remove(pool, task->id, &back))
        return EX_REJECTED;
    st = ex_pool_ensure_worker(pool);
    return st != EX_OK && ex_pool_remove(pool, task->id, &back) ? st : EX_OK;
}

ex_status ex_pool_admit(ex_pool *pool, const ex_task *task) {
    if (ex_ctl_count(atomic_load(&pool->ctl)) < ex_pool_get_sizes(pool).core &&
        ex_pool_add_worker(pool, task, EX_UP_TO_CORE) == EX_OK)
        return EX_OK;
    ex_status st = ex_pool_enqueue(pool, task, EX_NO_WAIT);
    return st == EX_TIMEOUT ? ex_pool_add_worker(pool, task, EX_UP_TO_MAX) : st;
}

ex_status ex_pool_reject(ex_pool *pool, ex_task task) {
    atomic_fetch_add(&pool->rejected, 1);
    ex_policy policy = ex_pool_get_policy(pool);
    return policy.reject ? policy.reject(&policy, pool, task) : EX_REJECTED;
}

ex_status ex_pool_execute_tracked(ex_pool *pool, ex_task task, ex_task_id *id) {
    if (!task.run)
        return EX_INVALID;
    task.id = ex_pool_new_task_id(pool);
    if (id)
        *id = task.id;
    ex_status st = ex_pool_admit(pool, &task);
    return st == EX_REJECTED ? ex_pool_reject(pool, task) : st;
}

ex_status ex_pool_execute(ex_pool *pool, ex_task task) {
    return ex_pool_execute_tracked(pool, task, NULL);
}
