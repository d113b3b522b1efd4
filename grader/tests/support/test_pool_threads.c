/* Starts, trust and staying on. The tests play the part of lab 4, over a queue that only counts. */
#include "harness/harness.h"
#include "support/pool_threads.h"
#include "support/queue_ops.h"

static ex_pool *pool;
static _Atomic size_t queued;
static tally drops;
static bool a_drop_starts_a_thread;

static void count_drop(void *arg) {
    (void)arg;
    check(atomic_load(&pool->holds) > 0, "A task was dropped with no hold on the pool");
    tally_add(&drops, 1);
    if (a_drop_starts_a_thread) {
        ex_pool_begin_start(pool);
        ex_pool_end_start(pool, true);
    }
}

static size_t drain_one(ex_queue *queue, ex_task *out, size_t limit) {
    (void)queue, (void)limit;
    if (queued == 0)
        return 0;
    queued--;
    *out = (ex_task){.drop = count_drop};
    return 1;
}

static size_t size(ex_queue *queue) {
    (void)queue;
    return queued;
}

static void destroy(ex_queue *queue) {
    (void)queue;
}

static void open_pool(ex_ctl word, size_t tasks) {
    static const ex_queue_ops ops = {.drain = drain_one, .size = size, .destroy = destroy};
    static ex_queue queue = {.ops = &ops};
    pool = ex_pool_allocate(&(ex_pool_config){.max_size = 2, .queue = &queue});
    atomic_store(&pool->ctl, word);
    queued = tasks;
}

static void close_pool(void) {
    check(atomic_load(&pool->holds) == 0, "A hold was never lowered");
    queued = 0;
    ex_executor_release(&pool->executor);
}

/* ---- Trust ---- */

/* Two starts are under way, and a factory has submitted two tasks. */
static void open_trusting_pool(void) {
    open_pool(EX_RUNNING, 2);
    ex_pool_begin_start(pool);
    ex_pool_begin_start(pool);
    check(ex_pool_has_thread(pool), "A factory's task was refused");
}

TEST(the_last_failed_start_drops_what_was_trusted,
     .claim = "Trusted tasks are dropped when no start is left, and later tasks are not") {
    open_trusting_pool();
    ex_pool_end_start(pool, false);
    check_equal(tally_get(&drops), 0, "the drops while a start is under way");
    ex_pool_end_start(pool, false);
    check_equal(tally_get(&drops), 2, "the drops after both starts failed");
    queued = 1;
    ex_pool_begin_start(pool);
    ex_pool_end_start(pool, false);
    check_equal(tally_get(&drops), 2, "the drops after a start that nobody trusted");
    close_pool();
}

TEST(a_thread_ends_the_trust, .claim = "Once a thread has come, a failed start drops nothing") {
    open_trusting_pool();
    ex_pool_end_start(pool, true);
    atomic_fetch_sub(&pool->started, 1); /* it has gone, and the queue holds later tasks */
    ex_pool_end_start(pool, false);
    check_equal(tally_get(&drops), 0, "the drops");
    close_pool();
}

TEST(dropping_stops_when_a_thread_comes, .claim = "Tasks that a new thread can run are spared") {
    a_drop_starts_a_thread = true;
    open_trusting_pool();
    ex_pool_end_start(pool, false);
    ex_pool_end_start(pool, false);
    check_equal(tally_get(&drops), 1, "the drops");
    close_pool();
}

/* ---- Waiting for a start ---- */

static void expect_a_thread(void *arg) {
    (void)arg;
    check(ex_pool_has_thread(pool), "A submitter did not wait for the start");
}

TEST(every_submitter_hears_of_a_start,
     .claim = "After a shutdown, submitters wait for a start but not for a place that is held") {
    open_pool(EX_SHUTDOWN + 1, 1);
    check(!ex_pool_has_thread(pool), "A held place was taken for a thread");
    ex_pool_begin_start(pool);
    actor *const one = spawn("submitter-1", expect_a_thread, NULL);
    actor *const other = spawn("submitter-2", expect_a_thread, NULL);
    settle();
    ex_pool_end_start(pool, true);
    join(one);
    join(other);
    close_pool();
}

/* ---- Ending, or staying on ---- */

typedef struct {
    const char *when;
    ex_run_state state;
    int32_t others; /* threads, each with a place */
    size_t queued;
    ex_status replacement;
    bool stays;
} ending;

static const ending endings[] = {
    {"with no replacement", EX_RUNNING, 1, 0, EX_NO_THREAD, true},
    {"with no replacement, at max", EX_RUNNING, 2, 1, EX_NO_THREAD, false},
    {"whose replacement was not allowed", EX_RUNNING, 1, 1, EX_REJECTED, false},
    {"that is the last, with no task", EX_RUNNING, 0, 0, EX_OK, false},
    {"that is the last, with a task", EX_RUNNING, 0, 1, EX_OK, true},
    {"in SHUTDOWN with a task", EX_SHUTDOWN, 0, 1, EX_OK, true},
    {"in SHUTDOWN with no task", EX_SHUTDOWN, 0, 0, EX_NO_THREAD, false},
    {"in STOP with a task", EX_STOP, 0, 1, EX_NO_THREAD, false},
};

static const ending *staged;
static tally lives;

/* The worker has already left the count and the set. A second life stops the pool, to end. */
static int live(void *worker) {
    if (tally_add(&lives, 1) == 1)
        ((ex_worker *)worker)->replacement = staged->replacement;
    else
        atomic_store(&pool->ctl, EX_STOP);
    return 0;
}

static void expect_no_failure(void *context, int failure) {
    (void)context;
    check(false, "The handler was told of %d, though nothing failed", failure);
}

static void start_a_thread(void) {
    ex_worker *const worker = ex_alloc_aligned(sizeof *worker);
    worker->host = &pool->host;
    ex_pool_begin_start(pool);
    const ex_failure_handler on_failure = {expect_no_failure, NULL};
    check_status(ex_thread_new(pool->thread_factory, on_failure, &worker->thread), EX_OK,
                 "making a thread");
    check_status(ex_pool_start_thread(pool, worker, live), EX_OK, "starting a thread");
    ex_pool_end_start(pool, true);
}

TEST(a_thread_stays_on_exactly_when_needed,
     .claim = "A thread stays if it is missed or is the queue's last, and a worker is allowed") {
    for (staged = endings; staged < endings + sizeof endings / sizeof *endings; staged++) {
        open_pool(staged->state + staged->others, staged->queued);
        atomic_store(&pool->started, staged->others);
        tally_set(&lives, 0);
        start_a_thread();
        ex_thread_group_join(&pool->threads);
        check_equal(tally_get(&lives), 1 + staged->stays, "the lives of a thread %s", staged->when);
        close_pool();
    }
}

TEST(a_slow_start_holds_up_no_other_thread,
     .claim = "With nothing queued, a thread ends while another start is under way") {
    staged = &(ending){.replacement = EX_OK};
    open_pool(EX_RUNNING + 1, 0);
    ex_pool_begin_start(pool);
    start_a_thread();
    ex_thread_group_join(&pool->threads);
    ex_pool_end_start(pool, false);
    close_pool();
}
