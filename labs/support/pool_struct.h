/* The pool's struct, whole, and the chores around it that teach nothing about concurrency.
 *
 * Lock order: main_lock, then a queue's locks. settings_lock is held alone. No lock is reentrant,
 * and none is held while the user's code runs. */
#ifndef SUPPORT_POOL_STRUCT_H
#define SUPPORT_POOL_STRUCT_H

#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include <executor/internal/ctl.h>
#include <executor/internal/worker.h>
#include <executor/pool.h>

#include "support/cond.h"
#include "support/executor_ops.h"
#include "support/spin.h"
#include "support/thread_group.h"

/* Core and max share one atomic word, so that no thread ever sees core above max. */
typedef struct {
    uint32_t core, max;
} ex_pool_sizes;

/* The N and the last M of pool-N-thread-M. */
typedef struct {
    uint32_t pool_number;
    _Atomic uint32_t threads_named;
} ex_thread_names;

/* How a later lab builds on a pool without editing it. Each function is optional. */
typedef struct {
    ex_task_id (*new_id)(void *context); /* replaces ex_task_new_id */
    void (*on_shutdown)(void *context);  /* lab 6 calls it: see LIFE-2 */
    void (*on_free)(void *context);      /* the pool's memory is about to go */
    void *context;
} ex_pool_extension;

struct ex_pool {
    ex_executor executor; /* the pool as an executor, and the references to its memory */

    /* Fixed before a second thread sees the pool. */
    ex_queue *queue;
    ex_worker_host host; /* the hooks are in here */
    ex_failure_handler on_failure;
    ex_pool_extension extension;

    /* Read for every task and seldom written. */
    _Atomic ex_ctl ctl;
    _Atomic uint64_t sizes;        /* use ex_pool_get_sizes */
    _Atomic int64_t keep_alive_ns; /* this and the next change under settings_lock */
    atomic_bool core_times_out;
    /* Threads that have started and not signed off: use ex_pool_has_thread. It changes under
     * main_lock, and is short by any thread whose starter has yet to end its start. */
    _Atomic int32_t started;

    alignas(EX_CACHE_LINE) pthread_mutex_t main_lock; /* guards this group */
    ex_cond terminated;
    ex_worker *workers;    /* the worker set: follow `next` */
    uint32_t size;         /* of that set */
    uint32_t largest_size; /* the most that it has been */
    uint64_t completed;    /* by workers that have left it */
    uint32_t starting;     /* starts under way; this and the next two are pool_threads.c's */
    bool is_trusted;       /* a task was accepted in the hope that one of them succeeds */
    pthread_cond_t start_ended;

    pthread_mutex_t settings_lock;    /* guards this group */
    ex_policy policy;                 /* use ex_pool_get_policy */
    ex_thread_factory thread_factory; /* use ex_pool_get_thread_factory */

    /* Each of these is safe without a lock. */
    _Atomic uint64_t rejected;
    _Atomic uint32_t holds; /* above 0, the pool may not terminate (LIFE-11) */
    ex_thread_names names;
    ex_thread_group threads;
};

/* Allocates a RUNNING pool with no worker, which owns config->queue, and copies in the rest of a
 * valid `config`. Left for the caller to set: executor.ops, host.get_task, host.on_exit, and
 * thread_factory if the config has none. Returns NULL if memory runs out, and then the queue is
 * still the caller's. ex_executor_release(&pool->executor) frees the pool and its queue. */
ex_pool *ex_pool_allocate(const ex_pool_config *config);

/* Add a worker to the set, or take it out, and keep `size` and `largest_size` right. */
void ex_pool_link_worker_locked(ex_pool *pool, ex_worker *worker);
void ex_pool_unlink_worker_locked(ex_pool *pool, ex_worker *worker);

/* Return the setting as it is now. Any thread may call them. */
ex_policy ex_pool_get_policy(ex_pool *pool);
ex_thread_factory ex_pool_get_thread_factory(ex_pool *pool);

static inline uint64_t ex_pool_sizes_pack(ex_pool_sizes sizes) {
    return (uint64_t)sizes.max << 32 | sizes.core;
}

static inline ex_pool_sizes ex_pool_sizes_unpack(uint64_t word) {
    return (ex_pool_sizes){.core = (uint32_t)word, .max = (uint32_t)(word >> 32)};
}

static inline ex_pool_sizes ex_pool_get_sizes(const ex_pool *pool) {
    return ex_pool_sizes_unpack(atomic_load(&pool->sizes));
}

/* Returns the id for a task that is being submitted to `pool`. */
static inline ex_task_id ex_pool_new_task_id(const ex_pool *pool) {
    const ex_pool_extension *const extension = &pool->extension;
    return extension->new_id != NULL ? extension->new_id(extension->context) : ex_task_new_id();
}

#endif
