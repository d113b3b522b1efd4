/* Decides what goes into a handout. */
#ifndef HANDOUT_CONTENTS_H
#define HANDOUT_CONTENTS_H

#include "common/course.h"

typedef struct {
    lab_set labs, solutions, hidden;
    bool for_hosted_grader; /* it also gets gradebook, to find a submission's files */
} release;

/* The file from.items[i] is to.items[i] in the handout. */
typedef struct {
    words from, to;
} contents;

/* A release that would not work on its own, or would give more away than it says, is fatal. */
contents contents_of(const release *wanted);

#endif
