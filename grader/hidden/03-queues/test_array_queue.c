/* The harder scenarios of the contract suite, on the array queue. */
#include "03-queues/tests/queue_suite.h"

static const queue_kind array = {.create = ex_array_queue_new};

SUITE_TEST(array, misses_no_wake_up, .points = 1, .hint = "waking")
SUITE_TEST(array, time_out_loses_nothing, .points = 1, .hint = "waiting")
SUITE_TEST(array, size_is_a_real_length, .points = 1, .hint = "size")
SUITE_TEST(array, agrees_with_a_model, .points = 1, .hint = "removing")
SUITE_TEST(array, remove_races_safely, .points = 1, .hint = "removing")
SUITE_TEST(array, stays_quick_when_long, .points = 1, .hint = "ring")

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
