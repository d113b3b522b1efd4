/* Lab 2: the Worker, its lock and its run loop.
 *
 * A worker knows no pool. It gets tasks from a host and tells the host when it leaves. Tests fake
 * the host, and lab 4 implements it. */
#ifndef EXECUTOR_INTERNAL_WORKER_H
#define EXECUTOR_INTERNAL_WORKER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include <executor/internal/ctl.h>
#include <executor/pool.h>
#include <executor/task.h>
#include <executor/thread.h>

typedef struct ex_worker ex_worker;

/* Fixed before the first worker starts. A worker calls both functions without its own lock. */
typedef struct {
    /* Blocks until there is a task (true: the worker now owns *out) or the worker must leave. */
    bool (*get_task)(void *context, ex_task *out);
    /* The worker's last act. It may free the worker. `abrupt` says that a failure ended it. */
    void (*on_exit)(void *context, ex_worker *worker, bool abrupt);
    void *context;
    const _Atomic ex_ctl *ctl;
    ex_hooks hooks;
} ex_worker_host;

/* The values of a worker's lock. It is a word and not a mutex: it has a third value, it is not
 * reentrant, and its being free is what "idle" means. (WRK-1 to WRK-3)
 *
 * Every access to the lock and to ctl is sequentially consistent, the default for C11 atomics. A
 * worker changes its lock and then reads ctl, a shutdown changes ctl and then reads the lock, and
 * one of the two must see the other. */
enum {
    EX_WORKER_NEW = -1,
    EX_WORKER_FREE = 0,
    EX_WORKER_HELD = 1
};

struct ex_worker {
    /* Fixed before the thread starts. */
    const ex_worker_host *host;
    ex_thread *thread;
    ex_task first_task; /* its `run` is NULL if there is none */

    _Atomic int32_t lock;
    _Atomic uint64_t completed; /* written by the worker's own thread alone; read by any */

    /* Guarded by the pool's main lock. */
    ex_worker *previous, *next;

    /* For lab 4. ex_pool_start_thread sets both, so ex_worker_init need not. */
    int (*body)(void *worker);
    ex_status replacement; /* what came of asking for one; EX_OK if nobody asked (EXIT-4) */
};

/* Fills in the fields of a new worker, whose memory may hold anything: not started, nothing
 * completed, and NULL for its thread and its neighbours. `first_task` is copied, and may be NULL.
 * (WRK-3) */
void ex_worker_init(ex_worker *worker, const ex_worker_host *host, const ex_task *first_task);

/* Takes the lock if it is free, and says whether it did. Never waits, and fails only if the worker
 * has not started or the lock is held, even by the caller. Any thread may call it. (WRK-2) */
bool ex_worker_try_lock(ex_worker *worker);

/* Takes the lock, on the worker's own thread. Anyone else holds it only for a moment, so it is
 * enough to call ex_yield between tries. Leaves the interrupt flag alone. */
void ex_worker_lock(ex_worker *worker);

/* Frees the lock. Whoever takes it next sees all that the caller wrote before. */
void ex_worker_unlock(ex_worker *worker);

/* Says whether the lock is anything but free. Any thread may call it. (STAT-1) */
bool ex_worker_is_active(const ex_worker *worker);

/* Interrupts the worker's thread only if it is idle, in such a way that the interrupt cannot reach
 * a task. Says whether it did. Never waits for a task. The caller keeps the worker from being
 * freed. (WRK-1) */
bool ex_worker_interrupt_if_idle(ex_worker *worker);

/* Interrupts the worker's thread, busy or idle, unless it has not started. (WRK-3) */
void ex_worker_interrupt_if_started(ex_worker *worker);

/* The body of a worker's thread; `arg` is the ex_worker. Runs the first task and then the host's
 * (RUN-1), each with the right interrupt flag (RUN-2) and between the hooks (RUN-3), until there
 * are no more or something fails (RUN-4). A task whose `before` hook fails is dropped, and counted
 * like any other. Then calls on_exit, and returns the failure, or 0, for the thread's failure
 * handler. */
int ex_worker_run(void *arg);

#endif
