/* Step 5, harder: the clock, and everything that can end a wait. */
#include "05-policies/tests/full_pool.h"

static full_pool full;
static submission waiter = {.task.name = "newcomer"};

static void check_waits_in_vain(ex_policy policy, int64_t millis) {
    ex_task task = probe_task(&full.newcomer);
    task.id = ex_task_new_id();
    const int64_t start = elapsed().ns;
    check_status(policy.reject(&policy, full.pool, task), EX_REJECTED, "the policy");
    check_equal(elapsed().ns - start, ex_millis(millis).ns, "the nanoseconds that it waited");
}

TEST(each_wait_has_its_own_policys_patience, .points = 2, .rule = "REJ-6", .hint = "waiting",
     .clock = VIRTUAL_TIME,
     .claim = "Patience belongs to one policy, counts from each refusal, and may be 0 or less") {
    const ex_policy brief = ex_wait_policy(ex_millis(30));
    const ex_policy patient = ex_wait_policy(ex_millis(200));
    fill(&full, brief);
    check_waits_in_vain(brief, 30);
    check_waits_in_vain(patient, 200);
    check_waits_in_vain(brief, 30);
    check_waits_in_vain(ex_wait_policy(ex_nanos(0)), 0);
    check_waits_in_vain(ex_wait_policy(ex_nanos(INT64_MIN)), 0);
    ex_thread_interrupt(ex_thread_current());
    check_newcomer_gets(&full, EX_INTERRUPTED);
    check(!ex_is_interrupted(), "execute returned EX_INTERRUPTED and left the flag set");
    finish_with(&full, "oldest youngest");
}

TEST(a_long_wait_still_notices_a_place_for_a_worker, .points = 2, .rule = "REJ-6", .hint = "slices",
     .clock = VIRTUAL_TIME, .long_run = true,
     .claim = "Every slice is short, and ends with a look for a place for a worker") {
    fill(&full, ex_wait_policy(ex_seconds(60)));
    actor *const thread = spawn_execute("submitter", full.pool, &waiter);
    advance(ex_millis(1101));
    atomic_store(&full.pool->sizes, ex_pool_sizes_pack((ex_pool_sizes){.core = 1, .max = 2}));
    advance(ex_millis(EX_WAIT_RECHECK_MILLIS));
    check(has_finished(thread), "execute is still waiting %d ms after max was raised",
          EX_WAIT_RECHECK_MILLIS);
    join(thread);
    check_status(waiter.status, EX_OK, "execute");
    check_equal((int64_t)atomic_load(&full.pool->rejected), 1, "the pool's count of rejections");
    finish_with(&full, "newcomer oldest youngest");
}

TEST(waits_that_time_out_as_room_appears_keep_the_promise, .points = 2, .rule = "REJ-6 TASK-1",
     .hint = "waiting", .clock = HASTY_TIME,
     .claim = "A task runs once if execute returned EX_OK, and never if it returned EX_REJECTED") {
    static submission jobs[2];
    fill_configured(&full, (ex_pool_config){.queue = ex_synchronous_queue_new(),
                                            .policy = ex_wait_policy(ex_millis(150))});
    actor *const threads[] = {spawn_execute("first", full.pool, &jobs[0]),
                              spawn_execute("second", full.pool, &jobs[1])};
    latch_open(&full.gate);
    join(threads[0]);
    join(threads[1]);
    finish_pool(full.pool);
    check_placed_or_rejected(&jobs[0]);
    check_placed_or_rejected(&jobs[1]);
}
