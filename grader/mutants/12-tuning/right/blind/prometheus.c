/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/monitor.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef enum {
    CORE,
    MAX,
    WORKERS,
    ACTIVE,
    LARGEST,
    LOAD,
    QUEUED,
    CAPACITY,
    COMPLETED,
    REJECTED,
    WAIT,
    RUN,
    METRIC_COUNT
} metric;

static const struct {
    const char *name, *type, *help;
} metrics[METRIC_COUNT] = {
    [CORE] = {"executor_core_workers", "gauge", "The core size."},
    [MAX] = {"executor_max_workers", "gauge", "The maximum size."},
    [WORKERS] = {"executor_workers", "gauge", "Workers in the pool."},
    [ACTIVE] = {"executor_active_workers", "gauge", "Workers that are busy."},
    [LARGEST] = {"executor_largest_workers", "gauge", "The most workers there have been."},
    [LOAD] = {"executor_load_ratio", "gauge", "Busy workers over the maximum size."},
    [QUEUED] = {"executor_queued_tasks", "gauge", "Tasks in the queue."},
    [CAPACITY] = {"executor_queue_capacity_tasks", "gauge", "Tasks that the queue can hold."},
    [COMPLETED] = {"executor_completed_tasks_total", "counter", "Tasks that workers have ended."},
    [REJECTED] = {"executor_rejected_tasks_total", "counter", "Tasks given to the policy."},
    [WAIT] = {"executor_task_wait_seconds", "summary", "Time from execute to a worker."},
    [RUN] = {"executor_task_run_seconds", "summary", "Time that a task ran."},
};

/* Text that is cut off at its capacity, and goes on counting its length. */
typedef struct {
    char *text;
    size_t capacity, length;
} page;

/* Appends to the page, as printf would. */
__attribute__((format(printf, 2, 3))) static void put(page *out, const char *format, ...) {
    const size_t room = out->length < out->capacity ? out->capacity - out->length : 0;
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(room > 0 ? out->text + out->length : NULL, room, format, values);
    va_end(values);
    out->length += (size_t)length;
}

static void start_line(page *out, metric m, const char *suffix, const char *name) {
    put(out, "%s%s{pool=\"", metrics[m].name, suffix);
    for (; *name != '\0'; name++)
        if (*name == '\\' || *name == '"' || *name == '\n')
            put(out, "\\%c", *name == '\n' ? 'n' : *name);
        else
            put(out, "%c", *name);
    put(out, "\"");
}

static void put_seconds(page *out, const char *digits) {
    const int whole = (int)strlen(digits) - 9;
    put(out, "%.*s.%s\n", whole, digits, digits + whole);
}

static void put_summary(page *out, metric m, const char *name, const ex_timings *t) {
    static const char *const labels[] = {"0.5", "0.95", "0.99"};
    const int64_t values[] = {t->p50.ns, t->p95.ns, t->p99.ns};
    char digits[320];
    for (int i = 0; i < 3; i++) {
        start_line(out, m, "", name);
        put(out, ",quantile=\"%s\"} ", labels[i]);
        snprintf(digits, sizeof digits, "%010" PRId64, values[i]);
        if (t->in_window > 0)
            put_seconds(out, digits);
        else
            put(out, "NaN\n");
    }
    start_line(out, m, "_sum", name);
    put(out, "} ");
    snprintf(digits, sizeof digits, "%010.0f", t->total_ns);
    put_seconds(out, digits);
    start_line(out, m, "_count", name);
    put(out, "} %" PRIu64 "\n", t->count);
}

static void put_plain(page *out, metric m, const char *name, const ex_pool_stats *s) {
    const uint64_t values[] = {(uint64_t)s->core_size,
                               (uint64_t)s->max_size,
                               (uint64_t)s->pool_size,
                               (uint64_t)s->active,
                               (uint64_t)s->largest_size,
                               (uint64_t)s->load_percent,
                               s->queued,
                               s->queue_capacity,
                               s->completed,
                               s->rejected};
    start_line(out, m, "", name);
    if (m == LOAD)
        put(out, "} %" PRIu64 ".%02" PRIu64 "\n", values[m] / 100, values[m] % 100);
    else if (m == CAPACITY && s->queue_capacity == EX_UNBOUNDED)
        put(out, "} +Inf\n");
    else
        put(out, "} %" PRIu64 "\n", values[m]);
}

size_t ex_prometheus_text(char *text, size_t capacity, const ex_named_snapshot *pools,
                          size_t count) {
    page out = {text, capacity, 0};
    for (metric m = 0; m < METRIC_COUNT; m++) {
        put(&out, "# HELP %s %s\n# TYPE %s %s\n", metrics[m].name, metrics[m].help, metrics[m].name,
            metrics[m].type);
        for (size_t i = 0; i < count; i++) {
            const ex_pool_snapshot *const s = &pools[i].snapshot;
            if (m < WAIT)
                put_plain(&out, m, pools[i].name, &s->stats);
            else if (s->is_monitored)
                put_summary(&out, m, pools[i].name, m == WAIT ? &s->wait : &s->run);
        }
    }
    return out.length;
}
