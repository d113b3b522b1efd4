/* The harder scenarios of the contract suite, on the array queue. */
#include "03-queues/tests/queue_suite.h"

static const queue_kind array = {.create = ex_array_queue_new};

SUITE_TEST(array, misses_no_wake_up, .points = 1, .hint = "waking")
SUITE_TEST(array, time_out_loses_nothing, .points = 1, .hint = "waiting")
SUITE_TEST(array, size_is_a_real_length, .points = 1, .hint = "size")
SUITE_TEST(array, agrees_with_a_model, .points = 1, .hint = "removing")
SUITE_TEST(array, remove_races_safely, .points = 1, .hint = "removing")

/* More slots than a 16-bit index or count can tell apart. */
static void check_large_ring(void) {
    enum {
        SLOTS = 66000,
        BATCH = 200
    };
    ex_task out[BATCH];
    ex_queue *const queue = ex_array_queue_new(SLOTS);
    check(queue != NULL, "A capacity of %d gave NULL.", SLOTS);
    for (ex_task_id id = 0; id < SLOTS; id++)
        ex_queue_offer_until(queue, (ex_task){.id = id}, EX_NO_WAIT);
    for (int64_t next = 0; next < SLOTS; next += BATCH) {
        check_equal((int64_t)ex_queue_drain(queue, out, BATCH), BATCH, "a drain of a large ring");
        check_equal((int64_t)out[0].id, next, "the id of a large ring's head");
    }
    ex_queue_destroy(queue);
}

TEST(array_stays_quick_when_long, ABOUT_stays_quick_when_long, .points = 1, .hint = "ring") {
    suite_stays_quick_when_long(&array);
    check_large_ring();
}

TEST(array_allocates_only_at_creation, .points = 1, .rule = "ABQ-1", .hint = "creating",
     .faults = true, .claim = "Once it exists, an array queue cannot run out of memory") {
    modelled_queue subject = queue_open(&array, 12);
    arm_faults();
    queue_fill(&subject, 12);
    queue_expect(&subject, REMOVE(6));
    queue_expect(&subject, DRAIN(4));
    queue_close(&subject);
    disarm_faults();
}
