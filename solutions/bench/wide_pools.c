/* The operations of pools, futures, timers and monitors. */
#include <stdio.h>
#include <stdlib.h>

#include "driver.h"
#include "wide.h"

enum {
    CALLS = 200,
    SPACED_CALLS = 20,
    HANDOFFS = 4000
};

static const ex_task empty_task = {.run = do_nothing};

static int succeed(void *arg, void **result) {
    (void)arg, (void)result;
    return 0;
}

static int fail(void *arg, void **result) {
    (void)arg, (void)result;
    return 1;
}

static int sleep_until_interrupted(void *arg) {
    (void)arg;
    ex_sleep(ex_millis(HOUR_MILLIS));
    return 0;
}

static ex_pool *monitored_pool(int64_t workers, size_t capacity) {
    ex_pool *pool = NULL;
    const ex_pool_config config = {.core_size = (int32_t)workers,
                                   .max_size = (int32_t)workers,
                                   .queue = ex_linked_queue_new(capacity)};
    require(ex_pool_create_monitored(&config, &pool) == EX_OK, "making a pool");
    return pool;
}

static ex_pool *idle_pool(int64_t workers) {
    ex_pool *const pool = monitored_pool(workers, EX_UNBOUNDED);
    require(ex_pool_prestart_all(pool) == workers, "prestart");
    return pool;
}

/* Takes a pool's only worker, so all that it is given stays in the queue. */
static void stall(ex_pool *pool) {
    require(ex_pool_execute(pool, (ex_task){.run = sleep_until_interrupted}) == EX_OK, "execute");
}

static ex_pool *stalled_pool(size_t capacity) {
    ex_pool *const pool = monitored_pool(1, capacity);
    stall(pool);
    return pool;
}

static void execute_many(ex_executor *executor, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        require(ex_executor_execute(executor, empty_task) == EX_OK, "execute");
}

/* Stops the clock, and then the pool. */
static double finish(ex_pool *pool, int64_t start, int64_t count) {
    const double each = ns_each(start, count);
    ex_pool_shutdown_now(pool, NULL, NULL);
    ex_pool_close(pool);
    return each;
}

/* ---- Workers ---- */

static double create_and_close(int64_t workers) {
    const int64_t start = now_ns();
    ex_pool_close(idle_pool(workers));
    return ns_each(start, workers);
}

static double create_and_close_stealing(int64_t workers) {
    const int64_t start = now_ns();
    ex_executor *pool = NULL;
    const ex_stealing_config config = {.parallelism = (int32_t)workers};
    require(ex_stealing_pool_create(&config, &pool) == EX_OK, "making a pool");
    ex_executor_close(pool);
    return ns_each(start, workers);
}

static double shrink(int64_t workers) {
    ex_pool *const pool = idle_pool(workers);
    const int64_t start = now_ns();
    require(ex_pool_resize(pool, 1, 1) == EX_OK, "resize");
    while (ex_pool_get_stats(pool).pool_size > 1)
        ex_sleep(ex_micros(50));
    return finish(pool, start, workers);
}

/* The workers get time to fall asleep again, since a call that finds them awake wakes nobody. */
static double change_keep_alive(int64_t workers) {
    ex_pool *const pool = idle_pool(workers);
    int64_t spent = 0;
    for (int64_t i = 0; i < SPACED_CALLS; i++) {
        ex_sleep(ex_micros(50 * workers));
        const int64_t start = now_ns();
        require(ex_pool_set_keep_alive(pool, ex_seconds(1 + i)) == EX_OK, "set keep-alive");
        spent += now_ns() - start;
    }
    return finish(pool, now_ns() - spent, SPACED_CALLS);
}

static void ignore_alarm(void *context, ex_alarm alarm, const ex_pool_stats *stats) {
    (void)context, (void)alarm, (void)stats;
}

static double snapshot_and_check(int64_t workers) {
    ex_pool *const pool = idle_pool(workers);
    ex_alarms *alarms = NULL;
    const ex_alarm_config config = {.load_percent = 90, .fire = ignore_alarm};
    require(ex_alarms_create(pool, &config, &alarms) == EX_OK, "making alarms");
    const int64_t start = now_ns();
    for (int64_t i = 0; i < CALLS; i++) {
        require(ex_pool_take_snapshot(pool, EX_NEW_WINDOW).is_monitored, "snapshot");
        ex_alarms_check(alarms);
    }
    ex_alarms_destroy(alarms);
    return finish(pool, start, CALLS);
}

static double prometheus(int64_t pools) {
    ex_named_snapshot *const all = zeroed(pools, sizeof *all);
    char(*const names)[WORD_SIZE] = zeroed(pools, sizeof *names);
    for (int32_t i = 0; i < pools; i++) {
        (void)snprintf(names[i], sizeof *names, "pool-%d", i);
        all[i] = (ex_named_snapshot){names[i], {.is_monitored = true}};
    }
    const int64_t start = now_ns();
    require(ex_prometheus_text(NULL, 0, all, (size_t)pools) > 0, "Prometheus text");
    const double each = ns_each(start, pools);
    free(names);
    free(all);
    return each;
}

typedef struct {
    ex_queue *queue;
    int64_t pairs;
} meeting;

static void hand_off(void *arg, int32_t thread) {
    const meeting *const place = arg;
    ex_task task = empty_task;
    for (int64_t left = HANDOFFS / place->pairs; left > 0; left--)
        require((thread % 2 == 0 ? ex_queue_offer_until(place->queue, task, EX_FOREVER)
                                 : ex_queue_take_until(place->queue, EX_FOREVER, &task)) == EX_OK,
                "hand-off");
}

static double synchronous(int64_t pairs) {
    meeting place = {ex_synchronous_queue_new(), pairs};
    require(place.queue != NULL, "making a queue");
    const int64_t start = now_ns();
    run_threads(2 * (int32_t)pairs, hand_off, &place);
    ex_queue_destroy(place.queue);
    return ns_each(start, HANDOFFS);
}

/* ---- Tasks ---- */

static double run_to_the_end(ex_executor *executor, int64_t tasks) {
    const int64_t start = now_ns();
    execute_many(executor, tasks);
    ex_executor_close(executor);
    return ns_each(start, tasks);
}

static double execute_monitored(int64_t tasks) {
    return run_to_the_end(ex_pool_as_executor(idle_pool(2)), tasks);
}

static double execute_stealing(int64_t tasks) {
    ex_executor *pool = NULL;
    require(ex_stealing_pool_create(&(ex_stealing_config){0}, &pool) == EX_OK, "making a pool");
    return run_to_the_end(pool, tasks);
}

static double execute_scheduled(int64_t tasks) {
    ex_scheduled_pool *pool = NULL;
    require(ex_single_scheduled_executor_create(&pool) == EX_OK, "making a pool");
    return run_to_the_end(ex_scheduled_pool_as_executor(pool), tasks);
}

static double discard_oldest(int64_t tasks) {
    ex_pool *const pool = stalled_pool((size_t)tasks);
    ex_pool_set_policy(pool, ex_discard_oldest_policy);
    execute_many(ex_pool_as_executor(pool), tasks);
    const int64_t start = now_ns();
    execute_many(ex_pool_as_executor(pool), tasks);
    return finish(pool, start, tasks);
}

static double shutdown_now(int64_t tasks) {
    ex_pool *const pool = stalled_pool(EX_UNBOUNDED);
    execute_many(ex_pool_as_executor(pool), tasks);
    const int64_t start = now_ns();
    require(ex_pool_shutdown_now(pool, NULL, NULL) == (size_t)tasks, "shutdown-now");
    return finish(pool, start, tasks);
}

static double shut_down_timers(int64_t timers) {
    ex_scheduled_pool *pool = NULL;
    require(ex_single_scheduled_executor_create(&pool) == EX_OK, "making a pool");
    const int64_t start = now_ns();
    for (int64_t i = 0; i < timers; i++) {
        ex_future *future = NULL;
        const ex_duration period = ex_millis(HOUR_MILLIS + scattered(i, HOUR_MILLIS));
        require(ex_schedule_at_fixed_rate(pool, (ex_callable){.call = succeed}, period, period,
                                          &future) == EX_OK,
                "schedule");
        ex_future_release(future);
    }
    ex_scheduled_pool_close(pool);
    return ns_each(start, timers);
}

/* ---- Futures ---- */

/* The pool is not monitored, so its ids are the usual ones. */
static double cancel(int64_t count, order wanted) {
    ex_pool *pool = NULL;
    const ex_pool_config config = {.core_size = 1, .max_size = 1, .queue = new_queue(count)};
    require(ex_pool_create(&config, &pool) == EX_OK, "making a pool");
    stall(pool);
    ex_future **const futures = zeroed(count, sizeof *futures);
    for (int64_t i = 0; i < count; i++) {
        const ex_callable callable = {.call = succeed, .key = scattered(i, count)};
        require(ex_pool_submit(pool, callable, &futures[i]) == EX_OK, "submit");
    }
    int64_t *const turns = in_order(wanted, count);
    const int64_t start = now_ns();
    for (int64_t i = 0; i < count; i++) {
        require(ex_future_cancel(futures[turns[i]], false), "cancel");
        ex_future_release(futures[turns[i]]);
    }
    const double each = finish(pool, start, count);
    free(turns);
    free(futures);
    return each;
}

static double cancel_oldest(int64_t count) {
    return cancel(count, OLDEST_FIRST);
}

static double cancel_newest(int64_t count) {
    return cancel(count, NEWEST_FIRST);
}

static double cancel_at_random(int64_t count) {
    return cancel(count, AT_RANDOM);
}

static double invoke(int64_t count, bool wants_all) {
    ex_pool *const pool = idle_pool(2);
    ex_executor *const executor = ex_pool_as_executor(pool);
    ex_callable *const calls = zeroed(count, sizeof *calls);
    ex_future **const futures = zeroed(count, sizeof *futures);
    for (int64_t i = 0; i < count; i++)
        calls[i].call = i == count - 1 ? succeed : fail;
    const int64_t start = now_ns();
    require((wants_all ? ex_executor_invoke_all : ex_executor_invoke_any)(
                executor, calls, (size_t)count, EX_FOREVER, futures) == EX_OK,
            "invoke");
    for (int64_t i = 0; i < count; i++)
        ex_future_release(futures[i]);
    free(futures);
    free(calls);
    return finish(pool, start, count);
}

static double invoke_all(int64_t count) {
    return invoke(count, true);
}

static double invoke_any(int64_t count) {
    return invoke(count, false);
}

const operation cancel_operations[] = {
    {"cancel oldest first, n futures", cancel_oldest, 2000, FLAT},
    {"cancel newest first, n futures", cancel_newest, 2000, FLAT},
    {"cancel at random, n futures", cancel_at_random, 2000, FLAT},
    {0},
};

const operation pool_operations[] = {
    {"create, prestart and close, n workers", create_and_close, 50, FLAT},
    {"create and close a stealing pool, n workers", create_and_close_stealing, 50, FLAT},
    {"resize to one, n workers", shrink, 50, FLAT},
    {"set keep-alive, with n workers", change_keep_alive, 10, LINEAR},
    {"snapshot and check alarms, with n workers", snapshot_and_check, 50, LINEAR},
    {"Prometheus text, n pools", prometheus, 50, FLAT},
    {"synchronous hand-off, among n pairs of threads", synchronous, 4, FLAT},
    {"execute on a monitored pool, n tasks", execute_monitored, 20000, FLAT},
    {"execute on a stealing pool, n tasks", execute_stealing, 20000, FLAT},
    {"execute on a scheduled pool, n tasks", execute_scheduled, 20000, FLAT},
    {"discard-oldest, n tasks", discard_oldest, 10000, FLAT},
    {"shutdown-now, n tasks", shutdown_now, 10000, FLAT},
    {"schedule at a fixed rate and close, n timers", shut_down_timers, 10000, FLAT},
    {"invoke-all, n tasks", invoke_all, 10000, FLAT},
    {"invoke-any where only the last succeeds, n tasks", invoke_any, 10000, FLAT},
    {0},
};
