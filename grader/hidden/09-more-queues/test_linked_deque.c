/* The rest of the contract suite on the deque, and the same on a deque that is used backwards. */
#include <stdlib.h>

#include "hidden/09-more-queues/bundles.h"
#include "support/queue_ops.h"

SUITE_TEST(deque, wakes_every_waiter, .points = 1, .hint = "using-the-guard")
SUITE_TEST(deque, gives_up_when_it_should, .points = 1, .hint = "using-the-guard")
SUITE_TEST(deque, time_out_loses_nothing, .points = 1, .hint = "using-the-guard")
SUITE_TEST(deque, is_safe_in_a_crowd, .points = 1, .hint = "using-the-guard")
SUITE_TEST(deque, stays_quick_when_long, .points = 1, .hint = "deque")
SUITE_TEST(deque, capacity_changes_in_use, .points = 1, .rule = "DYN-5", .hint = "waking")

/* A deque may change its way of finding tasks once it is long and often searched. */
static void check_removal_after_many_searches(void) {
    enum {
        LENGTH = 80,
        SEARCHES = 20
    };
    ex_queue *const queue = ex_linked_deque_new(EX_UNBOUNDED);
    ex_task out = {0};
    offer_keys(queue, (const int64_t[LENGTH]){0}, LENGTH);
    for (int32_t i = 0; i < SEARCHES; i++)
        check(!ex_queue_remove(queue, LENGTH + 1, &out), "Remove found a task that is not there.");
    ex_deque_offer_front_until(queue, (ex_task){.id = LENGTH + 1}, EX_NO_WAIT);
    ex_queue_offer_until(queue, (ex_task){.id = LENGTH + 2}, EX_NO_WAIT);
    check(ex_queue_remove(queue, LENGTH + 1, &out), "Remove missed a task offered at the front.");
    check(ex_queue_remove(queue, LENGTH + 2, &out), "Remove missed a task offered at the back.");
    expect_head(queue, 1);
    ex_deque_take_back_until(queue, EX_NO_WAIT, &out);
    check(!ex_queue_remove(queue, 1, &out) && !ex_queue_remove(queue, LENGTH, &out),
          "Remove found a task that had been taken.");
    ex_queue_destroy(queue);
}

TEST(deque_lasts_a_long_run, ABOUT_lasts_a_long_run, .points = 1, .hint = "deque") {
    suite_lasts_a_long_run(&deque);
    check_removal_after_many_searches();
}

/* In at the front and out at the back is first in, first out too. */
typedef struct {
    ex_queue base;
    ex_queue *deque;
} backwards_deque;

static ex_queue *deque_of(ex_queue *base) {
    return ((backwards_deque *)base)->deque;
}

static ex_status offer_front(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    return ex_deque_offer_front_until(deque_of(base), *task, deadline);
}

static ex_status take_back(ex_queue *base, ex_deadline deadline, ex_task *out) {
    return ex_deque_take_back_until(deque_of(base), deadline, out);
}

/* Only for destroying a queue that is not empty, so the order does not matter. */
static size_t backwards_drain(ex_queue *base, ex_task *out, size_t limit) {
    return ex_queue_drain(deque_of(base), out, limit);
}

static size_t backwards_size(ex_queue *base) {
    return ex_queue_size(deque_of(base));
}

static void backwards_destroy(ex_queue *base) {
    ex_queue_destroy(deque_of(base));
    free(base);
}

static ex_queue *backwards_new(size_t capacity) {
    static const ex_queue_ops ops = {.offer_until = offer_front,
                                     .take_until = take_back,
                                     .drain = backwards_drain,
                                     .size = backwards_size,
                                     .destroy = backwards_destroy};
    backwards_deque *const queue = malloc(sizeof *queue);
    if (queue == NULL)
        return NULL;
    ex_queue_init(&queue->base, &ops, capacity);
    queue->deque = ex_linked_deque_new(capacity);
    return &queue->base;
}

static const queue_kind backwards = {.create = backwards_new};

SUITE_TEST(backwards, wakes_every_waiter, .points = 1, .hint = "using-the-guard")
SUITE_TEST(backwards, gives_up_when_it_should, .points = 1, .hint = "using-the-guard")
SUITE_TEST(backwards, stays_quick_when_long, .points = 1, .hint = "deque")
SUITE_TEST(backwards, reports_lack_of_memory, .points = 1, .rule = "LBD-1",
           .hint = "using-the-guard")
