/* The deque: lab 3's contract suite, its other two ends, and a pool on top of it. */
#include "04-execute/tests/pool_fixture.h"
#include "09-more-queues/tests/kinds.h"

/* Step 3 */
SUITE_TEST(deque, is_created_empty, .points = 1, .rule = "LBD-1", .hint = "deque")
SUITE_TEST(deque, keeps_order, .points = 1, .rule = "LBD-1", .hint = "deque")
SUITE_TEST(deque, removes_by_id, .points = 1, .hint = "deque")
SUITE_TEST(deque, drains_from_the_head, .points = 1, .hint = "deque")
SUITE_TEST(deque, making_room_wakes_producers, .points = 1, .hint = "using-the-guard")
SUITE_TEST(deque, reports_lack_of_memory, .points = 1, .rule = "LBD-1", .hint = "using-the-guard")

static void offer_front(ex_queue *queue, ex_task_id id, ex_status expected) {
    check_status(ex_deque_offer_front_until(queue, (ex_task){.id = id}, EX_NO_WAIT), expected,
                 "an offer at the front");
}

static void expect_back(ex_queue *queue, int64_t id, ex_status expected) {
    ex_task out = {0};
    check_status(ex_deque_take_back_until(queue, EX_NO_WAIT, &out), expected, "a take at the back");
    check_equal((int64_t)out.id, id, "the id in *out after a take at the back");
}

TEST(deque_is_open_at_both_ends, .points = 2, .rule = "LBD-1", .hint = "deque",
     .claim = "Tasks can go in and come out at either end, within one capacity") {
    ex_queue *const queue = ex_linked_deque_new(4);
    offer_keys(queue, (const int64_t[]){9, 5}, 2);
    offer_front(queue, 3, EX_OK);
    offer_front(queue, 4, EX_OK); /* 4 3 1 2 */
    offer_front(queue, 5, EX_TIMEOUT);
    expect_back(queue, 2, EX_OK);
    expect_head(queue, 4);
    expect_back(queue, 1, EX_OK);
    expect_back(queue, 3, EX_OK);
    expect_back(queue, 0, EX_TIMEOUT);
    offer_front(queue, 6, EX_OK);
    expect_head(queue, 6);
    offer_keys(queue, (const int64_t[]){0}, 1);
    expect_back(queue, 1, EX_OK);
    ex_queue_destroy(queue);
}

TEST(
    deque_calls_refuse_other_queues, .points = 1, .rule = "LBD-1", .hint = "deque",
    .claim = "On another kind of queue, the deque's calls give EX_UNSUPPORTED and change nothing") {
    ex_queue *const queue = ex_array_queue_new(2);
    offer_keys(queue, (const int64_t[]){0}, 1);
    offer_front(queue, 2, EX_UNSUPPORTED);
    expect_back(queue, 0, EX_UNSUPPORTED);
    ex_task task = {0};
    ex_thread_interrupt(ex_thread_current());
    check_status(ex_deque_offer_front_until(queue, task, EX_FOREVER), EX_UNSUPPORTED,
                 "an offer at the front, with the flag set");
    check_status(ex_deque_take_back_until(queue, EX_FOREVER, &task), EX_UNSUPPORTED,
                 "a take at the back, with the flag set");
    check(ex_clear_interrupt(), "A call that is not supported cleared the interrupt flag.");
    check_equal((int64_t)ex_queue_size(queue), 1, "the array queue's size");
    ex_queue_destroy(queue);
}

TEST(six_tasks_on_a_deque_of_three_need_three_workers, .points = 2, .rule = "LBD-1 EXEC-6",
     .hint = "deque", .clock = VIRTUAL_TIME,
     .claim = "With core 2, max 5 and a deque of 3, tasks 1, 2 and 6 run while 3, 4 and 5 wait") {
    static const uint32_t workers[] = {1, 2, 2, 2, 2, 3};
    static const size_t queued[] = {0, 0, 1, 2, 3, 3};
    latch gate = {0};
    probe tasks[6] = {0};
    ex_pool *const pool = make_pool((ex_pool_config){
        .core_size = 2, .max_size = 5, .keep_alive = ex_seconds(100), .queue = deque.create(3)});
    for (size_t i = 0; i < 6; i++) {
        tasks[i].gate = &gate;
        must_execute(pool, &tasks[i]);
        check_pool(pool, workers[i], queued[i], "after the latest task");
        check_equal(tally_get(&tasks[i].started), i < 2 || i == 5, "runs of task %zu", i + 1);
    }
    latch_open(&gate);
    advance(ex_seconds(100));
    check_pool(pool, 2, 0, "one keep-alive after the latch opened");
    for (size_t i = 0; i < 6; i++)
        check_equal(tally_get(&tasks[i].finished), 1, "finished runs of task %zu", i + 1);
    finish_pool(pool);
}
