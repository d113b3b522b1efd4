/* The calls of scenario.h that need no model of their own, and assert. */
#include "scheduler/scenario.h"

#include <stdio.h>
#include <stdlib.h>

#include "scheduler/dispatch.h"
#include "scheduler/finding.h"
#include "scheduler/mutex.h"
#include "scheduler/output.h"

_Noreturn void __real___assert_fail(const char *claim, const char *file, unsigned line,
                                    const char *function);
_Noreturn void __wrap___assert_fail(const char *claim, const char *file, unsigned line,
                                    const char *function);

void sim_preempt(void) {
    if (SIM_ENTER() != NULL)
        sim_point(NULL);
}

void sim_name_thread(const char *name) {
    sim_thread *self = sim_now.current;
    if (self != NULL) {
        const size_t length = strnlen(name, sizeof self->name - 1);
        __real_memcpy(self->name, name, length);
        self->name[length] = '\0';
    }
}

void sim_arm_faults(bool armed) {
    sim_now.faults_armed = armed;
}

void sim_withhold_memory(bool withheld) {
    sim_now.memory_withheld = withheld;
}

bool sim_fault_fired(void) {
    return sim_now.fault_fired;
}

uint32_t sim_locks_held(void) {
    uint32_t count = 0;
    if (sim_now.current != NULL)
        for (const sim_mutex *held = sim_now.current->held; held != NULL; held = held->next_held)
            count++;
    return count;
}

uint32_t sim_live_threads(void) {
    uint32_t count = 0;
    for (uint32_t id = 0; id < sim_now.thread_count; id++)
        count += sim_threads[id].state != SIM_ENDED;
    return count;
}

const char *sim_output(void) {
    return sim_output_text();
}

static _Noreturn void stop(const sim_thread *self, sim_kind kind, const char *message) {
    if (self != NULL)
        sim_stop(kind, "%s", message);
    fprintf(stderr, "%s\n", message);
    abort();
}

void sim_fail(const char *message) {
    stop(SIM_ENTER(), SIM_WRONG_RESULT, message);
}

void sim_not_written(void) {
    stop(SIM_ENTER(), SIM_NOT_WRITTEN, "Not written yet.");
}

void __wrap___assert_fail(const char *claim, const char *file, unsigned line,
                          const char *function) {
    if (SIM_ENTER() == NULL)
        __real___assert_fail(claim, file, line, function);
    sim_stop(SIM_WRONG_RESULT, "An assertion failed in %s: %s.", function, claim);
}
