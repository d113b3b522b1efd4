/* From a failing seed to a schedule that a person can follow.
 *
 * The seed's run is written down as its departures from the usual choices. Then ever smaller groups
 * of them are left out, and stay out if the run still fails in the same way. What remains are the
 * switches that matter. All of this runs on fibers, unless Valgrind is watching the heap. */
#include "scheduler/choice.h"
#include "scheduler/finding.h"
#include "scheduler/hangs.h"
#include "scheduler/output.h"
#include "scheduler/record.h"
#include "scheduler/scenario.h"

enum {
    /* Shrinking stops after this much work, in basic blocks, however far it has got. */
    BUDGET = 20 * 1000 * 1000,
    COST_OF_A_STEP = 20,
    COST_OF_A_RUN = 5000,
    COST_OF_A_SLOW_RUN = BUDGET / 20,
    PLAIN_SEEDS = 2000
};

typedef struct {
    sim_scenario *scenario;
    sim_options options;
    sim_class wanted;
    sim_finding goal; /* as the best schedule so far finds it */
    int64_t budget;
} search;

static sim_script best, candidate, taken;

static sim_kind run_once(search *state) {
    const sim_result result = sim_execute(state->scenario, &state->options);
    state->budget -= (int64_t)(sim_work_done() + result.steps * COST_OF_A_STEP);
    state->budget -= state->options.backend == SIM_FIBERS ? COST_OF_A_RUN : COST_OF_A_SLOW_RUN;
    if (sim_hung_by_the_clock() || result.found[SIM_BEHAVIOUR] == SIM_TOO_MUCH_MEMORY)
        state->budget -= BUDGET / 2;
    return result.found[state->wanted];
}

static void adopt_last_run(search *state) {
    const sim_script old = best;
    best = taken;
    taken = old;
    sim_script_sort(&best);
    state->goal = *sim_finding_of(state->wanted);
}

static bool fails_without(search *state, size_t first, size_t count, size_t also) {
    candidate.count = 0;
    for (size_t i = 0; i < best.count; i++)
        if ((i < first || i >= first + count) && i != also)
            sim_script_add(&candidate, best.departures[i]);
    sim_choose_by_script(&candidate, &taken);
    if (run_once(state) != state->goal.kind)
        return false;
    adopt_last_run(state);
    return true;
}

static bool leave_out_groups(search *state, size_t size) {
    const size_t before = best.count;
    for (size_t first = 0; first < best.count && state->budget > 0;)
        if (!fails_without(state, first, size, first))
            first += size;
    return best.count < before;
}

/* A switch away and the switch back may be needless together, though each needs the other. */
static bool leave_out_a_pair(search *state) {
    for (size_t one = 0; one < best.count; one++)
        for (size_t other = one + 1; other < best.count && state->budget > 0; other++)
            if (fails_without(state, one, 1, other))
                return true;
    return false;
}

static void shrink_seed(search *state) {
    if (!state->options.system_heap)
        state->options.backend = SIM_FIBERS;
    sim_stop_at(state->wanted, false);
    sim_choose_by_seed(&taken);
    const bool fails = run_once(state) != SIM_NOTHING;
    adopt_last_run(state);
    for (bool shorter = fails; shorter;) {
        shorter = false;
        for (size_t size = best.count; size > 1; size = (size + 1) / 2)
            shorter |= leave_out_groups(state, size);
        shorter |= leave_out_groups(state, 1);
        shorter = shorter || leave_out_a_pair(state);
    }
    sim_choose_by_script(&best, NULL);
}

/* An old value can stand in for a switch, and then the trace blames memory orders for a plain bug.
 * If another seed fails in the same way with no old values, this moves `state` to that seed. */
static bool find_plain_seed(search *state) {
    search plain = *state;
    plain.options.weak_memory = false;
    plain.budget = BUDGET;
    if (run_once(&plain) == state->goal.kind)
        return false; /* the script has no need of them as it is */
    for (plain.options.seed = 1; plain.options.seed <= PLAIN_SEEDS && plain.budget > 0;
         plain.options.seed++) {
        sim_choose_by_seed(&taken);
        if (run_once(&plain) == state->goal.kind) {
            state->options = plain.options;
            state->budget = BUDGET;
            return true;
        }
    }
    sim_choose_by_script(&best, NULL);
    return false;
}

/* Leaves the scheduler set to follow the shortest script, and to stop at the finding. */
static void shrink(search *state) {
    shrink_seed(state);
    if (state->options.weak_memory && find_plain_seed(state))
        shrink_seed(state);
}

static size_t record(search *state, size_t first_step, sim_trace *trace) {
    sim_record_begin(&state->goal, first_step);
    run_once(state);
    return sim_record_end(trace);
}

const sim_trace *sim_explain(sim_scenario *scenario, const sim_options *options, sim_class wanted) {
    static search state;
    static sim_trace trace;
    static const char *names[SIM_MAX_THREADS];
    state = (search){scenario, *options, wanted, .budget = BUDGET};
    shrink(&state);
    const size_t steps = record(&state, 0, &trace);
    if (steps > SIM_STEPS_KEPT)
        record(&state, steps - SIM_STEPS_KEPT, &trace);
    sim_stop_at(SIM_CLASSES, false);

    /* Code that reads an unset local variable may not do the same thing twice. */
    const bool repeated = sim_finding_of(wanted)->kind == state.goal.kind;
    const sim_finding *finding = repeated ? sim_finding_of(wanted) : &state.goal;
    for (uint32_t id = 0; id < SIM_MAX_THREADS; id++)
        names[id] = sim_threads[id].name;
    trace.kind = finding->kind;
    trace.message = finding->message;
    trace.output = sim_output_text();
    trace.threads = names;
    trace.thread_count = sim_now.thread_count;
    trace.places = finding->places;
    trace.place_count = repeated ? finding->place_count : 0;
    return &trace;
}

void sim_debug(sim_scenario *scenario, const sim_options *options, sim_class wanted) {
    search state = {scenario, *options, wanted, .budget = BUDGET};
    shrink(&state);
    state.options.backend = SIM_THREADS;
    sim_stop_at(wanted, true);
    run_once(&state);
    sim_stop_at(SIM_CLASSES, false);
}
