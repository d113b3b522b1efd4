/* Giving up when the system refuses us something. The harness takes this exit status to mean that
 * the code under test is not to blame, and no grade is given. */
#ifndef SCHEDULER_DIE_H
#define SCHEDULER_DIE_H

#include <stdio.h>
#include <unistd.h>

enum {
    SIM_COULD_NOT_GRADE = 2
};

static inline _Noreturn void sim_die(const char *what) {
    dprintf(STDERR_FILENO, "the scheduler cannot %s\n", what);
    _exit(SIM_COULD_NOT_GRADE);
}

#endif
