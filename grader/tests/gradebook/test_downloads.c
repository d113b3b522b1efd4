/* Finding each student, and each student's files. */
#include "desk.h"

TEST(reads_a_canvas_download) {
    const bytes work = pack_zip(MEMBERS(FILE_OF("labs/01-ctl/ctl.c", "score 80")));
    file_write(at("in"),
               pack_zip(MEMBERS(FILE_OF("one_11_501_ctl-1.c", "score 90"),
                                {.name = "two_LATE_12_502_my_1_2_lab.zip", .contents = work},
                                FILE_OF("three_13_text.html", "see my mail"),
                                FILE_OF("LATE_anon_x7Kq2_504_ctl.c", "score 70"),
                                FILE_OF("one_11_505_notes.pdf", ""))));
    RUN_PLAIN();
    assert_string_equal(scores(), "anon_x7Kq2=70 one_11=90 three_13=missing two_12=80");
    assert_string_equal(grades_cell("two_12", "late"), "late");
    assert_string_equal(grades_cell("one_11", "late"), "");
}

TEST(reads_a_moodle_download_with_or_without_folders) {
    file_write(at("in"),
               pack_zip(MEMBERS(FILE_OF("学生 一_21_assignsubmission_file_/ctl.c", "score 1"),
                                FILE_OF("Same Name_22_assignsubmission_file/a/ctl.c", "score 2"),
                                FILE_OF("Same Name_22_assignsubmission_onlinetext/t.html", ""),
                                FILE_OF("Same Name_23_assignsubmission_file_ctl.c", "score 3"))));
    RUN_PLAIN();
    assert_string_equal(scores(), "Same Name_22=2 Same Name_23=3 学生 一_21=1");
}

TEST(keeps_underscores_in_blackboard_usernames) {
    put("in/Lab_1_a_user_attempt_2026-09-01-10-00-00_ctl.c", "score 1");
    put("in/Lab_1_b_user_attempt_2026-09-01-10-00-00_ctl.c", "score 2");
    RUN_PLAIN();
    assert_string_equal(scores(), "a_user=1 b_user=2");
}

TEST(takes_a_blackboard_username_from_its_receipt) {
    put("in/Lab_1_s_1_attempt_2026-09-01-10-00-00_ctl.c", "score 1");
    put("in/Lab_1_s_1_attempt_2026-09-01-10-00-00.txt",
        "Name: Student One (s_1)\r\nAssignment: Lab_1\r\n");
    RUN_PLAIN();
    assert_string_equal(scores(), "s_1=1");
}

TEST(reads_a_folder_of_folders_and_archives) {
    const members work = MEMBERS(FILE_OF("./top/01-ctl/ctl.c", "score 5"));
    put("in/a/CTL (1).C", "score 1");
    file_write(at("in/b.tar.gz"), pack_tar(work));
    file_write(at("in/c.zip"), pack_zip(MEMBERS(FILE_OF("top\\01-ctl\\ctl.c", "score 6"))));
    folder_make(at("in/d"));
    put("in/.DS_Store", "");
    put("in/README.txt", "");
    assert_says(RUN_PLAIN(), "nobody's:\n  README.txt\n");
    assert_string_equal(scores(), "a=1 b=5 c=6 d=missing");
    assert_string_equal(text_at("out/sources/b/01-ctl/ctl.c"), "score 5");
}

TEST(sees_through_a_folder_around_the_class) {
    file_write(at("in"), pack_zip(MEMBERS(FILE_OF("class/a/ctl.c", "score 1"),
                                          FILE_OF("__MACOSX/class/a/._ctl.c", ""),
                                          FILE_OF("class/b/ctl.c", "score 2"))));
    RUN_PLAIN();
    assert_string_equal(scores(), "a=1 b=2");
}

TEST(does_not_take_an_only_student_for_a_class) {
    file_write(at("in"), pack_zip(MEMBERS(FILE_OF("a/Makefile", ""), FILE_OF("a/docs/x", ""),
                                          FILE_OF("a/labs/01-ctl/ctl.c", "score 1"))));
    RUN_PLAIN();
    assert_string_equal(scores(), "a=1");
}

TEST(keeps_apart_names_in_an_unknown_encoding) {
    put("in/s\xF6/ctl.c", "score 1");
    put("in/s\xFC/ctl.c", "score 2");
    RUN_PLAIN();
    assert_says(scores(), "=1");
    assert_says(scores(), "=2");
}

TEST(picks_the_students_copy_from_a_whole_repository) {
    const words others =
        WORDS("solutions/01-ctl", "grader/stubs/01-ctl", "build/x", ".git/x",
              "__MACOSX/labs/01-ctl", "labs/03-other", ".student/backups/1/01-ctl");
    for (size_t i = 0; i < others.count; i++)
        put(text_format("in/a/repo/%s/ctl.c", others.items[i]), "score 100");
    put("in/a/repo/labs/01-ctl/ctl.c", "TODO\n");
    assert_says(RUN_PLAIN(), "a: The lab's files are the untouched stubs.");
    assert_string_equal(scores(), "a=0");
    put("in/a/repo/labs/01-ctl/ctl.c", "score 5\n");
    RUN_PLAIN();
    assert_string_equal(scores(), "a=5");
    assert_string_equal(grades_cell("a", "notes"), "");
}

TEST(says_when_two_candidates_differ) {
    put("in/a/ctl.c", "score 1\n");
    put("in/a/old/ctl.c", "score 2\n");
    put("in/b/ctl.c", "score 3\n");
    put("in/b/labs/01-ctl/ctl.c", "TODO\n");
    put("in/b/windows/ctl.c", "\xEF\xBB\xBFscore 3\r\n");
    assert_says(RUN_PLAIN(), "a: ctl.c and old/ctl.c differ");
    assert_string_equal(scores(), "a=ambiguous b=3");

    put("out/overrides/a/ctl.c", "score 2\n");
    RUN_PLAIN();
    assert_string_equal(scores(), "a=2 b=3");
    assert_says(text_at("out/reports/a.txt"), "overrides/a replaces the submission");
}

TEST(stops_at_an_override_that_would_be_passed_over) {
    put("in/a/ctl.c", "score 1");
    put("out/overrides/.DS_Store", "");
    put("out/overrides/A/ctl.c", "score 2");
    assert_says(REFUSAL("--lab", "1"), "overrides/A is not a folder that is named for a student");
    folder_remove(at("out/overrides/A"));
    put("out/overrides/a", "score 2");
    assert_says(REFUSAL("--lab", "1"), "overrides/a is not a folder");
    assert_int_equal(gradings(), 0);
}

TEST(takes_earlier_labs_and_names_what_is_absent) {
    put("in/a/worker.c", "score 40");
    put("in/a/ctl.c", "mine");
    put("in/b/ctl.c", "only the earlier lab");
    assert_says(RUN("--lab", "2"), "a: The submission has no lock.c.");
    assert_string_equal(scores(), "a=40 b=missing");
    assert_string_equal(text_at("out/sources/a/01-ctl/ctl.c"), "mine");
}

TEST(gives_a_loose_file_to_the_later_of_two_labs_with_its_name) {
    put("in/a/ctl.c", "score 30");
    put("in/b/ctl.c", "score 40");
    put("in/b/01-ctl/ctl.c", "earlier");
    RUN("--lab", "3");
    assert_string_equal(scores(), "a=30 b=40");
    assert_false(file_exists(at("out/sources/a/01-ctl")));
    assert_string_equal(text_at("out/sources/b/01-ctl/ctl.c"), "earlier");
}

TEST(collects_one_submission_without_grading) {
    put("course/no-sandbox", "");
    file_write(at("in/work.zip"), pack_zip(MEMBERS(FILE_OF("x/ctl.c", "mine"))));
    RUN("--collect", at("in"));
    assert_string_equal(text_at("out/01-ctl/ctl.c"), "mine");
    put("in/ctl.c", "another");
    assert_says(gradebook_says(1, WORDS("--collect", at("in"))), "differ");
    assert_int_equal(gradings(), 0);
}

TEST(refuses_a_download_that_is_cut_short_or_empty) {
    const bytes whole =
        pack_zip(MEMBERS(FILE_OF("a/ctl.c", "score 1"), FILE_OF("b/ctl.c", "score 2")));
    file_write(at("in"), (bytes){whole.data, whole.size / 2});
    assert_says(REFUSAL("--lab", "1"), "as a folder, a zip or a tar");
    folder_make(at("empty"));
    assert_says(REFUSAL("--submissions", at("empty")), "holds no submissions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(reads_a_canvas_download),
        DESK_TEST(reads_a_moodle_download_with_or_without_folders),
        DESK_TEST(keeps_underscores_in_blackboard_usernames),
        DESK_TEST(takes_a_blackboard_username_from_its_receipt),
        DESK_TEST(reads_a_folder_of_folders_and_archives),
        DESK_TEST(sees_through_a_folder_around_the_class),
        DESK_TEST(does_not_take_an_only_student_for_a_class),
        DESK_TEST(keeps_apart_names_in_an_unknown_encoding),
        DESK_TEST(picks_the_students_copy_from_a_whole_repository),
        DESK_TEST(says_when_two_candidates_differ),
        DESK_TEST(stops_at_an_override_that_would_be_passed_over),
        DESK_TEST(takes_earlier_labs_and_names_what_is_absent),
        DESK_TEST(gives_a_loose_file_to_the_later_of_two_labs_with_its_name),
        DESK_TEST(collects_one_submission_without_grading),
        DESK_TEST(refuses_a_download_that_is_cut_short_or_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
