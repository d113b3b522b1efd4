/* One run on free threads. The caller of sim_run takes no part in it, and only waits for its end.
 *
 * A run that fails is abandoned with its threads where they stand, so it must be the last in
 * its process. No faults are injected and no trace is kept. */
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
#include <valgrind/helgrind.h>

#include "scheduler/native/native.h"
#include "scheduler/output.h"
#include "scheduler/subject.h"

enum {
    WORK_LIMIT = 4 * 1000 * 1000, /* basic blocks */
    PATIENCE_SECONDS = 20,        /* for a wait that the register does not know */
};

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

static struct {
    sim_scenario *scenario;
    uint64_t work_limit;
    _Atomic uint64_t work;
    _Atomic uint32_t claimed, ended;
    sim_kind kind;
    char message[1024];
} run;

void native_end(sim_kind kind, const char *message) {
    if (atomic_exchange(&run.claimed, 1) != 0)
        return;
    run.kind = kind;
    (void)snprintf(run.message, sizeof run.message, "%s", message);
    run.ended = 1;
    futex_wake(&run.ended);
}

void native_abandon(sim_kind kind, const char *message) {
    native_end(kind, message);
    for (;;)
        pause();
}

void sim_fail(const char *message) {
    native_abandon(SIM_WRONG_RESULT, message);
}

void sim_not_written(void) {
    native_abandon(SIM_NOT_WRITTEN, "Not written yet.");
}

static void on_fatal_signal(int number) {
    native_abandon(SIM_CRASH, number == SIGABRT ? "Crash on real threads: an assertion failed."
                                                : "Crash on real threads.");
}

static void *run_scenario(void *unused) {
    run.scenario();
    return unused;
}

sim_result sim_run(sim_scenario *scenario, const sim_options *options) {
    VALGRIND_HG_DISABLE_CHECKING(&run, sizeof run);
    run.scenario = scenario;
    run.work_limit = (uint64_t)WORK_LIMIT * (options->limit_scale + !options->limit_scale);
    run.work = 0;
    run.claimed = 0;
    run.ended = 0;
    register_reset();
    sim_restore_statics();
    sim_output_begin(true);
    VALGRIND_HG_DISABLE_CHECKING(sim_output_text(), SIM_OUTPUT_KEPT);
    VALGRIND_HG_DISABLE_CHECKING(&stdout, sizeof stdout); /* given back under abandoned threads */
    VALGRIND_HG_DISABLE_CHECKING(&stderr, sizeof stderr);
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++)
        sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = on_fatal_signal}, NULL);

    pthread_t first;
    if (native_start(&first, NULL, run_scenario, NULL) != 0)
        sim_die("start a thread");
    futex_wait(&run.ended, 0, PATIENCE_SECONDS);
    native_end(SIM_ENDLESS_LOOP, "The run did not end.");
    while (run.ended == 0)
        futex_wait(&run.ended, 0, 0);
    if (run.kind == SIM_NOTHING)
        __real_pthread_join(first, NULL);

    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++)
        (void)signal(fatal_signals[i], SIG_DFL);
    sim_output_end();
    return (sim_result){.found[SIM_BEHAVIOUR] = run.kind};
}

/* A free run cannot be repeated, so this describes the last one. */
const sim_trace *sim_explain(sim_scenario *scenario, const sim_options *options, sim_class wanted) {
    static sim_trace trace;
    (void)scenario, (void)options, (void)wanted;
    trace = (sim_trace){.kind = run.kind, .message = run.message, .output = sim_output_text()};
    return &trace;
}

void sim_debug(sim_scenario *scenario, const sim_options *options, sim_class wanted) {
    if (sim_run(scenario, options).found[wanted] != SIM_NOTHING)
        (void)raise(SIGTRAP);
}

void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
    if (atomic_fetch_add_explicit(&run.work, 1, memory_order_relaxed) > run.work_limit &&
        native_self != NULL)
        native_abandon(SIM_ENDLESS_LOOP, "The run did not end.");
}

uint64_t sim_work_done(void) {
    return run.work;
}

const char *sim_output(void) {
    return sim_output_text();
}

void sim_preempt(void) {
    sched_yield();
}

void sim_name_thread(const char *name) {
    char shortened[16]; /* all that Linux keeps */
    (void)snprintf(shortened, sizeof shortened, "%s", name);
    pthread_setname_np(pthread_self(), shortened);
}

void sim_watch(const void *address, size_t size, const char *name, sim_formatter *format) {
    (void)address, (void)size, (void)name, (void)format;
}

void sim_arm_faults(bool armed) {
    (void)armed;
}

void sim_withhold_memory(bool withheld) {
    (void)withheld;
}

bool sim_fault_fired(void) {
    return false;
}
