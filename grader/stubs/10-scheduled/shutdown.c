/* Lab 10, part 4: what a shutdown keeps.
 *
 * A drop is the user's code: never call one while the queue is locked. */
#include <executor/internal/scheduled.h>

#include "support/todo.h"

/* Step 6 of 8. Use ex_delay_queue_sweep to take out the timers that the two switches do not keep,
 * and drop their tasks. It cannot fail, so allocate nothing for them. The pool must not terminate
 * before the last drop has returned, nor lose a worker meanwhile. (SCH-7, LIFE-11) */
void ex_scheduled_sweep(void *context) {
    TODO();
}

/* Step 7 of 8, both. Set the switch. If the pool is in SHUTDOWN, or is getting there on another
 * thread, the new setting must still take effect. (SCH-7) */
ex_status ex_scheduled_pool_keep_delayed(ex_scheduled_pool *pool, bool keep) {
    TODO();
}

ex_status ex_scheduled_pool_keep_periodic(ex_scheduled_pool *pool, bool keep) {
    TODO();
}
