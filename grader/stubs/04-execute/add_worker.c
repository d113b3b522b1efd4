/* Lab 4, part 3 of 5: adding a worker.
 *
 * Read notes/04-execute.md first. The contracts are in labs/include/executor/pool.h and
 * internal/pool.h, and the struct is in labs/support/pool_struct.h.
 * Check your work with `make lab-4 PART=add_worker`, and ask for help with `make hint-4`. */
#include <executor/internal/pool.h>

#include <stdlib.h>

#include "support/todo.h"

/* Step 4 of 11. Four stages, each worth a function of its own:
 *   reserve a place in ctl, if the state and the bound allow it (ADD-1, ADD-2);
 *   allocate a worker, and get its thread from ex_thread_new (support/thread_group.h);
 *   join the worker set, if the state still allows it (ADD-3);
 *   start the thread with ex_pool_start_thread, and ex_worker_run as its body.
 * Any stage can fail, and must then undo those before it (ADD-4). Others may be waiting to hear how
 * the last three went: see ex_pool_begin_start in support/pool_threads.h (ADD-5). */
ex_status ex_pool_start_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    TODO();
}

/* Step 5 of 11. Start a worker. If that fails, make amends to a shutdown that saw the reserved
 * place and counted on it. (ADD-4) */
ex_status ex_pool_add_worker(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    TODO();
}

/* Step 6 of 11. Three small users of add_worker. The first must not take a reserved place for a
 * worker. (EXEC-5, ADD-5, PRE-1) */
ex_status ex_pool_ensure_worker(ex_pool *pool) {
    TODO();
}

bool ex_pool_prestart_one(ex_pool *pool) {
    TODO();
}

int32_t ex_pool_prestart_all(ex_pool *pool) {
    TODO();
}
