/* Programs whose answer depends on the schedule, each beside its right version. */
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>

#include "../programs.h"
#include "scheduler/scenario.h"

#define RELAXED memory_order_relaxed
#define PAIR(name, one, other)                                                                     \
    static void name(void) {                                                                       \
        in_parallel(one, other);                                                                   \
    }

static void expect(bool holds) {
    if (!holds)
        sim_fail("Wrong.");
}

static void *call(void *function) {
    (*(void (**)(void))function)();
    return NULL;
}

void in_parallel(void (*one)(void), void (*other)(void)) {
    pthread_t first, second;
    pthread_create(&first, NULL, call, &one);
    pthread_create(&second, NULL, call, &other);
    pthread_join(first, NULL);
    pthread_join(second, NULL);
}

static pthread_mutex_t forks[3], lock;
static pthread_cond_t changed;
static atomic_int x, y;
static int data, saw_x, saw_y;

static void eat(int first, int second) {
    pthread_mutex_lock(&forks[first]);
    pthread_mutex_lock(&forks[second]);
    pthread_mutex_unlock(&forks[second]);
    pthread_mutex_unlock(&forks[first]);
}
static void plato(void) {
    eat(0, 1);
}
static void kant(void) {
    eat(1, 2);
}
static void hume(void) {
    eat(2, 0);
}
static void careful_hume(void) {
    eat(0, 2);
}
PAIR(plato_and_kant, plato, kant)
PAIR(philosophers_in_a_ring, plato_and_kant, hume)
PAIR(philosophers_in_order, plato_and_kant, careful_hume)

static void announce(void) {
    pthread_mutex_lock(&lock);
    x = 1;
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&changed);
}
static void look_then_lock(void) {
    if (x)
        return;
    pthread_mutex_lock(&lock);
    pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}
static void wait_once(void) {
    pthread_mutex_lock(&lock);
    if (!x)
        pthread_cond_wait(&changed, &lock);
    expect(x);
    pthread_mutex_unlock(&lock);
}
static void wait_in_a_loop(void) {
    pthread_mutex_lock(&lock);
    while (!x)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}
static void show_flag(const void *flag, char *text, size_t capacity) {
    snprintf(text, capacity, "%s", *(const atomic_int *)flag ? "yes" : "no");
}
void lost_wake_up(void) {
    sim_watch(&x, sizeof x, "ready", show_flag);
    in_parallel(look_then_lock, announce);
}
PAIR(if_for_while, wait_once, announce)
PAIR(right_wait, wait_in_a_loop, announce)

static void send_release(void) {
    data = 1;
    atomic_store_explicit(&x, 1, memory_order_release);
}
static void send_relaxed(void) {
    data = 1;
    atomic_store_explicit(&x, 1, RELAXED);
}
static void send_fenced(void) {
    data = 1;
    atomic_thread_fence(memory_order_release);
    atomic_store_explicit(&x, 1, RELAXED);
}
static void get_acquire(void) {
    expect(!atomic_load_explicit(&x, memory_order_acquire) || data);
}
static void get_relaxed(void) {
    expect(!atomic_load_explicit(&x, RELAXED) || data);
}
static void get_fenced(void) {
    const int sent = atomic_load_explicit(&x, RELAXED);
    atomic_thread_fence(memory_order_acquire);
    expect(!sent || data);
}
static void pass_on(void) {
    atomic_fetch_add_explicit(&x, 0, RELAXED);
}
PAIR(message_in_order, send_release, get_acquire)
PAIR(message_sent_relaxed, send_relaxed, get_acquire)
PAIR(message_got_relaxed, send_release, get_relaxed)
PAIR(message_with_fences, send_fenced, get_fenced)
PAIR(message_with_one_fence, send_relaxed, get_fenced)
PAIR(release_sequence, message_in_order, pass_on)

static void count(void) {
    data++;
}
static void count_under_spin_lock(void) {
    for (int free = 0; !atomic_compare_exchange_weak(&x, &free, 1); free = 0)
        continue;
    data++;
    atomic_store_explicit(&x, 0, memory_order_release);
}
static void count_under_trylock(void) {
    while (pthread_mutex_trylock(&lock) != 0)
        sched_yield();
    data++;
    pthread_mutex_unlock(&lock);
}
static void count_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count);
    expect(data == 1);
}
static void count_twice(void (*how)(void)) {
    in_parallel(how, how);
    expect(data == 2);
}
static void lost_update(void) {
    count_twice(count);
}
static void spin_lock(void) {
    count_twice(count_under_spin_lock);
}
static void trylock_loop(void) {
    count_twice(count_under_trylock);
}
PAIR(once, count_once, count_once)

static void *read_int(void *number) {
    saw_x = *(const int *)number;
    return NULL;
}
static void *do_nothing(void *unused) {
    return unused;
}
void race_on_a_local(size_t index) {
    int locals[MOST_LOCALS];
    int *const local = &locals[index]; /* clang reports no access to locals[index] itself */
    pthread_t reader;
    *local = 0;
    pthread_create(&reader, NULL, read_int, local);
    *local = 1;
    pthread_join(reader, NULL);
}
static void write_after_joining(size_t joined) {
    pthread_t threads[2];
    pthread_create(&threads[0], NULL, do_nothing, NULL);
    pthread_create(&threads[1], NULL, read_int, &data);
    for (size_t i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        if (i + 1 == joined)
            data = 1;
    }
}
static void one_joined(void) {
    write_after_joining(1);
}
static void both_joined(void) {
    write_after_joining(2);
}

static int *_Atomic published;
void publish_a_static(void) {
    published = &data;
    expect(false);
}

static memory_order between;
static int store_then_load(atomic_int *mine, atomic_int *theirs) {
    atomic_store_explicit(mine, 1, memory_order_release);
    if (between == memory_order_seq_cst)
        atomic_thread_fence(memory_order_seq_cst);
    return atomic_load_explicit(theirs, memory_order_acquire);
}
static void left(void) {
    saw_y = store_then_load(&x, &y);
}
static void right(void) {
    saw_x = store_then_load(&y, &x);
}
static void store_buffering(void) {
    in_parallel(left, right);
    expect(saw_x || saw_y);
}
static void store_buffering_fenced(void) {
    between = memory_order_seq_cst;
    store_buffering();
}

static void keep_own_state(void) {
    static _Thread_local int mine = 7;
    const pthread_t self = pthread_self();
    const int mark = errno = ++x;
    mine += mark;
    sched_yield();
    expect(errno == mark && mine == 7 + mark && pthread_equal(self, pthread_self()));
}
PAIR(thread_locals, keep_own_state, keep_own_state)

static void wait_a_minute(void) {
    struct timespec until, now;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += 60;
    pthread_mutex_lock(&lock);
    while (pthread_cond_timedwait(&changed, &lock, &until) != ETIMEDOUT)
        continue;
    pthread_mutex_unlock(&lock);
    clock_gettime(CLOCK_REALTIME, &now);
    expect(now.tv_sec == until.tv_sec && now.tv_nsec == until.tv_nsec);
    x = 1;
}
static void watch_the_minute(void) {
    sim_advance(59999999999);
    expect(!x);
    sim_advance(1);
    expect(x);
}
static void be_first(void) {
    expect(!x);
}
PAIR(exact_time_out, wait_a_minute, watch_the_minute)
PAIR(late_time_out, wait_a_minute, be_first)

static void many_threads_in_turn(void) {
    for (int i = 0; i < 200; i++)
        in_parallel(count_under_trylock, count_under_trylock);
    expect(data == 400);
}

#define PROGRAM(function, ...)                                                                     \
    { .name = #function, .scenario = function, __VA_ARGS__ }
#define RIGHT .finds = {SIM_NOTHING}
#define RACY .finds = {[SIM_RACE] = SIM_DATA_RACE}

const program ordering_programs[] = {
    PROGRAM(philosophers_in_a_ring, .finds = {SIM_DEADLOCK, SIM_LOCK_CYCLE}),
    PROGRAM(philosophers_in_order, RIGHT),
    PROGRAM(lost_wake_up, .finds = {SIM_DEADLOCK}),
    PROGRAM(if_for_while, .finds = {SIM_WRONG_RESULT}),
    PROGRAM(right_wait, RIGHT),
    PROGRAM(message_in_order, RIGHT, .options.weak_memory = true),
    PROGRAM(message_sent_relaxed, RACY),
    PROGRAM(message_got_relaxed, RACY),
    PROGRAM(message_with_fences, RIGHT, .options.weak_memory = true),
    PROGRAM(message_with_one_fence, RACY),
    PROGRAM(release_sequence, RIGHT, .options.weak_memory = true),
    PROGRAM(lost_update, .finds = {SIM_WRONG_RESULT, SIM_DATA_RACE}),
    PROGRAM(spin_lock, RIGHT, .options.weak_memory = true),
    PROGRAM(trylock_loop, RIGHT),
    PROGRAM(once, RIGHT),
    PROGRAM(one_joined, RACY),
    PROGRAM(both_joined, RIGHT),
    PROGRAM(store_buffering, .finds = {SIM_WRONG_RESULT}, .options.weak_memory = true),
    PROGRAM(store_buffering_fenced, RIGHT, .options.weak_memory = true),
    PROGRAM(thread_locals, RIGHT),
    PROGRAM(exact_time_out, RIGHT),
    PROGRAM(late_time_out, RIGHT),
    PROGRAM(late_time_out, .finds = {SIM_WRONG_RESULT}, .options.hasty_clock = true),
    PROGRAM(many_threads_in_turn, RIGHT, .slow = true),
    {0},
};
