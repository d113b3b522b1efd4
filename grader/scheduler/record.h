/* Writes down a run's steps, for a trace. Callers look at sim_now.recording first, so a search pays
 * nothing. Recording must never change what a run does. */
#ifndef SCHEDULER_RECORD_H
#define SCHEDULER_RECORD_H

#include "scheduler/finding.h"

enum {
    SIM_STEPS_KEPT = 1000
};

/* Records the next run. It keeps the steps from number `first` on, and takes the stacks of the
 * places in `expected`, which the same schedule found before. */
void sim_record_begin(const sim_finding *expected, size_t first);
size_t sim_record_end(sim_trace *trace); /* returns the number of steps, kept or not */
bool sim_record_is_on(void);

/* Adds a step by the running thread. Null if it is not kept. */
sim_step *sim_record_step(const char *operation, const char *object, const char *value);
void sim_record_thread_step(const char *operation, const sim_thread *other);
void sim_record_block_step(const char *operation, size_t number, size_t size);
void sim_record_atomic_step(const char *operation, uintptr_t address, size_t size, uint64_t value,
                            bool stale);
void sim_record_plain_access(uintptr_t address, bool writes);
void sim_record_call(uintptr_t callee, uintptr_t caller); /* each is a return address */
void sim_record_preemption(void);
sim_stack sim_recorded_stack(sim_site site); /* empty unless it was expected */

/* stack.c: the running thread's stack from the frame that `return_address` is in, or if that is 0,
 * from the innermost frame of the code under test. */
void sim_take_stack(sim_stack *stack, uintptr_t return_address);

/* watch.c */
void sim_reset_watches(void);
void sim_unwatch(uintptr_t address, size_t size);
/* The name and size of the smallest watched object that holds `address`, or null. */
const char *sim_watched_name(uintptr_t address, size_t *size);
/* Its value as text. False if it has no formatter. */
bool sim_watched_value(uintptr_t address, char text[SIM_TEXT_SIZE]);
/* Notes each watched value that has changed, as of step number `step`. */
void sim_note_changes(size_t step);
const sim_change *sim_changes(size_t *count);

#endif
