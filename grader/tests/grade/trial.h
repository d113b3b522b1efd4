/* Runs a copy of `grade` in a scratch course, and looks at what it says. */
#ifndef TESTS_GRADE_TRIAL_H
#define TESTS_GRADE_TRIAL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>

#include "common/fields.h"
#include "common/process.h"

/* Few schedules and no Valgrind, for a test that is about something else. */
#define QUICK "--stages", "schedules", "--seeds", "20"

/* Makes a course with the grader and the given code but no labs, at a path with a space in it. */
const char *course_make(void);
void course_copy(const char *from, const char *to); /* as `cp -R` does, making the folder `to` */

/* Runs the job, checks its exit status, and returns all that it printed. */
const char *program_says(int32_t status, command job);

printed run_grade(const char *course, words arguments);
json_t *verdict_of(const char *course, words arguments); /* checks the exit status against it */

const json_t *test_named(const json_t *verdict, const char *name);

#define assert_score(verdict, expected) expect_score(verdict, expected, __FILE__, __LINE__)
void expect_score(const json_t *verdict, double expected, const char *file, int line);

#define assert_says(text, phrase) expect_phrase(text, phrase, __FILE__, __LINE__)
void expect_phrase(const char *text, const char *phrase, const char *file, int line);

/* ---- The course in samples/ ----
 * Its lab 1 has twice.c and count.c, with a test worth 40 for each and a hidden one worth 20 that
 * belongs to count.c and also reaches twice.c. Its lab 2 needs twice.c. */

extern const char *sample_course, *submission;

int sample_course_setup(void **state);
int submission_setup(void **state); /* a fresh copy of the solutions */

const char *submitted(const char *part);           /* "01-basics/twice.c": its path */
void submit(const char *part, const char *source); /* after an #include of the labs' header */
#define GRADE(lab, ...)                                                                            \
    verdict_of(sample_course, WORDS("--lab", lab, "--src", submission, __VA_ARGS__))
#define REPORT(lab, ...)                                                                           \
    run_grade(sample_course, WORDS("--lab", lab, "--src", submission, __VA_ARGS__))
#define SAMPLE_TEST(name) cmocka_unit_test_setup(name, submission_setup)

#endif
