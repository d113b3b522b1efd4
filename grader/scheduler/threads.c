/* The life of a thread: pthread_create, join, detach, names and pthread_once.
 *
 * Ids count up from 0, which is "main". Only when they run out is a finished thread's id used
 * again. Its successor then carries on from its clock, which can hide a race but not invent one. */
#include <errno.h>
#include <sched.h>
#include <stdio.h>

#include "scheduler/carrier.h"
#include "scheduler/dispatch.h"
#include "scheduler/finding.h"
#include "scheduler/hangs.h"
#include "scheduler/heap.h"
#include "scheduler/mutex.h"
#include "scheduler/record.h"
#include "scheduler/shadow.h"
#include "scheduler/sharing.h"

SIM_WRAPS(pthread_create);
SIM_WRAPS(pthread_join);
SIM_WRAPS(pthread_detach);
SIM_WRAPS(pthread_setname_np);
SIM_WRAPS(pthread_getname_np);
SIM_WRAPS(pthread_once);
SIM_WRAPS(sched_yield);

enum {
    KERNEL_NAME_SIZE = 16,
    SCRUBBED_BYTES = 4096
};

enum {
    ONCE_NEW,
    ONCE_RUNNING,
    ONCE_DONE
};

static sim_scenario *main_scenario;

static void note(const char *operation, const sim_thread *other) {
    if (sim_now.recording)
        sim_record_thread_step(operation, other);
}

/* An unset local variable should not hold what some earlier run left there. */
__attribute__((noinline)) static void scrub_stack(void) {
    char below[SCRUBBED_BYTES];
    __real_memset(below, SIM_JUNK, sizeof below);
}

static void report_threads_left(bool detached_too) {
    sim_finding *finding = NULL;
    for (uint32_t id = 1; id < sim_now.thread_count; id++) {
        const sim_thread *left = &sim_threads[id];
        if (left->detached ? !detached_too || left->state == SIM_ENDED : left->joined)
            continue;
        if (finding == NULL)
            finding =
                sim_open_finding(SIM_THREAD_LEFT, "The test is over, but %s %s.", left->name,
                                 left->state == SIM_ENDED ? "was never joined" : "has not ended");
        if (left->state != SIM_ENDED && left->site != 0)
            sim_add_place(finding, id, left->site, "is still");
        sim_add_place(finding, left->creator, left->created_at, "started %s", left->name);
    }
    if (finding != NULL)
        sim_stop_with(finding);
}

static _Noreturn void end_scenario(void) {
    report_threads_left(false);
    sim_block(SIM_AWAITS_QUIET, NULL);
    report_threads_left(true);
    sim_check_output();
    sim_check_leaks();
    sim_end_run();
}

static void thread_main(void) {
    sim_thread *self = sim_now.current;
    self->stack_top = (uintptr_t)__builtin_frame_address(0);
    errno = 0;
    note("start", NULL);
    scrub_stack();
    if (self->id == 0)
        main_scenario();
    else
        self->result = self->body(self->argument);
    self->stack_pointer = self->stack_top;
    self->return_address = 0;
    sim_check_nothing_held(self);
    if (self->id == 0)
        end_scenario();
    sim_point(self);
    note("exit", NULL);
    sim_wake_all(SIM_AWAITS_THREAD, self);
    sim_block(SIM_ENDED, NULL);
}

/* While every other thread has been joined, what main does is ordered with all that came before it
 * and all that will come after. But weak memory must still see a plain write over an atomic. */
static void count_unjoined(uint32_t count) {
    sim_now.unjoined_count = count;
    sim_now.unfollowed = count == 1 && !sim_now.options.weak_memory;
}

static sim_thread *new_thread(uint32_t id, sim_clock clock, uint32_t turns) {
    sim_thread *thread = &sim_threads[id];
    *thread = (sim_thread){.id = id, .clock = clock, .marks = sim_marks_of(id), .turns = turns};
    sim_clock_tick(&thread->clock, id);
    sim_carrier_prepare(id, thread_main);
    sim_admit(thread);
    count_unjoined(sim_now.unjoined_count + 1);
    return thread;
}

static sim_thread *claim_thread(void) {
    if (sim_now.thread_count < SIM_MAX_THREADS) {
        sim_thread *thread = new_thread(sim_now.thread_count, (sim_clock){0}, 0);
        sim_now.thread_count++;
        return thread;
    }
    for (uint32_t id = SIM_MAX_THREADS - 1; id > 0; id--) {
        const sim_thread *old = &sim_threads[id];
        if (old->state == SIM_ENDED && (old->joined || old->detached)) {
            sim_forget_range(sim_carrier_memory + (uintptr_t)id * SIM_CARRIER_BYTES,
                             SIM_CARRIER_BYTES);
            return new_thread(id, old->clock, old->turns);
        }
    }
    sim_stop(SIM_TOO_MANY_THREADS, "The code starts threads without end: %d are not yet joined.",
             SIM_MAX_THREADS);
}

void sim_start_main_thread(sim_scenario *scenario) {
    main_scenario = scenario;
    sim_thread *thread = claim_thread();
    strcpy(thread->name, "main");
    sim_now.current = thread;
}

/* "thread-7", without the cost of snprintf. */
static void give_first_name(sim_thread *thread) {
    char *end = stpcpy(thread->name, "thread-");
    for (uint32_t unit = 100; unit > 0; unit /= 10)
        if (thread->id >= unit)
            *end++ = (char)('0' + thread->id / unit % 10);
}

int __wrap_pthread_create(pthread_t *handle, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_pthread_create(handle, attributes, body, argument);
    sim_point(NULL);
    if (sim_fault_strikes("pthread_create"))
        return EAGAIN;
    int state = PTHREAD_CREATE_JOINABLE;
    if (attributes != NULL)
        pthread_attr_getdetachstate(attributes, &state);
    sim_thread *thread = claim_thread();
    thread->body = body;
    thread->argument = argument;
    thread->detached = state == PTHREAD_CREATE_DETACHED;
    thread->creator = self->id;
    thread->created_at = self->site;
    give_first_name(thread);
    /* As in glibc, the handle is written before the thread can run. */
    sim_access(self, (uintptr_t)handle, sizeof *handle, SIM_WRITE);
    *handle = sim_carrier_handle(thread->id);
    sim_release(self, &thread->clock);
    note("spawn", thread);
    sim_point(NULL);
    return 0;
}

static sim_thread *find_thread(pthread_t handle, const char *call) {
    for (uint32_t id = 0; id < sim_now.thread_count; id++)
        if (pthread_equal(sim_carrier_handle(id), handle) && !sim_threads[id].joined)
            return &sim_threads[id];
    sim_stop(SIM_MISUSE, "%s was given a thread that never started, or was joined already.", call);
}

static sim_thread *find_joinable(pthread_t handle, const char *call) {
    sim_thread *thread = find_thread(handle, call);
    if (thread->detached)
        sim_stop(SIM_MISUSE, "%s was given %s, which is detached.", call, thread->name);
    return thread;
}

int __wrap_pthread_join(pthread_t handle, void **result) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_pthread_join(handle, result);
    sim_point(NULL);
    sim_thread *thread = find_joinable(handle, "pthread_join");
    if (thread == self)
        sim_stop(SIM_MISUSE, "%s tries to join itself.", self->name);
    while (thread->state != SIM_ENDED) {
        note("blocked", thread);
        sim_block(SIM_AWAITS_THREAD, thread);
        find_joinable(handle, "pthread_join");
    }
    thread->joined = true;
    count_unjoined(sim_now.unjoined_count - 1);
    sim_clock_join(&self->clock, &thread->clock);
    note("join", thread);
    if (result != NULL) {
        sim_access(self, (uintptr_t)result, sizeof *result, SIM_WRITE);
        *result = thread->result;
    }
    return 0;
}

int __wrap_pthread_detach(pthread_t handle) {
    if (SIM_ENTER() == NULL)
        return __real_pthread_detach(handle);
    find_joinable(handle, "pthread_detach")->detached = true;
    return 0;
}

int __wrap_pthread_setname_np(pthread_t handle, const char *name) {
    if (SIM_ENTER() == NULL)
        return __real_pthread_setname_np(handle, name);
    if (strlen(name) >= KERNEL_NAME_SIZE)
        return ERANGE;
    memcpy(find_thread(handle, "pthread_setname_np")->name, name, strlen(name) + 1);
    return 0;
}

int __wrap_pthread_getname_np(pthread_t handle, char *name, size_t capacity) {
    if (SIM_ENTER() == NULL)
        return __real_pthread_getname_np(handle, name, capacity);
    if (capacity < KERNEL_NAME_SIZE)
        return ERANGE;
    snprintf(name, capacity, "%.15s", find_thread(handle, "pthread_getname_np")->name);
    return 0;
}

int __wrap_pthread_once(pthread_once_t *once, void (*initialise)(void)) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_pthread_once(once, initialise);
    sim_point(once);
    while (*once == ONCE_RUNNING)
        sim_block(SIM_AWAITS_ONCE, once);
    if (*once == ONCE_NEW) {
        *once = ONCE_RUNNING;
        initialise();
        *once = ONCE_DONE;
        sim_release(self, &sim_atomic_at((uintptr_t)once)->released);
        sim_wake_all(SIM_AWAITS_ONCE, once);
    }
    sim_clock_join(&self->clock, &sim_atomic_at((uintptr_t)once)->released);
    return 0;
}

int __wrap_sched_yield(void) {
    if (SIM_ENTER() == NULL)
        return __real_sched_yield();
    note("yield", NULL);
    sim_give_way();
    return 0;
}
