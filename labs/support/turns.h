/* Long turns at a lock that both ends of a queue share.
 *
 * Each time such a lock changes cores, the queue's cache lines go with it, which costs more than
 * several whole calls. So a producer and a consumer get most done if each has the queue to itself
 * for a few microseconds. Nothing here is needed for correctness. */
#ifndef SUPPORT_TURNS_H
#define SUPPORT_TURNS_H

#include <pthread.h>

#include <executor/clock.h>

/* pthread_mutex_lock, except that a thread that finds the mutex held stays away for a turn. */
void ex_lock_in_turn(pthread_mutex_t *mutex);

/* For a thread that holds `mutex` and is about to wait until `deadline`. If it has lately had to
 * take turns, this unlocks, stays away for a turn, and locks again. So look again afterwards. */
void ex_give_way(pthread_mutex_t *mutex, ex_deadline deadline);

#endif
