/* Alarms with a `fire` that calls back. */
#include "12-tuning/tests/tuned.h"

static ex_alarms *own_alarms;

static void check_again(void *context, ex_alarm alarm, const ex_pool_stats *stats) {
    note_alarm(context, alarm, stats);
    /* The later alarms of this check must still get the figures that set them off. */
    if (alarm == EX_ALARM_LOAD)
        submit_rejected(1);
    ex_alarms_check(own_alarms);
}

TEST(an_alarm_may_check_again, .points = 2, .rule = "MON-6 TASK-2", .hint = "racing-checks",
     .claim = "Three alarms of one check fire in order, once each, even if they check again") {
    open_pool(1, 1, ex_array_queue_new(1));
    own_alarms = make_alarms(
        (ex_alarm_config){.load_percent = 1, .backlog = 1, .rejections = 1, .fire = check_again});
    const uint64_t huge = (UINT64_C(1) << 32U) + 1;
    ex_alarms *const distant = make_alarms((ex_alarm_config){.backlog = huge, .rejections = huge});
    submit_gated(2);
    submit_rejected(1);
    check_alarms(distant, "", "with thresholds beyond 32 bits");
    ex_alarms_destroy(distant);
    check_alarms(own_alarms, "load=100 backlog=1 rejected=1", "for a pool that is full");
    ex_alarms_destroy(own_alarms);
    close_pool();
}
