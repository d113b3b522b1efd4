/* The operations of a queue that stores tasks, on one thread. A result below 0 means that this kind
 * of queue does not offer the operation. */
#include <stdlib.h>

#include "driver.h"
#include "wide.h"

enum {
    CALLS = 200 /* of an operation that leaves the length nearly as it was */
};

/* Ids run from 1. Keys are scattered, and as due times they have all passed. */
static void fill(ex_queue *queue, int64_t size) {
    for (int64_t i = 1; i <= size; i++) {
        const ex_task task = {.run = do_nothing, .key = scattered(i, size), .id = (ex_task_id)i};
        require(ex_queue_offer_until(queue, task, EX_NO_WAIT) == EX_OK, "offer");
    }
}

/* Times body(queue, size) on a full queue. The body returns how many things it did, or 0. */
static double on_full_queue(int64_t size, int64_t (*body)(ex_queue *queue, int64_t size)) {
    ex_queue *const queue = new_queue(size);
    fill(queue, size);
    const int64_t start = now_ns();
    const int64_t done = body(queue, size);
    const double each = done > 0 ? ns_each(start, done) : -1;
    ex_queue_destroy(queue);
    return each;
}

static int64_t take_all(ex_queue *queue, int64_t size) {
    ex_task task;
    for (int64_t i = 0; i < size; i++)
        require(ex_queue_take_until(queue, EX_NO_WAIT, &task) == EX_OK, "take");
    return size;
}

static int64_t drain_all(ex_queue *queue, int64_t size) {
    require(ex_queue_empty_into(queue, NULL, NULL) == (size_t)size, "drain");
    return size;
}

/* Each task that is removed comes back, so the queue stays full. */
static int64_t remove_and_offer(ex_queue *queue, int64_t size) {
    ex_task task;
    for (int64_t i = 0; i < size; i++)
        require(ex_queue_remove(queue, (ex_task_id)(1 + scattered(i, size)), &task) &&
                    ex_queue_offer_until(queue, task, EX_NO_WAIT) == EX_OK,
                "remove and offer");
    return size;
}

/* As discard-oldest does under overload. */
static int64_t evict_and_offer(ex_queue *queue, int64_t size) {
    ex_task task;
    for (int64_t i = 0; i < size; i++) {
        if (!ex_queue_evict(queue, &task))
            return 0;
        task.key = scattered(size + i, size);
        require(ex_queue_offer_until(queue, task, EX_NO_WAIT) == EX_OK, "offer");
    }
    return size;
}

static int64_t size_and_resize(ex_queue *queue, int64_t size) {
    for (int64_t i = 0; i < CALLS; i++) {
        require(ex_queue_size(queue) == (size_t)size, "size");
        (void)ex_queue_set_capacity(queue, (size_t)(size + i)); /* some kinds refuse */
    }
    return CALLS;
}

static int64_t rotate_backwards(ex_queue *queue, int64_t size) {
    ex_task task;
    for (int64_t i = 0; i < size; i++)
        if (ex_deque_take_back_until(queue, EX_NO_WAIT, &task) != EX_OK ||
            ex_deque_offer_front_until(queue, task, EX_NO_WAIT) != EX_OK)
            return 0;
    return size;
}

static double offer(int64_t size) {
    const int64_t start = now_ns();
    ex_queue *const queue = new_queue(size);
    fill(queue, size);
    const double each = ns_each(start, size);
    ex_queue_destroy(queue);
    return each;
}

static double take(int64_t size) {
    return on_full_queue(size, take_all);
}

static double drain(int64_t size) {
    return on_full_queue(size, drain_all);
}

static double remove_by_id(int64_t size) {
    return on_full_queue(size, remove_and_offer);
}

static double evict(int64_t size) {
    return on_full_queue(size, evict_and_offer);
}

static double resize(int64_t size) {
    return on_full_queue(size, size_and_resize);
}

static double other_ends(int64_t size) {
    return on_full_queue(size, rotate_backwards);
}

const operation queue_operations[] = {
    {"offer, n tasks", offer, 2000, FLAT},
    {"take, n tasks", take, 2000, FLAT},
    {"drain, n tasks", drain, 2000, FLAT},
    {"remove and offer, among n tasks", remove_by_id, 2000, FLAT},
    {"evict and offer, among n tasks", evict, 2000, FLAT},
    {"size and set capacity, with n tasks", resize, 2000, FLAT},
    {"take back and offer front, n tasks", other_ends, 2000, FLAT},
    {0},
};
