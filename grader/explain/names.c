/* Names for the atomics, mutexes and conditions that the scheduler can only number.
 *
 * The name is read off the step's source line: `pthread_mutex_lock(&queue->lock)` calls its mutex
 * queue->lock. A wrong name is worse than a number, so a line that leaves any doubt gives none. One
 * expression may mean several objects, and one object may go by several expressions. Then the
 * number stays beside the name, as in `end->passed (atomic 9)`. */
#include <ctype.h>
#include <string.h>

#include "explain/story.h"

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define SWAPS "atomic_compare_exchange_strong atomic_compare_exchange_weak"

enum {
    LONGEST_NAME = 40
};

/* The calls that make each kind of step, and which of their arguments is its object. */
static const struct {
    const char *operation, *functions;
    size_t argument;
} calls[] = {
    {"load", "atomic_load", 0},
    {"store", "atomic_store atomic_init atomic_flag_clear", 0},
    {"update",
     "atomic_exchange atomic_fetch_add atomic_fetch_sub atomic_fetch_or atomic_fetch_and "
     "atomic_fetch_xor atomic_flag_test_and_set " SWAPS,
     0},
    {"cas-failed", SWAPS, 0},
    {"lock", "pthread_mutex_lock pthread_mutex_trylock ex_lock", 0},
    {"lock", "pthread_cond_wait pthread_cond_timedwait", 1},
    {"blocked", "pthread_mutex_lock ex_lock", 0},
    {"trylock-failed", "pthread_mutex_trylock", 0},
    {"unlock", "pthread_mutex_unlock", 0},
    {"signal", "pthread_cond_signal", 0},
    {"broadcast", "pthread_cond_broadcast", 0},
};

/* ---- Reading a line ---- */

/* Returns what follows the name in the line's only mention of one of `functions`, or NULL. */
static const char *only_call(const char *line, const char *functions) {
    const words wanted = words_split(functions, " ");
    const char *found = NULL;
    for (const char *at = line; *(at += strcspn(at, IDENTIFIER)) != '\0';) {
        const char *word = text_prefix(at, strspn(at, IDENTIFIER));
        at += strlen(word);
        if (!words_contain(wanted, text_replace(word, "_explicit", "")))
            continue;
        if (found != NULL)
            return NULL;
        found = at;
    }
    return found;
}

/* If the call may have been skipped, or is not code, the step came from something else on the line:
 * a macro, or the plain use of an atomic. */
static bool surely_runs(const char *line, const char *call) {
    static const char *const doubts[] = {"&&", "||", "?", ";", ") ", "){", "\"", "/*", "//"};
    const char *before = text_prefix(line, (size_t)(call - line));
    for (size_t i = 0; i < COUNT_OF(doubts); i++)
        if (strstr(before, doubts[i]) != NULL)
            return false;
    return true;
}

/* Only a path will do: `&pool->slots[i].lock` gives pool->slots[i].lock, and `next` gives *next. */
static const char *argument_after(const char *call, size_t index) {
    const char *at = call + strspn(call, " \t");
    if (*at != '(')
        return NULL;
    const char *path = "";
    bool is_address = false;
    for (size_t i = 0; i <= index; i++) {
        at += 1 + strspn(at + 1, " \t");
        is_address = *at == '&';
        at += is_address;
        path = text_prefix(at, strspn(at, IDENTIFIER "->.[]"));
        at += strlen(path) + strspn(at + strlen(path), " \t");
        if (*at != ',' && (*at != ')' || i < index))
            return NULL;
    }
    if (*path == '\0' || strlen(path) > LONGEST_NAME)
        return NULL;
    return is_address ? path : text_format("*%s", path);
}

const char *name_passed_to(frame at, const char *functions, size_t argument) {
    const char *call = only_call(at.code, functions);
    return call != NULL && surely_runs(at.code, call) ? argument_after(call, argument) : NULL;
}

/* ---- Naming steps ---- */

static bool is_numbered(const char *object) {
    static const char *const nouns[] = {"atomic ", "mutex ", "condition "};
    for (size_t i = 0; i < COUNT_OF(nouns); i++)
        if (text_starts(object, nouns[i]) && isdigit((unsigned char)object[strlen(nouns[i])]))
            return true;
    return false;
}

static frame caller_in(const json_t *step) {
    return frame_that_called(json_object_get(step, "stack"));
}

/* One call has one object. So if a thread goes straight on to do the same to another object on the
 * same line, the line does more than it shows. */
static bool has_twin(const json_t *steps, size_t index, size_t direction) {
    const json_t *step = json_array_get(steps, index);
    const json_t *next = NULL;
    do
        next = json_array_get(steps, index += direction);
    while (next != NULL && field_integer(next, "thread") != field_integer(step, "thread"));
    return json_equal(json_object_get(next, "stack"), json_object_get(step, "stack")) &&
           text_equal(field_text(next, "operation"), field_text(step, "operation")) &&
           !text_equal(field_text(next, "object"), field_text(step, "object"));
}

static const char *written_name(const json_t *steps, size_t index) {
    const json_t *step = json_array_get(steps, index);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (!text_equal(calls[i].operation, field_text(step, "operation")))
            continue;
        const char *name = name_passed_to(caller_in(step), calls[i].functions, calls[i].argument);
        if (name != NULL && !has_twin(steps, index, 1) && !has_twin(steps, index, (size_t)-1))
            return name;
    }
    return "";
}

void names_read(story *tale) {
    const json_t *steps = json_object_get(tale->finding, "steps");
    tale->namings = allocate(json_array_size(steps), sizeof(naming));
    tale->step_count = json_array_size(steps);
    for (size_t i = 0; i < tale->step_count; i++) {
        const char *object = field_text(json_array_get(steps, i), "object");
        if (is_numbered(object) && is_students(caller_in(json_array_get(steps, i))))
            tale->namings[i] = (naming){object, written_name(steps, i)};
    }
}

/* Whether the object goes by another name too, or by none. With `shared`, also whether another
 * object goes by this name. */
static bool is_ambiguous(const story *tale, naming given, bool shared) {
    for (const naming *each = tale->namings; each < tale->namings + tale->step_count; each++) {
        if (each->object == NULL)
            continue;
        const bool same_name = text_equal(each->name, given.name);
        if (text_equal(each->object, given.object) ? !same_name : shared && same_name)
            return true;
    }
    return false;
}

const char *name_in_step(const story *tale, size_t step, const char *object) {
    const naming given = tale->namings[step];
    if (given.object == NULL || *given.name == '\0')
        return object;
    return is_ambiguous(tale, given, true) ? text_format("%s (%s)", given.name, object)
                                           : given.name;
}

/* A step of the object with which `text` starts, if it has only one name; else the step count. */
static size_t step_naming(const story *tale, const char *text) {
    for (size_t i = 0; is_numbered(text) && i < tale->step_count; i++) {
        const char *object = tale->namings[i].object;
        if (object != NULL && text_starts(text, object) &&
            !isdigit((unsigned char)text[strlen(object)]))
            return is_ambiguous(tale, tale->namings[i], false) ? tale->step_count : i;
    }
    return tale->step_count;
}

const char *names_put_in(const story *tale, const char *text) {
    words pieces = {0};
    for (const char *at = text; *at != '\0';) {
        const size_t step = step_naming(tale, at);
        if (step == tale->step_count) {
            at++;
            continue;
        }
        const char *object = tale->namings[step].object;
        words_add(&pieces, text_prefix(text, (size_t)(at - text)));
        words_add(&pieces, name_in_step(tale, step, object));
        text = at += strlen(object);
    }
    words_add(&pieces, text);
    return words_join(pieces, "");
}
