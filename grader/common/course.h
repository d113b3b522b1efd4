/* Finds the course and its labs. A lab is a folder labs/NN-name with a lab.json in it.
 * Paths are relative to the course's root. An unknown or malformed lab is fatal. */
#ifndef COMMON_COURSE_H
#define COMMON_COURSE_H

#include <stdint.h>

#include "common/text.h"

enum {
    MOST_LABS = 100
};

typedef struct {
    bool has[MOST_LABS];
} lab_set;

typedef struct {
    uint32_t number;
    const char *folder; /* "01-ctl" */
    const char *title;
    words parts;       /* the files that the student writes: "ctl.c" */
    lab_set needs;     /* directly or not; all of them are earlier */
    lab_set stand_ins; /* its own and those of the labs that it needs, less the labs themselves */
} lab;

/* Changes to the root of the course that this program was built in, as ROOT/build/bin/PROGRAM. */
void course_enter(void);

lab_set course_labs(void);
const lab *course_lab(uint32_t number);
const lab *course_lab_named(const char *number); /* as a user typed it: "3" or "03" */
const char *course_folder(uint32_t number);      /* needs no lab.json */

words course_headers(void); /* those that a part may include */

/* ROOT/NN-name/PART */
const char *lab_path(const lab *owner, const char *root, const char *part);
const char *lab_part_named(const lab *owner, const char *name); /* "ctl", "ctl.c" or a path */
bool lab_has_solution(const lab *owner);
bool lab_uses(const lab *graded, uint32_t number); /* itself, or one that it needs */

const char *lab_set_text(const lab_set *labs); /* "1-3, 7" */

/* The absolute path of the folder that --src names. Call it before course_enter. */
const char *course_source_folder(const char *given);

#endif
