/* A wrong program for each remaining kind of finding. */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "../programs.h"
#include "scheduler/scenario.h"

static pthread_mutex_t lock;
static atomic_int flag;
static int *volatile pointer;
static void (*volatile function)(void);
static volatile int zero;

static void *nothing(void *arg) {
    return arg;
}
static void spin(void) {
    while (!flag)
        continue;
}
static void settle_then_set(void) {
    sim_settle();
    flag = 1;
}
static void spins_while_another_settles(void) {
    in_parallel(spin, settle_then_set);
}
static void counts_for_ever(void) {
    for (unsigned i = 0; i != 1; i += 2)
        continue;
}
static void loops_on_nothing(void) {
    for (;;)
        continue;
}
static void null_pointer(void) {
    *pointer = 1;
}
static void null_function(void) {
    function();
}
static void divides_by_zero(void) {
    flag = flag / zero;
}
static void converts_too_much(void) {
    flag = (int)(1e10 + zero);
}
static void traps(void) {
    __builtin_trap();
}
static void widens_a_char(void) {
    const char byte = (char)(zero - 1);
    assert(byte > 0);
}
static void recurses(void) {
    if (!zero)
        recurses();
}
static void unfinished(void) {
    sim_not_written();
}
static void asserts(void) {
    assert(zero == 1);
}
static void aborts(void) {
    abort();
}
static void locks(void) {
    pthread_mutex_lock(&lock);
}
static void unlocks(void) {
    pthread_mutex_unlock(&lock);
}
static void relocks(void) {
    locks();
    locks();
}
static void destroys_held(void) {
    locks();
    pthread_mutex_destroy(&lock);
}
static void locks_destroyed(void) {
    pthread_mutex_destroy(&lock);
    locks();
    unlocks();
}
static void locks_junk(void) {
    pthread_mutex_lock(malloc(sizeof lock));
}
static void leaves_a_thread(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, nothing, NULL);
}
static void starts_for_ever(void) {
    for (;;)
        leaves_a_thread();
}
static void prints_for_ever(void) {
    for (;;)
        printf("%80d\n", zero);
}
static void stores_for_ever(void) {
    for (;;)
        zero = 0;
}
static void allocates_for_ever(void) {
    for (;;)
        pointer = malloc(100000);
}
static void leaks(void) {
    pointer = malloc(12);
}
static void frees(void) {
    free(pointer);
}
static void frees_twice(void) {
    leaks();
    frees();
    frees();
}
static void frees_a_static(void) {
    pointer = (int *)&flag;
    frees();
}
static void writes_after_free(void) {
    leaks();
    frees();
    *pointer = 1;
}
static void writes_past_the_end(void) {
    leaks();
    pointer[3] = 1;
    frees();
}
static void writes(void) {
    *pointer = 1;
}
static void frees_later(void) {
    sim_settle();
    frees();
}
static void frees_unordered(void) {
    leaks();
    in_parallel(writes, frees_later);
}
static void lends_a_local(void) {
    int local = 0;
    pointer = &local;
}
static void uses_a_dead_local(void) {
    in_parallel(lends_a_local, sim_preempt);
    writes();
}
static void ignores_failure(void) {
    sim_arm_faults(true);
    leaks();
    writes();
    frees();
}
static void copies(void) {
    static struct { long words[5]; } to, from;
    to = from;
    (void)to;
}
static void copies_a_struct_at_once(void) {
    in_parallel(copies, copies);
}

#define PROGRAM(function, class_, kind, ...)                                                       \
    { .name = #function, .scenario = function, .finds[SIM_##class_] = SIM_##kind, __VA_ARGS__ }

const program faulty_programs[] = {
    PROGRAM(spins_while_another_settles, BEHAVIOUR, BUSY_WAIT, .slow = true),
    PROGRAM(counts_for_ever, BEHAVIOUR, ENDLESS_LOOP, .slow = true),
    PROGRAM(loops_on_nothing, BEHAVIOUR, ENDLESS_LOOP, .slow = true),
    PROGRAM(stores_for_ever, BEHAVIOUR, ENDLESS_LOOP, .slow = true),
    PROGRAM(null_pointer, BEHAVIOUR, CRASH, ),
    PROGRAM(null_function, BEHAVIOUR, CRASH, ),
    PROGRAM(divides_by_zero, BEHAVIOUR, CRASH, ),
    PROGRAM(converts_too_much, BEHAVIOUR, CRASH, ),
    PROGRAM(traps, BEHAVIOUR, CRASH, ),
    PROGRAM(widens_a_char, BEHAVIOUR, WRONG_RESULT, ),
    PROGRAM(ignores_failure, BEHAVIOUR, CRASH, .options.fail_at = 1),
    PROGRAM(recurses, BEHAVIOUR, STACK_OVERFLOW, .slow = true),
    PROGRAM(asserts, BEHAVIOUR, WRONG_RESULT, ),
    PROGRAM(aborts, BEHAVIOUR, WRONG_RESULT, ),
    PROGRAM(unfinished, BEHAVIOUR, NOT_WRITTEN, ),
    PROGRAM(locks, BEHAVIOUR, MISUSE, ),
    PROGRAM(unlocks, BEHAVIOUR, MISUSE, ),
    PROGRAM(relocks, BEHAVIOUR, MISUSE, ),
    PROGRAM(destroys_held, BEHAVIOUR, MISUSE, ),
    PROGRAM(locks_destroyed, BEHAVIOUR, MISUSE, ),
    PROGRAM(locks_junk, BEHAVIOUR, MISUSE, ),
    PROGRAM(leaves_a_thread, BEHAVIOUR, THREAD_LEFT, ),
    PROGRAM(starts_for_ever, BEHAVIOUR, TOO_MANY_THREADS, .slow = true),
    PROGRAM(prints_for_ever, BEHAVIOUR, TOO_MUCH_OUTPUT, .slow = true),
    PROGRAM(allocates_for_ever, BEHAVIOUR, TOO_MUCH_MEMORY, .slow = true),
    PROGRAM(frees_unordered, RACE, DATA_RACE, ),
    PROGRAM(copies_a_struct_at_once, RACE, DATA_RACE, ),
    PROGRAM(leaks, MEMORY, LEAK, ),
    PROGRAM(frees_twice, MEMORY, BAD_FREE, ),
    PROGRAM(frees_a_static, MEMORY, BAD_FREE, ),
    PROGRAM(writes_after_free, MEMORY, USE_AFTER_FREE, ),
    PROGRAM(uses_a_dead_local, MEMORY, USE_AFTER_FREE, ),
    PROGRAM(writes_past_the_end, MEMORY, OUT_OF_BOUNDS, ),
    {0},
};
