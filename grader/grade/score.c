#include "grade/score.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "grade/build.h"

/* Right behaviour earns the first share. Each of the others is earned only with it. */
static const double shares[ASPECT_COUNT] = {0.6, 0.2, 0.2};

static void block(test *subject, const part *blocker) {
    subject->status = blocker->state == PART_BROKEN ? TEST_FAILED : TEST_TODO;
    subject->stage = STAGE_BUILD;
    subject->summary = text_prefix(blocker->problem, strcspn(blocker->problem, "\n"));
    subject->blocker = blocker;
}

/* The broken part that should have defined `function`, if there is one. Headers do not say which
 * part a function is in, so this is one that mentions it, or else the only kind that is absent. */
static const part *absent_part(const verdict *outcome, const char *function) {
    const part *broken = NULL;
    bool any_unwritten = false;
    for (const part *each = outcome->parts; each < outcome->parts + outcome->part_count; each++) {
        any_unwritten = any_unwritten || each->state == PART_UNWRITTEN;
        if (each->state != PART_BROKEN)
            continue;
        if (each->source.data != NULL && strstr(each->source.data, function) != NULL)
            return each;
        broken = each;
    }
    return any_unwritten ? NULL : broken;
}

static const json_t *innermost_frame(const json_t *finding) {
    const json_t *place = json_array_get(json_object_get(finding, "places"), 0);
    const json_t *stack = json_object_get(place, "stack");
    for (size_t i = 0; i < json_array_size(stack); i++) {
        const json_t *frame = json_array_get(stack, i);
        if (!text_equal(field_text(frame, "origin"), "given") ||
            text_equal(field_text(frame, "file"), PLACEHOLDER_FILE))
            return frame;
    }
    return NULL;
}

static void explain_not_written(const verdict *outcome, test *subject, const json_t *finding) {
    const json_t *frame = innermost_frame(finding);
    const char *function = field_text(frame, "function");
    const char *file = field_text(frame, "file");
    subject->status = TEST_TODO;
    if (text_equal(file, PLACEHOLDER_FILE)) {
        subject->summary = text_format("%s is not written yet: no file defines it.", function);
        if (absent_part(outcome, function) != NULL)
            block(subject, absent_part(outcome, function));
    } else if (frame == NULL || text_equal(field_text(frame, "origin"), "test")) {
        subject->summary = "Something that it needs is not written yet.";
    } else {
        subject->summary = text_format("%s is not written yet: %s:%" PRId64, function, file,
                                       field_integer(frame, "line"));
    }
}

static bool is_finished(const test *subject) {
    for (stage each = STAGE_BUILD; each < STAGE_COUNT; each++)
        if (subject->pending[each])
            return false;
    return subject->ran;
}

static void choose_status(const verdict *outcome, test *subject) {
    const failure *worst = test_main_failure(subject);
    if (subject->part->state != PART_READY) {
        block(subject, subject->part);
    } else if (worst == NULL) {
        subject->status = is_finished(subject) ? TEST_PASSED : TEST_NOT_RUN;
    } else {
        const char *message = field_text(worst->finding, "message");
        subject->status = TEST_FAILED;
        subject->stage = worst->stage;
        subject->summary = text_prefix(message, strcspn(message, "\n"));
        if (text_equal(field_text(worst->finding, "kind"), "not_written"))
            explain_not_written(outcome, subject, worst->finding);
    }
}

static double share_earned(const test *subject, const request *wanted) {
    if (subject->status == TEST_PASSED)
        return 1;
    /* A search that was stopped early has not shown that the behaviour is right. */
    if (subject->status != TEST_FAILED || subject->blocker != NULL || wanted->first_failure ||
        subject->failures[ASPECT_BEHAVIOUR].finding != NULL)
        return 0;
    double share = 0;
    for (aspect each = ASPECT_BEHAVIOUR; each < ASPECT_COUNT; each++)
        share += subject->failures[each].finding == NULL ? shares[each] : 0;
    return share;
}

static const char *shell_quoted(const char *word) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    if (word[strspn(word, plain)] == '\0')
        return word;
    return text_format("'%s'", text_replace(text_printable(word), "'", "'\\''"));
}

static const char *command_for(const test *subject, const failure *found, const request *wanted) {
    const bool elsewhere = *wanted->root_shown != '\0';
    const char *source = elsewhere ? wanted->source_root : wanted->source_shown;
    const json_int_t seed = field_integer(found->finding, "seed");
    const json_int_t fault = field_integer(found->finding, "fail_at");
    const bool repeatable = found->stage != STAGE_HELGRIND && seed > 0;
    words line =
        WORDS("make", text_format("%s-%u", repeatable ? "replay" : "lab", wanted->lab->number),
              text_format("TEST=%s", subject->name));
    if (repeatable)
        words_add(&line, text_format("SEED=%" JSON_INTEGER_FORMAT, seed));
    if (repeatable && fault > 0)
        words_add(&line, text_format("FAULT=%" JSON_INTEGER_FORMAT, fault));
    if (!text_equal(source, text_format("%slabs", wanted->root_shown)))
        words_add(&line, text_format("SRC=%s", shell_quoted(source)));
    return words_join(line, " ");
}

static double hundredths(double points) {
    return round(points * 100) / 100;
}

void score_verdict(verdict *outcome, const request *wanted) {
    outcome->full_marks = true;
    for (test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++) {
        choose_status(outcome, each);
        for (size_t i = 0; i <= ASPECT_COUNT; i++) {
            failure *const found = i < ASPECT_COUNT ? &each->failures[i] : &each->doubt;
            if (found->finding != NULL)
                found->again = command_for(each, found, wanted);
        }
        const double earned = each->max_points * share_earned(each, wanted);
        outcome->score += earned;
        outcome->max_score += each->max_points;
        outcome->full_marks = outcome->full_marks && each->status == TEST_PASSED;
        each->points = hundredths(earned);
        each->max_points = hundredths(each->max_points);
    }
    outcome->score = hundredths(outcome->score);
    outcome->max_score = hundredths(outcome->max_score);
}
