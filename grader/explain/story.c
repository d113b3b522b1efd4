/* Puts a story together from a finding. */
#include "explain/story.h"

const char *story_thread_name(const story *tale, size_t thread) {
    const json_t *names = json_object_get(tale->finding, "threads");
    const char *name = json_string_value(json_array_get(names, thread));
    return name != NULL ? name : "a thread";
}

bool story_is(const story *tale, const char *kind) {
    return text_equal(tale->kind, kind);
}

size_t story_last_step_at(const story *tale, const place *at) {
    const json_t *steps = json_object_get(tale->finding, "steps");
    for (size_t i = json_array_size(steps); i-- > 0;) {
        const json_t *step = json_array_get(steps, i);
        if ((size_t)field_integer(step, "thread") == at->thread &&
            json_equal(json_object_get(step, "stack"), at->stack))
            return i;
    }
    return SIZE_MAX;
}

/* Whether a check failed in a function of the test's that the student's code had called. */
static bool is_in_callback(const story *tale, const json_t *stack) {
    for (size_t depth = students_depth(stack); depth-- > 0;)
        if (frame_at(stack, depth).origin == TEST)
            return story_is(tale, "wrong_result");
    return false;
}

static place read_place(const story *tale, const json_t *fields) {
    place made = {.thread = (size_t)field_integer(fields, "thread"),
                  .text = names_put_in(tale, field_text(fields, "action")),
                  .stack = json_object_get(fields, "stack")};
    made.where = frame_to_blame(made.stack);
    if (text_equal(made.text, "is") && made.where.origin == TEST)
        made.text = "notices it";
    else if (text_equal(made.text, "is") && is_in_callback(tale, made.stack))
        made.text = "notices it during a call back to the test";
    return made;
}

static bool reads_an_old_value(const story *tale) {
    for (size_t i = 0; i < tale->event_count; i++)
        if (tale->events[i].old)
            return true;
    return false;
}

story story_read(const json_t *finding) {
    const json_t *places = json_object_get(finding, "places");
    story tale = {.finding = finding,
                  .kind = field_text(finding, "kind"),
                  .places = allocate(json_array_size(places), sizeof(place)),
                  .place_count = json_array_size(places)};
    names_read(&tale);
    tale.message = names_put_in(&tale, field_text(finding, "message"));
    for (size_t i = 0; i < tale.place_count; i++)
        tale.places[i] = read_place(&tale, json_array_get(places, i));
    events_read(&tale);
    if (reads_an_old_value(&tale))
        tale.message = text_format(
            "%s\nThis failure needs a read of an old value, which the memory orders allow.",
            tale.message);
    fold(&tale);
    return tale;
}
