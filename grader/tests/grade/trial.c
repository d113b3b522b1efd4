#include "trial.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/course.h"

const char *sample_course, *submission;

void course_copy(const char *from, const char *to) {
    folder_make(to);
    process_output(
        (command){.argv = WORDS("cp", "-R", from, to), .reads = WORDS(from), .writes = WORDS(to)});
}

const char *course_make(void) {
    course_enter();
    const char *course = text_format("%s/a course", folder_scratch());
    const words copied = WORDS("labs/include", "labs/support", "grader/grade", "grader/harness",
                               "grader/scheduler", "build/bin/grade");
    for (size_t i = 0; i < copied.count; i++)
        course_copy(copied.items[i], text_format("%s/%s", course, path_folder(copied.items[i])));
    /* Sharing the real cache saves compiling the scheduler again. */
    folder_make("build/cache");
    if (symlink(text_format("/proc/%d/cwd/build/cache", getpid()),
                text_format("%s/build/cache", course)) != 0)
        fatal("cannot share the cache");
    return course;
}

const char *program_says(int32_t status, command job) {
    const printed result = process_capture(job);
    const char *said = text_format("%s%s", result.output, result.errors);
    if (result.end.code != status)
        fail_msg("status %d, not %d:\n%s", result.end.code, status, said);
    return said;
}

printed run_grade(const char *course, words arguments) {
    command job = {.argv = WORDS(text_format("%s/build/bin/grade", course)),
                   .writes = WORDS(course)};
    words_append(&job.argv, arguments);
    return process_capture(job);
}

json_t *verdict_of(const char *course, words arguments) {
    words all = WORDS("--format", "json");
    words_append(&all, arguments);
    const printed result = run_grade(course, all);
    json_t *const verdict = json_loads(result.output, 0, NULL);
    if (verdict == NULL)
        fail_msg("no verdict: %s", result.errors);
    const bool full = field_number(verdict, "score") == field_number(verdict, "max_score");
    assert_int_equal(result.end.code, full ? 0 : 1);
    return verdict;
}

const json_t *test_named(const json_t *verdict, const char *name) {
    const json_t *tests = json_object_get(verdict, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (text_equal(field_text(json_array_get(tests, i), "name"), name))
            return json_array_get(tests, i);
    fail_msg("the verdict has no test %s", name);
    return NULL;
}

void expect_score(const json_t *verdict, double expected, const char *file, int line) {
    if (fabs(field_number(verdict, "score") - expected) < 0.001)
        return;
    const json_t *tests = json_object_get(verdict, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++)
        fputs(field_text(json_array_get(tests, i), "message"), stderr);
    fail_msg("%s:%d: the score is %g, not %g", file, line, field_number(verdict, "score"),
             expected);
}

void expect_phrase(const char *text, const char *phrase, const char *file, int line) {
    if (strstr(text, phrase) == NULL)
        fail_msg("%s:%d: \"%s\" is not in:\n%s", file, line, phrase, text);
}

int sample_course_setup(void **state) {
    (void)state;
    sample_course = course_make();
    course_copy("grader/tests/grade/samples/.", sample_course);
    return 0;
}

int submission_setup(void **state) {
    (void)state;
    submission = text_format("%s/my work", folder_scratch());
    course_copy("grader/tests/grade/samples/solutions/.", submission);
    return 0;
}

const char *submitted(const char *part) {
    return text_format("%s/%s", submission, part);
}

void submit(const char *part, const char *source) {
    file_write(submitted(part),
               bytes_of(text_format("#include \"01-basics/basics.h\"\n%s\n", source)));
}
