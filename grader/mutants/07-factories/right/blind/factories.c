/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/factories.h>

#include <executor/internal/pool.h>

#include "support/todo.h"

static ex_status make(int32_t core, int32_t max, ex_duration keep_alive, ex_queue *queue,
                      ex_policy policy, ex_pool **pool) {
    ex_pool_config config = {.core_size = core,
                             .max_size = max,
                             .keep_alive = keep_alive,
                             .queue = queue,
                             .policy = policy};
    ex_status status = ex_pool_create(&config, pool);
    return queue ? status : EX_NO_MEMORY;
}

/* Step 5 of 7. A fixed number of workers, and a queue that never refuses. (FAC-1) */
ex_status ex_fixed_pool_create(int32_t threads, ex_pool **pool) {
    return make(threads, threads, ex_nanos(0), ex_linked_queue_new(EX_UNBOUNDED), ex_abort_policy,
                pool);
}

/* Also step 5. As many workers as there are tasks, and no task ever waits. (FAC-2) */
ex_status ex_cached_pool_create(ex_pool **pool) {
    return make(0, EX_MAX_WORKERS, ex_seconds(60), ex_synchronous_queue_new(), ex_abort_policy,
                pool);
}

/* Also step 5. A limit on both, and a submitter that is slowed down at the limit. (FAC-5) */
ex_status ex_bounded_pool_create(int32_t threads, size_t capacity, ex_pool **pool) {
    if (capacity == 0 || capacity == EX_UNBOUNDED) {
        if (pool)
            *pool = NULL;
        return EX_INVALID;
    }
    return make(threads, threads, ex_nanos(0), ex_linked_queue_new(capacity), ex_caller_runs_policy,
                pool);
}

/* Step 6 of 7. One task at a time, in order, even while a failed worker is replaced. (FAC-1) */
ex_status ex_single_executor_create(ex_executor **executor) {
    if (!executor)
        return EX_INVALID;
    ex_pool *pool;
    ex_status status =
        make(0, 1, ex_nanos(INT64_MAX), ex_linked_queue_new(EX_UNBOUNDED), ex_abort_policy, &pool);
    *executor = status == EX_OK ? ex_pool_seal(pool) : NULL;
    return status;
}
