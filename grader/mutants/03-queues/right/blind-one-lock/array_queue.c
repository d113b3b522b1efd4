/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"

typedef struct {
    ex_queue base;
    size_t capacity;
    ex_task *slots;
    pthread_mutex_t lock;
    size_t head;
    _Atomic size_t count;
    ex_cond changed;
} array_queue;

static ex_task *slot(array_queue *q, size_t i) {
    return &q->slots[(q->head + i) % q->capacity];
}

/* Keeps the lock just when it succeeds. */
static ex_status enter(array_queue *q, size_t blocked_at, ex_deadline deadline) {
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    ex_status status = EX_OK;
    pthread_mutex_lock(&q->lock);
    while (status == EX_OK && q->count == blocked_at)
        status = ex_cond_wait_until(&q->changed, &q->lock, deadline);
    if (status != EX_INTERRUPTED && q->count != blocked_at)
        return EX_OK;
    pthread_mutex_unlock(&q->lock);
    return status;
}

static void leave(array_queue *q, bool changed) {
    pthread_mutex_unlock(&q->lock);
    if (changed)
        ex_cond_broadcast(&q->changed);
}

static size_t pop(array_queue *q, ex_task *out, size_t limit) {
    const size_t count = q->count, n = count < limit ? count : limit;
    for (size_t i = 0; i < n; i++)
        out[i] = *slot(q, i);
    q->head = (q->head + n) % q->capacity;
    q->count = count - n;
    leave(q, n > 0);
    return n;
}

static ex_status array_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    array_queue *const q = (array_queue *)base;
    const ex_status status = enter(q, q->capacity, deadline);
    if (status == EX_OK) {
        *slot(q, q->count++) = *task;
        leave(q, true);
    }
    return status;
}

static ex_status array_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    array_queue *const q = (array_queue *)base;
    const ex_status status = enter(q, 0, deadline);
    if (status == EX_OK)
        pop(q, out, 1);
    return status;
}

static bool array_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    array_queue *const q = (array_queue *)base;
    pthread_mutex_lock(&q->lock);
    for (size_t i = 0, count = q->count; i < count; i++) {
        const ex_task task = *slot(q, i);
        if (task.id != id)
            continue;
        for (; i > 0; i--)
            *slot(q, i) = *slot(q, i - 1);
        *slot(q, 0) = task;
        return pop(q, out, 1);
    }
    leave(q, false);
    return false;
}

static size_t array_drain(ex_queue *base, ex_task *out, size_t limit) {
    array_queue *const q = (array_queue *)base;
    pthread_mutex_lock(&q->lock);
    return pop(q, out, limit);
}

static size_t array_size(ex_queue *base) {
    return ((array_queue *)base)->count;
}

static void array_destroy(ex_queue *base) {
    array_queue *const q = (array_queue *)base;
    ex_cond_destroy(&q->changed);
    pthread_mutex_destroy(&q->lock);
    free(q->slots);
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

ex_queue *ex_array_queue_new(size_t capacity) {
    array_queue *const q = capacity > 0 ? calloc(1, sizeof *q) : NULL;
    if (q == NULL)
        return NULL;
    q->slots = calloc(capacity, sizeof(ex_task));
    if (q->slots == NULL) {
        free(q);
        return NULL;
    }
    ex_queue_init(&q->base, &array_ops, capacity);
    q->capacity = capacity;
    pthread_mutex_init(&q->lock, NULL);
    ex_cond_init(&q->changed);
    return &q->base;
}
