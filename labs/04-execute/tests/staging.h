/* Ways to test one part of lab 4 before the others exist. Only this lab's tests include it: it
 * relies on the stand-in for lab 6. */
#ifndef EXECUTE_TESTS_STAGING_H
#define EXECUTE_TESTS_STAGING_H

#include <stdlib.h>

#include "01-ctl/tests/ctl_fixture.h"
#include "04-execute/tests/pool_fixture.h"
#include "06-lifecycle/stand_in.h"

/* ---- Changing a pool behind its back ---- */

static inline void set_ctl(ex_pool *pool, ex_run_state state, uint32_t count) {
    atomic_store(&pool->ctl, ctl_word(state, count));
}

static inline void set_sizes(ex_pool *pool, uint32_t core, uint32_t max) {
    atomic_store(&pool->sizes, ex_pool_sizes_pack((ex_pool_sizes){core, max}));
}

static inline ex_task task_with_id(probe *source) {
    ex_task task = probe_task(source);
    task.id = ex_task_new_id();
    return task;
}

static inline ex_task_id put_in_queue(ex_pool *pool, probe *source) {
    const ex_task task = task_with_id(source);
    check_status(ex_queue_offer_until(pool->queue, task, EX_NO_WAIT), EX_OK, "the test's offer");
    return task.id;
}

/* ---- A thread that plays an idle worker: it calls get_task once ---- */

typedef struct {
    ex_pool *pool;
    actor *thread;
    bool got_task;
    ex_task task;
} fetcher;

static inline void fetch(void *arg) {
    fetcher *const self = arg;
    self->got_task = ex_pool_get_task(self->pool, &self->task);
}

static inline void start_fetcher(fetcher *self, ex_pool *pool, const char *name) {
    self->pool = pool;
    self->thread = spawn(name, fetch, self);
}

static inline void check_waits(const fetcher *self, const char *when) {
    settle();
    check(!has_finished(self->thread), "get_task returned %s, but the worker should still wait.",
          when);
}

static inline void check_gets(fetcher *self, const probe *task, const char *when) {
    join(self->thread);
    check(self->got_task, "get_task returned false %s, but the worker should get the task.", when);
    check(self->task.arg == task, "get_task returned true %s, but not with the task.", when);
}

static inline void check_retires(fetcher *self, uint32_t count_after, const char *when) {
    settle();
    check(has_finished(self->thread), "get_task still waits %s, but the worker should leave.",
          when);
    join(self->thread);
    check(!self->got_task, "get_task returned true %s, but the worker should leave.", when);
    check_equal(worker_count(self->pool), count_after, "the worker count %s", when);
}

/* Stops the pool, to end fetchers that still wait, and closes it. */
static inline void finish_fetchers(fetcher *all, size_t count) {
    stage_state(all->pool, EX_STOP);
    for (size_t i = 0; i < count; i++) {
        interrupt(all[i].thread);
        join(all[i].thread);
        check(!all[i].got_task, "get_task returned true, but there was no task to get.");
    }
    check_equal(worker_count(all->pool), 0, "the worker count once every worker has left");
    finish_pool(all->pool);
}

/* ---- Adding workers ---- */

static inline void just_unlink(void *context, ex_worker *worker, bool abrupt) {
    ex_pool *const pool = context;
    (void)abrupt;
    pthread_mutex_lock(&pool->main_lock);
    ex_pool_unlink_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
}

/* A pool whose workers leave without ex_pool_worker_exit, and so are never replaced. */
static inline ex_pool *make_pool_without_exit(int32_t core, int32_t max, test_factory *factory) {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = core,
                                                     .max_size = max,
                                                     .keep_alive = ex_seconds(60),
                                                     .thread_factory = factory_of(factory)});
    pool->host.on_exit = just_unlink;
    return pool;
}

/* One request for a worker, up to max, on a thread of its own. */
typedef struct {
    ex_status (*add)(ex_pool *pool, const ex_task *first_task, ex_bound bound);
    bool with_task;
    ex_pool *pool;
    probe task;
    ex_status status;
} request;

/* ex_pool_ensure_worker, in the shape of a request's `add`. */
static inline ex_status ensure(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    (void)first_task;
    (void)bound;
    return ex_pool_ensure_worker(pool);
}

static inline void make_request(void *arg) {
    request *const self = arg;
    const ex_task task = probe_task(&self->task);
    self->status = self->add(self->pool, self->with_task ? &task : NULL, EX_UP_TO_MAX);
}

static inline actor *spawn_request(const char *name, ex_pool *pool, request *self) {
    self->pool = pool;
    return spawn(name, make_request, self);
}

static inline void must_add_worker(ex_pool *pool, probe *first) {
    const ex_task task = probe_task(first);
    check_status(ex_pool_add_worker(pool, &task, EX_UP_TO_MAX), EX_OK, "adding a worker below max");
}

/* ---- Checks ---- */

static inline void check_ran(const probe *task, const char *what) {
    settle();
    check_equal(tally_get(&task->finished), 1, "the number of runs of %s", what);
}

/* Checks that ex_pool_try_terminate has been called since the pool came to look as it does now. */
static inline void check_tried_to_terminate(ex_pool *pool, const char *after) {
    settle();
    const termination_attempts seen = stand_in_attempts();
    check(seen.calls > 0 && seen.count == worker_count(pool) &&
              seen.set_size == worker_set_size(pool) && seen.queued == ex_queue_size(pool->queue),
          "Nothing called ex_pool_try_terminate after %s, so the pool might never terminate.",
          after);
}

/* A failure handler and a policy that keep their sums in a tally, their `context`. */
static inline void add_up_failures(void *context, int failure) {
    check(sim_locks_held() == 0, "The failure handler was called with a mutex held.");
    tally_add(context, failure);
}

static inline ex_status count_and_reject(const ex_policy *policy, ex_pool *pool, ex_task task) {
    (void)pool;
    (void)task;
    tally_add(policy->context, 1);
    return EX_REJECTED;
}

#endif
