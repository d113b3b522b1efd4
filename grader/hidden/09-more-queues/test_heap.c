/* The heap at length: a long mix of calls, what they cost, and the memory that is left. */
#include "09-more-queues/tests/modelled_heap.h"

TEST(heap_agrees_with_a_sorted_array, .points = 1, .rule = "HEAP-2 HEAP-1 HEAP-3",
     .hint = "heap-remove", .long_run = true,
     .claim = "A long mix of calls gives the same results as on a sorted array") {
    modelled_heap subject = {.ticketed = true};
    for (size_t round = 0; round < 14; round++) {
        heap_fill(&subject, round * 37 % (HEAP_MOST_TASKS - subject.count) + 1);
        for (size_t i = 0; i < 9 && subject.count > 0; i++)
            heap_remove(&subject, (round + i * i * 7) % subject.count);
        heap_remove_last(&subject);
        if (round % 4 == 3)
            heap_sweep(&subject, round);
        heap_pop(&subject, round * 11 % 40);
    }
    heap_close(&subject);
}

TEST(heap_removes_the_first_with_an_id, .points = 1, .rule = "HEAP-2 Q-4", .hint = "heap-remove",
     .claim = "Of several tasks with one id, remove_id gives the one that would have left first") {
    static const int64_t keys[] = {0, 6, 2, 5, 1, 4, 3};
    ex_heap heap = {0};
    ex_task out = {0};
    for (size_t i = 0; i < 7; i++)
        ex_heap_push(&heap, &(ex_task){.key = keys[i], .id = i == 0 ? 1 : 2}, NULL);
    for (int64_t key = 1; key <= 6; key++) {
        check(ex_heap_remove_id(&heap, 2, &out), "remove_id missed a task that is inside.");
        check_equal(out.key, key, "the key of the task that remove_id gave");
    }
    check(!ex_heap_remove_id(&heap, 2, &out) && out.key == 6, "remove_id gave a task twice.");
    ex_heap_destroy(&heap);
}

enum {
    LONG = 1500,
    SHORT = 40,
    MOST_KEPT = 16 * 1024
};

static ex_heap_ticket tickets[LONG];

static void push_ticketed(ex_heap *heap, size_t index, int64_t key) {
    check(ex_heap_push(heap, &(ex_task){.key = key, .id = index}, &tickets[index]),
          "Push returned false, though no allocation failed.");
}

static ex_heap heap_of(size_t length) {
    ex_heap heap = {0};
    memset(tickets, 0, sizeof tickets);
    for (size_t i = 0; i < length; i++)
        push_ticketed(&heap, i, (int64_t)i);
    return heap;
}

/* Each round removes a task from somewhere, puts it back as the head, pops it and puts it back. */
static uint64_t cost_at_length(size_t length) {
    ex_heap heap = heap_of(length);
    ex_task out = {0};
    const uint64_t start = sim_work_done();
    for (size_t round = 0; round < SHORT; round++) {
        const size_t index = round * (length / SHORT);
        check(ex_heap_remove_ticket(&heap, &tickets[index], &out), "A ticket missed its task.");
        push_ticketed(&heap, index, -1);
        ex_heap_pop(&heap, &out, 1);
        push_ticketed(&heap, index, (int64_t)index);
    }
    const uint64_t cost = sim_work_done() - start;
    ex_heap_destroy(&heap);
    return cost;
}

/* The work in realloc is not counted as the caller's, so add up what it may have had to copy. */
static void check_grows_seldom(void) {
    ex_heap heap = {0};
    const size_t before = sim_heap_bytes();
    size_t held = 0, copied = 0;
    for (size_t i = 0; i < LONG; i++) {
        check(ex_heap_push(&heap, &(ex_task){0}, NULL), "A push failed with memory to spare.");
        copied += sim_heap_bytes() - before != held ? held : 0;
        held = sim_heap_bytes() - before;
    }
    check(copied <= 20 * held, "Growing to %zu bytes copied up to %zu. Grow by a factor.", held,
          copied);
    ex_heap_destroy(&heap);
}

TEST(heap_stays_quick_when_long, .points = 1, .rule = "HEAP-1 HEAP-2", .hint = "tickets",
     .long_run = true, .claim = "Push, pop and remove_ticket cost O(log n)") {
    const uint64_t when_short = cost_at_length(SHORT);
    const uint64_t when_long = cost_at_length(LONG);
    check(when_long <= 4 * when_short,
          "The same calls did %.1f times the work with 1,500 tasks inside as with 40.",
          (double)when_long / (double)when_short);
    check_grows_seldom();
}

static bool claim_all(const ex_task *task, void *arg) {
    (void)task, (void)arg;
    return true;
}

static void check_small_and_destroy(ex_heap *heap, size_t before, const char *how) {
    const size_t kept = sim_heap_bytes() - before;
    check(kept < MOST_KEPT, "With %s, the heap still holds %zu bytes.", how, kept);
    ex_heap_destroy(heap);
}

TEST(heap_gives_memory_back, .points = 1, .rule = "HEAP-1", .hint = "heap-memory", .long_run = true,
     .claim = "A heap shrinks whether its tasks leave by tickets, by pops or by a sweep") {
    const size_t before = sim_heap_bytes();
    ex_task out = {0};
    ex_heap heap = heap_of(LONG / 2);
    for (size_t i = LONG / 2; i-- > 1;)
        ex_heap_remove_ticket(&heap, &tickets[i], &out);
    check_small_and_destroy(&heap, before, "one task left by remove_ticket");
    heap = heap_of(LONG / 2);
    for (size_t i = 1; i < LONG / 2; i++)
        ex_heap_pop(&heap, &out, 1);
    check_small_and_destroy(&heap, before, "one task left by pop");
    heap = heap_of(LONG / 2);
    ex_heap_sweep(&heap, claim_all, NULL);
    check_small_and_destroy(&heap, before, "no task left by a sweep");
}

static void use_a_heap(void *arg) {
    (void)arg;
    ex_heap heap = {0};
    ex_heap_ticket own[6] = {0};
    ex_task out[6];
    for (size_t i = 0; i < 6; i++)
        ex_heap_push(&heap, &(ex_task){.key = (int64_t)i}, &own[i]);
    ex_heap_remove_ticket(&heap, &own[1], out);
    check_equal((int64_t)ex_heap_pop(&heap, out, 6), 5, "the number of tasks left in a heap");
    ex_heap_destroy(&heap);
}

TEST(heaps_share_nothing, .points = 1, .rule = "HEAP-1", .hint = "heap-order",
     .claim = "Two threads may each use a heap of their own, with no lock in common") {
    actor *const other = spawn("other", use_a_heap, NULL);
    use_a_heap(NULL);
    join(other);
}
