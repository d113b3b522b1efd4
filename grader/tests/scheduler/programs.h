/* Small programs with known answers. They have nothing to do with executors. */
#ifndef TESTS_SCHEDULER_PROGRAMS_H
#define TESTS_SCHEDULER_PROGRAMS_H

#include "scheduler/scheduler.h"

typedef struct {
    const char *name;
    sim_scenario *scenario;
    sim_kind finds[SIM_CLASSES]; /* some seed finds each of these, and none finds anything else */
    sim_options options;
    bool slow; /* runs into a limit, so it gets one seed */
} program;

/* Each list ends with a null name. */
extern const program ordering_programs[], faulty_programs[];

void in_parallel(void (*one)(void), void (*other)(void));
void lost_wake_up(void);     /* watches its flag as "ready" */
void publish_a_static(void); /* stores its address atomically, and fails */

enum {
    MOST_LOCALS = 256
};

void race_on_a_local(size_t index); /* on that one of an array of ints */

#endif
