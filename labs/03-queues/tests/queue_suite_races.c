/* The scenarios of the suite in which threads race. queue_race.h says how to read the tables. */
#include "03-queues/tests/queue_suite.h"

void suite_wakes_every_consumer(const queue_kind *kind) {
    RACE(kind, .capacity = 2, .asleep = 2, .threads = {{TAKE}, {TAKE}, {OFFER(1), OFFER(2)}});
}

void suite_wakes_every_producer(const queue_kind *kind) {
    RACE_WHEN_FULL(kind, .capacity = 2, .asleep = 2, .threads = {{PUT(3)}, {PUT(4)}, {POLL, POLL}});
}

void suite_looks_again_after_waking(const queue_kind *kind) {
    RACE(kind, .capacity = 2, .asleep = 1, .threads = {{TAKE}, {OFFER(1), POLL, OFFER(2)}});
    RACE_WHEN_FULL(kind, .capacity = 1, .asleep = 1, .threads = {{PUT(2)}, {POLL, OFFER(3), POLL}});
}

void suite_misses_no_wake_up(const queue_kind *kind) {
    RACE(kind, .capacity = 1, .threads = {{TAKE, TAKE}, {PUT(1), PUT(2)}});
}

void suite_wait_ends_on_interrupt(const queue_kind *kind) {
    RACE(kind, .capacity = 1, .asleep = 1, .threads = {{TAKE}, {INTERRUPT(0), OFFER(1)}});
    RACE_WHEN_FULL(kind, .capacity = 1, .asleep = 1, .threads = {{PUT(2)}, {INTERRUPT(0), POLL}});
    /* With a second waiter, the first must not take a wake-up away with it. */
    RACE(kind, .capacity = 1, .asleep = 2, .threads = {{TAKE}, {TAKE}, {INTERRUPT(0), OFFER(1)}});
    RACE_WHEN_FULL(kind, .capacity = 1, .asleep = 2,
                   .threads = {{PUT(2)}, {PUT(3)}, {INTERRUPT(0), POLL}});
    /* The other way round, the interrupt comes to a thread that has just been woken. */
    RACE(kind, .capacity = 1, .asleep = 2, .threads = {{TAKE}, {TAKE}, {OFFER(1), INTERRUPT(0)}});
    RACE_WHEN_FULL(kind, .capacity = 1, .asleep = 2,
                   .threads = {{PUT(2)}, {PUT(3)}, {POLL, INTERRUPT(0)}});
}

void suite_time_out_loses_nothing(const queue_kind *kind) {
    RACE(kind, .capacity = 1, .threads = {{TIMED_TAKE}, {TAKE}, {PUT(1)}});
    RACE_WHEN_FULL(kind, .capacity = 1, .threads = {{TIMED_PUT(2)}, {PUT(3)}, {TAKE}});
}

void suite_making_room_wakes_producers(const queue_kind *kind) {
    RACE_WHEN_FULL(kind, .capacity = 2, .asleep = 2, .threads = {{PUT(3)}, {PUT(4)}, {DRAIN(2)}});
    RACE_WHEN_FULL(kind, .capacity = 2, .asleep = 1,
                   .threads = {{PUT(3)}, {PUT(4)}, {REMOVE(2), REMOVE(1)}});
    /* After the poll the queue is not full, and yet a producer still sleeps. */
    RACE_WHEN_FULL(kind, .capacity = 2, .asleep = 2,
                   .threads = {{PUT(3)}, {PUT(4)}, {POLL, DRAIN(1)}});
}

void suite_remove_races_safely(const queue_kind *kind) {
    RACE(kind, .capacity = 3, .queued = 2,
         .threads = {{REMOVE(2), REMOVE(3)}, {PUT(3), PUT(4)}, {POLL, POLL}});
    RACE(kind, .capacity = 2, .queued = 1,
         .threads = {{DRAIN(3)}, {PUT(2), PUT(3)}, {POLL, REMOVE(2)}});
}

typedef struct {
    ex_queue *queue;
    atomic_bool shut_down;
    size_t size_seen;
} pool_sketch;

static void shut_down_and_look(void *arg) {
    pool_sketch *const pool = arg;
    atomic_store(&pool->shut_down, true);
    pool->size_seen = ex_queue_size(pool->queue);
}

/* What execute and shutdown will do in later labs. If each misses the other, a task is stranded. */
static void race_with_shutdown(modelled_queue *subject, queue_call call, const char *what) {
    pool_sketch pool = {.queue = subject->queue};
    sim_watch(&pool.shut_down, sizeof pool.shut_down, "shut_down", NULL);
    actor *const stopper = spawn("stopper", shut_down_and_look, &pool);
    queue_expect(subject, call);
    const bool saw_shutdown = atomic_load(&pool.shut_down);
    join(stopper);
    check(saw_shutdown || pool.size_seen == subject->model.tasks.count,
          "main made %s and then read shut_down; stopper set shut_down and then read the size. "
          "Each missed what the other did.",
          what);
}

void suite_size_is_never_stale(const queue_kind *kind) {
    modelled_queue subject = queue_open(kind, 2);
    race_with_shutdown(&subject, OFFER(1), "an offer");
    race_with_shutdown(&subject, POLL, "a take");
    queue_close(&subject);
}

/* The length is 1 or 2 throughout the first race, and 1 or 0 throughout the second. */
void suite_size_is_a_real_length(const queue_kind *kind) {
    RACE(kind, .capacity = 3, .queued = 1, .threads = {{SIZE, SIZE}, {OFFER(2), POLL, OFFER(3)}});
    RACE(kind, .capacity = 3, .queued = 1, .threads = {{SIZE, SIZE}, {POLL, OFFER(2), POLL}});
}

void suite_serves_a_crowd(const queue_kind *kind) {
    RACE(kind, .capacity = 1, .threads = {{PUT(1), PUT(2)}, {PUT(3)}, {TAKE, TAKE}, {TAKE}});
    RACE(kind, .capacity = 2, .threads = {{OFFER(1), OFFER(2)}, {OFFER(3)}, {POLL, POLL}, {POLL}});
}
