/* Compiles source files side by side, and never the same thing twice. */
#ifndef GRADE_COMPILE_H
#define GRADE_COMPILE_H

#include "common/files.h"
#include "common/toolchain.h"

typedef struct {
    /* Set by the caller. */
    const char *name; /* a path in the course; also the file's name in messages and stacks */
    code_kind kind;
    bytes text; /* if set, this is compiled, from a copy at FOLDER/src/NAME, and not that file */

    /* Set by compile_all. */
    const char *object; /* NULL if it does not compile */
    const char *key;    /* the hash of all that the object depends on */
    const char *log;    /* what the compiler said */
    bool too_much;      /* the compiler ran out of time or memory */
    words included;     /* the files that it includes, other than the system's */
} unit;

/* Objects go under `folder`. It is fatal if code that is not a student's does not compile. */
void compile_all(unit *const *units, size_t count, const char *folder, size_t jobs);

/* The key that compile_all would find first, at far less cost. NULL if only compiling can tell. If
 * the source has come to include other headers, this is a key that no object ever had. */
const char *compile_foresee_key(unit source);

#endif
