/* A finding retold in the student's terms, which both the text and the page are written from.
 *
 * A schedule has hundreds of steps, most of them inside given code. events.c keeps those that a
 * student can recognise and words them; fold.c marks the few that explain the failure. */
#ifndef EXPLAIN_STORY_H
#define EXPLAIN_STORY_H

#include "common/fields.h"
#include "common/text.h"

/* Strings point into the finding, and are "" where it has none. */
typedef struct {
    const char *function, *file;
    int64_t line;
    const char *code; /* that line's text, if it is the student's */
    enum {
        GIVEN,
        TEST,
        EARLIER,
        GRADED
    } origin;
} frame;

typedef enum {
    READS,
    WRITES,
    LOCKS,
    UNLOCKS,
    BLOCKS,
    WAITS,
    IS_HELD, /* at a latch, by the test */
    WAKES,
    TIMES_OUT,
    NOTIFIES,      /* a signal or an interrupt */
    NOTIFIES_NONE, /* a signal that found no waiter */
    SPAWNS,
    ENDS,
    FAULTS,
    MOVES_CLOCK,
    ALLOCATES,
    FREES,
    YIELDS,
} deed;

typedef struct {
    size_t step; /* index into the finding's steps */
    size_t thread;
    deed deed;
    const char *text; /* "sets ctl = SHUTDOWN, 1 worker" */
    const char *object, *value;
    const char *takes, *releases; /* a mutex, or "" */
    const char *holds;            /* the mutex that this thread took last */
    const json_t *stack;
    frame where;
    int64_t time_ns;
    bool watched;
    bool own;    /* it is what the blamed line does itself, and not a step deep in another lab */
    bool paused; /* another thread was run, before this one's next event, though it could go on */

    bool initialises;      /* it is an atomic_init */
    bool spurious;         /* it is a weak swap that fails for no reason */
    bool old;              /* it reads an old value */
    const char *missed_by; /* the thread of such a read, if this is the newest write before it */

    int32_t weight; /* how much it explains */
    bool key;       /* it is among the few that are shown */
} event;

/* Where a thread stands at the end, or one side of a race. */
typedef struct {
    size_t thread;
    const char *text; /* "waits for main_lock, held by main" */
    const json_t *stack;
    frame where;
} place;

/* What some line calls a numbered object. */
typedef struct {
    const char *object; /* "mutex 3" */
    const char *name;   /* "queue->lock", or "" */
    const char *number; /* to show beside the name: "mutex 3" again, or such as "ex_cond 4" */
} naming;

typedef struct {
    const json_t *finding;
    const char *kind, *message;
    place *places;
    event *events;
    naming *namings; /* no two alike */
    size_t place_count, event_count, naming_count;
} story;

/* story.c */
story story_read(const json_t *finding);
const char *story_thread_name(const story *tale, size_t thread);
bool story_is(const story *tale, const char *kind);
size_t story_last_step_at(const story *tale, const place *at); /* SIZE_MAX if there is none */

/* frames.c */
frame frame_at(const json_t *stack, size_t depth);
bool is_students(frame at);

/* The frame to name: the innermost of the graded lab, else of an earlier lab. Failing those it is
 * the outermost of the test, since the inner ones are helpers that every test shares. Given
 * code is the last resort. */
frame frame_to_blame(const json_t *stack);

/* The innermost frame, where ex_lock counts as pthread_mutex_lock under another name. */
frame frame_that_called(const json_t *stack);

/* How deep the innermost of the student's frames is, or the stack's size if it has none. */
size_t students_depth(const json_t *stack);

/* Says whether `function` was called, directly or not, from that frame. */
bool is_inside(const json_t *stack, const char *function);

/* names.c */
void names_read(story *tale);

/* What the whole trace calls `object`: one object has one name. */
const char *name_of(const story *tale, const char *object);

/* The same for the ex_cond that a step is inside a call on. NULL if its line does not name it. */
const char *name_of_condition(const story *tale, size_t step);

/* `text`, with the name of each numbered object. */
const char *names_put_in(const story *tale, const char *text);

/* events.c and fold.c */
void events_read(story *tale);
void fold(story *tale);

#endif
