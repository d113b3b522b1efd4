/* A library that runs short of memory or threads returns a status, loses nothing, and works again.
 *
 * First each request fails in turn: alone, and then with all that follow it. Then the shortage is
 * real, in a child process with a limit on its address space or on its threads. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "burst.h"
#include "resources.h"

enum {
    SEEDS = 2,
    NOBODY = 65534,
    HEADROOM_BYTES = 2 << 20,
    FLOOD_LIMIT = 20000000 /* tasks; more than fit, even in what malloc has reserved for workers */
};

static const uint32_t shortage = MAY(EX_NO_MEMORY) | MAY(EX_NO_THREAD);

/* A full pool may refuse or discard a few. */
static void require_recovery(const subject *target) {
    for (bool has_run = false; !has_run;) {
        record probe = {0};
        const ex_status status =
            ex_executor_submit(target->executor, callable_for(&probe), &probe.future);
        probe.accepted = expect("submit", status, MAY(EX_OK) | MAY(EX_REJECTED)) == EX_OK;
        await_record(&probe);
        audit_record(&probe);
        has_run = probe.runs > 0;
    }
}

static void finish(burst *load) {
    expect("close", ex_executor_close(load->target->executor), MAY(EX_OK));
    audit_burst(load);
}

/* ---- Each request in turn ---- */

static void ignore_alarm(void *context, ex_alarm alarm, const ex_pool_stats *stats) {
    (void)context, (void)alarm, (void)stats;
}

static void try_alarms(ex_pool *pool) {
    ex_alarms *alarms = NULL;
    const ex_status status =
        ex_alarms_create(pool, &(ex_alarm_config){.fire = ignore_alarm}, &alarms);
    expect("alarms_create", status, alarms != NULL ? MAY(EX_OK) : MAY(EX_NO_MEMORY));
    ex_alarms_destroy(alarms);
}

static void live_through_shortage(executor_kind kind, dice luck, bool recovers) {
    subject target;
    if (expect("create", open_subject(kind, &luck, &target), MAY(EX_OK) | shortage) != EX_OK)
        return;
    burst load = {.target = &target, .is_starved = true};
    try_everything(&load, &luck);
    if (target.pool != NULL)
        try_alarms(target.pool);
    if (recovers) {
        grant_requests();
        require_recovery(&target);
        await_burst(&load);
    }
    finish(&load);
}

/* Returns how many lives met a failure. Workers make requests too, so the numbering may vary. */
static uint64_t fail_each_request(executor_kind kind, uint64_t seed, uint64_t every,
                                  bool recovers) {
    for (uint64_t granted = 0;; granted++) {
        begin_case("%s, seed %" PRIu64 ", request %" PRIu64 " fails%s", executor_name(kind), seed,
                   granted + 1, every == 1 ? " with all after it" : "");
        const uint64_t before = failed_requests();
        fail_requests(granted, every);
        live_through_shortage(kind, (dice){seed}, recovers);
        grant_requests();
        require_nothing_held();
        if (failed_requests() == before) {
            require(granted > 0, "no request was seen");
            return granted;
        }
    }
}

/* ---- Real limits ---- */

static void set_limit(uint32_t resource, rlim_t soft) {
    struct rlimit limit;
    require(getrlimit(resource, &limit) == 0, "getrlimit failed");
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    require(setrlimit(resource, &limit) == 0, "setrlimit failed");
}

static void tighten(uint32_t resource) {
    set_limit(resource,
              resource == RLIMIT_AS ? process_figure("VmSize:") * 1024 + HEADROOM_BYTES : 1);
}

/* Takes all the memory that is left, as a chain of blocks. */
static void *take_ballast(void) {
    void *chain = NULL;
    for (size_t size = 1024; size >= sizeof chain; size -= sizeof chain)
        for (void **block; (block = malloc(size)) != NULL; chain = block)
            *block = chain;
    return chain;
}

static void free_ballast(void *chain) {
    while (chain != NULL) {
        void *const rest = *(void **)chain;
        free(chain);
        chain = rest;
    }
}

static void run_with_nothing_left(executor_kind kind, uint32_t resource) {
    dice luck = {1};
    subject target;
    subject second;
    expect("create", open_subject(kind, &luck, &target), MAY(EX_OK));
    burst load = {.target = &target, .is_starved = true};
    tighten(resource);
    void *const ballast = resource == RLIMIT_AS ? take_ballast() : NULL;
    const uint64_t before = failed_requests();
    try_everything(&load, &luck);
    if (expect("create", open_subject(kind, &luck, &second), MAY(EX_OK) | shortage) == EX_OK)
        ex_executor_close(second.executor);
    require(failed_requests() > before, "the limit had no effect");
    free_ballast(ballast);
    set_limit(resource, RLIM_INFINITY);
    require_recovery(&target);
    await_burst(&load);
    finish(&load);
}

typedef struct {
    atomic_bool is_open;
    _Atomic uint32_t entered, passed;
} gate;

static int pass_gate(void *arg) {
    gate *const shared = arg;
    shared->entered++;
    while (!shared->is_open)
        doze();
    shared->passed++;
    return 0;
}

/* Tasks that block pile up until the system says no. Every one that was accepted must still run. */
static void flood(executor_kind kind, uint32_t resource) {
    subject target;
    gate shared = {0};
    const ex_task task = {.run = pass_gate, .arg = &shared};
    expect("create", open_subject(kind, &(dice){1}, &target), MAY(EX_OK));
    ex_status status = expect("execute", ex_executor_execute(target.executor, task), MAY(EX_OK));
    while (shared.entered == 0)
        doze();
    tighten(resource);
    uint32_t accepted = 0;
    for (; status == EX_OK && accepted < FLOOD_LIMIT; accepted++)
        status = ex_executor_execute(target.executor, task);
    expect("execute, in a flood,", status, shortage);
    shared.is_open = true;
    while (shared.passed < accepted)
        doze();
    /* The limit still holds. */
    while (ex_executor_execute(target.executor, task) != EX_OK)
        doze();
    expect("close", ex_executor_close(target.executor), MAY(EX_OK));
    require(shared.passed == accepted + 1, "a refused task ran");
}

static int pass_gate_and_fail(void *arg) {
    return pass_gate(arg) + 1;
}

static void count_failure(void *context, int failure) {
    (void)failure;
    atomic_fetch_add((_Atomic uint32_t *)context, 1);
}

/* Each task ends the only worker, and the system gives no thread to replace it. (EXIT-4) */
static void fail_with_no_thread_left(executor_kind kind, uint32_t resource) {
    enum {
        TASKS = 100
    };
    (void)kind;
    gate shared = {0};
    _Atomic uint32_t failures = 0;
    const ex_pool_config config = {.core_size = 1,
                                   .max_size = 1,
                                   .queue = ex_array_queue_new(TASKS),
                                   .on_failure = {count_failure, (void *)&failures}};
    const ex_task task = {.run = pass_gate_and_fail, .arg = &shared};
    ex_pool *pool = NULL;
    expect("create", ex_pool_create(&config, &pool), MAY(EX_OK));
    for (uint32_t i = 0; i < TASKS; i++)
        expect("execute", ex_pool_execute(pool, task), MAY(EX_OK));
    tighten(resource);
    const uint64_t before = failed_requests();
    shared.is_open = true;
    expect("close", ex_pool_close(pool), MAY(EX_OK));
    require(failed_requests() > before, "the limit had no effect");
    require(shared.passed == TASKS && failures == TASKS, "a task was not run and reported");
}

static void in_child(void (*test)(executor_kind, uint32_t), executor_kind kind, uint32_t resource) {
    const pid_t child = fork();
    require(child >= 0, "fork failed");
    begin_case("%s under %s", executor_name(kind),
               resource == RLIMIT_AS ? "RLIMIT_AS" : "RLIMIT_NPROC");
    if (child == 0) {
        /* Root is exempt from RLIMIT_NPROC. */
        require(resource == RLIMIT_AS || geteuid() != 0 || setuid(NOBODY) == 0, "setuid failed");
        test(kind, resource);
        require_nothing_held();
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child && status == 0, "the child failed");
}

/* These come first: a child would inherit spare stacks and memory from earlier tests. */
static void meet_real_limits(void) {
    static const executor_kind unbounded[] = {FIXED_POOL, SINGLE_EXECUTOR, CACHED_POOL,
                                              SCHEDULED_POOL, STEALING_POOL};
    for (executor_kind kind = 0; kind < EXECUTOR_KINDS; kind++) {
        in_child(run_with_nothing_left, kind, RLIMIT_AS);
        in_child(run_with_nothing_left, kind, RLIMIT_NPROC);
    }
    for (size_t i = 0; i < COUNT_OF(unbounded); i++)
        in_child(flood, unbounded[i], RLIMIT_AS);
    in_child(flood, CACHED_POOL, RLIMIT_NPROC);
    in_child(fail_with_no_thread_left, FIXED_POOL, RLIMIT_NPROC);
    puts("every executor recovered from RLIMIT_AS and from RLIMIT_NPROC");
}

/* With an argument, it leaves out the real limits, under which no sanitizer can run. */
int main(int argc, char **argv) {
    (void)argv;
    begin_case("faults");
    if (argc == 1)
        meet_real_limits();
    uint64_t lives = 0;
    for (executor_kind kind = 0; kind < EXECUTOR_KINDS; kind++) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            lives += fail_each_request(kind, seed, ONLY_ONCE, seed % 2 == 0);
            lives += fail_each_request(kind, seed, 1, seed % 2 == 1);
        }
    }
    printf("%" PRIu64 " executors met a failed request, and lost nothing\n", lives);
}
