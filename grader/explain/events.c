/* Turns steps into events: drops what happens inside given code and tests, and words the rest.
 *
 * A call to given code, such as ex_cond_signal, takes many steps and becomes one event. Steps on a
 * watched object are kept wherever they happen. */
#include <string.h>

#include "explain/story.h"

enum {
    LOOK_AROUND = 1000 /* steps */
};

/* `everywhere` keeps the step even in given code. */
typedef struct {
    const char *operation;
    const char *verb;
    deed deed;
    enum {
        BARE,
        WITH_OBJECT,
        WITH_VALUE
    } form;
    bool everywhere;
} wording;

static const wording wordings[] = {
    {"load", "reads", READS, WITH_VALUE, false},
    {"old-load", "reads", READS, WITH_VALUE, false},
    {"read", "reads", READS, WITH_VALUE, false},
    {"cas-failed", "fails to swap", READS, WITH_VALUE, false},
    {"spurious-cas", "fails to swap", READS, WITH_VALUE, false},
    {"trylock-failed", "fails to lock", READS, WITH_OBJECT, false},
    {"store", "sets", WRITES, WITH_VALUE, false},
    {"update", "sets", WRITES, WITH_VALUE, false},
    {"write", "sets", WRITES, WITH_VALUE, false},
    {"lock", "locks", LOCKS, WITH_OBJECT, false},
    {"unlock", "unlocks", UNLOCKS, WITH_OBJECT, false},
    {"blocked", "waits for", BLOCKS, WITH_OBJECT, false},
    {"wait", "starts to wait", WAITS, BARE, true},
    {"wake", "wakes", WAKES, BARE, true},
    {"spurious-wake", "wakes for no reason", TIMES_OUT, BARE, true},
    {"timeout", "times out", TIMES_OUT, BARE, true},
    {"signal", "signals", NOTIFIES, WITH_OBJECT, false},
    {"broadcast", "broadcasts on", NOTIFIES, WITH_OBJECT, false},
    {"spawn", "starts", SPAWNS, WITH_OBJECT, true},
    {"join", "joins", WAKES, WITH_OBJECT, false},
    {"exit", "ends", ENDS, BARE, true},
    {"fault", "fails", FAULTS, BARE, true},
    {"clock", "sees the clock move on", MOVES_CLOCK, BARE, true},
    {"alloc", "allocates", ALLOCATES, WITH_OBJECT, false},
    {"free", "frees", FREES, WITH_OBJECT, false},
    {"yield", "yields", YIELDS, BARE, false},
    {"fence", "passes a fence", YIELDS, BARE, false},
};

static bool is_operation(const json_t *step, const char *operation) {
    return text_equal(field_text(step, "operation"), operation);
}

static const wording *wording_of(const char *operation) {
    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (text_equal(wordings[i].operation, operation))
            return &wordings[i];
    return NULL;
}

static void word_plainly(const story *tale, event *made, const wording *phrase) {
    const char *name = name_of(tale, made->object);
    if (phrase->form == BARE || *name == '\0')
        made->text = phrase->verb;
    else if (phrase->form == WITH_OBJECT || *made->value == '\0')
        made->text = text_format("%s %s", phrase->verb, name);
    else
        made->text = text_format("%s %s = %s", phrase->verb, name, made->value);
    made->takes = made->deed == LOCKS ? made->object : "";
    made->releases = made->deed == UNLOCKS ? made->object : "";
}

static bool reword(event *made, deed what, const char *text) {
    made->deed = what;
    made->text = text;
    return true;
}

/* Such as " on queue->not_empty", if the blamed line itself names that; else "". */
static const char *condition_given(const story *tale, const event *made, const char *joiner) {
    const char *name = name_of_condition(tale, made->step);
    return name != NULL ? text_format("%s%s", joiner, name) : "";
}

/* The wait begins when the caller's mutex is released, and is over when that is taken again. */
static bool word_wait(const story *tale, event *made, const event *previous) {
    bool callers_mutex = text_equal(frame_that_called(made->stack).function, "ex_cond_wait_until");
    if (callers_mutex && made->deed == UNLOCKS)
        return reword(made, WAITS,
                      text_format("starts to wait%s", condition_given(tale, made, " on ")));
    if (callers_mutex && made->deed == LOCKS)
        return reword(made, WAKES,
                      previous != NULL && previous->deed != WAITS ? "has its lock again" : "wakes");
    return made->deed == TIMES_OUT;
}

/* A thread's interrupt flag, and its place in a list of waiters, are used by nobody else but those
 * who wake it. Returns that thread's name if `made` is a step on such a thing, or else NULL. */
static const char *owner_of(const story *tale, const event *made, const char *owners_function) {
    const json_t *steps = json_object_get(tale->finding, "steps");
    for (size_t distance = 1; distance < 2 * (size_t)LOOK_AROUND; distance++) {
        size_t at = distance % 2 != 0 ? made->step - distance / 2 - 1 : made->step + distance / 2;
        const json_t *step = json_array_get(steps, at);
        if (text_equal(field_text(step, "object"), made->object) &&
            is_inside(json_object_get(step, "stack"), owners_function))
            return story_thread_name(tale, (size_t)field_integer(step, "thread"));
    }
    return NULL;
}

static bool word_interrupt(const story *tale, event *made) {
    if (made->deed != WRITES)
        return false;
    const char *owner = owner_of(tale, made, "ex_is_interrupted");
    if (owner == story_thread_name(tale, made->thread))
        owner = "itself";
    return reword(made, NOTIFIES, text_format("interrupts %s", owner != NULL ? owner : "a thread"));
}

static bool in_same_call(const event *a, const event *b) {
    return json_equal(json_array_get(a->stack, students_depth(a->stack)),
                      json_array_get(b->stack, students_depth(b->stack)));
}

/* The call's first step makes the event, and the later ones say whom it woke. */
static bool word_signal(const story *tale, event *made, event *previous, bool broadcast) {
    if (previous == NULL || !in_same_call(previous, made) ||
        (previous->deed != NOTIFIES && previous->deed != NOTIFIES_NONE)) {
        made->own = frame_at(made->stack, students_depth(made->stack)).origin == made->where.origin;
        const char *act = broadcast
                              ? text_format("broadcasts%s", condition_given(tale, made, " on "))
                              : text_format("signals%s", condition_given(tale, made, " "));
        return reword(made, NOTIFIES_NONE, text_format("%s, but no thread waits there", act));
    }
    previous->own |= made->deed == WRITES; /* a wake-up is news, whichever lab makes it */
    if (made->deed == WRITES && broadcast) {
        reword(previous, NOTIFIES, "wakes all who wait there");
    } else if (made->deed == WRITES) {
        const char *owner = owner_of(tale, made, "ex_cond_wait_until");
        reword(previous, NOTIFIES, text_format("signals %s", owner != NULL ? owner : "a waiter"));
    }
    return false;
}

/* A test can watch what goes through the student's code by wrapping it. The wrapper's note of a
 * change then belongs to the call that has just returned. */
static void credit_to_call(event *made, const event *previous) {
    size_t depth = students_depth(previous->stack);
    while (is_students(frame_at(previous->stack, depth + 1)))
        depth++;
    size_t wrapper = depth + 1;
    while (wrapper < json_array_size(previous->stack) &&
           frame_at(previous->stack, wrapper).origin != TEST)
        wrapper++;
    if (wrapper + 1 >= json_array_size(previous->stack) ||
        !is_inside(made->stack, frame_at(previous->stack, wrapper).function))
        return;
    made->stack = previous->stack;
    made->where = frame_at(previous->stack, depth);
    made->text = text_format("returns, leaving %s = %s", made->object, made->value);
}

/* pthread_cond_wait releases its mutex with no step, and takes it again with one. */
static void note_silent_release(event *made, const event *previous) {
    if (made->deed == WAITS && previous != NULL && is_students(frame_that_called(made->stack)))
        made->releases = previous->holds;
}

/* Returns false for a step that makes no event. `previous` is the same thread's last event. */
static bool word(const story *tale, event *made, const wording *phrase, event *previous) {
    const json_t *stack = made->stack;
    word_plainly(tale, made, phrase);
    made->own = true;
    if (text_equal(frame_at(stack, 0).function, "ex_clear_interrupt") && made->deed == WRITES)
        return reword(made, WRITES, "finds itself interrupted, and clears the flag");
    if (is_inside(stack, "ex_cond_wait_until"))
        return word_wait(tale, made, previous);
    if (is_inside(stack, "ex_cond_signal") || is_inside(stack, "ex_cond_broadcast"))
        return word_signal(tale, made, previous, is_inside(stack, "ex_cond_broadcast"));
    if (is_inside(stack, "ex_thread_interrupt"))
        return word_interrupt(tale, made);
    if (is_inside(stack, "ex_is_interrupted"))
        return made->deed == READS && is_students(frame_at(stack, 1)) &&
               reword(made, READS,
                      text_equal(made->value, "0") ? "finds its interrupt flag clear"
                                                   : "finds its interrupt flag set");
    if (made->deed == WRITES && made->watched && made->where.origin == TEST && previous != NULL)
        credit_to_call(made, previous);
    if (made->deed == WAITS && strstr(made->object, "latch") != NULL)
        return reword(made, IS_HELD, "waits at one of the test's latches");
    if (made->deed == FAULTS)
        made->text = text_format("calls %s, which is made to fail", made->object);
    if (text_equal(made->object, "memory"))
        reword(made, made->deed, made->deed == READS ? "reads that memory" : "writes that memory");
    note_silent_release(made, previous);
    made->own = frame_that_called(made->stack).origin == made->where.origin;
    return made->watched || phrase->everywhere || is_students(frame_that_called(made->stack));
}

/* The last thread to read an old value between this write and the object's next, or NULL. */
static const char *who_misses(const story *tale, const event *made) {
    const json_t *steps = json_object_get(tale->finding, "steps");
    const char *reader = NULL;
    for (size_t i = made->step + 1; made->deed == WRITES && i < json_array_size(steps); i++) {
        const json_t *later = json_array_get(steps, i);
        if (!text_equal(field_text(later, "object"), made->object))
            continue;
        if (is_operation(later, "store") || is_operation(later, "update"))
            break;
        if (is_operation(later, "old-load"))
            reader = story_thread_name(tale, (size_t)field_integer(later, "thread"));
    }
    return reader;
}

/* Says what the hardware did. An old value is part of the story even deep in given code. */
static bool add_remark(event *made) {
    if (made->spurious)
        made->text = text_format("%s, for no reason, as a weak swap may", made->text);
    if (made->old)
        made->text = text_format("%s (an old value)", made->text);
    if (made->missed_by != NULL)
        made->text = text_format("%s (%s will miss this)", made->text, made->missed_by);
    return made->old || made->missed_by != NULL;
}

static event read_step(const json_t *fields, size_t index, deed what) {
    const json_t *stack = json_object_get(fields, "stack");
    return (event){.step = index,
                   .thread = (size_t)field_integer(fields, "thread"),
                   .deed = what,
                   .object = field_text(fields, "object"),
                   .value = field_text(fields, "value"),
                   .stack = stack,
                   .where = frame_to_blame(stack),
                   .time_ns = field_integer(fields, "time_ns"),
                   .watched = json_is_true(json_object_get(fields, "watched")),
                   .initialises = is_operation(fields, "store") &&
                                  strstr(frame_at(stack, 0).code, "atomic_init") != NULL,
                   .spurious = is_operation(fields, "spurious-cas"),
                   .old = is_operation(fields, "old-load"),
                   .paused = json_is_true(json_object_get(fields, "preempted"))};
}

void events_read(story *tale) {
    const json_t *steps = json_object_get(tale->finding, "steps");
    size_t threads = json_array_size(json_object_get(tale->finding, "threads"));
    event **last = (event **)allocate(threads + 1, sizeof(event *));
    tale->events = allocate(json_array_size(steps), sizeof(event));
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *fields = json_array_get(steps, i);
        const wording *phrase = wording_of(field_text(fields, "operation"));
        event *made = &tale->events[tale->event_count];
        *made = read_step(fields, i, phrase != NULL ? phrase->deed : YIELDS);
        event **previous = &last[made->thread < threads ? made->thread : threads];
        made->missed_by = who_misses(tale, made);
        const bool worded = phrase != NULL && word(tale, made, phrase, *previous);
        if (add_remark(made) || worded) {
            made->holds =
                *made->takes != '\0' || *previous == NULL ? made->takes : (*previous)->holds;
            *previous = made;
            tale->event_count++;
        } else if (*previous != NULL && is_students(made->where)) {
            (*previous)->paused |= made->paused;
        }
    }
}
