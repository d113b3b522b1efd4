/* The deque, with more thieves, a ring that turns and grows, and a job that changes. */
#include "11-work-stealing/tests/deque_race.h"

TEST(two_thieves_never_share_a_frame, .points = 2, .rule = "FJ-9", .hint = "fences",
     .weak_memory = true, .claim = "With two thieves and the owner, each frame comes out once") {
    run_deque_race(
        (deque_race){.capacity = 4, .before = "+++", .during = "--", .thieves = 2, .tries = 2});
}

TEST(slot_is_read_before_it_is_used_again, .points = 1, .rule = "FJ-9", .hint = "thief",
     .claim = "A thief gets its own frame even if the owner fills that slot at once") {
    run_deque_race(
        (deque_race){.capacity = 2, .before = "++", .during = "++", .thieves = 1, .tries = 2});
}

TEST(ring_grows_under_a_thief, .points = 1, .rule = "FJ-9", .hint = "growing", .weak_memory = true,
     .claim = "Growing loses no frame while a thief is at work") {
    run_deque_race(
        (deque_race){.capacity = 1, .before = "+", .during = "++-", .thieves = 1, .tries = 3});
}

TEST(popped_slot_is_not_stolen, .points = 1, .rule = "FJ-9", .hint = "last-frame",
     .weak_memory = true, .claim = "Each frame comes out once when pushes and pops alternate") {
    run_deque_race(
        (deque_race){.capacity = 2, .before = "", .during = "++-+--+", .thieves = 1, .tries = 3});
}

/* As if thieves had already taken `first` frames. */
static void check_counting_from(int64_t first) {
    ex_frame frames[6];
    ex_work_deque *const deque = make_work_deque(2);
    atomic_store(&deque->top, first);
    atomic_store(&deque->bottom, first);
    for (size_t i = 0; i < 6; i++)
        check(ex_work_push(deque, &frames[i]), "push failed");
    for (size_t i = 0; i < 4; i++)
        check(ex_work_steal(deque, EX_ANY_JOB) == &frames[i], "steal missed the oldest frame");
    check(ex_work_pop(deque) == &frames[5] && ex_work_pop(deque) == &frames[4],
          "pop missed the newest frame");
    check(ex_work_pop(deque) == NULL && ex_work_size(deque) == 0, "the deque is not empty");
    free_work_deque(deque);
}

TEST(frame_numbers_outgrow_32_bits, .points = 1, .rule = "FJ-9", .hint = "owner",
     .claim = "A deque still works after billions of steals") {
    check_counting_from(INT32_MAX - 1);
    check_counting_from(UINT32_MAX - 1);
}

static ex_job ours, theirs;

static void steal_ours(void *deque) {
    const ex_frame *const frame = ex_work_steal(deque, &ours);
    check(frame == NULL || frame->arg == &ours, "a thief that asked for one job got another's");
}

TEST(job_changes_under_a_thief, .points = 2, .rule = "FJ-8", .hint = "thief", .weak_memory = true,
     .claim = "Steal keeps to its job even if the owner moves on to another meanwhile") {
    ex_frame first = {.arg = &ours};
    ex_frame second = {.arg = &theirs};
    ex_work_deque *const deque = make_work_deque(2);
    ex_work_set_job(deque, &ours);
    check(ex_work_push(deque, &first), "push failed");
    actor *const thief = spawn("thief", steal_ours, deque);
    ex_work_pop(deque);
    ex_work_set_job(deque, &theirs);
    check(ex_work_push(deque, &second), "push failed");
    join(thief);
    check(ex_work_pop(deque) == &second, "the other job's frame is gone");
    free_work_deque(deque);
}

static void steal_any(void *deque) {
    ex_work_steal(deque, EX_ANY_JOB);
}

/* A slot is atomic, so no race on it is ever reported. But whoever reads one has just read the
 * ring's plain `capacity`, and a write to that races exactly when the two uses are unordered. */
static void stand_in_for_reusing_the_slot(ex_ring *ring) {
    ring->capacity = 1;
}

TEST(thief_has_read_a_slot_before_it_is_reused, .points = 1, .rule = "FJ-9", .hint = "reusing",
     .claim = "A thief's read of a slot happens before the push that fills it again") {
    static ex_frame frames[2];
    ex_work_deque *const deque = make_work_deque(1);
    ex_ring *const ring = atomic_load_explicit(&deque->ring, memory_order_relaxed);
    check(ex_work_push(deque, &frames[0]), "push failed");
    actor *const thief = spawn("thief", steal_any, deque);
    check(ex_work_push(deque, &frames[1]), "push failed");
    if (atomic_load_explicit(&deque->ring, memory_order_relaxed) == ring)
        stand_in_for_reusing_the_slot(ring);
    join(thief);
    free_work_deque(deque);
}
