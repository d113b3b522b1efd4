/* Stands in for lab 6 until you reach it. Do not copy it: it is just enough to end a test.
 *
 * Its try_terminate terminates nothing, and only takes notes for the tests. Its close is brutal,
 * where the real one lets every accepted task finish in peace. */
#include "06-lifecycle/stand_in.h"

#include <stddef.h>

#include <executor/internal/pool.h>

static _Atomic uint32_t calls, count, set_size, queued;

termination_attempts stand_in_attempts(void) {
    return (termination_attempts){calls, count, set_size, queued};
}

void ex_pool_try_terminate(ex_pool *pool) {
    if (ex_ctl_is_running(atomic_load(&pool->ctl)))
        return;
    pthread_mutex_lock(&pool->main_lock);
    calls++;
    count = ex_ctl_count(atomic_load(&pool->ctl));
    set_size = pool->size;
    queued = (uint32_t)ex_queue_size(pool->queue);
    pthread_mutex_unlock(&pool->main_lock);
}

ex_status ex_pool_close(ex_pool *pool) {
    if (pool == NULL)
        return EX_OK;
    pthread_mutex_lock(&pool->main_lock);
    ex_ctl_advance(&pool->ctl, EX_STOP);
    for (const ex_worker *worker = pool->workers; worker != NULL; worker = worker->next)
        ex_thread_interrupt(worker->thread);
    pthread_mutex_unlock(&pool->main_lock);
    ex_thread_group_join(&pool->threads);
    ex_executor_release(&pool->executor); /* drops whatever is still queued */
    return EX_OK;
}
