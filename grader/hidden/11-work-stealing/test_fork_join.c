/* Fork and join: wide, deep, short of memory and interrupted. */
#include "11-work-stealing/tests/stealing_scene.h"

static latch gate, may_fork, may_join;

static int fork_two(void *tasks) {
    ex_frame frames[2];
    latch_await(&may_fork);
    fork_probe(&frames[0], tasks);
    fork_probe(&frames[1], (probe *)tasks + 1);
    latch_await(&may_join);
    check_status(ex_join(&frames[0]), EX_OK, "the first join");
    check_status(ex_join(&frames[1]), EX_OK, "the second join");
    return 0;
}

static int leave_the_flag_set(void *arg) {
    (void)arg;
    ex_thread_interrupt(ex_thread_current());
    return 0;
}

TEST(each_fork_wakes_another_sleeper, .points = 1, .rule = "FJ-7", .hint = "forking",
     .clock = VIRTUAL_TIME,
     .claim = "Two forks put two sleeping workers to work, with clear flags") {
    static probe tasks[] = {{.gate = &gate}, {.gate = &gate}};
    ex_executor *const pool = make_stealing_pool(3);
    start_job(pool, fork_two, tasks);
    start_job(pool, leave_the_flag_set, NULL);
    let_sleep_deeply();
    latch_open(&may_fork);
    check_started(&tasks[0], "the first forked task");
    check_started(&tasks[1], "the second forked task");
    check(!tally_get(&tasks[0].began_interrupted) && !tally_get(&tasks[1].began_interrupted),
          "a stolen task began with the interrupt of the worker's last task");
    latch_open(&may_join);
    latch_open(&gate);
    finish_stealing_pool(pool);
}

static int fork_a_careless_task(void *arg) {
    ex_frame frame;
    ex_fork(&frame, leave_the_flag_set, arg);
    latch_await(&may_join);
    return ex_join(&frame) != EX_OK;
}

TEST(stolen_task_leaves_no_flag_behind, .points = 1, .rule = "FJ-3", .hint = "the-flag",
     .claim = "A task starts with its flag clear, even after a stolen one that left it set") {
    static probe next;
    ex_executor *const pool = make_stealing_pool(2);
    start_job(pool, fork_a_careless_task, NULL);
    settle();
    start_probe(pool, &next);
    check_started(&next, "the submitted task");
    check(!tally_get(&next.began_interrupted), "a task began with a stolen task's interrupt");
    latch_open(&may_join);
    finish_stealing_pool(pool);
}

static bool has_a_frame(void *deque) {
    return ex_work_size(deque) > 0;
}

static void wait_as_a_joiner(void *deque) {
    ex_room_wait(&ex_work_job(deque)->joiners, has_a_frame, deque);
}

static int fork_and_linger(void *deque) {
    static probe task;
    ex_frame frame;
    *(ex_work_deque **)deque = &ex_this_stealer->deque;
    latch_open(&gate);
    latch_await(&may_fork);
    fork_probe(&frame, &task);
    latch_await(&may_join);
    return ex_join(&frame) != EX_OK;
}

/* The test's own threads play the joiners. */
TEST(fork_wakes_every_joiner, .points = 1, .rule = "FJ-7 FJ-8", .hint = "forking",
     .clock = VIRTUAL_TIME,
     .claim = "A fork wakes all of its job's joiners, since some may be too deep to help") {
    ex_work_deque *deque = NULL;
    ex_executor *const pool = make_stealing_pool(1);
    start_job(pool, fork_and_linger, (void *)&deque);
    latch_await(&gate);
    actor *const one = spawn("joiner-1", wait_as_a_joiner, deque);
    actor *const other = spawn("joiner-2", wait_as_a_joiner, deque);
    let_sleep_deeply();
    latch_open(&may_fork);
    settle();
    check(has_finished(one) && has_finished(other), "a joiner slept through a fork of its job");
    join(one);
    join(other);
    latch_open(&may_join);
    finish_stealing_pool(pool);
}

enum {
    WIDE = 2 * EX_FIRST_RING_CAPACITY + 1
};

static int count_run(void *runs) {
    ++*(int32_t *)runs;
    return 0;
}

typedef struct {
    ex_executor *pool;
    bool stops_first;
    int32_t runs[WIDE];
} wide_job;

static int fork_wide(void *arg) {
    wide_job *const job = arg;
    ex_frame frames[WIDE];
    if (job->stops_first)
        ex_executor_shutdown_now(job->pool, NULL, NULL);
    check_equal(ex_is_interrupted(), job->stops_first, "the flag of a task that %s its own pool",
                job->stops_first ? "stopped" : "did not stop");
    arm_faults();
    for (int32_t i = 0; i < WIDE; i++)
        ex_fork(&frames[i], count_run, &job->runs[i]);
    disarm_faults();
    for (int32_t i = 0; i < WIDE; i++)
        check_status(ex_join(&frames[i]), job->stops_first ? EX_CANCELLED : EX_OK,
                     "the join of task %d", i);
    return 0;
}

static void check_wide_job(bool stops_first) {
    wide_job job = {.pool = make_stealing_pool(1), .stops_first = stops_first};
    start_job(job.pool, fork_wide, &job);
    finish_stealing_pool(job.pool);
    for (int32_t i = 0; i < WIDE; i++)
        check_equal(job.runs[i], !stops_first, "the number of runs of task %d", i);
}

TEST(fork_needs_no_memory, .points = 1, .rule = "FJ-2 FJ-6", .hint = "forking", .faults = true,
     .long_run = true,
     .claim = "Even if the deque cannot grow, each forked task runs once, and none in STOP") {
    check_wide_job(false);
    check_wide_job(true);
}

/* Two workers steal the links of a chain from each other. Link 0 is submitted and link 1 is stolen
 * by an idle worker. Each later one is stolen by a join, until both stacks are at the limit. */
enum {
    LAST_STOLEN = 2 * EX_MAX_HELP_DEPTH + 1
};

typedef struct {
    latch started;
    latch *may_join;
    probe *last;     /* if set, what this link forks instead of the next one */
    bool has_errand; /* it first forks a short task, which its thief runs and returns from */
    int32_t errands_run;
} chain_link;

static int run_link(void *arg) {
    chain_link *const link = arg;
    ex_frame errand;
    ex_frame frame;
    latch_open(&link->started);
    if (link->has_errand)
        ex_fork(&errand, count_run, &link->errands_run);
    if (link->last != NULL)
        fork_probe(&frame, link->last);
    else
        ex_fork(&frame, run_link, link + 1);
    latch_await(link->may_join);
    const ex_status status = ex_join(&frame);
    if (link->has_errand)
        check_status(ex_join(&errand), EX_OK, "the join of a short task");
    return status != EX_OK;
}

typedef struct {
    chain_link links[LAST_STOLEN + 1];
    latch end;
    probe last;
} chain;

static void run_chain(ex_executor *pool, chain *whole) {
    chain_link *const links = whole->links;
    for (int32_t i = 0; i < LAST_STOLEN; i++)
        links[i].may_join = &links[i + 1].started;
    links[LAST_STOLEN].may_join = &whole->end;
    links[LAST_STOLEN].last = &whole->last;
    start_job(pool, run_link, links);
    check_all_asleep("a joiner that may steal no more");
    check(atomic_load(&links[LAST_STOLEN].started.open), "a join stopped helping below the limit");
    check(!tally_get(&whole->last.started), "joins piled up more than %d stolen tasks on one stack",
          EX_MAX_HELP_DEPTH);
    latch_open(&whole->end);
    check_started(&whole->last, "the last task");
}

TEST(helping_has_a_limit, .points = 1, .rule = "FJ-8", .hint = "joining", .long_run = true,
     .clock = VIRTUAL_TIME, .claim = "Joins nest EX_MAX_HELP_DEPTH stolen tasks, and no more") {
    static chain chains[2];
    ex_executor *const pool = make_stealing_pool(2);
    run_chain(pool, &chains[0]);
    /* A join that has helped is as deep as it was before: no deeper, and no shallower. */
    chains[1].links[EX_MAX_HELP_DEPTH].has_errand = true;
    chains[1].links[EX_MAX_HELP_DEPTH + 1].has_errand = true;
    run_chain(pool, &chains[1]);
    finish_stealing_pool(pool);
}

static int join_while_interrupted(void *child) {
    ex_frame frame;
    fork_probe(&frame, child);
    latch_await(&may_join);
    ex_thread_interrupt(ex_thread_current());
    check_status(ex_join(&frame), EX_FAILED, "the join of a stolen task that failed");
    check_equal(frame.failure, 5, "the failure in the frame");
    check(ex_is_interrupted(), "the join lost the interrupt");
    note("joined");
    return 0;
}

TEST(interrupt_does_not_end_a_join, .points = 1, .rule = "FJ-4 FJ-5", .hint = "joining",
     .claim = "An interrupted join waits on, and gets the stolen task's failure") {
    static probe child = {.gate = &gate, .failure = 5};
    ex_executor *const pool = make_stealing_pool(2);
    start_job(pool, join_while_interrupted, &child);
    check_started(&child, "the forked task");
    latch_open(&may_join);
    settle();
    check_text(journal(), "", "the events while the stolen task runs");
    latch_open(&gate);
    finish_stealing_pool(pool);
}

static latch inner_started, outer_may_join;

static int inner(void *arg) {
    (void)arg;
    latch_open(&inner_started);
    latch_await(&gate);
    return 0;
}

static int middle(void *arg) {
    ex_frame frame;
    ex_fork(&frame, inner, arg);
    latch_await(&inner_started);
    latch_open(&outer_may_join);
    latch_await(&may_join);
    return ex_join(&frame) != EX_OK;
}

static int outer(void *arg) {
    ex_frame frame;
    ex_fork(&frame, middle, arg);
    latch_await(&outer_may_join);
    check_status(ex_join(&frame), EX_OK, "the outer join");
    note("joined");
    return 0;
}

TEST(right_joiner_wakes_among_several, .points = 1, .rule = "FJ-7 FJ-4", .hint = "stealing",
     .claim = "With two joiners asleep, the end of a task wakes the one that waits for it") {
    ex_executor *const pool = make_stealing_pool(3);
    start_job(pool, outer, NULL);
    settle();
    latch_open(&may_join);
    settle();
    latch_open(&gate);
    settle();
    check_text(journal(), "joined", "the events, with every thread asleep,");
    finish_stealing_pool(pool);
}

TEST(three_workers_share_two_jobs, .points = 1, .rule = "FJ-4 FJ-9", .hint = "stealing",
     .weak_memory = true, .claim = "Two recursions at once both get the right answer") {
    ones sums[] = {{.count = 4}, {.count = 3}};
    ex_executor *const pool = make_stealing_pool(3);
    start_job(pool, add_ones, &sums[0]);
    start_job(pool, add_ones, &sums[1]);
    finish_stealing_pool(pool);
    check_equal(sums[0].sum, 4, "the first sum");
    check_equal(sums[1].sum, 3, "the second sum");
}
