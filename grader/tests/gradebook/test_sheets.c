/* The filled-in sheet is the export, byte for byte, but for the lab's scores. */
#include <string.h>

#include "desk.h"

/* Each {old|new} in the template is a cell as it is exported and as it should be filled in. */
static const char *side_of(const char *template, bool filled) {
    words pieces = {0};
    for (const char *open; (open = strchr(template, '{')) != NULL;) {
        const char *bar = strchr(open, '|'), *close = strchr(open, '}');
        const char *from = filled ? bar + 1 : open + 1, *to = filled ? close : bar;
        words_add(&pieces, text_prefix(template, (size_t)(open - template)));
        words_add(&pieces, text_prefix(from, (size_t)(to - from)));
        template = close + 1;
    }
    words_add(&pieces, template);
    return words_join(pieces, "");
}

static const char *expect_filled(const char *template, words arguments) {
    put("export.csv", side_of(template, false));
    words_append(&arguments, WORDS("--sheet", at("export.csv")));
    const char *said = gradebook_says(0, arguments);
    assert_string_equal(text_at("out/sheet.csv"), side_of(template, true));
    return said;
}

static const words nothing_more;

static void canvas_class(void) {
    put("in/one_11_501_ctl.c", "score 87.5");
    put("in/two_LATE_12_502_ctl.c", "score 100");
}

TEST(fills_in_canvas) {
    canvas_class();
    put("in/excused_13_503_ctl.c", "score 10");
    put("in/empty_14_504_essay.pdf", "");
    put("in/dropped_19_505_ctl.c", "score 20");
    const char *said = expect_filled("Student,ID,Section,Lab 10 (7),Lab 1: ctl (8),Lab 1 Score\n"
                                     ",,,,Manual Posting,\n"
                                     "    Points Possible,,,5.00,20.00,(read only)\n"
                                     "\"One, \"\"S\"\"\",11,\"A\nB\", 4.00 ,{3.00|17.5},11\n"
                                     "=Two,12,A,,{|20},\n"
                                     "Excused,13,A,,EX,\n"
                                     "Empty,14,A,,,\n"
                                     "\"Student, Test\",15,A,,,",
                                     nothing_more);
    assert_says(said, "dropped_19: No row of the sheet matches");
    assert_says(said, "excused_13: The sheet says EX");
    assert_says(said, "no submission:\n  Student, Test\n");
}

TEST(keeps_the_form_that_a_spreadsheet_gave_it) {
    canvas_class();
    expect_filled("\xEF\xBB\xBF\"Student\";ID;Lab 1 (8)\r\nPoints Possible;;20,00\r\n\r\n"
                  "One, S;11;{|17,5}\r\n;;\r\nTwo;12;{|20}\r\n",
                  nothing_more);
    expect_filled("Student,ID,Lab 1 (8)\nPoints Possible,,\"20,00\"\nOne,11,{|\"17,5\"}\n",
                  nothing_more);
    expect_filled("Student;ID;Lab 1 (8)\nPoints Possible;;2.00E+01\nOne;11.0;{1.00|17.5}\n",
                  nothing_more);
    expect_filled("Autumn term\n\nStudent,ID,Section,Lab01 (8)\rPoints Possible,,,20\r"
                  "\xD6ne,11{|,,17.5}\rTwo,12,A,{|20}",
                  nothing_more);
}

TEST(fills_in_moodle_in_any_language) {
    put("in/One_21_assignsubmission_file_/ctl.c", "score 87.5");
    expect_filled(
        "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\"\n"
        "\"Participant 121\",Other,\"No submission\",,10.00,-\n"
        "\"Participant 21\",One,\"Submitted for grading - 2 hours late\",{|8.75},10.00,-\n",
        nothing_more);
    assert_string_equal(grades_cell("One_21", "late"), "late");
    expect_filled("ID,Name,Status,Bewertung,Bestwertung,\"Zuletzt (Bewertung)\"\n"
                  "Teilnehmer/in21,One,,{|\"8,75\"},\"10,00\",-\n",
                  WORDS("--column", "Bewertung"));
}

static bytes in_utf16(const char *ascii) {
    char *const wide = allocate(strlen(ascii) + 1, 2);
    wide[0] = '\xFF';
    wide[1] = '\xFE';
    for (size_t i = 0; ascii[i] != '\0'; i++)
        wide[2 * i + 2] = ascii[i];
    return (bytes){wide, 2 * strlen(ascii) + 2};
}

TEST(fills_in_blackboard_with_commas_or_tabs) {
    put("in/Lab 1_s1_attempt_2026-09-01-10-00-00_ctl.c", "score 87.5");
    const char *template = "\"Last Name\",\"First Name\",\"Username\",\"Total [Total Pts: up to 90 "
                           "Score] |6\",\"Lab 1 [Total Pts: 40 Score] |7\"\n"
                           "\"One\",\"S\",\"s1\",\"\",\"{Needs Grading|35}\"\n";
    expect_filled(template, nothing_more);
    template = text_replace(template, ",", "\t");
    file_write(at("export.xls"), in_utf16(side_of(template, false)));
    RUN("--sheet", at("export.xls"));
    assert_true(bytes_equal(file_read(at("out/sheet.csv")), in_utf16(side_of(template, true))));
}

TEST(matches_a_folder_only_where_it_is_sure) {
    const words folders = WORDS("S1", "twin", "s4", "14");
    for (size_t i = 0; i < folders.count; i++)
        put(text_format("in/%s/ctl.c", folders.items[i]), "score 50");
    const char *said = expect_filled("Student,ID,SIS Login ID,Lab 1 (8)\nPoints Possible,,,10\n"
                                     "One,11,s1,{|5}\nTwin,12,s2,\nTwin,13,s3,\nFour,14,s4,\n",
                                     nothing_more);
    assert_says(said, "twin: Several rows");
    assert_says(said, "s4: Another submission matches the same row");
}

TEST(asks_for_the_column_and_the_points_before_grading) {
    canvas_class();
    const char *template = "Student,ID,Lab 1 quiz (7),Lab 1 code (8)\nOne,11,3,{|43.75}\n";
    put("export.csv", side_of(template, false));
    assert_says(REFUSAL("--sheet", at("export.csv")),
                "--column:\n  Lab 1 quiz (7)\n  Lab 1 code (8)");
    assert_says(REFUSAL("--sheet", at("export.csv"), "--column", "lab 1 code"), "Give --points");
    assert_int_equal(gradings(), 0);
    expect_filled(template, WORDS("--column", "Lab 1 code", "--points", "50"));
}

TEST(takes_no_other_column_of_scores_for_the_points) {
    put("in/s1/ctl.c", "score 50");
    const char *template = "Username,First,Second\ns1,{|10},7\ns2,,9\n";
    put("export.csv", side_of(template, false));
    assert_says(REFUSAL("--sheet", at("export.csv"), "--column", "First"), "Give --points");
    assert_says(expect_filled(template, WORDS("--column", "First", "--points", "20")),
                "sheet.csv has the scores in \"First\", out of 20.");
}

TEST(leaves_no_sheet_with_old_scores) {
    canvas_class();
    expect_filled("Student,ID,Lab 1 (8)\nPoints Possible,,100\nOne,11,{|87.5}\n", nothing_more);
    assert_says(REFUSAL("--sheet", at("out/sheet.csv")), "Give the export another name");
    put("in/one_11_501_ctl.c", "score 1");
    RUN_PLAIN();
    assert_false(file_exists(at("out/sheet.csv")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(fills_in_canvas),
        DESK_TEST(keeps_the_form_that_a_spreadsheet_gave_it),
        DESK_TEST(fills_in_moodle_in_any_language),
        DESK_TEST(fills_in_blackboard_with_commas_or_tabs),
        DESK_TEST(matches_a_folder_only_where_it_is_sure),
        DESK_TEST(asks_for_the_column_and_the_points_before_grading),
        DESK_TEST(takes_no_other_column_of_scores_for_the_points),
        DESK_TEST(leaves_no_sheet_with_old_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
