/* When the machine fails a right answer, there is no verdict, and never a low score. */
#include "trial.h"

#include <stdlib.h>

static printed grade_under(words before) {
    command job = {.argv = before};
    words_append(&job.argv, WORDS(text_format("%s/build/bin/grade", sample_course), "--lab", "1",
                                  "--src", submission, QUICK));
    return process_capture(job);
}

static void expect_no_verdict(printed report, const char *phrase) {
    assert_string_equal(report.output, "");
    assert_int_equal(report.end.code, EXIT_TROUBLE);
    assert_says(report.errors, phrase);
}

/* Grades with a compiler that does `mishap` if its arguments match the shell pattern `when`. */
static printed grade_with_mishap(const char *when, const char *mishap) {
    const char *real = getenv("CC") != NULL ? getenv("CC") : "cc";
    const char *script = text_format("%s/cc", sample_course);
    file_write(script, bytes_of(text_format("case \"$*\" in %s) %s ;; esac\nexec %s \"$@\"\n", when,
                                            mishap, real)));
    /* A part that no earlier run can have left in the cache. */
    submit("01-basics/twice.c",
           text_format("int ex_twice(int value) { return 2 * value; } /* %f */", seconds_now()));
    return grade_under(WORDS("env", "CC=sh cc"));
}

static void a_compiler_that_fails_by_itself_gives_no_verdict(void **state) {
    (void)state;
    static const char *const mishaps[] = {
        "kill -KILL $$",
        "echo 'cc: fatal error: Killed signal terminated program cc1'; exit 1",
        "echo 'cc: fatal error: cannot execute cc1'; exit 1",
        "echo 'twice.c:2:1: fatal error: error closing -: Disk quota exceeded'; exit 1",
        "echo 'Landlock: Cannot allocate memory'; exit 127",
        "exit 1", /* the disk has no room for its words either */
    };
    assert_int_equal(grade_with_mishap("never", ":").end.code, 0);
    for (size_t i = 0; i < COUNT_OF(mishaps); i++)
        expect_no_verdict(grade_with_mishap("*01-basics/twice.c*", mishaps[i]),
                          "the compiler failed");
}

static void a_linker_that_fails_by_itself_gives_no_verdict(void **state) {
    (void)state;
    static const char *const mishaps[] = {
        "echo 'collect2: fatal error: ld terminated with signal 9 [Killed]'; exit 1",
        "echo 'ld: final link failed: No space left on device'; exit 1",
        "echo 'collect2: error: ld returned 1 exit status'; exit 1",
    };
    for (size_t i = 0; i < COUNT_OF(mishaps); i++)
        expect_no_verdict(grade_with_mishap("*/object.o*-lcmocka*", mishaps[i]),
                          "the linker failed");
}

static void a_test_that_is_killed_from_outside_gives_no_verdict(void **state) {
    (void)state;
    expect_no_verdict(grade_under(WORDS("env", "OUT_OF_MEMORY=1")), "killed from outside");
}

static void a_scheduler_without_address_space_gives_no_verdict(void **state) {
    (void)state;
    expect_no_verdict(grade_under(WORDS("sh", "-c", "ulimit -v 600000 && exec \"$@\"", "sh")),
                      "cannot run");
}

static void valgrind_without_memory_costs_no_points(void **state) {
    (void)state;
    setenv("STARVE_MEMCHECK", "1", 1);
    const json_t *verdict = GRADE("1", "--seeds", "2");
    const printed official = REPORT("1", "--official");
    unsetenv("STARVE_MEMCHECK");
    assert_score(verdict, 100);
    assert_says(json_string_value(json_array_get(json_object_get(verdict, "notes"), 0)),
                "ran out of memory");
    expect_no_verdict(official, "the memcheck stage cannot run: it ran out of memory");
}

static void valgrind_that_fails_by_itself_costs_no_points(void **state) {
    (void)state;
    setenv("VALGRIND_FAILS", "once", 1);
    assert_int_equal(REPORT("1", "--official").end.code, 0);
    setenv("VALGRIND_FAILS", "always", 1);
    const json_t *verdict = GRADE("1", "--seeds", "2");
    const printed official = REPORT("1", "--official");
    unsetenv("VALGRIND_FAILS");
    assert_score(verdict, 100);
    assert_int_equal(json_array_size(json_object_get(verdict, "notes")), 2);
    expect_no_verdict(official, "the memcheck stage cannot run: it gave up at twice_doubles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_compiler_that_fails_by_itself_gives_no_verdict),
        SAMPLE_TEST(a_linker_that_fails_by_itself_gives_no_verdict),
        SAMPLE_TEST(a_test_that_is_killed_from_outside_gives_no_verdict),
        SAMPLE_TEST(a_scheduler_without_address_space_gives_no_verdict),
        SAMPLE_TEST(valgrind_without_memory_costs_no_points),
        SAMPLE_TEST(valgrind_that_fails_by_itself_costs_no_points),
    };
    return cmocka_run_group_tests(tests, sample_course_setup, NULL) != 0;
}
