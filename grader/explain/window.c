#include "explain/window.h"

#include <string.h>

static bool changes_things(const event *each) {
    return each->deed == WRITES || each->deed == NOTIFIES || each->deed == NOTIFIES_NONE ||
           each->deed == WAITS || each->deed == SPAWNS || each->deed == FREES;
}

bool is_watched_read(const event *each) {
    return each->deed == READS && each->watched;
}

bool in_students_code(const event *each) {
    return is_students(each->where);
}

bool is_obscure(const event *each) {
    bool is_detail = each->deed == READS || each->deed == WRITES || each->deed == LOCKS ||
                     each->deed == NOTIFIES_NONE;
    return !each->watched && (!each->own || (is_detail && each->where.origin != GRADED));
}

bool is_students_act(const event *each) {
    return in_students_code(each) && !is_obscure(each) &&
           (changes_things(each) || is_watched_read(each));
}

bool is_students_change(const event *each) {
    return is_students_act(each) && each->deed != READS;
}

event *window_find(const window *all, event *from, int direction, size_t thread,
                   bool (*test)(const event *)) {
    for (ptrdiff_t i = from - all->first + direction; i >= 0 && i < all->end - all->first;
         i += direction)
        if (all->first[i].thread == thread && test(&all->first[i]))
            return &all->first[i];
    return NULL;
}

/* Whether the event is part of closing something down, other than through the graded lab. */
static bool is_closing(const event *each) {
    static const char *const verbs[] = {"_close", "_shutdown", "_await_termination", "_destroy"};
    for (size_t depth = 0; depth < json_array_size(each->stack); depth++) {
        const frame at = frame_at(each->stack, depth);
        for (size_t i = 0; at.origin != TEST && i < COUNT_OF(verbs); i++)
            if (strstr(at.function, verbs[i]) != NULL)
                return each->where.origin != GRADED;
    }
    return false;
}

event *window_teardown(const window *all, size_t checker) {
    event *start = all->end;
    for (event *used; (used = window_find(all, start, -1, checker, in_students_code)) != NULL;) {
        if (!is_closing(used))
            return start < all->end ? used + 1 : start;
        start = used;
    }
    return start;
}
