#include "grade/report.h"

#include <string.h>

#include "explain/explain.h"

enum {
    OUTPUT_LINES = 8,
    ERROR_LINES = 20,
    LINE_BYTES = 240
};

const char *report_claim(const test *subject) {
    if (*subject->rule == '\0')
        return text_format("%s.", subject->claim);
    return text_format("%s (%s).", subject->claim, text_replace(subject->rule, " ", ", "));
}

static const char *shortened(const char *line) {
    if (strlen(line) <= LINE_BYTES)
        return line;
    return text_format("%s...", text_printable(text_prefix(line, LINE_BYTES)));
}

const char *report_excerpt(const char *text, size_t most) {
    const words lines = words_split(text, "\n");
    words kept = {0};
    for (size_t i = 0; i < lines.count && i < most; i++)
        words_add(&kept, text_format("%s\n", shortened(lines.items[i])));
    if (lines.count > most)
        words_add(&kept, text_format("... and %zu more lines\n", lines.count - most));
    return words_join(kept, "");
}

const char *report_failure(const failure *found, bool whole) {
    const explain_form form = whole ? EXPLAIN_WHOLE : EXPLAIN_BRIEF;
    words lines = WORDS(explain_text(found->finding, form));
    const char *output = field_text(found->finding, "output");
    const words printed =
        words_split(report_excerpt(output, whole ? SIZE_MAX : OUTPUT_LINES), "\n");
    if (printed.count > 0)
        words_add(&lines, text_format("It printed:\n  | %s\n", words_join(printed, "\n  | ")));
    return words_join(lines, "");
}

const char *report_message(const test *subject) {
    if (subject->blocker != NULL)
        return text_format("%s\n%s", subject->blocker->problem,
                           report_excerpt(subject->blocker->diagnostics, ERROR_LINES));
    if (subject->status == TEST_TODO)
        return subject->summary;
    words lines = {0};
    if (subject->status == TEST_FAILED)
        words_add(&lines, text_format("%s\n", report_claim(subject)));
    for (const failure *each = subject->failures; each < subject->failures + ASPECT_COUNT; each++)
        if (each->finding != NULL)
            words_add(&lines,
                      text_format("%sAgain: %s\n", report_failure(each, false), each->again));
    if (subject->doubt.finding != NULL)
        words_add(&lines, text_format("This did not come in every run, so it costs no points:\n%s",
                                      report_failure(&subject->doubt, false)));
    return words_join(lines, "");
}

words report_notes(const verdict *outcome) {
    words notes = {0}, left_out = {0};
    words_append(&notes, outcome->notes);
    for (stage each = STAGE_BUILD; each < STAGE_COUNT; each++)
        if (!outcome->stage_ran[each])
            words_add(&left_out, stage_name(each));
    if (left_out.count > 0)
        words_add(&notes, text_format("Stages not run: %s.", words_join(left_out, ", ")));
    return notes;
}

static json_t *sources_to_show(const verdict *outcome, const report_style *style) {
    json_t *const sources = json_object();
    for (const part *each = outcome->parts; each < outcome->parts + outcome->part_count; each++)
        if (each->source.data != NULL && (!each->substitute || style->show_solutions))
            json_object_set_new(
                sources, text_printable(each->shown),
                json_string(text_printable(text_after(each->source.data, "\xEF\xBB\xBF"))));
    return sources;
}

const char *report_page(const verdict *outcome, const test *subject, const failure *found,
                        const report_style *style) {
    if (style->no_pages || json_array_size(json_object_get(found->finding, "steps")) == 0)
        return NULL;
    json_t *const sources = sources_to_show(outcome, style);
    const explain_subject about = {.test = subject->name,
                                   .claim = subject->claim,
                                   .rule = subject->rule,
                                   .again = found->again,
                                   .sources = sources};
    const char *suffix = found == test_main_failure(subject)
                             ? ""
                             : text_format("-%s", field_text(found->finding, "class"));
    const char *path =
        text_format("build/reports/lab-%u/%s%s.html", outcome->lab->number, subject->name, suffix);
    file_write(path, bytes_of(explain_page(found->finding, &about)));
    json_decref(sources);
    return text_format("%s%s", style->root_shown, path);
}
