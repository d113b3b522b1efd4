/* Steps 2 to 4: live settings. */
#include "12-tuning/tests/tuned.h"

TEST(resize_moves_both_sizes_at_once, .points = 2, .rule = "DYN-1 DYN-2", .hint = "resize",
     .claim = "Resize takes any valid pair, whatever the old one, and refuses any other") {
    open_pool(2, 4, NULL);
    const int32_t good[][2] = {{8, 9}, {0, 1}, {EX_MAX_WORKERS, EX_MAX_WORKERS}, {3, 5}};
    for (size_t i = 0; i < 4; i++) {
        must_resize(good[i][0], good[i][1]);
        check_sizes(good[i][0], good[i][1], "after a resize");
        check_pool(the.pool, 0, 0, "after resizing a pool with no task");
    }
    const int32_t bad[][2] = {{-1, 4}, {0, 0}, {5, 4}, {1, -1}, {0, EX_MAX_WORKERS + 1}};
    for (size_t i = 0; i < 5; i++) {
        check_status(ex_pool_resize(the.pool, bad[i][0], bad[i][1]), EX_INVALID,
                     "resizing to core %d, max %d", bad[i][0], bad[i][1]);
        check_sizes(3, 5, "after a resize that was refused");
    }
    close_pool();
}

TEST(a_larger_core_starts_workers_for_the_queue, .points = 3, .rule = "DYN-1 DYN-2",
     .hint = "growing", .claim = "Raising core starts a worker a queued task; raising max, none") {
    open_pool(1, 1, NULL);
    submit_gated(4);
    must_resize(1, 8);
    check_pool(the.pool, 1, 3, "after raising max alone");
    must_resize(3, 8);
    check_pool(the.pool, 3, 1, "after raising core by 2 with 3 tasks queued");
    must_resize(8, 8);
    check_pool(the.pool, 4, 0, "after raising core by 5 with 1 task queued");
    check_all_run_undisturbed();
    close_pool();
}

TEST(a_smaller_max_retires_workers_at_once, .points = 3, .rule = "DYN-2", .hint = "shrinking",
     .claim = "Workers beyond a new max retire now if idle, and otherwise after their task") {
    open_idle_pool(3);
    submit_gated(2);
    must_resize(1, 3);
    settle();
    must_resize(1, 1);
    check_pool(the.pool, 2, 0, "after cutting max to 1 with two workers busy and one idle");
    check_all_run_undisturbed();
    check_pool(the.pool, 1, 0, "once their tasks have ended");
    close_pool();
}

TEST(a_smaller_core_retires_workers_after_the_keep_alive, .points = 2, .rule = "DYN-1 GET-5",
     .hint = "shrinking", .clock = VIRTUAL_TIME,
     .claim = "Workers beyond a new core retire after one keep-alive, however often it is set") {
    open_idle_pool(2);
    for (int32_t i = 0; i < 3; i++) {
        must_resize(1, 2);
        advance(ex_seconds(3));
    }
    check_pool(the.pool, 2, 0, "9 seconds after core was cut, with a keep-alive of 10");
    advance(ex_seconds(1));
    check_pool(the.pool, 1, 0, "one keep-alive after core was cut");
    close_pool();
}

static void resize_to_equal(void *size) {
    const int32_t both = *(int32_t *)size;
    must_resize(both, both);
}

TEST(racing_resizes_are_never_mixed, .points = 3, .rule = "DYN-1", .hint = "resize",
     .claim = "Nobody sees the core of one resize with the max of another") {
    static int32_t small = 1;
    static int32_t large = 9;
    open_pool(4, 4, NULL);
    actor *const shrinker = spawn("shrinker", resize_to_equal, &small);
    actor *const grower = spawn("grower", resize_to_equal, &large);
    for (int32_t i = 0; i < 4; i++) {
        const ex_pool_sizes sizes = ex_pool_get_sizes(the.pool);
        check(sizes.core == sizes.max, "The pool has core %u and max %u, which nobody asked for.",
              sizes.core, sizes.max);
    }
    join(shrinker);
    join(grower);
    const int32_t winner = ex_pool_get_sizes(the.pool).core == 1 ? small : large;
    check_sizes(winner, winner, "after both resizes");
    close_pool();
}

TEST(a_new_keep_alive_reaches_idle_workers, .points = 3, .rule = "DYN-3", .hint = "keep-alive",
     .clock = VIRTUAL_TIME,
     .claim = "A longer or shorter keep-alive applies to a worker that is already waiting") {
    open_pool(0, 1, NULL);
    must_execute(the.pool, &the.tasks[0]);
    advance(ex_seconds(5));
    check_status(ex_pool_set_keep_alive(the.pool, ex_seconds(60)), EX_OK, "a longer keep-alive");
    advance(ex_seconds(15));
    check_pool(the.pool, 1, 0, "after 20 idle seconds, with the keep-alive raised to 60");
    check_status(ex_pool_set_keep_alive(the.pool, ex_seconds(19)), EX_OK, "a shorter keep-alive");
    check_pool(the.pool, 0, 0, "after 20 idle seconds, with the keep-alive cut to 19");
    close_pool();
}

TEST(core_workers_can_be_told_to_time_out, .points = 2, .rule = "DYN-3 KEEP-2",
     .hint = "keep-alive", .clock = VIRTUAL_TIME,
     .claim = "Idle core workers retire once they are allowed to, and stay once they are not") {
    open_idle_pool(1);
    check_status(ex_pool_set_core_times_out(the.pool, true), EX_OK, "letting core time out");
    advance(ex_seconds(9));
    check_status(ex_pool_set_core_times_out(the.pool, false), EX_OK, "keeping core");
    advance(ex_seconds(60));
    check_pool(the.pool, 1, 0, "while core workers are kept");
    check_status(ex_pool_set_core_times_out(the.pool, true), EX_OK, "letting core time out");
    advance(ex_seconds(10));
    check_pool(the.pool, 0, 0, "one keep-alive after core workers were allowed to time out");
    ex_pool_prestart_one(the.pool);
    settle();
    check_status(ex_pool_set_keep_alive(the.pool, ex_seconds(1)), EX_OK, "a shorter keep-alive");
    advance(ex_seconds(1));
    check_pool(the.pool, 0, 0, "a second after an idle core worker's keep-alive was cut to that");
    close_pool();
}

static void let_core_time_out(void *status) {
    *(ex_status *)status = ex_pool_set_core_times_out(the.pool, true);
}

TEST(core_never_times_out_with_no_keep_alive, .points = 3, .rule = "KEEP-2 DYN-3",
     .hint = "two-settings",
     .claim = "Of a keep-alive of 0 and a core that times out, just one of two racing calls wins") {
    ex_status timing_out = EX_OK;
    open_pool(1, 1, NULL);
    actor *const rival = spawn("rival", let_core_time_out, &timing_out);
    const ex_status zeroing = ex_pool_set_keep_alive(the.pool, ex_seconds(0));
    join(rival);
    check_status(timing_out, zeroing == EX_OK ? EX_INVALID : EX_OK,
                 "letting core time out, beside a call that %s the keep-alive to 0",
                 zeroing == EX_OK ? "set" : "failed to set");
    check_equal(atomic_load(&the.pool->core_times_out), timing_out == EX_OK, "core_times_out");
    check_equal(atomic_load(&the.pool->keep_alive_ns), zeroing == EX_OK ? 0 : ex_seconds(10).ns,
                "the keep-alive");
    close_pool();
}

TEST(the_policy_can_be_replaced_under_a_submitter, .points = 2, .rule = "DYN-4", .hint = "replace",
     .claim = "A rejection gets the old policy or the new one, and later ones get the new") {
    static submission racing;
    static probe later;
    open_pool(1, 1, ex_synchronous_queue_new());
    submit_gated(1);
    actor *const submitter = spawn_execute("submitter", the.pool, &racing);
    ex_pool_set_policy(the.pool, ex_discard_policy);
    join(submitter);
    check_promise(&racing.task, racing.status, "the task that raced with the change");
    must_execute(the.pool, &later);
    check_equal(tally_get(&later.dropped), 1, "the number of drops under the discard policy");
    ex_pool_set_policy(the.pool, (ex_policy){0});
    submit_rejected(1);
    close_pool();
}

TEST(the_factory_can_be_replaced_under_a_submitter, .points = 2, .rule = "DYN-4", .hint = "replace",
     .claim = "Threads that start after the change come from the new factory") {
    static submission racing;
    static test_factory factory;
    open_pool(2, 2, NULL);
    actor *const submitter = spawn_execute("submitter", the.pool, &racing);
    check_status(ex_pool_set_thread_factory(the.pool, factory_of(&factory)), EX_OK,
                 "setting a factory");
    join(submitter);
    check_status(ex_pool_set_thread_factory(the.pool, (ex_thread_factory){0}), EX_INVALID,
                 "setting a factory with no function");
    const int64_t asked = tally_get(&factory.asked);
    submit_gated(1);
    check_equal(tally_get(&factory.asked) - asked, 1,
                "the new factory's calls for the next thread");
    close_pool();
}

TEST(the_queue_can_be_resized_without_loss, .points = 2, .rule = "DYN-5", .hint = "replace",
     .claim = "A capacity below the backlog loses no task, and makes the pool grow") {
    open_pool(1, 2, ex_linked_queue_new(8));
    submit_gated(4);
    check_status(ex_pool_set_queue_capacity(the.pool, 0), EX_INVALID, "a capacity of 0");
    check_status(ex_pool_set_queue_capacity(the.pool, 1), EX_OK, "a capacity of 1");
    submit_gated(1);
    check_pool(the.pool, 2, 3, "after a task has found the queue too full");
    submit_rejected(1);
    check_status(ex_pool_set_queue_capacity(the.pool, 4), EX_OK, "a capacity of 4");
    submit_gated(1);
    check_all_run_undisturbed();
    close_pool();
}
