/* Live settings beside workers that come and go, and at their limits. */
#include "12-tuning/tests/tuned.h"

TEST(a_worker_going_idle_misses_no_resize, .points = 1, .rule = "DYN-2 WRK-1", .hint = "shrinking",
     .weak_memory = true, .claim = "Workers that end their tasks during a resize still obey it") {
    open_pool(2, 2, NULL);
    submit_gated(2);
    latch_open(&the.gate);
    must_resize(1, 1);
    check_pool(the.pool, 1, 0, "after cutting max to 1");
    close_pool();
}

static void prestart(void *pool) {
    ex_pool_prestart_one(pool);
}

TEST(a_new_worker_misses_no_resize, .points = 1, .rule = "DYN-1 DYN-2", .hint = "shrinking",
     .claim = "A worker that is added during a resize still obeys it") {
    open_pool(2, 2, NULL);
    submit_gated(1);
    actor *const adder = spawn("adder", prestart, the.pool);
    must_resize(1, 1);
    join(adder);
    check_pool(the.pool, 1, 0, "after cutting max to 1");
    close_pool();
}

TEST(a_worker_going_idle_misses_no_keep_alive, .points = 1, .rule = "DYN-3 WRK-1",
     .hint = "keep-alive", .clock = VIRTUAL_TIME, .weak_memory = true,
     .claim = "A worker that ends its task as the keep-alive falls to 0 retires") {
    open_pool(0, 1, NULL);
    submit_gated(1);
    latch_open(&the.gate);
    check_status(ex_pool_set_keep_alive(the.pool, ex_seconds(0)), EX_OK, "a keep-alive of 0");
    check_pool(the.pool, 0, 0, "with a keep-alive of 0");
    close_pool();
}

static int tune_own_pool(void *unused) {
    (void)unused;
    must_resize(0, 1);
    check_status(ex_pool_set_keep_alive(the.pool, ex_seconds(5)), EX_OK, "a task's keep-alive");
    check_status(ex_pool_set_core_times_out(the.pool, true), EX_OK, "a task's core time-out");
    check(!ex_is_interrupted(), "A task that tuned its own pool was interrupted.");
    note("tuned");
    return 0;
}

TEST(a_task_may_tune_its_own_pool, .points = 2, .rule = "DYN-1 WRK-2", .hint = "shrinking",
     .claim = "A task that changes its own pool's settings is not interrupted") {
    open_pool(1, 1, NULL);
    ex_pool_execute(the.pool, (ex_task){.run = tune_own_pool});
    settle();
    check_text(journal(), "tuned", "the task's progress");
    close_pool();
}

TEST(only_a_rise_in_core_starts_workers, .points = 1, .rule = "DYN-1", .hint = "growing",
     .claim = "A resize starts no more workers than core rose by, and none beyond the new core") {
    open_pool(4, 8, NULL);
    for (size_t i = 0; i < 4; i++) {
        the.tasks[i].gate = &the.gate;
        ex_queue_offer_until(the.pool->queue, probe_task(&the.tasks[i]), EX_NO_WAIT);
    }
    must_resize(3, 8);
    check_pool(the.pool, 0, 4, "after lowering core");
    must_resize(4, 8);
    check_pool(the.pool, 1, 3, "after raising core by 1");
    must_resize(0, 8);
    must_resize(2, 8);
    check_pool(the.pool, 2, 2, "after raising core from 0 to 2 with one worker busy");
    must_resize(2, 2);
    must_resize(3, 3);
    check_pool(the.pool, 3, 1, "after raising core past the old max");
    ex_pool_shutdown(the.pool);
    must_resize(4, 4);
    check_pool(the.pool, 4, 0, "after raising core in SHUTDOWN, with a task still queued");
    close_pool();
}

TEST(a_resize_stands_though_no_thread_starts, .points = 1, .rule = "DYN-1 TASK-3 TASK-2",
     .hint = "growing", .faults = true,
     .claim = "A resize whose workers cannot start still succeeds, and loses no task") {
    static test_factory factory;
    the.pool = make_pool((ex_pool_config){.core_size = 1, .thread_factory = factory_of(&factory)});
    submit_gated(3);
    tally_set(&factory.refusals, ALWAYS);
    must_resize(3, 3);
    check_sizes(3, 3, "after a resize whose worker was refused");
    check_equal(tally_get(&factory.asked) - 1, 1, "the resize's calls of a factory that refuses");
    tally_set(&factory.refusals, 0);
    arm_faults();
    must_resize(4, 4);
    disarm_faults();
    check_sizes(4, 4, "after a resize");
    check_all_run_undisturbed();
    close_pool();
}

TEST(settings_have_limits_in_every_state, .points = 1, .rule = "DYN-3 DYN-5 KEEP-2",
     .hint = "two-settings",
     .claim = "Setters refuse bad values and change nothing, also after termination") {
    open_pool(1, 1, ex_array_queue_new(2));
    ex_pool_shutdown(the.pool);
    check_status(ex_pool_set_queue_capacity(the.pool, 5), EX_UNSUPPORTED,
                 "resizing an array queue");
    check_status(ex_pool_set_keep_alive(the.pool, ex_nanos(-1)), EX_INVALID, "a keep-alive of -1");
    check_equal(atomic_load(&the.pool->keep_alive_ns), ex_seconds(10).ns, "the keep-alive");
    check_status(ex_pool_set_keep_alive(the.pool, ex_nanos(0)), EX_OK, "a keep-alive of 0");
    check_status(ex_pool_set_core_times_out(the.pool, false), EX_OK,
                 "keeping core, with a keep-alive of 0");
    check_status(ex_pool_set_keep_alive(the.pool, ex_nanos(1)), EX_OK, "a keep-alive of 1 ns");
    check_status(ex_pool_set_core_times_out(the.pool, true), EX_OK, "letting core time out");
    check_status(ex_pool_set_keep_alive(the.pool, ex_nanos(-1)), EX_INVALID, "a keep-alive of -1");
    check_status(ex_pool_set_keep_alive(the.pool, ex_nanos(INT64_MAX)), EX_OK, "a huge keep-alive");
    must_resize(2, 2);
    check_pool(the.pool, 0, 0, "after resizing a terminated pool");
    close_pool();
}
