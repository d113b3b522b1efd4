/* A student's copy of the small course that the tests of `grade` use, with stubs and hints. */
#ifndef TESTS_STUDENT_DESK_H
#define TESTS_STUDENT_DESK_H

#include "tests/grade/trial.h"

#define TWICE "labs/01-basics/twice.c"
#define COUNT "labs/01-basics/count.c"
#define WRONG_TWICE "int ex_twice(int value) { return value; }\n"

extern const char *desk; /* its root */

int desk_setup(void **state);
#define DESK_TEST(name) cmocka_unit_test_setup(name, desk_setup)

/* Paths are from the desk. */
const char *at_desk(const char *path);
void put(const char *path, const char *text);
const char *text_at(const char *path); /* "(missing)" if it is */
const char *solution_of(const char *path);
void solve(const char *path);

command student_command(words arguments);

#define STUDENT(status, ...) program_says(status, student_command(WORDS(__VA_ARGS__)))

#define assert_silent_on(text, phrase) assert_null(strstr(text, phrase))

#endif
