/* The outcome of grading one lab, as plain data. Each format has a renderer that reads only this.
 *
 * Text in a verdict may come from a submission. It is valid UTF-8 with no control characters but
 * newline and tab; any further escaping is the renderer's job. */
#ifndef GRADE_VERDICT_H
#define GRADE_VERDICT_H

#include <jansson.h>
#include <stdio.h>

#include "common/course.h"
#include "common/fields.h"
#include "common/files.h"

typedef enum {
    STAGE_BUILD,
    STAGE_SCHEDULES,
    STAGE_FAULTS,
    STAGE_MEMCHECK,
    STAGE_HELGRIND,
    STAGE_COUNT
} stage;

/* What a test's points are for. */
typedef enum {
    ASPECT_BEHAVIOUR,
    ASPECT_RACE,
    ASPECT_MEMORY,
    ASPECT_COUNT
} aspect;

typedef enum {
    PART_READY,
    PART_UNWRITTEN, /* missing, or defines nothing */
    PART_BROKEN,    /* does not compile, or is refused */
} part_state;

/* One file that a student writes, of the graded lab or of one that it needs. */
typedef struct {
    const lab *owner;
    const char *name;  /* "ctl.c" */
    const char *alias; /* "labs/01-ctl/ctl.c": its name in compiled code, wherever it came from */
    const char *shown; /* the original's path */
    bool substitute;   /* it is the course's solution, in place of the student's */
    bytes source;

    part_state state;
    const char *problem;     /* unless it is ready: a sentence */
    const char *diagnostics; /* the compiler's errors or warnings, or "" */
    bool has_todo;
} part;

typedef struct {
    json_t *finding; /* as grader/explain reads it; NULL if there is no failure */
    stage stage;
    const char *again; /* a command that shows it again */
} failure;

typedef enum {
    TEST_NOT_RUN,
    TEST_PASSED,
    TEST_FAILED,
    TEST_TODO,
} test_status;

typedef struct {
    const char *name, *file, *rule, *claim, *hint;
    const part *part;
    bool hidden;
    uint32_t weight;           /* its points before scaling */
    bool pending[STAGE_COUNT]; /* the stages that it has yet to go through */
    bool ran;

    failure failures[ASPECT_COUNT];
    failure doubt; /* a report from Helgrind that did not come three times: it costs nothing */

    test_status status;
    double points, max_points;
    stage stage;         /* where it failed or was found unwritten */
    const char *summary; /* one line on why; "" if it passed */
    const part *blocker; /* the unwritten or broken part that stopped it, if one did */
} test;

typedef struct {
    const lab *lab;
    double score, max_score;
    bool full_marks;
    const char *compiler, *course_version;

    test *tests; /* in the order in which to work on them */
    size_t test_count;
    const part *parts;
    size_t part_count;

    bool stage_ran[STAGE_COUNT]; /* false if it was not asked for, or cannot run here */
    lab_set substituted;         /* earlier labs whose solution was used */
    words notes;                 /* sentences on how the grade came about */
} verdict;

typedef struct {
    bool verbose;           /* every failure in full */
    bool whole;             /* and every step of each */
    bool no_pages;          /* for a reader who has no access to this machine */
    bool show_solutions;    /* a timeline may quote a substitute's source */
    const char *root_shown; /* goes before a path in the course */
} report_style;

typedef void renderer(FILE *out, const verdict *outcome, const report_style *style);

const char *stage_name(stage which);
const char *aspect_name(aspect which);
const char *status_name(test_status status);

/* The failure that matters most, or NULL. */
const failure *test_main_failure(const test *subject);

/* The test to work on first, or NULL: one that cannot be built, then one that fails, then one that
 * is not written. A part's tests are in the order of its steps, so a failure that comes after a
 * test that waits for a stub is passed over: it may need only a later step. */
const test *verdict_start(const verdict *outcome);

/* The innermost frame with this origin, in the first of the finding's places that has one. */
const json_t *finding_frame(const json_t *finding, const char *origin);

#endif
