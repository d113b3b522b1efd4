/* Runs the test programs built from samples/ as `grade` does, and checks their records.
 * It runs in the folder that holds those programs. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include <cmocka.h>
#include <jansson.h>

#define VALGRIND "valgrind -q --fair-sched=yes --log-file=valgrind.%p.log "
#define SCHEDULES "./tests --stage schedules"
#define FAULTS "./tests --stage faults"
#define MEMCHECK                                                                                   \
    VALGRIND "--leak-check=full --show-leak-kinds=definite --suppressions=memcheck.supp "          \
             "./tests --stage memcheck"
#define HELGRIND                                                                                   \
    VALGRIND "--tool=helgrind --suppressions=helgrind.supp ./tests-native --stage helgrind"

static const char right_tests[] =
    "one_thread latch_publishes latch_may_be_reused_once_passed release_publishes fences_publish "
    "signals_after_unlock waiters_reuse_their_stacks once_publishes probes_record_their_runs "
    "opening_races_with_an_interrupt time_is_virtual survives_each_fault "
    "last_user_may_destroy_and_reuse_a_mutex";

/* Returns an array of all the JSON values that the command prints. */
static json_t *run(const char *program, const char *arguments) {
    char command[1024];
    (void)snprintf(command, sizeof command, "%s --record-fd 1 %s", program, arguments);
    FILE *output = popen(command, "r");
    assert_non_null(output);
    json_t *values = json_array();
    for (json_t *value; (value = json_loadf(output, JSON_DISABLE_EOF_CHECK, NULL)) != NULL;)
        json_array_append_new(values, value);
    assert_int_equal(pclose(output), 0);
    return values;
}

static json_t *record_of(const char *program, const char *arguments) {
    json_t *records = run(program, arguments);
    assert_int_equal(json_array_size(records), 1);
    return json_array_get(records, 0);
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "(none)";
}

static json_int_t number_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static json_t *finding(const json_t *record, size_t index) {
    return json_array_get(json_object_get(record, "findings"), index);
}

static const char *valgrind_said(const json_t *record) {
    static char text[1 << 16];
    (void)snprintf(text, sizeof text, "valgrind.%lld.log", (long long)number_of(record, "pid"));
    FILE *log = fopen(text, "r");
    assert_non_null(log);
    text[fread(text, 1, sizeof text - 1, log)] = '\0';
    (void)fclose(log);
    return text;
}

static void expect_part(const char *text, const char *part) {
    if (strstr(text, part) == NULL)
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}

static void expect_right_tests_pass(const char *program, bool under_valgrind) {
    json_t *records = run(program, right_tests);
    assert_int_equal(json_array_size(records), 13);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        assert_string_equal(text_of(finding(record, 0), "message"), "(none)");
        assert_true(json_is_false(json_object_get(record, "cut_off")));
        if (under_valgrind)
            assert_string_equal(valgrind_said(record), "");
    }
}

static void right_code_passes_every_schedule(void **state) {
    (void)state;
    expect_right_tests_pass(SCHEDULES, false);
}

static void right_code_passes_memcheck(void **state) {
    (void)state;
    expect_right_tests_pass(MEMCHECK, true);
}

static void right_code_passes_helgrind(void **state) {
    (void)state;
    expect_right_tests_pass(HELGRIND, true);
}

static void the_list_describes_each_test(void **state) {
    (void)state;
    const json_t *first = json_array_get(record_of("./tests", "--list"), 0);
    assert_string_equal(text_of(first, "name"), "one_thread");
    assert_string_equal(text_of(first, "claim"), "Statics start afresh");
    assert_int_equal(number_of(first, "points"), 3);
    assert_int_equal(json_array_size(json_object_get(first, "stages")), 3);
}

static void only_tests_with_choices_get_many_seeds(void **state) {
    (void)state;
    assert_int_equal(number_of(record_of(SCHEDULES, "one_thread"), "schedules"), 1);
    assert_int_equal(number_of(record_of(SCHEDULES, "latch_publishes"), "schedules"), 2000);
    const json_t *piped = record_of("echo latch_publishes | " SCHEDULES, "--seeds 7 -");
    assert_int_equal(number_of(piped, "schedules"), 7);
    const json_t *long_run = record_of(SCHEDULES, "--seeds 20 long_run_with_choices");
    assert_int_equal(number_of(long_run, "schedules"), 6);
}

static void each_fault_has_its_kind_and_message(void **state) {
    static const char *const cases[][3] = {
        {"fails_a_check", "wrong_result", "Take 2: expected EX_OK, got EX_TIMEOUT."},
        {"fails_an_assertion", "wrong_result", "assertion"},
        {"is_not_written", "not_written", ""},
        {"exits_early", "crash", "exited, with status 0"},
        {"runs_out_of_cpu_time", "endless_loop", "processor time"},
        {"waits_for_ever", "deadlock", ""},
        {"loops_for_ever", "endless_loop", ""},
        {"runs_a_task_twice", "wrong_result", "A was dropped, though it had been run"},
        {"runs_a_task_under_a_lock", "wrong_result", "held a mutex"},
        {"breaks_the_promise", "wrong_result", "neither run nor dropped"},
        {"races_past_the_harness", "data_race", ""},
        {"inverts_two_locks", "lock_cycle", ""},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const json_t *first = finding(record_of(SCHEDULES, cases[i][0]), 0);
        assert_string_equal(text_of(first, "kind"), cases[i][1]);
        expect_part(text_of(first, "message"), cases[i][2]);
    }
}

static void output_that_is_not_utf8_is_kept(void **state) {
    (void)state;
    const json_t *first = finding(record_of(SCHEDULES, "fails_a_check"), 0);
    assert_string_equal(text_of(first, "output"), "bad ? byte\n");
}

static void a_race_does_not_hide_a_wrong_result(void **state) {
    (void)state;
    const json_t *record = record_of(SCHEDULES, "races_and_loses_a_count");
    assert_string_equal(text_of(finding(record, 0), "kind"), "wrong_result");
    assert_string_equal(text_of(finding(record, 1), "kind"), "data_race");

    char again[64];
    (void)snprintf(again, sizeof again, "--seed %lld races_and_loses_a_count",
                   (long long)number_of(finding(record, 0), "seed"));
    assert_true(json_equal(finding(record_of(SCHEDULES, again), 0), finding(record, 0)));
}

static void every_fault_point_is_tried(void **state) {
    (void)state;
    assert_null(finding(record_of(FAULTS, "survives_each_fault"), 0));
    const json_t *leak = finding(record_of(FAULTS, "leaks_after_the_second_fault"), 0);
    assert_string_equal(text_of(leak, "kind"), "leak");
    assert_int_equal(number_of(leak, "fail_at"), 2);
    expect_part(valgrind_said(record_of(MEMCHECK, "leaks_after_the_second_fault")),
                "10 bytes in 1 blocks are definitely lost");
}

static void helgrind_finds_faults_and_hangs_are_cut_off(void **state) {
    (void)state;
    json_t *records =
        run(HELGRIND, "races_past_the_harness inverts_two_locks fails_a_check "
                      "waits_for_ever loops_for_ever races_on_a_struct_passed_by_value");
    expect_part(valgrind_said(json_array_get(records, 5)), "Possible data race");
    expect_part(valgrind_said(json_array_get(records, 0)), "Possible data race");
    expect_part(valgrind_said(json_array_get(records, 1)), "lock order");
    assert_string_equal(text_of(finding(json_array_get(records, 2), 0), "kind"), "wrong_result");
    for (size_t i = 3; i < 5; i++) {
        assert_true(json_is_true(json_object_get(json_array_get(records, i), "cut_off")));
        assert_null(finding(json_array_get(records, i), 0));
    }
}

static void expect_no_verdict(const char *command) {
    int status = system(command);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 2);
}

static void free_threads_blame_nobody_for_a_shortage(void **state) {
    (void)state;
    assert_null(finding(record_of("./tests-native --stage helgrind", "needs_60_megabytes"), 0));
    expect_no_verdict("ulimit -v 50000; ./tests-native needs_60_megabytes >/dev/null 2>&1");
    expect_no_verdict("ulimit -v 50000; ulimit -s 20000; "
                      "./tests-native probes_record_their_runs >/dev/null 2>&1");
}

static void bad_commands_are_refused(void **state) {
    static const char *const commands[] = {
        "./tests 2>/dev/null",
        "./tests no_such_test 2>/dev/null",
        "./tests --stage none one_thread 2>/dev/null",
        "./tests --seeds -1 one_thread 2>/dev/null",
    };
    (void)state;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        expect_no_verdict(commands[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_code_passes_every_schedule),
        cmocka_unit_test(right_code_passes_memcheck),
        cmocka_unit_test(right_code_passes_helgrind),
        cmocka_unit_test(the_list_describes_each_test),
        cmocka_unit_test(only_tests_with_choices_get_many_seeds),
        cmocka_unit_test(each_fault_has_its_kind_and_message),
        cmocka_unit_test(output_that_is_not_utf8_is_kept),
        cmocka_unit_test(a_race_does_not_hide_a_wrong_result),
        cmocka_unit_test(every_fault_point_is_tried),
        cmocka_unit_test(helgrind_finds_faults_and_hangs_are_cut_off),
        cmocka_unit_test(free_threads_blame_nobody_for_a_shortage),
        cmocka_unit_test(bad_commands_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
