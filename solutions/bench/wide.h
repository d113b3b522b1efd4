/* The operations that `make bench-wide` times. Each is given a size, and returns the nanoseconds
 * that one call or one item took at that size. */
#ifndef BENCH_WIDE_H
#define BENCH_WIDE_H

#include <executor/executor.h>

typedef enum {
    FLAT = 1,   /* constant or logarithmic */
    LINEAR = 10 /* each call must search or visit everything */
} growth;

typedef struct {
    const char *name; /* ends by saying what the size counts */
    double (*measure)(int64_t size);
    int64_t usual_size;
    growth needed;
} operation;

/* Each ends with a null name. */
extern const operation queue_operations[];
extern const operation cancel_operations[]; /* of a pool on each kind of queue */
extern const operation pool_operations[];

/* The kind of queue that the first two measure. It can hold `size` tasks. */
ex_queue *new_queue(int64_t size);

/* An order in which to cancel a backlog. */
typedef enum {
    OLDEST_FIRST,
    NEWEST_FIRST,
    AT_RANDOM
} order;

/* Returns the numbers from 0 to below `count`, in that order. Release them with free. */
int64_t *in_order(order wanted, int64_t count);

int do_nothing(void *arg);

#endif
