/* Each lab's recent whole verdicts on labs/, which `grade --remember` writes and the student's loop
 * reads. Each is filed under a fingerprint of all that went into it, so undoing an edit brings its
 * verdict back. */
#ifndef COMMON_RESULTS_H
#define COMMON_RESULTS_H

#include <jansson.h>

#include "common/course.h"

/* Git ignores this folder, and `make clean` leaves it. */
#define STUDENT_FOLDER ".student"

typedef struct {
    const json_t *verdict; /* NULL if there is none that this version can read */
    bool stale;            /* none is for the files as they are, and this is the latest */
} lab_result;

const char *result_fingerprint(const lab *graded);

/* `fingerprint` is from before the grading. If a file has changed since, nothing is stored. */
void result_store(const lab *graded, const char *fingerprint, const char *verdict_json);
lab_result result_load(const lab *graded);

#endif
