/* Steps 8 to 11: remove, enqueue, admit and execute. */
#include "04-execute/tests/staging.h"

static test_factory factory;
static latch gate;
static probe tasks[10];
static tally policy_calls;

/* ---- Step 8 ---- */

TEST(remove_takes_out_one_task_and_tries_to_terminate, .points = 1, .rule = "REM-1",
     .hint = "remove", .claim = "Remove hands back the queued task with that id, and no other") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 1});
    const ex_task_id older = put_in_queue(pool, &tasks[0]);
    const ex_task_id newer = put_in_queue(pool, &tasks[1]);
    ex_task out = {0};
    check(ex_pool_remove(pool, newer, &out), "Remove did not find a task that is queued.");
    check(out.arg == &tasks[1], "Remove did not hand back the task with that id.");
    check(!ex_pool_remove(pool, newer, &out), "Remove found the same task twice.");
    set_ctl(pool, EX_SHUTDOWN, 1);
    check(ex_pool_remove(pool, older, &out), "Remove did not find a queued task in SHUTDOWN.");
    check_tried_to_terminate(pool, "the last task was removed");
    finish_pool(pool);
    check_equal(tally_get(&tasks[1].dropped), 0, "the drops of a task that is the caller's again");
}

/* ---- Step 9 ---- */

static void enqueue(void *arg) {
    submission *const job = arg;
    const ex_task task = task_with_id(&job->task);
    job->status = ex_pool_enqueue(job->pool, &task, EX_NO_WAIT);
}

TEST(enqueue_starts_a_worker_if_there_is_none, .points = 1, .rule = "EXEC-5", .hint = "enqueue",
     .claim = "With core 0, queued tasks get one worker, whatever max is") {
    ex_pool *const pool = make_pool((ex_pool_config){.max_size = 4, .keep_alive = ex_seconds(60)});
    for (size_t i = 0; i < 3; i++) {
        tasks[i].gate = &gate;
        const ex_task task = task_with_id(&tasks[i]);
        check_status(ex_pool_enqueue(pool, &task, EX_NO_WAIT), EX_OK, "enqueue");
    }
    check_pool(pool, 1, 2, "after 3 tasks with core 0");
    latch_open(&gate);
    check_ran(&tasks[2], "the last task");
    finish_pool(pool);
}

TEST(shutdown_between_check_and_offer_rejects_the_task, .points = 3, .rule = "EXEC-4",
     .hint = "recheck", .claim = "A task that is queued after the pool has stopped is taken back") {
    submission job = {.pool = make_pool((ex_pool_config){.core_size = 1})};
    checkpoint *const offer = &spy_of(job.pool)->before_offer;
    checkpoint_arm(offer);
    actor *const submitter = spawn("submitter", enqueue, &job);
    checkpoint_await(offer);
    stage_state(job.pool, EX_STOP);
    checkpoint_release(offer);
    join(submitter);
    check_status(job.status, EX_REJECTED, "the result for a task queued after the pool stopped");
    check_pool(job.pool, 0, 0, "after the task was rejected");
    check(stand_in_attempts().calls > 0,
          "Nothing called ex_pool_try_terminate after the task was taken back.");
    finish_pool(job.pool);
    check_promise(&job.task, job.status, "the rejected task");
}

TEST(task_that_has_left_the_queue_stays_accepted, .points = 2, .rule = "EXEC-4", .hint = "recheck",
     .claim = "A task that a worker took before the recheck is not rejected as well") {
    submission job = {.pool = make_pool((ex_pool_config){.core_size = 1})};
    checkpoint *const offered = &spy_of(job.pool)->after_offer;
    ex_pool_prestart_all(job.pool);
    checkpoint_arm(offered);
    actor *const submitter = spawn("submitter", enqueue, &job);
    check_ran(&job.task, "the queued task");
    stage_shutdown(job.pool);
    checkpoint_release(offered);
    join(submitter);
    check_status(job.status, EX_OK, "the result for a task that has already run");
    finish_pool(job.pool);
}

/* ---- Steps 10 and 11 ---- */

TEST(execute_starts_core_workers_even_if_others_are_idle, .points = 1, .rule = "EXEC-2",
     .hint = "admit", .claim = "Below core, each task starts a worker and skips the queue") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 2, .max_size = 3});
    must_execute(pool, &tasks[0]);
    check_pool(pool, 1, 0, "after one task");
    must_execute(pool, &tasks[1]);
    check_pool(pool, 2, 0, "after a second task, with core 2 and a worker idle");
    check_equal(tally_get(&spy_of(pool)->offers), 0, "the number of offers while below core");
    must_execute(pool, &tasks[2]);
    check_pool(pool, 2, 0, "after a third task, with core 2");
    finish_pool(pool);
}

static void execute_gated(ex_pool *pool, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        tasks[i].gate = &gate;
        must_execute(pool, &tasks[i]);
    }
}

/* `running` has a digit for each task, in order: 1 if it should have started. */
static void check_running_then_finish(const char *running) {
    for (size_t i = 0; running[i] != '\0'; i++)
        check_equal(tally_get(&tasks[i].started), running[i] - '0', "the starts of task %zu",
                    i + 1);
    latch_open(&gate);
    settle();
    for (size_t i = 0; running[i] != '\0'; i++)
        check_promise(&tasks[i], EX_OK, "task %zu", i + 1);
}

TEST(fixed_pool_of_five_runs_ten_tasks, .points = 1, .rule = "EXEC-2 EXEC-3", .hint = "admit",
     .claim = "Five tasks start workers, five wait, and the same five threads run them all") {
    ex_pool *const pool =
        make_pool((ex_pool_config){.core_size = 5, .thread_factory = factory_of(&factory)});
    execute_gated(pool, 0, 10);
    check_pool(pool, 5, 5, "after 10 tasks");
    check_bits((uint32_t)atomic_load(&pool->ctl), 0xE0000005, "ctl");
    check_running_then_finish("1111100000");
    check_pool(pool, 5, 0, "when all are done");
    check_equal(tally_get(&factory.asked), 5, "the number of threads made");
    finish_pool(pool);
}

TEST(execute_queues_before_it_grows, .points = 2, .rule = "EXEC-3 EXEC-6 KEEP-1", .hint = "admit",
     .clock = VIRTUAL_TIME,
     .claim = "With core 2, max 5 and a queue of 3, task 6 starts a worker and overtakes 3 to 5") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 2,
                                                     .max_size = 5,
                                                     .keep_alive = ex_seconds(100),
                                                     .queue = ex_array_queue_new(3)});
    execute_gated(pool, 0, 5);
    check_pool(pool, 2, 3, "after 5 tasks");
    execute_gated(pool, 5, 6);
    advance(ex_seconds(500));
    check_pool(pool, 3, 3, "after 6 tasks, while all workers are busy");
    check_running_then_finish("110001");
    advance(ex_seconds(99));
    check_pool(pool, 3, 0, "just before one keep-alive has passed");
    advance(ex_seconds(1));
    check_pool(pool, 2, 0, "after one keep-alive");
    finish_pool(pool);
}

TEST(full_or_shut_down_pool_rejects, .points = 2, .rule = "EXEC-6 REJ-1 EXEC-1", .hint = "reject",
     .claim = "With no policy, a task that has no place is rejected, counted and left alone") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 1,
                                                     .max_size = 2,
                                                     .keep_alive = ex_seconds(60),
                                                     .queue = ex_array_queue_new(1)});
    check_status(ex_pool_execute(pool, (ex_task){0}), EX_INVALID, "executing a task with no run");
    execute_gated(pool, 0, 3);
    check_status(ex_pool_execute(pool, probe_task(&tasks[3])), EX_REJECTED, "execute when full");
    check_pool(pool, 2, 1, "when full");
    latch_open(&gate);
    settle();
    stage_state(pool, EX_SHUTDOWN); /* the workers still wait, and would take a task */
    check_status(ex_pool_execute(pool, probe_task(&tasks[3])), EX_REJECTED, "execute in SHUTDOWN");
    check_equal((int64_t)atomic_load(&pool->rejected), 2, "pool->rejected");
    finish_pool(pool);
    check_promise(&tasks[3], EX_REJECTED, "the rejected task");
}

TEST(warm_execute_takes_no_pool_wide_lock, .points = 2, .rule = "EXEC-3", .hint = "warm",
     .claim = "A task goes from execute to a worker while another thread holds the pool's locks") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 1});
    submission job = {0};
    ex_pool_prestart_all(pool);
    pthread_mutex_lock(&pool->main_lock);
    pthread_mutex_lock(&pool->settings_lock);
    join(spawn_execute("submitter", pool, &job));
    check_ran(&job.task, "a task submitted while main_lock and settings_lock are held");
    pthread_mutex_unlock(&pool->settings_lock);
    pthread_mutex_unlock(&pool->main_lock);
    finish_pool(pool);
}

TEST(task_with_no_hope_of_a_worker_is_taken_back, .points = 2, .rule = "EXEC-7",
     .hint = "no-thread",
     .claim = "If no worker exists and none can start, execute fails and keeps nothing") {
    ex_pool *const pool = make_pool(
        (ex_pool_config){.core_size = 1,
                         .thread_factory = factory_of(&factory),
                         .policy = {.reject = count_and_reject, .context = &policy_calls}});
    tally_set(&factory.refusals, ALWAYS);
    check_status(ex_pool_execute(pool, probe_task(&tasks[0])), EX_NO_THREAD,
                 "execute when no thread can start");
    check_pool(pool, 0, 0, "after execute failed");
    check_equal(tally_get(&policy_calls), 0, "the number of calls to the policy");
    tally_set(&factory.refusals, 0);
    must_execute(pool, &tasks[1]);
    check_ran(&tasks[1], "a task submitted once threads can start again");
    finish_pool(pool);
    check_promise(&tasks[0], EX_NO_THREAD, "the task that execute refused");
}
