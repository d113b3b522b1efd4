/* A heap of tasks: the least key comes out first, and equal keys in order of arrival. Lab 9 builds
 * it, for the priority queue, the delay queue and the scheduled pool.
 *
 * It has no lock and never waits: its owner guards it, and with it the tickets of its tasks. It
 * never runs or drops a task. A call that gives nothing leaves *out alone. Its array grows and
 * shrinks with the count, and with one task or none it takes less than 16 KiB. Costs are amortised.
 */
#ifndef EXECUTOR_INTERNAL_HEAP_H
#define EXECUTOR_INTERNAL_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <executor/task.h>

#include "support/id_index.h"

/* What a task's owner keeps in order to remove it with no search. The owner zeroes it once, uses it
 * for one task in one heap, and keeps it alive while the task is inside. Once the task has left,
 * the heap does not touch it. */
typedef struct {
    size_t position;  /* where the task is in `entries`; only the heap reads it */
    uint64_t arrival; /* 0 until the first push */
} ex_heap_ticket;

typedef struct {
    ex_task task;
    uint64_t arrival;       /* breaks ties */
    ex_heap_ticket *ticket; /* or NULL */
} ex_heap_entry;

/* The state of support/heap_index.h, which no lab needs. */
typedef struct {
    ex_id_index by_id;
    struct ex_loan *last;
    size_t loans;
} ex_heap_index;

/* All zeros is an empty heap. Others may read `count`, and nothing else. */
typedef struct {
    ex_heap_entry *entries;
    size_t count;        /* of tasks */
    size_t gaps;         /* only for speed: entries whose tasks have left. It may stay 0 */
    size_t sorted;       /* only for speed: entries that have found their level. It may stay 0 */
    size_t allocated;    /* how many entries the array has room for */
    uint64_t arrivals;   /* the last arrival number that was given out */
    ex_heap_index index; /* only for speed. It may stay all zeros */
} ex_heap;

/* Says whether it takes `task` over. If so it may free the ticket. It must not call the heap, or
 * the queue that holds it. */
typedef bool ex_task_claim(const ex_task *task, void *arg);

/* Adds a copy of `task`, in O(log n). `ticket` may be NULL. A task that comes back with a ticket
 * that has been used keeps its first arrival number. Returns false, with nothing changed, if memory
 * runs out. No other call can fail. (PBQ-2, HEAP-1) */
bool ex_heap_push(ex_heap *heap, const ex_task *task, ex_heap_ticket *ticket);

/* Returns the key of the next task to leave, in O(log n). The heap must not be empty. */
int64_t ex_heap_least_key(ex_heap *heap);

/* Moves up to `limit` tasks into out[], least first, each in O(log n), and returns how many. */
size_t ex_heap_pop(ex_heap *heap, ex_task *out, size_t limit);

/* Each moves one task into *out and says whether there was one. (HEAP-2)
 *   ticket  the task of this ticket, in O(log n); false if it has left or never came;
 *   id      of the tasks with this id, the one that would have left first, in O(n);
 *   last    the task that would have left last, in O(n). */
bool ex_heap_remove_ticket(ex_heap *heap, const ex_heap_ticket *ticket, ex_task *out);
bool ex_heap_remove_id(ex_heap *heap, ex_task_id id, ex_task *out);
bool ex_heap_remove_last(ex_heap *heap, ex_task *out);

/* Shows `claim` each task once, in any order, removes those that it claims, and returns how many.
 * The rest keep their order. It costs O(n log n) at most. (HEAP-3) */
size_t ex_heap_sweep(ex_heap *heap, ex_task_claim *claim, void *arg);

/* Frees the array. Tasks that are left are forgotten. */
void ex_heap_destroy(ex_heap *heap);

#endif
