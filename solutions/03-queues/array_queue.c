/* A bounded buffer: a ring of slots, one lock, and a condition for each reason to wait.
 *
 * Every task that goes in signals one consumer, and every slot that comes free signals one
 * producer. Signals come after the unlock, so that the woken thread finds the lock free. */
#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"
#include "support/spin.h"
#include "support/turns.h"

typedef struct {
    ex_queue base;
    size_t capacity; /* fixed at creation */

    pthread_mutex_t lock; /* guards all below */
    size_t head, count;
    ex_cond not_empty;
    ex_cond not_full;
    ex_task slots[];
} array_queue;

/* The slot that is `position` places behind the head. */
static ex_task *slot_locked(array_queue *queue, size_t position) {
    const size_t index = queue->head + position;
    return &queue->slots[index < queue->capacity ? index : index - queue->capacity];
}

/* Each end asks early for the slots that it will reach next, which the other end used last. */
static void push_locked(array_queue *queue, const ex_task *task) {
    if (queue->count + EX_PREFETCH_SLOTS < queue->capacity)
        ex_prefetch_to_write(slot_locked(queue, queue->count + EX_PREFETCH_SLOTS));
    *slot_locked(queue, queue->count++) = *task;
}

static void pop_locked(array_queue *queue, ex_task *out) {
    if (queue->count > EX_PREFETCH_SLOTS)
        __builtin_prefetch(slot_locked(queue, EX_PREFETCH_SLOTS));
    *out = *slot_locked(queue, 0);
    queue->head = queue->head + 1 < queue->capacity ? queue->head + 1 : 0;
    queue->count--;
}

static ex_status array_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    array_queue *const queue = (array_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock_in_turn(&queue->lock);
    if (queue->count == queue->capacity)
        ex_give_way(&queue->lock, deadline);
    /* Another producer may fill the slot between our signal and our getting the lock back. */
    while (status == EX_OK && queue->count == queue->capacity)
        status = ex_cond_wait_until(&queue->not_full, &queue->lock, deadline);
    if (status == EX_OK)
        push_locked(queue, task);
    pthread_mutex_unlock(&queue->lock);
    if (status == EX_OK)
        ex_cond_signal(&queue->not_empty);
    return status;
}

static ex_status array_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    array_queue *const queue = (array_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock_in_turn(&queue->lock);
    if (queue->count == 0)
        ex_give_way(&queue->lock, deadline);
    /* Likewise, another consumer may get to the task first. */
    while (status == EX_OK && queue->count == 0)
        status = ex_cond_wait_until(&queue->not_empty, &queue->lock, deadline);
    if (status == EX_OK)
        pop_locked(queue, out);
    pthread_mutex_unlock(&queue->lock);
    if (status == EX_OK)
        ex_cond_signal(&queue->not_full);
    return status;
}

/* Closes the gap from the nearer end: the newer tasks move one slot back, or the older one on. */
static ex_task remove_at_locked(array_queue *queue, size_t position) {
    const ex_task task = *slot_locked(queue, position);
    if (position > queue->count / 2) {
        for (size_t i = position + 1; i < queue->count; i++)
            *slot_locked(queue, i - 1) = *slot_locked(queue, i);
        queue->count--;
    } else {
        for (size_t i = position; i > 0; i--)
            *slot_locked(queue, i) = *slot_locked(queue, i - 1);
        pop_locked(queue, &(ex_task){0});
    }
    return task;
}

static bool array_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    array_queue *const queue = (array_queue *)base;
    size_t position = 0;
    ex_lock(&queue->lock);
    while (position < queue->count && slot_locked(queue, position)->id != id)
        position++;
    const bool found = position < queue->count;
    if (found)
        *out = remove_at_locked(queue, position);
    pthread_mutex_unlock(&queue->lock);
    if (found)
        ex_cond_signal(&queue->not_full);
    return found;
}

static size_t array_drain(ex_queue *base, ex_task *out, size_t limit) {
    array_queue *const queue = (array_queue *)base;
    size_t moved = 0;
    ex_lock(&queue->lock);
    while (moved < limit && queue->count > 0)
        pop_locked(queue, &out[moved++]);
    pthread_mutex_unlock(&queue->lock);
    for (size_t i = 0; i < moved; i++)
        ex_cond_signal(&queue->not_full);
    return moved;
}

static size_t array_size(ex_queue *base) {
    array_queue *const queue = (array_queue *)base;
    ex_lock(&queue->lock);
    const size_t count = queue->count;
    pthread_mutex_unlock(&queue->lock);
    return count;
}

static void array_destroy(ex_queue *base) {
    array_queue *const queue = (array_queue *)base;
    ex_cond_destroy(&queue->not_full);
    ex_cond_destroy(&queue->not_empty);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

static const ex_queue_ops array_ops = {
    .offer_until = array_offer,
    .take_until = array_take,
    .remove = array_remove,
    .drain = array_drain,
    .size = array_size,
    .destroy = array_destroy,
    .evict = ex_queue_evict_head,
};

ex_queue *ex_array_queue_new(size_t capacity) {
    /* Past this, the size in bytes would wrap round to a small number. */
    const size_t most = (PTRDIFF_MAX - sizeof(array_queue)) / sizeof(ex_task);
    if (capacity == 0 || capacity > most)
        return NULL;
    array_queue *const queue = malloc(sizeof *queue + capacity * sizeof(ex_task));
    if (queue == NULL)
        return NULL;
    ex_queue_init(&queue->base, &array_ops, capacity);
    queue->capacity = capacity;
    queue->head = queue->count = 0;
    pthread_mutex_init(&queue->lock, NULL);
    ex_cond_init(&queue->not_empty);
    ex_cond_init(&queue->not_full);
    return &queue->base;
}
