/* Runs that do not end. The limits count steps, basic blocks and bytes, so load cannot move
 * them. */
#ifndef SCHEDULER_HANGS_H
#define SCHEDULER_HANGS_H

#include "scheduler/run.h"

enum {
    SIM_STEP_LIMIT = 200 * 1000
};

void sim_reset_limits(void);
void sim_stop_counting_work(void);
bool sim_limits_are_near(void); /* time to schedule fairly */
void sim_check_output(void);
bool sim_hung_by_the_clock(void); /* whether sim_report_hang ended the last run */

_Noreturn void sim_report_deadlock(void);
_Noreturn void sim_report_busy_wait(void);
_Noreturn void sim_report_hang(void); /* from a signal handler: the code has stopped reporting */

static inline void sim_check_steps(void) {
    if (sim_now.result.steps > (uint64_t)SIM_STEP_LIMIT * sim_now.options.limit_scale)
        sim_report_busy_wait();
}

#endif
