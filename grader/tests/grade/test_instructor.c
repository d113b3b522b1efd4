/* What `grade` does for an instructor: the sandbox, a private folder and the other formats. */
#include "trial.h"

#include <expat.h>
#include <string.h>

#define TWICE "01-basics/twice.c"
#define SECRET "the_secret_word"

static const char *secret_file(void) {
    file_write(text_format("%s/solutions/secret.txt", sample_course), bytes_of(SECRET " here\n"));
    return "solutions/secret.txt";
}

/* The source must leak the secret with no sandbox, or the test would prove nothing. */
static void assert_only_the_sandbox_keeps_the_secret(const char *source) {
    submit(TWICE, source);
    assert_says(REPORT("1", QUICK).output, SECRET);
    const printed confined = REPORT("1", QUICK, "--sandbox");
    assert_int_equal(confined.end.code, 1);
    assert_null(strstr(confined.output, SECRET));
}

static void right_code_passes_every_stage_in_the_sandbox(void **state) {
    (void)state;
    assert_score(GRADE("1", "--official", "--sandbox"), 100);
}

static void an_include_cannot_read_the_course(void **state) {
    (void)state;
    assert_only_the_sandbox_keeps_the_secret(text_format("#include \"../%s\"", secret_file()));
}

static void the_assembler_cannot_read_the_course(void **state) {
    (void)state;
    assert_only_the_sandbox_keeps_the_secret(text_format(
        "__asm__(\".data; loot: .incbin \\\"%s\\\"; .byte 0; .text\"); extern char loot[];\n"
        "int ex_twice(int value) { puts(loot); return 0; }",
        secret_file()));
}

static const char *private_folder(const char *settings) {
    const char *folder = text_format("%s/kept [back]", folder_scratch());
    file_write(text_format("%s/private.json", folder), bytes_of(settings));
    return folder;
}

static void private_tests_count_and_stay_unseen(void **state) {
    (void)state;
    const char *folder = private_folder("{}");
    file_write(text_format("%s/01-basics/test_twice-more.c", folder),
               bytes_of("#include \"01-basics/basics.h\"\n#include \"harness/harness.h\"\n"
                        "TEST(twice_of_seven, .points = 100, .claim = \"Twice doubles\") {\n"
                        "    check_equal(ex_twice(7), 14, \"twice 7\"); /* " SECRET " */\n}\n"));
    submit(TWICE, "int ex_twice(int value) { return value == 7 ? 0 : 2 * value; }");
    const char *report = text_format("%s/report.txt", folder_scratch());
    const json_t *verdict = GRADE("1", QUICK, "--sandbox", "--private", folder, "--report", report);
    assert_score(verdict, 50);
    assert_says(file_read(report).data, "private/01-basics/test_twice-more.c:4");
    assert_null(strstr(file_read(report).data, SECRET));
    assert_string_not_equal(field_text(verdict, "course_version"),
                            field_text(GRADE("1", QUICK), "course_version"));
}

static void a_test_can_be_reweighted_or_dropped_and_the_seed_moved(void **state) {
    (void)state;
    submit(TWICE, "int ex_twice(int value) { return value == 21 ? 0 : 2 * value; }");
    const char *dropped = private_folder("{\"points\": {\"01-basics\": {\"twice_doubles\": 0}}}");
    assert_score(GRADE("1", QUICK, "--private", dropped), 100);
    const char *heavier = private_folder(
        "\xEF\xBB\xBF{\"seed\": 5000,\r\n \"points\": {\"01-basics\": {\"twice_doubles\": 140}}}");
    const json_t *verdict = GRADE("1", QUICK, "--private", heavier);
    assert_score(verdict, 30);
    assert_says(field_text(test_named(verdict, "twice_doubles"), "message"), "SEED=5000");
    verdict = GRADE("1", QUICK, "--first-failure", "--private", heavier);
    assert_says(field_text(test_named(verdict, "twice_doubles"), "message"), "SEED=5000");
}

static void a_mistake_in_the_private_folder_gives_no_grade(void **state) {
    (void)state;
    static const char *const mistakes[][2] = {
        {"{\"points\": {\"01-basics\": {\"twice_dubles\": 0}}}", "twice_doubles"},
        {"{\"points\": {\"1\": {}}}", "folder in labs/"},
        {"{\"points\": {\"01-basics\": {\"twice_doubles\": 1.5}}}", "whole number"},
        {"{\"sede\": 1}", "takes only"},
        {"{\"seed\": 0}", "from 1"},
        {"{\n\"seed\": 1,}", "line 2"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const printed result = REPORT("1", QUICK, "--private", private_folder(mistakes[i][0]));
        assert_int_equal(result.end.code, 2);
        assert_says(result.errors, mistakes[i][1]);
    }
}

static void gradescope_and_junit_keep_a_students_text_as_text(void **state) {
    (void)state;
    submit(TWICE, "int ex_twice(int value) { if (value != 21) return 2 * value;\n"
                  "    puts(\"</failure>]]>&\\\"\\1\\xff\\xef\\xbf\\xbf\"); return 0; }");
    const char *xml = REPORT("1", QUICK, "--format", "junit").output;
    XML_Parser parser = XML_ParserCreate(NULL);
    assert_int_equal(XML_Parse(parser, xml, (int)strlen(xml), 1), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_says(xml, "tests=\"3\" failures=\"1\"");
    assert_says(xml, "&lt;/failure&gt;");

    const json_t *results =
        json_loads(REPORT("1", QUICK, "--format", "gradescope").output, 0, NULL);
    assert_score(results, 60);
    assert_string_equal(field_text(test_named(results, "twice_doubles"), "status"), "failed");
    assert_string_equal(field_text(test_named(results, "twice_doubles"), "visibility"), "visible");
    assert_says(json_dumps(results, 0), "after_published");
}

static void source_that_is_not_utf8_spoils_no_format(void **state) {
    (void)state;
    submit(TWICE, "#warning caf\xE9\n#error \xFF\xC3 \xED\xA0\x80 \xEF\xBF\xBE \033[2J");
    static const char *const formats[] = {"text", "json", "gradescope", "junit"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const printed report = REPORT("1", QUICK, "--format", formats[i]);
        assert_int_equal(report.end.code, 1);
        assert_says(report.output, "#error");
        assert_string_equal(report.output, text_printable(report.output));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(right_code_passes_every_stage_in_the_sandbox),
        SAMPLE_TEST(an_include_cannot_read_the_course),
        SAMPLE_TEST(the_assembler_cannot_read_the_course),
        SAMPLE_TEST(private_tests_count_and_stay_unseen),
        SAMPLE_TEST(a_test_can_be_reweighted_or_dropped_and_the_seed_moved),
        SAMPLE_TEST(a_mistake_in_the_private_folder_gives_no_grade),
        SAMPLE_TEST(gradescope_and_junit_keep_a_students_text_as_text),
        SAMPLE_TEST(source_that_is_not_utf8_spoils_no_format),
    };
    return cmocka_run_group_tests(tests, sample_course_setup, NULL);
}
