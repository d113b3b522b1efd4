/* The inside of a scheduled pool, and what the files of lab 10 provide to each other.
 *
 * It is lab 4's pool on lab 9's delay queue, and a timer is lab 8's future with a due time. Lab 10
 * has no lock of its own. */
#ifndef EXECUTOR_INTERNAL_SCHEDULED_H
#define EXECUTOR_INTERNAL_SCHEDULED_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include <executor/internal/delay_queue.h>
#include <executor/internal/future.h>
#include <executor/internal/pool.h>
#include <executor/scheduled.h>

/* It is the context of its pool's extension, and is freed with that pool's memory. */
struct ex_scheduled_pool {
    /* Fixed before a second thread sees the pool. */
    ex_pool *pool;
    ex_executor_ops ops; /* a pool's table, but for execute_tracked; pool->executor points here */
    bool is_sealed;      /* it may not be reconfigured */

    atomic_bool keeps_delayed, keeps_periodic;
};

typedef enum {
    EX_ONE_SHOT,
    EX_FIXED_RATE,
    EX_FIXED_DELAY
} ex_rhythm;

typedef struct ex_timer ex_timer;

struct ex_timer {
    ex_future future; /* first, so a pointer to one is a pointer to the other */

    /* Fixed before a second thread sees the timer. */
    ex_scheduled_pool *owner; /* its memory lasts as long as the future's */
    ex_rhythm rhythm;
    bool is_in_slab; /* its memory is from support/slabs.h, and not from malloc */
    ex_duration period;

    _Atomic int64_t due_ns; /* only the task's holder writes it */
    ex_heap_ticket ticket;  /* starts zeroed, and is guarded by the queue's lock */
    ex_timer *next;         /* for the task's holder to make a list with */
};

/* ---- schedule.c ---- */

/* The execute_tracked of a scheduled pool's table. (SCH-1) */
ex_status ex_scheduled_execute_tracked(ex_executor *executor, ex_task task, ex_task_id *id);

/* ---- timer.c ---- */

/* Makes a PENDING timer with a new id and both its references, or returns NULL if memory runs out.
 * If its task is refused, undo this with ex_future_abandon. */
ex_timer *ex_timer_new(ex_scheduled_pool *owner, ex_callable callable, ex_deadline due,
                       ex_rhythm rhythm, ex_duration period);

/* The task's `run`; `arg` is the timer. Runs it once, and if it is periodic queues it again or ends
 * it. Always returns 0. (SCH-4 to SCH-6, SCH-8) */
int ex_timer_run(void *arg);

/* ---- shutdown.c ---- */

/* The pool's on_shutdown; `context` is the scheduled pool, which is no longer RUNNING. Cancels and
 * drops the queued timers that are not kept. The caller then tries to terminate. (SCH-7) */
void ex_scheduled_sweep(void *context);

/* ---- Given ---- */

/* Returns the task that stands for `timer` in the queue. Its key is the due time. */
static inline ex_task ex_timer_task(ex_timer *timer) {
    return (ex_task){.run = ex_timer_run,
                     .arg = timer,
                     .drop = ex_future_drop,
                     .key = atomic_load_explicit(&timer->due_ns, memory_order_relaxed),
                     .id = timer->future.id};
}

/* Returns the timer that a queued task stands for, or NULL for an ordinary task. One that a sink
 * has passed on from another pool has a new id, and is ordinary here. */
static inline ex_timer *ex_timer_of(const ex_task *task) {
    ex_timer *const timer = task->arg;
    return task->run == ex_timer_run && task->id == timer->future.id ? timer : NULL;
}

/* Says whether the state and the switch allow a periodic task to go on. (SCH-8) */
static inline bool ex_scheduled_may_repeat(const ex_scheduled_pool *scheduled) {
    const ex_run_state state = ex_pool_state(scheduled->pool);
    return state == EX_RUNNING || (state == EX_SHUTDOWN && atomic_load(&scheduled->keeps_periodic));
}

#endif
