/* Turns a crash into a finding, and ends a loop that tells us nothing.
 *
 * The handlers run on a stack of their own, so they survive an overflow. They block no signal, so
 * they can leave by a plain switch or jump. */
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <ucontext.h>

#include "scheduler/arithmetic.h"
#include "scheduler/carrier.h"
#include "scheduler/finding.h"
#include "scheduler/hangs.h"
#include "scheduler/region.h"
#include "scheduler/scenario.h"

enum {
    NULL_PAGE_BYTES = 64 * 1024,
    TICK_MICROSECONDS = 50 * 1000, /* of CPU time */
    TICKS_AT_ONE_INSTRUCTION = 3,
    TICKS_ANYWHERE = 100
};

/* __builtin_trap raises SIGILL on x86-64, and SIGTRAP on arm64. */
static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
static jmp_buf *rescue;
static bool ticking;

#if defined(__x86_64__)
static uintptr_t program_counter(const ucontext_t *context) {
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
}

static void undo_call(void *arg) {
    greg_t *registers = ((ucontext_t *)arg)->uc_mcontext.gregs;
    registers[REG_RIP] = *(const greg_t *)registers[REG_RSP] - 1;
    registers[REG_RSP] += (greg_t)sizeof(greg_t);
}
#else
static uintptr_t program_counter(const ucontext_t *context) {
    return context->uc_mcontext.pc;
}

static void undo_call(void *arg) {
    mcontext_t *registers = &((ucontext_t *)arg)->uc_mcontext;
    registers->pc = registers->regs[30] - 4;
}
#endif

bool sim_try(void (*risky)(void *arg), void *arg) {
    jmp_buf escape;
    const bool survived = _setjmp(escape) == 0;
    if (survived) {
        rescue = &escape;
        risky(arg);
    }
    rescue = NULL;
    return survived;
}

static const char *describe_crash(int signal, uintptr_t address, bool in_a_call) {
    if (signal == SIGFPE)
        return sim_take_arithmetic_fault();
    if (signal == SIGILL || signal == SIGTRAP)
        return "an illegal instruction";
    if (in_a_call)
        return address == 0 ? "a call through a null pointer" : "a call through a bad pointer";
    return address < NULL_PAGE_BYTES ? "use of a null pointer" : "use of a bad pointer";
}

static sim_finding *open_crash(int signal, const siginfo_t *info, ucontext_t *context) {
    if (signal == SIGABRT)
        return sim_open_finding(SIM_WRONG_RESULT, "An assertion failed, or abort was called.");
    const bool has_address = (signal == SIGSEGV || signal == SIGBUS) && info->si_code != SI_KERNEL;
    const uintptr_t address = has_address ? (uintptr_t)info->si_addr : UINTPTR_MAX;
    const bool in_a_call = has_address && address == program_counter(context);
    if (in_a_call)
        sim_try(undo_call, context); /* so that the stack can be read from the caller on */
    else if (sim_is_own(sim_now.current, address))
        return sim_open_finding(SIM_STACK_OVERFLOW,
                                "Stack overflow: endless recursion, or a huge local variable.");
    const bool after_free = sim_now.result.found[SIM_MEMORY] == SIM_USE_AFTER_FREE;
    return sim_open_finding(SIM_CRASH, "Crash: %s.%s", describe_crash(signal, address, in_a_call),
                            after_free ? " It follows a use after free, the likely cause." : "");
}

static void on_crash(int signal, siginfo_t *info, void *context) {
    if (rescue != NULL)
        _longjmp(*rescue, 1);
    const bool meant_for_a_debugger = signal == SIGTRAP && info->si_code == SI_TKILL;
    if (sim_now.current == NULL || meant_for_a_debugger) {
        sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        raise(signal);
        return;
    }
    sim_finding *finding = open_crash(signal, info, context);
    sim_add_interrupted_place(finding, signal == SIGABRT ? "aborts" : "crashes");
    const sim_finding *cause = sim_finding_of(SIM_MEMORY);
    if (finding->kind == SIM_CRASH && cause->kind == SIM_USE_AFTER_FREE)
        for (uint32_t i = 0; i < cause->place_count; i++)
            sim_add_place(finding, cause->places[i].thread, cause->sites[i], "%s",
                          cause->places[i].action);
    sim_stop_with(finding);
}

/* The backstop. gcc counts no basic block in `for (;;);`, and none is counted inside a library. */
static void on_tick(int signal, siginfo_t *info, void *context) {
    static uint64_t last_progress, last_run;
    static uintptr_t last_counter;
    static uint32_t idle_ticks;
    (void)info;
    if (!sim_carrier_claims(signal))
        return;
    const uint64_t progress = sim_work_done() + sim_now.site;
    const uintptr_t counter = program_counter(context);
    const bool idle = progress == last_progress && sim_now.number == last_run;
    const bool pinned =
        counter == last_counter && sim_is_subject_code(counter) && !sim_now.options.system_heap;
    idle_ticks = idle ? idle_ticks + 1 : 0;
    last_progress = progress;
    last_run = sim_now.number;
    last_counter = counter;
    if (idle)
        sim_check_output();
    if (idle_ticks >= (pinned ? TICKS_AT_ONE_INSTRUCTION : TICKS_ANYWHERE))
        sim_report_hang();
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *)) {
    const struct sigaction action = {.sa_sigaction = handler,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    if (sigaction(signal, &action, NULL) != 0)
        sim_die("catch signals");
}

/* A child of fork inherits no timer. */
static void forget_timer(void) {
    ticking = false;
}

static void start_timer(void) {
    const struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    handle(SIGVTALRM, on_tick);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_interval = tick, .it_value = tick}, NULL);
    pthread_atfork(NULL, NULL, forget_timer);
    ticking = true;
}

void sim_catch_signals(void) {
    if (!ticking)
        start_timer();
    /* cmocka puts in handlers of its own before each test. */
    struct sigaction present;
    if (sigaction(SIGSEGV, NULL, &present) == 0 && present.sa_sigaction == on_crash)
        return;
    for (size_t i = 0; i < sizeof crash_signals / sizeof *crash_signals; i++)
        handle(crash_signals[i], on_crash);
}
