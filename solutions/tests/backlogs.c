/* Long backlogs that are cancelled in every order, beside new offers, takes and evictions: the
 * right task must leave each time, and the memory must follow the number that are left.
 *
 * Tasks go by number, in order of arrival, and their ids come from several submitters. Keys follow
 * the numbers, in ties of four, so every kind of queue gives the tasks up in that order. */
#include <executor/internal/heap.h>

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

#include "resources.h"
#include "subjects.h"

enum {
    BACKLOG = 12000,
    MOST_TASKS = 4 * BACKLOG,
    SUBMITTERS = 3,
    SURVIVORS = BACKLOG / 200,
    MOST_BYTES_EMPTY = 32 * 1024,
    MOST_BYTES_A_TASK = 1024
};

typedef enum {
    OLDEST_FIRST,
    NEWEST_FIRST,
    AT_RANDOM,
    ORDERS
} order;

typedef enum {
    ALONE,
    IN_TRAFFIC,
    SHORT_OF_MEMORY,
    SETTINGS
} setting;

typedef struct {
    queue_kind kind;
    ex_queue *queue;
    dice luck;
    uint32_t oldest, arrivals, count;
    ex_task_id ids[MOST_TASKS]; /* 0 once the task has left */
} backlog;

static void offer(backlog *all) {
    const uint32_t number = all->arrivals;
    const ex_task_id id = ((ex_task_id)(1 + roll(&all->luck, SUBMITTERS)) << 20) + number;
    const ex_task task = {.arg = &all->ids[number], .key = number / 4, .id = id};
    if (expect("offer", ex_queue_offer_until(all->queue, task, EX_NO_WAIT),
               MAY(EX_OK) | MAY(EX_NO_MEMORY)) != EX_OK)
        return;
    all->ids[all->arrivals++] = id;
    all->count++;
}

/* The backlog must hold a task. */
static uint32_t pick(backlog *all, order wanted) {
    while (all->ids[all->oldest] == 0)
        all->oldest++;
    while (all->ids[all->arrivals - 1] == 0)
        all->arrivals--;
    uint32_t number = wanted == OLDEST_FIRST ? all->oldest : all->arrivals - 1;
    if (wanted == AT_RANDOM)
        do
            number = all->oldest + roll(&all->luck, all->arrivals - all->oldest);
        while (all->ids[number] == 0);
    return number;
}

static void cross_off(backlog *all, uint32_t number, const ex_task *task) {
    require(task->arg == &all->ids[number] && task->id == all->ids[number],
            "another task left in place of number %" PRIu32, number);
    all->ids[number] = 0;
    all->count--;
    require(ex_queue_size(all->queue) == all->count, "the size is wrong");
}

static void cancel(backlog *all, order wanted) {
    const uint32_t number = pick(all, wanted);
    ex_task task;
    require(ex_queue_remove(all->queue, all->ids[number], &task), "a task was not found");
    cross_off(all, number, &task);
    if (one_in(&all->luck, 50))
        require(!ex_queue_remove(all->queue, task.id, &task), "a cancelled task was found");
}

static ex_task take(backlog *all) {
    ex_task task;
    expect("take", ex_queue_take_until(all->queue, EX_NO_WAIT, &task), MAY(EX_OK));
    cross_off(all, pick(all, OLDEST_FIRST), &task);
    return task;
}

static void cancel_too_late(backlog *all) {
    ex_task task = take(all);
    require(!ex_queue_remove(all->queue, task.id, &task), "a task that was taken was found");
}

static void evict(backlog *all) {
    ex_task task;
    if (ex_queue_evict(all->queue, &task))
        cross_off(all, pick(all, all->kind == PRIORITY_QUEUE ? NEWEST_FIRST : OLDEST_FIRST), &task);
}

static void cancel_most(backlog *all, order wanted, setting around) {
    static void (*const traffic[])(backlog *) = {offer, offer, offer, cancel_too_late, evict};
    while (all->count > SURVIVORS) {
        if (around == SHORT_OF_MEMORY && one_in(&all->luck, 100))
            fail_requests(roll(&all->luck, 1U << roll(&all->luck, 14)), ONLY_ONCE);
        cancel(all, wanted);
        if (around != ALONE)
            traffic[roll(&all->luck, COUNT_OF(traffic))](all);
    }
    grant_requests();
}

static void require_at_most(int64_t bytes, const backlog *all) {
    require(bytes_held() < bytes, "%" PRIu32 " tasks hold %" PRId64 " bytes", all->count,
            bytes_held());
}

static backlog *open_backlog(queue_kind kind, uint64_t seed) {
    static backlog all;
    all = (backlog){.kind = kind, .queue = new_queue(kind, EX_UNBOUNDED), .luck = {seed}};
    require(all.queue != NULL, "out of memory");
    while (all.count < BACKLOG)
        offer(&all);
    return &all;
}

static void close_backlog(backlog *all) {
    while (all->count > 0)
        take(all);
    require_at_most(MOST_BYTES_EMPTY, all);
    ex_queue_destroy(all->queue);
    require_nothing_held();
}

static void try_every_order(queue_kind kind) {
    for (order wanted = 0; wanted < ORDERS; wanted++) {
        for (setting around = 0; around < SETTINGS; around++) {
            begin_case("%s: cancelling in order %d, setting %d", queue_name(kind), wanted, around);
            backlog *const all = open_backlog(kind, 1 + wanted * SETTINGS + around);
            cancel_most(all, wanted, around);
            if (around != SHORT_OF_MEMORY)
                require_at_most(MOST_BYTES_EMPTY + SURVIVORS * MOST_BYTES_A_TASK, all);
            close_backlog(all);
        }
    }
}

/* A few searches build no index, many do, and it goes once the queue has turned over with no
 * removal. It shows only in the memory that it holds. */
static void try_index_comes_and_goes(queue_kind kind) {
    begin_case("%s: the index comes and goes", queue_name(kind));
    backlog *const all = open_backlog(kind, 1);
    const int64_t plain = bytes_held();
    const int64_t index = BACKLOG * (int64_t)(sizeof(ex_task_id) + sizeof(void *));
    for (uint32_t i = 0; i < 5; i++)
        cancel(all, NEWEST_FIRST);
    require_at_most(plain + 1, all);
    for (uint32_t i = 0; i < 100; i++)
        cancel(all, AT_RANDOM);
    require(bytes_held() > plain + index, "a hundred long searches built no index");
    for (uint32_t i = 0; i < 5 * BACKLOG / 2; i++) {
        offer(all);
        take(all);
    }
    require_at_most(plain + index, all);
    close_backlog(all);
}

/* ---- A heap in which some tasks have tickets of their own, as a scheduled pool's do ---- */

static bool claim_some(const ex_task *task, void *is_inside) {
    if (task->id % 7 != 0)
        return false;
    ((bool *)is_inside)[task->id] = false;
    return true;
}

/* A task's id is its number, and its key is the same. */
static void try_heap_with_tickets(void) {
    static ex_heap_ticket tickets[BACKLOG];
    static bool is_inside[BACKLOG];
    begin_case("a heap with tickets and an index");
    ex_heap heap = {0};
    dice luck = {1};
    uint32_t indexed_steps = 0;
    for (uint32_t step = 1; step <= MOST_TASKS; step++) {
        uint32_t number = roll(&luck, BACKLOG / 4);
        ex_heap_ticket *const ticket = number % 2 == 0 ? &tickets[number] : NULL;
        ex_task task = {.key = number, .id = number};
        if (!is_inside[number]) {
            require(ex_heap_push(&heap, &task, ticket), "out of memory");
        } else if (one_in(&luck, 20)) {
            for (number = BACKLOG / 4; !is_inside[number];)
                number--;
            require(ex_heap_remove_last(&heap, &task), "there was no last task");
        } else {
            require(ticket != NULL && one_in(&luck, 2) ? ex_heap_remove_ticket(&heap, ticket, &task)
                                                       : ex_heap_remove_id(&heap, number, &task),
                    "a task was not found");
        }
        require(task.id == number, "another task left in place of number %" PRIu32, number);
        is_inside[number] = !is_inside[number];
        if (step % 5000 == 0)
            ex_heap_sweep(&heap, claim_some, is_inside);
        indexed_steps += ex_id_index_is_on(&heap.index.by_id);
    }
    require(indexed_steps > MOST_TASKS / 2, "the index was seldom on");
    ex_heap_destroy(&heap);
    require_nothing_held();
}

/* ---- Threads that each submit a backlog and cancel it, while another takes ---- */

typedef struct {
    ex_queue *queue;
    _Atomic uint32_t seeds, left;
} shared_backlog;

/* A task's `arg` counts how often it has left. */
static void count_leaving(shared_backlog *shared, const ex_task *task) {
    require(atomic_fetch_add((_Atomic uint32_t *)task->arg, 1) == 0, "a task left twice");
    atomic_fetch_add_explicit(&shared->left, 1, memory_order_relaxed);
}

static void *submit_and_cancel(void *arg) {
    static _Atomic uint32_t leavings[SUBMITTERS][BACKLOG];
    shared_backlog *const shared = arg;
    const uint32_t self = atomic_fetch_add(&shared->seeds, 1);
    dice luck = {self + 1};
    ex_task_id ids[BACKLOG];
    for (uint32_t offered = 0, kept = 0; offered < BACKLOG || kept > 0;) {
        ex_task task = {0};
        if (offered < BACKLOG && (kept == 0 || !one_in(&luck, 4))) {
            task = (ex_task){.arg = &leavings[self][offered], .id = ex_task_new_id()};
            atomic_store(&leavings[self][offered++], 0);
            expect("offer", ex_queue_offer_until(shared->queue, task, EX_NO_WAIT), MAY(EX_OK));
            ids[kept++] = task.id;
            continue;
        }
        ex_task_id *const chosen = &ids[roll(&luck, kept)];
        if (ex_queue_remove(shared->queue, *chosen, &task)) {
            require(task.id == *chosen, "another task was removed");
            count_leaving(shared, &task);
        }
        *chosen = ids[--kept];
    }
    return NULL;
}

/* It takes one task for every few that leave, so the backlog stays long. A task that a removal
 * missed would be left over at the end. */
static void try_threads(queue_kind kind) {
    begin_case("%s: several threads cancel", queue_name(kind));
    shared_backlog shared = {.queue = new_queue(kind, EX_UNBOUNDED)};
    require(shared.queue != NULL, "out of memory");
    pthread_t threads[SUBMITTERS];
    for (size_t i = 0; i < SUBMITTERS; i++)
        threads[i] = start_thread(submit_and_cancel, &shared);
    for (uint32_t taken = 0; taken < BACKLOG / 10;) {
        ex_task task;
        const uint32_t left = atomic_load_explicit(&shared.left, memory_order_relaxed);
        if (left == SUBMITTERS * BACKLOG)
            break;
        if (left < 20 * taken || ex_queue_take_until(shared.queue, EX_NO_WAIT, &task) != EX_OK) {
            doze();
            continue;
        }
        count_leaving(&shared, &task);
        taken++;
    }
    for (size_t i = 0; i < SUBMITTERS; i++)
        join_thread(threads[i]);
    require(shared.left == SUBMITTERS * BACKLOG && ex_queue_size(shared.queue) == 0,
            "a task neither was taken nor could be cancelled");
    require(bytes_held() < MOST_BYTES_EMPTY, "it holds %" PRId64 " bytes", bytes_held());
    ex_queue_destroy(shared.queue);
    require_nothing_held();
}

int main(void) {
    static const queue_kind kinds[] = {LINKED_QUEUE, LINKED_DEQUE, PRIORITY_QUEUE, DELAY_QUEUE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        try_every_order(kinds[i]);
        try_index_comes_and_goes(kinds[i]);
        try_threads(kinds[i]);
    }
    try_heap_with_tickets();
    printf("%zu kinds of backlog were cancelled in every order, through %" PRIu64
           " failed allocations\n",
           COUNT_OF(kinds), failed_requests());
}
