/* Names for the atomics, mutexes and conditions that the scheduler can only number.
 *
 * The name is read off the step's source line: `pthread_mutex_lock(&queue->lock)` calls its mutex
 * queue->lock. A wrong name is worse than a number, so a line that leaves any doubt gives none. One
 * expression may mean several objects, and one object may go by several expressions. Then the
 * object keeps one name throughout, with its number beside it: `end->passed (atomic 9)`. */
#include <ctype.h>
#include <string.h>

#include "explain/story.h"

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define COND_CALLS "ex_cond_wait_until ex_cond_signal ex_cond_broadcast"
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
    {"old-load", "atomic_load", 0},
    {"store", "atomic_store atomic_init atomic_flag_clear", 0},
    {"update",
     "atomic_exchange atomic_fetch_add atomic_fetch_sub atomic_fetch_or atomic_fetch_and "
     "atomic_fetch_xor atomic_flag_test_and_set " SWAPS,
     0},
    {"cas-failed", SWAPS, 0},
    {"spurious-cas", SWAPS, 0},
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

/* What the frame's line passes to one of `functions`, which spaces separate. NULL if unsure. */
static const char *name_passed_to(frame at, const char *functions, size_t argument) {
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

/* The scheduler does not know an ex_cond. Each call on one soon uses its count of waiters, though,
 * so that atomic stands for it. */
static bool counts_waiters(const json_t *step) {
    const frame at = frame_at(json_object_get(step, "stack"), 0);
    return at.origin == GIVEN && text_starts(field_text(step, "object"), "atomic ") &&
           (text_equal(at.function, "ex_cond_has_waiters") || text_equal(at.function, "enlist"));
}

static const char *written_condition(const json_t *step) {
    const json_t *stack = json_object_get(step, "stack");
    const frame caller = frame_at(stack, students_depth(stack));
    return caller.origin == frame_to_blame(stack).origin ? name_passed_to(caller, COND_CALLS, 0)
                                                         : NULL;
}

static void add_naming(story *tale, naming found) {
    for (const naming *each = tale->namings; each < tale->namings + tale->naming_count; each++)
        if (text_equal(each->object, found.object) && text_equal(each->name, found.name))
            return;
    tale->namings[tale->naming_count++] = found;
}

void names_read(story *tale) {
    const json_t *steps = json_object_get(tale->finding, "steps");
    tale->namings = allocate(json_array_size(steps), sizeof(naming));
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const char *object = field_text(step, "object");
        const char *condition = counts_waiters(step) ? written_condition(step) : NULL;
        if (condition != NULL)
            add_naming(tale,
                       (naming){object, condition, text_replace(object, "atomic", "ex_cond")});
        else if (is_numbered(object) && is_students(caller_in(step)))
            add_naming(tale, (naming){object, written_name(steps, i), object});
    }
}

static bool is_shared(const story *tale, const naming *given) {
    for (const naming *each = tale->namings; each < tale->namings + tale->naming_count; each++)
        if (each != given && text_equal(each->name, given->name))
            return true;
    return false;
}

/* Of an object's names, queue->front.lock is better than an end->lock that others go by too. */
const char *name_of(const story *tale, const char *object) {
    const naming *best = NULL;
    size_t count = 0;
    for (const naming *each = tale->namings; each < tale->namings + tale->naming_count; each++) {
        if (!text_equal(each->object, object))
            continue;
        count++;
        if (*each->name != '\0' &&
            (best == NULL || (is_shared(tale, best) && !is_shared(tale, each))))
            best = each;
    }
    if (best == NULL)
        return object;
    return count > 1 || is_shared(tale, best) ? text_format("%s (%s)", best->name, best->number)
                                              : best->name;
}

const char *name_of_condition(const story *tale, size_t step) {
    const json_t *steps = json_object_get(tale->finding, "steps");
    const json_t *inside = json_array_get(steps, step);
    const char *written = written_condition(inside);
    for (size_t i = step + 1; written != NULL && i-- > 0;) {
        const json_t *earlier = json_array_get(steps, i);
        if (field_integer(earlier, "thread") != field_integer(inside, "thread"))
            continue;
        if (written_condition(earlier) == NULL)
            break;
        if (counts_waiters(earlier))
            return name_of(tale, field_text(earlier, "object"));
    }
    return written;
}

const char *names_put_in(const story *tale, const char *text) {
    words pieces = {0};
    for (const char *at = text; *at != '\0';) {
        if (!is_numbered(at)) {
            at++;
            continue;
        }
        const char *number = strchr(at, ' ') + 1;
        const char *end = number + strspn(number, "0123456789");
        words_add(&pieces, text_prefix(text, (size_t)(at - text)));
        words_add(&pieces, name_of(tale, text_prefix(at, (size_t)(end - at))));
        text = at = end;
    }
    words_add(&pieces, text);
    return words_join(pieces, "");
}
