/* A delay queue's story, as a list of things that main does. Times are whole seconds from the
 * story's start:
 *
 *     TIMETABLE(WAITER(NEVER), DUE_AT(3), PASS(1), DUE_AT(2));
 *
 * Only PASS lets the threads come to rest, so the steps between two of them race. At the end the
 * clock runs on to TIMETABLE_END. No step says who should get what. Whatever happens:
 *   - no task comes out early or twice, and no take times out early;
 *   - at rest, nobody waits while a task is due, or past a deadline or an interrupt. */
#ifndef MORE_QUEUES_TESTS_TIMETABLE_H
#define MORE_QUEUES_TESTS_TIMETABLE_H

#include <stddef.h>
#include <stdint.h>

enum {
    TIMETABLE_END = 8,
    TIMETABLE_MOST = 4, /* waiters, and also tasks */
    NEVER = -1,
    LONG_AGO = -2 /* for a task: nearly the least key there is */
};

typedef struct {
    enum {
        TIMETABLE_WAITER,
        TIMETABLE_DUE_AT,
        TIMETABLE_CANCEL,
        TIMETABLE_STOP,
        TIMETABLE_PASS,
        TIMETABLE_JUMP
    } verb;
    int64_t number;
} timetable_step;

/* clang-format off */
#define WAITER(until) {TIMETABLE_WAITER, until} /* starts waiter-1, -2, ..., which takes once */
#define DUE_AT(second) {TIMETABLE_DUE_AT, second} /* offers task 1, 2, ... */
#define CANCEL(task) {TIMETABLE_CANCEL, task}     /* removes it, if it is still there */
#define STOP(waiter) {TIMETABLE_STOP, waiter}     /* interrupts it */
#define PASS(seconds) {TIMETABLE_PASS, seconds}   /* 0 only lets the threads come to rest */
#define JUMP(seconds) {TIMETABLE_JUMP, seconds}   /* the waits that this ends race with main */
/* clang-format on */

void timetable_run(const timetable_step *steps, size_t count);

#define TIMETABLE(...)                                                                             \
    timetable_run((const timetable_step[]){__VA_ARGS__},                                           \
                  sizeof((const timetable_step[]){__VA_ARGS__}) / sizeof(timetable_step))

#endif
