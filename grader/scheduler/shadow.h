/* The race detector. For each word of memory it keeps the accesses that a later one could still
 * race with. Two race if they overlap, one writes, one is not atomic, and neither happens before
 * the other. */
#ifndef SCHEDULER_SHADOW_H
#define SCHEDULER_SHADOW_H

#include "scheduler/run.h"

enum {
    SIM_WRITES = 1,
    SIM_IS_ATOMIC = 2,
    SIM_OTHER_VERB = 4
};

typedef enum {
    SIM_READ = 0,
    SIM_WRITE = SIM_WRITES,
    SIM_ATOMIC_READ = SIM_IS_ATOMIC,
    SIM_ATOMIC_WRITE = SIM_IS_ATOMIC | SIM_WRITES,
    SIM_USE = SIM_OTHER_VERB | SIM_ATOMIC_READ, /* of a mutex or a condition variable */
    SIM_DESTROY = SIM_OTHER_VERB | SIM_WRITE,
} sim_access_kind;

typedef struct sim_history sim_history;

/* What is known of an atomic object. A plain write over it starts it afresh. */
typedef struct sim_atomic {
    uintptr_t address;
    sim_clock released; /* what an acquiring load of the newest value acquires */
    uint32_t releaser;  /* who began that release sequence */
    sim_history *history;
    struct sim_atomic *next;
} sim_atomic;

void sim_reset_shadow(void);
const char *sim_access_verb(sim_access_kind kind);

/* Reports an access to freed memory, outside a block or to a frame that has returned. */
bool sim_check_address(const sim_thread *self, uintptr_t address, size_t size,
                       sim_access_kind kind);

/* Checks the address, checks for a race, and remembers the access. */
void sim_access(const sim_thread *self, uintptr_t address, size_t size, sim_access_kind kind);

/* Freeing races with every access that does not happen before it. */
void sim_check_free(const sim_thread *self, uintptr_t address, size_t size);
void sim_forget_range(uintptr_t address, size_t size);

sim_atomic *sim_atomic_at(uintptr_t address);

#endif
