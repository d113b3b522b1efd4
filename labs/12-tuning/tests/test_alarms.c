/* Step 9: alarms. */
#include "12-tuning/tests/tuned.h"

TEST(alarms_are_made_whole_or_not_at_all, .points = 1, .rule = "MON-6 TASK-3", .hint = "crossing",
     .faults = true, .claim = "Alarms refuse null arguments, and survive running out of memory") {
    const ex_alarm_config config = {.fire = note_alarm};
    ex_alarms *alarms = (ex_alarms *)&the;
    open_pool(1, 1, NULL);
    check_status(ex_alarms_create(the.pool, &(ex_alarm_config){0}, &alarms), EX_INVALID,
                 "alarms with no function to fire");
    check(alarms == NULL, "A creation that was refused did not set *alarms to NULL.");
    check_status(ex_alarms_create(NULL, &config, &alarms), EX_INVALID, "alarms with no pool");
    check_status(ex_alarms_create(the.pool, NULL, &alarms), EX_INVALID, "alarms with no config");
    check_status(ex_alarms_create(the.pool, &config, NULL), EX_INVALID, "alarms with no place");
    ex_alarms_destroy(NULL);
    alarms = (ex_alarms *)&the;
    arm_faults();
    const ex_status status = ex_alarms_create(the.pool, &config, &alarms);
    disarm_faults();
    check_status(status, sim_fault_fired() ? EX_NO_MEMORY : EX_OK, "creating alarms");
    check((status == EX_OK) == (alarms != NULL), "*alarms should be NULL just after an error.");
    close_pool();
    ex_alarms_destroy(alarms);
}

TEST(load_and_backlog_fire_once_for_each_crossing, .points = 3, .rule = "MON-6", .hint = "crossing",
     .claim = "An alarm fires at its threshold, and not again until it has been below it") {
    static latch second_gate;
    open_pool(2, 2, NULL);
    ex_alarms *const alarms = make_alarms((ex_alarm_config){.load_percent = 100, .backlog = 2});
    submit_gated(1);
    check_alarms(alarms, "", "at half load");
    submit_gated(2);
    check_alarms(alarms, "load=100", "at full load with one task queued");
    submit_gated(1);
    check_alarms(alarms, "load=100 backlog=2", "with two tasks queued");
    check_alarms(alarms, "load=100 backlog=2", "when nothing has changed");
    latch_open(&the.gate);
    check_alarms(alarms, "load=100 backlog=2", "once the pool is idle");
    for (size_t i = 4; i < 8; i++) {
        the.tasks[i].gate = &second_gate;
        must_execute(the.pool, &the.tasks[i]);
    }
    check_alarms(alarms, "load=100 backlog=2 load=100 backlog=2", "after a second surge");
    latch_open(&second_gate);
    ex_alarms_destroy(alarms);
    close_pool();
}

TEST(rejections_are_counted_from_check_to_check, .points = 2, .rule = "MON-6", .hint = "crossing",
     .claim = "The rejection alarm is on while enough tasks are rejected between two checks") {
    open_pool(1, 1, NULL);
    ex_pool_shutdown(the.pool);
    submit_rejected(2);
    ex_alarms *const alarms = make_alarms((ex_alarm_config){.rejections = 2});
    check_alarms(alarms, "", "with rejections only from before the alarms were made");
    submit_rejected(1);
    check_alarms(alarms, "", "after one rejection");
    submit_rejected(1);
    check_alarms(alarms, "", "after one more, in the next interval");
    submit_rejected(2);
    check_alarms(alarms, "rejected=6", "after two in one interval");
    submit_rejected(2);
    check_alarms(alarms, "rejected=6", "while they go on");
    check_alarms(alarms, "rejected=6", "after a quiet interval");
    submit_rejected(2);
    check_alarms(alarms, "rejected=6 rejected=10", "when they begin again");
    ex_alarms_destroy(alarms);
    close_pool();
}

TEST(racing_checks_fire_an_alarm_once, .points = 2, .rule = "MON-6", .hint = "racing-checks",
     .claim = "Of two checks that race to see a crossing, just one fires the alarm") {
    open_pool(1, 1, NULL);
    ex_alarms *const alarms = make_alarms((ex_alarm_config){.load_percent = 50});
    submit_gated(1);
    actor *const rival = spawn("rival", run_alarm_check, alarms);
    ex_alarms_check(alarms);
    join(rival);
    check_text(journal(), "load=100", "the alarms");
    ex_alarms_destroy(alarms);
    close_pool();
}

TEST(a_slow_check_cannot_turn_an_alarm_off, .points = 2, .rule = "MON-6", .hint = "racing-checks",
     .claim = "A check with old figures does not make one crossing fire twice") {
    open_pool(1, 1, NULL);
    ex_alarms *const alarms = make_alarms((ex_alarm_config){.backlog = 1});
    submit_gated(1);
    checkpoint *const seen_empty = &spy_of(the.pool)->after_seen_empty;
    checkpoint_arm(seen_empty);
    actor *const slow = spawn("slow", run_alarm_check, alarms);
    checkpoint_await(seen_empty);
    submit_gated(1);
    actor *const quick = spawn("quick", run_alarm_check, alarms);
    settle();
    checkpoint_release(seen_empty);
    join(slow);
    join(quick);
    check_alarms(alarms, "backlog=1", "after one crossing");
    ex_alarms_destroy(alarms);
    close_pool();
}
