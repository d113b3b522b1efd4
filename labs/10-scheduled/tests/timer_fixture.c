/* The timer fixture. A ticketed queue cannot be wrapped, so it gets a copy of its own table in
 * which the offer is spied on. */
#include "10-scheduled/tests/timer_fixture.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/queue_ops.h"

enum {
    NS_PER_MS = 1000 * 1000
};

/* ---- The pool ---- */

static timers the_set;
static const ex_queue_ops *real_ops;
static ex_queue_ops spied_ops;
static ex_deadline test_began;
static _Atomic int64_t last_offered_key; /* only so that traces show each offer */

static void format_time(const void *address, char *text, size_t capacity) {
    const ex_deadline time = {
        atomic_load_explicit((const _Atomic int64_t *)address, memory_order_relaxed)};
    (void)snprintf(text, capacity, "%" PRId64 " ms",
                   ex_time_between(test_began, time).ns / NS_PER_MS);
}

static ex_status spied_offer(ex_queue *queue, const ex_task *task, ex_deadline deadline) {
    checkpoint_pass(&the_set.before_offer);
    if (tally_get(&the_set.out_of_memory) != 0)
        return EX_NO_MEMORY;
    const ex_status status = real_ops->offer_until(queue, task, deadline);
    atomic_store_explicit(&last_offered_key, task->key, memory_order_relaxed);
    checkpoint_pass(&the_set.after_offer);
    return status;
}

static int before_task(void *context, const ex_task *task) {
    (void)task;
    checkpoint_pass(&((timers *)context)->before_run);
    return 0;
}

static int after_task(void *context, const ex_task *task, int failure) {
    const int seen = ex_task_failure(task, failure);
    if (seen != 0)
        tally_set(&((timers *)context)->hook_failure, seen);
    return 0;
}

static void count_termination(void *context) {
    tally_add(&((timers *)context)->terminations, 1);
}

static void record_failure(void *context, int failure) {
    timers *const set = context;
    check(sim_locks_held() == 0, "the failure handler was called with a mutex held");
    tally_set(&set->reported, failure);
    tally_add(&set->reports, 1);
    checkpoint_pass(&set->in_handler);
}

static void format_switch(const void *address, char *text, size_t capacity) {
    const bool on = atomic_load_explicit((const atomic_bool *)address, memory_order_relaxed);
    (void)snprintf(text, capacity, "%s", on ? "true" : "false");
}

timers *timers_make(int32_t core_size) {
    timers *const set = &the_set;
    const ex_scheduled_config config = {
        .core_size = core_size,
        .thread_factory = factory_of(&set->factory),
        .on_failure = {record_failure, set},
        .hooks = {before_task, after_task, count_termination, set},
    };
    check_status(ex_scheduled_pool_create(&config, &set->scheduled), EX_OK,
                 "creating a scheduled pool from a valid config");
    if (set->scheduled == NULL || set->scheduled->pool == NULL)
        sim_fail("ex_scheduled_pool_create returned EX_OK but stored no pool.");
    set->pool = set->scheduled->pool;
    set->executor = ex_scheduled_pool_as_executor(set->scheduled);

    real_ops = set->pool->queue->ops;
    spied_ops = *real_ops;
    spied_ops.offer_until = spied_offer;
    set->pool->queue->ops = &spied_ops;
    watch_pool(set->pool);
    test_began.ns = ex_now().ns - elapsed().ns;
    atomic_init(&last_offered_key, test_began.ns);
    sim_watch(&last_offered_key, sizeof last_offered_key, "last offer", format_time);
    sim_watch(&set->scheduled->keeps_delayed, sizeof(atomic_bool), "keeps_delayed", format_switch);
    sim_watch(&set->scheduled->keeps_periodic, sizeof(atomic_bool), "keeps_periodic",
              format_switch);
    return set;
}

void timers_finish(timers *set) {
    settle();
    set->pool->extension.on_shutdown = NULL;
    ex_pool_shutdown_now(set->pool, NULL, NULL);
    check_status(ex_scheduled_pool_close(set->scheduled), EX_OK, "closing the pool");
    /* A pointer left here would hide a pool that was never freed. */
    set->scheduled = NULL;
    set->pool = NULL;
    set->executor = NULL;
}

void timers_check_state(timers *set, ex_run_state expected, const char *when) {
    settle();
    check_text(ex_run_state_text(run_state(set->pool)), ex_run_state_text(expected),
               "the pool's state %s", when);
}

void timers_check_queued(timers *set, size_t expected, const char *when) {
    settle();
    check_equal((int64_t)ex_queue_size(set->pool->queue), (int64_t)expected,
                "the queue's length %s", when);
}

static void shut_down(void *executor) {
    ex_executor_shutdown(executor);
}

actor *timers_spawn_shutdown(timers *set) {
    return spawn("stopper", shut_down, set->executor);
}

/* ---- The callable ---- */

static int tick(void *arg, void **result) {
    ticker *const task = arg;
    check(sim_locks_held() == 0, "a timer ran while its thread held a mutex");
    check(tally_add(&task->running, 1) == 1, "a timer ran on two threads at once");
    check(tally_get(&task->drops) == 0, "a timer ran after it had been dropped");
    check(*result == NULL, "a run's result did not start as NULL");
    task->unguarded++;
    const int64_t run = tally_add(&task->runs, 1);
    if (run <= TICKER_STARTS)
        tally_set(&task->started_ms[run - 1], elapsed().ns / NS_PER_MS);
    if (task->name != NULL)
        note("%s", task->name);
    checkpoint_pass(&task->in_run);

    const int64_t takes_ms = run == 1 ? task->first_takes_ms : task->later_take_ms;
    const bool interrupted = takes_ms > 0 && ex_sleep(ex_millis(takes_ms)) != EX_OK;
    *result = run % 2 == 1 ? malloc(1) : NULL;
    tally_add(&task->running, -1);
    return interrupted || run == task->fails_on_run ? TICKER_FAILURE : 0;
}

static void drop(void *arg) {
    ticker *const task = arg;
    check(sim_locks_held() == 0, "a timer was dropped while its thread held a mutex");
    check(tally_get(&task->running) == 0, "a timer was dropped in the middle of a run");
    check(tally_add(&task->drops, 1) == 1, "a timer was dropped twice");
    task->unguarded++;
    checkpoint_pass(&task->in_drop);
}

static void free_result(void *result) {
    check(result != NULL, "free_result was given NULL, for a run that made no result");
    free(result);
}

ex_callable ticker_callable(ticker *task) {
    return (ex_callable){
        .call = tick, .arg = task, .drop = drop, .free_result = free_result, .key = INT64_MAX};
}

static void format_state(const void *address, char *text, size_t capacity) {
    static const char *const names[] = {"PENDING", "RUNNING", "SUCCEEDED", "FAILED", "CANCELLED"};
    const ex_future_state state =
        atomic_load_explicit((const _Atomic ex_future_state *)address, memory_order_relaxed);
    (void)snprintf(text, capacity, "%s", state <= EX_FUTURE_CANCELLED ? names[state] : "?");
}

static void check_scheduled(ticker *task, ex_status status) {
    check_status(status, EX_OK, "scheduling on a running pool");
    if (task->future == NULL)
        sim_fail("A schedule call returned EX_OK but stored no future.");
    sim_watch(&task->future->state, sizeof task->future->state,
              task->name != NULL ? task->name : "timer", format_state);
    sim_watch(&((ex_timer *)task->future)->due_ns, sizeof(int64_t), "due time", format_time);
}

void ticker_once(timers *set, ticker *task, int64_t delay_ms) {
    check_scheduled(task, ex_schedule(set->scheduled, ticker_callable(task), ex_millis(delay_ms),
                                      &task->future));
}

void ticker_at_rate(timers *set, ticker *task, int64_t delay_ms, int64_t period_ms) {
    check_scheduled(task, ex_schedule_at_fixed_rate(set->scheduled, ticker_callable(task),
                                                    ex_millis(delay_ms), ex_millis(period_ms),
                                                    &task->future));
}

void ticker_with_delay(timers *set, ticker *task, int64_t delay_ms, int64_t period_ms) {
    check_scheduled(task, ex_schedule_with_fixed_delay(set->scheduled, ticker_callable(task),
                                                       ex_millis(delay_ms), ex_millis(period_ms),
                                                       &task->future));
}

void ticker_check_starts(const ticker *task, const char *expected, const char *what) {
    char starts[TICKER_STARTS * sizeof " -9223372036854775808"] = "";
    size_t length = 0;
    for (int64_t i = 0; i < tally_get(&task->runs) && i < TICKER_STARTS; i++)
        length += (size_t)snprintf(starts + length, sizeof starts - length, "%s%" PRId64,
                                   i > 0 ? " " : "", tally_get(&task->started_ms[i]));
    check_text(starts, expected, "the starting times, in ms, of %s", what);
}

void ticker_check_end(ticker *task, ex_status outcome, int64_t drops, const char *what) {
    check(ex_future_is_done(task->future), "the future of %s is not done", what);
    check_status(ex_future_get(task->future, EX_NO_WAIT, NULL), outcome, "get on %s", what);
    check_equal(tally_get(&task->drops), drops, "the number of drops of %s", what);
    check_status(ex_future_await_stopped(task->future, EX_NO_WAIT), EX_OK,
                 "asking whether %s has stopped", what);
    ex_future_release(task->future);
    task->future = NULL;
}
