/* Steps 2 to 4, harder: other kinds of executor, errors, and references that outlive close. */
#include "07-factories/tests/fake_executor.h"
#include "07-factories/tests/serving.h"

static ex_executor *executor;

static void submit_one(void *task) {
    hand_to(executor, task);
}

static int expect_own_id(void *id) {
    check(*(const ex_task_id *)id != 0, "a task started before execute_tracked stored its id");
    return 0;
}

TEST(two_threads_execute_through_one_interface, .points = 1, .rule = "FAC-6", .hint = "interface",
     .claim = "Any thread may execute through the interface at any time") {
    static probe tasks[2];
    executor = ex_pool_as_executor(new_small_pool());
    actor *const rival = spawn("rival", submit_one, &tasks[0]);
    submit_one(&tasks[1]);
    ex_task_id id = 0;
    check_status(
        ex_executor_execute_tracked(executor, (ex_task){.run = expect_own_id, .arg = &id}, &id),
        EX_OK, "execute_tracked");
    join(rival);
    ex_executor_close(executor);
    check_promise(&tasks[0], EX_OK, "the rival's task");
    check_promise(&tasks[1], EX_OK, "main's task");
}

static int wait_for_own_executor(void *arg) {
    (void)arg;
    check_status(ex_executor_await_termination(executor, EX_FOREVER), EX_WOULD_DEADLOCK,
                 "await_termination from a task");
    check_status(ex_executor_close(executor), EX_WOULD_DEADLOCK, "close from a task");
    note("refused");
    return 0;
}

TEST(the_pools_errors_come_through_the_interface, .points = 2, .rule = "FAC-6 LIFE-7 LIFE-8",
     .hint = "pool-table", .clock = VIRTUAL_TIME,
     .claim = "A call that fails on the pool fails in the same way through the interface") {
    executor = ex_pool_as_executor(new_small_pool());
    check_status(ex_executor_execute(executor, (ex_task){0}), EX_INVALID, "executing no function");
    check_status(ex_executor_execute(executor, (ex_task){.run = wait_for_own_executor}), EX_OK,
                 "execute");
    check_status(ex_executor_await_termination(executor, ex_after(ex_seconds(3))), EX_TIMEOUT,
                 "await_termination on a running pool");
    check_equal(elapsed().ns, ex_seconds(3).ns, "the nanoseconds that it waited");
    check_executor_state(executor, EX_RUNNING);
    check_status(ex_executor_close(executor), EX_OK, "close");
    check_text(journal(), "refused", "what the task did");
}

static void check_remove_ends_the_pool(void) {
    probe stranded = {0};
    ex_task task = probe_task(&stranded);
    ex_pool *const pool = new_small_pool();
    task.id = ex_task_new_id();
    check_status(ex_queue_offer_until(pool->queue, task, EX_NO_WAIT), EX_OK, "the test's offer");
    stage_state(pool, EX_SHUTDOWN);
    check(ex_executor_remove(ex_pool_as_executor(pool), task.id, &task), "remove found no task");
    check(run_state(pool) == EX_TERMINATED,
          "remove took the last task out of a pool in SHUTDOWN, and did not try to terminate it");
    ex_pool_close(pool);
}

TEST(remove_is_safe_after_close_for_a_holder_of_a_reference, .points = 2, .rule = "FAC-6 REM-1",
     .hint = "pool-table", .claim = "Remove can end a pool, and is safe until its last reference") {
    check_remove_ends_the_pool();
    check_remove_outlives_close(ex_pool_as_executor(new_small_pool()));
}

TEST(an_executor_of_another_kind_is_no_pool, .points = 2, .rule = "FAC-6", .hint = "sealing",
     .claim = "ex_executor_as_pool returns NULL for an executor that is not a pool") {
    ex_executor fake;
    fake_executor_init(&fake);
    check(ex_executor_as_pool(&fake) == NULL, "an executor of another kind was taken for a pool");
}

TEST(sealing_one_pool_leaves_the_others_open, .points = 1, .rule = "FAC-6", .hint = "sealing",
     .faults = true, .claim = "Sealing cannot fail, and affects only the pool that is sealed") {
    ex_pool *const pools[] = {new_small_pool(), new_small_pool(), new_small_pool()};
    arm_faults();
    ex_executor *const sealed[] = {ex_pool_seal(pools[0]), ex_pool_seal(pools[1])};
    disarm_faults();
    check(ex_executor_as_pool(ex_pool_as_executor(pools[2])) == pools[2],
          "a pool that was never sealed has no way back");
    for (size_t i = 0; i < 2; i++) {
        check(sealed[i] != NULL, "ex_pool_seal returned NULL");
        check(ex_executor_as_pool(sealed[i]) == NULL, "a sealed pool was given away");
        ex_executor_close(sealed[i]);
    }
    ex_pool_close(pools[2]);
}

TEST(a_sealed_pool_has_every_operation, .points = 2, .rule = "FAC-6", .hint = "sealing",
     .claim = "Remove and shutdown-now work on a sealed pool too") {
    check_remove_works(ex_pool_seal(new_small_pool()));
    check_shutdown_now_works(ex_pool_seal(new_small_pool()));
}
