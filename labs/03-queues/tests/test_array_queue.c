/* The array queue, put through the contract suite. The scenarios are listed in queue_suite.h. */
#include "03-queues/tests/queue_suite.h"

static const queue_kind array = {.create = ex_array_queue_new};

/* Step 1 */
SUITE_TEST(array, is_created_empty, .points = 1, .rule = "ABQ-1", .hint = "creating")

TEST(array_refuses_a_huge_capacity, .points = 1, .rule = "ABQ-1", .hint = "creating",
     .claim = "A capacity whose size in bytes does not fit in a size_t gives NULL") {
    const size_t most = SIZE_MAX / sizeof(ex_task);
    const size_t capacities[] = {most + 1, most + 2, SIZE_MAX / 2 + 2};
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++)
        check(ex_array_queue_new(capacities[i]) == NULL,
              "A capacity of %zu gave a queue, though its size in bytes wraps round.",
              capacities[i]);
}

/* Step 2 */
SUITE_TEST(array, keeps_order, .points = 2, .rule = "ABQ-1 Q-1 Q-2", .hint = "ring")
SUITE_TEST(array, waits_until_the_deadline, .points = 2, .hint = "waiting")
SUITE_TEST(array, checks_the_flag_first, .points = 1, .hint = "interrupts")
SUITE_TEST(array, wakes_every_consumer, .points = 2, .hint = "waking")
SUITE_TEST(array, wakes_every_producer, .points = 2, .hint = "waking")
SUITE_TEST(array, serves_a_crowd, .points = 1, .hint = "waking")
SUITE_TEST(array, looks_again_after_waking, .points = 2, .hint = "waiting")
SUITE_TEST(array, wait_ends_on_interrupt, .points = 2, .hint = "interrupts")
SUITE_TEST(array, size_is_never_stale, .points = 1, .hint = "size")

/* Step 3 */
SUITE_TEST(array, removes_by_id, .points = 2, .hint = "removing")
SUITE_TEST(array, drains_from_the_head, .points = 1, .hint = "removing")
SUITE_TEST(array, making_room_wakes_producers, .points = 2, .hint = "making-room")
