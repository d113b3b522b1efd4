/* Each queue against a plain model: an array that holds the tasks in the order they will leave.
 *
 * One thread makes seeded random calls on both, and compares every answer. A run grows the queue,
 * hovers and empties it, so storage is added, reused and given back. Now and then memory fails for
 * one call, or the interrupt flag is set before it. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "resources.h"
#include "subjects.h"

enum {
    SEEDS = 120,
    STEPS = 6000,
    MOST_BYTES_EMPTY = 32 * 1024,
    MOST_DRAINED = 5
};

typedef struct {
    queue_kind kind;
    ex_queue *queue;
    dice luck;
    uint32_t step;
    bool cancels; /* most tasks leave by id or by eviction, so that a long queue builds its index */
    size_t capacity, count;
    ex_task tasks[STEPS];
    char drops[STEPS]; /* each task's `arg` points at its own */
} model;

#define agree(holds, what) require(holds, "step %u: %s differs from the model", plain->step, what)

/* ---- The model ---- */

static bool is_ordered(const model *plain) {
    return plain->kind == PRIORITY_QUEUE || plain->kind == DELAY_QUEUE;
}

static void insert(model *plain, ex_task task, bool at_front) {
    size_t place = at_front ? 0 : plain->count;
    while (is_ordered(plain) && place > 0 && plain->tasks[place - 1].key > task.key)
        place--;
    memmove(&plain->tasks[place + 1], &plain->tasks[place], (plain->count++ - place) * sizeof task);
    plain->tasks[place] = task;
}

/* The queue has given up `task`, which must be the one at `place`. */
static void extract(model *plain, size_t place, ex_task task) {
    agree(place < plain->count, "the number of tasks given up");
    const ex_task due = plain->tasks[place];
    agree(task.arg == due.arg && task.id == due.id && task.key == due.key && task.drop == due.drop,
          "the task given up");
    agree(*(char *)task.arg == 0, "the number of drops");
    memmove(&plain->tasks[place], &plain->tasks[place + 1], (--plain->count - place) * sizeof task);
}

/* ---- The calls ---- */

static void count_drop(void *arg) {
    ++*(char *)arg;
}

/* Keys often tie, and ids sometimes do. As due times, keys are long past or will never come. */
static ex_task any_task(model *plain) {
    static const int64_t keys[] = {INT64_MIN, -1, 0, 1, 2, INT64_MAX - 1, INT64_MAX};
    dice *const luck = &plain->luck;
    ex_task task = {.arg = &plain->drops[plain->step], .drop = count_drop};
    task.key = one_in(luck, 2) ? keys[roll(luck, COUNT_OF(keys))] : -(int64_t)roll(luck, 1000);
    task.id = one_in(luck, 4) ? roll(luck, 8) : plain->step;
    return task;
}

/* Picks a deadline that does not wait, and perhaps sets the flag. Returns what the call must say,
 * if it would otherwise say `usual`. */
static ex_status prepare(model *plain, bool other_end, ex_status usual, ex_deadline *deadline) {
    *deadline = one_in(&plain->luck, 2) ? EX_NO_WAIT : (ex_deadline){0};
    if (other_end && plain->kind != LINKED_DEQUE)
        return EX_UNSUPPORTED;
    if (!one_in(&plain->luck, 30))
        return usual;
    ex_thread_interrupt(ex_thread_current());
    return ex_is_no_wait(*deadline) ? usual : EX_INTERRUPTED;
}

static void offer(model *plain) {
    const ex_task task = any_task(plain);
    const bool front = one_in(&plain->luck, 8);
    const uint64_t failures = failed_requests();
    ex_deadline deadline;
    const ex_status due =
        prepare(plain, front, plain->count < plain->capacity ? EX_OK : EX_TIMEOUT, &deadline);
    const ex_status status =
        (front ? ex_deque_offer_front_until : ex_queue_offer_until)(plain->queue, task, deadline);
    /* These kinds tell their index of each offer, and do without it if it has no memory. */
    const bool lost_index = status == EX_OK && (plain->kind == LINKED_DEQUE || is_ordered(plain));
    agree(status == (failed_requests() > failures && !lost_index ? EX_NO_MEMORY : due),
          "offer's status");
    agree(status != EX_INTERRUPTED || !ex_is_interrupted(), "the interrupt flag");
    if (status == EX_OK)
        insert(plain, task, front);
}

static void take(model *plain) {
    const bool back = one_in(&plain->luck, 8);
    const bool is_ready =
        plain->count > 0 && (plain->kind != DELAY_QUEUE || plain->tasks[0].key < INT64_MAX - 1);
    ex_task task = {0};
    ex_deadline deadline;
    const ex_status due = prepare(plain, back, is_ready ? EX_OK : EX_TIMEOUT, &deadline);
    const ex_status status =
        (back ? ex_deque_take_back_until : ex_queue_take_until)(plain->queue, deadline, &task);
    agree(status == due && (task.arg != NULL) == (due == EX_OK), "take's result");
    agree(status != EX_INTERRUPTED || !ex_is_interrupted(), "the interrupt flag");
    if (status == EX_OK)
        extract(plain, back ? plain->count - 1 : 0, task);
}

static void remove_some(model *plain) {
    const size_t pick = roll(&plain->luck, (uint32_t)plain->count + 1);
    const ex_task_id id = pick < plain->count ? plain->tasks[pick].id : STEPS;
    size_t first = 0;
    while (first < plain->count && plain->tasks[first].id != id)
        first++;
    ex_task task;
    agree(ex_queue_remove(plain->queue, id, &task) == (first < plain->count), "remove's result");
    if (first < plain->count)
        extract(plain, first, task);
}

static void drain(model *plain) {
    ex_task tasks[MOST_DRAINED];
    const size_t limit = roll(&plain->luck, MOST_DRAINED + 1);
    const size_t moved = ex_queue_drain(plain->queue, tasks, limit);
    agree(moved == (limit < plain->count ? limit : plain->count), "drain's count");
    for (size_t i = 0; i < moved; i++)
        extract(plain, 0, tasks[i]);
}

static void evict(model *plain) {
    const bool can = plain->count > 0 && plain->kind != DELAY_QUEUE;
    ex_task task;
    agree(ex_queue_evict(plain->queue, &task) == can, "evict's result");
    if (can)
        extract(plain, plain->kind == PRIORITY_QUEUE ? plain->count - 1 : 0, task);
}

static size_t any_capacity(dice *luck) {
    return 1 + roll(luck, one_in(luck, 2) ? 8 : STEPS);
}

static void set_capacity(model *plain) {
    const bool can =
        plain->kind == LINKED_QUEUE || plain->kind == LINKED_DEQUE || plain->kind == PRIORITY_QUEUE;
    const size_t capacity = one_in(&plain->luck, 4) ? EX_UNBOUNDED : any_capacity(&plain->luck);
    agree(ex_queue_set_capacity(plain->queue, capacity) == (can ? EX_OK : EX_UNSUPPORTED),
          "set_capacity's status");
    if (can)
        plain->capacity = capacity;
}

/* ---- A run ---- */

static void make_one_call(model *plain) {
    static const uint32_t offer_percent[] = {90, 55, 15}; /* in each third of the run */
    static void (*const removals[])(model *) = {take, take, take, take, remove_some, drain, evict};
    static void (*const cancels[])(model *) = {remove_some, remove_some, evict};
    dice *const luck = &plain->luck;
    if (one_in(luck, 500))
        set_capacity(plain);
    else if (roll(luck, 100) < offer_percent[plain->step * 3 / STEPS])
        offer(plain);
    else if (plain->cancels && !one_in(luck, 8))
        cancels[roll(luck, COUNT_OF(cancels))](plain);
    else
        removals[roll(luck, COUNT_OF(removals))](plain);
}

static void extract_head(ex_task task, void *plain) {
    extract(plain, 0, task);
}

static void end_run(model *plain) {
    if (one_in(&plain->luck, 2)) {
        const size_t count = plain->count;
        agree(ex_queue_empty_into(plain->queue, extract_head, plain) == count,
              "empty_into's count");
        require(plain->kind == ARRAY_QUEUE || bytes_held() < MOST_BYTES_EMPTY,
                "the empty queue holds %" PRId64 " bytes", bytes_held());
    }
    ex_queue_destroy(plain->queue);
    for (size_t i = 0; i < plain->count; i++)
        agree(*(char *)plain->tasks[i].arg == 1, "what destroy dropped");
    require_nothing_held();
}

static void run_against_model(queue_kind kind, uint64_t seed) {
    static model state;
    model *const plain = &state;
    state = (model){.kind = kind, .luck = {seed}, .cancels = seed > SEEDS / 2};
    plain->capacity = any_capacity(&plain->luck);
    plain->queue = new_queue(kind, plain->capacity);
    require(plain->queue != NULL, "out of memory");
    if (kind == SYNCHRONOUS_QUEUE || kind == DELAY_QUEUE)
        plain->capacity = kind == DELAY_QUEUE ? EX_UNBOUNDED : 0;

    /* Some runs stop while the queue is long. */
    for (const uint32_t steps = seed % 4 == 0 ? STEPS / 2 : STEPS; plain->step < steps;
         plain->step++) {
        if (one_in(&plain->luck, plain->cancels ? 200 : 5))
            fail_requests(plain->cancels ? roll(&plain->luck, 3) : 0, 1);
        make_one_call(plain);
        grant_requests();
        ex_clear_interrupt();
        agree(ex_queue_size(plain->queue) == plain->count, "the size");
        agree(ex_queue_capacity(plain->queue) == plain->capacity, "the capacity");
    }
    end_run(plain);
}

int main(void) {
    for (queue_kind kind = 0; kind < QUEUE_KINDS; kind++) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            begin_case("%s against its model, seed %" PRIu64, queue_name(kind), seed);
            run_against_model(kind, seed);
        }
    }
    printf("%d queues agreed with the model, through %" PRIu64 " failed allocations\n",
           QUEUE_KINDS * SEEDS, failed_requests());
}
