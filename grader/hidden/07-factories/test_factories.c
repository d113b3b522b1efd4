/* Steps 5 and 6, harder: the settings that a few tasks cannot show, and order under pressure. */
#include "07-factories/tests/serving.h"

static void check_sizes(const ex_pool *pool, int32_t core, int32_t max) {
    check_equal(ex_pool_get_sizes(pool).core, core, "the core size");
    check_equal(ex_pool_get_sizes(pool).max, max, "the max size");
    check(!atomic_load(&pool->core_times_out) || core == 0, "the core workers can time out");
}

static void check_policy_is_abort(ex_pool *pool) {
    probe refused = {0};
    check_status(ex_pool_reject(pool, probe_task(&refused)), EX_REJECTED, "the pool's policy");
    check_equal(elapsed().ns, 0, "the nanoseconds that the policy waited");
    check_promise(&refused, EX_REJECTED, "the task given to the policy");
}

TEST(a_fixed_pool_has_the_stated_settings, .points = 1, .rule = "FAC-1", .hint = "settings",
     .clock = VIRTUAL_TIME,
     .claim = "A fixed pool has core and max n, an unbounded queue and the abort policy") {
    const int32_t sizes[] = {1, 3, EX_MAX_WORKERS};
    for (size_t i = 0; i < 3; i++) {
        ex_pool *const pool = new_fixed_pool(sizes[i]);
        check_sizes(pool, sizes[i], sizes[i]);
        check(ex_queue_capacity(pool->queue) == EX_UNBOUNDED, "the queue has a bound");
        check_policy_is_abort(pool);
        check(ex_executor_as_pool(ex_pool_as_executor(pool)) == pool, "a fixed pool is sealed");
        ex_pool_close(pool);
    }
}

TEST(a_cached_pool_has_the_stated_settings, .points = 1, .rule = "FAC-2", .hint = "settings",
     .clock = VIRTUAL_TIME,
     .claim = "A cached pool has core 0, no limit, a synchronous queue and the abort policy") {
    ex_pool *const pool = new_cached_pool();
    check_sizes(pool, 0, EX_MAX_WORKERS);
    check_equal((int64_t)ex_queue_capacity(pool->queue), 0, "the queue's capacity");
    check_policy_is_abort(pool);
    ex_pool_close(pool);
}

TEST(a_bounded_pool_has_the_stated_settings, .points = 2, .rule = "FAC-5", .hint = "settings",
     .claim = "A bounded pool has core and max n, and a linked queue of any stated capacity") {
    const size_t capacities[] = {1, EX_UNBOUNDED - 1};
    for (size_t i = 0; i < 2; i++) {
        ex_pool *const pool = new_bounded_pool(3, capacities[i]);
        check_sizes(pool, 3, 3);
        check(ex_queue_capacity(pool->queue) == capacities[i], "the queue has another capacity");
        check(ex_queue_set_capacity(pool->queue, 2) == EX_OK, "the queue is not a linked queue");
        ex_pool_close(pool);
    }
}

TEST(the_single_executor_keeps_its_idle_worker, .points = 2, .rule = "FAC-1", .hint = "single",
     .clock = VIRTUAL_TIME, .claim = "The single-thread executor's worker never retires") {
    static probe tasks[2];
    const int64_t seconds_in_a_century = INT64_C(100) * 365 * 86400;
    ex_executor *const single = new_single_executor();
    hand_to(single, &tasks[0]);
    advance(ex_seconds(seconds_in_a_century));
    check_threads(1, "after an idle century");
    hand_to(single, &tasks[1]);
    ex_executor_close(single);
    check_text(probe_thread(&tasks[1]), probe_thread(&tasks[0]), "the second task's thread");
}

static latch gate;

TEST(the_single_executor_keeps_order_when_no_replacement_starts, .points = 1, .rule = "FAC-1",
     .hint = "single", .faults = true,
     .claim = "A new task does not overtake a queue that was left without a worker") {
    static probe tasks[] = {
        {.name = "A", .gate = &gate, .failure = 7}, {.name = "B"}, {.name = "C"}};
    ex_executor *const single = new_single_executor();
    hand_to(single, &tasks[0]);
    hand_to(single, &tasks[1]);
    settle();
    arm_faults();
    latch_open(&gate);
    settle();
    disarm_faults();
    hand_to(single, &tasks[2]);
    ex_executor_close(single);
    check_text(journal(), "A B C", "the order of the tasks");
}

enum {
    BACKLOG = 5000
};

static int count_in_order(void *arg) {
    static char *expected; /* plain, since each task happens before the next */
    check(expected == NULL || arg == expected, "a task of the backlog ran out of its turn");
    expected = (char *)arg + 1;
    return 0;
}

TEST(the_single_executor_takes_any_backlog, .points = 1, .rule = "FAC-1", .hint = "single",
     .long_run = true, .claim = "The single-thread executor's queue has no bound") {
    static probe blocker = {.gate = &gate};
    static char turns[BACKLOG];
    ex_executor *const single = new_single_executor();
    hand_to(single, &blocker);
    for (size_t i = 0; i < BACKLOG; i++)
        check_status(
            ex_executor_execute(single, (ex_task){.run = count_in_order, .arg = &turns[i]}), EX_OK,
            "execute with %zu tasks waiting", i);
    latch_open(&gate);
    ex_executor_close(single);
}

TEST(the_single_executor_has_every_operation, .points = 1, .rule = "FAC-1 FAC-6", .hint = "single",
     .claim = "The single-thread executor can be shut down, and remove is safe even after close") {
    check_shutdown_works(new_single_executor());
    check_remove_outlives_close(new_single_executor());
}
