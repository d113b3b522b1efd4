/* The request loop, and the clocks and threads that every measurement needs. */
#include "driver.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void serve(const work *works) {
    request asked;
    while (scanf("%31s %31s %" SCNd32 " %" SCNd32 " %" SCNd64 " %" SCNd64, asked.work,
                 asked.variant, &asked.producers, &asked.workers, &asked.count,
                 &asked.nanos) == 6) {
        const work *found = works;
        while (found->name != NULL && strcmp(found->name, asked.work) != 0)
            found++;
        require(found->name != NULL, asked.work);
        printf("%f\n", found->measure(&asked));
        require(fflush(stdout) == 0, "answering");
    }
}

void require(bool holds, const char *what) {
    if (holds)
        return;
    (void)fprintf(stderr, "bench: failed: %s\n", what);
    exit(EXIT_FAILURE);
}

bool is_variant(const request *asked, const char *variant) {
    return strcmp(asked->variant, variant) == 0;
}

int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

double ns_each(int64_t start_ns, int64_t count) {
    return (double)(now_ns() - start_ns) / (double)count;
}

void keep_busy(int64_t nanos) {
    if (nanos == 0)
        return;
    const int64_t end = now_ns() + nanos;
    while (now_ns() < end)
        continue;
}

void *zeroed(int64_t count, size_t size) {
    void *const memory = calloc((size_t)count, size);
    require(memory != NULL, "allocating");
    return memory;
}

static int by_value(const void *first, const void *second) {
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

int64_t scattered(int64_t i, int64_t limit) {
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    const uint64_t once = (uint64_t)i * odd;
    return (int64_t)((once ^ once >> 32) * odd >> 33) % limit;
}

int64_t timer_delay_millis(const request *asked, int64_t i) {
    return HOUR_MILLIS + (is_variant(asked, "equal") ? 0 : scattered(i, HOUR_MILLIS));
}

typedef struct {
    pthread_t handle;
    void (*body)(void *arg, int32_t i);
    void *arg;
    int32_t i;
} thread;

static void *thread_main(void *arg) {
    const thread *const self = arg;
    self->body(self->arg, self->i);
    return NULL;
}

void run_threads(int32_t count, void (*body)(void *arg, int32_t i), void *arg) {
    thread *const threads = zeroed(count, sizeof *threads);
    for (int32_t i = 0; i < count; i++) {
        threads[i] = (thread){.body = body, .arg = arg, .i = i};
        require(pthread_create(&threads[i].handle, NULL, thread_main, &threads[i]) == 0,
                "starting a thread");
    }
    for (int32_t i = 0; i < count; i++)
        pthread_join(threads[i].handle, NULL);
    free(threads);
}

double median_micros(int64_t count, void (*trip)(void *arg), void *arg) {
    double *const times = zeroed(count, sizeof *times);
    for (int64_t i = 0; i < count; i++) {
        const int64_t start = now_ns();
        trip(arg);
        times[i] = ns_each(start, 1000);
    }
    const double middle = median(times, (size_t)count);
    free(times);
    return middle;
}

static struct {
    void (*execute)(void *pool);
    int64_t task_nanos;
    _Atomic uint64_t tasks_done;
    pthread_mutex_t lock; /* guards is_over */
    pthread_cond_t ended;
    bool is_over;
} burst = {.lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};

void run_burst_task(void) {
    keep_busy(burst.task_nanos);
    if (++burst.tasks_done % BURST != 0)
        return;
    pthread_mutex_lock(&burst.lock);
    burst.is_over = true;
    pthread_mutex_unlock(&burst.lock);
    pthread_cond_signal(&burst.ended);
}

static void one_burst(void *pool) {
    for (int32_t i = 0; i < BURST; i++)
        burst.execute(pool);
    pthread_mutex_lock(&burst.lock);
    while (!burst.is_over)
        pthread_cond_wait(&burst.ended, &burst.lock);
    burst.is_over = false;
    pthread_mutex_unlock(&burst.lock);
}

double median_burst_micros(const request *asked, void (*execute)(void *pool), void *pool) {
    burst.execute = execute;
    burst.task_nanos = asked->nanos;
    return median_micros(asked->count, one_burst, pool);
}
