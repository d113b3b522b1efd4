/* What every test of the library needs: a way to fail, a watchdog, and seeded dice. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <pthread.h>
#include <stdint.h>

#include <executor/status.h>

#include "dice.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Names what is being tested, for any failure that follows. If no other case begins within two
 * minutes, this one has hung, and fails. Only the main thread may call it. */
void begin_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Ends the process, with the name of the case and this message. Any thread may call it. */
_Noreturn void give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define require(holds, ...) ((holds) ? (void)0 : give_up(__VA_ARGS__))

/* A set of statuses is a bit mask: MAY(EX_OK) | MAY(EX_TIMEOUT). */
#define MAY(status) (1U << (status))

/* Returns `status`, having checked that it is in the set. */
ex_status expect(const char *call, ex_status status, uint32_t allowed);

/* One step of a loop that waits for something to come true. The watchdog is its time limit. */
void doze(void);

/* Returns the number that /proc/self/status gives for a field such as "VmRSS:". */
uint64_t process_figure(const char *field);

/* Start and join a thread of the test's own. It is neither counted nor made to fail. */
pthread_t start_thread(void *(*body)(void *arg), void *arg);
void join_thread(pthread_t thread);

#endif
