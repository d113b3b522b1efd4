/* What a simulated thread runs on. Each thread id has a carrier: a real thread with a stack of
 * ours.
 *
 * With SIM_THREADS the carrier runs the code itself, while it holds the baton. With SIM_FIBERS it
 * stays parked, and the caller of sim_run borrows the rest of its stack and its thread pointer. So
 * errno, _Thread_local and pthread_self are right either way. */
#ifndef SCHEDULER_CARRIER_H
#define SCHEDULER_CARRIER_H

#include <pthread.h>

#include "scheduler/run.h"

enum {
    SIM_CARRIER_BYTES = 1024 * 1024
};

extern uintptr_t sim_carrier_memory;

/* The id of the thread whose stack or thread-local data holds `address`, if it is below
 * sim_now.thread_count. */
static inline uintptr_t sim_carrier_of(uintptr_t address) {
    return (address - sim_carrier_memory) / SIM_CARRIER_BYTES;
}

static inline bool sim_is_own(const sim_thread *thread, uintptr_t address) {
    return sim_carrier_of(address) == thread->id;
}

/* Whether `address`, in the stack of `owner`, is below the frames that were live at its last call.
 */
static inline bool sim_frame_is_gone(const sim_thread *owner, uintptr_t address) {
    return address < owner->stack_pointer;
}

/* The next switch to `id` calls `entry`, which must not return, with fresh thread-local data. */
void sim_carrier_prepare(uint32_t id, void (*entry)(void));
void sim_carrier_switch(uint32_t from, uint32_t to);
pthread_t sim_carrier_handle(uint32_t id);

void sim_carriers_run(void); /* switches to thread 0, and returns after sim_carriers_stop */
_Noreturn void sim_carriers_stop(uint32_t from);

/* True on the real thread that is running the code. On any other, passes `signal` on to it. */
bool sim_carrier_claims(int signal);

#endif
