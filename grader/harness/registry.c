/* The tests that were linked in, kept in the order of file and line so that link order does not
 * matter. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/runner.h"

enum {
    MAX_TESTS = 1024
};

const char *const stage_names[STAGES] = {"schedules", "faults", "memcheck", "helgrind"};
const char *const class_names[SIM_CLASSES] = {"behaviour", "race", "memory"};

static const test_case *tests[MAX_TESTS];
static size_t test_count;

static bool comes_before(const test_case *a, const test_case *b) {
    int by_file = strcmp(a->file, b->file);
    return by_file != 0 ? by_file < 0 : a->line < b->line;
}

void harness_register(const test_case *test) {
    const char *fault = NULL;
    if (test_count == MAX_TESTS)
        fault = "is one test too many";
    else if (registry_find(test->name) != NULL)
        fault = "is the name of another test too";
    if (fault != NULL) {
        (void)fprintf(stderr, "%s:%d: %s %s\n", test->file, test->line, test->name, fault);
        _Exit(2);
    }
    size_t at = test_count++;
    for (; at > 0 && comes_before(test, tests[at - 1]); at--)
        tests[at] = tests[at - 1];
    tests[at] = test;
}

const test_case *registry_find(const char *name) {
    for (size_t i = 0; i < test_count; i++)
        if (strcmp(tests[i]->name, name) == 0)
            return tests[i];
    return NULL;
}

static bool test_has_stage(const test_case *test, stage wanted) {
    if (wanted == STAGE_FAULTS)
        return test->faults;
    return wanted != STAGE_HELGRIND || !test->long_run;
}

static const char *or_empty(const char *text) {
    return text != NULL ? text : "";
}

static json_t *describe(const test_case *test) {
    json_t *stages = json_array();
    for (stage each = 0; each < STAGES; each++)
        if (test_has_stage(test, each))
            json_array_append_new(stages, json_string(stage_names[each]));
    return json_pack("{ss ss si sI ss ss ss so}", "name", test->name, "file", test->file, "line",
                     test->line, "points", (json_int_t)test->points, "rule", or_empty(test->rule),
                     "claim", or_empty(test->claim), "hint", or_empty(test->hint), "stages",
                     stages);
}

json_t *registry_list(void) {
    json_t *list = json_array();
    for (size_t i = 0; i < test_count; i++)
        json_array_append_new(list, describe(tests[i]));
    return list;
}
