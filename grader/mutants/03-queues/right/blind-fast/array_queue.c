/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"
#include "support/todo.h"
#include "support/turns.h"

typedef struct {
    ex_queue base;   /* first, so that (array_queue *)base gets you back here */
    size_t capacity; /* fixed at creation */

    pthread_mutex_t lock; /* guards all below */
    size_t head, count;   /* the oldest task is slots[head] */
    ex_cond not_empty;
    ex_cond not_full;
    ex_task slots[]; /* `capacity` of them, in the same allocation as the struct */
} array_queue;

static ex_task *slot(array_queue *q, size_t i) {
    return &q->slots[(q->head + i) % q->capacity];
}

static void pop(array_queue *q, ex_task *out) {
    *out = *slot(q, 0);
    q->head = (q->head + 1) % q->capacity;
    q->count--;
    ex_cond_signal(&q->not_full);
}

/* Step 2 of 10. Adds a copy of *task behind the others, waiting for room until `deadline`. Begin
 * with ex_interrupted_on_entry. */
static ex_status array_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    array_queue *q = (array_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock_in_turn(&q->lock);
    if (q->count == q->capacity)
        ex_give_way(&q->lock, deadline);
    while (q->count == q->capacity && status == EX_OK)
        status = ex_cond_wait_until(&q->not_full, &q->lock, deadline);
    if (status == EX_OK) {
        *slot(q, q->count++) = *task;
        ex_cond_signal(&q->not_empty);
    }
    pthread_mutex_unlock(&q->lock);
    return status;
}

/* Step 2 of 10. The mirror image: moves the oldest task into *out. */
static ex_status array_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    array_queue *q = (array_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    ex_lock_in_turn(&q->lock);
    if (q->count == 0)
        ex_give_way(&q->lock, deadline);
    while (q->count == 0 && status == EX_OK)
        status = ex_cond_wait_until(&q->not_empty, &q->lock, deadline);
    if (status == EX_OK)
        pop(q, out);
    pthread_mutex_unlock(&q->lock);
    return status;
}

/* Step 3 of 10. Moves the first task with this id into *out, and closes the gap. */
static bool array_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    array_queue *q = (array_queue *)base;
    pthread_mutex_lock(&q->lock);
    size_t i = 0;
    while (i < q->count && slot(q, i)->id != id)
        i++;
    bool found = i < q->count;
    if (found) {
        ex_task task = *slot(q, i);
        for (; i > 0; i--)
            *slot(q, i) = *slot(q, i - 1);
        *slot(q, 0) = task;
        pop(q, out);
    }
    pthread_mutex_unlock(&q->lock);
    return found;
}

/* Step 3 of 10. Moves up to `limit` tasks into out[], and returns how many. */
static size_t array_drain(ex_queue *base, ex_task *out, size_t limit) {
    array_queue *q = (array_queue *)base;
    size_t n = 0;
    pthread_mutex_lock(&q->lock);
    while (n < limit && q->count > 0)
        pop(q, &out[n++]);
    pthread_mutex_unlock(&q->lock);
    return n;
}

/* Step 1 of 10. Returns the length, while other threads may be changing it. */
static size_t array_size(ex_queue *base) {
    array_queue *q = (array_queue *)base;
    pthread_mutex_lock(&q->lock);
    size_t n = q->count;
    pthread_mutex_unlock(&q->lock);
    return n;
}

/* Step 1 of 10. Undoes the constructor. The queue is empty, and nobody else is using it. */
static void array_destroy(ex_queue *base) {
    array_queue *q = (array_queue *)base;
    ex_cond_destroy(&q->not_empty);
    ex_cond_destroy(&q->not_full);
    pthread_mutex_destroy(&q->lock);
    free(q);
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

/* Step 1 of 10: start here. Allocates an empty queue, and sets `base` up with ex_queue_init and
 * the table above. Returns NULL for a capacity of 0, or one that memory cannot hold. (ABQ-1) */
ex_queue *ex_array_queue_new(size_t capacity) {
    if (capacity == 0 || capacity > (PTRDIFF_MAX - sizeof(array_queue)) / sizeof(ex_task))
        return NULL;
    array_queue *q = malloc(sizeof *q + capacity * sizeof(ex_task));
    if (!q)
        return NULL;
    ex_queue_init(&q->base, &array_ops, capacity);
    q->capacity = capacity;
    q->head = q->count = 0;
    pthread_mutex_init(&q->lock, NULL);
    ex_cond_init(&q->not_empty);
    ex_cond_init(&q->not_full);
    return &q->base;
}
