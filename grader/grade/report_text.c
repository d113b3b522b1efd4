/* The verdict for a student: the score, the one thing to fix first, and a line for the rest. */
#include "grade/report.h"

#include <stdlib.h>
#include <unistd.h>

#define INDENT "      "
#define BOLD "1"
#define RED "1;31"
#define GREEN "1;32"
#define YELLOW "1;33"

enum {
    ERROR_LINES = 20,
    WARNING_LINES = 12,
    LISTED = 6
};

typedef struct {
    FILE *out;
    const verdict *outcome;
    const report_style *style;
    bool colour;
    const test *begin, *end;
    const test *start; /* the one to work on first, or NULL */
} printer;

static bool wants_colour(FILE *out) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(out)) && (refusal == NULL || *refusal == '\0') && terminal != NULL &&
           !text_equal(terminal, "dumb");
}

static const char *painted(const printer *to, const char *colour, const char *text) {
    return to->colour ? text_format("\033[%sm%s\033[0m", colour, text) : text;
}

/* Prints `text` with `label` in the margin of its first line. */
static void print_block(const printer *to, const char *colour, const char *label,
                        const char *text) {
    const words lines = words_split(text, "\n");
    for (size_t i = 0; i < lines.count; i++)
        fprintf(to->out, "%s%s\n",
                i == 0 && *label != '\0' ? painted(to, colour, text_format("%-6s", label)) : INDENT,
                lines.items[i]);
}

static void print_lines(const printer *to, const char *text) {
    print_block(to, "", "", text);
}

static const char *tests_counted(size_t count) {
    return text_format("%zu test%s", count, count == 1 ? "" : "s");
}

static bool is_wrong(const test *subject) {
    return subject->status == TEST_FAILED && subject->blocker == NULL;
}

/* ---- The head ---- */

static const char *tally(const printer *to) {
    static const char *const labels[] = {"passed", "failed", "could not be built",
                                         "not written yet", "not run"};
    static const size_t column[] = {
        [TEST_PASSED] = 0, [TEST_FAILED] = 1, [TEST_TODO] = 3, [TEST_NOT_RUN] = 4};
    size_t counts[COUNT_OF(labels)] = {0};
    for (const test *each = to->begin; each < to->end; each++)
        counts[each->status == TEST_FAILED && !is_wrong(each) ? 2 : column[each->status]]++;
    words pieces = {0};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (counts[i] > 0)
            words_add(&pieces, text_format("%zu %s", counts[i], labels[i]));
    return words_join(pieces, ", ");
}

static const char *first_thing(const test *start) {
    if (start->status == TEST_TODO)
        return text_format("Next: %s", start->summary);
    if (!is_wrong(start))
        return text_format("Fix first: %s does not build.", start->blocker->shown);
    return text_format("Fix first: %s, a test of %s.", start->name, start->part->shown);
}

static void print_head(const printer *to) {
    const verdict *outcome = to->outcome;
    const char *score = text_format("%g/%g", outcome->score, outcome->max_score);
    fprintf(to->out, "%s   %s   %s\n",
            painted(to, BOLD, text_format("Lab %u: %s", outcome->lab->number, outcome->lab->title)),
            painted(to, outcome->full_marks ? GREEN : RED, score), tally(to));
    if (to->start != NULL)
        fprintf(to->out, "%s\n", first_thing(to->start));
}

/* ---- The body ---- */

static void print_broken_parts(const printer *to) {
    const part *parts = to->outcome->parts;
    for (const part *each = parts; each < parts + to->outcome->part_count; each++) {
        if (each->state != PART_BROKEN)
            continue;
        fputc('\n', to->out);
        print_block(to, RED, "BUILD", report_excerpt(each->problem, ERROR_LINES));
        print_lines(to,
                    report_excerpt(each->diagnostics, to->style->verbose ? SIZE_MAX : ERROR_LINES));
    }
}

static const char *heading(const test *subject) {
    return text_format("%s   %g/%g", subject->name, subject->points, subject->max_points);
}

static void print_failure(const printer *to, const test *subject, const failure *found) {
    print_lines(to, report_failure(found, to->style->whole));
    const char *page = report_page(to->outcome, subject, found, to->style);
    if (page != NULL)
        print_lines(to, text_format("Timeline: %s", page));
    if (found == test_main_failure(subject))
        print_lines(to, text_format("Again: %s     Hint: make hint-%u", found->again,
                                    to->outcome->lab->number));
    else
        print_lines(to, text_format("Again: %s", found->again));
}

static void print_in_full(const printer *to, const test *subject) {
    fputc('\n', to->out);
    print_block(to, RED, "FAIL", heading(subject));
    print_lines(to, report_claim(subject));
    for (const failure *each = subject->failures; each < subject->failures + ASPECT_COUNT; each++) {
        if (each->finding == NULL)
            continue;
        if (each != test_main_failure(subject))
            fputs("\n" INDENT "The same test also found this.\n", to->out);
        print_failure(to, subject, each);
    }
}

/* A line for each failure but the one to start with. */
static void print_other_failures(const printer *to) {
    size_t seen = 0;
    for (const test *each = to->begin; each < to->end; each++) {
        if (!is_wrong(each) || each == to->start || ++seen > LISTED)
            continue;
        fputs(seen == 1 ? "\n" : "", to->out);
        print_block(to, RED, "FAIL", heading(each));
        print_lines(to, report_excerpt(each->summary, 1));
    }
    if (seen == 0)
        return;
    if (to->start->status == TEST_TODO)
        print_lines(to, "These tests come after the next step, and may need only a later one.");
    const char *rest = seen > LISTED ? text_format("... and %zu more. ", seen - LISTED) : "";
    print_lines(
        to, text_format("%sTo see one in full, add TEST=NAME. To see all, add VERBOSE=1.", rest));
}

static void print_wrong_tests(const printer *to) {
    for (const test *each = to->begin; each < to->end; each++)
        if (is_wrong(each) && (each == to->start || to->style->verbose))
            print_in_full(to, each);
    if (!to->style->verbose)
        print_other_failures(to);
}

static void print_passed_tests(const printer *to) {
    size_t seen = 0;
    for (const test *each = to->begin; each < to->end; each++) {
        if (each->status != TEST_PASSED)
            continue;
        fputs(seen++ == 0 ? "\n" : "", to->out);
        print_block(to, GREEN, "ok", heading(each));
    }
}

/* A line for each thing that is not written, however many tests wait for it. */
static void print_todo(const printer *to) {
    words causes = {0};
    for (const test *each = to->begin; each < to->end; each++)
        if (each->status == TEST_TODO && !words_contain(causes, each->summary))
            words_add(&causes, each->summary);
    const size_t shown = causes.count > LISTED + 1 && !to->style->verbose ? LISTED : causes.count;
    fputs(causes.count > 0 ? "\n" : "", to->out);
    for (size_t i = 0; i < shown; i++) {
        size_t waiting = 0;
        for (const test *each = to->begin; each < to->end; each++)
            waiting += each->status == TEST_TODO && text_equal(each->summary, causes.items[i]);
        print_block(to, YELLOW, "TODO",
                    text_format("%s   (%s)", causes.items[i], tests_counted(waiting)));
    }
    if (shown < causes.count)
        print_lines(to, text_format("... and %zu more.", causes.count - shown));
}

static void print_doubts(const printer *to) {
    size_t seen = 0;
    for (const test *each = to->begin; each < to->end; each++) {
        if (each->doubt.finding == NULL)
            continue;
        fputc('\n', to->out);
        print_block(
            to, YELLOW, "NOTE",
            text_format(
                "%s: this did not come in every run on real threads, so it costs no points.",
                each->name));
        print_lines(to, seen++ == 0 || to->style->verbose
                            ? report_failure(&each->doubt, to->style->whole)
                            : report_excerpt(field_text(each->doubt.finding, "message"), 1));
    }
}

static void print_warnings(const printer *to) {
    const part *parts = to->outcome->parts;
    for (const part *each = parts; each < parts + to->outcome->part_count; each++) {
        if (each->owner != to->outcome->lab || each->state == PART_BROKEN ||
            *each->diagnostics == '\0')
            continue;
        fputc('\n', to->out);
        print_block(to, YELLOW, "WARN", "These warnings cost no points, but often point at a bug.");
        print_lines(
            to, report_excerpt(each->diagnostics, to->style->verbose ? SIZE_MAX : WARNING_LINES));
    }
}

static void print_notes(const printer *to) {
    const words notes = to->style->whole ? to->outcome->notes : report_notes(to->outcome);
    fputs(notes.count > 0 ? "\n" : "", to->out);
    for (size_t i = 0; i < notes.count; i++)
        print_block(to, YELLOW, "NOTE", report_excerpt(notes.items[i], LISTED));
}

void report_text(FILE *out, const verdict *outcome, const report_style *style) {
    const printer to = {out,
                        outcome,
                        style,
                        wants_colour(out),
                        outcome->tests,
                        outcome->tests + outcome->test_count,
                        verdict_start(outcome)};
    if (!style->whole)
        print_head(&to);
    else if (outcome->full_marks)
        fprintf(out, "%s finds nothing wrong in this run.\n", outcome->tests[0].name);
    if (style->verbose && !style->whole)
        print_passed_tests(&to);
    print_broken_parts(&to);
    print_wrong_tests(&to);
    print_todo(&to);
    print_doubts(&to);
    print_warnings(&to);
    print_notes(&to);
}
