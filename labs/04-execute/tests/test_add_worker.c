/* Steps 4 to 6: adding workers, and undoing it. */
#include "04-execute/tests/staging.h"

static test_factory factory;
static probe first, queued;

TEST(new_worker_runs_its_first_task_and_then_the_queue, .points = 2, .rule = "ADD-2 ADD-3 PRE-2",
     .hint = "start-worker", .claim = "A new worker is counted, is in the set and runs tasks") {
    ex_pool *const pool = make_pool_without_exit(1, 1, &factory);
    first.name = "first";
    queued.name = "queued";
    put_in_queue(pool, &queued);
    check_pool(pool, 0, 1, "before any worker is added");
    const ex_task task = probe_task(&first);
    check_status(ex_pool_start_worker(pool, &task, EX_UP_TO_CORE), EX_OK, "starting a worker");
    check_pool(pool, 1, 0, "after starting a worker");
    check_text(journal(), "first queued", "the tasks that ran");
    check_text(probe_thread(&first), "worker-1", "the name that the factory gave the thread");
    finish_pool(pool);
}

TEST(start_worker_stops_at_its_bound, .points = 1, .rule = "ADD-1", .hint = "reserve",
     .claim = "A worker is refused once the count has reached the bound, core or max") {
    ex_pool *const pool = make_pool_without_exit(1, 2, &factory);
    check_status(ex_pool_start_worker(pool, NULL, EX_UP_TO_CORE), EX_OK, "worker 1 of core 1");
    check_status(ex_pool_start_worker(pool, NULL, EX_UP_TO_CORE), EX_REJECTED,
                 "worker 2 of core 1");
    check_status(ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX), EX_OK, "worker 2 of max 2");
    check_status(ex_pool_start_worker(pool, NULL, EX_UP_TO_CORE), EX_REJECTED,
                 "worker 3 of core 1");
    check_status(ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX), EX_REJECTED, "worker 3 of max 2");
    check_pool(pool, 2, 0, "at max");
    check_equal(tally_get(&factory.asked), 2, "the number of calls to the factory");
    finish_pool(pool);
}

static void check_refused(ex_pool *pool, const ex_task *first_task, const char *when) {
    check_status(ex_pool_start_worker(pool, first_task, EX_UP_TO_MAX), EX_REJECTED,
                 "starting a worker %s", when);
    check_equal(worker_count(pool), 0, "the worker count after a request %s", when);
    check_equal(tally_get(&factory.asked), 0, "the calls to the factory for a request %s", when);
}

TEST(start_worker_obeys_the_state, .points = 1, .rule = "ADD-1", .hint = "reserve",
     .claim = "After a shutdown, a worker starts only to empty the queue") {
    ex_pool *const pool = make_pool_without_exit(1, 2, &factory);
    const ex_task task = probe_task(&first);
    set_ctl(pool, EX_SHUTDOWN, 0);
    check_refused(pool, NULL, "in SHUTDOWN with an empty queue");
    put_in_queue(pool, &queued);
    check_refused(pool, &task, "in SHUTDOWN with a first task");
    for (size_t i = 2; i < STATE_COUNT; i++) {
        set_ctl(pool, states_in_order[i], 0);
        check_refused(pool, NULL, "in STOP or later");
    }
    set_ctl(pool, EX_SHUTDOWN, 1);
    check_status(ex_pool_start_worker(pool, NULL, EX_UP_TO_CORE), EX_REJECTED,
                 "worker 2 of core 1, in SHUTDOWN with a task queued");
    set_ctl(pool, EX_SHUTDOWN, 0);
    check_status(ex_pool_start_worker(pool, NULL, EX_UP_TO_MAX), EX_OK,
                 "starting a worker with no first task in SHUTDOWN, with a task queued");
    check_ran(&queued, "the task queued in SHUTDOWN");
    finish_pool(pool);
}

TEST(racing_requests_fill_the_bound_exactly, .points = 2, .rule = "ADD-2", .hint = "reserve",
     .claim = "Of three racing requests for two places, exactly two succeed") {
    ex_pool *const pool = make_pool_without_exit(2, 2, &factory);
    request asks[3];
    for (size_t i = 0; i < 3; i++)
        asks[i] = (request){.add = ex_pool_start_worker, .pool = pool};
    actor *const second = spawn("adder-2", make_request, &asks[1]);
    actor *const third = spawn("adder-3", make_request, &asks[2]);
    make_request(&asks[0]);
    join(second);
    join(third);
    check_equal((asks[0].status == EX_OK) + (asks[1].status == EX_OK) + (asks[2].status == EX_OK),
                2, "the number of requests that succeeded, with max 2");
    check_pool(pool, 2, 0, "after three racing requests");
    check_equal(tally_get(&factory.asked), 2, "the number of calls to the factory");
    finish_pool(pool);
}

TEST(failed_start_is_rolled_back, .points = 2, .rule = "ADD-4", .hint = "roll-back",
     .claim = "A worker that gets no thread leaves no trace, and its task is the caller's") {
    ex_pool *const pool = make_pool_without_exit(1, 1, &factory);
    const ex_task task = probe_task(&first);
    tally_set(&factory.refusals, 1);
    check_status(ex_pool_start_worker(pool, &task, EX_UP_TO_MAX), EX_NO_THREAD,
                 "starting a worker when the factory refuses");
    check_pool(pool, 0, 0, "after the factory refused");
    tally_set(&factory.failed_starts, 1);
    check_status(ex_pool_start_worker(pool, &task, EX_UP_TO_MAX), EX_NO_THREAD,
                 "starting a worker whose thread cannot start");
    check_pool(pool, 0, 0, "after a thread failed to start");
    finish_pool(pool);
    check_promise(&first, EX_NO_THREAD, "the first task");
}

TEST(shutdown_during_the_factory_call_refuses_the_worker, .points = 2, .rule = "ADD-3 ADD-4",
     .hint = "roll-back",
     .claim = "A worker with a first task does not join a pool that shut down meanwhile") {
    ex_pool *const pool = make_pool_without_exit(1, 1, &factory);
    request ask = {.add = ex_pool_add_worker, .with_task = true};
    checkpoint_arm(&factory.inside);
    actor *const adder = spawn_request("adder", pool, &ask);
    checkpoint_await(&factory.inside);
    check_equal(worker_count(pool), 1, "the worker count while the factory runs");
    stage_shutdown(pool);
    checkpoint_release(&factory.inside);
    join(adder);
    check_status(ask.status, EX_REJECTED, "adding a worker with a first task across a shutdown");
    check_pool(pool, 0, 0, "after the refusal");
    check_tried_to_terminate(pool, "the reserved place was given back");
    finish_pool(pool);
    check_promise(&ask.task, ask.status, "the first task");
}

static void check_ensure_behind(test_factory *slow, int64_t refusals, ex_status expected) {
    ex_pool *const pool = make_pool_without_exit(0, 1, slow);
    request ask = {.add = ex_pool_add_worker}, behind = {.add = ensure};
    tally_set(&slow->refusals, refusals);
    checkpoint_arm(&slow->inside);
    actor *const adder = spawn_request("adder", pool, &ask);
    checkpoint_await(&slow->inside);
    actor *const submitter = spawn_request("submitter", pool, &behind);
    settle();
    checkpoint_release(&slow->inside);
    join(adder);
    join(submitter);
    check_status(behind.status, expected,
                 "ensuring a worker while another thread has the only place, with %s",
                 refusals == 0   ? "threads to spare"
                 : refusals == 1 ? "one refusal"
                                 : "no threads");
    check_pool(pool, expected == EX_OK ? 1 : 0, 0, "when both calls have returned");
    finish_pool(pool);
}

TEST(a_reserved_place_is_not_yet_a_worker, .points = 1, .rule = "ADD-5 EXEC-5", .hint = "ensure",
     .claim = "Ensuring a worker succeeds only once a thread has really started") {
    static test_factory slow[3];
    check_ensure_behind(&slow[0], 0, EX_OK);
    check_ensure_behind(&slow[1], 1, EX_OK);
    check_ensure_behind(&slow[2], ALWAYS, EX_NO_THREAD);
}

TEST(the_loser_of_the_last_place_tries_for_itself, .points = 1, .rule = "ADD-5 EXEC-7",
     .hint = "ensure", .claim = "Of two callers that find no thread, neither trusts the other") {
    static test_factory barren;
    ex_pool *const pool = make_pool_without_exit(0, 1, &barren);
    request mine = {.add = ensure, .pool = pool}, theirs = {.add = ensure};
    tally_set(&barren.refusals, ALWAYS);
    actor *const rival = spawn_request("rival", pool, &theirs);
    make_request(&mine);
    join(rival);
    check_status(mine.status, EX_NO_THREAD, "main's ensure_worker, when no thread can start");
    check_status(theirs.status, EX_NO_THREAD, "the rival's ensure_worker, when none can start");
    finish_pool(pool);
}

TEST(ensure_worker_starts_one_only_if_there_is_none, .points = 1, .rule = "EXEC-5 EXEC-7",
     .hint = "ensure", .claim = "Ensuring a worker takes the count from 0 to 1, even with core 0") {
    ex_pool *const pool = make_pool_without_exit(0, 3, &factory);
    tally_set(&factory.refusals, ALWAYS);
    check_status(ex_pool_ensure_worker(pool), EX_NO_THREAD, "ensuring a worker with no threads");
    tally_set(&factory.refusals, 0);
    for (int32_t call = 1; call <= 2; call++) {
        check_status(ex_pool_ensure_worker(pool), EX_OK, "ensuring a worker");
        check_pool(pool, 1, 0, "after ensuring a worker");
    }
    stage_shutdown(pool);
    settle();
    check_status(ex_pool_ensure_worker(pool), EX_OK, "ensuring a worker that the state forbids");
    finish_pool(pool);
}

static ex_status allow_one_thread(void *calls, ex_thread_options *options) {
    (void)options;
    return tally_add(calls, 1) == 1 ? EX_OK : EX_NO_THREAD;
}

TEST(prestart_fills_core_and_no_more, .points = 1, .rule = "PRE-1", .hint = "ensure",
     .claim = "Prestarting adds idle workers up to core, and says how many") {
    ex_pool *const pool = make_pool_without_exit(3, 5, &factory);
    tally_set(&factory.refusals, ALWAYS);
    check(!ex_pool_prestart_one(pool), "prestart_one said true, but the factory refused.");
    check_equal(ex_pool_prestart_all(pool), 0, "prestart_all when the factory refuses");
    tally_set(&factory.refusals, 0);
    check(ex_pool_prestart_one(pool), "prestart_one said false with the count below core.");
    check_equal(ex_pool_prestart_all(pool), 2, "prestart_all with 1 worker and core 3");
    check(!ex_pool_prestart_one(pool), "prestart_one said true with the count at core.");
    check_pool(pool, 3, 0, "after prestarting");
    static tally calls;
    pool->thread_factory = (ex_thread_factory){allow_one_thread, &calls};
    set_sizes(pool, 5, 5);
    check_equal(ex_pool_prestart_all(pool), 1, "prestart_all when only 1 of 2 threads can start");
    finish_pool(pool);
}
