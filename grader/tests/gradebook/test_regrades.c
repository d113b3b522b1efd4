/* What is kept from one run to the next, and what is not. */
#include <signal.h>
#include <unistd.h>

#include "desk.h"

static void grade_two(void) {
    put("in/a/ctl.c", "score 90");
    put("in/b/ctl.c", "score 50.5");
    RUN_PLAIN();
    assert_int_equal(gradings(), 2);
}

TEST(a_report_stands_alone) {
    put("in/a/work/ctl.c", "abc");
    RUN_PLAIN();
    const char *report = text_at("out/reports/a.txt");
    assert_says(report, "Score           0/100\n");
    assert_says(report, "Compiler        cc 1.0\nCourse version  v7\n");
    assert_says(report, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
                        "  01-ctl/ctl.c  from work/ctl.c");
    assert_says(report, "The story of labs/01-ctl/ctl.c");
}

TEST(the_summary_counts_scores_and_failures) {
    grade_two();
    const char *page = text_at("out/summary.html");
    assert_says(page, "The mean is 70.25");
    assert_says(page, "<td>90 to under 100</td><td>1</td>");
    assert_says(page, "always_fails</td><td>0</td><td>2</td>");
    assert_says(page, "passes</td><td>0</td><td>0</td>");
}

TEST(grades_only_what_has_changed) {
    grade_two();
    put("in/b/ctl.c", "score 60");
    assert_says(RUN_PLAIN(), "b: 50.5 -> 60");
    assert_int_equal(gradings(), 3);
    assert_string_equal(text_at("out/changes.csv"), "student,before,after\nb,50.5,60\n");
}

TEST(grades_again_when_the_course_or_the_private_folder_changes) {
    grade_two();
    put("course/grader/hidden/01-ctl/test_ctl.c", "a new test");
    RUN_PLAIN();
    assert_int_equal(gradings(), 4);
    put("private/private.json", "{}");
    RUN("--private", at("private"));
    RUN("--private", at("private"));
    assert_int_equal(gradings(), 6);
    assert_says(text_at("course/calls"), "--private /");
    put("private/private.json", "{\"seed\": 2}");
    RUN("--private", at("private"));
    assert_int_equal(gradings(), 8);
}

TEST(only_grades_one_again_and_keeps_the_rest) {
    grade_two();
    put("in/b/ctl.c", "score 60");
    RUN("--only", "a");
    assert_int_equal(gradings(), 3);
    assert_string_equal(scores(), "a=90 b=50.5");
    assert_string_equal(text_at("out/sources/b/01-ctl/ctl.c"), "score 50.5");
    assert_says(REFUSAL("--only", "c"), "no submission is from \"c\"");
}

TEST(only_does_not_mind_adjustments_for_others) {
    put("in/a/ctl.c", "score 90");
    put("in/b/ctl.c", "score 50");
    put("out/adjustments.csv", "student,lab,points,reason\nb,1,5,x\n");
    RUN("--only", "a");
    assert_string_equal(scores(), "a=90");
}

TEST(a_download_of_late_work_adds_to_the_class) {
    grade_two();
    put("late/c/ctl.c", "score 10");
    put("out/overrides/a/ctl.c", "score 90");
    RUN("--submissions", at("late"));
    assert_string_equal(scores(), "a=90 b=50.5 c=10");
    put("course/grader/hidden/01-ctl/test_ctl.c", "a new test");
    RUN("--submissions", at("late"));
    assert_string_equal(scores(), "a=outdated b=outdated c=10");
    folder_remove(at("course/grader/hidden"));
    RUN("--submissions", at("late"));
    assert_string_equal(scores(), "a=90 b=50.5 c=10");
    assert_int_equal(gradings(), 4);
}

TEST(a_grader_error_leaves_one_blank_and_is_tried_again) {
    put("in/a/ctl.c", "crash");
    put("in/b/ctl.c", "score 50");
    for (int run = 0; run < 2; run++)
        assert_says(gradebook_says(1, (words){0}), "out of luck");
    assert_string_equal(scores(), "a=error b=50");
}

TEST(keeps_no_result_from_a_course_that_changed_meanwhile) {
    put("in/a/ctl.c", "score 50 meddle");
    assert_says(gradebook_says(1, (words){0}), "not the one that the run began with");
    assert_string_equal(scores(), "a=error");
}

TEST(resumes_after_being_killed) {
    put("in/a/ctl.c", "score 1");
    put("in/b/ctl.c", "score 2 hang");
    put("in/c/ctl.c", "score 3");
    put("course/hold", "");
    const command job = gradebook_command(WORDS("--jobs", "1"));
    const process first = process_start(&job);
    for (int tries = 0; tries < 6000 && !file_exists(at("course/hanging")); tries++)
        usleep(10 * 1000);
    assert_says(REFUSAL("--lab", "1"), "another gradebook is using");
    assert_int_equal(process_finish(first).code, 128 + SIGKILL);
    assert_int_equal(gradings(), 1);

    unlink(at("course/hold"));
    RUN_PLAIN();
    assert_string_equal(scores(), "a=1 b=2 c=3");
    assert_int_equal(gradings(), 3);
}

TEST(refuses_the_folder_of_another_lab_or_format) {
    grade_two();
    assert_says(REFUSAL("--lab", "2"), "holds the grades of lab 1");
    put("out/.gradebook/class.json", "{\"format\": 2}");
    assert_says(REFUSAL("--lab", "1"), "format of another version");
}

TEST(adjustments_survive_and_count_once) {
    grade_two();
    const char *list = "\xEF\xBB\xBFReason;Student;Lab;Points\r\n"
                       "\"a test; unfair\";a;01;+2,5\r\n;;;\r\nlate;A ;1;-10\r\n"
                       "copied;b;1;-100\r\nanother lab;z;2;5\r\n";
    put("out/adjustments.csv", list);
    RUN_PLAIN();
    RUN_PLAIN();
    assert_string_equal(scores(), "a=82.5 b=0");
    assert_string_equal(grades_cell("a", "adjustment"), "-7.5");
    assert_says(text_at("out/reports/a.txt"), "+2.5: a test; unfair");
    assert_string_equal(text_at("out/adjustments.csv"), list);
    assert_int_equal(gradings(), 2);
}

TEST(a_doubtful_adjustment_stops_the_run_at_its_line) {
    static const char *const cases[][2] = {{"z,1,5,x", ":2: no submission is from \"z\""},
                                           {"a,1,five,x", ":2: \"five\" is not plainly a number"},
                                           {"a,1,\"1,000\",x", ":2: \"1,000\" is not plainly"},
                                           {"a,1,2,5,x", ":2: there are more cells than headings"},
                                           {"a,one,2,x", ":2: \"one\" is not the number of a lab"},
                                           {"a,1,2,\"x", "quotation mark"}};
    put("in/a/ctl.c", "score 1");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put("list.csv", text_format("student,lab,points,reason\n%s\n", cases[i][0]));
        assert_says(REFUSAL("--adjustments", at("list.csv")), cases[i][1]);
    }
    assert_int_equal(gradings(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_report_stands_alone),
        DESK_TEST(the_summary_counts_scores_and_failures),
        DESK_TEST(grades_only_what_has_changed),
        DESK_TEST(grades_again_when_the_course_or_the_private_folder_changes),
        DESK_TEST(only_grades_one_again_and_keeps_the_rest),
        DESK_TEST(only_does_not_mind_adjustments_for_others),
        DESK_TEST(a_download_of_late_work_adds_to_the_class),
        DESK_TEST(a_grader_error_leaves_one_blank_and_is_tried_again),
        DESK_TEST(keeps_no_result_from_a_course_that_changed_meanwhile),
        DESK_TEST(resumes_after_being_killed),
        DESK_TEST(refuses_the_folder_of_another_lab_or_format),
        DESK_TEST(adjustments_survive_and_count_once),
        DESK_TEST(a_doubtful_adjustment_stops_the_run_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
