/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/pool.h>

#include <inttypes.h>
#include <stdio.h>

#include "support/todo.h"

/* Step 1 of 7. Names the next thread of one pool. Several threads may call it at once. (FAC-4) */
static ex_status name_thread(void *context, ex_thread_options *options) {
    ex_thread_names *names = context;
    snprintf(options->name, sizeof options->name, "pool-%" PRIu32 "-thread-%" PRIu32,
             names->pool_number, atomic_fetch_add(&names->threads_named, 1) + 1);
    return EX_OK;
}

/* Also step 1. Fills in *names, whose memory may hold anything, and returns a factory that calls
 * the function above. Several threads may be making pools at once. (FAC-4) */
ex_thread_factory ex_default_thread_factory(ex_thread_names *names) {
    static _Atomic uint32_t pools;
    names->pool_number = atomic_fetch_add(&pools, 1) + 1;
    atomic_init(&names->threads_named, 0);
    return (ex_thread_factory){name_thread, names};
}
