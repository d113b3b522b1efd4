/* get_task when the settings change under it, and at the edges of its keep-alive. */
#include "04-execute/tests/staging.h"

static fetcher workers[3];
static probe task;

static ex_pool *idle_pool(uint32_t count, int32_t core, ex_duration keep_alive) {
    ex_pool *const pool =
        make_pool((ex_pool_config){.core_size = core, .max_size = 3, .keep_alive = keep_alive});
    set_ctl(pool, EX_RUNNING, count);
    return pool;
}

static void check_retires_in(ex_duration time, uint32_t count_after, const char *when) {
    advance(ex_nanos(time.ns - 1));
    check_waits(&workers[0], "before its keep-alive was over");
    advance(ex_nanos(1));
    check_retires(&workers[0], count_after, when);
}

static void check_new_keep_alive(ex_duration keep_alive) {
    ex_pool *const pool = idle_pool(2, 1, ex_seconds(10));
    start_fetcher(&workers[0], pool, "worker");
    advance(ex_seconds(4));
    atomic_store(&pool->keep_alive_ns, keep_alive.ns);
    interrupt(workers[0].thread);
    check_retires_in(ex_nanos(keep_alive.ns - ex_seconds(4).ns), 1,
                     "when its idle time reached the new keep-alive");
    finish_pool(pool);
}

TEST(new_keep_alive_counts_the_time_already_idle, .points = 1, .rule = "GET-5 GET-2",
     .hint = "keep-alive", .clock = VIRTUAL_TIME,
     .claim = "Each pass reads the keep-alive afresh, and counts it from the first timed wait") {
    check_new_keep_alive(ex_seconds(6));
    check_new_keep_alive(ex_nanos(30000999999)); /* no whole number of any larger unit */
}

TEST(keep_alive_starts_when_the_wait_becomes_timed, .points = 1, .rule = "GET-2 GET-5",
     .hint = "keep-alive", .clock = VIRTUAL_TIME,
     .claim = "A core worker that becomes surplus gets one whole keep-alive from then") {
    ex_pool *const pool = idle_pool(2, 2, ex_seconds(10));
    start_fetcher(&workers[0], pool, "worker-1");
    advance(ex_seconds(100));
    set_sizes(pool, 1, 3);
    interrupt(workers[0].thread);
    check_retires_in(ex_seconds(10), 1, "one keep-alive after core was lowered");

    start_fetcher(&workers[0], pool, "worker-2");
    advance(ex_seconds(100));
    atomic_store(&pool->core_times_out, true);
    interrupt(workers[0].thread);
    check_retires_in(ex_seconds(10), 0, "one keep-alive after core workers began to time out");
    finish_pool(pool);
}

TEST(worker_that_is_needed_again_stays, .points = 1, .rule = "GET-3 GET-2", .hint = "retiring",
     .clock = VIRTUAL_TIME,
     .claim = "A time-out retires a worker only if its next wait would be timed too") {
    ex_pool *const pool = idle_pool(2, 1, ex_seconds(10));
    start_fetcher(&workers[0], pool, "worker");
    settle();
    set_sizes(pool, 2, 3);
    advance(ex_seconds(100));
    check_waits(&workers[0], "although core had been raised to the count");
    atomic_store(&pool->keep_alive_ns, ex_seconds(1000).ns);
    set_sizes(pool, 1, 3);
    interrupt(workers[0].thread);
    check_waits(&workers[0], "100 s into a keep-alive that is now 1,000 s");
    set_sizes(pool, 1, 1);
    interrupt(workers[0].thread);
    check_retires(&workers[0], 1, "after max was lowered below the count");
    finish_pool(pool);
}

TEST(workers_above_max_stop_at_max, .points = 1, .rule = "GET-4 GET-3", .hint = "retiring",
     .claim = "Workers that all find the count above max shrink it to max and no further") {
    ex_pool *const pool = idle_pool(3, 1, ex_seconds(10));
    set_sizes(pool, 1, 1);
    start_fetcher(&workers[0], pool, "worker-1");
    start_fetcher(&workers[1], pool, "worker-2");
    start_fetcher(&workers[2], pool, "worker-3");
    settle();
    check_equal(worker_count(pool), 1, "the count after 3 workers found that max is 1");
    finish_fetchers(workers, 3);
}

static void fetch_with_the_flag_set(void *arg) {
    ex_thread_interrupt(ex_thread_current());
    fetch(arg);
}

TEST(extreme_keep_alives_behave, .points = 1, .rule = "KEEP-1 GET-5", .hint = "keep-alive",
     .clock = VIRTUAL_TIME,
     .claim = "With keep-alive 0 a worker still looks at the queue, and a huge one never ends") {
    ex_pool *const pool = idle_pool(3, 1, ex_seconds(0));
    put_in_queue(pool, &task);
    workers[0].pool = pool;
    workers[0].thread = spawn("worker-1", fetch_with_the_flag_set, &workers[0]);
    check_gets(&workers[0], &task, "with keep-alive 0, a stale interrupt and a task queued");
    start_fetcher(&workers[1], pool, "worker-2");
    check_retires(&workers[1], 2, "with keep-alive 0 and an empty queue");

    atomic_store(&pool->keep_alive_ns, INT64_MAX);
    advance(ex_seconds(1));
    start_fetcher(&workers[2], pool, "worker-3");
    advance(ex_seconds(1000000));
    check_waits(&workers[2], "with the longest possible keep-alive");
    put_in_queue(pool, &task);
    check_gets(&workers[2], &task, "when a task arrived");
    finish_pool(pool);
}

TEST(only_the_last_worker_stays_for_tasks_not_yet_due, .points = 1, .rule = "GET-3 GET-4 GET-6",
     .hint = "linger", .clock = VIRTUAL_TIME,
     .claim = "Of two that time out over a waiting task one stays, and only until it is gone") {
    ex_pool *const pool = idle_pool(2, 0, ex_seconds(2));
    tally_set(&spy_of(pool)->hold_until_ns, ex_seconds(1000).ns);
    const ex_task_id id = put_in_queue(pool, &task);
    start_fetcher(&workers[0], pool, "worker-1");
    start_fetcher(&workers[1], pool, "worker-2");
    advance(ex_seconds(3));
    check_equal(worker_count(pool), 1, "the count after 2 workers timed out with a task queued");
    ex_task removed;
    ex_queue_remove(pool->queue, id, &removed);
    advance(ex_seconds(10));
    check_equal(worker_count(pool), 0, "the count 10 s after that task was removed");
    finish_fetchers(workers, 2);
}
