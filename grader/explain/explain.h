/* Turns a finding into something that a student can read: a few lines of text, or a timeline page.
 *
 * A finding is an element of a record's "findings" (see ../harness/README.md) whose stacks have
 * been symbolised. Any field may be missing or of the wrong type: what is there is shown. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include <jansson.h>

typedef enum {
    EXPLAIN_BRIEF, /* the cause, where each thread stands, and the few steps that matter */
    EXPLAIN_WHOLE, /* also every step, and the stack of every place: for `make replay-N` */
} explain_form;

/* Returns printable lines that each end in a newline, with no indent or colour. The caller adds the
 * test's name, its rule, what the run printed and the way to see it again. */
const char *explain_text(const json_t *finding, explain_form form);

typedef struct {
    const char *test;  /* its name */
    const char *claim; /* "Shutdown interrupts every idle worker" */
    const char *rule;  /* "LIFE-2" */
    const char *again; /* the command that replays the failure, or NULL */

    const json_t *sources; /* by a frame's `file`, the text of each that the reader may see */
} explain_subject;

/* Returns one self-contained HTML page. Of the sources it holds only those that the story passes
 * through, and never a test's. */
const char *explain_page(const json_t *finding, const explain_subject *subject);

#endif
