/* A deterministic scheduler for unmodified pthread programs.
 *
 * The code under test is compiled with compile.flags, which makes it report each atomic and plain
 * access, and linked with link.flags, which hands us its pthread, clock and heap calls.
 * One thread runs at a time, a seed decides which, and time is virtual. The same program and seed
 * therefore give the same run, whatever else the machine is doing.
 *
 * Link the code under test between subject_begin.o and subject_end.o. Its static and thread-local
 * data are put back before each run. */
#ifndef SCHEDULER_SCHEDULER_H
#define SCHEDULER_SCHEDULER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SIM_STACK_DEPTH = 16,
    SIM_TEXT_SIZE = 96
};

typedef enum {
    SIM_FIBERS,  /* fast: for searching */
    SIM_THREADS, /* real threads passing a baton: for gdb and Valgrind. The same schedules. */
} sim_backend;

typedef struct {
    uint64_t seed; /* chooses the strategy as well as its random numbers */
    sim_backend backend;
    bool in_turn;         /* no chance at all: each thread runs until it blocks, then the next */
    bool hasty_clock;     /* a timed wait may expire while other threads can still run */
    bool weak_memory;     /* an atomic load may return an older value where C11 allows it */
    bool system_heap;     /* use the real malloc and leave the heap's checks to Valgrind */
    uint32_t fail_at;     /* which armed allocation or thread creation fails, from 1; 0 for none */
    uint32_t limit_scale; /* multiplies the limits on steps and work; 0 means 1 */
} sim_options;

/* A behaviour finding ends its run. After the other two the run goes on. */
typedef enum {
    SIM_BEHAVIOUR,
    SIM_RACE,
    SIM_MEMORY,
    SIM_CLASSES
} sim_class;

typedef enum {
    SIM_NOTHING,
    /* SIM_BEHAVIOUR */
    SIM_NOT_WRITTEN,
    SIM_WRONG_RESULT,
    SIM_DEADLOCK,
    SIM_BUSY_WAIT,
    SIM_ENDLESS_LOOP,
    SIM_CRASH,
    SIM_STACK_OVERFLOW,
    SIM_MISUSE, /* of pthreads, such as unlocking another thread's mutex */
    SIM_THREAD_LEFT,
    SIM_TOO_MUCH_OUTPUT,
    SIM_TOO_MUCH_MEMORY,
    SIM_TOO_MANY_THREADS,
    /* SIM_RACE */
    SIM_DATA_RACE,
    SIM_LOCK_CYCLE,
    /* SIM_MEMORY */
    SIM_USE_AFTER_FREE,
    SIM_BAD_FREE,
    SIM_OUT_OF_BOUNDS,
    SIM_UNINITIALISED,
    SIM_LEAK,
} sim_kind;

/* Code addresses, innermost first, each inside its call instruction: ready for addr2line. */
typedef struct {
    uint32_t depth;
    uintptr_t frames[SIM_STACK_DEPTH];
} sim_stack;

/* A place that a finding points at: a blocked thread, one access of a race, a free. */
typedef struct {
    uint32_t thread;            /* index into sim_trace.threads */
    char action[SIM_TEXT_SIZE]; /* "waits for main_lock, held by main", "writes", "freed it" */
    sim_stack stack;
} sim_place;

/* One step of a schedule. */
typedef struct {
    uint32_t thread;
    /* One of: start exit spawn join lock trylock-failed blocked unlock wait wake spurious-wake
     * timeout signal broadcast load old-load store update cas-failed spurious-cas fence read write
     * alloc free fault yield clock call. Plain reads and writes are steps only where watched or
     * part of the finding. Calls are steps only after the last step of any other kind, and their
     * stacks have just the function and its caller. */
    const char *operation;
    char object[SIM_TEXT_SIZE]; /* a watched name, a thread's name, or such as "mutex 2" */
    char value[SIM_TEXT_SIZE];  /* the object's value after the step, if it has one */
    bool watched;               /* the object was named by sim_watch */
    bool preempted;             /* the thread could have gone on, but another ran next */
    int64_t time_ns;            /* since the run began */
    sim_stack stack;
} sim_step;

/* A watched object has the value `value` from step `step` on. */
typedef struct {
    size_t step;
    char name[SIM_TEXT_SIZE];
    char value[SIM_TEXT_SIZE];
} sim_change;

typedef struct {
    sim_kind kind;       /* SIM_NOTHING if the run had no finding of the class asked for */
    const char *message; /* whole sentences: "Deadlock: no thread can run." */
    const char *output;
    const char *const *threads;
    const sim_place *places;
    const sim_step *steps; /* up to the finding; only the last ones of a very long run */
    const sim_change *changes;
    size_t thread_count, place_count, step_count, change_count;
} sim_trace;

typedef struct {
    sim_kind found[SIM_CLASSES]; /* the first finding of each class */
    uint32_t choices;            /* 0 means that every seed gives this same run */
    uint32_t fault_points;       /* armed allocations and thread creations */
    uint64_t steps;
} sim_result;

typedef void sim_scenario(void);

/* Runs `scenario` once, as the thread "main". It must leave no thread and no allocation behind.
 * Whatever it does, crashing included, this returns, and with SIM_FIBERS may be called again. */
sim_result sim_run(sim_scenario *scenario, const sim_options *options);

/* Repeats the run, shrinks its schedule to the fewest forced switches that still give the same
 * kind of finding in `wanted`, and records that. The trace is valid until the next call. */
const sim_trace *sim_explain(sim_scenario *scenario, const sim_options *options, sim_class wanted);

/* Runs that same shrunk schedule on real threads, and raises SIGTRAP at the finding. */
void sim_debug(sim_scenario *scenario, const sim_options *options, sim_class wanted);

/* "deadlock", "data_race" and so on: the enumerator's name in lower case. */
const char *sim_kind_name(sim_kind kind);

#endif
