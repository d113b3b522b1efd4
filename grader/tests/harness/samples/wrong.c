/* Scenarios with one known fault each. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness/harness.h"
#include "support/todo.h"

static int shared;
static atomic_int flag;
static latch gate;
static tally counted;
static pthread_mutex_t left = PTHREAD_MUTEX_INITIALIZER, right = PTHREAD_MUTEX_INITIALIZER;

TEST(fails_a_check, .points = 1) {
    printf("bad \xff byte\n");
    check_status(EX_TIMEOUT, EX_OK, "take %d", 2);
}

TEST(fails_an_assertion, .points = 1) {
    assert_int_equal(shared, 1);
}

TEST(is_not_written, .points = 1) {
    TODO();
}

TEST(exits_early, .points = 1) {
    _exit(0);
}

TEST(runs_out_of_cpu_time, .points = 1) {
    raise(SIGPROF);
}

TEST(waits_for_ever, .points = 1) {
    latch_await(&gate);
}

TEST(loops_for_ever, .points = 1) {
    for (;;)
        shared++;
}

TEST(runs_a_task_twice, .points = 1) {
    ex_task task = probe_task(&(probe){.name = "A"});
    task.run(task.arg);
    task.drop(task.arg);
}

TEST(runs_a_task_under_a_lock, .points = 1) {
    ex_task task = probe_task(&(probe){0});
    pthread_mutex_lock(&left);
    task.run(task.arg);
}

TEST(breaks_the_promise, .points = 1) {
    check_promise(&(probe){0}, EX_OK, "the task");
}

static void write_then_observe(void *arg) {
    shared = 1;
    tally_add(&counted, 1);
    note("written");
    atomic_store_explicit(&flag, 1, memory_order_relaxed);
    latch_await(&gate);
}

/* Nothing here orders the two writes, however surely one comes after the other. */
TEST(races_past_the_harness, .points = 1) {
    actor *writer = spawn("writer", write_then_observe, NULL);
    settle();
    tally_add(&counted, atomic_load_explicit(&flag, memory_order_relaxed));
    note("opening");
    latch_open(&gate);
    shared = 2;
    join(writer);
}

static ex_task handed_over;

static void hand_over(void *arg) {
    handed_over.arg = arg;
}

/* The compiler reports no access for the argument, so only Helgrind sees this. */
TEST(races_on_a_struct_passed_by_value, .points = 1) {
    actor *writer = spawn("writer", hand_over, NULL);
    settle();
    ex_task_drop(handed_over);
    join(writer);
}

/* Wrong only on a machine that is short of memory. */
TEST(needs_60_megabytes, .points = 1) {
    check(malloc(SIZE_MAX / 2) == NULL, "an absurd request was granted");
    void *block = malloc(60 << 20);
    check(block != NULL, "no memory");
    free(block);
}

static void add_one(void *arg) {
    int seen = shared;
    sim_preempt();
    shared = seen + 1;
}

TEST(races_and_loses_a_count, .points = 1) {
    actor *other = spawn("other", add_one, NULL);
    add_one(NULL);
    join(other);
    check_equal(shared, 2, "the count");
}

static void lock_both(pthread_mutex_t *first, pthread_mutex_t *second) {
    pthread_mutex_lock(first);
    pthread_mutex_lock(second);
    pthread_mutex_unlock(second);
    pthread_mutex_unlock(first);
}

static void lock_backwards(void *arg) {
    lock_both(&right, &left);
}

TEST(inverts_two_locks, .points = 1) {
    actor *other = spawn("other", lock_backwards, NULL);
    settle();
    lock_both(&left, &right);
    join(other);
}

TEST(leaks_after_the_second_fault, .points = 1, .faults = true) {
    arm_faults();
    void *first = malloc(10);
    void *second = first != NULL ? malloc(20) : NULL;
    disarm_faults();
    if (second != NULL)
        free(first);
    free(second);
}
