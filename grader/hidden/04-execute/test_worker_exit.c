/* Each case of the replacement rule, and exits that race. */
#include "04-execute/tests/staging.h"

typedef struct {
    const char *when;
    ex_run_state state;
    int32_t core;
    uint32_t others; /* workers that stay */
    bool core_times_out, queued, abrupt, replaced;
} exit_case;

static const exit_case cases[] = {
    {"a normal exit that leaves core workers", EX_RUNNING, .core = 2, .others = 2},
    {"a normal exit below core", EX_RUNNING, .core = 2, .others = 1, .replaced = true},
    {"a normal exit far below core", EX_RUNNING, .core = 3, .replaced = true},
    {"a normal exit when core workers time out", EX_RUNNING, .core = 2, .core_times_out = true},
    {"the last exit with a task queued, when core workers time out", EX_RUNNING, .core = 2,
     .core_times_out = true, .queued = true, .replaced = true},
    {"a normal exit that leaves a worker for the queue", EX_RUNNING, .others = 1, .queued = true},
    {"the last exit in SHUTDOWN with a task queued", EX_SHUTDOWN, .queued = true, .replaced = true},
    {"a normal exit in STOP", EX_STOP, .core = 2, .queued = true},
    {"an abrupt exit above core", EX_RUNNING, .core = 1, .others = 2, .abrupt = true,
     .replaced = true},
    {"an abrupt exit far below core", EX_RUNNING, .core = 3, .abrupt = true, .replaced = true},
    {"an abrupt exit in SHUTDOWN with a task queued", EX_SHUTDOWN, .others = 1, .queued = true,
     .abrupt = true, .replaced = true},
    {"an abrupt exit in SHUTDOWN with an empty queue", EX_SHUTDOWN, .core = 2, .abrupt = true},
    {"an abrupt exit in STOP", EX_STOP, .core = 2, .queued = true, .abrupt = true},
};

static const uint64_t long_service = (UINT64_C(1) << 32U) + 7; /* in tasks */

static ex_worker *add_threadless_worker(ex_pool *pool) {
    ex_worker *const worker = ex_alloc_aligned(sizeof *worker);
    ex_worker_init(worker, &pool->host, NULL);
    worker->thread = ex_thread_current();
    atomic_store(&worker->completed, long_service);
    pthread_mutex_lock(&pool->main_lock);
    ex_pool_link_worker_locked(pool, worker);
    pthread_mutex_unlock(&pool->main_lock);
    return worker;
}

static void check_exit(const exit_case *given) {
    test_factory factory = {0};
    latch gate = {0};
    probe task = {.gate = &gate};
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = given->core,
                                                     .max_size = 4,
                                                     .keep_alive = ex_seconds(60),
                                                     .core_times_out = given->core_times_out,
                                                     .thread_factory = factory_of(&factory)});
    if (given->queued)
        put_in_queue(pool, &task);
    set_ctl(pool, given->state, given->others + given->abrupt);
    ex_worker *const worker = add_threadless_worker(pool);
    ex_pool_worker_exit(pool, worker, given->abrupt);
    free(worker);
    check_equal(tally_get(&factory.asked), given->replaced, "the new workers after %s",
                given->when);
    check_equal(worker_count(pool), given->others + given->replaced, "the worker count after %s",
                given->when);
    pthread_mutex_lock(&pool->main_lock);
    check_equal((int64_t)pool->completed, (int64_t)long_service, "pool->completed after %s",
                given->when);
    pthread_mutex_unlock(&pool->main_lock);
    latch_open(&gate);
    finish_pool(pool);
}

static void check_normal_exit_stores_a_refusal(void) {
    test_factory factory = {0};
    ex_pool *const pool =
        make_pool((ex_pool_config){.core_size = 2, .thread_factory = factory_of(&factory)});
    tally_set(&factory.refusals, ALWAYS);
    ex_worker *const worker = add_threadless_worker(pool);
    ex_pool_worker_exit(pool, worker, false);
    check_status(worker->replacement, EX_NO_THREAD,
                 "worker->replacement after a normal exit below core, when no thread can start");
    free(worker);
    finish_pool(pool);
}

TEST(worker_is_replaced_exactly_when_needed, .points = 2, .rule = "EXIT-3 EXIT-2 EXIT-1 EXIT-4",
     .hint = "replace",
     .claim = "An exit starts one new worker if the rules say so, or else none") {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        check_exit(&cases[i]);
    check_normal_exit_stores_a_refusal();
}

TEST(workers_that_fail_together_leave_the_books_right, .points = 1, .rule = "EXIT-1 EXIT-2",
     .hint = "exit",
     .claim = "Abrupt exits each lower the count, reach the handler and try to terminate") {
    static tally failures;
    static latch gate;
    static probe tasks[2] = {{.gate = &gate, .failure = 1}, {.gate = &gate, .failure = 10}};
    ex_pool *const pool =
        make_pool((ex_pool_config){.core_size = 2, .on_failure = {add_up_failures, &failures}});
    must_add_worker(pool, &tasks[0]);
    must_add_worker(pool, &tasks[1]);
    stage_state(pool, EX_SHUTDOWN);
    latch_open(&gate);
    check_pool(pool, 0, 0, "after both workers' tasks failed in SHUTDOWN");
    check_tried_to_terminate(pool, "the last worker's task failed");
    check_equal(tally_get(&failures), 11, "the sum of failures 1 and 10 at the pool's handler");
    finish_pool(pool);
}

TEST(failed_replacement_does_not_strand_the_queue, .points = 1, .rule = "EXIT-2 ADD-5",
     .hint = "amends", .faults = true,
     .claim = "If the only worker's replacement fails once, its queue is still run") {
    static tally failures;
    static latch gate;
    static probe failing = {.gate = &gate, .failure = 1};
    static probe queued;
    ex_pool *const pool =
        make_pool((ex_pool_config){.core_size = 1, .on_failure = {add_up_failures, &failures}});
    must_add_worker(pool, &failing);
    put_in_queue(pool, &queued);
    arm_faults();
    latch_open(&gate);
    check_ran(&queued, "the task that was queued behind the failing one");
    disarm_faults();
    check_pool(pool, 1, 0, "after the replacement");
    finish_pool(pool);
}

static ex_pool *short_of_threads;

/* A thread that stays on is a new worker, and has not started while its handler runs. (WRK-3) */
static void add_up_undisturbed(void *failures, int failure) {
    add_up_failures(failures, failure);
    wake_idle_workers(short_of_threads);
    check(!ex_is_interrupted(), "A worker was taken for idle while it reported a failure.");
}

TEST(a_pool_that_can_start_no_thread_keeps_its_size, .points = 1, .rule = "EXIT-4 STAT-2 WRK-3",
     .hint = "stay", .claim = "A worker that cannot be replaced stays on, even beside others") {
    static test_factory factory;
    static tally failures;
    static latch busy_gate, gate;
    static probe busy = {.gate = &busy_gate}, failing = {.gate = &gate, .failure = 1};
    static probe queued = {.failure = 10};
    ex_pool *const pool =
        make_pool((ex_pool_config){.core_size = 2,
                                   .thread_factory = factory_of(&factory),
                                   .on_failure = {add_up_undisturbed, &failures}});
    short_of_threads = pool;
    must_add_worker(pool, &busy);
    must_add_worker(pool, &failing);
    put_in_queue(pool, &queued);
    tally_set(&factory.refusals, ALWAYS);
    latch_open(&gate);
    check_ran(&queued, "a queued task, while one worker is busy and the other has failed");
    check_pool(pool, 2, 0, "after two failures with no thread to be had");
    check_equal(tally_get(&failures), 11, "the sum of failures 1 and 10 at the pool's handler");
    pthread_mutex_lock(&pool->main_lock);
    check_equal((int64_t)pool->completed, 2, "pool->completed after those two tasks");
    pthread_mutex_unlock(&pool->main_lock);
    latch_open(&busy_gate);
    finish_pool(pool);
}

TEST(a_replaced_worker_does_not_stay, .points = 1, .rule = "EXIT-2 EXIT-4", .hint = "stay",
     .claim = "A worker that fails at once is replaced by one worker, however slow its starter") {
    static tally failures;
    static latch gate;
    static probe failing = {.failure = 1}, queued[2] = {{.gate = &gate}, {.gate = &gate}};
    ex_pool *const pool = make_pool((ex_pool_config){
        .core_size = 1, .max_size = 2, .on_failure = {add_up_failures, &failures}});
    put_in_queue(pool, &queued[0]);
    put_in_queue(pool, &queued[1]);
    must_add_worker(pool, &failing);
    check_pool(pool, 1, 1, "after the only worker was replaced");
    latch_open(&gate);
    finish_pool(pool);
}
