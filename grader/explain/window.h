/* The stretch of a story that fold.c weighs, the questions that its rules ask of it, and the
 * choice of its heaviest events. */
#ifndef EXPLAIN_WINDOW_H
#define EXPLAIN_WINDOW_H

#include "explain/story.h"

/* Weights. What is essential outweighs all that the other rules can add up to. */
enum {
    NOISE = 0,
    SLIGHT = 1,
    MINOR = 10,
    USEFUL = 20,
    TELLING = 40,
    CRUCIAL = 80,
    ESSENTIAL = 1000,
};

typedef struct {
    event *first, *end;
    event *teardown; /* where the test starts to tidy up, or `end` */
} window;

bool is_anything(const event *each);
bool in_students_code(const event *each);
bool is_watched_read(const event *each);

/* An object that no test watches says something only to one who is working on that very line.
 * Its first value says nothing that a later read will not. */
bool is_obscure(const event *each);

/* An act changes something or reads a watched object, and is not obscure. */
bool is_students_act(const event *each);
bool is_students_change(const event *each);

/* The nearest event of `thread` that passes `test`, going from `from` by `direction`, or NULL. */
event *window_find(const window *all, event *from, int direction, size_t thread,
                   bool (*test)(const event *));

/* A test often closes its pool before it checks what happened. The teardown is then all that
 * follows the checking thread's last other use of the student's code. */
event *window_teardown(const window *all, size_t checker);

/* Whether the failed check follows a call to the graded lab that took no step, as when it refuses
 * its arguments. All the steps then belong to earlier calls. They may still be the cause if the
 * failure took a switch or a fault, or if the call only decodes what the test has just read. */
bool window_is_beside_the_point(const window *all, const story *tale, size_t checker);

/* Marks the heaviest events as key until `count` are, but none that weighs under `least`. */
void window_choose(const window *all, size_t count, int32_t least);

#endif
