/* Grades a lab from start to end, under the earlier-lab rule.
 *
 * A lab is built on the student's own earlier labs. If it then fails, those are examined, and each
 * that is at fault gives way to its solution, where the course has one: no bug costs twice.
 *
 * The failures do not show which labs need examining. A faulty one can also hide a failure, by
 * undoing a mistake of the graded lab, so a test that passed may fail on the solution. */
#ifndef GRADE_JUDGE_H
#define GRADE_JUDGE_H

#include "grade/build.h"

typedef struct {
    build *made;
    verdict *outcome;
} judgement;

judgement judge(const request *wanted);

/* Is fatal if this machine lacks a tool that the request needs. */
void judge_check_machine(const request *wanted);

#endif
