/* What the labs that build the pool provide to each other. The struct is in support/pool_struct.h.
 * Unless its name ends in _locked, call a function with no lock held, from any thread. */
#ifndef EXECUTOR_INTERNAL_POOL_H
#define EXECUTOR_INTERNAL_POOL_H

#include <stdbool.h>

#include <executor/internal/ctl.h>
#include <executor/internal/worker.h>
#include <executor/pool.h>

#include "support/pool_struct.h"
#include "support/pool_threads.h"

/* ---- Lab 4: workers ---- */

typedef enum {
    EX_UP_TO_CORE,
    EX_UP_TO_MAX
} ex_bound;

/* Reserves a place below `bound`, asks the thread factory, joins the worker set and starts the
 * thread, which then owns `first_task` (NULL for none). Returns EX_OK; EX_REJECTED if the state or
 * the bound forbids it; or EX_NO_MEMORY or EX_NO_THREAD. On any error the set and the count are
 * rolled back, and the task is still the caller's. It does not try to terminate, so that
 * ex_pool_try_terminate can call it. (ADD-1 to ADD-5) */
ex_status ex_pool_start_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound);

/* The same, with the same result, but tries to terminate after an error, since a shutdown may have
 * counted on the place that was given back (ADD-4). Everyone else calls this one. */
ex_status ex_pool_add_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound);

/* Unless ex_pool_has_thread, adds a worker with no first task, up to max. Returns EX_OK once the
 * pool has a thread, or has been shut down and refuses one. Returns EX_NO_MEMORY or EX_NO_THREAD if
 * its own attempt fails and the pool still has none. (EXEC-5, ADD-5) */
ex_status ex_pool_ensure_worker(ex_pool *pool);

/* The pool as a host of workers; `context` is the pool. When get_task returns false it has lowered
 * the count (GET-1 to GET-6). The other takes the worker out of the set, and if it asks for a
 * replacement, stores the result in worker->replacement. It does not free the worker, whose thread
 * may have to stay on (EXIT-1 to EXIT-4). */
bool ex_pool_get_task(void *context, ex_task *out);
void ex_pool_worker_exit(void *context, ex_worker *worker, bool abrupt);

/* When the only worker has timed out but stays for a task that the queue will not yet give it, its
 * next wait lasts at least this long, so that a keep-alive of 0 does not make it spin. It lasts at
 * most ten times as long, since the task may be removed. (GET-6) */
enum {
    EX_LINGER_MILLIS = 1000
};

/* ---- Lab 4: tasks, which already have their ids ---- */

/* If the pool is RUNNING, offers a copy of *task until `deadline`, checks the state again and
 * ensures a worker. Returns EX_OK (accepted), or with the task still the caller's: EX_REJECTED (not
 * RUNNING), EX_TIMEOUT (no room), EX_INTERRUPTED, EX_NO_MEMORY or EX_NO_THREAD. (EXEC-3 to EXEC-5,
 * EXEC-7) */
ex_status ex_pool_enqueue(ex_pool *pool, const ex_task *task, ex_deadline deadline);

/* The three steps of execute, without the policy. Never waits for room. Returns EX_OK,
 * EX_REJECTED, EX_NO_MEMORY or EX_NO_THREAD. A core worker that cannot start is no error while
 * another worker can take the task from the queue. (EXEC-2 to EXEC-7) */
ex_status ex_pool_admit(ex_pool *pool, const ex_task *task);

/* Counts a rejection and returns what the pool's policy makes of `task`. (REJ-1) */
ex_status ex_pool_reject(ex_pool *pool, ex_task task);

/* ---- Lab 6. Until then, labs/06-lifecycle/stand_in.c has a try_terminate and a close. ---- */

/* Terminates the pool if it is shut down and has no work, no worker and no hold left; if only
 * workers are left, wakes an idle one and no more. While work is left it wakes none, and under a
 * hold it need not. Queued tasks are not work in STOP.
 *
 * If tasks are left in SHUTDOWN with no worker and no thread, tries once to start one; if that
 * fails and there is still none, drops them and then terminates. Call it after anything that could
 * make termination possible. It takes no lock, the queue's included, while the pool is RUNNING.
 * (LIFE-4 to LIFE-6, LIFE-9 to LIFE-11) */
void ex_pool_try_terminate(ex_pool *pool);

/* Interrupts every idle worker, so that each looks at the state and the settings again. (WRK-1) */
void ex_pool_interrupt_idle_workers(ex_pool *pool);

/* ---- Lab 7. Until then, labs/07-factories/stand_in.c has the first two. ---- */

/* Sets up *names with the process's next pool number, and returns a factory that uses it to name
 * threads pool-N-thread-M. *names must outlive the factory. (FAC-4) */
ex_thread_factory ex_default_thread_factory(ex_thread_names *names);

/* Returns the function table through which a pool is an executor. */
const ex_executor_ops *ex_pool_executor_ops(void);

/* Returns the pool as an executor for which ex_executor_as_pool gives NULL. Call it before a second
 * thread sees the pool, and from then on use only the result. It cannot fail. (FAC-6) */
ex_executor *ex_pool_seal(ex_pool *pool);

#endif
