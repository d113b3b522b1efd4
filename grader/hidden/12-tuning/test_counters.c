/* The counters of a pool in motion, and what they show of two of Java's traps. */
#include "12-tuning/tests/tuned.h"

static void grow_and_submit(void *unused) {
    (void)unused;
    atomic_store(&the.pool->sizes, ex_pool_sizes_pack((ex_pool_sizes){2, 2}));
    must_execute(the.pool, &the.tasks[0]);
    must_execute(the.pool, &the.tasks[1]);
}

TEST(stats_of_a_moving_pool_make_sense, .points = 2, .rule = "STAT-1", .hint = "leaving",
     .claim = "Stats never show half of a resize, or more busy workers than there are") {
    open_pool(1, 1, NULL);
    actor *const grower = spawn("grower", grow_and_submit, NULL);
    for (int32_t i = 0; i < 3; i++) {
        const ex_pool_stats now = ex_pool_get_stats(the.pool);
        check(now.core_size == now.max_size, "Stats show core %d and max %d, which never were.",
              now.core_size, now.max_size);
        check(now.active <= now.pool_size && now.pool_size <= now.largest_size,
              "Stats show %d active of %d workers, and a largest size of %d.", now.active,
              now.pool_size, now.largest_size);
    }
    join(grower);
    close_pool();
}

static int wait_at_gate(void *context, const ex_task *task, int failure) {
    (void)task;
    latch_await(context);
    return failure;
}

TEST(a_hand_off_pool_rejects_until_its_worker_is_back, .points = 1, .rule = "STAT-4 SQ-2",
     .hint = "counters",
     .claim = "A worker is active, and takes no task, until its after hook has returned") {
    the.pool = make_pool((ex_pool_config){.core_size = 1,
                                          .queue = ex_synchronous_queue_new(),
                                          .hooks = {.after = wait_at_gate, .context = &the.gate}});
    must_execute(the.pool, &the.tasks[0]);
    settle();
    check_equal(tally_get(&the.tasks[0].finished), 1, "the number of runs of the first task");
    submit_rejected(1);
    const ex_pool_stats stats = ex_pool_get_stats(the.pool);
    check_equal(stats.active, 1, "active");
    check_equal((int64_t)stats.rejected, 1, "rejected");
    close_pool();
}

/* For a pool with four tasks, of which none has ended. */
static void check_counts_in_64_bits(void) {
    const int64_t many = INT64_C(1) << 40U;
    pthread_mutex_lock(&the.pool->main_lock);
    the.pool->completed = (uint64_t)many;
    pthread_mutex_unlock(&the.pool->main_lock);
    atomic_store(&the.pool->rejected, (uint64_t)many);
    const ex_pool_stats stats = ex_pool_get_stats(the.pool);
    check_equal((int64_t)stats.completed, many, "completed, after 2^40 tasks");
    check_equal((int64_t)stats.task_count, many + 4, "task_count, after 2^40 tasks");
    check_equal((int64_t)stats.rejected, many, "rejected, after 2^40 rejections");
}

TEST(an_unbounded_queue_hides_behind_a_low_load, .points = 1, .rule = "STAT-3 EXEC-5",
     .hint = "counters",
     .claim = "Core 0 with an unbounded queue has one worker, whatever max is") {
    open_pool(0, 50, NULL);
    submit_gated(4);
    const ex_pool_stats stats = ex_pool_get_stats(the.pool);
    check_equal(stats.pool_size, 1, "pool_size");
    check_equal(stats.load_percent, 2, "load_percent, with 1 of at most 50 workers busy");
    check_equal((int64_t)stats.queued, 3, "queued");
    check(stats.queue_capacity == EX_UNBOUNDED, "queue_capacity is not EX_UNBOUNDED.");
    check_counts_in_64_bits();
    close_pool();
}
