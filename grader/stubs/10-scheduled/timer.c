/* Lab 10, part 3: a timer, which is a future with a due time.
 *
 * The runner's side of a future is in executor/internal/future.h. Keep count of the references:
 * whoever holds the task holds one, and gives it up exactly once. */
#include <executor/internal/scheduled.h>

#include <stdlib.h>

#include "support/slabs.h"
#include "support/todo.h"

/* Step 4 of 8. Cancel calls this. Take the timer out of the queue with no search, and say whether
 * it was there. The pool may be shut down and waiting for nothing else. (SCH-9) */
static bool leave_queue(ex_future *future) {
    TODO();
}

/* Given, down to ex_timer_run. */

enum {
    MANY_TIMERS = 16 * 1024
};

static ex_slabs slabs = EX_SLABS_OF(ex_timer);

/* Each future has a reference to its executor, so that count says how many timers there are. */
static ex_timer *allocate(const ex_pool *pool) {
    const bool is_in_slab =
        atomic_load_explicit(&pool->executor.references, memory_order_relaxed) > MANY_TIMERS;
    ex_timer *const timer = is_in_slab ? ex_slabs_take(&slabs) : malloc(sizeof *timer);
    if (timer != NULL)
        timer->is_in_slab = is_in_slab;
    return timer;
}

static void deallocate(ex_future *future) {
    if (((ex_timer *)future)->is_in_slab)
        ex_slabs_give_back(&slabs, future);
    else
        free(future);
}

static const ex_future_kind one_shot = {
    .leave_queue = leave_queue, .deallocate = deallocate, .repeats = false};
static const ex_future_kind periodic = {
    .leave_queue = leave_queue, .deallocate = deallocate, .repeats = true};

ex_timer *ex_timer_new(ex_scheduled_pool *owner, ex_callable callable, ex_deadline due,
                       ex_rhythm rhythm, ex_duration period) {
    ex_timer *const timer = allocate(owner->pool);
    if (timer == NULL)
        return NULL;
    const ex_future_kind *const kind = rhythm == EX_ONE_SHOT ? &one_shot : &periodic;
    ex_future_init(&timer->future, &owner->pool->executor, callable, kind);
    timer->future.id = ex_pool_new_task_id(owner->pool);
    timer->owner = owner;
    timer->rhythm = rhythm;
    timer->period = period;
    atomic_init(&timer->due_ns, due.ns);
    timer->ticket = (ex_heap_ticket){0};
    return timer;
}

ex_deadline ex_future_due_time(const ex_future *future) {
    if (future->kind != &one_shot && future->kind != &periodic)
        return EX_NO_WAIT;
    return (ex_deadline){atomic_load(&((const ex_timer *)future)->due_ns)};
}

/* You will come back to this function once.
 *
 * Step 5 of 8. Run a periodic timer once, and free that run's result. If it goes on, work out when
 * it is next due and offer it straight to the pool's queue. If not, finish its future, and tell the
 * pool's failure handler of a failure that the future has kept. (SCH-4 to SCH-6)
 *
 * Step 8 of 8. A cancel or a shutdown may search the queue while the timer is in a worker's hands,
 * before a run or after it. Either must still end it. See ex_scheduled_may_repeat. (SCH-8) */
int ex_timer_run(void *arg) {
    ex_timer *const timer = arg;
    if (timer->rhythm == EX_ONE_SHOT)
        return ex_future_run(timer);
    TODO();
}
