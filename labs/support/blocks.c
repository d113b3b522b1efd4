/* Blocks double in size up to a limit, so a queue that is little used stays small and a busy one
 * seldom calls malloc. The front leaves a block only to fetch a task from the next one. By then the
 * back has left it too, which is why the two ends need no lock in common.
 *
 * Cancelling a task removes it by id, perhaps from a long backlog. So a search leaves a summary of
 * the ids in each block that it passes, and later searches skip nearly every block unread. */
#include "support/blocks.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SLOTS = 1,
    MOST_SLOTS = 256,
    RUNS = 256
};

struct ex_block {
    ex_block *next;
    size_t slot_count;

    /* Once the block holds a task, only the front writes these. */
    size_t vacated; /* slots at the start that removals have emptied */
    bool is_summarised;
    uint8_t has_run[RUNS / CHAR_BIT]; /* a bit for each run_of an id that is or was here */

    ex_task slots[];
};

static ex_block *new_block(size_t slot_count) {
    ex_block *const block = malloc(sizeof *block + slot_count * sizeof(ex_task));
    if (block != NULL)
        block->slot_count = slot_count;
    return block;
}

static ex_block_cursor start_of(ex_block *block) {
    return (ex_block_cursor){block, block->slots + block->vacated,
                             block->slots + block->slot_count};
}

static ex_block_cursor start_afresh(ex_block *block) {
    block->vacated = 0;
    block->is_summarised = false;
    return start_of(block);
}

bool ex_blocks_init(ex_blocks *blocks) {
    ex_block *const first = new_block(FIRST_SLOTS);
    if (first == NULL)
        return false;
    blocks->front = blocks->back = start_afresh(first);
    atomic_init(&blocks->spare, NULL);
    return true;
}

void ex_blocks_destroy(ex_blocks *blocks) {
    ex_block *block = blocks->front.block;
    while (block != blocks->back.block) {
        ex_block *const next = block->next;
        free(block);
        block = next;
    }
    free(block);
    free(atomic_load(&blocks->spare));
}

static bool extend(ex_blocks *blocks) {
    ex_block *const last = blocks->back.block;
    ex_block *block = atomic_exchange(&blocks->spare, NULL);
    if (block == NULL)
        block = new_block(last->slot_count < MOST_SLOTS ? 2 * last->slot_count : MOST_SLOTS);
    if (block == NULL)
        return false;
    last->next = block;
    blocks->back = start_afresh(block);
    return true;
}

bool ex_blocks_push(ex_blocks *blocks, const ex_task *task) {
    if (blocks->back.next == blocks->back.end && !extend(blocks))
        return false;
    /* A used block is in the cache of the core that emptied it. Ask for its lines ahead of need. */
    if (blocks->back.end - blocks->back.next > EX_PREFETCH_SLOTS)
        ex_prefetch_to_write(blocks->back.next + EX_PREFETCH_SLOTS);
    *blocks->back.next++ = *task;
    return true;
}

/* Keeps one block of the largest size for the back to use again. */
static void retire(ex_blocks *blocks, ex_block *block) {
    free(block->slot_count == MOST_SLOTS ? atomic_exchange(&blocks->spare, block) : block);
}

void ex_blocks_pop(ex_blocks *blocks, ex_task *out) {
    while (blocks->front.next == blocks->front.end) {
        ex_block *const spent = blocks->front.block;
        blocks->front = start_of(spent->next);
        retire(blocks, spent);
    }
    *out = *blocks->front.next++;
}

/* ---- Removal by id ---- */

/* A thread's ids are consecutive, so the ids in one block fall in few runs. */
static size_t run_of(ex_task_id id) {
    return (size_t)(id / MOST_SLOTS % RUNS);
}

/* The back must have left the block. */
static void summarise(ex_block_cursor cursor) {
    ex_block *const block = cursor.block;
    memset(block->has_run, 0, sizeof block->has_run);
    for (const ex_task *slot = cursor.next; slot != cursor.end; slot++)
        block->has_run[run_of(slot->id) / CHAR_BIT] |= (uint8_t)(1U << run_of(slot->id) % CHAR_BIT);
    block->is_summarised = true;
}

static bool may_hold(const ex_block *block, ex_task_id id) {
    return !block->is_summarised ||
           (block->has_run[run_of(id) / CHAR_BIT] & 1U << run_of(id) % CHAR_BIT) != 0;
}

/* Closes the gap from the front: each older task of the block moves one slot on. */
static bool take_from(ex_task *slots, size_t count, ex_task_id id, ex_task *out) {
    size_t position = 0;
    while (position < count && slots[position].id != id)
        position++;
    if (position == count)
        return false;
    *out = slots[position];
    memmove(slots + 1, slots, position * sizeof *slots);
    return true;
}

/* Frees the block after `previous` if removals have emptied it and the back has left it. */
static bool unlink_if_empty(ex_blocks *blocks, ex_block *previous) {
    ex_block *const block = previous->next;
    if (!block->is_summarised || block->vacated < block->slot_count)
        return false;
    previous->next = block->next;
    retire(blocks, block);
    return true;
}

/* Of the `count` tasks from `cursor` on, returns how many are in its block. */
static size_t in_block(ex_block_cursor cursor, size_t count) {
    const size_t slots_ahead = (size_t)(cursor.end - cursor.next);
    return count < slots_ahead ? count : slots_ahead;
}

bool ex_blocks_remove(ex_blocks *blocks, size_t count, ex_task_id id, ex_task *out) {
    if (take_from(blocks->front.next, in_block(blocks->front, count), id, out)) {
        blocks->front.next++;
        return true;
    }
    count -= in_block(blocks->front, count);
    for (ex_block *previous = blocks->front.block; count > 0;) {
        const ex_block_cursor cursor = start_of(previous->next);
        const size_t here = in_block(cursor, count);
        count -= here;
        if (count > 0 && !cursor.block->is_summarised)
            summarise(cursor);
        if (may_hold(cursor.block, id) && take_from(cursor.next, here, id, out)) {
            cursor.block->vacated++;
            unlink_if_empty(blocks, previous);
            return true;
        }
        if (!unlink_if_empty(blocks, previous))
            previous = cursor.block;
    }
    return false;
}
