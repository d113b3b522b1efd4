/* The synchronous queue, put through the contract suite (queue_suite.h), and what is its own. */
#include "03-queues/tests/synchronous_kind.h"

typedef struct {
    ex_queue *queue;
    queue_call call;
    queue_result result;
} partner;

static void make_call(void *arg) {
    partner *const self = arg;
    self->result = queue_perform(self->queue, self->call);
}

static actor *start_waiting(partner *self) {
    actor *const thread =
        spawn(self->call.verb == CALL_TAKE ? "consumer" : "producer", make_call, self);
    settle();
    check(!has_finished(thread), "A call with no deadline returned, though it had no partner.");
    return thread;
}

/* Step 8 */
SUITE_TEST(synchronous, is_created_empty, .points = 1, .rule = "SQ-1", .hint = "creating")

/* Step 9 */
TEST(synchronous_needs_a_waiting_partner, .points = 2, .rule = "SQ-2", .hint = "hand-off",
     .claim = "A call with EX_NO_WAIT succeeds if a partner is waiting, and only then") {
    RACE(&synchronous, .threads = {{OFFER(1)}, {POLL}});
    RACE(&synchronous, .asleep = 1, .threads = {{TAKE}, {OFFER(1), OFFER(2)}});
    RACE(&synchronous, .asleep = 1, .threads = {{PUT(1)}, {POLL, POLL}});
}

TEST(synchronous_stores_nothing, .points = 2, .rule = "SQ-1", .hint = "hand-off",
     .claim = "A waiting producer's task is not in the queue: size is 0 and remove finds nothing") {
    modelled_queue subject = queue_open(&synchronous, 0);
    partner producer = {.queue = subject.queue, .call = PUT(1)};
    actor *const thread = start_waiting(&producer);
    queue_expect(&subject, SIZE);
    queue_expect(&subject, REMOVE(1));
    queue_expect(&subject, OFFER(2));
    check(!ex_queue_evict(subject.queue, &(ex_task){0}), "A synchronous queue cannot evict.");
    check_equal(queue_perform(subject.queue, TAKE).tasks.numbers[0], 1, "the task that was taken");
    join(thread);
    check_status(producer.result.status, EX_OK, "the offer whose task was taken");
    queue_close(&subject);
}

SUITE_TEST(synchronous, waits_until_the_deadline, .points = 2, .hint = "leaving")
SUITE_TEST(synchronous, wakes_every_consumer, .points = 2, .hint = "hand-off")
SUITE_TEST(synchronous, wakes_every_producer, .points = 2, .hint = "hand-off")

static void check_flag_comes_first(queue_call waiting, queue_call patient, queue_call hasty) {
    modelled_queue subject = queue_open(&synchronous, 0);
    partner other = {.queue = subject.queue, .call = waiting};
    actor *const thread = start_waiting(&other);
    ex_thread_interrupt(ex_thread_current());
    check_status(queue_perform(subject.queue, patient).status, EX_INTERRUPTED,
                 "a call with the flag already set and a partner waiting");
    check(!ex_is_interrupted(), "The flag is still set after the call reported it.");
    ex_thread_interrupt(ex_thread_current());
    check_status(queue_perform(subject.queue, hasty).status, EX_OK,
                 "a call with EX_NO_WAIT, the flag set and a partner waiting");
    check(ex_clear_interrupt(), "A call with EX_NO_WAIT cleared the flag.");
    join(thread);
    queue_close(&subject);
}

TEST(synchronous_checks_the_flag_first, ABOUT_checks_the_flag_first, .points = 1,
     .hint = "interrupts") {
    check_flag_comes_first(TAKE, PUT(1), OFFER(2));
    check_flag_comes_first(PUT(3), TAKE, POLL);
}

SUITE_TEST(synchronous, wait_ends_on_interrupt, .points = 2, .hint = "leaving")
SUITE_TEST(synchronous, time_out_loses_nothing, .points = 2, .hint = "leaving")

/* Step 10 */
TEST(synchronous_drains_waiting_producers, .points = 2, .rule = "SQ-1 Q-4", .hint = "hand-off",
     .claim =
         "Drain takes the tasks of waiting producers, up to its limit, and their offers succeed") {
    static const size_t limits[] = {0, 2, 5, 5};
    static const int64_t expected[] = {0, 2, 1, 0};
    modelled_queue subject = queue_open(&synchronous, 0);
    partner producers[3];
    actor *threads[3];
    for (size_t i = 0; i < 3; i++) {
        producers[i] = (partner){.queue = subject.queue, .call = PUT(i + 1)};
        threads[i] = start_waiting(&producers[i]);
    }
    ex_thread_interrupt(ex_thread_current()); /* a drain never waits, so this is nothing to it */
    for (size_t i = 0; i < 4; i++)
        check_equal(queue_perform(subject.queue, DRAIN(limits[i])).tasks.count, expected[i],
                    "the number of tasks from a drain with a limit of %zu", limits[i]);
    check(ex_clear_interrupt(), "A drain cleared the interrupt flag.");
    for (size_t i = 0; i < 3; i++) {
        join(threads[i]);
        check_status(producers[i].result.status, EX_OK, "the offer whose task was drained");
    }
    queue_close(&subject);
}
