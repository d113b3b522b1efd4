/* The scenarios of the suite for a queue that allocates as it grows, or can change capacity. */
#include "03-queues/tests/queue_suite.h"

void suite_reports_lack_of_memory(const queue_kind *kind) {
    modelled_queue subject = queue_open(kind, 8);
    arm_faults();
    for (size_t number = 1; subject.model.tasks.count < 8; number++) {
        const bool fired_before = sim_fault_fired();
        const ex_status status = queue_perform(subject.queue, OFFER(number)).status;
        if (status == EX_OK)
            queue_predict(&subject.model, OFFER(number));
        else
            check_status(status, sim_fault_fired() && !fired_before ? EX_NO_MEMORY : EX_OK,
                         "an offer to a queue with room");
        queue_expect(&subject, SIZE);
    }
    disarm_faults();
    queue_close(&subject);
}

void suite_gives_memory_back(const queue_kind *kind) {
    enum {
        TASKS = 1500,
        MOST_KEPT = 32 * 1024
    };
    const size_t before = sim_heap_bytes();
    modelled_queue subject = queue_open(kind, EX_UNBOUNDED);
    ex_task out = {0};
    for (ex_task_id id = 1; id <= TASKS; id++)
        check_status(ex_queue_offer_until(subject.queue, (ex_task){.id = id}, EX_NO_WAIT), EX_OK,
                     "an offer to an unbounded queue");
    for (int64_t id = 1; id <= TASKS; id++) {
        check_status(ex_queue_take_until(subject.queue, EX_NO_WAIT, &out), EX_OK, "a take");
        check_equal((int64_t)out.id, id, "the id of the head");
    }
    const size_t kept = sim_heap_bytes() - before;
    check(kept < MOST_KEPT, "The queue is empty again, but still holds %zu bytes.", kept);
    queue_close(&subject);
}

void suite_shrinks_below_its_length(const queue_kind *kind) {
    modelled_queue subject = queue_open(kind, 5);
    queue_fill(&subject, 4);
    queue_expect(&subject, RESIZE(2));
    check_equal((int64_t)ex_queue_capacity(subject.queue), 2, "the capacity after it was set to 2");
    for (size_t number = 5; number <= 9; number++) {
        queue_expect(&subject, OFFER(number));
        queue_expect(&subject, SIZE);
        queue_expect(&subject, POLL);
    }
    queue_expect(&subject, RESIZE(((size_t)1 << 32U) + 1));
    queue_fill(&subject, 2);
    queue_expect(&subject, RESIZE(EX_UNBOUNDED));
    queue_fill(&subject, 8);
    queue_close(&subject);
}

void suite_growing_wakes_producers(const queue_kind *kind) {
    RACE_WHEN_FULL(kind, .capacity = 1, .asleep = 2, .threads = {{PUT(2)}, {PUT(3)}, {RESIZE(3)}});
    RACE_WHEN_FULL(kind, .capacity = 1, .threads = {{PUT(2)}, {RESIZE(2)}});
    /* The rise need not fit in a signed number, nor come to a queue that is still full. */
    RACE_WHEN_FULL(kind, .capacity = 1, .asleep = 2,
                   .threads = {{PUT(2)}, {PUT(3)}, {POLL, RESIZE(EX_UNBOUNDED)}});
}

void suite_passes_on_unused_room(const queue_kind *kind) {
    RACE_WHEN_FULL(kind, .capacity = 1, .asleep = 2, .threads = {{PUT(2)}, {PUT(3)}, {TAKE}});
}

void suite_capacity_changes_in_use(const queue_kind *kind) {
    RACE_WHEN_FULL(kind, .capacity = 2, .asleep = 1,
                   .threads = {{PUT(3)}, {RESIZE(1), TAKE, TAKE}});
    RACE_WHEN_FULL(kind, .capacity = 2, .asleep = 1, .threads = {{PUT(3)}, {RESIZE(1), DRAIN(2)}});
    RACE_WHEN_FULL(kind, .capacity = 2, .asleep = 1, .threads = {{PUT(3)}, {RESIZE(1), RESIZE(3)}});
    RACE_WHEN_FULL(kind, .capacity = 2, .asleep = 1,
                   .threads = {{PUT(3)}, {RESIZE(1), REMOVE(2), REMOVE(1)}});
    RACE_WHEN_FULL(kind, .capacity = 1,
                   .threads = {{PUT(2), PUT(3)}, {RESIZE(3), RESIZE(2)}, {TAKE, SIZE}});
}
