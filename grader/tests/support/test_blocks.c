/* Block storage, against a plain array of ids. */
#include <string.h>

#include "harness/harness.h"
#include "support/blocks.h"

enum {
    MOST_TASKS = 1500,
    PRIME = 7919,
    BLOCK_BYTES = 11 * 1024
};

typedef struct {
    ex_blocks blocks;
    size_t count;
    ex_task_id ids[MOST_TASKS];
    uint64_t random;
} modelled;

static size_t below(modelled *self, size_t limit) {
    self->random = self->random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(self->random >> 33) % limit;
}

static void push(modelled *self, ex_task_id id) {
    check(ex_blocks_push(&self->blocks, &(ex_task){.id = id}), "A push failed");
    self->ids[self->count++] = id;
}

/* Rank 0 leaves by a pop, and any other by its id. */
static void take(modelled *self, size_t rank) {
    ex_task out = {0};
    if (rank == 0)
        ex_blocks_pop(&self->blocks, &out);
    else
        check(ex_blocks_remove(&self->blocks, self->count, self->ids[rank], &out),
              "A task that is inside was not found");
    check_equal((int64_t)out.id, (int64_t)self->ids[rank], "the id of the task that left");
    memmove(&self->ids[rank], &self->ids[rank + 1], (--self->count - rank) * sizeof out.id);
}

TEST(blocks_agree_with_an_array, .long_run = true,
     .claim = "Pushes from three submitters, pops and removals keep the order") {
    modelled subject = {.random = 1};
    ex_task_id next[] = {1U << 20, 2U << 20, 5000};
    check(ex_blocks_init(&subject.blocks), "No memory");
    for (size_t round = 0; round < 12; round++) {
        for (size_t left = below(&subject, MOST_TASKS - subject.count); left > 0; left--)
            push(&subject, next[below(&subject, 3)]++);
        check(!ex_blocks_remove(&subject.blocks, subject.count, next[0], &(ex_task){0}),
              "A task that never came was found");
        const size_t spot = below(&subject, subject.count + 1);
        for (size_t left = below(&subject, subject.count + 1); left > 0; left--) {
            const size_t ranks[] = {0, subject.count - 1, spot, below(&subject, subject.count)};
            take(&subject, ranks[round % 4] % subject.count);
        }
    }
    while (subject.count > 0)
        take(&subject, 0);
    ex_blocks_destroy(&subject.blocks);
}

TEST(removals_give_blocks_back, .long_run = true,
     .claim = "Tasks that come and are cancelled behind one that stays leave no blocks behind") {
    modelled subject = {0};
    const size_t before = sim_heap_bytes();
    check(ex_blocks_init(&subject.blocks), "No memory");
    push(&subject, 0);
    for (size_t batch = 1; batch < MOST_TASKS; batch *= 1000) {
        for (ex_task_id id = 1; id <= 3000; id++) {
            push(&subject, id);
            while (id % batch == 0 && subject.count > 1)
                take(&subject, subject.count - 1);
        }
        check(sim_heap_bytes() - before < 3 * (size_t)BLOCK_BYTES, "One task holds %zu bytes",
              sim_heap_bytes() - before);
    }
    ex_blocks_destroy(&subject.blocks);
}

/* Every id is asked for once, in an order that jumps about. */
static uint64_t work_a_removal(size_t length) {
    ex_blocks blocks;
    check(ex_blocks_init(&blocks), "No memory");
    for (ex_task_id id = 0; id < length; id++)
        check(ex_blocks_push(&blocks, &(ex_task){.id = id}), "A push failed");
    const uint64_t start = sim_work_done();
    for (size_t i = 0; i < length; i++)
        check(ex_blocks_remove(&blocks, length - i, i * PRIME % length, &(ex_task){0}),
              "A task that is inside was not found");
    const uint64_t work = sim_work_done() - start;
    ex_blocks_destroy(&blocks);
    return work / length;
}

TEST(removal_stays_quick_when_long, .long_run = true,
     .claim = "Removing every task by its id takes a constant amount of work for each") {
    const uint64_t when_short = work_a_removal(MOST_TASKS);
    const uint64_t when_long = work_a_removal(4 * (size_t)MOST_TASKS);
    check(when_long < 2 * when_short, "Four times the tasks took %.1f times the work for each",
          (double)when_long / (double)when_short);
}

TEST(removal_looks_no_further_than_asked, .long_run = true,
     .claim = "A task beyond the count is not found, even if the index knows of it") {
    modelled subject = {0};
    check(ex_blocks_init(&subject.blocks), "No memory");
    for (ex_task_id id = 0; id < MOST_TASKS; id++)
        push(&subject, id);
    while (!ex_id_index_is_on(&subject.blocks.index) && subject.count > MOST_TASKS / 2)
        take(&subject, subject.count - 1);
    check(ex_id_index_is_on(&subject.blocks.index), "Long searches built no index");
    check(!ex_blocks_remove(&subject.blocks, 600, 600, &(ex_task){0}), "It looked too far");
    check(ex_blocks_remove(&subject.blocks, 600, 599, &(ex_task){0}), "It stopped short");
    ex_blocks_destroy(&subject.blocks);
}
