/* Step 1: checking a config, and who owns the queue. */
#include "04-execute/tests/staging.h"

TEST(create_makes_a_running_pool_with_no_thread, .points = 1, .rule = "EXEC-1", .hint = "create",
     .claim = "A new pool is RUNNING, has no worker yet, and is ready to host one") {
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 2, .max_size = 5});
    check_ctl(atomic_load(&pool->ctl), EX_RUNNING, 0, "a new pool's ctl");
    check_equal(sim_live_threads(), 1, "the number of threads after creating a pool");
    check_equal(ex_pool_get_sizes(pool).core, 2, "the core size");
    check_equal(ex_pool_get_sizes(pool).max, 5, "the max size");
    check(pool->host.get_task == ex_pool_get_task, "host.get_task is not ex_pool_get_task.");
    check(pool->host.on_exit == ex_pool_worker_exit, "host.on_exit is not ex_pool_worker_exit.");
    check(pool->executor.ops == ex_pool_executor_ops(), "executor.ops is not the pool's table.");
    const ex_thread_factory fallback = ex_pool_get_thread_factory(pool);
    check(fallback.configure != NULL && fallback.context == &pool->names,
          "A config with no thread factory should get the default one, on pool->names.");
    finish_pool(pool);

    static test_factory factory;
    ex_pool *const custom = make_pool((ex_pool_config){.thread_factory = factory_of(&factory)});
    check(ex_pool_get_thread_factory(custom).context == &factory,
          "The config's own thread factory was replaced.");
    finish_pool(custom);
}

static const struct {
    const char *what;
    ex_status expected;
    ex_pool_config config;
} configs[] = {
    {"core 0, max 1 and keep-alive 0", EX_OK, {.max_size = 1}},
    {"core equal to max", EX_OK, {.core_size = 3, .max_size = 3}},
    {"the largest sizes", EX_OK, {.core_size = EX_MAX_WORKERS, .max_size = EX_MAX_WORKERS}},
    {"the longest keep-alive", EX_OK, {.max_size = 1, .keep_alive = {INT64_MAX}}},
    {"core time-out after 1 ns", EX_OK, {.max_size = 1, .keep_alive = {1}, .core_times_out = true}},
    {"core -1", EX_INVALID, {.core_size = -1, .max_size = 1}},
    {"max 0", EX_INVALID, {.max_size = 0}},
    {"max -1", EX_INVALID, {.max_size = -1}},
    {"core above max", EX_INVALID, {.core_size = 3, .max_size = 2}},
    {"max above EX_MAX_WORKERS", EX_INVALID, {.max_size = EX_MAX_WORKERS + 1}},
    {"keep-alive -1", EX_INVALID, {.max_size = 1, .keep_alive = {-1}}},
    {"keep-alive -1, core = max", EX_INVALID, {.core_size = 1, .max_size = 1, .keep_alive = {-1}}},
    {"core time-out with keep-alive 0", EX_INVALID, {.max_size = 1, .core_times_out = true}},
    {"core time-out with keep-alive -1",
     EX_INVALID,
     {.max_size = 1, .keep_alive = {-1}, .core_times_out = true}},
};

/* A queue that is destroyed drops its tasks, which is how these tests see it go. */
static ex_queue *queue_holding(probe *task) {
    ex_queue *const queue = ex_array_queue_new(1);
    check_status(ex_queue_offer_until(queue, probe_task(task), EX_NO_WAIT), EX_OK, "an offer");
    return queue;
}

static void check_nothing_left(const ex_pool *pool, const probe *queued, const char *what) {
    check(pool == NULL, "*pool was not set to NULL after %s.", what);
    check(tally_get(&queued->dropped) == 1, "The queue was not destroyed after %s.", what);
}

static ex_pool garbage;

TEST(create_checks_every_setting, .points = 2, .rule = "EXEC-1 KEEP-2", .hint = "create",
     .claim = "A config outside the stated ranges is invalid, and its queue is destroyed") {
    for (size_t i = 0; i < sizeof configs / sizeof *configs; i++) {
        probe queued = {0};
        ex_pool_config config = configs[i].config;
        config.queue = queue_holding(&queued);
        ex_pool *pool = &garbage;
        check_status(ex_pool_create(&config, &pool), configs[i].expected, "creating a pool with %s",
                     configs[i].what);
        if (configs[i].expected == EX_OK)
            finish_pool(pool);
        else
            check_nothing_left(pool, &queued, configs[i].what);
    }
}

TEST(create_refuses_null_arguments, .points = 1, .rule = "EXEC-1", .hint = "create",
     .claim = "A null queue, config or result pointer is invalid") {
    ex_pool *pool = &garbage;
    check_status(ex_pool_create(&(ex_pool_config){.max_size = 1}, &pool), EX_INVALID,
                 "creating a pool with no queue");
    check(pool == NULL, "*pool was not set to NULL for a config with no queue.");
    pool = &garbage;
    check_status(ex_pool_create(NULL, &pool), EX_INVALID, "creating a pool with no config");
    check(pool == NULL, "*pool was not set to NULL for a null config.");

    probe queued = {0};
    const ex_pool_config config = {.max_size = 1, .queue = queue_holding(&queued)};
    check_status(ex_pool_create(&config, NULL), EX_INVALID, "creating with a null `pool`");
    check_nothing_left(NULL, &queued, "a call with a null `pool`");
}

TEST(create_survives_running_out_of_memory, .points = 1, .rule = "EXEC-1", .hint = "create",
     .faults = true, .claim = "Out of memory, create says so and destroys the queue") {
    probe queued = {0};
    const ex_pool_config config = {.max_size = 1, .queue = queue_holding(&queued)};
    ex_pool *pool = &garbage;
    arm_faults();
    const ex_status status = ex_pool_create(&config, &pool);
    disarm_faults();
    check_status(status, sim_fault_fired() ? EX_NO_MEMORY : EX_OK, "creating a pool");
    if (status == EX_OK)
        finish_pool(pool);
    else
        check_nothing_left(pool, &queued, "running out of memory");
}
