/* Runs one test under schedule after schedule, and explains the first finding of each class.
 *
 * A race or a leak does not end the search, because wrong behaviour costs more and must not hide
 * behind them. How far the search goes depends on counts alone, so load cannot change a grade. */
#include <sys/time.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

#include "harness/runner.h"

enum {
    LONG_RUN_SCALE = 200,
    STEP_BUDGET = 3000000,   /* a test whose runs are long gets fewer of them */
    WORK_BUDGET = 300000000, /* the same, in basic blocks */
    CPU_SECONDS_A_RUN = 10,  /* the scheduler's own limits end a run long before this */
    VALGRIND_SLOWDOWN = 6,
};

static const struct {
    uint64_t usual, long_run;
} default_seeds[STAGES] = {
    [STAGE_SCHEDULES] = {2000, 6},
    [STAGE_FAULTS] = {200, 1},
    [STAGE_MEMCHECK] = {3, 1},
    [STAGE_HELGRIND] = {1, 1},
};

typedef struct {
    const test_case *test;
    const request *asked;
    progress *reached;
    sim_kind found[SIM_CLASSES];
    schedule found_at[SIM_CLASSES];
    uint64_t steps, work;
    bool had_choices, finished;
} hunt;

static const test_case *current_test;
static uint64_t work_of_last_run;

static void scenario(void) {
    actors_reset();
    journal_reset();
    latches_reset();
    checks_reset();
    current_test->scenario();
    work_of_last_run = sim_work_done();
}

static bool on_real_threads(stage ran) {
    return ran == STAGE_MEMCHECK || ran == STAGE_HELGRIND;
}

static sim_options options_for(const test_case *test, stage ran, schedule at) {
    return (sim_options){.seed = at.seed,
                         .backend = on_real_threads(ran) ? SIM_THREADS : SIM_FIBERS,
                         .hasty_clock = test->clock == HASTY_TIME,
                         .weak_memory = test->weak_memory,
                         .system_heap = on_real_threads(ran),
                         .fail_at = at.fail_at,
                         .limit_scale = test->long_run ? LONG_RUN_SCALE : 1};
}

/* For a loop that the scheduler cannot see, such as one inside the C library. SIGPROF ends the
 * process, and the parent reports it. */
static void limit_cpu_time(const hunt *state) {
    time_t seconds = CPU_SECONDS_A_RUN;
    if (on_real_threads(state->asked->stage) || state->test->long_run)
        seconds *= VALGRIND_SLOWDOWN;
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static void keep_findings(hunt *state, const sim_result *result, schedule at) {
    for (sim_class which = 0; which < SIM_CLASSES; which++) {
        bool valgrinds_job = which != SIM_BEHAVIOUR && on_real_threads(state->asked->stage);
        if (result->found[which] == SIM_NOTHING || state->found[which] != SIM_NOTHING ||
            valgrinds_job)
            continue;
        state->found[which] = result->found[which];
        state->found_at[which] = at;
        state->finished |= which == SIM_BEHAVIOUR || state->asked->first_finding;
    }
}

/* Returns how many of its calls could have been made to fail. */
static uint32_t try_schedule(hunt *state, schedule at) {
    sim_options options = options_for(state->test, state->asked->stage, at);
    state->reached->last = at;
    state->reached->runs++;
    limit_cpu_time(state);
    unsigned valgrind_errors = VALGRIND_COUNT_ERRORS;
    sim_result result = sim_run(scenario, &options);

    keep_findings(state, &result, at);
    state->had_choices |= result.choices > 0;
    state->steps += result.steps;
    state->work += work_of_last_run;
    state->finished |= VALGRIND_COUNT_ERRORS > valgrind_errors;
    return result.fault_points;
}

static bool within_budget(const hunt *state) {
    bool budgeted = state->asked->seeds == 0 && !state->test->long_run;
    return !budgeted || (state->steps < STEP_BUDGET && state->work < WORK_BUDGET);
}

/* A failure cuts its run short, so only a run in which none struck shows that all were tried. */
static void try_each_fault(hunt *state, uint64_t seed) {
    for (uint32_t fail_at = 1; !state->finished && within_budget(state); fail_at++)
        if (try_schedule(state, (schedule){seed, fail_at}) < fail_at)
            break;
}

/* A long run never gets more than its usual few, or a quick look would be neither quick nor a part
 * of the whole search. */
static uint64_t seed_count(const test_case *test, const request *asked) {
    const bool is_chosen = asked->seeds != 0 && asked->stage != STAGE_HELGRIND; /* it has none */
    const uint64_t count = is_chosen ? asked->seeds : default_seeds[asked->stage].usual;
    const uint64_t few = default_seeds[asked->stage].long_run;
    return test->long_run && count > few ? few : count;
}

static void try_each_seed(hunt *state) {
    stage ran = state->asked->stage;
    uint64_t count = seed_count(state->test, state->asked);
    for (uint64_t i = 0; i < count && !state->finished && within_budget(state); i++) {
        uint64_t seed = state->asked->first.seed + i;
        if (ran != STAGE_FAULTS)
            try_schedule(state, (schedule){.seed = seed});
        if (ran == STAGE_FAULTS || (ran == STAGE_MEMCHECK && state->test->faults && i == 0))
            try_each_fault(state, seed);
        state->finished |= !state->had_choices;
    }
}

static json_t *explain(const hunt *state, sim_class which) {
    sim_trace trace = {.kind = state->found[which], .message = failed_check()};
    sim_options options = options_for(state->test, state->asked->stage, state->found_at[which]);
    limit_cpu_time(state);
    if (state->asked->stage != STAGE_MEMCHECK) /* a failed run on real threads cannot be repeated */
        trace = *sim_explain(scenario, &options, which);
    else if (*trace.message == '\0')
        trace.message = "The test failed under Valgrind. Look for memory that was never set.";
    if (trace.kind == SIM_NOTHING) {
        trace.kind = state->found[which];
        trace.message = "The test failed, but not when the same schedule was run again. "
                        "Look for memory that was never set.";
    }
    return record_finding(&trace, which, state->found_at[which]);
}

static bool was_cut_off(const hunt *state) {
    sim_kind kind = state->found[SIM_BEHAVIOUR];
    return state->asked->stage == STAGE_HELGRIND &&
           (kind == SIM_DEADLOCK || kind == SIM_ENDLESS_LOOP);
}

json_t *search(const test_case *test, const request *asked, progress *reached) {
    hunt state = {.test = test, .asked = asked, .reached = reached};
    current_test = test;
    if (asked->only_first)
        try_schedule(&state, asked->first);
    else
        try_each_seed(&state);

    bool cut_off = was_cut_off(&state);
    json_t *findings = json_array();
    for (sim_class which = 0; which < SIM_CLASSES; which++)
        if (state.found[which] != SIM_NOTHING && !cut_off)
            json_array_append_new(findings, explain(&state, which));
    return record_new(test, asked->stage, getpid(), reached, cut_off, findings);
}

void search_debug(const test_case *test, const request *asked, sim_class wanted) {
    sim_options options = options_for(test, STAGE_SCHEDULES, asked->first);
    current_test = test;
    sim_debug(scenario, &options, wanted);
}
