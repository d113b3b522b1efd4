/* Each sample program must give its known answer, the same on both back ends, with a trace. */
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#include "programs.h"

enum {
    SEEDS = 1000,
    SEEDS_ON_THREADS = 10,
    MOST_TESTS = 128
};

static void check_same_on_threads(const program *sample, sim_options options, sim_result fibers) {
    options.backend = SIM_THREADS;
    const sim_result threads = sim_run(sample->scenario, &options);
    assert_memory_equal(threads.found, fibers.found, sizeof fibers.found);
    assert_int_equal(threads.steps, fibers.steps);
    assert_int_equal(threads.choices, fibers.choices);
}

static void check_trace(const program *sample, const sim_options *options, sim_class class_) {
    const sim_trace *trace = sim_explain(sample->scenario, options, class_);
    assert_int_equal(trace->kind, sample->finds[class_]);
    assert_true(trace->message[0] != '\0' && trace->place_count > 0);
    for (size_t i = 0; i < trace->place_count; i++)
        assert_true(trace->places[i].stack.depth > 0);
}

static void gives_its_known_answer(void **state) {
    const program *sample = *state;
    sim_options options = sample->options;
    sim_kind found[SIM_CLASSES] = {SIM_NOTHING};
    for (options.seed = 1; options.seed <= (sample->slow ? 1 : SEEDS); options.seed++) {
        const sim_result result = sim_run(sample->scenario, &options);
        if (options.seed <= SEEDS_ON_THREADS)
            check_same_on_threads(sample, options, result);
        for (sim_class class_ = SIM_BEHAVIOUR; class_ < SIM_CLASSES; class_++) {
            if (result.found[class_] == SIM_NOTHING)
                continue;
            assert_string_equal(sim_kind_name(result.found[class_]),
                                sim_kind_name(sample->finds[class_]));
            if (found[class_] == SIM_NOTHING)
                check_trace(sample, &options, class_);
            found[class_] = result.found[class_];
        }
    }
    assert_memory_equal(found, sample->finds, sizeof found);
}

static bool loses_the_wake_up(const sim_options *options) {
    return sim_run(lost_wake_up, options).found[SIM_BEHAVIOUR] == SIM_DEADLOCK;
}

static void a_lost_wake_up_shrinks_to_one_or_two_switches(void **state) {
    (void)state;
    for (sim_options options = {.seed = 1}; options.seed <= SEEDS / 4; options.seed++) {
        if (!loses_the_wake_up(&options))
            continue;
        const sim_trace *trace = sim_explain(lost_wake_up, &options, SIM_BEHAVIOUR);
        size_t switches = 0;
        for (size_t i = 0; i < trace->step_count; i++)
            switches += trace->steps[i].preempted;
        assert_true(switches == 1 || switches == 2);
        assert_int_equal(trace->change_count, 2);
        assert_string_equal(trace->changes[1].value, "yes");
        assert_string_equal(trace->steps[trace->changes[1].step].object, "ready");
    }
}

static void debugging_traps_at_the_finding(void **state) {
    (void)state;
    sim_options options = {.seed = 1};
    while (options.seed < SEEDS && !loses_the_wake_up(&options))
        options.seed++;
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGTRAP, _exit);
        sim_debug(lost_wake_up, &options, SIM_BEHAVIOUR);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == SIGTRAP);
}

static void a_trace_shows_no_address(void **state) {
    (void)state;
    const sim_trace *trace = sim_explain(publish_a_static, &(sim_options){0}, SIM_BEHAVIOUR);
    const sim_step *last = &trace->steps[trace->step_count - 1];
    while (strcmp(last->operation, "call") == 0)
        last--;
    assert_string_equal(last->value, "a pointer");
}

static size_t raced_local;

static void race_on_that_local(void) {
    race_on_a_local(raced_local);
}

/* Each run races on a word that no other thread has touched before. */
static void the_first_race_on_a_local_is_found(void **state) {
    (void)state;
    for (raced_local = 0; raced_local < MOST_LOCALS; raced_local += 2) {
        const sim_result result = sim_run(race_on_that_local, &(sim_options){.seed = raced_local});
        assert_int_equal(result.found[SIM_RACE], SIM_DATA_RACE);
    }
}

static size_t add_programs(struct CMUnitTest *tests, size_t count, const program *samples) {
    for (; samples->name != NULL; samples++)
        tests[count++] = (struct CMUnitTest){.name = samples->name,
                                             .test_func = gives_its_known_answer,
                                             .initial_state = (void *)samples};
    return count;
}

int main(void) {
    struct CMUnitTest tests[MOST_TESTS] = {
        cmocka_unit_test(a_lost_wake_up_shrinks_to_one_or_two_switches),
        cmocka_unit_test(debugging_traps_at_the_finding),
        cmocka_unit_test(a_trace_shows_no_address),
        cmocka_unit_test(the_first_race_on_a_local_is_found)};
    size_t count = 0;
    while (tests[count].name != NULL)
        count++;
    count = add_programs(tests, count, ordering_programs);
    count = add_programs(tests, count, faulty_programs);
    return _cmocka_run_group_tests("scheduler", tests, count, NULL, NULL);
}
