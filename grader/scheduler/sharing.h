/* Which words of the threads' stacks the race detector must follow.
 *
 * Most accesses are by a thread to its own locals, and cannot race unless another thread touches
 * the same word. So they are skipped, except in words that are marked as shared. A run that has to
 * mark a word may have skipped an access that mattered, and is therefore made again. Marks last
 * from run to run and stacks never move, so that soon stops happening. The run that counts finds
 * exactly what it would have found by following every word. */
#ifndef SCHEDULER_SHARING_H
#define SCHEDULER_SHARING_H

#include "scheduler/carrier.h"

enum {
    SIM_WORD = 8
};

/* The marks for the carrier `id`. Null in a run that must follow every word. */
bool *sim_marks_of(uint32_t id);

static inline bool *sim_mark_at(const sim_thread *owner, uintptr_t address) {
    return &owner->marks[(address - sim_carrier_memory) % SIM_CARRIER_BYTES / SIM_WORD];
}

static inline bool sim_is_private(const sim_thread *thread, uintptr_t address) {
    return sim_is_own(thread, address) && thread->marks != NULL && !*sim_mark_at(thread, address);
}

/* Marks the word at `address`, if it is private to some thread. */
static inline void sim_share(uintptr_t address) {
    const uintptr_t owner = sim_carrier_of(address);
    if (owner < sim_now.thread_count && sim_is_private(&sim_threads[owner], address))
        *sim_mark_at(&sim_threads[owner], address) = sim_now.must_repeat = true;
}

#endif
