/* A pool's real threads, as opposed to the places in its count.
 *
 * A place is reserved before its thread exists, and the thread may fail to start. So a place is no
 * promise that anybody will look at the queue. A started thread is: the last one does not end while
 * tasks are queued, unless the pool has stopped. (ADD-5, EXIT-4)
 *
 * Call these with no lock held. */
#ifndef SUPPORT_POOL_THREADS_H
#define SUPPORT_POOL_THREADS_H

#include <stdbool.h>

#include "support/pool_struct.h"

/* Go round each attempt to fill a place, on one thread. Call the first as soon as the place is
 * reserved. Call the second once the thread has started, or else once the place has been given
 * back; it may then drop tasks (ADD-6). */
void ex_pool_begin_start(ex_pool *pool);
void ex_pool_end_start(ex_pool *pool, bool started);

/* Starts worker->thread in pool->threads, to call body(worker). When that returns, the thread
 * either frees the worker and ends, or takes a place again, rejoins the set and calls it again
 * (EXIT-4). Returns EX_OK, after which the worker belongs to its thread; or EX_NO_THREAD, and the
 * caller must still discard the thread and free the worker. */
ex_status ex_pool_start_thread(ex_pool *pool, ex_worker *worker, ex_thread_body *body);

/* The slow half of the next function. */
bool ex_pool_await_starts(ex_pool *pool);

/* Says whether some thread will see to the tasks that are in the queue by now. If the pool has a
 * thread, that is one atomic load. If it has none but others are starting one, it waits to learn
 * how they fare, and ignores interrupts. (ADD-5) */
static inline bool ex_pool_has_thread(ex_pool *pool) {
    return atomic_load(&pool->started) > 0 || ex_pool_await_starts(pool);
}

#endif
