/* The thread pool: Java's ThreadPoolExecutor. Lab 4 builds its first half, and lab 6 its life
 * cycle.
 *
 * Any thread may call any of these at any time, the pool's own tasks included, except as
 * ex_pool_close says. Tasks, drops, hooks, sinks, policies, factories and failure handlers are all
 * called with no pool or queue mutex held, so they may call the pool. */
#ifndef EXECUTOR_POOL_H
#define EXECUTOR_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <executor/api.h>
#include <executor/clock.h>
#include <executor/policy.h>
#include <executor/queue.h>
#include <executor/service.h>
#include <executor/status.h>
#include <executor/task.h>
#include <executor/thread.h>

EX_BEGIN_API

enum {
    EX_MAX_WORKERS = (1 << 29) - 1
};

/* Each is optional. `before` and `after` run on the worker's thread around each task, and non-zero
 * from either is a failure (RUN-3, RUN-4). By the time of `after`, the task may have freed its
 * `arg`. `terminated` runs once, in TIDYING and with the interrupt flag clear, on whichever thread
 * ends the pool. It must not wait for the pool or close it (LIFE-6). By then the workers have run
 * their last task, but a cancel or a policy may still be in a `drop` (LIFE-10). */
typedef struct {
    int (*before)(void *context, const ex_task *task);
    int (*after)(void *context, const ex_task *task, int failure);
    void (*terminated)(void *context);
    void *context;
} ex_hooks;

typedef struct {
    int32_t core_size;      /* from 0: workers that are kept when idle */
    int32_t max_size;       /* from 1, and from core_size, up to EX_MAX_WORKERS */
    ex_duration keep_alive; /* from 0: how long a worker beyond core may be idle */
    ex_queue *queue;        /* required; the pool owns it, even if creation fails */

    /* The rest may be left zeroed. */
    ex_policy policy;                 /* by default, execute returns EX_REJECTED */
    ex_thread_factory thread_factory; /* by default, threads are named pool-N-thread-M */
    ex_failure_handler on_failure;    /* by default, a failure is printed */
    ex_hooks hooks;
    bool core_times_out; /* core workers retire too; needs a keep_alive above 0 (KEEP-2) */
} ex_pool_config;

/* ---- Lab 4 ---- */

/* Makes a pool, which starts no thread yet. Returns EX_OK (the caller must close *pool), or with
 * *pool set to NULL and the queue destroyed, EX_INVALID or EX_NO_MEMORY. A null `config`,
 * `pool` or queue is invalid. If both errors apply, either may be returned. (EXEC-1) */
ex_status ex_pool_create(const ex_pool_config *config, ex_pool **pool);

/* Gives `task` a new id and finds it a place: a new core worker, else the queue, else a new worker
 * up to max, else the policy. Waits only if the policy does, or if the pool has no thread and
 * another caller is starting one. With a thread, it takes no pool-wide lock when it just queues the
 * task. Returns EX_OK (the task will be run or dropped, once), or else, with the task still the
 * caller's: EX_INVALID if it has no `run`; EX_NO_MEMORY or EX_NO_THREAD, for which the policy is
 * not asked; or the policy's error. (EXEC-2 to EXEC-7, ADD-5) */
ex_status ex_pool_execute(ex_pool *pool, ex_task task);

/* The same, but first stores the task's new id in *id, before the task can start. `id` must not
 * be NULL: a caller that has no use for it calls ex_pool_execute. */
ex_status ex_pool_execute_tracked(ex_pool *pool, ex_task task, ex_task_id *id);

/* Takes the task with this id out of the queue into *out, and says whether it was there. The caller
 * must then run or drop it. Never touches a task that has started. (REM-1) */
bool ex_pool_remove(ex_pool *pool, ex_task_id id, ex_task *out);

/* Start idle core workers ahead of the first tasks: one, or as many as are lacking. They return
 * whether one started, and how many did. (PRE-1) */
bool ex_pool_prestart_one(ex_pool *pool);
int32_t ex_pool_prestart_all(ex_pool *pool);

/* ---- Lab 6 ---- */

/* Returns the state, which only ever moves forward. A caller that gets EX_TERMINATED sees all that
 * the tasks and hooks wrote. (LIFE-1) */
ex_run_state ex_pool_state(ex_pool *pool);

/* Accepts no more tasks. Those already accepted still run, undisturbed. It does not wait for them,
 * and may be repeated. (LIFE-2) */
void ex_pool_shutdown(ex_pool *pool);

/* Accepts no more tasks, interrupts those that are running, and hands each queued one to `sink`,
 * head first; a null sink drops them. Returns how many. It does not wait, and may be repeated. The
 * pool does not terminate until the last sink or drop has returned, so those must not wait for
 * that. (LIFE-3, LIFE-10) */
size_t ex_pool_shutdown_now(ex_pool *pool, ex_task_sink *sink, void *sink_arg);

/* Waits until the state is EX_TERMINATED; it never starts a shutdown. Returns EX_OK (on a pool that
 * has terminated, at once and whatever the flag), EX_TIMEOUT, EX_INTERRUPTED, or at once
 * EX_WOULD_DEADLOCK if one of the pool's own threads asks before termination. (LIFE-7) */
ex_status ex_pool_await_termination(ex_pool *pool, ex_deadline deadline);

/* Shuts down, waits for termination, joins every thread, frees the pool and returns EX_OK. If
 * interrupted, it drops what is queued as shutdown_now does, keeps waiting, and sets the flag again
 * before it returns. On one of the pool's own threads it changes nothing and returns
 * EX_WOULD_DEADLOCK. Only the pool's own tasks and calls on futures may race with it. Accepts NULL.
 * (LIFE-8) */
ex_status ex_pool_close(ex_pool *pool);

EX_END_API

#endif
