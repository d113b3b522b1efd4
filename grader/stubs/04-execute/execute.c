/* Lab 4, part 5 of 5: finding a place for a task.
 *
 * Read notes/04-execute.md first. The contracts are in labs/include/executor/pool.h and
 * internal/pool.h, and the struct is in labs/support/pool_struct.h.
 * Check your work with `make lab-4 PART=execute`, and ask for help with `make hint-4`. */
#include <executor/internal/pool.h>

#include <stdlib.h>

#include "support/todo.h"

/* Step 8 of 11. Take a task back out of the queue. (REM-1) */
bool ex_pool_remove(ex_pool *pool, ex_task_id id, ex_task *out) {
    TODO();
}

/* Step 9 of 11. Offer the task to a running pool. You hold no lock, so by the time it is in the
 * queue the pool may have shut down, or lost its last worker. (EXEC-3 to EXEC-5, EXEC-7) */
ex_status ex_pool_enqueue(ex_pool *pool, const ex_task *task, ex_deadline deadline) {
    TODO();
}

/* Step 10 of 11. Core, then queue, then max. (EXEC-2, EXEC-3, EXEC-6, EXEC-7) */
ex_status ex_pool_admit(ex_pool *pool, const ex_task *task) {
    TODO();
}

/* Step 11 of 11. The front door. Ids come from ex_pool_new_task_id, the policy from
 * ex_pool_get_policy, and rejections are counted in pool->rejected. (EXEC-1, REJ-1) */
ex_status ex_pool_reject(ex_pool *pool, ex_task task) {
    TODO();
}

ex_status ex_pool_execute_tracked(ex_pool *pool, ex_task task, ex_task_id *id) {
    TODO();
}

ex_status ex_pool_execute(ex_pool *pool, ex_task task) {
    TODO();
}
