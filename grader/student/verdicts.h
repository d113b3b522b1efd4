/* Asking `grade` for a verdict, and reading it. docs/grading.md describes the JSON. */
#ifndef STUDENT_VERDICTS_H
#define STUDENT_VERDICTS_H

#include <jansson.h>

#include "common/course.h"
#include "common/fields.h"
#include "common/process.h"

command grade_command(const lab *graded, words options);

/* Runs `grade` to the end. No verdict is fatal. */
const json_t *verdict_get(const lab *graded, words options);

bool verdict_is_full(const json_t *verdict);

/* The test that the verdict says to work on first, or NULL if there is none. */
const json_t *verdict_first_trouble(const json_t *verdict);
bool test_is_unbuilt(const json_t *test);

#endif
