/* One student's files as they arrive. The limits on a submission are all enforced here.
 *
 * Only archives and files that are named like a part are kept, and under numbers of our own. */
#ifndef GRADEBOOK_INBOX_H
#define GRADEBOOK_INBOX_H

#include "common/course.h"
#include "gradebook/walk.h"

typedef struct {
    const char *name;  /* where the student had it: "work.zip/labs/01-ctl/ctl.c" */
    const char *saved; /* our copy */
    const char *part;  /* what it may be: "ctl.c", or NULL for an archive */
    uint32_t depth;    /* archives around it */
} arrival;

typedef struct {
    const lab *lab;
    const char *folder; /* for the copies */
    arrival *items;
    size_t count;
    uint64_t entries, bytes;
    words notes;
    const char *refusal; /* or NULL */
} inbox;

/* `name` is the entry's path within the submission. */
walk_step inbox_take(inbox *box, const entry *found, const char *name);

void inbox_take_all(inbox *box, const char *folder_or_archive);
void inbox_unpack(inbox *box); /* every archive in it, and those in them */

const char *archive_stem(const char *name); /* "a.tar.gz" gives "a"; NULL if it is no archive */

#endif
