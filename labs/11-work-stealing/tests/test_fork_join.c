/* Fork and join. A task that waits at a latch between the two forces another worker to steal. */
#include <executor/future.h>

#include "11-work-stealing/tests/stealing_scene.h"

static latch gate, may_join;

static void check_outcomes(void) {
    static probe good;
    static probe bad = {.failure = -1};
    ex_frame frames[3];
    fork_probe(&frames[0], &good);
    fork_probe(&frames[1], &bad);
    ex_fork(&frames[2], NULL, NULL);
    for (int32_t round = 0; round < 2; round++) {
        check_status(ex_join(&frames[0]), EX_OK, "the join of a task that succeeded");
        check_status(ex_join(&frames[1]), EX_FAILED, "the join of a task that failed");
        check_status(ex_join(&frames[2]), EX_INVALID, "the join of a frame with no function");
    }
    check_equal(frames[1].failure, -1, "the failure in the frame");
    ex_fork(&frames[1], NULL, NULL);
    check_status(ex_join(&frames[1]), EX_INVALID, "the join of a frame that was forked again");
    check_equal(frames[1].failure, 0, "the failure of a task that never ran");
}

TEST(fork_outside_a_pool_runs_at_once, .points = 1, .rule = "FJ-2 FJ-5", .hint = "forking",
     .claim = "On a thread that is no worker, fork runs the task itself") {
    static probe task;
    ex_frame frame;
    fork_probe(&frame, &task);
    check_equal(tally_get(&task.finished), 1, "the task's runs when fork returned");
    check_status(ex_join(&frame), EX_OK, "join");
    check_outcomes();
}

static int fork_in_order(void *arg) {
    static probe tasks[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
    ex_frame frames[3];
    const size_t heap = sim_heap_bytes();
    for (size_t i = 0; i < 3; i++)
        fork_probe(&frames[i], &tasks[i]);
    check(sim_heap_bytes() == heap, "fork allocated memory");
    note("forked");
    ex_thread_interrupt(ex_thread_current());
    check_status(ex_join(&frames[1]), EX_OK, "the join of b");
    check(ex_clear_interrupt(), "a join that ran its worker's own tasks lost the interrupt");
    note("joined");
    check_status(ex_join(&frames[2]), EX_OK, "the join of c");
    check_status(ex_join(&frames[0]), EX_OK, "the join of a");
    check_outcomes();
    return add_ones(arg);
}

TEST(one_worker_completes_a_recursion, .points = 4, .rule = "FJ-4 FJ-2 FJ-5", .hint = "joining",
     .claim = "A join runs the worker's own tasks, newest first, and no more than it must") {
    ones whole = {.count = 4};
    ex_executor *const pool = make_stealing_pool(1);
    start_job(pool, fork_in_order, &whole);
    finish_stealing_pool(pool);
    check_text(journal(), "forked c b joined a", "the events");
    check_equal(whole.sum, 4, "the sum");
}

static int fork_and_linger(void *child) {
    ex_frame frame;
    fork_probe(&frame, child);
    latch_await(&may_join);
    check_status(ex_join(&frame), EX_OK, "join");
    check_equal(tally_get(&((probe *)child)->finished), 1, "the task's runs when join returned");
    note("joined");
    return 0;
}

TEST(fork_wakes_a_thief, .points = 3, .rule = "FJ-7 FJ-2", .hint = "forking", .weak_memory = true,
     .claim = "A forked task is stolen by a worker that is asleep or nearly so") {
    static probe child;
    ex_executor *const pool = make_stealing_pool(2);
    start_job(pool, fork_and_linger, &child);
    check_started(&child, "the forked task");
    latch_open(&may_join);
    finish_stealing_pool(pool);
}

TEST(thief_wakes_the_joiner, .points = 3, .rule = "FJ-4 FJ-7", .hint = "stealing",
     .weak_memory = true, .claim = "A join returns as soon as its stolen task is over") {
    static probe child = {.gate = &gate};
    ex_executor *const pool = make_stealing_pool(2);
    start_job(pool, fork_and_linger, &child);
    check_started(&child, "the forked task");
    latch_open(&may_join);
    latch_open(&gate);
    settle();
    check_text(journal(), "joined", "the events, with every thread asleep,");
    finish_stealing_pool(pool);
}

static int fork_until_the_gate(void *child) {
    ex_frame frame;
    fork_probe(&frame, child);
    latch_await(&gate);
    return ex_join(&frame) != EX_OK;
}

static int release_and_fork(void *grandchild) {
    latch_open(&may_join);
    return fork_until_the_gate(grandchild);
}

static int join_a_forker(void *grandchild) {
    ex_frame frame;
    ex_fork(&frame, release_and_fork, grandchild);
    latch_await(&may_join);
    ex_thread_interrupt(ex_thread_current());
    check_status(ex_join(&frame), EX_OK, "join");
    check(ex_is_interrupted(), "a join that stole a task lost the interrupt");
    return 0;
}

TEST(joiner_helps_its_thief, .points = 3, .rule = "FJ-4 FJ-6", .hint = "joining",
     .weak_memory = true, .claim = "A joiner runs what the thief forks, even after shutdown") {
    static probe grandchild;
    ex_executor *const pool = make_stealing_pool(2);
    start_job(pool, join_a_forker, &grandchild);
    ex_executor_shutdown(pool);
    check_started(&grandchild, "the task that the thief forked");
    latch_open(&gate);
    finish_stealing_pool(pool);
}

TEST(joiner_keeps_to_its_own_job, .points = 2, .rule = "FJ-8", .hint = "joining",
     .clock = VIRTUAL_TIME, .claim = "A joiner sleeps rather than run a task of another job") {
    static probe child = {.gate = &gate};
    static probe stranger;
    static probe submitted;
    ex_executor *const pool = make_stealing_pool(3);
    start_job(pool, fork_and_linger, &child);
    check_started(&child, "the forked task");
    start_job(pool, fork_until_the_gate, &stranger);
    start_probe(pool, &submitted);
    latch_open(&may_join);
    check_all_asleep("a joiner");
    check(!tally_get(&stranger.started), "a joiner ran a task that another job forked");
    check(!tally_get(&submitted.started), "a joiner ran a submitted task");
    latch_open(&gate);
    finish_stealing_pool(pool);
}

static int check_job(void *job) {
    check(ex_work_job(&ex_this_stealer->deque) == job, "a thief ran a frame under another job");
    return 0;
}

static void steal_once(void *workers) {
    ex_this_stealer = (ex_stealer *)workers + 1;
    ex_steal_and_run(ex_this_stealer, workers, EX_ANY_JOB);
}

/* The test's own threads play the two workers. */
TEST(thief_enters_the_job_of_its_frame, .points = 1, .rule = "FJ-8", .hint = "stealing",
     .claim = "A thief enters the right job even if its victim has just moved to another") {
    ex_stealing_pool *const pool = ex_stealing_allocate(2, NULL);
    ex_work_deque *const victim = &pool->workers[0].deque;
    ex_frame frames[2];
    actor *const thief = spawn("thief", steal_once, pool->workers);
    for (size_t i = 0; i < 2; i++) {
        ex_job *const job = &pool->workers[i].own_job;
        frames[i] = (ex_frame){.run = check_job, .arg = job, .outcome = EX_FRAME_PENDING};
        ex_work_set_job(victim, job);
        check(ex_work_push(victim, &frames[i]), "push failed");
        if (ex_work_pop(victim) == NULL)
            break;
    }
    join(thief);
    ex_executor_release(&pool->executor);
}

static int fork_across_the_stop(void *tasks) {
    ex_frame frames[2];
    fork_probe(&frames[0], tasks);
    check_status(latch_await_interruptibly(&gate), EX_INTERRUPTED, "the task's wait");
    fork_probe(&frames[1], (probe *)tasks + 1);
    check_status(ex_join(&frames[0]), EX_CANCELLED, "the join of a task forked before the stop");
    check_status(ex_join(&frames[1]), EX_CANCELLED, "the join of a task forked after the stop");
    note("joined");
    return 0;
}

TEST(shutdown_now_cancels_forked_tasks, .points = 2, .rule = "FJ-6", .hint = "stealing",
     .claim = "After shutdown-now no forked task starts, and its join says so") {
    static probe tasks[] = {{.name = "early"}, {.name = "late"}};
    static probe other = {.gate = &gate, .interruptible = true};
    ex_executor *const pool = make_stealing_pool(2);
    start_probe(pool, &other);
    check_started(&other, "the first task");
    start_job(pool, fork_across_the_stop, tasks);
    settle();
    check_equal((int64_t)ex_executor_shutdown_now(pool, NULL, NULL), 0, "the unstarted tasks");
    finish_stealing_pool(pool);
    check_text(journal(), "joined", "the events");
}

static int call_add_ones(void *whole, void **result) {
    *result = whole;
    return add_ones(whole);
}

TEST(future_collects_a_parallel_sum, .points = 3, .rule = "FJ-4 FJ-9", .hint = "stealing",
     .weak_memory = true, .claim = "A joiner sees all that a stolen task wrote") {
    ones whole = {.count = 4};
    ex_executor *const pool = make_stealing_pool(2);
    ex_future *future = NULL;
    const ex_callable callable = {.call = call_add_ones, .arg = &whole};
    check_status(ex_executor_submit(pool, callable, &future), EX_OK, "submit");
    check_status(ex_future_get(future, EX_FOREVER, NULL), EX_OK, "get");
    check_equal(whole.sum, 4, "the sum");
    check(elapsed().ns == 0, "every thread slept while there was work to do");
    finish_stealing_pool(pool);
    ex_future_release(future);
}
