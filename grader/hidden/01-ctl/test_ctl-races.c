/* Lab 1 under contention. Where the rival uses bare atomics, a lock inside ctl.c cannot help. */
#include <inttypes.h>

#include "01-ctl/tests/ctl_fixture.h"
#include "harness/harness.h"

static _Atomic ex_ctl ctl;

static void retire(void *winners) {
    tally_add(winners, ex_ctl_try_decrement(&ctl, ctl_word(EX_RUNNING, 3)));
}

TEST(one_of_two_idle_workers_retires, .points = 2, .rule = "CTL-3", .hint = "trying",
     .claim = "Of two threads that try to lower the same word, exactly one succeeds") {
    static tally winners;
    start_ctl(&ctl, EX_RUNNING, 3);
    actor *const rival = spawn("rival", retire, &winners);
    retire(&winners);
    join(rival);
    check_equal(tally_get(&winners), 1, "the number of workers that retired");
    check_ctl(ctl, EX_RUNNING, 2, "ctl after both tries");
}

static void shut_down(void *found) {
    *(ex_ctl *)found = atomic_fetch_add(&ctl, EX_SHUTDOWN - EX_RUNNING);
}

static void race_with_shutdown(bool (*try_change)(_Atomic ex_ctl *, ex_ctl), uint32_t new_count) {
    ex_ctl found = 0;
    start_ctl(&ctl, EX_RUNNING, 2);
    actor *const closer = spawn("closer", shut_down, &found);
    const uint32_t count = try_change(&ctl, ctl_word(EX_RUNNING, 2)) ? new_count : 2;
    join(closer);
    check_ctl(ctl, EX_SHUTDOWN, count, "ctl after a try and a shutdown");
    check_ctl(found, EX_RUNNING, count, "the word that the shutdown replaced");
}

TEST(increment_comes_before_a_shutdown_or_fails, .points = 2, .rule = "CTL-3 CTL-1",
     .hint = "trying", .claim = "Try-increment compares and changes the word in one step") {
    race_with_shutdown(ex_ctl_try_increment, 3);
}

TEST(decrement_comes_before_a_shutdown_or_fails, .points = 2, .rule = "CTL-3 CTL-1",
     .hint = "trying", .claim = "Try-decrement compares and changes the word in one step") {
    race_with_shutdown(ex_ctl_try_decrement, 1);
}

static void expect_no_change(void *unused) {
    (void)unused;
    check_ctl(ctl, EX_RUNNING, 2, "ctl, as another thread sees it during a refused try,");
}

TEST(a_refused_try_is_never_seen, .points = 1, .rule = "CTL-3", .hint = "trying",
     .claim = "A try that fails does not change the word even for a moment") {
    start_ctl(&ctl, EX_RUNNING, 2);
    actor *const reader = spawn("reader", expect_no_change, NULL);
    check(!ex_ctl_try_increment(&ctl, ctl_word(EX_RUNNING, 1)), "A stale try_increment succeeded");
    check(!ex_ctl_try_decrement(&ctl, ctl_word(EX_RUNNING, 1)), "A stale try_decrement succeeded");
    join(reader);
}

enum {
    ARRIVALS = 30 /* enough to beat a loop that gives up after a few tries */
};

static void add_workers(void *unused) {
    (void)unused;
    for (int32_t i = 0; i < ARRIVALS; i++)
        atomic_fetch_add(&ctl, 1);
}

TEST(decrement_outlasts_its_rivals, .points = 2, .rule = "CTL-3", .hint = "leaving",
     .claim = "Decrement takes effect once, however often the word changes meanwhile") {
    ex_ctl found = 0;
    start_ctl(&ctl, EX_RUNNING, 1);
    actor *const submitter = spawn("submitter", add_workers, NULL);
    actor *const closer = spawn("closer", shut_down, &found);
    ex_ctl_decrement(&ctl);
    join(submitter);
    join(closer);
    check_ctl(ctl, EX_SHUTDOWN, ARRIVALS, "ctl after one worker left and 30 came");
}

TEST(advance_outlasts_its_rivals, .points = 2, .rule = "CTL-4", .hint = "racing-advance",
     .claim = "Advance takes effect, however often the count changes meanwhile") {
    start_ctl(&ctl, EX_RUNNING, 0);
    actor *const submitter = spawn("submitter", add_workers, NULL);
    const bool moved = ex_ctl_advance(&ctl, EX_STOP);
    join(submitter);
    check_ctl(ctl, EX_STOP, ARRIVALS, "ctl after an advance and 30 new workers");
    check(moved, "Advance returned false, though no other thread changed the state");
}

static void stop(void *unused) {
    (void)unused;
    check(ex_ctl_advance(&ctl, EX_STOP), "The only advance to STOP returned false");
}

TEST(a_slow_shutdown_cannot_undo_a_stop, .points = 3, .rule = "CTL-4", .hint = "racing-advance",
     .claim = "Racing advances end in the later state") {
    start_ctl(&ctl, EX_RUNNING, 1);
    actor *const stopper = spawn("stopper", stop, NULL);
    ex_ctl_advance(&ctl, EX_SHUTDOWN);
    join(stopper);
    check_ctl(ctl, EX_STOP, 1, "ctl after advances to SHUTDOWN and to STOP");
}

static void expect_old_or_new(void *unused) {
    (void)unused;
    const ex_ctl word = ctl;
    check(word == ctl_word(EX_RUNNING, 2) || word == ctl_word(EX_TIDYING, 2),
          "Another thread saw 0x%08" PRIX32 ", which is neither the old word nor the new one",
          (uint32_t)word);
}

TEST(advance_is_one_step, .points = 2, .rule = "CTL-4 CTL-1", .hint = "racing-advance",
     .claim = "Other threads see the word from before an advance or from after it, and no other") {
    start_ctl(&ctl, EX_RUNNING, 2);
    actor *const reader = spawn("reader", expect_old_or_new, NULL);
    ex_ctl_advance(&ctl, EX_TIDYING);
    join(reader);
    check_ctl(ctl, EX_TIDYING, 2, "ctl after the advance");
}
