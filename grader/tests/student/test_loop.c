/* Progress, hints, reset, hand-in, the doctor and the editors' file. */
#include "desk.h"

#include <stdlib.h>
#include <string.h>

#define RESULTS ".student/results/01-basics/*"

static void grade_and_remember(const char *lab) {
    run_grade(desk, WORDS("--lab", lab, "--remember"));
}

static void progress_remembers_until_an_input_changes(void **state) {
    (void)state;
    assert_says(STUDENT(0, "progress"), "0 of 2 done. Next: read labs/01-basics/");
    solve(TWICE);
    solve(COUNT);
    solve("labs/02-more/quadruple.c");
    assert_says(STUDENT(0, "progress"), "not graded yet");
    grade_and_remember("1");
    grade_and_remember("2");
    assert_says(STUDENT(0, "progress"), "2 of 2 done. Every lab is done.");
    put("notes/03-later.md", "");
    assert_says(STUDENT(0, "progress"), "in this handout is done. Lab 3 is not in it yet.");

    const words inputs = WORDS(TWICE, "labs/01-basics/tests/test_twice.c", "labs/support/todo.h");
    for (size_t i = 0; i < inputs.count; i++) {
        const char *before = text_at(inputs.items[i]);
        put(inputs.items[i], text_format("%s\n", before));
        assert_says(STUDENT(0, "progress"), "100/100  stale");
        assert_says(STUDENT(0, "progress"), "0 of 2 done. Next: make lab-1");
        put(inputs.items[i], before);
        assert_says(STUDENT(0, "progress"), "2 of 2 done");
    }

    const char *result = text_after(files_matching(at_desk(RESULTS)).items[0], at_desk(""));
    put(result, text_replace(text_at(result), "{\"format\": 1,", "{\"format\": 2,"));
    assert_says(STUDENT(0, "progress"), "not graded yet");
    put(result, "{\"format\": 1, \"verd");
    assert_says(STUDENT(0, "progress"), "not graded yet");
}

static void undoing_an_edit_that_was_graded_brings_the_score_back(void **state) {
    (void)state;
    solve(TWICE);
    solve(COUNT);
    for (int old = 0; old < 100; old++)
        put(text_format(".student/results/01-basics/%d.json", old), "{}");
    grade_and_remember("1");
    put(TWICE, WRONG_TWICE);
    grade_and_remember("1");
    assert_says(STUDENT(0, "progress"), " 40/100  in progress");
    put(TWICE, "");
    assert_says(STUDENT(0, "progress"), " 40/100  stale");
    solve(TWICE);
    assert_says(STUDENT(0, "progress"), "100/100  done");
    assert_int_equal(files_matching(at_desk(RESULTS)).count, 100);
}

static void only_a_whole_verdict_on_the_labs_is_remembered(void **state) {
    (void)state;
    static const char *const narrowings[][2] = {{"--part", "twice"},
                                                {"--test", "twice_doubles"},
                                                {"--seeds", "1"},
                                                {"--stages", "schedules"}};
    for (size_t i = 0; i < COUNT_OF(narrowings); i++) {
        const words options = WORDS("--lab", "1", "--remember", narrowings[i][0], narrowings[i][1]);
        assert_int_equal(run_grade(desk, options).end.code, 1);
    }
    verdict_of(desk, WORDS("--lab", "1", "--remember", "--src", at_desk("grader/stubs")));
    assert_int_equal(files_matching(at_desk(RESULTS)).count, 0);
}

static void hints_come_one_at_a_time_for_the_test_that_fails(void **state) {
    (void)state;
    put(TWICE, WRONG_TWICE);
    const char *first = STUDENT(0, "hint", "--lab", "1");
    assert_says(first, "Hint 1 of 3 for twice_doubles (T-1)\n\n1. What is twice 21?\n\n");
    const char *second = STUDENT(0, "hint", "--lab", "1");
    assert_says(second, "2. Doubling is a product,\n   or a sum.\n\n");
    assert_silent_on(second, "Grading");
    assert_says(STUDENT(0, "hint", "--lab", "1"), "3. Multiply by two.\n\nThat is the last");
    assert_says(STUDENT(0, "hint", "--lab", "1"), "Hint 3 of 3");
    assert_says(STUDENT(0, "hint", "--lab", "1", "--part", "count"), "Who else is counting?");

    put(TWICE, "int ex_twice(");
    assert_says(STUDENT(0, "hint", "--lab", "1"), "Mend this first: " TWICE " does not compile");
    solve(TWICE);
    assert_says(STUDENT(0, "hint", "--lab", "1"), "Who else is counting?");
    assert_says(STUDENT(0, "hint", "--lab", "1", "--test", "twice_doubles"),
                "Nothing fails in twice_doubles");
    assert_says(STUDENT(2, "hint", "--lab", "9"), "there is no lab 9");
}

static void a_hint_begins_with_the_kind_of_finding(void **state) {
    (void)state;
    put(TWICE, WRONG_TWICE);
    put(COUNT, text_replace(solution_of(COUNT), "pthread_mutex_unlock(&lock);",
                            "pthread_mutex_unlock(&lock);\n(void)*(volatile int *)counter;"));
    const char *racy = STUDENT(0, "hint", "--lab", "1", "--part", "count");
    assert_says(racy, "This is a data race");
    assert_says(racy, "Who else is counting?");
    assert_silent_on(STUDENT(0, "hint", "--lab", "1", "--part", "twice"), "begin with");
}

static void reset_keeps_every_version_that_it_replaces(void **state) {
    (void)state;
    assert_says(STUDENT(0, "reset", "--lab", "1"), "no edits");
    put(TWICE, "first");
    put(COUNT, "mine");
    assert_says(STUDENT(2, "reset", "--lab", "1", "--part", "thrice"), "no part \"thrice\"");
    STUDENT(0, "reset", "--lab", "1", "--part", "twice");
    assert_string_equal(text_at(COUNT), "mine");
    put(TWICE, "second");
    remove(at_desk(COUNT));
    STUDENT(0, "reset", "--lab", "1");
    assert_string_equal(text_at(TWICE), text_at("grader/stubs/01-basics/twice.c"));
    assert_string_equal(text_at(COUNT), text_at("grader/stubs/01-basics/count.c"));

    const words backups = files_matching(at_desk(".student/backups/*"));
    assert_int_equal(backups.count, 2);
    assert_string_equal(file_read(text_format("%s/01-basics/twice.c", backups.items[0])).data,
                        "first");
    assert_string_equal(file_read(text_format("%s/01-basics/twice.c", backups.items[1])).data,
                        "second");
}

static const char *unzipped(const char *how, const char *member) {
    return process_output((command){.argv = WORDS("unzip", how, at_desk("handin.zip"), member)});
}

static void handin_packs_the_parts_only_if_they_build(void **state) {
    (void)state;
    assert_says(STUDENT(2, "handin"), "nothing to hand in");
    put(TWICE, WRONG_TWICE);
    assert_says(STUDENT(2, "handin", "--out", TWICE), "ends in .zip");
    STUDENT(0, "handin");
    assert_string_equal(unzipped("-Z1", "*"),
                        "01-basics/twice.c\n01-basics/count.c\n02-more/quadruple.c\n");

    put("labs/02-more/quadruple.c", "int ex_quadruple(");
    const char *refusal = STUDENT(1, "handin");
    assert_says(refusal, "labs/02-more/quadruple.c does not compile");
    assert_says(refusal, "is an older one");
    assert_says(unzipped("-p", "02-more/quadruple.c"), "TODO()");
    STUDENT(0, "handin", "--force");
    assert_string_equal(unzipped("-p", "02-more/quadruple.c"), "int ex_quadruple(");
    STUDENT(0, "handin", "--lab", "1");
    assert_string_equal(unzipped("-Z1", "*"), "01-basics/twice.c\n01-basics/count.c\n");

    put("labs/01-basics/mine.h", "#define FACTOR 2\n");
    put(TWICE, "#include \"mine.h\"\nint ex_twice(int value) { return FACTOR * value; }\n");
    assert_says(STUDENT(1, "handin", "--lab", "1"), "mine.h");
}

static void headers_that_the_instructor_lacks_are_noticed(void **state) {
    (void)state;
    const char *list = "find labs -type f | xargs sha256sum >.handout";
    process_output((command){.argv = WORDS("env", "-C", desk, "sh", "-c", list)});
    solve(TWICE);
    assert_silent_on(run_grade(desk, WORDS("--lab", "1", QUICK)).output, "handed out");
    STUDENT(0, "handin");

    put("labs/01-basics/mine.h", "#define FACTOR 2\n");
    put(TWICE, "#include \"01-basics/mine.h\"\nint ex_twice(int value) { return FACTOR * value; }");
    assert_says(run_grade(desk, WORDS("--lab", "1", QUICK)).output, "mine.h was not handed out");
    assert_says(STUDENT(1, "handin"), "mine.h was not handed out");

    remove(at_desk("labs/01-basics/mine.h"));
    put("labs/01-basics/basics.h",
        text_format("%s#define FACTOR 2\n", text_at("labs/01-basics/basics.h")));
    put(TWICE, text_replace(text_at(TWICE), "mine.h", "basics.h"));
    assert_says(run_grade(desk, WORDS("--lab", "1", QUICK)).output, "basics.h is not as it was");
    assert_says(STUDENT(1, "handin"), "basics.h is not as it was");
    STUDENT(0, "handin", "--force");
}

static const char *complaints_with(const char *setting) {
    command job = {.argv = WORDS("env", setting)};
    words_append(&job.argv, student_command(WORDS("doctor")).argv);
    const printed report = process_capture(job);
    assert_int_equal(report.end.code, 1);
    return report.output;
}

static void the_doctor_names_what_is_wrong(void **state) {
    (void)state;
    assert_silent_on(STUDENT(0, "doctor"), "FAIL");
    assert_says(complaints_with("VALGRIND=false"), "FAIL  Valgrind's helgrind");
    remove(at_desk(TWICE));
    put(".handout", text_format("%064d  labs/support/todo.h\n%064d  " COUNT "\n", 0, 0));
    const char *report = complaints_with("CC=false");
    assert_says(report, "FAIL  the compiler");
    assert_says(report, "make reset-1 PART=twice.c");
    assert_says(report, "todo.h is not as it was handed out");
    assert_silent_on(report, COUNT);
}

static void an_editors_command_compiles_its_file(void **state) {
    (void)state;
    STUDENT(0, "compile-commands", "--", "cc", "-Ilabs", "-Ilabs/include", "-fsyntax-only");
    const json_t *entry = json_array_get(json_loads(text_at("compile_commands.json"), 0, NULL), 0);
    assert_string_equal(field_text(entry, "file"), COUNT);
    command job = {.argv = WORDS("env", "-C", field_text(entry, "directory"))};
    const json_t *arguments = json_object_get(entry, "arguments");
    for (size_t i = 0; i < json_array_size(arguments); i++)
        words_add(&job.argv, json_string_value(json_array_get(arguments, i)));
    assert_true(words_contain(job.argv, COUNT));
    assert_int_equal(process_capture(job).end.code, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(progress_remembers_until_an_input_changes),
        DESK_TEST(undoing_an_edit_that_was_graded_brings_the_score_back),
        DESK_TEST(only_a_whole_verdict_on_the_labs_is_remembered),
        DESK_TEST(hints_come_one_at_a_time_for_the_test_that_fails),
        DESK_TEST(a_hint_begins_with_the_kind_of_finding),
        DESK_TEST(reset_keeps_every_version_that_it_replaces),
        DESK_TEST(handin_packs_the_parts_only_if_they_build),
        DESK_TEST(headers_that_the_instructor_lacks_are_noticed),
        DESK_TEST(the_doctor_names_what_is_wrong),
        DESK_TEST(an_editors_command_compiles_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
