/* The worker's lock under contention. */
#include "01-ctl/tests/ctl_fixture.h"
#include "02-worker/tests/fake_host.h"
#include "support/spin.h"

static ex_worker worker;

static void try_once(void *winners) {
    tally_add(winners, ex_worker_try_lock(&worker));
}

TEST(one_of_two_try_locks_wins, .points = 2, .rule = "WRK-1", .hint = "the-lock",
     .claim = "Of two threads that try a free lock, exactly one takes it") {
    static tally winners;
    fake_worker(&worker, EX_WORKER_FREE);
    actor *const rival = spawn("rival", try_once, &winners);
    try_once(&winners);
    join(rival);
    check_equal(tally_get(&winners), 1, "the number of threads that took the lock");
    check_worker_lock(&worker, EX_WORKER_HELD, "after both tries");
}

/* Moves the lock from `from` to FREE while a rival tries it. */
static void race_with_a_try(int32_t from) {
    tally winners = {0};
    worker.lock = from;
    actor *const rival = spawn("rival", try_once, &winners);
    check_worker_lock(&worker, from, "while another thread tries it in vain");
    worker.lock = EX_WORKER_FREE;
    join(rival);
    check_worker_lock(&worker, tally_get(&winners) == 1 ? EX_WORKER_HELD : EX_WORKER_FREE,
                      "to match what try_lock returned");
}

TEST(a_failed_try_lock_leaves_no_mark, .points = 2, .rule = "WRK-3 WRK-1", .hint = "the-lock",
     .claim = "A try-lock that fails does not change the lock, even for a moment") {
    fake_worker(&worker, EX_WORKER_NEW);
    race_with_a_try(EX_WORKER_NEW);
    race_with_a_try(EX_WORKER_HELD);
}

/* It is slow, for a lock that changes its way of waiting after some tries. */
static void release(void *released) {
    for (int32_t i = 0; i < 40; i++)
        ex_yield();
    tally_set(released, 1);
    ex_worker_unlock(&worker);
}

TEST(waiting_for_the_lock_keeps_the_flag, .points = 2, .rule = "WRK-1 INT-3", .hint = "the-lock",
     .claim = "Lock waits for the holder, and neither heeds nor clears an interrupt") {
    static tally released;
    fake_worker(&worker, EX_WORKER_HELD);
    ex_thread_interrupt(worker.thread);
    actor *const holder = spawn("holder", release, &released);
    ex_worker_lock(&worker);
    check(tally_get(&released), "Lock returned while another thread held the lock");
    join(holder);
    check_worker_lock(&worker, EX_WORKER_HELD, "after lock");
    ex_worker_unlock(&worker);
    check(ex_is_interrupted(), "Taking and freeing the lock cleared the interrupt flag");
}

static tally holders;

static void hold_for_a_moment(void) {
    check_equal(tally_add(&holders, 1), 1, "the number of threads that hold the lock");
    sim_preempt();
    tally_add(&holders, -1);
    ex_worker_unlock(&worker);
}

static void visit_twice(void *unused) {
    (void)unused;
    for (int32_t i = 0; i < 2; i++)
        if (ex_worker_try_lock(&worker))
            hold_for_a_moment();
}

TEST(lock_outlasts_a_visitor_that_returns, .points = 2, .rule = "WRK-1", .hint = "the-lock",
     .claim = "A lock that was seen free may be taken again before the worker gets it") {
    fake_worker(&worker, EX_WORKER_FREE);
    actor *const visitor = spawn("visitor", visit_twice, NULL);
    ex_worker_lock(&worker);
    hold_for_a_moment();
    join(visitor);
}

static void interrupt_if_idle(void *unused) {
    (void)unused;
    check(ex_worker_interrupt_if_idle(&worker), "interrupt_if_idle refused an idle worker");
    check(!ex_is_interrupted(), "interrupt_if_idle interrupted its caller");
}

TEST(an_idle_interrupt_wakes_the_workers_thread, .points = 1, .rule = "WRK-1",
     .hint = "interrupting", .claim = "Interrupt-if-idle wakes the worker and no other thread") {
    fake_worker(&worker, EX_WORKER_FREE);
    actor *const pool = spawn("pool", interrupt_if_idle, NULL);
    check_status(ex_sleep(ex_nanos(INT64_MAX)), EX_INTERRUPTED, "the idle worker's wait");
    join(pool);
}

static _Atomic ex_ctl ctl;

static void shut_down_and_look(void *saw_busy) {
    atomic_store(&ctl, ctl_word(EX_SHUTDOWN, 1));
    *(bool *)saw_busy = ex_worker_is_active(&worker);
}

TEST(unlock_is_sequentially_consistent, .points = 1, .rule = "WRK-1", .hint = "ordering",
     .weak_memory = true, .claim = "An unlock and a shutdown cannot both miss each other") {
    bool saw_busy = false;
    fake_worker(&worker, EX_WORKER_HELD);
    start_ctl(&ctl, EX_RUNNING, 1);
    actor *const pool = spawn("pool", shut_down_and_look, &saw_busy);
    ex_worker_unlock(&worker);
    const bool saw_running = atomic_load(&ctl) < EX_SHUTDOWN;
    join(pool);
    check(!(saw_busy && saw_running),
          "The worker unlocked and then saw RUNNING, while the pool shut down and then saw it "
          "busy, so nothing would ever wake it");
}
