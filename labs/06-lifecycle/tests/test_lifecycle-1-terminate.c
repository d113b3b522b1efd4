/* Steps 1 to 3: the state, and try_terminate. These tests set ctl by hand, in place of shutdown. */
#include <string.h>

#include "06-lifecycle/tests/scene.h"

static scene the;

TEST(state_reads_the_ctl_word, .points = 1, .rule = "LIFE-1", .hint = "state",
     .claim = "The state is the one in the ctl word, whatever the count") {
    const ex_run_state states[] = {EX_RUNNING, EX_SHUTDOWN, EX_STOP, EX_TIDYING, EX_TERMINATED};
    scene_open(&the, (ex_pool_config){0});
    for (size_t i = 0; i < sizeof states / sizeof *states; i++) {
        for (uint32_t count = 0; count <= 3; count += 3) {
            atomic_store(&the.pool->ctl, ex_ctl_pack(states[i], count));
            check_bits((uint32_t)ex_pool_state(the.pool), (uint32_t)states[i],
                       "the state of a pool in %s with %u workers", ex_run_state_text(states[i]),
                       count);
        }
    }
    ex_executor_release(&the.pool->executor);
}

TEST(try_terminate_leaves_a_running_pool_alone, .points = 2, .rule = "LIFE-4",
     .hint = "when-to-terminate",
     .claim = "On a RUNNING pool, try_terminate changes nothing and takes no lock") {
    scene_open(&the, (ex_pool_config){0});
    checkpoint_arm(&spy_of(the.pool)->after_seen_empty);
    pthread_mutex_lock(&the.pool->main_lock);
    actor *const caller = scene_spawn_try_terminate(&the, "caller");
    scene_check_state(&the, EX_RUNNING, "after try_terminate on an idle pool");
    check(tally_get(&spy_of(the.pool)->after_seen_empty.arrivals) == 0,
          "try_terminate asked a RUNNING pool's queue for its size, which may take a lock.");
    check(has_finished(caller), "try_terminate waits for the main lock of a RUNNING pool.");
    pthread_mutex_unlock(&the.pool->main_lock);
    join(caller);
    ex_executor_release(&the.pool->executor);
}

TEST(try_terminate_ends_an_empty_pool, .points = 3, .rule = "LIFE-4 LIFE-6",
     .hint = "when-to-terminate",
     .claim = "A pool in SHUTDOWN with no task and no worker terminates, once") {
    scene_open(&the, (ex_pool_config){0});
    stage_state(the.pool, EX_SHUTDOWN);
    ex_pool_try_terminate(the.pool);
    scene_check_state(&the, EX_TERMINATED, "after try_terminate");
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}

TEST(try_terminate_ignores_the_queue_in_stop, .points = 1, .rule = "LIFE-4",
     .hint = "when-to-terminate",
     .claim = "A pool in STOP with no worker terminates, whatever is in its queue") {
    scene_open(&the, (ex_pool_config){0});
    scene_enqueue(&the, 1);
    stage_state(the.pool, EX_STOP);
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}

TEST(try_terminate_waits_for_the_count, .points = 2, .rule = "LIFE-4 CTL-3",
     .hint = "when-to-terminate",
     .claim = "A place in the count keeps the pool open, even with no worker in the set") {
    scene_open(&the, (ex_pool_config){0});
    atomic_store(&the.pool->ctl, ex_ctl_pack(EX_SHUTDOWN, 1));
    ex_pool_try_terminate(the.pool);
    scene_check_state(&the, EX_SHUTDOWN, "with a count of 1");
    stage_state(the.pool, EX_STOP);
    ex_pool_try_terminate(the.pool);
    scene_check_state(&the, EX_STOP, "with a count of 1");
    ex_ctl_decrement(&the.pool->ctl);
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}

TEST(try_terminate_waits_for_a_hold, .points = 1, .rule = "LIFE-11", .hint = "when-to-terminate",
     .claim = "The pool outlasts a hold that was taken before the queue was emptied") {
    scene_open(&the, (ex_pool_config){.core_size = 1});
    scene_enqueue(&the, 1);
    atomic_store(&the.pool->ctl, ex_ctl_pack(EX_SHUTDOWN, 1));
    actor *const rival = scene_spawn_try_terminate(&the, "rival");
    atomic_fetch_add(&the.pool->holds, 1);
    ex_queue_empty_into(the.pool->queue, NULL, NULL);
    ex_ctl_decrement(&the.pool->ctl);
    join(rival);
    ex_pool_try_terminate(the.pool);
    scene_check_state(&the, EX_SHUTDOWN, "while pool->holds is 1");
    stage_state(the.pool, EX_STOP);
    ex_pool_try_terminate(the.pool);
    scene_check_state(&the, EX_STOP, "while pool->holds is still 1");
    atomic_fetch_sub(&the.pool->holds, 1);
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}

TEST(racing_threads_run_the_hook_once, .points = 3, .rule = "LIFE-6", .hint = "one-winner",
     .claim = "Of several threads that find the pool finished, just one runs the hook") {
    scene_open(&the, (ex_pool_config){0});
    stage_state(the.pool, EX_SHUTDOWN);
    actor *const rival = scene_spawn_try_terminate(&the, "rival");
    ex_pool_try_terminate(the.pool);
    join(rival);
    scene_end(&the);
}

static tally reserved;

static void check_nobody_reserved(scene *self) {
    check(tally_get(&reserved) == 0 && worker_count(self->pool) == 0,
          "The pool went to TIDYING although a worker had just been reserved.");
}

TEST(a_late_reservation_keeps_the_pool_open, .points = 2, .rule = "LIFE-4 LIFE-6",
     .hint = "one-winner", .claim = "The move to TIDYING fails if the count has risen meanwhile") {
    the.in_hook = check_nobody_reserved;
    scene_open(&the, (ex_pool_config){0});
    stage_state(the.pool, EX_SHUTDOWN);
    actor *const finisher = scene_spawn_try_terminate(&the, "finisher");
    const bool won = ex_ctl_try_increment(&the.pool->ctl, ex_ctl_pack(EX_SHUTDOWN, 0));
    tally_set(&reserved, won);
    join(finisher);
    if (won) {
        scene_check_state(&the, EX_SHUTDOWN, "after a worker was reserved");
        tally_set(&reserved, 0);
        ex_ctl_decrement(&the.pool->ctl);
        ex_pool_try_terminate(the.pool);
    }
    scene_end(&the);
}

static void check_tidying_and_unlocked(scene *self) {
    check(sim_locks_held() == 0, "The terminated hook was called with a mutex held.");
    ex_pool_try_terminate(self->pool);
    scene_check_state(self, EX_TIDYING, "inside the terminated hook");
}

TEST(the_hook_runs_in_tidying_with_no_lock, .points = 2, .rule = "LIFE-6 LIFE-1", .hint = "hook",
     .claim = "The terminated hook runs in TIDYING, with no lock held, and may call the pool") {
    the.in_hook = check_tidying_and_unlocked;
    scene_open(&the, (ex_pool_config){0});
    stage_state(the.pool, EX_SHUTDOWN);
    ex_pool_try_terminate(the.pool);
    check(!ex_is_interrupted(), "The caller's interrupt flag was clear, and is now set.");
    scene_end(&the);
}

static void check_flag_is_clear(scene *self) {
    (void)self;
    check(!ex_is_interrupted(), "The terminated hook began with the interrupt flag set.");
}

TEST(the_hook_starts_with_the_flag_clear, .points = 2, .rule = "LIFE-6", .hint = "hook",
     .claim = "The terminated hook does not see the thread's interrupt, which is kept for later") {
    the.in_hook = check_flag_is_clear;
    scene_open(&the, (ex_pool_config){0});
    stage_state(the.pool, EX_STOP);
    ex_thread_interrupt(ex_thread_current());
    ex_pool_try_terminate(the.pool);
    check(ex_clear_interrupt(), "The caller's interrupt flag was not put back after the hook.");
    scene_end(&the);
}

static void check_one_idle_dummy_is_woken(void) {
    const char *const woken = scene_try_on_dummies(&the, "bniib", ex_pool_try_terminate);
    check(strcmp(woken, "bnIib") == 0 || strcmp(woken, "bniIb") == 0,
          "In %s, try_terminate should interrupt just one idle worker, but " DUMMY_KEY " are %s.",
          ex_run_state_text(run_state(the.pool)), woken);
}

TEST(try_terminate_wakes_one_idle_worker, .points = 2, .rule = "LIFE-5", .hint = "chain",
     .claim = "When only workers are left, try_terminate interrupts one, and an idle one") {
    scene_open(&the, (ex_pool_config){.core_size = 5});
    stage_state(the.pool, EX_SHUTDOWN);
    check_one_idle_dummy_is_woken();
    check_text(scene_try_on_dummies(&the, "bn", ex_pool_try_terminate), "bn", DUMMY_KEY);
    scene_enqueue(&the, 1);
    check_text(scene_try_on_dummies(&the, "ii", ex_pool_try_terminate), "ii",
               "with a task still queued, " DUMMY_KEY);
    stage_state(the.pool, EX_STOP);
    check_one_idle_dummy_is_woken();
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}

TEST(the_wake_up_passes_down_the_chain, .points = 3, .rule = "LIFE-5", .hint = "chain",
     .claim = "One try_terminate is enough to send every sleeping worker home") {
    scene_open(&the, (ex_pool_config){.core_size = 3});
    ex_pool_prestart_all(the.pool);
    settle();
    stage_state(the.pool, EX_SHUTDOWN);
    ex_pool_try_terminate(the.pool);
    scene_end(&the);
}
