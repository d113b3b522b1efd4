/* Steps 2 and 3. No real worker is needed: a test sets the count, and its own threads call
 * get_task. */
#include "04-execute/tests/staging.h"

static fetcher workers[3];
static probe task;

static ex_pool *pool_with(uint32_t count, ex_pool_config config) {
    ex_pool *const pool = make_pool(config);
    set_ctl(pool, EX_RUNNING, count);
    return pool;
}

TEST(core_worker_waits_as_long_as_it_takes, .points = 2, .rule = "GET-2 GET-5", .hint = "passes",
     .clock = VIRTUAL_TIME, .claim = "At core, a worker waits for a task with no deadline") {
    ex_pool *const pool = pool_with(2, (ex_pool_config){.core_size = 2, .max_size = 3});
    start_fetcher(&workers[0], pool, "worker");
    advance(ex_seconds(100));
    check_waits(&workers[0], "with the count at core");
    check(tally_get(&spy_of(pool)->takes) <= 2, "An idle core worker keeps polling the queue.");
    interrupt(workers[0].thread);
    check_waits(&workers[0], "after an interrupt in a running pool");
    put_in_queue(pool, &task);
    check_gets(&workers[0], &task, "when a task arrived");
    check_equal(worker_count(pool), 2, "the worker count after getting a task");
    finish_pool(pool);
}

TEST(shutdown_empties_the_queue_and_stop_does_not, .points = 1, .rule = "GET-1", .hint = "passes",
     .claim = "A worker leaves in SHUTDOWN once the queue is empty, and in STOP at once") {
    ex_pool *const pool = pool_with(3, (ex_pool_config){.core_size = 3});
    put_in_queue(pool, &task);
    stage_state(pool, EX_SHUTDOWN);
    start_fetcher(&workers[0], pool, "worker-1");
    check_gets(&workers[0], &task, "in SHUTDOWN with a task queued");
    start_fetcher(&workers[1], pool, "worker-2");
    check_retires(&workers[1], 2, "in SHUTDOWN with an empty queue");

    put_in_queue(pool, &task);
    stage_state(pool, EX_STOP);
    start_fetcher(&workers[2], pool, "worker-3");
    check_retires(&workers[2], 1, "in STOP with a task queued");
    finish_pool(pool);
}

TEST(interrupted_workers_see_the_shutdown, .points = 2, .rule = "GET-5 GET-1", .hint = "passes",
     .claim = "Wherever an interrupt finds a worker, it reads the state again") {
    ex_pool *const pool = pool_with(2, (ex_pool_config){.core_size = 2});
    start_fetcher(&workers[0], pool, "worker-1");
    start_fetcher(&workers[1], pool, "worker-2");
    stage_state(pool, EX_SHUTDOWN);
    interrupt(workers[0].thread);
    interrupt(workers[1].thread);
    check_retires(&workers[0], 0, "after a shutdown and its interrupt");
    check_retires(&workers[1], 0, "after a shutdown and its interrupt");
    finish_pool(pool);
}

static void check_retires_after_ten_seconds(uint32_t count, ex_pool_config config) {
    config.keep_alive = ex_seconds(10);
    ex_pool *const pool = pool_with(count, config);
    start_fetcher(&workers[0], pool, "worker");
    advance(ex_millis(9999));
    check_waits(&workers[0], "before its keep-alive was over");
    advance(ex_millis(1));
    check_retires(&workers[0], count - 1, "after one keep-alive");
    finish_pool(pool);
}

TEST(idle_worker_retires_after_one_keep_alive, .points = 2, .rule = "KEEP-1 KEEP-2 GET-2",
     .hint = "keep-alive", .clock = VIRTUAL_TIME,
     .claim = "Above core, or if core workers time out, one idle keep-alive ends a worker") {
    check_retires_after_ten_seconds(3, (ex_pool_config){.core_size = 2, .max_size = 3});
    check_retires_after_ten_seconds(1, (ex_pool_config){.core_size = 0, .max_size = 1});
    check_retires_after_ten_seconds(1, (ex_pool_config){.core_size = 2, .core_times_out = true});
}

TEST(worker_above_max_retires_without_waiting, .points = 1, .rule = "GET-3", .hint = "keep-alive",
     .claim = "A worker leaves at once if the count is above max, even with tasks queued") {
    ex_pool *const pool =
        pool_with(3, (ex_pool_config){.core_size = 1, .max_size = 2, .keep_alive = ex_seconds(9)});
    put_in_queue(pool, &task);
    start_fetcher(&workers[0], pool, "worker-1");
    check_retires(&workers[0], 2, "with the count above max");
    start_fetcher(&workers[1], pool, "worker-2");
    check_gets(&workers[1], &task, "with the count at max");
    finish_pool(pool);
}

TEST(workers_that_time_out_together_stop_at_core, .points = 3, .rule = "GET-4 KEEP-1",
     .hint = "retiring", .clock = VIRTUAL_TIME,
     .claim = "Workers that time out together shrink the pool to core and no further") {
    ex_pool *const pool =
        pool_with(3, (ex_pool_config){.core_size = 1, .max_size = 3, .keep_alive = ex_seconds(9)});
    start_fetcher(&workers[0], pool, "worker-1");
    start_fetcher(&workers[1], pool, "worker-2");
    start_fetcher(&workers[2], pool, "worker-3");
    advance(ex_seconds(9));
    check_equal(worker_count(pool), 1, "the count after 3 workers timed out with core 1");
    check_equal(sim_live_threads() - 1, 1, "the number of workers that still wait");
    finish_fetchers(workers, 3);
}

TEST(interrupt_does_not_restart_the_keep_alive, .points = 2, .rule = "GET-5", .hint = "keep-alive",
     .clock = VIRTUAL_TIME, .claim = "An interrupt neither ends nor restarts the keep-alive") {
    ex_pool *const pool = pool_with(1, (ex_pool_config){.keep_alive = ex_seconds(10)});
    start_fetcher(&workers[0], pool, "worker");
    for (int32_t i = 0; i < 2; i++) {
        advance(ex_seconds(4));
        interrupt(workers[0].thread);
        check_waits(&workers[0], "after an interrupt within its keep-alive");
    }
    advance(ex_seconds(2));
    check_retires(&workers[0], 0, "after 10 s idle, with interrupts at 4 s and 8 s");
    finish_pool(pool);
}

static void check_stays_for_a_late_task(ex_pool_config config) {
    config.keep_alive = ex_seconds(10);
    ex_pool *const pool = pool_with(1, config);
    checkpoint *const timed_out = &spy_of(pool)->after_timeout;
    checkpoint_arm(timed_out);
    start_fetcher(&workers[0], pool, "worker");
    advance(ex_seconds(10));
    put_in_queue(pool, &task);
    checkpoint_release(timed_out);
    check_gets(&workers[0], &task, "for the only worker, with a task queued");
    check_equal(worker_count(pool), 1, "the worker count");
    finish_pool(pool);
}

TEST(only_worker_stays_for_a_late_task, .points = 2, .rule = "GET-3", .hint = "retiring",
     .clock = VIRTUAL_TIME,
     .claim = "The only worker takes a task that arrives just after its wait timed out") {
    check_stays_for_a_late_task((ex_pool_config){.core_size = 0});
    check_stays_for_a_late_task((ex_pool_config){.core_size = 2, .core_times_out = true});
}

TEST(only_worker_lingers_without_spinning, .points = 2, .rule = "GET-6", .hint = "linger",
     .clock = VIRTUAL_TIME,
     .claim = "With keep-alive 0, the only worker sleeps while its task is not yet due") {
    ex_pool *const pool = pool_with(1, (ex_pool_config){.keep_alive = ex_seconds(0)});
    const ex_duration due = ex_millis((int64_t)EX_LINGER_MILLIS * 7 / 2);
    tally_set(&spy_of(pool)->hold_until_ns, due.ns);
    put_in_queue(pool, &task);
    start_fetcher(&workers[0], pool, "worker");
    check_gets(&workers[0], &task, "for the only worker, with a task not yet due");
    check_equal(elapsed().ns, due.ns, "the time in nanoseconds at which it got the task");
    check(tally_get(&spy_of(pool)->takes) <= 10,
          "The worker polled the queue: each wait should last at least EX_LINGER_MILLIS.");
    finish_pool(pool);
}
