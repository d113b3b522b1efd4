/* The driver for libexecutor, through its public headers and with its default settings. */
#include <executor/executor.h>

#include <malloc.h>
#include <stdlib.h>
#include <time.h>

#include "driver.h"

static int busy_task(void *nanos) {
    keep_busy(*(const int64_t *)nanos);
    return 0;
}

static int echo(void *arg, void **result) {
    *result = arg;
    return 0;
}

static ex_pool *started_pool(int32_t workers) {
    ex_pool *pool = NULL;
    require(ex_fixed_pool_create(workers, &pool) == EX_OK, "making a pool");
    require(ex_pool_prestart_all(pool) == workers, "starting its workers");
    return pool;
}

/* ---- Throughput ---- */

typedef struct {
    request asked;
    ex_pool *pool;
    ex_queue *queue;
} traffic;

static void execute_share(void *arg, int32_t thread) {
    (void)thread;
    traffic *const run = arg;
    for (int64_t left = run->asked.count / run->asked.producers; left > 0; left--)
        require(ex_pool_execute(run->pool, (ex_task){.run = busy_task, .arg = &run->asked.nanos}) ==
                    EX_OK,
                "execute");
}

static double tasks(const request *asked) {
    traffic run = {.asked = *asked, .pool = started_pool(asked->workers)};
    const int64_t start = now_ns();
    run_threads(asked->producers, execute_share, &run);
    ex_pool_shutdown(run.pool);
    require(ex_pool_await_termination(run.pool, EX_FOREVER) == EX_OK, "termination");
    const double each = ns_each(start, asked->count);
    require(ex_pool_get_stats(run.pool).completed == (uint64_t)asked->count, "running every task");
    ex_pool_close(run.pool);
    return each;
}

static void pass_share(void *arg, int32_t thread) {
    const traffic *const run = arg;
    ex_task task = {.run = busy_task};
    if (thread < run->asked.producers)
        for (int64_t left = run->asked.count / run->asked.producers; left > 0; left--)
            require(ex_queue_offer_until(run->queue, task, EX_FOREVER) == EX_OK, "offer");
    else
        for (int64_t left = run->asked.count / run->asked.workers; left > 0; left--)
            require(ex_queue_take_until(run->queue, EX_FOREVER, &task) == EX_OK, "take");
}

static double queue(const request *asked) {
    traffic run = {.asked = *asked,
                   .queue = is_variant(asked, "array") ? ex_array_queue_new(QUEUE_CAPACITY)
                                                       : ex_linked_queue_new(QUEUE_CAPACITY)};
    require(run.queue != NULL, "making a queue");
    const int64_t start = now_ns();
    run_threads(asked->producers + asked->workers, pass_share, &run);
    const double each = ns_each(start, asked->count);
    ex_queue_destroy(run.queue);
    return each;
}

/* ---- Latency ---- */

static void submit_and_get(void *pool) {
    ex_future *future = NULL;
    void *result = NULL;
    require(ex_pool_submit(pool, (ex_callable){.call = echo, .arg = pool}, &future) == EX_OK,
            "submit");
    require(ex_future_get(future, EX_FOREVER, &result) == EX_OK && result == pool, "get");
    ex_future_release(future);
}

static double round_trip(const request *asked) {
    ex_pool *const pool = started_pool(asked->workers);
    const double micros = median_micros(asked->count, submit_and_get, pool);
    ex_pool_close(pool);
    return micros;
}

static int burst_task(void *arg) {
    (void)arg;
    run_burst_task();
    return 0;
}

static void execute_burst_task(void *pool) {
    require(ex_pool_execute(pool, (ex_task){.run = burst_task}) == EX_OK, "execute");
}

static double bursts(const request *asked) {
    ex_pool *pool = NULL;
    require(ex_cached_pool_create(&pool) == EX_OK, "making a pool");
    const double micros = median_burst_micros(asked, execute_burst_task, pool);
    ex_pool_close(pool);
    return micros;
}

/* ---- Fork and join ---- */

/* Replaces n by its Fibonacci number. */
static int fib(void *arg) {
    int64_t *const n = arg;
    if (*n < 2)
        return 0;
    int64_t left = *n - 1;
    int64_t right = *n - 2;
    ex_frame frame;
    ex_fork(&frame, fib, &left);
    const int failure = fib(&right);
    const ex_status joined = ex_join(&frame);
    *n = left + right;
    return failure != 0 || joined != EX_OK;
}

static int call_fib(void *arg, void **result) {
    (void)result;
    return fib(arg);
}

static void one_fib(void *pool) {
    int64_t n = 30;
    ex_future *future = NULL;
    require(ex_executor_submit(pool, (ex_callable){.call = call_fib, .arg = &n}, &future) == EX_OK,
            "submit");
    require(ex_future_get(future, EX_FOREVER, NULL) == EX_OK && n == 832040, "fib(30)");
    ex_future_release(future);
}

static double fork_join(const request *asked) {
    ex_executor *pool = NULL;
    const ex_stealing_config config = {.parallelism = asked->workers};
    require(ex_stealing_pool_create(&config, &pool) == EX_OK, "making a pool");
    const double micros = median_micros(asked->count, one_fib, pool);
    ex_executor_close(pool);
    return micros / 1000;
}

/* ---- Timers ---- */

static double timers(const request *asked) {
    ex_scheduled_pool *pool = NULL;
    const ex_scheduled_config config = {.core_size = asked->workers};
    require(ex_scheduled_pool_create(&config, &pool) == EX_OK, "making a pool");
    const int64_t batch = is_variant(asked, "brief") ? 1 : asked->count;
    ex_future **const futures = zeroed(batch, sizeof *futures);
    const int64_t start = now_ns();
    for (int64_t done = 0; done < asked->count; done += batch) {
        for (int64_t i = 0; i < batch; i++)
            require(ex_schedule(pool, (ex_callable){.call = echo},
                                ex_millis(timer_delay_millis(asked, done + i)),
                                &futures[i]) == EX_OK,
                    "schedule");
        for (int64_t i = 0; i < batch; i++) {
            require(ex_future_cancel(futures[i], false), "cancel");
            ex_future_release(futures[i]);
        }
    }
    const double each = ns_each(start, asked->count);
    free(futures);
    ex_scheduled_pool_close(pool);
    return each;
}

/* ---- Memory and rest ---- */

static double bytes_in_use(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

/* Bytes for each task in a fixed pool's kind of queue; or for "drained", the bytes left in all. */
static double memory(const request *asked) {
    const double before = bytes_in_use();
    ex_queue *const backlog = ex_linked_queue_new(EX_UNBOUNDED);
    require(backlog != NULL, "making a queue");
    for (int64_t i = 0; i < asked->count; i++)
        require(ex_queue_offer_until(backlog, (ex_task){.run = busy_task}, EX_NO_WAIT) == EX_OK,
                "offer");
    const double each = (bytes_in_use() - before) / (double)asked->count;
    ex_queue_empty_into(backlog, NULL, NULL);
    const double left = bytes_in_use() - before;
    ex_queue_destroy(backlog);
    return is_variant(asked, "drained") ? left : each;
}

static double micros_on(clockid_t clock) {
    struct timespec used;
    clock_gettime(clock, &used);
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

/* Microseconds of processor time that other threads use in `count` milliseconds. The readings nest
 * so that what they cost themselves counts as this thread's. */
static double idle(const request *asked) {
    ex_pool *const pool = started_pool(asked->workers);
    submit_and_get(pool);
    ex_sleep(ex_millis(20));
    const double own_before = micros_on(CLOCK_THREAD_CPUTIME_ID);
    const double before = micros_on(CLOCK_PROCESS_CPUTIME_ID);
    ex_sleep(ex_millis(asked->count));
    const double all = micros_on(CLOCK_PROCESS_CPUTIME_ID) - before;
    const double own = micros_on(CLOCK_THREAD_CPUTIME_ID) - own_before;
    ex_pool_close(pool);
    return all > own ? all - own : 0;
}

int main(void) {
    serve((const work[]){{"tasks", tasks},
                         {"queue", queue},
                         {"trip", round_trip},
                         {"bursts", bursts},
                         {"fib", fork_join},
                         {"timers", timers},
                         {"memory", memory},
                         {"idle", idle},
                         {0}});
}
