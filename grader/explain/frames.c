/* Reading a finding's stacks. A frame that is missing reads as given code with no name. */
#include "explain/story.h"

frame frame_at(const json_t *stack, size_t depth) {
    const json_t *fields = json_array_get(stack, depth);
    const char *origin = field_text(fields, "origin");
    frame at = {.function = field_text(fields, "function"),
                .file = field_text(fields, "file"),
                .line = field_integer(fields, "line"),
                .code = field_text(fields, "code")};
    if (text_equal(origin, "graded"))
        at.origin = GRADED;
    else if (text_equal(origin, "earlier"))
        at.origin = EARLIER;
    else if (text_equal(origin, "test"))
        at.origin = TEST;
    return at;
}

bool is_students(frame at) {
    return at.origin == GRADED || at.origin == EARLIER;
}

frame frame_to_blame(const json_t *stack) {
    frame best = frame_at(stack, 0);
    for (size_t depth = 0; depth < json_array_size(stack); depth++)
        if (frame_at(stack, depth).origin > best.origin ||
            (frame_at(stack, depth).origin == TEST && best.origin == TEST))
            best = frame_at(stack, depth);
    return best;
}

frame frame_that_called(const json_t *stack) {
    return frame_at(stack, text_equal(frame_at(stack, 0).function, "ex_lock") ? 1 : 0);
}

size_t students_depth(const json_t *stack) {
    size_t depth = 0;
    while (depth < json_array_size(stack) && !is_students(frame_at(stack, depth)))
        depth++;
    return depth;
}

bool is_inside(const json_t *stack, const char *function) {
    for (size_t depth = students_depth(stack); depth-- > 0;)
        if (text_equal(frame_at(stack, depth).function, function))
            return true;
    return false;
}
