/* A pool with no place left, on which to try a policy. */
#ifndef LAB5_FULL_POOL_H
#define LAB5_FULL_POOL_H

#include "04-execute/tests/pool_fixture.h"
#include "harness/harness.h"

/* The one worker runs `running`, which waits for the gate. The queue holds `oldest` and `youngest`.
 * `newcomer` has not been submitted. */
typedef struct {
    ex_pool *pool;
    latch gate;
    probe running, oldest, youngest, newcomer;
} full_pool;

/* Gives `config` one worker, and an array queue of two if it has none, and fills the pool. */
static inline void fill_configured(full_pool *full, ex_pool_config config) {
    config.core_size = 1;
    if (config.queue == NULL)
        config.queue = ex_array_queue_new(2);
    full->pool = make_pool(config);
    full->running.gate = &full->gate;
    full->oldest.name = "oldest";
    full->youngest.name = "youngest";
    full->newcomer.name = "newcomer";
    must_execute(full->pool, &full->running);
    if (ex_queue_capacity(full->pool->queue) >= 1)
        must_execute(full->pool, &full->oldest);
    if (ex_queue_capacity(full->pool->queue) >= 2)
        must_execute(full->pool, &full->youngest);
    settle();
}

static inline void fill(full_pool *full, ex_policy policy) {
    fill_configured(full, (ex_pool_config){.policy = policy});
}

static inline void check_newcomer_gets(full_pool *full, ex_status expected) {
    check_status(ex_pool_execute(full->pool, probe_task(&full->newcomer)), expected,
                 "execute of the newcomer");
}

/* Opens the gate, closes the pool and compares all that has happened to the named tasks. */
static inline void finish_with(full_pool *full, const char *events) {
    latch_open(&full->gate);
    finish_pool(full->pool);
    check_text(journal(), events, "the tasks that ran or were dropped");
}

static inline void check_refuses_after_shutdown(ex_policy policy) {
    static full_pool full;
    fill(&full, policy);
    stage_shutdown(full.pool);
    check_newcomer_gets(&full, EX_REJECTED);
    check_equal(elapsed().ns, 0, "the nanoseconds that execute took");
    finish_with(&full, "oldest youngest");
}

static inline void check_placed_or_rejected(const submission *job) {
    check(job->status == EX_OK || job->status == EX_REJECTED, "execute returned \"%s\"",
          ex_status_text(job->status));
    check_equal(tally_get(&job->task.dropped), 0, "drops of the task that waited");
    check_promise(&job->task, job->status, "the task that waited");
}

/* Hands a task straight to the policy, as if execute had just found no place for it. */
static inline ex_status ask_policy(ex_pool *pool, probe *refused) {
    ex_task task = probe_task(refused);
    task.id = ex_task_new_id();
    return ex_pool_reject(pool, task);
}

/* What another thread might do just before or just after an eviction. */
typedef void eviction_event(void);

static struct {
    bool (*evict)(ex_queue *queue, ex_task *out);
    eviction_event *before, *after;
} eviction;

static inline bool evict_between_events(ex_queue *queue, ex_task *out) {
    if (eviction.before != NULL)
        eviction.before();
    const bool found = eviction.evict(queue, out);
    if (eviction.after != NULL)
        eviction.after();
    return found;
}

/* Either event may be NULL. Both run on the submitter's thread, at every ex_queue_evict. */
static inline void around_each_eviction(ex_pool *pool, eviction_event *before,
                                        eviction_event *after) {
    eviction.evict = spy_of(pool)->ops.evict;
    eviction.before = before;
    eviction.after = after;
    spy_of(pool)->ops.evict = evict_between_events;
}

#endif
