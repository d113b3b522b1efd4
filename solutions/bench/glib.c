/* The driver for GLib's GThreadPool. */
#include <glib.h>

#include "driver.h"

typedef struct {
    request asked;
    GThreadPool *pool;
} traffic;

static void busy_task(void *nanos, void *unused) {
    (void)unused;
    keep_busy(*(const int64_t *)nanos);
}

static void push_share(void *arg, int32_t thread) {
    (void)thread;
    traffic *const run = arg;
    for (int64_t left = run->asked.count / run->asked.producers; left > 0; left--)
        require(g_thread_pool_push(run->pool, &run->asked.nanos, NULL), "push");
}

static double tasks(const request *asked) {
    traffic run = {*asked, g_thread_pool_new(busy_task, NULL, asked->workers, TRUE, NULL)};
    require(run.pool != NULL, "making a pool");
    const int64_t start = now_ns();
    run_threads(asked->producers, push_share, &run);
    g_thread_pool_free(run.pool, FALSE, TRUE); /* runs what is queued, and waits */
    return ns_each(start, asked->count);
}

static void burst_task(void *data, void *unused) {
    (void)data, (void)unused;
    run_burst_task();
}

static void execute_burst_task(void *pool) {
    require(g_thread_pool_push(pool, pool, NULL), "push");
}

static double bursts(const request *asked) {
    GThreadPool *const pool = g_thread_pool_new(burst_task, NULL, -1, FALSE, NULL);
    require(pool != NULL, "making a pool");
    const double micros = median_burst_micros(asked, execute_burst_task, pool);
    g_thread_pool_free(pool, FALSE, TRUE);
    return micros;
}

int main(void) {
    serve((const work[]){{"tasks", tasks}, {"bursts", bursts}, {0}});
}
