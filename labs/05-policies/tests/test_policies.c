/* The five policies, in the order of the steps. */
#include "05-policies/tests/full_pool.h"
#include "05-policies/tests/ten_tasks.h"
#include "06-lifecycle/stand_in.h"

static full_pool full;

/* ---- Step 1: abort ---- */

TEST(abort_hands_the_task_back, .points = 4, .rule = "REJ-2 TASK-1", .hint = "promise",
     .claim = "Abort returns EX_REJECTED, and neither runs nor drops the task") {
    fill(&full, ex_abort_policy);
    check_newcomer_gets(&full, EX_REJECTED);
    finish_with(&full, "oldest youngest");
}

TEST(of_ten_tasks_abort_rejects_9_and_10, .points = 2, .rule = "REJ-2", .hint = "promise",
     .clock = VIRTUAL_TIME,
     .claim = "A pool with eight places rejects the ninth task and the tenth") {
    check_ten_tasks(ex_abort_policy, EX_REJECTED, "WWWWWWWW--");
}

/* ---- Step 2: discard ---- */

TEST(discard_accepts_the_task_and_drops_it, .points = 4, .rule = "REJ-4 TASK-1", .hint = "promise",
     .claim = "Discard calls the new task's drop and returns EX_OK") {
    fill(&full, ex_discard_policy);
    check_newcomer_gets(&full, EX_OK);
    finish_with(&full, "drop:newcomer oldest youngest");
}

TEST(discard_refuses_after_shutdown, .points = 3, .rule = "REJ-1", .hint = "shut-down",
     .claim = "After a shutdown, discard returns EX_REJECTED and drops nothing") {
    check_refuses_after_shutdown(ex_discard_policy);
}

TEST(of_ten_tasks_discard_drops_9_and_10, .points = 2, .rule = "REJ-4", .hint = "promise",
     .clock = VIRTUAL_TIME,
     .claim = "A pool with eight places drops the ninth task and the tenth") {
    check_ten_tasks(ex_discard_policy, EX_OK, "WWWWWWWWDD");
}

/* ---- Step 3: caller-runs ---- */

static int note_before(void *context, const ex_task *task) {
    (void)context;
    if (task->arg == &full.newcomer)
        note("before-hook");
    return 0;
}

static int note_after(void *context, const ex_task *task, int failure) {
    (void)context;
    (void)failure;
    if (task->arg == &full.newcomer)
        note("after-hook");
    return 0;
}

static void note_failure(void *context, int failure) {
    check(context == &full, "the failure handler was not given its context");
    check(sim_locks_held() == 0, "the failure handler was called with a mutex held");
    note("failure:%d", failure);
}

static void fill_for_caller_runs(void) {
    fill_configured(&full, (ex_pool_config){.policy = ex_caller_runs_policy,
                                            .hooks = {.before = note_before, .after = note_after},
                                            .on_failure = {note_failure, &full}});
}

TEST(caller_runs_runs_the_task_on_the_submitter, .points = 4, .rule = "REJ-3 TASK-2",
     .hint = "caller-runs",
     .claim = "The submitter runs the task inside execute, with no lock and no hooks") {
    fill_for_caller_runs();
    check_newcomer_gets(&full, EX_OK);
    check_text(probe_thread(&full.newcomer), ex_thread_name(), "the thread that ran the newcomer");
    finish_with(&full, "newcomer oldest youngest");
}

TEST(caller_runs_reports_a_failure_and_still_succeeds, .points = 4, .rule = "REJ-3",
     .hint = "caller-runs",
     .claim = "A failure goes to the pool's failure handler, and execute returns EX_OK") {
    fill_for_caller_runs();
    full.newcomer.failure = 7;
    check_newcomer_gets(&full, EX_OK);
    full.newcomer = (probe){.name = "another", .failure = -1};
    check_newcomer_gets(&full, EX_OK);
    finish_with(&full, "newcomer failure:7 another failure:-1 oldest youngest");
}

TEST(caller_runs_refuses_after_shutdown, .points = 3, .rule = "REJ-1", .hint = "shut-down",
     .claim = "After a shutdown, caller-runs returns EX_REJECTED and leaves the task alone") {
    check_refuses_after_shutdown(ex_caller_runs_policy);
}

TEST(of_ten_tasks_the_caller_runs_9_and_10, .points = 3, .rule = "REJ-3", .hint = "caller-runs",
     .clock = VIRTUAL_TIME,
     .claim = "The submitter runs the ninth task and the tenth, and the pool counts neither") {
    check_ten_tasks(ex_caller_runs_policy, EX_OK, "WWWWWWWWCC");
}

/* ---- Step 4: discard-oldest ---- */

TEST(discard_oldest_gives_up_the_head_for_the_newcomer, .points = 4, .rule = "REJ-5",
     .hint = "discard-oldest",
     .claim = "The oldest queued task is dropped and the new one queued") {
    fill(&full, ex_discard_oldest_policy);
    check_newcomer_gets(&full, EX_OK);
    finish_with(&full, "drop:oldest youngest newcomer");
}

TEST(of_ten_tasks_discard_oldest_drops_3_and_4, .points = 2, .rule = "REJ-5",
     .hint = "discard-oldest", .clock = VIRTUAL_TIME,
     .claim = "The ninth task and the tenth take the places of the third and the fourth") {
    check_ten_tasks(ex_discard_oldest_policy, EX_OK, "WWDDWWWWWW");
}

TEST(discard_oldest_refuses_after_shutdown, .points = 3, .rule = "REJ-1", .hint = "shut-down",
     .claim = "After a shutdown, discard-oldest returns EX_REJECTED and evicts nothing") {
    check_refuses_after_shutdown(ex_discard_oldest_policy);
}

TEST(with_nothing_to_evict_the_newcomer_is_dropped, .points = 4, .rule = "REJ-5",
     .hint = "discard-oldest",
     .claim = "On a synchronous queue, discard-oldest drops the new task and returns") {
    fill_configured(&full, (ex_pool_config){.queue = ex_synchronous_queue_new(),
                                            .policy = ex_discard_oldest_policy});
    check_newcomer_gets(&full, EX_OK);
    finish_with(&full, "drop:newcomer");
}

static void must_not_be_dropped(void *arg) {
    (void)arg;
    sim_fail("A new task was dropped while an older one was still queued.");
}

static void submit_newcomer(void *newcomer) {
    ex_task task = probe_task(newcomer);
    task.drop = must_not_be_dropped;
    check_status(ex_pool_execute(full.pool, task), EX_OK, "execute of a new task");
}

static probe rivals_task;

static void let_a_rival_in_once(void) {
    static tally evictions;
    if (tally_add(&evictions, 1) == 1)
        join(spawn("rival", submit_newcomer, &rivals_task));
}

TEST(discard_oldest_makes_room_again_if_it_is_taken, .points = 2, .rule = "REJ-5",
     .hint = "discard-oldest", .claim = "A submitter whose room is taken by another evicts again") {
    fill(&full, ex_discard_oldest_policy);
    around_each_eviction(full.pool, NULL, let_a_rival_in_once);
    submit_newcomer(&full.newcomer);
    finish_with(&full, "drop:oldest drop:youngest newcomer");
}

TEST(racing_newcomers_both_get_a_place, .points = 2, .rule = "REJ-5", .hint = "discard-oldest",
     .claim = "Two new tasks that come at once replace the two old ones") {
    fill(&full, ex_discard_oldest_policy);
    actor *const rival = spawn("rival", submit_newcomer, &rivals_task);
    submit_newcomer(&full.newcomer);
    join(rival);
    latch_open(&full.gate);
    finish_pool(full.pool);
    check_equal(tally_get(&full.newcomer.finished), 1, "runs of main's task");
    check_equal(tally_get(&rivals_task.finished), 1, "runs of the rival's task");
}

static void begin_shutdown(void) {
    ex_ctl_advance(&full.pool->ctl, EX_SHUTDOWN);
}

TEST(an_eviction_during_shutdown_tries_to_terminate, .points = 3, .rule = "REJ-5 LIFE-4",
     .hint = "eviction-race",
     .claim = "An eviction that empties a shut-down pool's queue is followed by try_terminate") {
    fill_configured(&full, (ex_pool_config){.queue = ex_linked_queue_new(1),
                                            .policy = ex_discard_oldest_policy});
    around_each_eviction(full.pool, begin_shutdown, NULL);
    check_newcomer_gets(&full, EX_REJECTED);
    const termination_attempts attempts = stand_in_attempts();
    check(attempts.calls > 0 && attempts.queued == 0,
          "the pool was shut down just before its last queued task was evicted, and nobody called "
          "ex_pool_try_terminate afterwards");
    finish_with(&full, "drop:oldest");
}

TEST(discard_oldest_stops_evicting_at_a_shutdown, .points = 2, .rule = "REJ-5 REJ-1",
     .hint = "eviction-race",
     .claim = "Once the pool is shut down, no more is evicted and the newcomer is refused") {
    fill(&full, ex_discard_oldest_policy);
    around_each_eviction(full.pool, NULL, begin_shutdown);
    check_newcomer_gets(&full, EX_REJECTED);
    finish_with(&full, "drop:oldest youngest");
}

static void run_out_of_memory(void) {
    tally_set(&spy_of(full.pool)->out_of_memory, 1);
}

TEST(discard_oldest_does_not_take_an_error_for_a_full_queue, .points = 2, .rule = "REJ-5 EXEC-7",
     .hint = "discard-oldest", .claim = "Want of memory is returned, and no more is evicted") {
    fill(&full, ex_discard_oldest_policy);
    around_each_eviction(full.pool, NULL, run_out_of_memory);
    check_newcomer_gets(&full, EX_NO_MEMORY);
    finish_with(&full, "drop:oldest youngest");
}

/* ---- Step 5: waiting ---- */

static submission waiter = {.task.name = "newcomer"};

TEST(a_waiting_submitter_gets_room_at_once, .points = 4, .rule = "REJ-6", .hint = "waiting",
     .clock = VIRTUAL_TIME, .claim = "The submitter waits, and room in the queue ends the wait") {
    fill(&full, ex_wait_policy(ex_seconds(1)));
    actor *const thread = spawn_execute("submitter", full.pool, &waiter);
    advance(ex_nanos(230000007));
    check(!has_finished(thread), "execute returned after 0.23 s or less, with a patience of 1 s");
    check_pool(full.pool, 1, 2, "while the submitter waits");
    latch_open(&full.gate);
    settle();
    check(has_finished(thread), "the queue has room, and the submitter is still waiting");
    join(thread);
    check_status(waiter.status, EX_OK, "execute");
    finish_with(&full, "oldest youngest newcomer");
}

TEST(waiting_rejects_when_patience_runs_out, .points = 4, .rule = "REJ-6", .hint = "waiting",
     .clock = VIRTUAL_TIME, .claim = "Execute returns EX_REJECTED after exactly the patience") {
    fill(&full, ex_wait_policy(ex_millis(250)));
    actor *const thread = spawn_execute("submitter", full.pool, &waiter);
    advance(ex_micros(249999));
    check(!has_finished(thread), "execute returned before its patience of 250 ms had run out");
    advance(ex_micros(1));
    check(has_finished(thread), "execute is still waiting after its patience of 250 ms");
    join(thread);
    check_status(waiter.status, EX_REJECTED, "execute");
    finish_with(&full, "oldest youngest");
}

TEST(an_interrupt_ends_the_wait_for_room, .points = 3, .rule = "REJ-6", .hint = "waiting",
     .clock = VIRTUAL_TIME, .claim = "An interrupt makes execute return EX_INTERRUPTED at once") {
    fill(&full, ex_wait_policy(ex_seconds(1)));
    actor *const thread = spawn_execute("submitter", full.pool, &waiter);
    settle();
    interrupt(thread);
    join(thread);
    check_status(waiter.status, EX_INTERRUPTED, "execute");
    check_equal(elapsed().ns, 0, "the nanoseconds that execute took");
    finish_with(&full, "oldest youngest");
}

TEST(a_waiting_submitter_notices_a_shutdown, .points = 4, .rule = "REJ-6", .hint = "slices",
     .clock = VIRTUAL_TIME,
     .claim = "Even endless patience ends within EX_WAIT_RECHECK_MILLIS of a shutdown") {
    fill(&full, ex_wait_policy(ex_nanos(INT64_MAX)));
    actor *const thread = spawn_execute("submitter", full.pool, &waiter);
    advance(ex_millis(1));
    check(!has_finished(thread), "execute gave up on a running pool, with endless patience");
    stage_shutdown(full.pool);
    advance(ex_millis(EX_WAIT_RECHECK_MILLIS));
    check(has_finished(thread), "execute is still waiting %d ms after the shutdown",
          EX_WAIT_RECHECK_MILLIS);
    join(thread);
    check_status(waiter.status, EX_REJECTED, "execute");
    finish_with(&full, "oldest youngest");
}

TEST(room_after_a_shutdown_strands_no_task, .points = 2, .rule = "REJ-6 EXEC-4", .hint = "waiting",
     .clock = VIRTUAL_TIME,
     .claim = "A task that gets into the queue after the last worker has left is taken back") {
    fill(&full, ex_wait_policy(ex_seconds(1)));
    actor *const thread = spawn_execute("submitter", full.pool, &waiter);
    settle();
    stage_shutdown(full.pool);
    latch_open(&full.gate);
    join(thread);
    settle();
    check_placed_or_rejected(&waiter);
    finish_pool(full.pool);
}

TEST(waiting_starts_a_worker_when_the_last_has_retired, .points = 3, .rule = "REJ-6",
     .hint = "slices", .clock = VIRTUAL_TIME,
     .claim = "A submitter does not wait in a synchronous queue from which nobody will take") {
    static probe task;
    ex_pool *const pool = make_pool((ex_pool_config){.queue = ex_synchronous_queue_new(),
                                                     .policy = ex_wait_policy(ex_seconds(1))});
    check_status(ask_policy(pool, &task), EX_OK, "the policy, on a pool whose worker has retired");
    check(elapsed().ns <= ex_millis(EX_WAIT_RECHECK_MILLIS).ns,
          "the policy took more than %d ms to start a worker", EX_WAIT_RECHECK_MILLIS);
    finish_pool(pool);
    check_equal(tally_get(&task.finished), 1, "runs of the task");
}

TEST(waiting_returns_want_of_memory_or_of_a_thread, .points = 2, .rule = "REJ-6 EXEC-7",
     .hint = "waiting", .clock = VIRTUAL_TIME,
     .claim = "An error is not a full pool: it ends the wait and is returned") {
    static test_factory factory;
    static probe task;
    ex_pool *const pool = make_pool((ex_pool_config){.queue = ex_synchronous_queue_new(),
                                                     .policy = ex_wait_policy(ex_seconds(1)),
                                                     .thread_factory = factory_of(&factory)});
    tally_set(&factory.refusals, ALWAYS);
    check_status(ask_policy(pool, &task), EX_NO_THREAD, "the policy, when no thread can start");
    tally_set(&spy_of(pool)->out_of_memory, 1);
    check_status(ask_policy(pool, &task), EX_NO_MEMORY, "the policy, when the queue has no memory");
    check(elapsed().ns <= ex_millis(EX_WAIT_RECHECK_MILLIS).ns, "the wait went on after an error");
    finish_pool(pool);
    check_promise(&task, EX_NO_MEMORY, "the task");
}
