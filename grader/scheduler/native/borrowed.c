/* The scheduler's files that need nothing else of it, and serve free-running threads as they are.
 */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "scheduler/arithmetic.c"
#include "scheduler/kinds.c"
#include "scheduler/output.c"
#include "scheduler/statics.c"
/* NOLINTEND(bugprone-suspicious-include) */
