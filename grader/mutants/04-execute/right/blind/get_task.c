/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/pool.h>

#include <stdlib.h>

static bool is_out_of_work(ex_pool *pool, ex_ctl word) {
    return ex_ctl_at_least(word, EX_STOP) ||
           (!ex_ctl_is_running(word) && ex_queue_size(pool->queue) == 0);
}

/* Step 2 of 11. Write a loop of passes. Each reads ctl once, leaves if the state says so, and
 * otherwise waits for a task. An interrupt starts a new pass. (GET-1, GET-5)
 *
 * Step 3 of 11. Add the keep-alive: decide in each pass whether the wait has a deadline, and
 * whether this worker should retire instead. Other workers are deciding the same thing at the same
 * moment, and the settings can change between passes. (GET-2 to GET-6, KEEP-1, KEEP-2) */
bool ex_pool_get_task(void *context, ex_task *out) {
    ex_pool *const pool = context;
    ex_deadline idle_since = EX_FOREVER; /* until the first timed wait */
    bool timed_out = false;
    for (;;) {
        const ex_ctl word = atomic_load(&pool->ctl);
        if (is_out_of_work(pool, word)) {
            ex_ctl_decrement(&pool->ctl);
            return false;
        }
        const uint32_t count = ex_ctl_count(word);
        const ex_pool_sizes sizes = ex_pool_get_sizes(pool);
        ex_deadline deadline = EX_FOREVER;
        if (count > sizes.core || atomic_load(&pool->core_times_out)) {
            if (ex_is_forever(idle_since))
                idle_since = ex_now();
            deadline = ex_deadline_add(idle_since, ex_nanos(atomic_load(&pool->keep_alive_ns)));
        }
        const bool expired = timed_out && ex_has_passed(deadline);
        if ((expired || count > sizes.max) && (count > 1 || ex_queue_size(pool->queue) == 0)) {
            if (ex_ctl_try_decrement(&pool->ctl, word))
                return false;
            continue;
        }
        if (expired)
            deadline = ex_after(ex_millis(EX_LINGER_MILLIS));
        const ex_status status = ex_queue_take_until(pool->queue, deadline, out);
        if (status == EX_OK)
            return true;
        timed_out = status == EX_TIMEOUT;
    }
}
