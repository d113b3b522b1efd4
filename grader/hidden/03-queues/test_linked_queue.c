/* The harder scenarios of the contract suite on the linked queue, and races between its ends. */
#include "03-queues/tests/queue_suite.h"

static const queue_kind linked = {.create = ex_linked_queue_new, .resizable = true};

SUITE_TEST(linked, time_out_loses_nothing, .points = 1, .hint = "waiting")
SUITE_TEST(linked, serves_a_crowd, .points = 1, .hint = "lost-wake-up")
SUITE_TEST(linked, size_is_a_real_length, .points = 1, .hint = "size")

TEST(linked_sleeper_arrives_during_a_wake_up, .points = 2, .rule = "LBQ-3", .hint = "lost-wake-up",
     .weak_memory = true,
     .claim = "A thread that goes to sleep while another is woken is not forgotten") {
    RACE(&linked, .capacity = 2, .asleep = 1, .threads = {{TAKE}, {TAKE}, {OFFER(1), OFFER(2)}});
    RACE_WHEN_FULL(&linked, .capacity = 2, .asleep = 1,
                   .threads = {{PUT(3)}, {PUT(4)}, {TAKE, TAKE}});
}

TEST(linked_producer_arrives_as_room_is_made, .points = 1, .rule = "Q-4 LBQ-3",
     .hint = "lost-wake-up", .weak_memory = true,
     .claim = "A producer that is just going to sleep still hears of a remove or a drain") {
    RACE_WHEN_FULL(&linked, .capacity = 1, .threads = {{PUT(2)}, {REMOVE(1)}});
    RACE_WHEN_FULL(&linked, .capacity = 1, .threads = {{PUT(2)}, {DRAIN(1)}});
}

SUITE_TEST(linked, remove_races_safely, .points = 1, .hint = "removing")
SUITE_TEST(linked, stays_quick_when_long, .points = 1, .hint = "size")

TEST(linked_remove_loses_no_wake_up, .points = 1, .rule = "Q-4 LBQ-3", .hint = "making-room",
     .claim = "Taking away the task that a consumer was woken for leaves it able to wake again") {
    RACE(&linked, .capacity = 2, .asleep = 2,
         .threads = {{TAKE}, {TAKE}, {OFFER(1), OFFER(2), OFFER(3)}, {REMOVE(1), DRAIN(1)}});
}

SUITE_TEST(linked, agrees_with_a_model, .points = 1, .hint = "capacity")

SUITE_TEST(linked, capacity_changes_in_use, .points = 2, .rule = "DYN-5", .hint = "capacity")
