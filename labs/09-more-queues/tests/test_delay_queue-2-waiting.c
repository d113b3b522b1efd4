/* Leader and followers. timetable.h says how to read the stories, and what is checked in each. */
#include "04-execute/tests/pool_fixture.h"
#include "09-more-queues/tests/kinds.h"
#include "09-more-queues/tests/timetable.h"

/* Step 8 */
TEST(take_sleeps_until_the_head_is_due, .points = 2, .rule = "DQ-1", .hint = "leader",
     .clock = VIRTUAL_TIME, .claim = "A waiter gets the head at its due time, and not before") {
    TIMETABLE(DUE_AT(2), WAITER(NEVER));
    TIMETABLE(WAITER(5), PASS(1), DUE_AT(3));
    TIMETABLE(WAITER(NEVER), PASS(0), DUE_AT(LONG_AGO));
}

TEST(take_times_out_before_the_head_is_due, .points = 2, .rule = "DQ-1 Q-2", .hint = "leader",
     .clock = VIRTUAL_TIME, .claim = "A deadline holds even while the queue has a task for later") {
    TIMETABLE(DUE_AT(5), WAITER(2));
    TIMETABLE(DUE_AT(NEVER), WAITER(2), WAITER(NEVER));
}

TEST(a_sooner_task_unseats_the_leader, .points = 2, .rule = "DQ-3", .hint = "new-head",
     .clock = VIRTUAL_TIME, .claim = "A new head is handed out on time, whichever waiter wakes") {
    TIMETABLE(WAITER(NEVER), WAITER(NEVER), PASS(0), DUE_AT(6), PASS(1), DUE_AT(2));
    TIMETABLE(DUE_AT(6), WAITER(NEVER), PASS(0), WAITER(NEVER), PASS(1), DUE_AT(2));
}

TEST(a_leader_that_leaves_wakes_a_follower, .points = 2, .rule = "DQ-3", .hint = "handing-over",
     .clock = VIRTUAL_TIME,
     .claim = "Whether the leader leaves with a task or on an interrupt, a follower takes over") {
    TIMETABLE(DUE_AT(2), DUE_AT(4), WAITER(NEVER), WAITER(NEVER));
    TIMETABLE(DUE_AT(3), WAITER(NEVER), PASS(0), WAITER(NEVER), PASS(1), STOP(1));
}

TEST(the_leader_outlives_a_removed_head, .points = 2, .rule = "DQ-1 DQ-3", .hint = "leader",
     .clock = VIRTUAL_TIME, .claim = "A leader whose task has gone waits on, for the next one") {
    TIMETABLE(DUE_AT(2), DUE_AT(4), WAITER(NEVER), PASS(1), CANCEL(1));
    TIMETABLE(DUE_AT(2), WAITER(7), PASS(1), CANCEL(1), PASS(2), DUE_AT(5));
}

enum {
    CROWD = 24
};

static void take_or_be_stopped(void *queue) {
    ex_task out = {0};
    ex_queue_take_until(queue, EX_FOREVER, &out);
}

/* The work that all threads do in the second in which the only task falls due. */
static uint64_t cost_of_one_task(size_t waiters) {
    ex_queue *const queue = ex_delay_queue_new();
    actor *threads[CROWD];
    offer_keys(queue, (const int64_t[]){ex_after(ex_seconds(1)).ns}, 1);
    for (size_t i = 0; i < waiters; i++)
        threads[i] = spawn("waiter", take_or_be_stopped, queue);
    settle();
    const uint64_t start = sim_work_done();
    advance(ex_seconds(1));
    const uint64_t cost = sim_work_done() - start;
    check_equal((int64_t)ex_queue_size(queue), 0, "the size once the only task is due");
    for (size_t i = 0; i < waiters; i++) {
        interrupt(threads[i]);
        join(threads[i]);
    }
    ex_queue_destroy(queue);
    return cost;
}

TEST(only_the_leader_wakes_for_a_task, .points = 2, .rule = "DQ-3", .hint = "leader",
     .clock = VIRTUAL_TIME, .long_run = true,
     .claim = "When the only task falls due, one waiter wakes and the rest sleep on") {
    const uint64_t alone = cost_of_one_task(1);
    uint64_t in_a_crowd = UINT64_MAX;
    /* A wait may end for no reason, so the quietest of three tries counts. */
    for (int32_t tries = 0; tries < 3 && in_a_crowd > 8 * alone; tries++)
        in_a_crowd = cost_of_one_task(CROWD);
    check(in_a_crowd <= 8 * alone, "One task cost %.0f times the work with 24 waiters as with one.",
          (double)in_a_crowd / (double)alone);
}

TEST(a_pool_with_no_keep_alive_does_not_spin, .points = 2, .rule = "TRAP-18 DQ-1", .hint = "leader",
     .clock = VIRTUAL_TIME,
     .claim = "With core 0 and keep-alive 0, one worker sleeps until the task is due") {
    const ex_duration wait = ex_millis(3500);
    probe task = {0};
    ex_pool *const pool = make_pool((ex_pool_config){.max_size = 1, .queue = ex_delay_queue_new()});
    check_status(ex_pool_execute(pool, keyed_task(&task, ex_after(wait).ns)), EX_OK, "execute");
    advance(ex_seconds(3));
    check_pool(pool, 1, 1, "before the task is due");
    advance(ex_seconds(1));
    check_equal(tally_get(&task.started_at_ns), wait.ns, "the nanosecond at which the task ran");
    check_pool(pool, 0, 0, "after the task");
    finish_pool(pool);
}
