/* When an earlier lab gives way to its solution, and when it need not be run again to find out. */
#include "trial.h"

#include <stdlib.h>

#define TWICE "01-basics/twice.c"
#define COUNT "01-basics/count.c"
#define QUADRUPLE "02-more/quadruple.c"
#define WITH_MEMCHECK "--stages", "schedules,memcheck", "--seeds", "20", "--jobs", "1"

static size_t substitutes(const json_t *verdict) {
    return json_array_size(json_object_get(verdict, "substituted_labs"));
}

static void a_faulty_earlier_lab_gives_way_to_its_solution(void **state) {
    (void)state;
    static const char *const faulty[] = {"int ex_twice(int value) { return value; }", "oops", ""};
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        submit(TWICE, faulty[i]);
        const json_t *verdict = GRADE("2", QUICK);
        assert_score(verdict, 100);
        assert_int_equal(substitutes(verdict), 1);
    }
    assert_says(REPORT("2", QUICK).output, "Your lab 1 is not finished, so its solution was used");
}

static void a_sound_or_harmless_earlier_lab_is_kept(void **state) {
    (void)state;
    submit(COUNT, "void ex_count(int *counter) { (void)counter; }");
    assert_int_equal(substitutes(GRADE("2", QUICK)), 0);

    submission_setup(NULL);
    submit(TWICE, "int ex_twice(int value) { return value + value; }");
    submit(QUADRUPLE, "int ex_quadruple(int value) { return ex_twice(value); }");
    const json_t *verdict = GRADE("2", QUICK);
    assert_score(verdict, 0);
    assert_int_equal(substitutes(verdict), 0);
}

/* Lab 2 fails on either lab 1, but the faulty one would also cost it the points that it earns. */
static void an_earlier_bug_does_not_add_to_a_later_one(void **state) {
    (void)state;
    submit(TWICE, "int ex_twice(int value) { return value; }");
    submit(QUADRUPLE, "int ex_quadruple(int value) {\n"
                      "    (void)!malloc(1);\n"
                      "    return ex_twice(ex_twice(value)); }");
    const json_t *verdict = GRADE("2", QUICK);
    assert_score(verdict, 80);
    assert_int_equal(substitutes(verdict), 1);
}

/* The test that fails on the faulty lab 1 fails just so on the solution. The other test passes only
 * because two mistakes cancel, so running the failed one again would not find the right score. */
static void an_earlier_bug_does_not_hide_a_later_one(void **state) {
    (void)state;
    const char *private = folder_scratch();
    file_write(text_format("%s/02-more/test_quadruple-zero.c", private),
               bytes_of("#include \"01-basics/basics.h\"\n#include \"harness/harness.h\"\n"
                        "TEST(of_zero, .points = 7, .claim = \"Zero stays\") {\n"
                        "    check_equal(ex_quadruple(0), 0, \"four times 0\");\n}\n"));
    submit(TWICE, "int ex_twice(int value) { return 4 * value; }");
    submit(QUADRUPLE, "int ex_quadruple(int value) { return value == 0 ? 1 : ex_twice(value); }");
    const json_t *verdict = GRADE("2", QUICK, "--private", private);
    assert_score(verdict, 0);
    assert_int_equal(substitutes(verdict), 1);
}

/* ---- What is remembered ---- */

/* Submits a lab 1 that the cache has never seen, and a lab 2 that fails. */
static void submit_new(const char *body) {
    static unsigned serial;
    submit(TWICE,
           text_format("/* %s %u */ int ex_twice(int value) { %s }", submission, serial++, body));
    submit(QUADRUPLE, "int ex_quadruple(int value) { return value; }");
}

/* With OUT_OF_MEMORY set, a run of lab 1's tests ends the grading. */
static bool runs_lab_1(words options) {
    words arguments = WORDS("--lab", "2", "--src", submission);
    words_append(&arguments, options);
    setenv("OUT_OF_MEMORY", "1", 1);
    const printed result = run_grade(sample_course, arguments);
    unsetenv("OUT_OF_MEMORY");
    if (result.end.code == EXIT_TROUBLE)
        assert_says(result.errors, "twice_doubles");
    else
        assert_int_equal(result.end.code, 1);
    return result.end.code == EXIT_TROUBLE;
}

static void a_labs_own_verdict_stands_for_its_examination(void **state) {
    (void)state;
    submit_new("return 2 * value;");
    assert_true(runs_lab_1(WORDS(QUICK)));
    assert_score(GRADE("1", QUICK), 100);
    assert_false(runs_lab_1(WORDS(QUICK)));
    assert_int_equal(substitutes(GRADE("2", QUICK)), 0);

    submit_new("return value;");
    assert_score(GRADE("1", QUICK), 40);
    assert_false(runs_lab_1(WORDS(QUICK)));
    assert_says(REPORT("2", QUICK).output, "Your lab 1 fails its own tests, so its solution");
}

static void a_whole_pass_stands_for_a_quick_look(void **state) {
    (void)state;
    submit_new("return 2 * value;");
    assert_score(GRADE("1", "--jobs", "2"), 100);
    assert_false(runs_lab_1(WORDS(QUICK)));
}

static void an_examination_is_made_once(void **state) {
    (void)state;
    submit_new("return 2 * value;");
    GRADE("2", QUICK);
    assert_false(runs_lab_1(WORDS(QUICK)));
}

static void a_lesser_verdict_does_not_stand_for_it(void **state) {
    (void)state;
    submit_new("return 2 * value;");
    GRADE("1", QUICK, "--part", "count");
    GRADE("1", QUICK, "--test", "twice_doubles");
    GRADE("1", "--stages", "schedules", "--seeds", "19");
    GRADE("1", "--stages", "faults", "--seeds", "20");
    assert_true(runs_lab_1(WORDS(QUICK)));
}

static void a_changed_header_makes_it_forgotten(void **state) {
    (void)state;
    const char *header = text_format("%s/labs/01-basics/factor.h", sample_course);
    submit_new("\n#include \"01-basics/factor.h\"\nreturn FACTOR * value;");
    file_write(header, bytes_of("#define FACTOR 2\n"));
    assert_score(GRADE("1", QUICK), 100);
    file_write(header, bytes_of("#define FACTOR 3\n"));
    assert_int_equal(substitutes(GRADE("2", QUICK)), 1);
}

static const char *private_with(const char *settings) {
    const char *folder = folder_scratch();
    file_write(text_format("%s/private.json", folder), bytes_of(settings));
    return folder;
}

static void only_private_settings_that_touch_the_lab_make_it_forgotten(void **state) {
    (void)state;
    submit_new("return 2 * value;");
    assert_score(GRADE("1", QUICK, "--private", private_with("{}")), 100);
    const char *later = "{\"points\": {\"02-more\": {\"quadruple_doubles_twice\": 9}}}";
    const char *own = "{\"points\": {\"01-basics\": {\"count_reaches_twice\": 0}}}";
    assert_false(runs_lab_1(WORDS(QUICK, "--private", private_with(later))));
    assert_true(runs_lab_1(WORDS(QUICK, "--private", private_with(own))));
    assert_true(runs_lab_1(WORDS(QUICK, "--private", private_with("{\"seed\": 5}"))));
}

static void without_valgrind_it_is_remembered_until_there_is_one(void **state) {
    (void)state;
    submit_new("return 2 * value;");
    setenv("VALGRIND", "false", 1);
    GRADE("1", "--seeds", "20");
    const bool ran = runs_lab_1(WORDS("--seeds", "20"));
    unsetenv("VALGRIND");
    assert_false(ran);
    assert_true(runs_lab_1(WORDS("--seeds", "20")));
}

static void a_stage_that_broke_down_is_not_taken_for_passed(void **state) {
    (void)state;
    submit_new("int unset[4]; if (unset[2] == 12345) puts(\"odd\"); return 2 * value;");
    setenv("STARVE_MEMCHECK", "1", 1);
    const json_t *starved = GRADE("1", WITH_MEMCHECK);
    unsetenv("STARVE_MEMCHECK");
    assert_score(starved, 100);
    assert_int_equal(substitutes(GRADE("2", WITH_MEMCHECK)), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_faulty_earlier_lab_gives_way_to_its_solution),
        SAMPLE_TEST(a_sound_or_harmless_earlier_lab_is_kept),
        SAMPLE_TEST(an_earlier_bug_does_not_add_to_a_later_one),
        SAMPLE_TEST(an_earlier_bug_does_not_hide_a_later_one),
        SAMPLE_TEST(a_labs_own_verdict_stands_for_its_examination),
        SAMPLE_TEST(a_whole_pass_stands_for_a_quick_look),
        SAMPLE_TEST(an_examination_is_made_once),
        SAMPLE_TEST(a_lesser_verdict_does_not_stand_for_it),
        SAMPLE_TEST(a_changed_header_makes_it_forgotten),
        SAMPLE_TEST(only_private_settings_that_touch_the_lab_make_it_forgotten),
        SAMPLE_TEST(without_valgrind_it_is_remembered_until_there_is_one),
        SAMPLE_TEST(a_stage_that_broke_down_is_not_taken_for_passed),
    };
    return cmocka_run_group_tests(tests, sample_course_setup, NULL) != 0;
}
