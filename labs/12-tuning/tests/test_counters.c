/* Step 1: the counters. */
#include "12-tuning/tests/tuned.h"

TEST(stats_show_the_settings, .points = 1, .rule = "STAT-1", .hint = "counters",
     .claim = "A new pool's stats show its settings, and no worker or task") {
    the.pool = make_pool((ex_pool_config){.core_size = 2,
                                          .max_size = 5,
                                          .keep_alive = ex_seconds(7),
                                          .core_times_out = true,
                                          .queue = ex_array_queue_new(3)});
    const ex_pool_stats stats = ex_pool_get_stats(the.pool);
    check_equal(stats.state, EX_RUNNING, "the state");
    check_equal(stats.core_size, 2, "core_size");
    check_equal(stats.max_size, 5, "max_size");
    check_equal(stats.keep_alive.ns, ex_seconds(7).ns, "keep_alive");
    check(stats.core_times_out, "core_times_out is false, but core workers time out.");
    check_equal((int64_t)stats.queue_capacity, 3, "queue_capacity");
    check_equal(stats.pool_size, 0, "pool_size");
    check_equal(stats.largest_size, 0, "largest_size");
    check_equal((int64_t)stats.task_count, 0, "task_count");
    close_pool();
}

/* As two setters would, which you have yet to write. Core times out only at 7 seconds. */
static void change_the_keep_alive(void *unused) {
    (void)unused;
    pthread_mutex_lock(&the.pool->settings_lock);
    atomic_store(&the.pool->keep_alive_ns, ex_seconds(7).ns);
    atomic_store(&the.pool->core_times_out, true);
    pthread_mutex_unlock(&the.pool->settings_lock);
    pthread_mutex_lock(&the.pool->settings_lock);
    atomic_store(&the.pool->core_times_out, false);
    atomic_store(&the.pool->keep_alive_ns, 0);
    pthread_mutex_unlock(&the.pool->settings_lock);
}

TEST(stats_show_a_keep_alive_pair_that_the_pool_had, .points = 1, .rule = "DYN-3 KEEP-2",
     .hint = "reading-a-pair",
     .claim = "Stats never mix the keep-alive of one moment with core_times_out of another") {
    the.pool = make_pool((ex_pool_config){.core_size = 1});
    actor *const setter = spawn("setter", change_the_keep_alive, NULL);
    const ex_pool_stats stats = ex_pool_get_stats(the.pool);
    check(!stats.core_times_out || stats.keep_alive.ns > 0,
          "Stats show core workers that time out with a keep-alive of 0, which never was.");
    join(setter);
    close_pool();
}

static void check_stats(ex_pool_stats expected, const char *when) {
    settle();
    const ex_pool_stats stats = ex_pool_get_stats(the.pool);
    check_equal(stats.pool_size, expected.pool_size, "pool_size %s", when);
    check_equal(stats.active, expected.active, "active %s", when);
    check_equal(stats.largest_size, expected.largest_size, "largest_size %s", when);
    check_equal(stats.load_percent, expected.load_percent, "load_percent %s", when);
    check_equal((int64_t)stats.queued, (int64_t)expected.queued, "queued %s", when);
    check_equal((int64_t)stats.completed, (int64_t)expected.completed, "completed %s", when);
    check_equal((int64_t)stats.task_count, (int64_t)expected.task_count, "task_count %s", when);
}

TEST(stats_follow_a_pool_up_and_down, .points = 3, .rule = "STAT-1 STAT-2 STAT-3",
     .hint = "counters", .clock = VIRTUAL_TIME,
     .claim = "The counters are exact for a pool that is busy, idle or has shrunk") {
    open_pool(1, 3, ex_array_queue_new(1));
    submit_gated(2);
    submit_gated(1);
    ex_pool_stats expected = {.pool_size = 2, .largest_size = 2, .task_count = 3};
    expected.active = 2;
    expected.load_percent = 66;
    expected.queued = 1;
    check_stats(expected, "with two of at most three workers busy and a task queued");
    atomic_store(&the.pool->sizes, ex_pool_sizes_pack((ex_pool_sizes){1, 1}));
    expected.load_percent = 200;
    check_stats(expected, "with two workers busy and max cut to 1");
    atomic_store(&the.pool->sizes, ex_pool_sizes_pack((ex_pool_sizes){1, 3}));
    latch_open(&the.gate);
    expected = (ex_pool_stats){.pool_size = 2, .largest_size = 2, .completed = 3, .task_count = 3};
    check_stats(expected, "once the three tasks have run");
    advance(ex_seconds(10));
    expected.pool_size = 1;
    check_stats(expected, "once a worker has retired");
    close_pool();
}

TEST(completed_and_rejected_count_the_right_tasks, .points = 2, .rule = "STAT-2 STAT-4",
     .hint = "counters",
     .claim = "A task that fails is completed; one that its caller runs is rejected instead") {
    static probe by_caller;
    the.pool = make_pool((ex_pool_config){.core_size = 1,
                                          .queue = ex_array_queue_new(1),
                                          .policy = ex_caller_runs_policy,
                                          .on_failure = {.handle = ignore_failure}});
    the.tasks[0].failure = 1;
    submit_gated(2);
    must_execute(the.pool, &by_caller);
    check_all_run_undisturbed();
    const ex_pool_stats stats = ex_pool_get_stats(the.pool);
    check_equal((int64_t)stats.completed, 2, "completed");
    check_equal((int64_t)stats.rejected, 1, "rejected");
    check_equal((int64_t)stats.task_count, 2, "task_count");
    close_pool();
}

TEST(completed_holds_still_while_workers_leave, .points = 3, .rule = "STAT-2 EXIT-1",
     .hint = "leaving", .claim = "A leaving worker's tasks are counted once, at every moment") {
    open_pool(2, 2, NULL);
    submit_gated(2);
    check_all_run_undisturbed();
    ex_pool_shutdown(the.pool);
    for (int32_t i = 0; i < 3; i++)
        check_equal((int64_t)ex_pool_get_stats(the.pool).completed, 2,
                    "completed, while the workers that ran two tasks are leaving");
    close_pool();
}

TEST(the_size_is_that_of_the_set_until_tidying, .points = 2, .rule = "STAT-1", .hint = "counters",
     .claim = "A worker that has not started is active, and a pool in TIDYING has size 0") {
    static ex_worker worker;
    open_pool(1, 1, NULL);
    ex_worker_init(&worker, &the.pool->host, NULL);
    ex_pool_link_worker_locked(the.pool, &worker);
    check_equal(ex_pool_get_stats(the.pool).active, 1, "active, with a worker yet to start");
    ex_worker_unlock(&worker);
    const ex_run_state states[] = {EX_SHUTDOWN, EX_STOP, EX_TIDYING, EX_TERMINATED};
    for (size_t i = 0; i < 4; i++) {
        stage_state(the.pool, states[i]);
        const ex_pool_stats stats = ex_pool_get_stats(the.pool);
        check_equal(stats.state, states[i], "the state");
        check_equal(stats.pool_size, i < 2, "pool_size %s, with a worker still in the set",
                    i < 2 ? "before TIDYING" : "from TIDYING on");
    }
    ex_pool_unlink_worker_locked(the.pool, &worker);
    close_pool();
}
