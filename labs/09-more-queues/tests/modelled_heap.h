/* A heap beside a sorted array that says what it should hold. Tasks go by number, from 1, and two
 * tasks in three have a ticket. */
#ifndef MORE_QUEUES_TESTS_MODELLED_HEAP_H
#define MORE_QUEUES_TESTS_MODELLED_HEAP_H

#include <executor/internal/heap.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/harness.h"

enum {
    HEAP_MOST_TASKS = 100
};

typedef struct {
    ex_heap heap;
    bool ticketed;
    size_t count;
    ex_task sorted[HEAP_MOST_TASKS]; /* `arg` is the ticket, which is freed when its task leaves */
    ex_task_id pushed;
} modelled_heap;

/* Keys in no order, with ties, and the same in every run. */
static inline int64_t scattered(size_t index) {
    return (int64_t)((index * index * 31 + index * 17 + 11) % 47) - 20;
}

static inline void check_is_task(const ex_task *actual, const ex_task *expected, const char *what) {
    check(actual->id == expected->id && actual->key == expected->key &&
              actual->arg == expected->arg,
          "%s should be task %" PRIu64 " (key %" PRId64 "), but is task %" PRIu64 " (key %" PRId64
          ").",
          what, expected->id, expected->key, actual->id, actual->key);
}

/* Asking for the least key may tidy the heap, so some calls are left to follow each other unasked.
 */
static inline void heap_check(modelled_heap *self) {
    check_equal((int64_t)self->heap.count, (int64_t)self->count, "the heap's count");
    if (self->count % 3 == 1)
        check_equal(ex_heap_least_key(&self->heap), self->sorted[0].key, "the least key");
}

static inline void heap_push(modelled_heap *self, int64_t key) {
    const bool has_ticket = self->ticketed && self->pushed % 3 != 2;
    ex_heap_ticket *const ticket = has_ticket ? calloc(1, sizeof *ticket) : NULL;
    const ex_task task = {.arg = ticket, .key = key, .id = ++self->pushed};
    const bool fired_before = sim_fault_fired();
    if (ex_heap_push(&self->heap, &task, ticket)) {
        size_t place = self->count++;
        for (; place > 0 && self->sorted[place - 1].key > key; place--)
            self->sorted[place] = self->sorted[place - 1];
        self->sorted[place] = task;
    } else {
        free(ticket);
        check(sim_fault_fired() && !fired_before,
              "Push returned false, though no allocation failed.");
    }
    heap_check(self);
}

static inline void heap_fill(modelled_heap *self, size_t count) {
    for (size_t i = 0; i < count; i++)
        heap_push(self, scattered(self->pushed));
}

static inline void heap_forget(modelled_heap *self, size_t rank) {
    free(self->sorted[rank].arg);
    self->count--;
    memmove(&self->sorted[rank], &self->sorted[rank + 1], (self->count - rank) * sizeof(ex_task));
}

static inline void heap_pop(modelled_heap *self, size_t limit) {
    ex_task out[HEAP_MOST_TASKS];
    const size_t expected = limit < self->count ? limit : self->count;
    check_equal((int64_t)ex_heap_pop(&self->heap, out, limit), (int64_t)expected,
                "how many tasks pop gave, with a limit of %zu and %zu inside", limit, self->count);
    for (size_t i = 0; i < expected; i++) {
        check_is_task(&out[i], &self->sorted[0], "The next task from pop");
        heap_forget(self, 0);
    }
    heap_check(self);
}

/* Removes the task that has `rank` others ahead of it: by its ticket, or else by its id. */
static inline void heap_remove(modelled_heap *self, size_t rank) {
    const ex_task wanted = self->sorted[rank];
    ex_task out = {0};
    check(wanted.arg != NULL ? ex_heap_remove_ticket(&self->heap, wanted.arg, &out)
                             : ex_heap_remove_id(&self->heap, wanted.id, &out),
          "Task %" PRIu64 " is inside, but was not found by its %s.", wanted.id,
          wanted.arg != NULL ? "ticket" : "id");
    check_is_task(&out, &wanted, "The task that was removed");
    heap_forget(self, rank);
    heap_check(self);
}

static inline void heap_remove_last(modelled_heap *self) {
    ex_task out = {0};
    check_equal(ex_heap_remove_last(&self->heap, &out), self->count > 0,
                "the result of remove_last");
    if (self->count > 0) {
        check_is_task(&out, &self->sorted[self->count - 1], "The task from remove_last");
        heap_forget(self, self->count - 1);
    }
    heap_check(self);
}

typedef struct {
    modelled_heap *subject;
    ex_task_id divisor;
    int64_t asked;
} heap_sweep_plan;

static inline bool claim_multiples(const ex_task *task, void *arg) {
    heap_sweep_plan *const plan = arg;
    modelled_heap *const self = plan->subject;
    size_t rank = 0;
    while (rank < self->count && self->sorted[rank].id != task->id)
        rank++;
    check(rank < self->count, "Sweep showed `claim` a task that had already left.");
    plan->asked++;
    if (task->id % plan->divisor != 0)
        return false;
    heap_forget(self, rank);
    return true;
}

/* Sweeps out the tasks whose numbers are multiples of `divisor`. */
static inline void heap_sweep(modelled_heap *self, ex_task_id divisor) {
    heap_sweep_plan plan = {self, divisor, 0};
    const size_t before = self->count;
    const size_t claimed = ex_heap_sweep(&self->heap, claim_multiples, &plan);
    check_equal(plan.asked, (int64_t)before, "how many tasks sweep showed to `claim`");
    check_equal((int64_t)claimed, (int64_t)(before - self->count), "the result of sweep");
    heap_check(self);
}

static inline void heap_close(modelled_heap *self) {
    heap_pop(self, HEAP_MOST_TASKS);
    ex_heap_destroy(&self->heap);
}

#endif
