/* The scenarios of the suite in which one call is made at a time. */
#include "03-queues/tests/queue_suite.h"

#include "support/queue_ops.h"

void suite_is_created_empty(const queue_kind *kind) {
    if (!kind->unbounded && !kind->hands_off)
        check(kind->create(0) == NULL, "A capacity of 0 must give NULL.");
    arm_faults();
    ex_queue *const queue = kind->create(3);
    disarm_faults();
    if (queue == NULL) {
        check(sim_fault_fired(), "The constructor returned NULL, though no allocation failed.");
        return;
    }
    check(queue->ops != NULL, "The new queue has no function table: call ex_queue_init.");
    if (!kind->unbounded)
        check_equal((int64_t)ex_queue_capacity(queue), kind->hands_off ? 0 : 3, "the capacity");
    check_equal((int64_t)ex_queue_size(queue), 0, "the size of a new queue");
    queue->ops->destroy(queue);
}

/* Goes round several times, so that a ring wraps at every place. */
void suite_keeps_order(const queue_kind *kind) {
    for (size_t capacity = 1; capacity <= 3; capacity++) {
        modelled_queue subject = queue_open(kind, capacity);
        queue_expect(&subject, POLL);
        queue_fill(&subject, capacity + 1);
        for (size_t number = capacity + 2; number <= QUEUE_MOST_TASKS; number++) {
            queue_expect(&subject, SIZE);
            queue_expect(&subject, POLL);
            queue_expect(&subject, SIZE);
            queue_expect(&subject, OFFER(number));
        }
        queue_close(&subject);
    }
}

/* A queue of capacity 4 with the tasks 1 2 3 2, after `earlier` others have been through it. */
static modelled_queue open_used(const queue_kind *kind, size_t earlier) {
    modelled_queue subject = queue_open(kind, 4);
    for (size_t i = 0; i < earlier; i++) {
        queue_expect(&subject, OFFER(9));
        queue_expect(&subject, POLL);
    }
    queue_fill(&subject, 3);
    queue_expect(&subject, OFFER(2));
    return subject;
}

static void expect_with_the_flag_set(modelled_queue *subject, queue_call call) {
    ex_thread_interrupt(ex_thread_current());
    queue_expect(subject, call);
    check(ex_clear_interrupt(), "A call that never waits cleared the interrupt flag.");
}

enum {
    LONGER = 7 /* enough for several tasks to move, whichever end closes a gap */
};

static void check_removal_keeps_order(const queue_kind *kind, size_t number) {
    modelled_queue subject = queue_open(kind, LONGER);
    queue_fill(&subject, LONGER);
    for (size_t i = 1; i <= 2; i++) { /* so that a ring wraps round */
        queue_expect(&subject, POLL);
        queue_expect(&subject, OFFER(LONGER + i));
    }
    expect_with_the_flag_set(&subject, REMOVE(number));
    queue_close(&subject);
}

void suite_removes_by_id(const queue_kind *kind) {
    for (size_t earlier = 0; earlier < 4; earlier++) {
        for (size_t first = 1; first <= 3; first++) {
            modelled_queue subject = open_used(kind, earlier);
            queue_expect(&subject, REMOVE(9));
            queue_expect(&subject, REMOVE(first));
            queue_expect(&subject, SIZE);
            queue_expect(&subject, OFFER(4));
            queue_expect(&subject, REMOVE(4)); /* the tail, which the next offer comes after */
            queue_expect(&subject, REMOVE(4));
            queue_expect(&subject, OFFER(5));
            queue_close(&subject);
        }
    }
    for (size_t number = 3; number <= LONGER + 2; number++)
        check_removal_keeps_order(kind, number);
}

static void check_evict_and_destroy(const queue_kind *kind) {
    probe probes[3] = {0};
    ex_queue *const queue = queue_open(kind, 3).queue;
    ex_task out = {.id = 1};
    check(!ex_queue_evict(queue, &out), "Evict found a task in an empty queue.");
    check(out.id == 1, "An evict that gave no task wrote to *out.");
    for (size_t i = 0; i < 3; i++)
        check_status(ex_queue_offer_until(queue, probe_task(&probes[i]), EX_NO_WAIT), EX_OK,
                     "an offer to a queue with room");
    const probe *const expected[] = {
        [EVICTS_OLDEST] = &probes[0], [EVICTS_NEWEST] = &probes[2], [EVICTS_NOTHING] = NULL};
    static const char *const words[] = {[EVICTS_OLDEST] = "the oldest task",
                                        [EVICTS_NEWEST] = "the newest of equal tasks",
                                        [EVICTS_NOTHING] = "nothing"};
    const bool evicted = ex_queue_evict(queue, &out);
    check(evicted == (kind->evicts != EVICTS_NOTHING) && out.arg == expected[kind->evicts],
          "Evict must give %s.", words[kind->evicts]);
    ex_queue_destroy(queue);
    for (size_t i = 0; i < 3; i++)
        check_equal(tally_get(&probes[i].dropped), out.arg != &probes[i],
                    "how often task %zu was dropped", i + 1);
}

void suite_drains_from_the_head(const queue_kind *kind) {
    for (size_t limit = 0; limit <= 5; limit++) {
        modelled_queue subject = open_used(kind, limit);
        queue_expect(&subject, DRAIN(limit));
        queue_expect(&subject, SIZE);
        queue_expect(&subject, OFFER(4));
        expect_with_the_flag_set(&subject, DRAIN(2));
        queue_expect(&subject, DRAIN(1));
        queue_close(&subject);
    }
    check_evict_and_destroy(kind);
}

/* The same "random" numbers in every run. */
static size_t next_below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33U) % bound;
}

static queue_call next_call(const queue_kind *kind, const queue_model *model, uint64_t *state) {
    const size_t task = 1 + next_below(state, 6);
    const queue_call others[] = {POLL,           POLL, REMOVE(task),
                                 REMOVE(task),   SIZE, kind->resizable ? RESIZE(task + 1) : POLL,
                                 DRAIN(task - 1)};
    if (next_below(state, 2) == 0 && model->tasks.count < QUEUE_MOST_TASKS)
        return OFFER(task);
    return others[next_below(state, sizeof others / sizeof *others)];
}

void suite_agrees_with_a_model(const queue_kind *kind) {
    static const size_t capacities[] = {1, 2, 5, 8};
    uint64_t state = 1;
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++) {
        modelled_queue subject = queue_open(kind, capacities[i]);
        for (int32_t calls = 0; calls < 200; calls++)
            queue_expect(&subject, next_call(kind, &subject.model, &state));
        queue_close(&subject);
    }
}

static uint64_t cost_at_length(const queue_kind *kind, size_t length) {
    enum {
        ROUNDS = 40
    };
    ex_queue *const queue = queue_open(kind, length + 1).queue;
    for (size_t i = 0; i < length; i++)
        check_status(ex_queue_offer_until(queue, (ex_task){.id = i}, EX_NO_WAIT), EX_OK,
                     "offer %zu to a queue with room", i + 1);
    const uint64_t start = sim_work_done();
    for (size_t i = 0; i < ROUNDS; i++) {
        ex_task out = {0};
        ex_queue_offer_until(queue, (ex_task){.id = length + i}, EX_NO_WAIT);
        check_equal((int64_t)ex_queue_size(queue), (int64_t)length + 1, "the size");
        ex_queue_take_until(queue, EX_NO_WAIT, &out);
        check_equal((int64_t)out.id, (int64_t)i, "the id of the head");
    }
    const uint64_t cost = sim_work_done() - start;
    ex_queue_destroy(queue);
    return cost;
}

void suite_stays_quick_when_long(const queue_kind *kind) {
    const uint64_t when_short = cost_at_length(kind, 2);
    const uint64_t when_long = cost_at_length(kind, 1200);
    check(when_long <= 4 * when_short,
          "The same calls did %.0f times the work with 1,200 tasks queued as with 2.",
          (double)when_long / (double)when_short);
}

static void expect_time_out(ex_queue *queue, queue_call call, const char *what) {
    const ex_deadline deadline = ex_after(ex_seconds(5));
    for (int32_t round = 0; round < 2; round++) { /* the second time, the deadline has passed */
        check_status(queue_perform_until(queue, call, deadline).status, EX_TIMEOUT, "%s", what);
        check_equal(ex_time_between(deadline, ex_now()).ns, 0,
                    "the nanoseconds by which %s overran its deadline", what);
    }
}

typedef struct {
    ex_queue *queue;
    queue_call call;
    ex_deadline disturbed_at, deadline;
    ex_status status;
} timed_wait;

static void wait_and_check_the_time(void *arg) {
    timed_wait *const self = arg;
    self->status = queue_perform_until(self->queue, self->call, self->deadline).status;
    const ex_deadline due = self->status == EX_OK ? self->disturbed_at : self->deadline;
    check_equal(ex_time_between(due, ex_now()).ns, 0,
                "the nanoseconds by which the call was late %s",
                self->status == EX_OK ? "to succeed" : "to time out, after a wake-up on the way");
}

/* Part of the way to its deadline the waiter is woken by `enabler`, and races with a rival. */
static void expect_deadline_kept(ex_queue *queue, queue_call call, queue_call enabler,
                                 queue_call rival) {
    timed_wait waiting = {queue, call, ex_after(ex_seconds(3)), ex_after(ex_seconds(5)), EX_OK};
    actor *const thread = spawn("waiter", wait_and_check_the_time, &waiting);
    advance(ex_seconds(3));
    queue_perform(queue, enabler);
    const ex_status rival_status = queue_perform(queue, rival).status;
    join(thread);
    check_status(waiting.status, rival_status == EX_OK ? EX_TIMEOUT : EX_OK,
                 "the waiter's result, when its rival %s", rival_status == EX_OK ? "won" : "lost");
}

void suite_waits_until_the_deadline(const queue_kind *kind) {
    modelled_queue subject = queue_open(kind, 1);
    expect_time_out(subject.queue, TAKE, "a take from an empty queue");
    expect_deadline_kept(subject.queue, TAKE, OFFER(4), POLL);
    queue_fill(&subject, 1);
    if (!kind->unbounded) {
        expect_time_out(subject.queue, PUT(2), "an offer with no room");
        expect_deadline_kept(subject.queue, PUT(2), POLL, OFFER(3));
    }
    if (!kind->hands_off) {
        check_status(queue_perform_until(subject.queue, TAKE, ex_now()).status, EX_OK,
                     "a take whose deadline has passed, with a task ready");
        check_status(queue_perform_until(subject.queue, PUT(1), ex_now()).status, EX_OK,
                     "an offer whose deadline has passed, with room");
    }
    queue_close(&subject);
}

static void expect_interrupted(ex_queue *queue, queue_call call, const char *what) {
    const ex_deadline deadlines[] = {EX_FOREVER, ex_now()};
    for (size_t i = 0; i < 2; i++) {
        ex_thread_interrupt(ex_thread_current());
        check_status(queue_perform_until(queue, call, deadlines[i]).status, EX_INTERRUPTED,
                     "%s with the flag already set", what);
        check(!ex_is_interrupted(), "The flag is still set after %s reported it.", what);
    }
}

void suite_checks_the_flag_first(const queue_kind *kind) {
    modelled_queue subject = queue_open(kind, 2);
    queue_fill(&subject, 1);
    expect_interrupted(subject.queue, TAKE, "a take");
    expect_interrupted(subject.queue, PUT(2), "an offer");
    const queue_call calls[] = {OFFER(3), OFFER(4), SIZE, POLL, POLL, POLL};
    ex_thread_interrupt(ex_thread_current());
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        queue_expect(&subject, calls[i]);
    check(ex_clear_interrupt(), "A call with EX_NO_WAIT cleared the flag.");
    queue_close(&subject);
}
