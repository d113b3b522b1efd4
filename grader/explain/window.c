#include "explain/window.h"

#include <string.h>

static bool changes_things(const event *each) {
    return each->deed == WRITES || each->deed == NOTIFIES || each->deed == NOTIFIES_NONE ||
           each->deed == WAITS || each->deed == SPAWNS || each->deed == FREES;
}

bool is_anything(const event *each) {
    return each != NULL;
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
    return !each->watched &&
           (!each->own || each->initialises || (is_detail && each->where.origin != GRADED));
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

static bool has_mishap(const window *all) {
    for (const event *each = all->first; each < all->end; each++)
        if (each->paused || each->old || each->spurious || each->deed == FAULTS)
            return true;
    return false;
}

bool window_is_beside_the_point(const window *all, const story *tale, size_t checker) {
    const event *last = window_find(all, all->end, -1, checker, is_anything);
    if (has_mishap(all) || (last != NULL && last->deed == READS && !in_students_code(last)))
        return false;
    const json_t *steps = json_object_get(tale->finding, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const json_t *stack = json_object_get(step, "stack");
        if (text_equal(field_text(step, "operation"), "call") &&
            (size_t)field_integer(step, "thread") == checker &&
            frame_at(stack, 0).origin == GRADED && !is_students(frame_at(stack, 1)))
            return true;
    }
    return false;
}

static bool is_alike(const event *a, const event *b) {
    return a->deed == b->deed && a->where.line == b->where.line &&
           text_equal(a->where.file, b->where.file);
}

/* An exact repeat says nothing new. Two turns of a line may be the story, but more are a loop. */
static void show(const window *all, event *chosen) {
    bool is_second = false;
    for (const event *each = all->first; each < all->end; each++)
        is_second |= each->key && is_alike(each, chosen);
    chosen->key = true;
    for (event *each = all->first; each < all->end; each++) {
        if (!is_alike(each, chosen))
            continue;
        if (each->thread == chosen->thread && text_equal(each->text, chosen->text))
            each->weight -= TELLING;
        else if (is_second)
            each->weight -= USEFUL;
    }
}

void window_choose(const window *all, size_t count, int32_t least) {
    size_t chosen = 0;
    for (const event *each = all->first; each < all->end; each++)
        chosen += each->key;
    for (; chosen < count; chosen++) {
        event *best = NULL;
        for (event *each = all->first; each < all->end; each++)
            if (!each->key && each->weight >= least && (!best || each->weight >= best->weight))
                best = each;
        if (best == NULL)
            return;
        show(all, best);
    }
}
