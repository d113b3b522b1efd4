/* Scoring, the stages, the earlier-lab rule, the reports and the cache. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "common/hash.h"

#define TWICE "01-basics/twice.c"
#define COUNT "01-basics/count.c"
#define ONE_TEST "--test", "twice_doubles"

static const char *const lost_update = "#include <stdatomic.h>\n"
                                       "void ex_count(int *counter) {\n"
                                       "    atomic_int *shared = (atomic_int *)counter;\n"
                                       "    atomic_store(shared, atomic_load(shared) + 1);\n"
                                       "}";

static void expect_failure(const json_t *verdict, const char *name, const char *stage,
                           const char *kind) {
    assert_string_equal(field_text(test_named(verdict, name), "stage"), stage);
    assert_string_equal(field_text(test_named(verdict, name), "kind"), kind);
}

static void right_code_passes_every_stage_and_leaves_nothing(void **state) {
    (void)state;
    const json_t *verdict = GRADE("1", "--official");
    assert_score(verdict, 100);
    assert_int_equal(json_array_size(json_object_get(verdict, "stages_not_run")), 0);
    assert_int_equal(files_matching(text_format("%s/build/scratch/*", sample_course)).count, 0);
    assert_int_equal(files_matching(submitted("*/*")).count, 3);
}

static void a_leak_and_a_race_each_cost_a_fifth(void **state) {
    (void)state;
    const char *counting = text_replace(file_read(submitted(COUNT)).data, "    pthread_mutex_lock",
                                        "    %s pthread_mutex_lock");
    const char *racing = "static volatile int calls; calls++;";
    submit(COUNT, text_replace(counting, "%s", racing));
    assert_score(GRADE("1", QUICK), 92);
    submit(COUNT, text_replace(counting, "%s", text_format("%s if (!malloc(1)) return;", racing)));
    assert_score(GRADE("1", QUICK), 80);
}

static void the_faults_stage_fails_each_allocation(void **state) {
    (void)state;
    submit(TWICE, "int ex_twice(int value) { int *box = malloc(sizeof *box); *box = value;\n"
                  "    value += *box; free(box); return value; }");
    const json_t *verdict = GRADE("1", ONE_TEST);
    expect_failure(verdict, "twice_doubles", "faults", "crash");
    assert_says(field_text(test_named(verdict, "twice_doubles"), "message"), "SEED=1 FAULT=1");
    assert_says(REPORT("1", ONE_TEST, "--replay", "--seed", "1", "--fault", "1").output,
                "twice.c:2");
    assert_says(REPORT("1", ONE_TEST, "--replay", "--seed", "1").output, "twice.c:2");
}

static void memcheck_names_the_line_of_an_uninitialised_read(void **state) {
    (void)state;
    submit(TWICE, "int ex_twice(int value) { int unset[4];\n"
                  "    if (unset[2] == 12345) puts(\"odd\");\n"
                  "    return 2 * value; }");
    const json_t *verdict = GRADE("1", ONE_TEST);
    expect_failure(verdict, "twice_doubles", "memcheck", "uninitialised");
    assert_says(field_text(test_named(verdict, "twice_doubles"), "message"),
                text_format("%s:3", submitted(TWICE)));
    assert_score(verdict, 32);
}

static void helgrind_costs_points_only_in_three_runs_of_three(void **state) {
    (void)state;
    setenv("RACY_RUNS", "2", 1);
    const json_t *twice = GRADE("1", "--stages", "helgrind", "--test", "count_from_two_threads");
    setenv("RACY_RUNS", "3", 1);
    const json_t *thrice = GRADE("1", "--stages", "helgrind", "--test", "count_from_two_threads");
    unsetenv("RACY_RUNS");
    assert_score(twice, 40);
    assert_says(field_text(test_named(twice, "count_from_two_threads"), "message"), "data race");
    assert_score(thrice, 32);
    expect_failure(thrice, "count_from_two_threads", "helgrind", "data_race");
}

static void without_valgrind_only_an_unofficial_grade_is_given(void **state) {
    (void)state;
    setenv("VALGRIND", "false", 1);
    const json_t *verdict = GRADE("1", "--seeds", "20");
    const printed official = REPORT("1", "--official");
    setenv("VALGRIND", "true", 1); /* it has a version, but runs nothing */
    const printed hollow = REPORT("1", "--official");
    unsetenv("VALGRIND");
    assert_int_equal(json_array_size(json_object_get(verdict, "stages_not_run")), 2);
    assert_int_equal(official.end.code, EXIT_TROUBLE);
    assert_int_equal(hollow.end.code, EXIT_TROUBLE);
}

static void the_verdict_is_the_same_at_any_jobs(void **state) {
    (void)state;
    submit(COUNT, lost_update);
    const json_t *alone = GRADE("1", QUICK, "--jobs", "1");
    assert_score(alone, 60);
    assert_true(json_equal(alone, GRADE("1", QUICK, "--jobs", "5")));
}

static void a_later_steps_failure_does_not_come_first(void **state) {
    (void)state;
    submit(COUNT, "#include \"support/todo.h\"\n"
                  "void ex_count(int *counter) {\n"
                  "    static _Atomic int calls;\n"
                  "    if (++calls == 2) TODO();\n"
                  "}");
    const json_t *verdict = GRADE("1", QUICK);
    expect_failure(verdict, "count_reaches_twice", "schedules", "wrong_result");
    assert_string_equal(field_text(verdict, "start_with"), "count_from_two_threads");
    const char *report = REPORT("1", QUICK).output;
    assert_says(report, "\nNext: ");
    assert_says(report, "FAIL  count_reaches_twice");
    assert_says(REPORT("1", QUICK, "--verbose").output, "ok    twice_doubles");

    submit(TWICE, "int ex_twice(int value) { return value; }");
    assert_string_equal(field_text(GRADE("1", QUICK), "start_with"), "twice_doubles");
}

static void the_report_leads_to_the_failure_again(void **state) {
    (void)state;
    submit(COUNT, lost_update);
    const char *report = REPORT("1", QUICK).output;
    assert_true(
        text_starts(report, "Lab 1: Basics   60/100   2 passed, 1 failed\nFix first: count_from"));
    assert_says(report, "make hint-1");
    assert_says(report, "Timeline: ");
    assert_says(report, "SEED=");
    const char *page =
        words_split(text_after(strstr(report, "Timeline: "), "Timeline: "), "\n").items[0];
    assert_says(file_read(page).data, "atomic_store");

    const char *seed = words_split(strstr(report, "SEED="), "= ").items[1];
    const printed replay =
        REPORT("1", "--replay", "--test", "count_from_two_threads", "--seed", seed);
    assert_says(replay.output, text_format("%s:5", submitted(COUNT)));
    assert_int_equal(replay.end.code, 1);
}

static void first_failure_leaves_the_rest_unrun(void **state) {
    (void)state;
    submit(TWICE, "int ex_twice(int value) { return value; }");
    const json_t *verdict = GRADE("1", "--first-failure", "--jobs", "1");
    expect_failure(verdict, "twice_doubles", "schedules", "wrong_result");
    assert_string_equal(field_text(test_named(verdict, "count_reaches_twice"), "status"),
                        "not_run");
}

static void a_changed_header_is_compiled_again(void **state) {
    (void)state;
    const char *header = text_format("%s/labs/01-basics/factor.h", sample_course);
    submit(TWICE,
           "#include \"01-basics/factor.h\"\nint ex_twice(int value) { return FACTOR * value; }");
    file_write(header, bytes_of("#define FACTOR 2\n"));
    assert_score(GRADE("1", QUICK), 100);
    file_write(header, bytes_of("#define FACTOR 3\n"));
    assert_score(GRADE("1", QUICK), 40);
}

static void hashes_agree_with_sha256sum_around_the_block_size(void **state) {
    (void)state;
    static const size_t sizes[] = {0, 3, 55, 56, 63, 64, 65, 1000};
    const char *path = submitted("sample");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        file_write(path, file_try_read("build/bin/grade", sizes[i]));
        assert_says(
            process_output((command){.argv = WORDS("sha256sum", path), .reads = WORDS(path)}),
            hash_bytes(file_read(path)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(right_code_passes_every_stage_and_leaves_nothing),
        SAMPLE_TEST(a_leak_and_a_race_each_cost_a_fifth),
        SAMPLE_TEST(the_faults_stage_fails_each_allocation),
        SAMPLE_TEST(memcheck_names_the_line_of_an_uninitialised_read),
        SAMPLE_TEST(helgrind_costs_points_only_in_three_runs_of_three),
        SAMPLE_TEST(without_valgrind_only_an_unofficial_grade_is_given),
        SAMPLE_TEST(the_verdict_is_the_same_at_any_jobs),
        SAMPLE_TEST(a_later_steps_failure_does_not_come_first),
        SAMPLE_TEST(the_report_leads_to_the_failure_again),
        SAMPLE_TEST(first_failure_leaves_the_rest_unrun),
        SAMPLE_TEST(a_changed_header_is_compiled_again),
        SAMPLE_TEST(hashes_agree_with_sha256sum_around_the_block_size),
    };
    return cmocka_run_group_tests(tests, sample_course_setup, NULL) != 0;
}
