/* The stretch of a story that fold.c weighs, and the questions that its rules ask of it. */
#ifndef EXPLAIN_WINDOW_H
#define EXPLAIN_WINDOW_H

#include "explain/story.h"

typedef struct {
    event *first, *end;
    event *teardown; /* where the test starts to tidy up, or `end` */
} window;

bool in_students_code(const event *each);
bool is_watched_read(const event *each);

/* An object that no test watches says something only to one who is working on that very line. */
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

#endif
