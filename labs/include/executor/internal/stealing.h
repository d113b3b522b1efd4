/* What the parts of lab 11 offer each other. The structs are in the headers below. */
#ifndef EXECUTOR_INTERNAL_STEALING_H
#define EXECUTOR_INTERNAL_STEALING_H

#include <stdbool.h>

#include <executor/fork_join.h>

#include "support/stealing_deque.h"
#include "support/stealing_room.h"
#include "support/stealing_struct.h"

/* ---- deque.c. None of these locks or waits. Each pushed frame comes out once, and whoever gets it
 * sees all that the owner wrote before the push. (FJ-2, FJ-9) ---- */

/* Owner only. Adds `frame` at the bottom, first doubling the ring if it is full. Returns false,
 * with nothing changed, if memory runs out. Allocates only to grow. */
bool ex_work_push(ex_work_deque *deque, ex_frame *frame);

/* Owner only. Takes the newest frame, or returns NULL if thieves have left none. */
ex_frame *ex_work_pop(ex_work_deque *deque);

/* Any thread. Takes the oldest frame, provided that it was pushed for `job`; EX_ANY_JOB accepts
 * all. Returns NULL if there is no such frame, or if another thread took one meanwhile. */
ex_frame *ex_work_steal(ex_work_deque *deque, const ex_job *job);

/* ---- room.c. Any thread may call these. The condition lives in atomics that are changed without
 * the room's lock, and perhaps with relaxed order. (FJ-7) ---- */

/* Returns once ready(arg) has said yes, and sleeps until then. It asks again after each wake-up,
 * and at the deadline that comes with the sign. `ready` may be called under the room's lock. An
 * interrupt does not end the wait, and the flag is set again before the return. */
void ex_room_wait(ex_room *room, bool (*ready)(void *arg), void *arg);

/* Call one of these after making a condition true. They wake at least one waiter, or all, and miss
 * none who is on the way to sleep. They take no lock while the sign is down, and take it down if
 * they leave nobody asleep. */
void ex_room_wake_one(ex_room *room);
void ex_room_wake_all(ex_room *room);

/* ---- fork_join.c ---- */

/* Tries once to steal a frame of `job`, or of EX_ANY_JOB, from `victim`. If it gets one, `self`
 * enters that frame's job, runs the frame and wakes its joiner. A frame does not record its job,
 * and the victim may be moving from one job to the next. The deque of `self` is empty. */
void ex_steal_and_run(ex_stealer *self, ex_stealer *victim, const ex_job *job);

#endif
