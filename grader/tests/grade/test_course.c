/* What must hold of every lab of the real course. A new lab is covered without a change here.
 * An argument names the only lab to check. */
#include "trial.h"

#include <string.h>

#include "common/course.h"

static const char *without_solutions; /* a copy of the course, whose labs are filled in in turn */

static const char *number_of(const lab *each) {
    return text_format("%u", each->number);
}

static void the_solution_has_full_marks_and_no_remark(void **state) {
    const json_t *verdict =
        verdict_of(".", WORDS("--lab", number_of(*state), "--src", "solutions", "--official"));
    assert_score(verdict, 100);
    const json_t *tests = json_object_get(verdict, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++)
        assert_string_equal(field_text(json_array_get(tests, i), "message"), "");
}

static void expect_nothing_written(const json_t *verdict) {
    assert_score(verdict, 0);
    const json_t *tests = json_object_get(verdict, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *each = json_array_get(tests, i);
        if (!text_equal(field_text(each, "status"), "todo"))
            fail_msg("%s should be \"not written yet\": %s", field_text(each, "name"),
                     field_text(each, "message"));
    }
}

static void empty_files_score_nothing(void **state) {
    const lab *graded = *state;
    const char *folder = folder_scratch();
    for (size_t i = 0; i < graded->parts.count; i++)
        file_write(lab_path(graded, folder, graded->parts.items[i]), bytes_of(""));
    const json_t *verdict = verdict_of(".", WORDS("--lab", number_of(graded), "--src", folder));
    expect_nothing_written(verdict);
    /* The earlier labs are all missing too, and share one note. */
    assert_true(json_array_size(json_object_get(verdict, "notes")) <= 1);
}

static void fill_in(const lab *each) {
    course_copy(text_format("solutions/%s", each->folder),
                text_format("%s/labs", without_solutions));
}

static void the_stubs_score_nothing_until_they_are_filled_in(void **state) {
    const lab *graded = *state;
    const json_t *verdict = verdict_of(without_solutions, WORDS("--lab", number_of(graded)));
    fill_in(graded);

    assert_score(verdict, 0);
    const json_t *parts = json_object_get(verdict, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        assert_string_equal(field_text(json_array_get(parts, i), "state"), "ready");
        assert_string_equal(field_text(json_array_get(parts, i), "diagnostics"), "");
    }
    assert_score(verdict_of(without_solutions, WORDS("--lab", number_of(graded), QUICK)), 100);
}

static words rules_of(const json_t *entry) {
    const words rules = words_split(field_text(entry, "rule"), " ");
    if (rules.count == 0)
        fatal("%s names no rule", field_text(entry, "name"));
    return rules;
}

static words visible_rules(const json_t *tests) {
    words rules = {0};
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (!json_is_true(json_object_get(json_array_get(tests, i), "hidden")))
            words_append(&rules, rules_of(json_array_get(tests, i)));
    return rules;
}

static void add_faults_of(words *faults, const json_t *entry, const lab *graded, words visible) {
    const char *name = field_text(entry, "name");
    const char *rule_book = file_read("notes/rules.md").data;
    const words hints = words_split(file_read(lab_path(graded, "labs", "hints.md")).data, "\n");
    const words rules = rules_of(entry);
    for (size_t i = 0; i < rules.count; i++)
        if (strstr(rule_book, text_format("**%s**", rules.items[i])) == NULL)
            words_add(faults, text_format("%s: %s is not in notes/rules.md", name, rules.items[i]));
    if (!words_contain(hints, text_format("## %s", field_text(entry, "hint"))))
        words_add(faults,
                  text_format("%s: hints.md has no \"## %s\"", name, field_text(entry, "hint")));
    if (!words_contain(visible, rules.items[0]))
        words_add(faults, text_format("%s: no visible test has %s", name, rules.items[0]));
}

static void the_tests_have_points_rules_and_hints(void **state) {
    const printed list =
        run_grade(".", WORDS("--lab", number_of(*state), "--src", "solutions", "--list"));
    const json_t *tests = json_loads(list.output, 0, NULL);
    assert_string_equal(list.errors, "");
    const words visible = visible_rules(tests);
    words faults = {0};
    json_int_t points = 0;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        points += field_integer(json_array_get(tests, i), "points");
        add_faults_of(&faults, json_array_get(tests, i), *state, visible);
    }
    assert_string_equal(words_join(faults, "\n"), "");
    assert_int_equal(points, 100);
}

#define LAB_TEST(name, each)                                                                       \
    { text_format("lab %u: %s", (each)->number, #name), name, NULL, NULL, (void *)(each) }

int main(int argc, char **argv) {
    without_solutions = course_make();
    course_copy("labs", without_solutions);
    course_copy("grader/stubs/.", text_format("%s/labs", without_solutions));
    course_copy("grader/hidden", text_format("%s/grader", without_solutions));
    const lab_set labs = course_labs();
    int failed = 0;
    for (uint32_t number = 0; number < MOST_LABS; number++) {
        if (!labs.has[number])
            continue;
        const lab *each = course_lab(number);
        if (argc > 1 && each != course_lab_named(argv[1])) {
            fill_in(each);
            continue;
        }
        const struct CMUnitTest tests[] = {
            LAB_TEST(the_tests_have_points_rules_and_hints, each),
            LAB_TEST(the_solution_has_full_marks_and_no_remark, each),
            LAB_TEST(empty_files_score_nothing, each),
            LAB_TEST(the_stubs_score_nothing_until_they_are_filled_in, each),
        };
        failed += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failed != 0;
}
