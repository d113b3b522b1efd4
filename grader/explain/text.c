/* The text form of a story: the cause, where each thread stands, and how it got there. */
#include <inttypes.h>
#include <string.h>

#include "explain/explain.h"
#include "explain/story.h"

enum {
    BRIEF_PLACES = 6,
    WIDEST_COLUMN = 64, /* a longer entry pushes only its own line out */
};

typedef struct {
    int thread, function, text;
} widths;

static void widen(int *width, const char *text) {
    size_t length = strlen(text);
    if (length <= WIDEST_COLUMN && (int)length > *width)
        *width = (int)length;
}

/* Adds a line, less any padding that no location follows. */
static void add_line(words *lines, const char *columns, frame at) {
    size_t length = strlen(columns);
    while (length > 0 && columns[length - 1] == ' ')
        length--;
    words_add(lines, *at.file != '\0' ? text_format("%s  %s:%" PRId64, columns, at.file, at.line)
                                      : text_prefix(columns, length));
}

static const char *function_of(frame at) {
    return at.origin == TEST ? "the test" : at.function;
}

static frame caller_of(const json_t *stack, frame blamed) {
    size_t depth = 0;
    while (depth < json_array_size(stack) &&
           (frame_at(stack, depth).origin != blamed.origin ||
            !text_equal(frame_at(stack, depth).function, blamed.function)))
        depth++;
    return frame_at(stack, depth + 1);
}

static frame caller_of_place(const place *at) {
    return caller_of(at->stack, at->where);
}

/* A helper of the graded lab that the run reaches by several ways says little without its caller.
 */
static const char *function_of_event(const story *tale, const event *shown) {
    const frame caller = caller_of(shown->stack, shown->where);
    const event *end = tale->events + tale->event_count;
    for (const event *other = tale->events; caller.origin == GRADED && other < end; other++)
        if (text_equal(other->where.function, shown->where.function) &&
            !text_equal(caller_of(other->stack, other->where).function, caller.function))
            return text_format("%s > %s", caller.function, shown->where.function);
    return function_of(shown->where);
}

/* Two places on one line of a helper differ only in who called it. */
static bool needs_caller(const story *tale, const place *at) {
    const char *caller = caller_of_place(at).function;
    for (const place *other = tale->places; other < tale->places + tale->place_count; other++)
        if (text_equal(other->where.function, at->where.function) &&
            !text_equal(caller_of_place(other).function, caller))
            return is_students(caller_of_place(at));
    return false;
}

static const char *describe_place(const story *tale, const place *at) {
    const char *function = function_of(at->where);
    if (*function == '\0')
        return at->text;
    bool is_clause = strchr(at->text, ',') != NULL || strstr(at->text, " to ") != NULL;
    const char *text = text_format("%s%s in %s", at->text, is_clause ? "," : "", function);
    return needs_caller(tale, at) ? text_format("%s, from %s", text, caller_of_place(at).function)
                                  : text;
}

static void add_calls(words *lines, const json_t *stack) {
    for (size_t depth = 0; depth < json_array_size(stack); depth++) {
        frame at = frame_at(stack, depth);
        if (at.origin != GIVEN)
            add_line(lines, text_format("      in %s", at.function), at);
    }
}

static void add_places(words *lines, const story *tale, explain_form form) {
    size_t count = tale->place_count;
    if (form == EXPLAIN_BRIEF && count > BRIEF_PLACES)
        count = BRIEF_PLACES - 1;
    widths width = {0};
    for (const place *at = tale->places; at < tale->places + count; at++) {
        widen(&width.thread, story_thread_name(tale, at->thread));
        widen(&width.text, describe_place(tale, at));
    }
    for (const place *at = tale->places; at < tale->places + count; at++) {
        add_line(lines,
                 text_format("  %-*s  %-*s", width.thread, story_thread_name(tale, at->thread),
                             width.text, describe_place(tale, at)),
                 at->where);
        if (form == EXPLAIN_WHOLE)
            add_calls(lines, at->stack);
    }
    if (count < tale->place_count)
        words_add(lines, text_format("  and %zu more", tale->place_count - count));
}

/* With `all`, the key events carry a star. */
static void add_events(words *lines, const story *tale, const char *heading, bool all) {
    const event *end = tale->events + tale->event_count;
    widths width = {0};
    size_t count = 0;
    for (const event *each = tale->events; each < end; each++) {
        if (!all && !each->key)
            continue;
        count++;
        widen(&width.thread, story_thread_name(tale, each->thread));
        widen(&width.function, function_of_event(tale, each));
        widen(&width.text, each->text);
    }
    if (count > 0)
        words_add(lines, heading);
    int digits = (int)strlen(text_format("%zu", count));
    size_t number = 0;
    for (const event *each = tale->events; each < end; each++)
        if (all || each->key)
            add_line(lines,
                     text_format("%c %*zu  %-*s  %-*s  %-*s", all && each->key ? '*' : ' ', digits,
                                 ++number, width.thread, story_thread_name(tale, each->thread),
                                 width.function, function_of_event(tale, each), width.text,
                                 each->text),
                     each->where);
}

const char *explain_text(const json_t *finding, explain_form form) {
    const story tale = story_read(finding);
    words lines = WORDS(tale.message);
    add_places(&lines, &tale, form);
    add_events(&lines, &tale, "How it got there:", false);
    if (form == EXPLAIN_WHOLE)
        add_events(&lines, &tale, "Every step, with a star at any that is above:", true);
    return text_printable(text_format("%s\n", words_join(lines, "\n")));
}
