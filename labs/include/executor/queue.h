/* Blocking queues of tasks. Lab 3 builds the three kinds here; the operations are given code that
 * calls through each kind's function table (support/queue_ops.h).
 *
 * Any thread may call any operation at any time, except destroy. Each task that goes in comes out
 * exactly once, and whoever gets it sees all that its producer wrote before offering it. A
 * queue never runs a task, and drops one only when it is destroyed. A call that gives nothing
 * leaves *out alone. An interrupt is never lost: a call returns EX_INTERRUPTED or leaves the flag
 * set. */
#ifndef EXECUTOR_QUEUE_H
#define EXECUTOR_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <executor/api.h>
#include <executor/clock.h>
#include <executor/status.h>
#include <executor/task.h>

EX_BEGIN_API

typedef struct ex_queue ex_queue;

#define EX_UNBOUNDED SIZE_MAX

/* Each returns a queue that the caller owns, or NULL if `capacity` is 0 or memory runs out. */

/* First in, first out, in a ring that is allocated whole, now. It can evict. (ABQ-1) */
ex_queue *ex_array_queue_new(size_t capacity);

/* First in, first out, with memory that follows its length; `capacity` may be EX_UNBOUNDED. A
 * producer and a consumer can work at once. It can evict and change capacity. However long it has
 * been, an empty one holds less than 32 KiB. (LBQ-1 to LBQ-3) */
ex_queue *ex_linked_queue_new(size_t capacity);

/* Stores nothing: an offer succeeds only by handing its task to a take, and both succeed or
 * neither does. A call with EX_NO_WAIT succeeds just when a partner is waiting. Its size and
 * capacity are always 0. Remove finds nothing, and drain takes the tasks of the producers that are
 * waiting, in any order. It cannot evict. (SQ-1, SQ-2) */
ex_queue *ex_synchronous_queue_new(void);

/* Adds `task`, waiting until there is room or `deadline` passes. Returns EX_OK (the queue now owns
 * the task), or with nothing changed EX_TIMEOUT (no room), EX_INTERRUPTED or EX_NO_MEMORY.
 * A deadline that has passed still gets one attempt. Unless it is EX_NO_WAIT, a flag that is set
 * on entry gives EX_INTERRUPTED even if there is room. With neither room nor memory, it may report
 * either. */
ex_status ex_queue_offer_until(ex_queue *queue, ex_task task, ex_deadline deadline);

/* Removes the head into *out, waiting until there is one or `deadline` passes. Returns EX_OK (the
 * caller now owns the task), or with nothing changed EX_TIMEOUT or EX_INTERRUPTED. Deadlines and
 * the flag work as for offer. */
ex_status ex_queue_take_until(ex_queue *queue, ex_deadline deadline, ex_task *out);

/* Removes the first task whose id is `id` into *out, keeps the rest in order, and says whether
 * there was one. The caller then owns it. Never waits. */
bool ex_queue_remove(ex_queue *queue, ex_task_id id, ex_task *out);

/* Moves up to `limit` tasks into out[], head first, and returns how many. The caller owns them.
 * Never waits. Like remove, it wakes as many producers as it makes room for. */
size_t ex_queue_drain(ex_queue *queue, ex_task *out, size_t limit);

/* Drains every task into `sink`, head first and with no lock held, and returns how many. A null
 * sink drops them. */
size_t ex_queue_empty_into(ex_queue *queue, ex_task_sink *sink, void *sink_arg);

/* Removes the task that is best lost into *out: the oldest of a first-in-first-out queue. Returns
 * false if the queue is empty or its kind cannot evict. Never waits. */
bool ex_queue_evict(ex_queue *queue, ex_task *out);

/* Returns a length that the queue had at some moment during the call, in constant time. It is
 * sequentially consistent with the calls that change the length: if one thread offers and then
 * reads an atomic variable, while another writes that variable and then asks for the size, at least
 * one of them sees what the other did. The same holds for a take. The pool relies on it. */
size_t ex_queue_size(ex_queue *queue);
size_t ex_queue_capacity(const ex_queue *queue);

/* Changes the capacity, and wakes the producers that now have room. Tasks beyond a smaller capacity
 * stay, and offers find no room until they have gone. Returns EX_OK, EX_INVALID for 0, or
 * EX_UNSUPPORTED for a kind with a fixed capacity. (DYN-5) */
ex_status ex_queue_set_capacity(ex_queue *queue, size_t capacity);

/* Drops the tasks that are left and frees the queue, which nobody else may be using. Accepts NULL.
 */
void ex_queue_destroy(ex_queue *queue);

EX_END_API

#endif
