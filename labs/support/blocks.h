/* Storage for a first-in-first-out queue: a linked list whose nodes each hold many tasks.
 *
 * It neither locks nor counts. One thread at a time may work at the back, and one at a time at the
 * front, and the two may overlap. The front may ask only for tasks whose push happened before: it
 * must have learnt of them through a mutex or an atomic variable. */
#ifndef SUPPORT_BLOCKS_H
#define SUPPORT_BLOCKS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include <executor/task.h>

#include "support/id_index.h"
#include "support/spin.h"

typedef struct ex_block ex_block;

typedef struct {
    ex_block *block;
    ex_task *next, *end; /* the slots of `block` that are still ahead */
} ex_block_cursor;

/* A struct that contains this must come from ex_alloc_aligned. */
typedef struct {
    alignas(EX_CACHE_LINE) ex_block_cursor back;
    alignas(EX_CACHE_LINE) ex_block_cursor front;
    _Atomic(ex_block *) spare; /* a used block on its way from the front to the back */
    ex_id_index index;         /* from an id to its block */
    ex_block *last_indexed;    /* while the index is on */
} ex_blocks;

/* Returns false, with nothing to destroy, if memory runs out. */
bool ex_blocks_init(ex_blocks *blocks);

/* Frees the storage, and forgets any tasks that are still in it. */
void ex_blocks_destroy(ex_blocks *blocks);

/* At the back: appends a copy of *task. Returns false, with nothing changed, if memory runs out. */
bool ex_blocks_push(ex_blocks *blocks, const ex_task *task);

/* At the front: moves the oldest task, which must exist, into *out. */
void ex_blocks_pop(ex_blocks *blocks, ex_task *out);

/* At the front: looks for `id` among the `count` oldest tasks, which must exist. Moves the first
 * match into *out, keeps the rest in order, and says whether there was one. Its amortised cost is
 * constant, unless tasks share the id or memory runs out. */
bool ex_blocks_remove(ex_blocks *blocks, size_t count, ex_task_id id, ex_task *out);

#endif
