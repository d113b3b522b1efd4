/* Plays a timetable, and judges the waiters each time that they come to rest. */
#include "09-more-queues/tests/timetable.h"

#include <executor/more_queues.h>

#include <inttypes.h>

#include "03-queues/tests/watched_queue.h"
#include "harness/harness.h"

typedef struct {
    ex_deadline due;
    tally left;
} timer;

typedef struct {
    ex_queue *queue;
    const char *name;
    ex_deadline deadline;
    actor *thread;
    tally stopped;
} waiter;

typedef struct {
    ex_queue *queue;
    ex_deadline start;
    size_t timer_count, waiter_count;
    timer timers[TIMETABLE_MOST];
    waiter waiters[TIMETABLE_MOST];
} story;

static ex_deadline at(const story *self, int64_t second) {
    if (second == LONG_AGO)
        return (ex_deadline){INT64_MIN + 1};
    return second == NEVER ? EX_FOREVER : ex_deadline_add(self->start, ex_seconds(second));
}

static int64_t second_now(const story *self) {
    return ex_time_between(self->start, ex_now()).ns / ex_seconds(1).ns;
}

static void count_out(const ex_task *task) {
    if (task->arg == NULL)
        sim_fail("The call reported success, but left no task in *out.");
    check(tally_add(&((timer *)task->arg)->left, 1) == 1, "Task %" PRIu64 " came out twice.",
          task->id);
}

static void take_once(void *arg) {
    waiter *const self = arg;
    ex_task out = {0};
    const ex_status status = ex_queue_take_until(self->queue, self->deadline, &out);
    check(sim_locks_held() == 0, "%s's take returned with a mutex still locked.", self->name);
    if (status == EX_OK) {
        count_out(&out);
        check(ex_has_passed((ex_deadline){out.key}), "%s got task %" PRIu64 " before it was due.",
              self->name, out.id);
        check(tally_get(&self->stopped) < 2 || ex_is_interrupted(),
              "%s lost an interrupt: it got a task, and its flag is clear.", self->name);
    } else if (status == EX_TIMEOUT) {
        check(ex_has_passed(self->deadline), "%s got EX_TIMEOUT before its deadline.", self->name);
    } else {
        check(status == EX_INTERRUPTED && tally_get(&self->stopped) > 0,
              "%s got \"%s\" for no reason.", self->name, ex_status_text(status));
    }
}

static void check_may_wait(const story *self, const waiter *sleeper) {
    check(!ex_has_passed(sleeper->deadline),
          "At second %" PRId64 ", %s still waits, past its deadline.", second_now(self),
          sleeper->name);
    check(tally_get(&sleeper->stopped) == 0, "%s still waits after an interrupt.", sleeper->name);
    for (size_t i = 0; i < self->timer_count; i++)
        check(tally_get(&self->timers[i].left) > 0 || !ex_has_passed(self->timers[i].due),
              "At second %" PRId64
              " task %zu is due, but %s sleeps on: nobody was watching the clock for it.",
              second_now(self), i + 1, sleeper->name);
}

static void pass(const story *self, int64_t seconds) {
    for (int64_t passed = 0; passed <= seconds; passed++) {
        advance(ex_seconds(passed == 0 ? 0 : 1));
        for (size_t i = 0; i < self->waiter_count; i++)
            if (!has_finished(self->waiters[i].thread))
                check_may_wait(self, &self->waiters[i]);
    }
}

static void start_waiter(story *self, int64_t until) {
    static const char *const names[TIMETABLE_MOST] = {"waiter-1", "waiter-2", "waiter-3",
                                                      "waiter-4"};
    waiter *const next = &self->waiters[self->waiter_count];
    next->queue = self->queue;
    next->name = names[self->waiter_count++];
    next->deadline = at(self, until);
    next->thread = spawn(next->name, take_once, next);
}

static void offer_timer(story *self, int64_t second) {
    timer *const next = &self->timers[self->timer_count++];
    next->due = at(self, second);
    const ex_task task = {.arg = next, .key = next->due.ns, .id = self->timer_count};
    check_status(ex_queue_offer_until(self->queue, task, EX_NO_WAIT), EX_OK, "an offer");
}

static void cancel(const story *self, ex_task_id id) {
    ex_task out = {0};
    if (ex_queue_remove(self->queue, id, &out))
        count_out(&out);
}

/* `stopped` is 1 while the interrupt is on its way, and 2 once it has arrived. */
static void stop(waiter *victim) {
    tally_add(&victim->stopped, 1);
    interrupt(victim->thread);
    tally_add(&victim->stopped, 1);
}

static void play(story *self, timetable_step step) {
    switch (step.verb) {
    case TIMETABLE_WAITER:
        start_waiter(self, step.number);
        break;
    case TIMETABLE_DUE_AT:
        offer_timer(self, step.number);
        break;
    case TIMETABLE_CANCEL:
        cancel(self, (ex_task_id)step.number);
        break;
    case TIMETABLE_STOP:
        stop(&self->waiters[step.number - 1]);
        break;
    case TIMETABLE_PASS:
        pass(self, step.number);
        break;
    case TIMETABLE_JUMP:
        jump(ex_seconds(step.number));
        break;
    }
}

void timetable_run(const timetable_step *steps, size_t count) {
    story self = {.queue = watch_queue(ex_delay_queue_new()), .start = ex_now()};
    for (size_t i = 0; i < count; i++)
        play(&self, steps[i]);
    pass(&self, TIMETABLE_END - second_now(&self));
    for (size_t i = 0; i < self.waiter_count; i++) {
        stop(&self.waiters[i]);
        join(self.waiters[i].thread);
    }
    for (size_t i = 0; i < self.timer_count; i++) {
        cancel(&self, i + 1);
        check(tally_get(&self.timers[i].left) == 1, "Task %zu was lost.", i + 1);
    }
    ex_queue_destroy(self.queue);
}
