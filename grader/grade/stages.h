/* The stages after the build. They record what they find in the verdict's tests. */
#ifndef GRADE_STAGES_H
#define GRADE_STAGES_H

#include "grade/build.h"

void stages_run_scheduled(build *made, verdict *outcome); /* schedules, then faults */
void stages_run_valgrind(build *made, verdict *outcome);  /* memcheck beside helgrind */

/* The first of those, up to the first failure. It can then take up the tests that are left. */
void stages_run_until_failure(build *made, verdict *outcome);

/* A few schedules of every test, which find most failures sooner. */
void stages_glance(build *made, verdict *outcome);

/* Whether a test has failed so far, or cannot run because of its part. */
bool stages_found_failure(const verdict *outcome);

#endif
