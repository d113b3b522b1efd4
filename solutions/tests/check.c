/* Failures end the process at once, since the threads of a broken pool cannot be tidied up. */
#include "check.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "resources.h"

enum {
    WATCHDOG_SECONDS = 120,
    DOZE_MICROS = 200
};

static char case_name[200];

static void report_hang(int signal_number) {
    static const char verdict[] = ": it hangs\n";
    (void)signal_number;
    if (write(STDERR_FILENO, case_name, strlen(case_name)) > 0)
        (void)!write(STDERR_FILENO, verdict, sizeof verdict - 1);
    abort();
}

void begin_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(case_name, sizeof case_name, format, arguments);
    va_end(arguments);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = report_hang}, NULL);
    alarm(WATCHDOG_SECONDS);
}

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "%s: ", case_name);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    abort();
}

ex_status expect(const char *call, ex_status status, uint32_t allowed) {
    require(MAY(status) & allowed, "%s returned \"%s\"", call, ex_status_text(status));
    return status;
}

void doze(void) {
    usleep(DOZE_MICROS);
}

uint64_t process_figure(const char *field) {
    char line[256];
    FILE *const status = fopen("/proc/self/status", "r");
    require(status != NULL, "cannot open /proc/self/status");
    do
        require(fgets(line, sizeof line, status) != NULL, "/proc/self/status lacks %s", field);
    while (strncmp(line, field, strlen(field)) != 0);
    (void)fclose(status);
    return strtoull(line + strlen(field), NULL, 10);
}

pthread_t start_thread(void *(*body)(void *arg), void *arg) {
    pthread_t thread;
    require(__real_pthread_create(&thread, NULL, body, arg) == 0, "a test thread did not start");
    return thread;
}

void join_thread(pthread_t thread) {
    require(__real_pthread_join(thread, NULL) == 0, "a test thread could not be joined");
}
