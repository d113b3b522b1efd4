/* The heap, against a sorted array. */
#include "09-more-queues/tests/modelled_heap.h"

/* Step 4 */
TEST(heap_pops_the_least_key_first, .points = 2, .rule = "HEAP-1", .hint = "heap-order",
     .claim = "Tasks come out by key, from the least that an int64_t holds to the greatest") {
    static const int64_t keys[] = {5, INT64_MAX, -3, 8, INT64_MIN, 0, INT64_C(1) << 32, 2, -9, 7};
    modelled_heap subject = {0};
    heap_pop(&subject, 1);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        heap_push(&subject, keys[i]);
    for (size_t limit = 0; limit <= 3; limit++)
        heap_pop(&subject, limit);
    heap_close(&subject);
}

TEST(heap_breaks_ties_by_arrival, .points = 2, .rule = "PBQ-2", .hint = "heap-order",
     .claim = "Equal keys leave in order of arrival, whatever their ids") {
    modelled_heap subject = {0};
    for (size_t i = 0; i < 14; i++) {
        subject.pushed = 50 - i;
        heap_push(&subject, 7);
        heap_pop(&subject, i % 3 == 2 ? 1 : 0);
    }
    heap_close(&subject);
}

static void check_first_push(void) {
    ex_heap heap = {0};
    ex_heap_ticket ticket = {0};
    check(ex_heap_push(&heap, &(ex_task){0}, &ticket) || ticket.arrival == 0,
          "A push that failed gave its ticket an arrival number.");
    ex_heap_destroy(&heap);
}

TEST(heap_survives_lack_of_memory, .points = 1, .rule = "HEAP-1", .hint = "heap-memory",
     .faults = true, .long_run = true,
     .claim = "A push that cannot allocate changes nothing, and a pop never fails") {
    modelled_heap subject = {0};
    arm_faults();
    check_first_push();
    heap_fill(&subject, HEAP_MOST_TASKS);
    heap_pop(&subject, HEAP_MOST_TASKS - 5);
    heap_fill(&subject, 40);
    heap_close(&subject);
    disarm_faults();
}

/* Step 5 */
TEST(heap_removes_from_the_middle, .points = 2, .rule = "HEAP-2", .hint = "heap-remove",
     .long_run = true, .claim = "Removing any task, by ticket or by id, leaves the rest in order") {
    for (size_t stride = 1; stride <= 7; stride++) {
        modelled_heap subject = {.ticketed = true, .pushed = stride};
        heap_fill(&subject, 60);
        for (size_t i = 0; i < 15; i++)
            heap_remove(&subject, subject.count - 1 - i * stride % 30);
        while (subject.count > 25) {
            heap_pop(&subject, 1);
            heap_remove(&subject, stride);
        }
        heap_close(&subject);
    }
}

static void expect_not_inside(ex_heap *heap, const ex_heap_ticket *ticket, const char *what) {
    ex_task out = {0};
    check(!ex_heap_remove_ticket(heap, ticket, &out) && out.id == 0,
          "remove_ticket gave a task for a ticket %s.", what);
}

TEST(a_ticket_finds_only_its_own_task, .points = 2, .rule = "HEAP-2", .hint = "tickets",
     .claim = "A ticket whose task has left, or never came, removes nothing") {
    ex_heap heap = {0};
    ex_heap_ticket tickets[3] = {0};
    ex_task out = {0};
    expect_not_inside(&heap, &tickets[0], "that was never pushed");
    ex_heap_push(&heap, &(ex_task){.key = 1, .id = 1}, &tickets[0]);
    ex_heap_push(&heap, &(ex_task){.key = 2, .id = 2}, &tickets[1]);
    expect_not_inside(&heap, &tickets[2], "that was never pushed");
    ex_heap_pop(&heap, &out, 1);
    expect_not_inside(&heap, &tickets[0], "whose task was popped");
    check(ex_heap_remove_ticket(&heap, &tickets[1], &out) && out.id == 2,
          "The ticket of the only task did not find it.");
    expect_not_inside(&heap, &tickets[1], "whose task was removed");
    ex_heap_destroy(&heap);
}

TEST(a_ticket_keeps_its_arrival_number, .points = 1, .rule = "HEAP-1 PBQ-2", .hint = "tickets",
     .claim = "A task that comes back with its ticket still wins ties with later arrivals") {
    ex_heap heap = {0};
    ex_heap_ticket ticket = {0};
    ex_task out[3] = {0};
    ex_heap_push(&heap, &(ex_task){.key = 9, .id = 1}, NULL);
    ex_heap_push(&heap, &(ex_task){.key = 1, .id = 2}, &ticket);
    ex_heap_push(&heap, &(ex_task){.key = 9, .id = 3}, NULL);
    ex_heap_pop(&heap, out, 1);
    ex_heap_push(&heap, &(ex_task){.key = 9, .id = 2}, &ticket);
    ex_heap_pop(&heap, out, 3);
    for (int64_t i = 0; i < 3; i++)
        check_equal((int64_t)out[i].id, i + 1, "the task that left in place %" PRId64, i + 1);
    ex_heap_push(&heap, &(ex_task){.key = 9, .id = 4}, NULL);
    ex_heap_push(&heap, &(ex_task){.key = 9, .id = 2}, &ticket);
    ex_heap_pop(&heap, out, 1);
    check_equal((int64_t)out[0].id, 2, "the task that left first, after the heap had been empty");
    ex_heap_destroy(&heap);
}

TEST(heap_removes_the_last_to_leave, .points = 1, .rule = "HEAP-2", .hint = "heap-remove",
     .long_run = true, .claim = "remove_last gives the greatest key, and of equals the newest") {
    modelled_heap subject = {0};
    heap_fill(&subject, 30);
    for (size_t i = 0; i <= 30; i++)
        heap_remove_last(&subject);
    heap_close(&subject);
}

TEST(heap_sweeps_out_what_is_claimed, .points = 2, .rule = "HEAP-3", .hint = "sweep",
     .long_run = true,
     .claim = "Sweep asks about each task once, and the rest keep their order and their tickets") {
    for (ex_task_id divisor = 1; divisor <= 5; divisor++) {
        modelled_heap subject = {.ticketed = true};
        heap_sweep(&subject, divisor);
        for (int64_t i = 1; i <= 60; i++) /* task 60 is the root, and every sweep claims it */
            heap_push(&subject, i * 37 % 60);
        heap_sweep(&subject, divisor);
        while (subject.count > 1) {
            heap_pop(&subject, 1);
            heap_remove(&subject, subject.count - 1);
        }
        heap_close(&subject);
    }
}
