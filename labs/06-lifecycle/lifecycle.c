/* Lab 6: the life cycle. Read notes/06-lifecycle.md first, and grade with `make lab-6`.
 *
 * The contracts are in executor/pool.h and executor/internal/pool.h, and the pool's fields are in
 * support/pool_struct.h. Add static helpers as you like. Hooks, sinks, drops and thread factories
 * are the user's code: never call one, or anything that calls one, under the main lock. */
#include <executor/internal/pool.h>

#include "support/todo.h"

/* Step 1 of 8. Returns the state that the ctl word holds now. (LIFE-1) */
ex_run_state ex_pool_state(ex_pool *pool) {
    TODO();
}

/* You will come back to this function twice.
 *
 * Step 2 of 8. If the pool is in STOP, or in SHUTDOWN with an empty queue, and its count is 0, end
 * it: TIDYING, the hook in pool->host.hooks, TERMINATED, and a wake-up for all who wait on
 * pool->terminated. Many threads may be here at once, and the hook runs on just one, with the
 * interrupt flag clear. Leave the pool alone while pool->holds is above 0. (LIFE-4, LIFE-6,
 * LIFE-11)
 *
 * Step 3 of 8. If only workers are in the way, interrupt one that is idle. (LIFE-5)
 *
 * Step 8 of 8. In SHUTDOWN, tasks may be queued with no worker to run them. Unless
 * ex_pool_has_thread, start one with ex_pool_start_worker; if there is no thread or no memory for
 * it, drop the tasks. Either way the pool must still terminate, and not before the last drop has
 * returned. (LIFE-9, LIFE-10) */
void ex_pool_try_terminate(ex_pool *pool) {
    TODO();
}

/* Step 4 of 8, first half. Interrupts each idle worker in pool->workers, and no busy one. (WRK-1)
 */
void ex_pool_interrupt_idle_workers(ex_pool *pool) {
    TODO();
}

/* Step 4 of 8, second half. Stops the pool from accepting tasks and sets it on its way to
 * TERMINATED. Once the state has changed, and before trying to terminate, call
 * pool->extension.on_shutdown if there is one. (LIFE-2) */
void ex_pool_shutdown(ex_pool *pool) {
    TODO();
}

/* Step 5 of 8. Moves to STOP, interrupts running tasks too, and empties the queue into `sink`. The
 * pool must not terminate while you are still handing tasks over. (LIFE-3, LIFE-10) */
size_t ex_pool_shutdown_now(ex_pool *pool, ex_task_sink *sink, void *sink_arg) {
    TODO();
}

/* Step 6 of 8. Waits on pool->terminated for the state TERMINATED. support/thread_group.h can tell
 * you whether the caller is one of pool->threads. (LIFE-7) */
ex_status ex_pool_await_termination(ex_pool *pool, ex_deadline deadline) {
    TODO();
}

/* Step 7 of 8. Ends the pool for good. Free it by giving up the creator's reference, with
 * ex_executor_release(&pool->executor), once none of its threads can touch it. (LIFE-8) */
ex_status ex_pool_close(ex_pool *pool) {
    TODO();
}
