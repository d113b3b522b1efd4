/* Blocks double in size up to a limit, so a queue that is little used stays small and a busy one
 * seldom calls malloc. The front leaves a block only to fetch a task from the next one. By then the
 * back has left it too, which is why the two ends need no lock in common.
 *
 * Cancelling a task removes it by id, perhaps from a long backlog. Once searches have proved long,
 * an index says which block to look in. It covers the blocks after the front's, up to last_indexed.
 * Only the front touches it, so a push pays nothing for it, and a pop only between blocks. */
#include "support/blocks.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SLOTS = 1,
    FEW_SLOTS = 8, /* fewer are not worth an allocation to give back */
    MOST_SLOTS = 256
};

struct ex_block {
    ex_block *next;
    size_t slot_count;

    /* Once the block holds a task, only the front writes these. */
    ex_block *previous; /* set when a removal reaches the block */
    size_t vacated;     /* slots at the start that removals have emptied */
    bool is_closed;     /* the front has seen that the back has left it */

    ex_task slots[];
};

static ex_block *new_block(size_t slot_count) {
    ex_block *const block = malloc(sizeof *block + slot_count * sizeof(ex_task));
    if (block != NULL)
        block->slot_count = slot_count;
    return block;
}

static size_t slots_left(const ex_block *block) {
    return block->slot_count - block->vacated;
}

static ex_block_cursor start_of(ex_block *block) {
    return (ex_block_cursor){block, block->slots + block->vacated,
                             block->slots + block->slot_count};
}

static ex_block_cursor start_afresh(ex_block *block) {
    block->vacated = 0;
    block->is_closed = false;
    return start_of(block);
}

bool ex_blocks_init(ex_blocks *blocks) {
    ex_block *const first = new_block(FIRST_SLOTS);
    if (first == NULL)
        return false;
    blocks->front = blocks->back = start_afresh(first);
    atomic_init(&blocks->spare, NULL);
    blocks->index = (ex_id_index){0};
    blocks->last_indexed = NULL;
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
    ex_id_index_stop(&blocks->index);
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

/* An index that is on holds a task, so it covers the block that the front enters. This is kept out
 * of line so that the usual pop has few registers to save. */
__attribute__((noinline)) static void advance(ex_blocks *blocks) {
    ex_block *const spent = blocks->front.block;
    blocks->front = start_of(spent->next);
    retire(blocks, spent);
    if (ex_id_index_is_on(&blocks->index))
        for (const ex_task *slot = blocks->front.next; slot != blocks->front.end; slot++)
            ex_id_index_forget(&blocks->index, slot->id);
}

void ex_blocks_pop(ex_blocks *blocks, ex_task *out) {
    while (blocks->front.next == blocks->front.end)
        advance(blocks);
    *out = *blocks->front.next++;
}

/* ---- Removal by id ---- */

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

/* Of the `count` tasks from `cursor` on, returns how many are in its block. */
static size_t in_block(ex_block_cursor cursor, size_t count) {
    const size_t slots_ahead = (size_t)(cursor.end - cursor.next);
    return count < slots_ahead ? count : slots_ahead;
}

/* Returns a closed block with the same tasks and no empty slot, or NULL if memory runs out. */
static ex_block *tight_copy(ex_blocks *blocks, const ex_block *block) {
    ex_block *const copy = new_block(slots_left(block));
    if (copy == NULL)
        return NULL;
    copy->next = block->next;
    copy->previous = block->previous;
    copy->vacated = 0;
    copy->is_closed = true;
    for (size_t i = 0; i < copy->slot_count; i++) {
        copy->slots[i] = block->slots[block->vacated + i];
        ex_id_index_move(&blocks->index, copy->slots[i].id, block, copy);
    }
    return copy;
}

/* Unlinks a closed block that is empty, or swaps one that is mostly empty for a smaller. Says
 * whether the block has gone. */
static bool tidy(ex_blocks *blocks, ex_block *block) {
    const size_t left = slots_left(block);
    if (!block->is_closed ||
        (left > 0 && (block->vacated < 3 * left || block->vacated < FEW_SLOTS)))
        return false;
    ex_block *const before_next = left > 0 ? tight_copy(blocks, block) : block->previous;
    if (before_next == NULL)
        return false;
    block->previous->next = left > 0 ? before_next : block->next;
    block->next->previous = before_next;
    if (blocks->last_indexed == block)
        blocks->last_indexed = before_next;
    retire(blocks, block);
    return true;
}

/* Returns the block that holds the first of the `count` tasks after `previous`. There must be one.
 */
static ex_block *step(ex_blocks *blocks, ex_block *previous, size_t count) {
    for (;;) {
        ex_block *const block = previous->next;
        block->previous = previous;
        if (count > slots_left(block))
            block->is_closed = true;
        if (!tidy(blocks, block))
            return block;
    }
}

/* Looks among the first `count` tasks of a block that is not the front's. */
static bool remove_from(ex_blocks *blocks, ex_block *block, size_t count, ex_task_id id,
                        ex_task *out) {
    const ex_block_cursor cursor = start_of(block);
    if (!take_from(cursor.next, in_block(cursor, count), id, out))
        return false;
    block->vacated++;
    tidy(blocks, block);
    return true;
}

/* Of the `count` tasks beyond the front's block, looks at all but the first `passed`, which end
 * with `block`. */
static bool search(ex_blocks *blocks, ex_block *block, size_t passed, size_t count, ex_task_id id,
                   ex_task *out) {
    bool found = false;
    while (!found && passed < count) {
        block = step(blocks, block, count - passed);
        found = remove_from(blocks, block, count - passed, id, out);
        if (!found)
            passed += in_block(start_of(block), count - passed);
    }
    if (found && passed < blocks->index.tasks)
        ex_id_index_forget(&blocks->index, id);
    ex_id_index_count_search(&blocks->index, passed);
    return found;
}

/* Takes in each new block that the back has left, of those with the `count` tasks beyond the
 * front's. */
static void update_index(ex_blocks *blocks, size_t count) {
    ex_id_index *const index = &blocks->index;
    if (ex_id_index_start_if_due(index, count))
        blocks->last_indexed = blocks->front.block;
    while (ex_id_index_is_on(index) && index->tasks < count) {
        ex_block *const block = step(blocks, blocks->last_indexed, count - index->tasks);
        if (!block->is_closed)
            break;
        for (size_t i = block->vacated; i < block->slot_count; i++)
            ex_id_index_add(index, block->slots[i].id, block);
        blocks->last_indexed = block;
    }
    if (ex_id_index_is_on(index) && index->tasks == 0)
        ex_id_index_stop(index);
}

bool ex_blocks_remove(ex_blocks *blocks, size_t count, ex_task_id id, ex_task *out) {
    if (take_from(blocks->front.next, in_block(blocks->front, count), id, out)) {
        blocks->front.next++;
        return true;
    }
    count -= in_block(blocks->front, count);
    update_index(blocks, count);
    void *block = NULL;
    if (count < blocks->index.tasks || !ex_id_index_find(&blocks->index, id, &block))
        return search(blocks, blocks->front.block, 0, count, id, out);
    if (block == NULL)
        return search(blocks, blocks->last_indexed, blocks->index.tasks, count, id, out);
    ex_id_index_forget(&blocks->index, id);
    return remove_from(blocks, block, count, id, out);
}
