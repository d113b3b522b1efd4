/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/monitor.h>

#include <stdlib.h>

#include <executor/internal/histogram.h>
#include <executor/internal/pool.h>

typedef struct {
    pthread_mutex_t lock; /* guards all below, and is held alone */
    uint64_t count;
    double total_ns;
    ex_histogram window;
} recorder;

typedef struct {
    ex_hooks user_hooks; /* fixed at creation */
    _Atomic ex_task_id last_id;
    recorder wait, run;
} monitor;

static _Thread_local ex_deadline run_began;

static void record(recorder *r, ex_deadline since) {
    ex_duration time = ex_time_between(since, ex_now());
    if (time.ns < 0)
        time.ns = 0;
    pthread_mutex_lock(&r->lock);
    r->count++;
    r->total_ns += (double)time.ns;
    ex_histogram_add(&r->window, time);
    pthread_mutex_unlock(&r->lock);
}

static int before(void *context, const ex_task *task) {
    monitor *const m = context;
    record(&m->wait, (ex_deadline){(int64_t)task->id});
    const int failure =
        m->user_hooks.before ? m->user_hooks.before(m->user_hooks.context, task) : 0;
    run_began = ex_now();
    return failure;
}

static int after(void *context, const ex_task *task, int failure) {
    monitor *const m = context;
    record(&m->run, run_began);
    return m->user_hooks.after ? m->user_hooks.after(m->user_hooks.context, task, failure) : 0;
}

static void terminated(void *context) {
    monitor *const m = context;
    if (m->user_hooks.terminated != NULL)
        m->user_hooks.terminated(m->user_hooks.context);
}

static ex_task_id new_id(void *context) {
    monitor *const m = context;
    const ex_task_id now = (ex_task_id)ex_now().ns;
    ex_task_id last = atomic_load_explicit(&m->last_id, memory_order_relaxed);
    while (last < now)
        if (atomic_compare_exchange_weak(&m->last_id, &last, now))
            return now;
    return atomic_fetch_add(&m->last_id, 1) + 1;
}

static void free_monitor(void *context) {
    monitor *const m = context;
    pthread_mutex_destroy(&m->wait.lock);
    pthread_mutex_destroy(&m->run.lock);
    free(m);
}

ex_status ex_pool_create_monitored(const ex_pool_config *config, ex_pool **pool) {
    const ex_status status = ex_pool_create(config, pool);
    if (status != EX_OK)
        return status;
    monitor *const m = calloc(1, sizeof *m);
    if (m == NULL) {
        ex_executor_release(&(*pool)->executor);
        *pool = NULL;
        return EX_NO_MEMORY;
    }
    m->user_hooks = config->hooks;
    pthread_mutex_init(&m->wait.lock, NULL);
    pthread_mutex_init(&m->run.lock, NULL);
    (*pool)->host.hooks = (ex_hooks){before, after, terminated, m};
    (*pool)->extension = (ex_pool_extension){new_id, NULL, free_monitor, m};
    return EX_OK;
}

static ex_timings read_out(recorder *r, ex_window window) {
    pthread_mutex_lock(&r->lock);
    const ex_histogram copy = r->window;
    ex_timings t = {.count = r->count, .total_ns = r->total_ns};
    if (window == EX_NEW_WINDOW)
        r->window = (ex_histogram){0};
    pthread_mutex_unlock(&r->lock);
    t.in_window = copy.count, t.max = copy.max;
    t.p50 = ex_histogram_percentile(&copy, 50);
    t.p95 = ex_histogram_percentile(&copy, 95);
    t.p99 = ex_histogram_percentile(&copy, 99);
    return t;
}

ex_pool_snapshot ex_pool_take_snapshot(ex_pool *pool, ex_window window) {
    ex_pool_snapshot s = {.stats = ex_pool_get_stats(pool),
                          .is_monitored = pool->extension.new_id == new_id};
    if (s.is_monitored) {
        monitor *const m = pool->extension.context;
        s.run = read_out(&m->run, window);
        s.wait = read_out(&m->wait, window);
    }
    return s;
}
