/* The verdict for other programs. docs/grading.md describes the fields. */
#include "grade/report.h"

#include <math.h>

enum {
    FORMAT = 1,
    DIGITS = 10
};

static json_t *number(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *description(const test *subject) {
    return json_pack("{s:s, s:s, s:b, s:s, s:s}", "name", subject->name, "part",
                     subject->part->name, "hidden", subject->hidden, "rule", subject->rule, "hint",
                     subject->hint);
}

static json_t *test_json(const test *subject) {
    const bool stopped = subject->status == TEST_FAILED || subject->status == TEST_TODO;
    const failure *worst = subject->blocker == NULL ? test_main_failure(subject) : NULL;
    json_t *const entry = description(subject);
    json_object_update_new(
        entry,
        json_pack("{s:s, s:o, s:o, s:s?, s:s?, s:s}", "status", status_name(subject->status),
                  "points", number(subject->points), "max_points", number(subject->max_points),
                  "stage", stopped ? stage_name(subject->stage) : NULL, "kind",
                  worst != NULL ? field_text(worst->finding, "kind") : NULL, "message",
                  report_message(subject)));
    return entry;
}

static json_t *part_json(const part *taken) {
    static const char *const states[] = {"ready", "unwritten", "broken"};
    return json_pack("{s:i, s:s, s:s, s:s?, s:s}", "lab", (int)taken->owner->number, "file",
                     taken->shown, "state", states[taken->state], "problem", taken->problem,
                     "diagnostics", taken->diagnostics);
}

void report_print_json(FILE *out, json_t *document) {
    if (document == NULL ||
        json_dumpf(document, out, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS)) != 0)
        fatal("cannot write the report");
    fputc('\n', out);
    json_decref(document);
}

void report_json(FILE *out, const verdict *outcome, const report_style *style) {
    (void)style;
    json_t *const tests = json_array(), *const parts = json_array(), *const notes = json_array();
    json_t *const not_run = json_array(), *const substituted = json_array();
    for (size_t i = 0; i < outcome->test_count; i++)
        if (json_array_append_new(tests, test_json(&outcome->tests[i])) != 0)
            fatal("cannot write the report");
    for (size_t i = 0; i < outcome->part_count; i++)
        json_array_append_new(parts, part_json(&outcome->parts[i]));
    for (size_t i = 0; i < outcome->notes.count; i++)
        json_array_append_new(notes, json_string(outcome->notes.items[i]));
    for (stage each = STAGE_BUILD; each < STAGE_COUNT; each++)
        if (!outcome->stage_ran[each])
            json_array_append_new(not_run, json_string(stage_name(each)));
    for (json_int_t each = 0; each < MOST_LABS; each++)
        if (outcome->substituted.has[each])
            json_array_append_new(substituted, json_integer(each));
    const test *start = verdict_start(outcome);
    report_print_json(
        out, json_pack("{s:i, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:s, s:s, s:s?}", "format",
                       FORMAT, "lab", (int)outcome->lab->number, "score", number(outcome->score),
                       "max_score", number(outcome->max_score), "tests", tests, "parts", parts,
                       "stages_not_run", not_run, "substituted_labs", substituted, "notes", notes,
                       "compiler", outcome->compiler, "course_version", outcome->course_version,
                       "start_with", start != NULL ? start->name : NULL));
}

void report_listing(FILE *out, const verdict *outcome) {
    json_t *const tests = json_array();
    for (const test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++) {
        json_t *const entry = description(each);
        json_object_update_new(entry, json_pack("{s:s, s:s, s:I}", "file", each->file, "claim",
                                                each->claim, "points", (json_int_t)each->weight));
        json_array_append_new(tests, entry);
    }
    report_print_json(out, tests);
}
