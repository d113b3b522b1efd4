/* The timeline page: timeline.html, .css and .js, with a story between them as JSON. */
#include <inttypes.h>
#include <stdlib.h>

#include "explain/explain.h"
#include "explain/story.h"

/* Paths are from the repository's root, where the compiler runs. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");       \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(timeline_html, "grader/explain/timeline.html");
EMBED(timeline_css, "grader/explain/timeline.css");
EMBED(timeline_js, "grader/explain/timeline.js");

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>Timeline</title>\n";

typedef struct {
    const explain_subject *subject;
    json_t *rows, *sources;
} page;

static json_t *any_text(const char *text) {
    return json_string(text_printable(text != NULL ? text : ""));
}

static json_t *calls_of(const json_t *stack) {
    json_t *calls = json_array();
    for (size_t depth = 0; depth < json_array_size(stack); depth++) {
        frame at = frame_at(stack, depth);
        if (at.origin != GIVEN)
            json_array_append_new(calls,
                                  json_sprintf("%s  %s:%" PRId64, at.function, at.file, at.line));
    }
    return calls;
}

/* Takes over `row`, and adds what events and places have in common. */
static void add_row(page *made, json_t *row, size_t thread, const char *text, frame at,
                    const json_t *stack) {
    json_object_update_new(row,
                           json_pack("{sI so ss ss sI so}", "thread", (json_int_t)thread, "text",
                                     any_text(text), "function", at.function, "file", at.file,
                                     "line", (json_int_t)at.line, "calls", calls_of(stack)));
    json_array_append_new(made->rows, row);
    if (is_students(at)) /* a file that is not among the sources sets nothing */
        json_object_set(made->sources, at.file, json_object_get(made->subject->sources, at.file));
}

static void add_event(page *made, const story *tale, const event *each, size_t number) {
    const char *time =
        each->time_ns != 0 ? text_format("%.10g s", (double)each->time_ns / 1e9) : "";
    json_t *row =
        json_pack("{sI sI sb ss ss ss sb sb}", "number", (json_int_t)number, "step",
                  (json_int_t)each->step, "key", each->key, "time", time, "takes",
                  names_put_in(tale, each->takes), "releases", names_put_in(tale, each->releases),
                  "waits", each->deed == WAITS || each->deed == IS_HELD || each->deed == BLOCKS,
                  "ends", each->deed == ENDS);
    add_row(made, row, each->thread, each->text, each->where, each->stack);
}

static json_t *array_field(const json_t *object, const char *key) {
    json_t *array = json_object_get(object, key);
    return json_is_array(array) ? json_incref(array) : json_array();
}

static json_t *story_json(const story *tale, const explain_subject *subject) {
    page made = {.subject = subject, .rows = json_array(), .sources = json_object()};
    json_int_t last_step = (json_int_t)json_array_size(json_object_get(tale->finding, "steps"));
    for (size_t i = 0; i < tale->event_count; i++)
        add_event(&made, tale, &tale->events[i], i + 1);
    for (const place *at = tale->places; at < tale->places + tale->place_count; at++)
        add_row(&made, json_pack("{sb sI}", "final", true, "step", last_step), at->thread, at->text,
                at->where, at->stack);
    return json_pack("{so so so so ss ss so so so so}", "test", any_text(subject->test), "claim",
                     any_text(subject->claim), "rule", any_text(subject->rule), "again",
                     any_text(subject->again), "message", tale->message, "output",
                     field_text(tale->finding, "output"), "threads",
                     array_field(tale->finding, "threads"), "changes",
                     array_field(tale->finding, "changes"), "rows", made.rows, "sources",
                     made.sources);
}

const char *explain_page(const json_t *finding, const explain_subject *subject) {
    const story tale = story_read(finding);
    json_t *data = story_json(&tale, subject);
    char *json = json_dumps(data, JSON_COMPACT);
    if (json == NULL)
        fatal("out of memory");
    /* JSON has a '<' only inside a string, where it can be escaped. Then no text can end a script.
     */
    const char *safe = text_replace(json, "<", "\\u003c");
    free(json);
    json_decref(data);
    return text_format("%s<style>\n%s</style>\n%s"
                       "<script id=\"story\" type=\"application/json\">%s</script>\n"
                       "<script>\n%s</script>\n</html>\n",
                       head, timeline_css, timeline_html, safe, timeline_js);
}
