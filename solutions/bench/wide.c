/* Usage: wide [WORDS]
 * Times each operation whose name has WORDS in it, at a usual size and at ten times that, and
 * marks any that grows by far more than its job needs. */
#include "wide.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "driver.h"

enum {
    ROUNDS = 5,
    SLACK = 3 /* for a logarithm, and for data that outgrows a cache */
};

static ex_queue *new_delay_queue(size_t capacity) {
    (void)capacity;
    return ex_delay_queue_new();
}

static const struct queue_kind {
    const char *name;
    ex_queue *(*make)(size_t capacity);
} kinds[] = {{"array queue", ex_array_queue_new}, {"linked queue", ex_linked_queue_new},
             {"deque", ex_linked_deque_new},      {"priority queue", ex_priority_queue_new},
             {"delay queue", new_delay_queue},    {0}},
  *kind;

ex_queue *new_queue(int64_t size) {
    ex_queue *const queue = kind->make((size_t)size);
    require(queue != NULL, "making a queue");
    return queue;
}

int64_t *in_order(order wanted, int64_t count) {
    int64_t *const numbers = zeroed(count, sizeof *numbers);
    for (int64_t i = 0; i < count; i++) {
        const int64_t other = wanted == AT_RANDOM ? scattered(i, i + 1) : i;
        numbers[i] = numbers[other];
        numbers[other] = wanted == NEWEST_FIRST ? count - 1 - i : i;
    }
    return numbers;
}

int do_nothing(void *arg) {
    (void)arg;
    return 0;
}

static void report(const char *name, const operation *one) {
    double usual[ROUNDS];
    double large[ROUNDS];
    for (int32_t round = 0; round < ROUNDS; round++) {
        usual[round] = one->measure(one->usual_size);
        large[round] = one->measure(10 * one->usual_size);
    }
    const double before = median(usual, ROUNDS);
    const double after = median(large, ROUNDS);
    if (before < 0)
        return; /* this kind of queue does not offer it */
    printf("%-60s %6" PRId64 " %9.0f %9.0f %6.1fx %3dx%s\n", name, one->usual_size, before, after,
           after / before, (int)one->needed,
           after > before * (int)one->needed * (int)SLACK ? "  STEEP" : "");
}

static int32_t report_all(const char *group, const operation *all, const char *wanted) {
    int32_t found = 0;
    for (const operation *one = all; one->name != NULL; one++) {
        char name[128];
        (void)snprintf(name, sizeof name, "%s: %s", group, one->name);
        if (strstr(name, wanted) == NULL)
            continue;
        report(name, one);
        found++;
    }
    return found;
}

int main(int argc, char **argv) {
    const char *const wanted = argc > 1 ? argv[1] : "";
    printf("%-60s %6s %9s %9s %7s %4s\n", "nanoseconds for each", "n", "at n", "at 10n", "growth",
           "need");
    int32_t found = 0;
    for (kind = kinds; kind->name != NULL; kind++) {
        found += report_all(kind->name, queue_operations, wanted);
        found += report_all(kind->name, cancel_operations, wanted);
    }
    found += report_all("pool", pool_operations, wanted);
    require(found > 0, "finding an operation with those words in its name");
}
