/* The text of an explanation, from findings that are written out by hand. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/text.h"
#include "explain/explain.h"

enum {
    MAIN,
    WORKER
};

static json_t *finding;
static const char *text;

static int start(void **state) {
    (void)state;
    finding = json_pack("{s[ss] s[] s[]}", "threads", "main", "worker", "places", "steps");
    return 0;
}

static int finish(void **state) {
    (void)state;
    json_decref(finding);
    return 0;
}

/* "ex_lock:given:5 take:graded:7", innermost first. A frame's file is named after its origin. */
static json_t *stack(const char *frames) {
    json_t *list = json_array();
    char function[40];
    char origin[16];
    char line[8];
    for (int used = 0; sscanf(frames, " %39[^:]:%15[^:]:%7s%n", function, origin, line, &used) == 3;
         frames += used)
        json_array_append_new(list, json_pack("{ss ss so sI}", "function", function, "origin",
                                              origin, "file", json_sprintf("%s.c", origin), "line",
                                              (json_int_t)strtol(line, NULL, 10)));
    return list;
}

static json_t *step(int thread, const char *operation, const char *object, const char *value,
                    const char *frames) {
    json_t *made =
        json_pack("{si ss ss ss sb so}", "thread", thread, "operation", operation, "object", object,
                  "value", value, "watched", strcmp(object, "ctl") == 0, "stack", stack(frames));
    json_array_append_new(json_object_get(finding, "steps"), made);
    return made;
}

static void place(int thread, const char *action, const char *frames) {
    json_array_append_new(
        json_object_get(finding, "places"),
        json_pack("{si ss so}", "thread", thread, "action", action, "stack", stack(frames)));
}

static void explain(const char *kind, const char *message, explain_form form) {
    json_object_update_new(finding, json_pack("{ss ss}", "kind", kind, "message", message));
    text = explain_text(finding, form);
}

static void expect(const char *part, bool present) {
    if ((strstr(text, part) != NULL) != present)
        fail_msg("\"%s\" should %sbe in:\n%s", part, present ? "" : "not ", text);
}

static size_t line_count(void) {
    size_t lines = 0;
    for (const char *at = text; (at = strchr(at, '\n')) != NULL; at++)
        lines++;
    return lines;
}

static void start_waiting(void) {
    step(WORKER, "lock", "mutex 2", "", "enlist:given:1 ex_cond_wait_until:given:2 take:graded:9");
    step(WORKER, "unlock", "mutex 1", "", "ex_cond_wait_until:given:3 take:graded:9");
    step(WORKER, "load", "atomic 4", "0", "look:given:4 ex_cond_wait_until:given:5 take:graded:9");
    step(WORKER, "wait", "condition 1", "", "nap:given:6 ex_cond_wait_until:given:5 take:graded:9");
}

static void a_lost_wake_up_reads_in_the_students_functions(void **state) {
    (void)state;
    step(WORKER, "load", "ctl", "RUNNING", "get:earlier:2 take:graded:7");
    step(MAIN, "store", "ctl", "SHUTDOWN", "stop:graded:20 scenario:test:1");
    step(MAIN, "load", "atomic 3", "0", "ex_cond_signal:given:8 stop:graded:21 scenario:test:1");
    start_waiting();
    place(MAIN, "waits for worker to end", "join:given:1 helper:test:5 scenario:test:2");
    place(WORKER, "waits", "nap:given:6 ex_cond_wait_until:given:5 take:graded:9");
    explain("deadlock", "Deadlock: no thread can run.", EXPLAIN_BRIEF);
    assert_string_equal(text,
                        "Deadlock: no thread can run.\n"
                        "  main    waits for worker to end, in the test  test.c:2\n"
                        "  worker  waits in take                         graded.c:9\n"
                        "How it got there:\n"
                        "  1  worker  take  reads ctl = RUNNING                   graded.c:7\n"
                        "  2  main    stop  sets ctl = SHUTDOWN                   graded.c:20\n"
                        "  3  main    stop  signals, but no thread waits there    graded.c:21\n"
                        "  4  worker  take  starts to wait, and nothing wakes it  graded.c:9\n");
}

static void a_signal_names_whom_it_wakes(void **state) {
    (void)state;
    start_waiting();
    step(MAIN, "load", "atomic 3", "1", "ex_cond_signal:given:8 offer:graded:30");
    step(MAIN, "store", "atomic 4", "2", "wake:given:7 ex_cond_signal:given:9 offer:graded:30");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("offer  signals worker", true);
    expect("atomic", false);
}

static void only_a_real_interrupt_is_reported(void **state) {
    (void)state;
    step(MAIN, "store", "atomic 1", "0", "init:given:1 ex_clear_interrupt:given:2 run:graded:3");
    explain("wrong_result", "Wrong.", EXPLAIN_WHOLE);
    expect("interrupt", false);
    step(MAIN, "update", "atomic 1", "0", "ex_clear_interrupt:given:2 run:graded:4");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("finds itself interrupted", true);
}

static void given_code_is_named_when_there_is_nothing_else(void **state) {
    (void)state;
    place(WORKER, "uses", "leave_group:given:4 thread_main:given:9");
    explain("data_race", "Race.", EXPLAIN_BRIEF);
    expect("uses in leave_group  given.c:4", true);
}

static void add_noise(int count) {
    for (int i = 0; i < count; i++)
        step(MAIN, "update", "ctl", "NOISE", text_format("busy:graded:%d", 100 + i));
}

static void a_stale_read_survives_a_long_schedule(void **state) {
    (void)state;
    add_noise(100);
    json_object_set(step(WORKER, "load", "ctl", "RUNNING", "check:graded:1"), "preempted",
                    json_true());
    step(MAIN, "store", "ctl", "STOP", "stop:graded:2");
    step(WORKER, "store", "atomic 1", "7", "act:graded:3");
    add_noise(100);
    place(MAIN, "is", "scenario:test:1");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    assert_true(line_count() <= 12);
    expect("reads ctl = RUNNING", true);
    expect("sets ctl = STOP", true);
    expect("sets atomic 1 = 7", true);

    explain("wrong_result", "Wrong.", EXPLAIN_WHOLE);
    assert_true(line_count() > 203);
    expect("* 102  main    stop   sets ctl = STOP", true);
}

static void an_injected_fault_is_always_shown(void **state) {
    (void)state;
    step(MAIN, "fault", "malloc", "fails", "ex_thread_new:given:1 add_worker:graded:5");
    add_noise(50);
    place(MAIN, "allocated 8 bytes", "make:graded:4");
    explain("leak", "Leak.", EXPLAIN_BRIEF);
    expect("main  allocated 8 bytes in make  graded.c:4\n", true);
    expect("add_worker  calls malloc, which is made to fail  graded.c:5\n", true);
}

static void places_in_one_helper_name_their_callers(void **state) {
    (void)state;
    place(MAIN, "holds a and locks b", "wake:graded:5 offer:graded:9");
    place(WORKER, "holds b and locks a", "wake:graded:5 take:graded:19");
    explain("lock_cycle", "Cycle.", EXPLAIN_BRIEF);
    expect("locks b in wake, from offer", true);
    expect("locks a in wake, from take", true);
    expect("How it got there", false);
}

static void many_places_are_counted_not_listed(void **state) {
    (void)state;
    for (int i = 0; i < 200; i++)
        place(WORKER, "waits", "take:graded:9");
    explain("deadlock", "Deadlock.", EXPLAIN_BRIEF);
    assert_int_equal(line_count(), 7);
    expect("and 195 more", true);
}

static void text_cannot_steer_the_terminal(void **state) {
    (void)state;
    explain("crash",
            "a\033[2Jb\rc\xc2\x9b"
            "d",
            EXPLAIN_BRIEF);
    assert_string_equal(text, "a?[2Jbc??d\n");
}

/* A step that the graded lab makes itself, on a line with this text. */
static void coded(const char *operation, const char *object, int line, const char *code) {
    json_t *made = step(MAIN, operation, object, "1", text_format("put:graded:%d", line));
    json_object_set_new(json_array_get(json_object_get(made, "stack"), 0), "code",
                        json_string(code));
}

static void a_line_names_its_object_only_if_it_leaves_no_doubt(void **state) {
    static const char *const cases[][3] = {
        {"load", "    while (atomic_load(&end->passed) == 0 && more) {", "reads end->passed = 1"},
        {"load", "n = atomic_load_explicit( &a[i].b , memory_order_relaxed);", "reads a[i].b = 1"},
        {"store", "atomic_store(to, atomic_load(&from));", "sets *to = 1"},
        {"load", "atomic_store(to, atomic_load(&from));", "reads from = 1"},
        {"lock", "pthread_cond_wait(&box->full, &box->lock);", "locks box->lock "},
        {"load", "return atomic_load(&a) - atomic_load(&b);", "reads atomic 9"},
        {"load", "if (queue->closed && atomic_load(&b))", "reads atomic 9"},
        {"load", "if (closed) n = atomic_load(&b);", "reads atomic 9"},
        {"load", "n = count; /* not atomic_load(&b) */", "reads atomic 9"},
        {"load", "atomic_store(&a, queue->count);", "reads atomic 9"},
        {"load", "n = atomic_load_count(queue);", "reads atomic 9"},
        {"load", "n = atomic_load(&end_of(queue)->passed);", "reads atomic 9"},
        {"load", "n = atomic_load(counts + 1);", "reads atomic 9"},
        {"load", "n = atomic_load(&queue", "reads atomic 9"},
        {"lock", "pthread_cond_wait(&box->full)", "locks atomic 9"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_array_clear(json_object_get(finding, "steps"));
        coded(cases[i][0], "atomic 9", 1, cases[i][1]);
        explain("wrong_result", "Wrong.", EXPLAIN_WHOLE);
        expect(cases[i][2], true);
    }
}

static void two_reads_on_a_line_that_shows_one_get_no_name(void **state) {
    (void)state;
    coded("load", "atomic 1", 1, "return queue->added - atomic_load(&queue->taken);");
    step(WORKER, "load", "ctl", "RUNNING", "check:graded:9");
    coded("load", "atomic 2", 1, "return queue->added - atomic_load(&queue->taken);");
    explain("wrong_result", "Wrong.", EXPLAIN_WHOLE);
    expect("taken", false);
}

static void the_number_stays_where_a_name_is_not_enough(void **state) {
    (void)state;
    coded("lock", "mutex 1", 1, "pthread_mutex_lock(&pool->lock);");
    coded("lock", "mutex 2", 2, "pthread_mutex_lock(&end->lock);");
    coded("lock", "mutex 3", 3, "pthread_mutex_lock(&end->lock);");
    coded("lock", "mutex 4", 4, "pthread_mutex_lock(&mine->lock);");
    coded("unlock", "mutex 4", 5, "pthread_mutex_unlock(&other->lock);");
    place(MAIN, "holds mutex 1 and locks mutex 2", "put:graded:2");
    explain("lock_cycle", "Not mutex 12 or mutex 4, but mutex 1.", EXPLAIN_WHOLE);
    expect("Not mutex 12 or mine->lock (mutex 4), but pool->lock.", true);
    expect("holds pool->lock and locks end->lock (mutex 2) in put", true);
    expect("locks mine->lock (mutex 4)", true);
    expect("unlocks mine->lock (mutex 4)", true);
}

static void one_object_has_one_name(void **state) {
    (void)state;
    coded("store", "atomic 1", 1, "atomic_store(&end->passed, 1);");
    coded("load", "atomic 1", 2, "return atomic_load(front ? &a->passed : &b->passed);");
    coded("lock", "mutex 1", 3, "pthread_mutex_lock(&end->lock);");
    coded("lock", "mutex 2", 4, "pthread_mutex_lock(&end->lock);");
    coded("unlock", "mutex 2", 5, "pthread_mutex_unlock(&queue->back.lock);");
    explain("wrong_result", "Wrong.", EXPLAIN_WHOLE);
    expect("reads end->passed (atomic 1) = 1", true);
    expect(" locks queue->back.lock (mutex 2)", true);
}

static void wait_on(int thread, const char *waiters) {
    json_t *const steps[] = {
        step(thread, "update", waiters, "1",
             "enlist:given:1 ex_cond_wait_until:given:2 f:graded:9"),
        step(thread, "unlock", "mutex 1", "",
             "unlock:given:1 ex_cond_wait_until:given:3 f:graded:9"),
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        json_object_set_new(json_array_get(json_object_get(steps[i], "stack"), 2), "code",
                            json_string("ex_cond_wait_until(&end->ready, &end->lock, deadline);"));
    json_array_remove(json_object_get(steps[1], "stack"), 0);
}

static void two_conditions_of_one_name_are_told_apart(void **state) {
    (void)state;
    wait_on(MAIN, "atomic 3");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("starts to wait on end->ready  ", true);
    wait_on(WORKER, "atomic 4");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("main    f  starts to wait on end->ready (ex_cond 3)", true);
    expect("worker  f  starts to wait on end->ready (ex_cond 4)", true);
}

static void an_old_value_and_the_write_that_it_missed_are_always_shown(void **state) {
    (void)state;
    step(MAIN, "store", "atomic 1", "6", "scenario:test:1");
    step(MAIN, "store", "atomic 1", "7", "scenario:test:2");
    add_noise(500);
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("old value", false);
    step(WORKER, "old-load", "atomic 1", "6", "peek:given:3 take:earlier:4");
    add_noise(100);
    for (size_t i = 0; i < 2; i++) {
        explain(i == 0 ? "deadlock" : "data_race", "Wrong.", EXPLAIN_BRIEF);
        expect("Wrong.\nThis failure needs a read of an old value", true);
        expect("sets atomic 1 = 7 (worker will miss this)", true);
        expect("reads atomic 1 = 6 (an old value)", true);
        expect("sets atomic 1 = 6", false);
    }
}

static void a_spurious_failure_is_labelled_and_always_shown(void **state) {
    (void)state;
    step(MAIN, "cas-failed", "ctl", "STOP", "move:graded:1");
    step(MAIN, "spurious-cas", "ctl", "RUNNING", "move:graded:2");
    add_noise(100);
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("fails to swap ctl = RUNNING, for no reason", true);
    explain("wrong_result", "Wrong.", EXPLAIN_WHOLE);
    expect("fails to swap ctl = STOP  ", true);
}

static void a_race_shows_the_atomic_that_failed_to_order_it(void **state) {
    (void)state;
    step(MAIN, "store", "atomic 1", "1", "early:graded:1");
    step(MAIN, "write", "memory", "", "scenario:test:1");
    step(MAIN, "store", "atomic 2", "1", "push:graded:2");
    step(MAIN, "load", "atomic 2", "1", "size:graded:3");
    step(WORKER, "load", "atomic 1", "1", "peek:graded:4");
    step(WORKER, "load", "atomic 2", "1", "steal:graded:5");
    place(MAIN, "writes", "scenario:test:1");
    place(WORKER, "reads", "use:test:2");
    explain("data_race", "Race.", EXPLAIN_BRIEF);
    expect("sets atomic 2 = 1", true);
    expect("steal  reads atomic 2 = 1", true);
    expect("atomic 1", false);
}

static void a_helper_with_several_callers_names_each(void **state) {
    (void)state;
    step(WORKER, "update", "ctl", "RUNNING", "move:graded:1 begin:graded:5");
    step(MAIN, "load", "ctl", "RUNNING", "look:graded:2 cancel:graded:8");
    step(MAIN, "update", "ctl", "CANCELLED", "move:graded:1 cancel:graded:9");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("begin > move", true);
    expect("cancel > move", true);
    expect("> look", false);
}

static void a_first_value_is_left_out(void **state) {
    (void)state;
    coded("store", "atomic 1", 1, "atomic_init(&future->result, 1);");
    coded("store", "atomic 2", 2, "atomic_store(&future->runner, 1);");
    explain("crash", "Crash.", EXPLAIN_BRIEF);
    expect("future->result", false);
    expect("future->runner", true);
}

static void a_call_with_no_step_is_not_blamed_on_earlier_calls(void **state) {
    (void)state;
    json_t *earlier = step(MAIN, "store", "ctl", "RUNNING", "create:graded:1 scenario:test:1");
    step(MAIN, "call", "", "", "helper:graded:5 create:graded:2");
    place(MAIN, "is", "scenario:test:3");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("How it got there", true);

    step(MAIN, "call", "", "", "resize:graded:9 scenario:test:2");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("How it got there", false);

    json_object_set(earlier, "preempted", json_true());
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("How it got there", true);
}

static void decoding_what_the_test_has_read_keeps_the_trace(void **state) {
    (void)state;
    step(MAIN, "store", "ctl", "STOP", "advance:graded:1 scenario:test:1");
    step(MAIN, "load", "ctl", "STOP", "scenario:test:2");
    step(MAIN, "call", "", "", "count_of:graded:9 scenario:test:3");
    place(MAIN, "is", "scenario:test:3");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("advance  sets ctl = STOP", true);
}

static void a_check_after_the_teardown_shows_what_came_before(void **state) {
    (void)state;
    step(MAIN, "load", "ctl", "SHUTDOWN", "submit:graded:1 scenario:test:1");
    for (int i = 0; i < 10; i++) {
        step(WORKER, "store", "ctl", "TIDYING", text_format("leave:earlier:%d", i));
        step(MAIN, "store", "ctl", "GONE",
             text_format("end:earlier:%d ex_pool_close:earlier:1", i));
    }
    place(MAIN, "is", "scenario:test:3");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("submit  reads ctl = SHUTDOWN", true);
    expect("sets ctl", false);
}

static void a_late_check_shows_its_threads_last_call(void **state) {
    (void)state;
    step(MAIN, "lock", "mutex 1", "", "reject:graded:1 scenario:test:1");
    for (int i = 0; i < 30; i++)
        step(WORKER, "store", "ctl", "BUSY", text_format("work:earlier:%d", i % 5));
    place(MAIN, "is", "scenario:test:3");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("reject  locks mutex 1", true);
}

static void a_loop_does_not_fill_the_report(void **state) {
    (void)state;
    step(MAIN, "store", "ctl", "the cause", "resize:graded:1");
    for (int i = 0; i < 12; i++)
        step(MAIN, "store", "ctl", text_format("%d workers", i), "resize:graded:2");
    place(MAIN, "is", "hook:test:3 resize:graded:3");
    explain("wrong_result", "Wrong.", EXPLAIN_BRIEF);
    expect("sets ctl = the cause", true);
    expect("notices it during a call back to the test, in resize", true);
}

static void malformed_findings_still_give_text_and_a_page(void **state) {
    static const char *const findings[] = {
        "[]",
        "{\"message\": 3, \"steps\": {}, \"places\": 1, \"threads\": null}",
        "{\"kind\": \"deadlock\", \"places\": [null, {\"thread\": -1, \"stack\": [1]}], \"steps\": "
        "[7, {\"thread\": 99, \"operation\": \"wait\"}, {\"operation\": \"new\", \"stack\": 0}]}",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(findings); i++) {
        json_t *odd = json_loads(findings[i], 0, NULL);
        assert_non_null(odd);
        const char *page = explain_page(odd, &(explain_subject){.claim = "not UTF-8: \xff"});
        assert_int_equal(*explain_text(odd, EXPLAIN_WHOLE), '\n');
        assert_non_null(strstr(page, "not UTF-8: ?"));
        json_decref(odd);
    }
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, start, finish)
    const struct CMUnitTest tests[] = {
        CASE(a_lost_wake_up_reads_in_the_students_functions),
        CASE(a_signal_names_whom_it_wakes),
        CASE(only_a_real_interrupt_is_reported),
        CASE(given_code_is_named_when_there_is_nothing_else),
        CASE(a_stale_read_survives_a_long_schedule),
        CASE(an_injected_fault_is_always_shown),
        CASE(places_in_one_helper_name_their_callers),
        CASE(many_places_are_counted_not_listed),
        CASE(text_cannot_steer_the_terminal),
        CASE(a_line_names_its_object_only_if_it_leaves_no_doubt),
        CASE(two_reads_on_a_line_that_shows_one_get_no_name),
        CASE(the_number_stays_where_a_name_is_not_enough),
        CASE(one_object_has_one_name),
        CASE(two_conditions_of_one_name_are_told_apart),
        CASE(an_old_value_and_the_write_that_it_missed_are_always_shown),
        CASE(a_spurious_failure_is_labelled_and_always_shown),
        CASE(a_race_shows_the_atomic_that_failed_to_order_it),
        CASE(a_helper_with_several_callers_names_each),
        CASE(a_first_value_is_left_out),
        CASE(a_call_with_no_step_is_not_blamed_on_earlier_calls),
        CASE(decoding_what_the_test_has_read_keeps_the_trace),
        CASE(a_check_after_the_teardown_shows_what_came_before),
        CASE(a_late_check_shows_its_threads_last_call),
        CASE(a_loop_does_not_fill_the_report),
        CASE(malformed_findings_still_give_text_and_a_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
