/* Lab 12: reading a pool's counters, and changing its settings while it runs.
 *
 * Any thread may call any of these in any run state, the pool's own tasks and hooks included. None
 * waits for a task, disturbs one that is running or loses one that is queued. A call that does not
 * return EX_OK has changed nothing. */
#ifndef EXECUTOR_TUNING_H
#define EXECUTOR_TUNING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <executor/api.h>
#include <executor/clock.h>
#include <executor/policy.h>
#include <executor/pool.h>
#include <executor/status.h>
#include <executor/thread.h>

EX_BEGIN_API

typedef struct {
    ex_run_state state;

    int32_t core_size, max_size; /* a pair that the pool really had */
    ex_duration keep_alive;      /* with the next, another such pair */
    bool core_times_out;
    size_t queue_capacity;

    int32_t pool_size;    /* workers in the set; 0 from TIDYING on (STAT-1) */
    int32_t active;       /* those of them whose lock is not free */
    int32_t largest_size; /* the most that the set has held */
    int32_t load_percent; /* 100 * active / max_size, rounded down; can pass 100 after a resize */
    size_t queued;        /* the backlog */
    uint64_t completed;   /* by past and present workers, failures included (STAT-2) */
    uint64_t task_count;  /* completed + active + queued (STAT-3) */
    uint64_t rejected;    /* tasks turned away, whatever a policy then did (STAT-4) */
} ex_pool_stats;

/* Returns the settings and counters, in time that follows the number of workers. They are exact for
 * a pool at rest. While it moves, `active` is still at most `pool_size`, which is at most
 * `largest_size`, and `largest_size`, `completed` and `rejected` never fall. (STAT-1 to STAT-4) */
ex_pool_stats ex_pool_get_stats(ex_pool *pool);

/* Sets core and max in one step, so that nobody sees half of the change. Idle workers beyond the
 * new max retire now, and busy ones after their task; those beyond the new core retire after the
 * keep-alive. If core rises, starts a worker for each queued task, up to the size of the rise and
 * to the new core. One that cannot start is no error, and ends the attempt. Raising max starts
 * nothing. Returns EX_OK, or EX_INVALID for sizes that ex_pool_create refuses. (DYN-1, DYN-2) */
ex_status ex_pool_resize(ex_pool *pool, int32_t core_size, int32_t max_size);

/* Sets the keep-alive, also for workers that are idle now: the time that they have already spent
 * waiting to retire counts. Returns EX_OK, or EX_INVALID if it is negative, or is 0 while core
 * workers time out. (DYN-3) */
ex_status ex_pool_set_keep_alive(ex_pool *pool, ex_duration keep_alive);

/* Says whether core workers retire too, those that are idle now included. Returns EX_OK, or
 * EX_INVALID for true while the keep-alive is 0. No race with ex_pool_set_keep_alive can leave the
 * pool with both. (DYN-3, KEEP-2) */
ex_status ex_pool_set_core_times_out(ex_pool *pool, bool core_times_out);

/* Replace the policy from the next rejection on, and the factory from the next thread on. A zeroed
 * policy rejects. The second returns EX_OK, or EX_INVALID if `configure` is NULL. Another thread
 * may still be inside the old one, so keep its context alive until the pool is closed. (DYN-4) */
void ex_pool_set_policy(ex_pool *pool, ex_policy policy);
ex_status ex_pool_set_thread_factory(ex_pool *pool, ex_thread_factory factory);

/* ex_queue_set_capacity on the pool's queue, with the same results. (DYN-5) */
ex_status ex_pool_set_queue_capacity(ex_pool *pool, size_t capacity);

EX_END_API

#endif
