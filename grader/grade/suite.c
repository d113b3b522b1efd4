#include "grade/suite.h"

#include <math.h>
#include <string.h>

#include "grade/progress.h"

/* test_PART.c and test_PART-anything.c belong to PART.c. */
static const part *part_tested_by(const build *made, const char *file) {
    const char *subject = text_after(path_stem(file), "test_");
    const char *name = text_format("%.*s.c", (int)strcspn(subject, "-"), subject);
    for (const part *each = made->parts; each < made->parts + made->part_count; each++)
        if (each->owner == made->wanted->lab && text_equal(each->name, name))
            return each;
    fatal("%s must be called test_PART.c or test_PART-anything.c, after one of: %s", file,
          words_join(made->wanted->lab->parts, ", "));
}

static test read_test(const build *made, const json_t *entry) {
    test read = {.name = field_text(entry, "name"),
                 .file = field_text(entry, "file"),
                 .rule = field_text(entry, "rule"),
                 .claim = field_text(entry, "claim"),
                 .hint = field_text(entry, "hint"),
                 .weight = (uint32_t)field_integer(entry, "points"),
                 .summary = ""};
    read.part = part_tested_by(made, read.file);
    read.hidden = !text_starts(read.file, "labs/");
    const json_t *stages = json_object_get(entry, "stages");
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const char *name = json_string_value(json_array_get(stages, i));
        for (stage each = STAGE_SCHEDULES; name != NULL && each < STAGE_COUNT; each++)
            if (text_equal(name, stage_name(each)))
                read.pending[each] = made->wanted->stages[each];
    }
    return read;
}

/* Part by part, visible before hidden, and otherwise as they were listed. */
static bool comes_before(const test *one, const test *other) {
    return one->part != other->part ? one->part < other->part : one->hidden < other->hidden;
}

static void read_tests(verdict *outcome, const build *made) {
    outcome->tests = allocate(json_array_size(made->listing), sizeof(test));
    for (size_t i = 0; i < json_array_size(made->listing); i++) {
        const test next = read_test(made, json_array_get(made->listing, i));
        size_t place = outcome->test_count++;
        for (; place > 0 && comes_before(&next, &outcome->tests[place - 1]); place--)
            outcome->tests[place] = outcome->tests[place - 1];
        outcome->tests[place] = next;
    }
}

static words distinct_names(const verdict *outcome) {
    words names = {0};
    for (const test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++) {
        if (words_contain(names, each->name))
            fatal("lab %u has two tests called %s", outcome->lab->number, each->name);
        words_add(&names, each->name);
    }
    return names;
}

/* A test that the instructor gives 0 points is dropped. */
static void reweigh(verdict *outcome, const private_settings *private) {
    json_t *const points = json_object_get(private->points, outcome->lab->folder);
    const words names = distinct_names(outcome);
    for (void *at = json_object_iter(points); at != NULL; at = json_object_iter_next(points, at))
        if (!words_contain(names, json_object_iter_key(at)))
            fatal("private.json gives points to %s, but the tests of lab %u are:\n  %s",
                  json_object_iter_key(at), outcome->lab->number, words_join(names, "\n  "));
    size_t kept = 0;
    for (test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++) {
        const json_t *given = json_object_get(points, each->name);
        if (given != NULL)
            each->weight = (uint32_t)json_integer_value(given);
        if (given == NULL || each->weight > 0)
            outcome->tests[kept++] = *each;
    }
    outcome->test_count = kept;
}

static void scale_points(verdict *outcome) {
    double total = 0;
    for (size_t i = 0; i < outcome->test_count; i++)
        total += outcome->tests[i].weight;
    if (total == 0)
        fatal("lab %u has no test with points", outcome->lab->number);
    for (size_t i = 0; i < outcome->test_count; i++)
        outcome->tests[i].max_points = 100.0 * outcome->tests[i].weight / total;
}

/* A handout's scores are only a guide, so each test's share is made a whole number. Rounding the
 * running total keeps the sum at 100, and leaves each test at least 1 if it had that before. */
static void round_points(verdict *outcome) {
    for (size_t i = 0; i < outcome->test_count; i++)
        if (outcome->tests[i].hidden || outcome->tests[i].max_points < 1)
            return;
    double total = 0;
    for (test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++) {
        const double before = round(total);
        total += each->max_points;
        each->max_points = round(total) - before;
    }
}

static void keep_part(verdict *outcome, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < outcome->test_count; i++)
        if (text_equal(outcome->tests[i].part->name, name))
            outcome->tests[kept++] = outcome->tests[i];
    outcome->test_count = kept;
    if (kept == 0)
        fatal("%s has no tests of its own", name);
}

static void keep_test(verdict *outcome, const char *name) {
    for (size_t i = 0; name != NULL && i < outcome->test_count; i++)
        if (text_equal(outcome->tests[i].name, name)) {
            outcome->tests += i;
            outcome->test_count = 1;
            return;
        }
    const char *mistake =
        name != NULL ? text_format("there is no test \"%s\"", name) : "name a test, as TEST=NAME";
    fatal("%s. The tests are:\n  %s", mistake, words_join(distinct_names(outcome), "\n  "));
}

verdict *suite_begin(const build *made) {
    const request *wanted = made->wanted;
    verdict *const outcome = allocate(1, sizeof *outcome);
    *outcome = (verdict){.lab = wanted->lab, .parts = made->parts, .part_count = made->part_count};
    memcpy(outcome->stage_ran, wanted->stages, sizeof outcome->stage_ran);
    progress_clear();
    read_tests(outcome, made);
    reweigh(outcome, &wanted->private);
    scale_points(outcome);
    if (!wanted->official && wanted->private.folder == NULL)
        round_points(outcome);
    if (wanted->part != NULL)
        keep_part(outcome, wanted->part);
    if (wanted->test != NULL || wanted->action == ACTION_REPLAY || wanted->action == ACTION_DEBUG)
        keep_test(outcome, wanted->test);
    return outcome;
}
