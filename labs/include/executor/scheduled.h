/* Tasks that run later, or again and again: Java's ScheduledThreadPoolExecutor. Lab 10 builds it.
 *
 * A scheduled task is a *timer*, and its future is how you wait for it or cancel it. Cancelling
 * takes it out of the queue at once, in O(log n), also after a shutdown. Tasks start in order of
 * due time, ties in order of submission, and never early. The queue has no limit.
 *
 * Any thread may make any call here, the pool's own tasks included, except as ex_pool_close says.
 * No callback runs with a lock held. */
#ifndef EXECUTOR_SCHEDULED_H
#define EXECUTOR_SCHEDULED_H

#include <stdbool.h>
#include <stdint.h>

#include <executor/api.h>
#include <executor/clock.h>
#include <executor/future.h>
#include <executor/pool.h>
#include <executor/service.h>
#include <executor/status.h>
#include <executor/thread.h>

EX_BEGIN_API

typedef struct ex_scheduled_pool ex_scheduled_pool;

enum {
    EX_SCHEDULED_KEEP_ALIVE_MILLIS = 1000
};

typedef struct {
    /* From 0 to EX_MAX_WORKERS. Each new task starts a worker until there are this many, and there
     * are never more. With 0 there is one, which retires when it has been idle for
     * EX_SCHEDULED_KEEP_ALIVE_MILLIS and finds the queue empty. While a timer waits, it looks again
     * only from time to time, so after a cancel it may be late. (SCH-2, GET-6) */
    int32_t core_size;

    /* As in ex_pool_config, and may be left zeroed. */
    ex_thread_factory thread_factory;
    ex_failure_handler on_failure;
    ex_hooks hooks;
} ex_scheduled_config;

/* ---- Making and ending ---- */

/* Each makes a pool, which starts no thread yet. It returns EX_OK (the caller must close *pool), or
 * with *pool set to NULL, EX_INVALID (a null pointer, or a size out of range) or EX_NO_MEMORY. The
 * second has one worker, so its tasks never overlap, and it cannot be reconfigured. (FAC-3) */
ex_status ex_scheduled_pool_create(const ex_scheduled_config *config, ex_scheduled_pool **pool);
ex_status ex_single_scheduled_executor_create(ex_scheduled_pool **pool);

/* Returns the same pool behind the executor interface, which is also how to shut it down and wait
 * for it. Execute and submit give a task a delay of 0, whatever its key. It is then an ordinary
 * task: a failure is treated as in any pool, and removing it costs O(n). No policy is ever asked.
 * Shutdown-now hands over every queued task, due or not; if the sink runs a periodic one, that only
 * cancels it. (SCH-1, SCH-7) */
ex_executor *ex_scheduled_pool_as_executor(ex_scheduled_pool *pool);

/* Returns the pool underneath, to watch or resize; or NULL if it may not be reconfigured. Do not
 * give it tasks: ex_pool_execute knows nothing of due times. This is the only way to it, since
 * ex_executor_as_pool gives NULL for any scheduled pool. (FAC-3) */
ex_pool *ex_scheduled_pool_as_pool(ex_scheduled_pool *pool);

/* ex_pool_close. It waits for every timer that a shutdown keeps, however distant, so first cancel
 * those that you do not want, or call shutdown-now. Accepts NULL. */
ex_status ex_scheduled_pool_close(ex_scheduled_pool *pool);

/* ---- Scheduling ----
 *
 * None of these waits for room or looks at the interrupt flag. Like ex_pool_execute, one may wait
 * if the pool has no thread and another caller is starting one (ADD-5). Each makes one allocation
 * of its own, and on a pool that has its workers takes no lock but the queue's. A negative `delay`
 * counts as 0, and a huge one as never. The callable's key is ignored.
 *
 * Each returns EX_OK (the caller must release *future). Otherwise *future is NULL, none of the
 * callable's functions is called, and the result is EX_INVALID (a null pool, `call` or `future`, or
 * a period of 0 or less), EX_REJECTED (shut down), EX_NO_MEMORY or EX_NO_THREAD. */

/* Calls `callable` once, when `delay` has passed. A failure stays in the future. (SCH-1) */
ex_status ex_schedule(ex_scheduled_pool *pool, ex_callable callable, ex_duration delay,
                      ex_future **future);

/* Call `callable` when `delay` has passed and then again and again, never twice at once. At a fixed
 * rate, each run is due one period after the last was due, so late runs catch up. With a fixed
 * delay, it is due one period after the last ended. Each run's result is freed. (SCH-4, SCH-5)
 *
 * The task ends when it is cancelled, by you or by a shutdown, or when a run fails. Then its `drop`
 * is called, once, after the last run. If a failure ends it, that is stored in the future and then
 * passed to the pool's failure handler; the hooks are not told, and the worker lives. If there is
 * no memory to queue the next run, the task fails in that way with EX_NO_MEMORY. (SCH-6) */
ex_status ex_schedule_at_fixed_rate(ex_scheduled_pool *pool, ex_callable callable,
                                    ex_duration delay, ex_duration period, ex_future **future);
ex_status ex_schedule_with_fixed_delay(ex_scheduled_pool *pool, ex_callable callable,
                                       ex_duration delay, ex_duration period, ex_future **future);

/* Returns when the timer's next run is due, or if none is planned yet, when its latest was. For a
 * future that is no timer it returns EX_NO_WAIT. (SCH-4) */
ex_deadline ex_future_due_time(const ex_future *future);

/* ---- What a shutdown keeps ----
 *
 * Shutdown cancels the queued timers that are not kept, and drops them before it returns. The pool
 * does not terminate meanwhile, so a drop must not wait for that. A run in progress is left to end.
 * After a shutdown, setting `keep` to false does the same at once. Both return EX_OK, or with
 * nothing changed EX_UNSUPPORTED for a pool that may not be reconfigured. (SCH-7) */

/* One-shot timers that are not yet due. By default they are kept; those that are due always are. */
ex_status ex_scheduled_pool_keep_delayed(ex_scheduled_pool *pool, bool keep);

/* Periodic timers. By default they are not kept. */
ex_status ex_scheduled_pool_keep_periodic(ex_scheduled_pool *pool, bool keep);

EX_END_API

#endif
