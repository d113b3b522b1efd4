/* The build stage: from a lab's parts and the course's own code to the two test programs.
 *
 * A part that cannot be used is left out, and placeholders stand for what it should have defined,
 * so that it costs only the tests that reach it. grader/harness/README.md describes the programs.
 */
#ifndef GRADE_BUILD_H
#define GRADE_BUILD_H

#include "grade/compile.h"
#include "grade/request.h"
#include "grade/symbols.h"

#define PLACEHOLDER_FILE "not-written.c"

typedef enum {
    PROGRAM_SCHEDULED, /* `tests` */
    PROGRAM_NATIVE,    /* `tests-native` */
    PROGRAM_COUNT
} program;

/* The groups of objects, in the order in which they are linked. */
typedef enum {
    GROUP_BEGIN,
    GROUP_GIVEN, /* tests, fixtures, stand-ins and support */
    GROUP_PARTS,
    GROUP_END,
    GROUP_HARNESS,
    GROUP_SCHEDULER,
    GROUP_NATIVE,
} group;

typedef struct {
    group group;
    part *part; /* in GROUP_PARTS */
    unit unit;
    symbols symbols;
} piece;

typedef struct {
    const request *wanted;
    const char *folder; /* scratch; the copies of the parts are under its src/ */
    part *parts;        /* those of earlier labs first */
    size_t part_count;
    piece *pieces;
    size_t piece_count;

    unit placeholders;
    const char *programs[PROGRAM_COUNT]; /* NULL until linked */
    json_t *listing;                     /* what `tests --list` printed */
} build;

/* Compiles and checks. The labs in `substituted` come from solutions/. */
build *build_compile(const request *wanted, const lab_set *substituted);

/* A hash of the course's sources that decide this lab's grade, private ones included. */
const char *build_course_version(const build *made);

/* A hash of all the objects that go into the programs. */
const char *build_digest(const build *made);

/* The same without building, or NULL. It may be no build's, but is never a different build's. */
const char *build_foresee_digest(const request *wanted, const lab_set *substituted);

/* Links the programs and lists the tests. A part that prevents either is rejected. */
void build_link(build *made);

/* The program's path. It is linked now if build_link did not think that it would be needed. */
const char *build_program(build *made, program which);

#endif
