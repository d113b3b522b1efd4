/* Adding a worker while everything else moves or fails. */
#include "04-execute/tests/staging.h"

static test_factory factory;
static probe queued;

TEST(shutdown_sees_the_worker_or_the_worker_sees_it, .points = 1, .rule = "ADD-3 ADD-2",
     .hint = "start-worker",
     .claim = "A worker with a first task is in the set before a shutdown, or is refused") {
    ex_pool *const pool = make_pool_without_exit(1, 1, &factory);
    request ask = {.add = ex_pool_start_worker, .with_task = true};
    actor *const adder = spawn_request("adder", pool, &ask);
    pthread_mutex_lock(&pool->main_lock);
    ex_ctl_advance(&pool->ctl, EX_SHUTDOWN);
    const bool in_the_set = pool->size == 1;
    pthread_mutex_unlock(&pool->main_lock);
    wake_idle_workers(pool);
    join(adder);
    check_status(ask.status, in_the_set ? EX_OK : EX_REJECTED,
                 "starting a worker that the shutdown %s in the set",
                 in_the_set ? "found" : "did not find");
    check_pool(pool, 0, 0, "after the shutdown");
    check_ctl(atomic_load(&pool->ctl), EX_SHUTDOWN, 0, "ctl after the shutdown");
    check_equal(stand_in_attempts().calls, 0, "the calls of try_terminate from start_worker");
    finish_pool(pool);
    check_promise(&ask.task, ask.status, "the first task");
}

/* Asks for a worker with no first task, and moves the state on while the factory runs. */
static ex_status add_across(ex_pool *pool, test_factory *slow, ex_run_state state) {
    request ask = {.add = ex_pool_add_worker};
    checkpoint_arm(&slow->inside);
    actor *const adder = spawn_request("adder", pool, &ask);
    checkpoint_await(&slow->inside);
    stage_state(pool, state);
    checkpoint_release(&slow->inside);
    join(adder);
    return ask.status;
}

TEST(worker_with_no_task_joins_in_shutdown_but_not_in_stop, .points = 1, .rule = "ADD-3",
     .hint = "start-worker", .claim = "The second look at the state tells SHUTDOWN from STOP") {
    ex_pool *const draining = make_pool_without_exit(1, 1, &factory);
    put_in_queue(draining, &queued);
    check_status(add_across(draining, &factory, EX_SHUTDOWN), EX_OK,
                 "adding a worker with no first task across a move to SHUTDOWN");
    check_ran(&queued, "the queued task");
    check_equal(tally_get(&factory.asked), 1, "the number of calls to the factory");
    finish_pool(draining);

    static test_factory second;
    ex_pool *const stopping = make_pool_without_exit(1, 1, &second);
    check_status(add_across(stopping, &second, EX_STOP), EX_REJECTED,
                 "adding a worker with no first task across a move to STOP");
    check_pool(stopping, 0, 0, "after the refusal");
    finish_pool(stopping);
}

/* The factory would refuse, so a call that fails before asking it lacked memory. */
static void check_want_of_memory_is_handled(void) {
    test_factory barren = {0};
    ex_pool *const pool = make_pool_without_exit(1, 1, &barren);
    tally_set(&barren.refusals, ALWAYS);
    put_in_queue(pool, &queued);
    stage_state(pool, EX_SHUTDOWN);
    arm_faults();
    const ex_status status = ex_pool_ensure_worker(pool);
    disarm_faults();
    if (sim_fault_fired() && status != EX_OK) {
        if (tally_get(&barren.asked) == 0)
            check_status(status, EX_NO_MEMORY, "ensuring a worker when an allocation fails");
        check_tried_to_terminate(pool, "a place was given back for want of memory");
    }
    finish_pool(pool);
}

TEST(start_worker_survives_each_failure, .points = 1, .rule = "ADD-4", .hint = "roll-back",
     .faults = true, .claim = "Whichever allocation or thread start fails, everything is undone") {
    ex_pool *const pool = make_pool_without_exit(1, 1, &factory);
    request ask = {.add = ex_pool_start_worker, .with_task = true, .pool = pool};
    arm_faults();
    make_request(&ask);
    disarm_faults();
    if (sim_fault_fired())
        check(ask.status == EX_NO_MEMORY || ask.status == EX_NO_THREAD,
              "Memory or a thread was lacking, but start_worker said \"%s\".",
              ex_status_text(ask.status));
    else
        check_status(ask.status, EX_OK, "starting a worker");
    check_pool(pool, ask.status == EX_OK ? 1 : 0, 0, "after the attempt");
    finish_pool(pool);
    check_promise(&ask.task, ask.status, "the first task");
    if (!sim_fault_fired())
        check_want_of_memory_is_handled();
}

TEST(roll_back_is_safe_beside_other_threads, .points = 1, .rule = "ADD-4 ADD-2",
     .hint = "roll-back",
     .claim = "A roll-back gives back its own place only, and changes the set under the lock") {
    ex_pool *const pool = make_pool_without_exit(2, EX_MAX_WORKERS, &factory);
    request asks[2] = {{.add = ex_pool_start_worker}, {.add = ex_pool_start_worker}};
    tally_set(&factory.failed_starts, 1);
    pthread_mutex_lock(&pool->settings_lock); /* as a setter would */
    actor *const one = spawn_request("adder-1", pool, &asks[0]);
    actor *const other = spawn_request("adder-2", pool, &asks[1]);
    settle();
    check(tally_get(&factory.asked) == 0, "The factory was read while a setter held its lock.");
    pthread_mutex_unlock(&pool->settings_lock);
    wake_idle_workers(pool);
    join(one);
    join(other);
    check_pool(pool, 1, 0, "after one of two racing starts failed");
    finish_pool(pool);
}

static ex_status prestart(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    (void)first_task;
    (void)bound;
    return ex_pool_prestart_one(pool) ? EX_OK : EX_REJECTED;
}

static ex_status prestart_all(ex_pool *pool, const ex_task *first_task, ex_bound bound) {
    (void)first_task;
    (void)bound;
    return ex_pool_prestart_all(pool) > 0 ? EX_OK : EX_REJECTED;
}

TEST(ensure_worker_is_content_with_a_worker_from_elsewhere, .points = 1, .rule = "EXEC-7 EXEC-5",
     .hint = "ensure", .claim = "A failed start is no error if another worker came meanwhile") {
    ex_pool *const pool = make_pool_without_exit(0, 2, &factory);
    request ask = {.add = ensure};
    tally_set(&factory.refusals, 1);
    checkpoint_arm(&factory.inside);
    actor *const adder = spawn_request("adder", pool, &ask);
    checkpoint_await(&factory.inside);
    must_add_worker(pool, &queued);
    checkpoint_release(&factory.inside);
    join(adder);
    check_status(ask.status, EX_OK, "ensuring a worker while another thread started one");
    finish_pool(pool);
}

static void check_makes_amends(request ask, test_factory *slow, const char *after) {
    ex_pool *const pool = make_pool_without_exit(1, 1, slow);
    tally_set(&slow->refusals, ALWAYS);
    checkpoint_arm(&slow->inside);
    actor *const adder = spawn_request("adder", pool, &ask);
    checkpoint_await(&slow->inside);
    stage_shutdown(pool);
    checkpoint_release(&slow->inside);
    join(adder);
    check_tried_to_terminate(pool, after);
    finish_pool(pool);
}

TEST(ensure_and_prestart_make_amends_too, .points = 1, .rule = "ADD-4 PRE-1", .hint = "amends",
     .claim = "Whoever gives a place back tries to terminate") {
    static test_factory slow[3];
    check_makes_amends((request){.add = ensure}, &slow[0], "ensure_worker gave its place back");
    check_makes_amends((request){.add = prestart}, &slow[1], "prestart_one gave its place back");
    check_makes_amends((request){.add = prestart_all}, &slow[2], "prestart_all gave a place back");
}
