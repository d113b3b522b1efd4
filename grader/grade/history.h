/* Whether a build of a lab has passed the lab's own tests before.
 *
 * Labs are done in order, so an earlier lab has usually been graded just as it is now. Examining it
 * then takes no run at all. */
#ifndef GRADE_HISTORY_H
#define GRADE_HISTORY_H

#include "grade/build.h"

typedef struct {
    bool failed;
    bool untried[STAGE_COUNT]; /* it has yet to pass them, and they may work on this machine */
} history;

/* `digest` is the build's. If that is NULL, nothing is known. */
history history_recall(const request *wanted, const char *digest);

bool history_is_settled(const history *known); /* no further run could change `failed` */

/* `outcome` is of all the lab's tests, run to the end or to a failure. */
void history_keep(const build *made, const verdict *outcome);

#endif
