/* Steps 5 and 6: the four ready-made executors. */
#include "07-factories/tests/serving.h"

static latch gate;
static probe tasks[5];

static void hold_pool_with(ex_pool *pool, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tasks[i].gate = &gate;
        hand_to_pool(pool, &tasks[i]);
    }
    settle();
}

static void finish(ex_pool *pool, size_t count) {
    latch_open(&gate);
    ex_pool_close(pool);
    for (size_t i = 0; i < count; i++)
        check_equal(tally_get(&tasks[i].finished), 1, "runs of task %zu", i + 1);
}

TEST(a_fixed_pool_runs_n_tasks_and_queues_the_rest, .points = 3, .rule = "FAC-1",
     .hint = "settings", .claim = "A fixed pool of 2 runs two tasks at once, and the others wait") {
    ex_pool *const pool = new_fixed_pool(2);
    hold_pool_with(pool, 5);
    check_threads(2, "with 5 tasks");
    check_equal((int64_t)ex_queue_size(pool->queue), 3, "the number of queued tasks");
    finish(pool, 5);
}

TEST(a_fixed_pool_keeps_its_idle_workers, .points = 2, .rule = "FAC-1", .hint = "settings",
     .clock = VIRTUAL_TIME, .claim = "A fixed pool's workers never retire") {
    ex_pool *const pool = new_fixed_pool(2);
    hold_pool_with(pool, 2);
    latch_open(&gate);
    advance(ex_seconds(86400));
    check_threads(2, "after an idle day");
    finish(pool, 2);
}

TEST(a_cached_pool_starts_a_worker_for_each_busy_task, .points = 3, .rule = "FAC-2",
     .hint = "settings", .claim = "In a cached pool no task waits for another") {
    ex_pool *const pool = new_cached_pool();
    hold_pool_with(pool, 4);
    for (size_t i = 0; i < 4; i++)
        check_equal(tally_get(&tasks[i].started), 1, "starts of task %zu", i + 1);
    finish(pool, 4);
}

TEST(a_cached_pool_keeps_an_idle_worker_for_60_seconds, .points = 3, .rule = "FAC-2",
     .hint = "settings", .clock = VIRTUAL_TIME,
     .claim = "A cached pool reuses an idle worker, and retires it after 60 idle seconds") {
    ex_pool *const pool = new_cached_pool();
    hand_to_pool(pool, &tasks[0]);
    advance(ex_seconds(30));
    hand_to_pool(pool, &tasks[1]);
    advance(ex_millis(59999));
    check_text(probe_thread(&tasks[1]), probe_thread(&tasks[0]), "the second task's thread");
    check_threads(1, "after 59.999 idle seconds");
    advance(ex_millis(2));
    check_threads(0, "after 60.001 idle seconds");
    finish(pool, 2);
}

TEST(a_full_bounded_pool_makes_the_submitter_work, .points = 3, .rule = "FAC-5", .hint = "settings",
     .claim = "A bounded pool holds threads + capacity tasks, and the submitter runs the next") {
    static probe extra;
    ex_pool *const pool = new_bounded_pool(2, 3);
    check_equal((int64_t)ex_queue_capacity(pool->queue), 3, "the queue's capacity");
    hold_pool_with(pool, 5);
    hand_to_pool(pool, &extra);
    check_text(probe_thread(&extra), ex_thread_name(), "the thread that ran the sixth task");
    check_threads(2, "with 6 tasks");
    finish(pool, 5);
}

/* Whatever a factory's caller passes in, a failure must overwrite it with NULL. */
static ex_pool *stored;

static ex_pool **unset_pool(void) {
    static ex_pool not_a_result;
    stored = &not_a_result;
    return &stored;
}

static void check_invalid(ex_status status, const char *what) {
    check_status(status, EX_INVALID, "creating %s", what);
    check(stored == NULL, "creating %s failed and did not store NULL", what);
}

TEST(factories_refuse_bad_sizes, .points = 1, .rule = "FAC-1 FAC-5", .hint = "errors",
     .claim = "A size out of range gives EX_INVALID, stores NULL and leaks nothing") {
    check_invalid(ex_fixed_pool_create(0, unset_pool()), "a fixed pool of 0");
    check_invalid(ex_fixed_pool_create(-1, unset_pool()), "a fixed pool of -1");
    check_invalid(ex_fixed_pool_create(EX_MAX_WORKERS + 1, unset_pool()), "too large a fixed pool");
    check_invalid(ex_bounded_pool_create(0, 1, unset_pool()), "a bounded pool of 0");
    check_invalid(ex_bounded_pool_create(-1, 1, unset_pool()), "a bounded pool of -1");
    check_invalid(ex_bounded_pool_create(INT32_MAX, 1, unset_pool()), "too large a bounded pool");
    check_invalid(ex_bounded_pool_create(1, 0, unset_pool()), "a bounded pool of capacity 0");
    check_invalid(ex_bounded_pool_create(1, EX_UNBOUNDED, unset_pool()),
                  "a bounded pool of capacity EX_UNBOUNDED");
}

TEST(factories_refuse_a_null_place_for_the_result, .points = 1, .rule = "FAC-1 FAC-2 FAC-5",
     .hint = "errors",
     .claim = "With nowhere to store the pool, a factory gives EX_INVALID and leaks nothing") {
    check_status(ex_fixed_pool_create(1, NULL), EX_INVALID, "creating a fixed pool");
    check_status(ex_cached_pool_create(NULL), EX_INVALID, "creating a cached pool");
    check_status(ex_bounded_pool_create(1, 1, NULL), EX_INVALID, "creating a bounded pool");
    check_status(ex_bounded_pool_create(1, 0, NULL), EX_INVALID,
                 "creating a bounded pool of capacity 0");
}

static void check_made_or_out_of_memory(ex_status status, const void *made, const char *what) {
    if (status != EX_OK)
        check_status(status, sim_fault_fired() ? EX_NO_MEMORY : EX_OK, "creating %s", what);
    check((made != NULL) == (status == EX_OK),
          "creating %s must store NULL if it fails, and only then", what);
}

static void close_if_made(ex_status status, const char *what) {
    check_made_or_out_of_memory(status, stored, what);
    ex_pool_close(stored);
}

TEST(factories_report_want_of_memory, .points = 2, .rule = "FAC-1 FAC-2 FAC-5", .hint = "errors",
     .faults = true,
     .claim = "A failed allocation gives EX_NO_MEMORY, stores NULL and leaks nothing") {
    arm_faults();
    close_if_made(ex_fixed_pool_create(1, unset_pool()), "a fixed pool");
    close_if_made(ex_cached_pool_create(unset_pool()), "a cached pool");
    close_if_made(ex_bounded_pool_create(1, 1, unset_pool()), "a bounded pool");
    disarm_faults();
}

TEST(the_single_executor_runs_tasks_one_at_a_time_in_order, .points = 3, .rule = "FAC-1",
     .hint = "single", .claim = "No task starts before the one submitted before it has ended") {
    static probe ordered[] = {{.name = "A", .gate = &gate}, {.name = "B"}, {.name = "C"}};
    ex_executor *const single = new_single_executor();
    for (size_t i = 0; i < 3; i++)
        hand_to(single, &ordered[i]);
    settle();
    check_text(journal(), "A", "the tasks that have started while A is blocked");
    latch_open(&gate);
    ex_executor_close(single);
    check_text(journal(), "A B C", "the order of the tasks");
}

TEST(the_single_executor_is_sealed_or_not_made_at_all, .points = 2, .rule = "FAC-1",
     .hint = "single", .faults = true,
     .claim = "The single-thread executor cannot be reconfigured, and reports want of memory") {
    ex_executor not_a_result;
    ex_executor *single = &not_a_result;
    arm_faults();
    const ex_status status = ex_single_executor_create(&single);
    disarm_faults();
    check_status(ex_single_executor_create(NULL), EX_INVALID,
                 "creating it with no place for the result");
    check_made_or_out_of_memory(status, single, "the single-thread executor");
    check(single == NULL || ex_executor_as_pool(single) == NULL,
          "ex_executor_as_pool gave away the single-thread executor's pool");
    ex_executor_close(single);
}

static int run_c(void *arg) {
    (void)arg;
    note("C");
    check_text(journal(), "A B C", "the order of the tasks");
    return 0;
}

TEST(the_single_executor_keeps_order_across_a_failure, .points = 4, .rule = "FAC-1 EXEC-2",
     .hint = "single",
     .claim = "A task that comes while a failed worker is being replaced overtakes no other") {
    static probe failing = {.name = "A", .gate = &gate, .failure = 7};
    static probe queued = {.name = "B"};
    ex_executor *const single = new_single_executor();
    hand_to(single, &failing);
    hand_to(single, &queued);
    settle();
    latch_open(&gate);
    check_status(ex_executor_execute(single, (ex_task){.run = run_c}), EX_OK, "execute");
    settle();
    check_text(journal(), "A B C", "the order of the tasks");
    ex_executor_close(single);
}

static ex_executor *contested;

static void submit_one(void *task) {
    hand_to(contested, task);
}

TEST(racing_submitters_share_the_single_worker, .points = 2, .rule = "FAC-1", .hint = "single",
     .claim = "Two submitters that both find no worker do not start one each") {
    tasks[0].gate = tasks[1].gate = &gate;
    contested = new_single_executor();
    actor *const rival = spawn("rival", submit_one, &tasks[0]);
    submit_one(&tasks[1]);
    join(rival);
    settle();
    check_equal(tally_get(&tasks[0].started) + tally_get(&tasks[1].started), 1,
                "the number of tasks that are running at once");
    latch_open(&gate);
    ex_executor_close(contested);
}
