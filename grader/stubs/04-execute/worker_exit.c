/* Lab 4, part 4 of 5: a worker's last act.
 *
 * Read notes/04-execute.md first. The contracts are in labs/include/executor/pool.h and
 * internal/pool.h, and the struct is in labs/support/pool_struct.h.
 * Check your work with `make lab-4 PART=worker_exit`, and ask for help with `make hint-4`. */
#include <executor/internal/pool.h>

#include <stddef.h>

#include "support/todo.h"

/* Step 7 of 11. Leave the count, the set and pool->completed right. Then decide whether the pool
 * needs a worker in this one's place, and store what came of asking in worker->replacement. Last,
 * try to terminate. Free nothing: this thread may have to stay on. (EXIT-1 to EXIT-4) */
void ex_pool_worker_exit(void *context, ex_worker *worker, bool abrupt) {
    TODO();
}
