/* The pool as an executor. Nothing here forks. */
#include "11-work-stealing/tests/stealing_scene.h"

static latch gate;
static ex_executor not_stored;

static void check_refused(const ex_stealing_config *config, const char *what) {
    ex_executor *pool = &not_stored;
    check_status(ex_stealing_pool_create(config, &pool), EX_INVALID, "create with %s", what);
    check(pool == NULL, "create with %s did not store NULL", what);
}

TEST(create_checks_its_arguments, .points = 1, .rule = "FJ-1", .hint = "creating",
     .claim = "Create refuses a null argument and a parallelism out of range") {
    check_refused(NULL, "no config");
    check_refused(&(ex_stealing_config){.parallelism = -1}, "parallelism -1");
    check_refused(&(ex_stealing_config){.parallelism = EX_MAX_PARALLELISM + 1}, "32,768 workers");
    check_status(ex_stealing_pool_create(&(ex_stealing_config){.parallelism = 1}, NULL), EX_INVALID,
                 "create with nowhere to store the pool");
}

TEST(failed_create_leaves_nothing_behind, .points = 2, .rule = "FJ-1", .hint = "creating",
     .faults = true, .claim = "Create starts every worker, or ends those that it started") {
    ex_executor *pool = &not_stored;
    arm_faults();
    const ex_status status =
        ex_stealing_pool_create(&(ex_stealing_config){.parallelism = 2}, &pool);
    disarm_faults();
    if (sim_fault_fired()) {
        check(status == EX_NO_MEMORY || status == EX_NO_THREAD,
              "create said \"%s\" after an allocation or a thread start failed",
              ex_status_text(status));
        check(pool == NULL, "a failed create did not store NULL");
        check_equal(sim_live_threads() - 1, 0, "the number of threads after a failed create");
        return;
    }
    check_status(status, EX_OK, "create");
    check_equal(sim_live_threads() - 1, 2, "the number of workers");
    finish_stealing_pool(pool);
}

TEST(submitted_tasks_start_oldest_first, .points = 2, .rule = "FJ-3", .hint = "submitting",
     .faults = true, .claim = "Accepted tasks run once, oldest first, and refused ones never") {
    static probe tasks[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
    ex_executor *const pool = make_stealing_pool(1);
    check_status(ex_executor_execute(pool, (ex_task){0}), EX_INVALID, "execute with no function");
    for (size_t i = 0; i < 3; i++) {
        arm_faults();
        const ex_status status = ex_executor_execute(pool, probe_task(&tasks[i]));
        disarm_faults();
        if (status == EX_NO_MEMORY && sim_fault_fired())
            start_probe(pool, &tasks[i]);
        else
            check_status(status, EX_OK, "execute");
    }
    settle();
    check_text(journal(), "a b c", "the order of the tasks");
    finish_stealing_pool(pool);
}

TEST(each_submission_wakes_a_worker, .points = 3, .rule = "FJ-7", .hint = "working",
     .weak_memory = true, .claim = "No submitted task waits while a worker sleeps") {
    static probe first = {.gate = &gate};
    static probe second = {.gate = &gate};
    ex_executor *const pool = make_stealing_pool(2);
    start_probe(pool, &first);
    start_probe(pool, &second);
    check_started(&first, "the first task");
    check_started(&second, "the second task");
    latch_open(&gate);
    finish_stealing_pool(pool);
}

static void note_failure(void *context, int failure) {
    note("%s:%d", (const char *)context, failure);
    check_equal(sim_locks_held(), 0, "the number of locks held in the failure handler");
}

static int fail_with_flag_set(void *arg) {
    (void)arg;
    ex_thread_interrupt(ex_thread_current());
    return -7;
}

TEST(worker_survives_a_failure_and_then_sleeps, .points = 3, .rule = "FJ-5 FJ-3 FJ-7",
     .hint = "working", .clock = VIRTUAL_TIME,
     .claim = "A failure is reported, the next task starts clean, and an idle worker sleeps") {
    static probe next = {.name = "next"};
    const ex_stealing_config config = {.parallelism = 1, .on_failure = {note_failure, "failed"}};
    ex_executor *pool = NULL;
    check_status(ex_stealing_pool_create(&config, &pool), EX_OK, "create");
    start_job(pool, fail_with_flag_set, NULL);
    start_probe(pool, &next);
    check_all_asleep("an idle worker");
    check_text(journal(), "failed:-7 next", "the events");
    check(!tally_get(&next.began_interrupted), "a task began with the last task's interrupt");
    check_text(probe_thread(&next), "pool-1-thread-1", "the name of the worker");
    finish_stealing_pool(pool);
}

TEST(remove_takes_only_a_queued_task, .points = 2, .rule = "FJ-3 REM-1", .hint = "submitting",
     .claim = "Remove finds a queued task by its id, and is safe even after close") {
    static probe running = {.gate = &gate};
    static probe kept;
    static probe removed;
    ex_executor *const pool = make_stealing_pool(1);
    const ex_task_id running_id = start_probe(pool, &running);
    start_probe(pool, &kept);
    const ex_task_id id = start_probe(pool, &removed);
    check_started(&running, "the first task");
    ex_task task = {0};
    check(!ex_executor_remove(pool, running_id, &task), "remove took a task that had started");
    check(ex_executor_remove(pool, id, &task), "remove did not find a queued task");
    check(task.arg == probe_task(&removed).arg, "remove took the wrong task");
    latch_open(&gate);
    ex_executor_retain(pool);
    finish_stealing_pool(pool);
    check(!ex_executor_remove(pool, id, &task), "remove found a task in a closed pool");
    ex_executor_release(pool);
    check_promise(&kept, EX_OK, "the task that stayed");
    check_promise(&removed, EX_REJECTED, "the removed task");
}

static void await_the_end(void *pool) {
    check_status(ex_executor_await_termination(pool, EX_FOREVER), EX_OK, "await");
}

TEST(shutdown_runs_what_was_accepted, .points = 3, .rule = "FJ-6", .hint = "ending",
     .claim = "Shutdown rejects new tasks, and the pool ends after the last accepted one") {
    static probe running = {.gate = &gate};
    static probe queued;
    static probe late;
    ex_executor *const pool = make_stealing_pool(1);
    start_probe(pool, &running);
    start_probe(pool, &queued);
    ex_executor_shutdown(pool);
    check_status(ex_executor_execute(pool, probe_task(&late)), EX_REJECTED, "a late execute");
    actor *const waiter = spawn("waiter", await_the_end, pool);
    check_settled_state(pool, EX_SHUTDOWN, "while a task runs");
    latch_open(&gate);
    await_the_end(pool);
    check_equal(tally_get(&queued.finished), 1, "the queued task's runs at termination");
    join(waiter);
    check(!tally_get(&running.was_interrupted), "shutdown interrupted a running task");
    check_promise(&late, EX_REJECTED, "the late task");
    finish_stealing_pool(pool);
}

static void drop_before_the_end(ex_task task, void *pool) {
    check_settled_state(pool, EX_STOP, "while the sink has a task");
    note("sink");
    ex_task_drop(task);
}

TEST(shutdown_now_hands_back_and_interrupts, .points = 3, .rule = "FJ-6 LIFE-10", .hint = "ending",
     .claim = "Shutdown-now interrupts the workers and gives each queued task to the sink") {
    static probe running = {.gate = &gate, .interruptible = true};
    static probe queued[] = {{.name = "a"}, {.name = "b"}};
    ex_executor *const pool = make_stealing_pool(1);
    start_probe(pool, &running);
    check_started(&running, "the first task");
    start_probe(pool, &queued[0]);
    start_probe(pool, &queued[1]);
    check_equal((int64_t)ex_executor_shutdown_now(pool, drop_before_the_end, pool), 2,
                "the number of unstarted tasks");
    check_text(journal(), "sink drop:a sink drop:b", "the events");
    check_settled_state(pool, EX_TERMINATED, "after shutdown-now");
    check_equal((int64_t)ex_executor_shutdown_now(pool, NULL, NULL), 0, "a second shutdown-now");
    finish_stealing_pool(pool);
}

static void shut_down_now(void *pool) {
    ex_executor_shutdown_now(pool, NULL, NULL);
}

TEST(task_that_starts_under_shutdown_now_is_interrupted, .points = 2, .rule = "FJ-6",
     .hint = "the-flag", .claim = "A task that races with shutdown-now is dropped or interrupted") {
    static probe tasks[] = {{.gate = &gate, .interruptible = true},
                            {.gate = &gate, .interruptible = true}};
    ex_executor *const pool = make_stealing_pool(2);
    start_probe(pool, &tasks[0]);
    actor *const closer = spawn("closer", shut_down_now, pool);
    const ex_status status = ex_executor_execute(pool, probe_task(&tasks[1]));
    ex_executor_shutdown(pool);
    join(closer);
    finish_stealing_pool(pool);
    check_promise(&tasks[0], EX_OK, "the first task");
    check_promise(&tasks[1], status, "the second task");
}
