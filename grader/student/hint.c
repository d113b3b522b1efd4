/* One more hint each time. A test names a "## id" in its lab's hints.md, under which the hints are
 * a numbered list. Tests that share an id share the count. */
#include "student/hint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/results.h"
#include "student/commands.h"
#include "student/standing.h"
#include "student/verdicts.h"

enum {
    FORMAT = 1
};

static bool starts_item(const char *line) {
    const size_t digits = strspn(line, "0123456789");
    return digits > 0 && text_starts(line + digits, ". ");
}

static words read_hints(const lab *owner, const char *id) {
    const char *page = file_read(lab_path(owner, "labs", "hints.md")).data;
    const words lines = words_split(text_printable(page), "\n");
    words hints = {0};
    bool inside = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (text_starts(line, "## "))
            inside = text_equal(text_after(line, "## "), id);
        else if (inside && starts_item(line))
            words_add(&hints, line);
        else if (inside && hints.count > 0)
            hints.items[hints.count - 1] =
                text_format("%s\n%s", hints.items[hints.count - 1], line);
    }
    return hints;
}

static const char *counts_path(const lab *owner) {
    return text_format(STUDENT_FOLDER "/hints/%s.json", owner->folder);
}

void hints_forget(const lab *owner) {
    remove(counts_path(owner));
}

/* Returns how many hints of this id to show now: one more than last time, up to `most`. */
static size_t count_one_more(const lab *owner, const char *id, size_t most) {
    json_t *stored = json_load_file(counts_path(owner), 0, NULL);
    if (field_number(stored, "format") != FORMAT ||
        !json_is_object(json_object_get(stored, "shown")))
        stored = json_pack("{s:i, s:{}}", "format", FORMAT, "shown");
    json_t *const shown = json_object_get(stored, "shown");
    const size_t before = (size_t)field_integer(shown, id);
    const size_t now = before < most ? before + 1 : most;
    json_object_set_new(shown, id, json_integer((json_int_t)now));
    char *const text = json_dumps(stored, JSON_INDENT(2));
    if (text == NULL)
        fatal("out of memory");
    file_write(counts_path(owner), bytes_of(text));
    free(text);
    return now;
}

static const json_t *present_verdict(const options *given) {
    words choice = WORDS("--remember");
    if (given->part != NULL)
        words_append(&choice, WORDS("--part", given->part));
    if (given->test != NULL)
        words_append(&choice, WORDS("--test", given->test));
    const lab_result known = result_load(given->lab);
    if (given->part == NULL && given->test == NULL && known.verdict != NULL && !known.stale)
        return known.verdict;
    printf("Grading lab %u to see what fails...\n", given->lab->number);
    return verdict_get(given->lab, choice);
}

/* A test's hints are about the mistake that it was written for. These kinds of finding can come
 * from any line that it reaches, so each has advice of its own. Returns NULL for any other. */
static const char *advice_on(const char *kind) {
    static const struct {
        const char *kind, *advice;
    } table[] = {
        {"data_race",
         "This is a data race, so begin with the two lines in the report.\n"
         "Which lock guards that memory, and do both hold it? Even a glance needs it."},
        {"deadlock", "This is a deadlock, so begin with the wait that never ends.\n"
                     "Who should end it? Can that happen between the waiter's look and its wait?"},
        {"lock_cycle", "Locks are taken in two orders, so begin with the lines in the report.\n"
                       "Can you keep to one order, or release one lock before you take the next?"},
        {"use_after_free", "This memory had gone, so begin with the line that freed it.\n"
                           "Who owned it then, and what told the other user that it was safe?"},
        {"leak", "This is a leak, so begin with the line that allocated the memory.\n"
                 "Who owns it on each way out, the early returns included?"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (text_equal(kind, table[i].kind))
            return table[i].advice;
    return NULL;
}

static void print_hints(const lab *owner, const json_t *test) {
    const char *id = field_text(test, "hint");
    const words hints = read_hints(owner, id);
    if (hints.count == 0)
        fatal("%s has no numbered hints under \"## %s\"", lab_path(owner, "labs", "hints.md"), id);
    const size_t shown = count_one_more(owner, id, hints.count);
    const char *advice = advice_on(field_text(test, "kind"));
    if (advice != NULL)
        printf("%s\n\n", advice);
    printf("Hint %zu of %zu for %s (%s)\n\n", shown, hints.count, field_text(test, "name"),
           field_text(test, "rule"));
    for (size_t i = 0; i < shown; i++)
        puts(hints.items[i]);
    if (shown < hints.count)
        puts("\nAsk again for the next one.");
    else
        printf("\nThat is the last one. See also %s.\n", lab_reading(owner));
}

int run_hint(const options *given) {
    const json_t *verdict = present_verdict(given);
    const json_t *trouble = verdict_first_trouble(verdict);
    if (trouble == NULL) {
        const char *narrowed = given->test != NULL ? given->test : given->part;
        printf("Nothing fails in %s, so there is no hint to give.\n",
               narrowed != NULL ? narrowed : given->lab->folder);
        return EXIT_SUCCESS;
    }
    if (test_is_unbuilt(trouble))
        printf("Mend this first: %s\n", field_text(trouble, "message"));
    else
        print_hints(given->lab, trouble);
    const json_t *notes = json_object_get(verdict, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        if (json_is_string(json_array_get(notes, i)))
            printf("Note: %s\n", json_string_value(json_array_get(notes, i)));
    return EXIT_SUCCESS;
}
