/* What the C and C++ drivers share. A driver times one library. It stays alive, reads a request
 * from each line of its input, and answers with a line that holds one number, the lower the better.
 * Driver.java speaks the same language. */
#ifndef BENCH_DRIVER_H
#define BENCH_DRIVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WORD_SIZE = 32,
    QUEUE_CAPACITY = 1024,
    BURST = 64,
    HOUR_MILLIS = 60 * 60 * 1000
};

/* The line "work variant producers workers count nanos". */
typedef struct {
    char work[WORD_SIZE];
    char variant[WORD_SIZE]; /* which queue, say, where the library has several */
    int32_t producers, workers;
    int64_t count; /* how many times to do the work; both numbers of threads divide it */
    int64_t nanos; /* how long each task takes */
} request;

typedef struct {
    const char *name;
    double (*measure)(const request *asked);
} work;

/* Answers requests until the input ends. `works` ends with a null name. */
void serve(const work *works);

/* Ends the process with a message unless `holds`: a figure for work that failed would mislead. */
void require(bool holds, const char *what);

bool is_variant(const request *asked, const char *variant);
int64_t now_ns(void);
double ns_each(int64_t start_ns, int64_t count); /* the time since `start_ns`, over `count` */
void keep_busy(int64_t nanos);
void *zeroed(int64_t count, size_t size);    /* never NULL; release it with free */
double median(double *values, size_t count); /* sorts them */

/* The i-th of a fixed sequence that looks random, from 0 to below `limit`. */
int64_t scattered(int64_t i, int64_t limit);

/* One to two hours: equal or scattered, by the variant. */
int64_t timer_delay_millis(const request *asked, int64_t i);

/* Runs body(arg, i) on a thread for each i below `count`, and waits for them all. */
void run_threads(int32_t count, void (*body)(void *arg, int32_t i), void *arg);

/* Calls trip(arg) `count` times, and returns the median time of one call in microseconds. */
double median_micros(int64_t count, void (*trip)(void *arg), void *arg);

/* Returns the median time of asked->count bursts, in microseconds. In each, `execute` is called
 * BURST times, and must have `pool` call run_burst_task once. */
double median_burst_micros(const request *asked, void (*execute)(void *pool), void *pool);
void run_burst_task(void);

#ifdef __cplusplus
}
#endif

#endif
