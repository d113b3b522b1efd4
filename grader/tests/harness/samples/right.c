/* Correct scenarios. No stage may report anything, and several would fool a plain Helgrind. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/harness.h"
#include "support/cond.h"

static int message;
static atomic_int flag;
static latch gate;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

TEST(one_thread, .points = 3, .rule = "X-1", .hint = "alone", .claim = "Statics start afresh") {
    check_equal(message++, 0, "a static");
    assert_int_equal(message, 1);
}

static void send_by_latch(void *arg) {
    message = 7;
    latch_open(arg);
}

TEST(latch_publishes, .points = 1) {
    actor *sender = spawn("sender", send_by_latch, &gate);
    latch_await(&gate);
    check_equal(message, 7, "the message");
    join(sender);
}

TEST(long_run_with_choices, .points = 1, .long_run = true) {
    latch_publishes();
}

TEST(latch_may_be_reused_once_passed, .points = 1) {
    latch *own = calloc(1, sizeof *own);
    actor *sender = spawn("sender", send_by_latch, own);
    check_status(latch_await_interruptibly(own), EX_OK, "the wait");
    memset(own, 0, sizeof *own);
    free(own);
    check_equal(message, 7, "the message");
    join(sender);
}

static void send_by_release(void *arg) {
    message = 7;
    atomic_store_explicit(&flag, 1, memory_order_release);
}

TEST(release_publishes, .points = 1, .weak_memory = true) {
    actor *sender = spawn("sender", send_by_release, NULL);
    settle();
    if (atomic_load_explicit(&flag, memory_order_acquire))
        check_equal(message, 7, "the message");
    join(sender);
}

static void send_by_fence(void *arg) {
    message = 7;
    atomic_thread_fence(memory_order_release);
    atomic_store_explicit(&flag, 1, memory_order_relaxed);
}

TEST(fences_publish, .points = 1) {
    actor *sender = spawn("sender", send_by_fence, NULL);
    settle();
    check(atomic_load_explicit(&flag, memory_order_relaxed), "settle came back early");
    atomic_thread_fence(memory_order_acquire);
    check_equal(message, 7, "the message");
    join(sender);
}

static void signal_after_unlock(void *arg) {
    pthread_mutex_lock(&lock);
    message = 7;
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&changed);
}

TEST(signals_after_unlock, .points = 1) {
    pthread_mutex_lock(&lock);
    actor *sender = spawn("sender", signal_after_unlock, NULL);
    while (message == 0)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
    join(sender);
}

static void lock_once(void *own) {
    pthread_mutex_lock(own);
    message = 7;
    pthread_mutex_unlock(own);
}

/* The other thread's unlock is its last act, so only that mutex orders it before what follows. */
TEST(last_user_may_destroy_and_reuse_a_mutex, .points = 1) {
    pthread_mutex_t own = PTHREAD_MUTEX_INITIALIZER;
    actor *other = spawn("other", lock_once, &own);
    settle();
    pthread_mutex_lock(&own);
    check_equal(message, 7, "the message");
    pthread_mutex_unlock(&own);
    pthread_mutex_destroy(&own);
    own = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    join(other);
}

static ex_cond turned;

static void take_turns(void *arg) {
    for (int i = 0; i < 3; i++) {
        pthread_mutex_lock(&lock);
        while (message % 2 != *(int *)arg)
            ex_cond_wait_until(&turned, &lock, EX_FOREVER);
        message++;
        pthread_mutex_unlock(&lock);
        ex_cond_signal(&turned);
        printf("turn %d\n", i);
    }
}

TEST(waiters_reuse_their_stacks, .points = 1) {
    ex_cond_init(&turned);
    for (int round = 0; round < 2; round++) {
        actor *other = spawn("odd", take_turns, &(int){1});
        take_turns(&(int){0});
        join(other);
    }
    ex_cond_destroy(&turned);
    check(strstr(sim_output(), "turn 2") != NULL, "the output was not kept");
}

static void set_message(void) {
    message = 7;
}

static void read_once(void *arg) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_message);
    check_equal(message, 7, "the message");
}

TEST(once_publishes, .points = 1) {
    actor *other = spawn("other", read_once, NULL);
    settle();
    read_once(NULL);
    join(other);
}

static void run_probe(void *arg) {
    ex_task task = probe_task(arg);
    task.run(task.arg);
}

TEST(probes_record_their_runs, .points = 1) {
    probe held = {.name = "held", .gate = &gate};
    probe poked = {.name = "poked", .gate = &gate, .interruptible = true};
    probe dropped = {.name = "dropped"};
    actor *first = spawn("first", run_probe, &held);
    settle();
    actor *second = spawn("second", run_probe, &poked);
    settle();
    check(!has_finished(first) && !has_finished(second), "a probe passed a closed gate");
    check_equal(sim_live_threads(), 3, "live threads");
    check_text(probe_thread(&held), "first", "the thread");
    interrupt(second);
    join(second);
    check_equal(tally_get(&poked.was_interrupted), 1, "the interrupt");
    ex_task_drop(probe_task(&dropped));
    latch_open(&gate);
    join(first);
    check_text(journal(), "held poked drop:dropped", "events");
    check_promise(&held, EX_OK, "held");
}

static void wait_interruptibly(void *arg) {
    latch_await_interruptibly(&gate);
}

static void poke(void *arg) {
    interrupt(arg);
}

TEST(opening_races_with_an_interrupt, .points = 1) {
    actor *waiter = spawn("waiter", wait_interruptibly, NULL);
    actor *poker = spawn("poker", poke, waiter);
    latch_open(&gate);
    join(poker);
    join(waiter);
}

static void nap(void *arg) {
    ex_sleep(ex_seconds(60));
    note("woke");
}

TEST(time_is_virtual, .points = 1, .clock = VIRTUAL_TIME) {
    actor *sleeper = spawn("sleeper", nap, NULL);
    advance(ex_seconds(59));
    check_text(journal(), "", "events before the deadline");
    advance(ex_seconds(1));
    check_text(journal(), "woke", "events at the deadline");
    join(sleeper);
    join(spawn("sleeper", nap, NULL));
    check_equal(elapsed().ns, ex_seconds(120).ns, "the time");
}

TEST(survives_each_fault, .points = 1, .faults = true) {
    arm_faults();
    void *first = malloc(10);
    join(spawn("spared", send_by_release, NULL));
    void *second = malloc(20);
    disarm_faults();
    check(sim_fault_fired() == (first == NULL || second == NULL), "a fault went elsewhere");
    check(first == NULL || sim_heap_bytes() >= 10, "the heap was not counted");
    free(first);
    free(second);
}
