#include "grade/verdict.h"

const char *stage_name(stage which) {
    static const char *const names[] = {"build", "schedules", "faults", "memcheck", "helgrind"};
    return names[which];
}

const char *aspect_name(aspect which) {
    static const char *const names[] = {"behaviour", "race", "memory"};
    return names[which];
}

const char *status_name(test_status status) {
    static const char *const names[] = {"not_run", "passed", "failed", "todo"};
    return names[status];
}

const failure *test_main_failure(const test *subject) {
    for (aspect each = ASPECT_BEHAVIOUR; each < ASPECT_COUNT; each++)
        if (subject->failures[each].finding != NULL)
            return &subject->failures[each];
    return NULL;
}

const test *verdict_start(const verdict *outcome) {
    const test *wrong = NULL, *unwritten = NULL;
    const part *unfinished = NULL;
    for (const test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++) {
        if (each->status == TEST_FAILED && each->blocker != NULL)
            return each;
        if (each->status == TEST_FAILED && wrong == NULL && each->part != unfinished)
            wrong = each;
        if (each->status == TEST_TODO) {
            unwritten = unwritten != NULL ? unwritten : each;
            unfinished = each->part;
        }
    }
    return wrong != NULL ? wrong : unwritten;
}

const json_t *finding_frame(const json_t *finding, const char *origin) {
    const json_t *places = json_object_get(finding, "places");
    for (size_t i = 0; i < json_array_size(places); i++) {
        const json_t *stack = json_object_get(json_array_get(places, i), "stack");
        for (size_t depth = 0; depth < json_array_size(stack); depth++)
            if (text_equal(field_text(json_array_get(stack, depth), "origin"), origin))
                return json_array_get(stack, depth);
    }
    return NULL;
}
