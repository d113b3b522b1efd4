/* The state of the run in progress, which all of the scheduler's files share. Only one thread runs
 * at a time, so none of it needs a lock. */
#ifndef SCHEDULER_RUN_H
#define SCHEDULER_RUN_H

#include <string.h>

#include "scheduler/scheduler.h"
#include "scheduler/subject.h"
#include "scheduler/vector_clock.h"
#include "scheduler/wraps.h"

#define SIM_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#define SIM_NEVER INT64_MAX

SIM_WRAPS(memset);
SIM_WRAPS(memcpy);

enum {
    SIM_MAX_THREADS = 256,
    SIM_NAME_SIZE = 32,
    SIM_CALLS_PER_CHECK = 64 * 1024
};

/* The number of a call into the scheduler, from 1. It stands for that call's stack, which is too
 * dear to take while searching: a run repeats exactly, so a second run can take it. */
typedef uint32_t sim_site;

typedef enum {
    SIM_READY,
    SIM_AWAITS_MUTEX,
    SIM_AWAITS_SIGNAL,
    SIM_AWAITS_THREAD,
    SIM_AWAITS_ONCE,
    SIM_AWAITS_LATCH,
    SIM_AWAITS_QUIET, /* in sim_settle */
    SIM_ENDED,
} sim_state;

typedef enum {
    SIM_SIGNALLED,
    SIM_SPURIOUS,
    SIM_TIMED_OUT
} sim_wake_reason;

typedef struct sim_mutex sim_mutex;

typedef struct {
    uint32_t id;
    sim_state state;
    bool *marks; /* see sharing.h */

    /* Its latest call into the scheduler. */
    sim_site site;
    uintptr_t return_address;
    uintptr_t stack_pointer;

    /* For choosing who runs. */
    const void *object; /* what its next step touches */
    uint32_t priority;
    uint32_t turns;     /* scheduling points that it has passed */
    uint64_t last_step; /* the run's step count at the latest of them */

    /* While it is blocked. */
    const void *awaited;
    int64_t deadline;
    sim_wake_reason woken_by;

    sim_clock clock;
    sim_clock fenced;   /* its clock at its last release fence */
    sim_clock observed; /* what its next acquire fence will acquire */
    sim_mutex *held;    /* newest first */

    void *(*body)(void *);
    void *argument, *result;
    uintptr_t stack_top;
    sim_site created_at;
    uint32_t creator;
    bool detached, joined;
    char name[SIM_NAME_SIZE];
} sim_thread;

typedef struct {
    sim_thread *current; /* null outside a run */
    int64_t fuel;        /* basic blocks until the next look at the limits */
    sim_site site;
    bool recording;
    bool fine_grained; /* plain writes, unlocks and frees are scheduling points too */
    bool must_repeat;  /* see sharing.h */
    bool unfollowed;   /* no access can matter to the race detector just now */

    sim_options options;
    sim_result result;
    uint64_t number; /* of this run in the process */
    int64_t now;     /* nanoseconds since the run began */
    bool faults_armed, fault_fired, memory_withheld;
    uint32_t thread_count, unjoined_count, ready_count, signal_waiters, settlers;
} sim_run_state;

extern sim_run_state sim_now;
extern sim_thread sim_threads[SIM_MAX_THREADS];

void sim_record_entry(void);
void sim_check_calls(void);

/* Every call from the code under test starts with this. It gives null outside a run. */
#define SIM_ENTER() sim_enter(SIM_CALLER)
#define SIM_CALLER (uintptr_t) __builtin_return_address(0), (uintptr_t)__builtin_dwarf_cfa()

static inline sim_thread *sim_enter(uintptr_t return_address, uintptr_t stack_pointer) {
    sim_thread *self = sim_now.current;
    if (self == NULL)
        return NULL;
    self->return_address = return_address;
    self->stack_pointer = stack_pointer;
    self->site = ++sim_now.site;
    if (__builtin_expect(sim_now.recording, false))
        sim_record_entry();
    if (__builtin_expect(self->site % SIM_CALLS_PER_CHECK == 0, false))
        sim_check_calls();
    return self;
}

static inline bool sim_is_subject_code(uintptr_t address) {
    return address >= (uintptr_t)sim_text_begin && address < (uintptr_t)sim_text_end;
}

static inline size_t sim_round_up(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

/* Adds all that `self` has done so far to `clock`, and starts its next epoch. */
static inline void sim_release(sim_thread *self, sim_clock *clock) {
    sim_clock_join(clock, &self->clock);
    self->clock.epochs[self->id]++;
}

/* One run, with the script and the recorder as the caller has set them. */
sim_result sim_execute(sim_scenario *scenario, const sim_options *options);

/* Abandons every thread and returns from sim_execute. */
_Noreturn void sim_end_run(void);

/* Counts an allocation or a thread creation. True if this is the one that must fail. */
bool sim_fault_strikes(const char *what);

/* threads.c */
void sim_start_main_thread(sim_scenario *scenario);

/* signals.c */
void sim_catch_signals(void);
bool sim_try(void (*risky)(void *arg), void *arg); /* false if it crashed */

#endif
