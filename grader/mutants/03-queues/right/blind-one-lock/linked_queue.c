/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <pthread.h>
#include <stdlib.h>

#include "support/cond.h"
#include "support/queue_ops.h"

typedef struct node {
    struct node *next;
    ex_task task;
} node;

typedef struct {
    ex_queue base;
    pthread_mutex_t lock;
    node *head, **tail;
    size_t count;
    ex_cond not_empty, not_full;
} linked_queue;

static bool has_room(linked_queue *q) {
    return q->count < ex_queue_capacity(&q->base);
}

static bool has_task(linked_queue *q) {
    return q->count > 0;
}

static ex_status await(linked_queue *q, bool (*ready)(linked_queue *), ex_cond *cond,
                       ex_deadline deadline) {
    ex_status status = EX_OK;
    while (status == EX_OK && !ready(q))
        status = ex_cond_wait_until(cond, &q->lock, deadline);
    return status == EX_TIMEOUT && ready(q) ? EX_OK : status;
}

static void leave(linked_queue *q) {
    const bool task = has_task(q), room = has_room(q);
    pthread_mutex_unlock(&q->lock);
    if (task)
        ex_cond_signal(&q->not_empty);
    if (room)
        ex_cond_signal(&q->not_full);
}

static void cut(linked_queue *q, node **link, ex_task *out) {
    node *const n = *link;
    *out = n->task;
    if ((*link = n->next) == NULL)
        q->tail = link;
    q->count--;
    free(n);
}

static ex_status linked_offer(ex_queue *base, const ex_task *task, ex_deadline deadline) {
    linked_queue *const q = (linked_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    node *const n = malloc(sizeof *n);
    if (n == NULL)
        return EX_NO_MEMORY;
    *n = (node){.task = *task};
    pthread_mutex_lock(&q->lock);
    const ex_status status = await(q, has_room, &q->not_full, deadline);
    if (status == EX_OK) {
        *q->tail = n;
        q->tail = &n->next;
        q->count++;
    }
    leave(q);
    if (status != EX_OK)
        free(n);
    return status;
}

static ex_status linked_take(ex_queue *base, ex_deadline deadline, ex_task *out) {
    linked_queue *const q = (linked_queue *)base;
    if (ex_interrupted_on_entry(deadline))
        return EX_INTERRUPTED;
    pthread_mutex_lock(&q->lock);
    const ex_status status = await(q, has_task, &q->not_empty, deadline);
    if (status == EX_OK)
        cut(q, &q->head, out);
    leave(q);
    return status;
}

static bool linked_remove(ex_queue *base, ex_task_id id, ex_task *out) {
    linked_queue *const q = (linked_queue *)base;
    pthread_mutex_lock(&q->lock);
    node **link = &q->head;
    while (*link != NULL && (*link)->task.id != id)
        link = &(*link)->next;
    const bool found = *link != NULL;
    if (found)
        cut(q, link, out);
    leave(q);
    return found;
}

static size_t linked_drain(ex_queue *base, ex_task *out, size_t limit) {
    linked_queue *const q = (linked_queue *)base;
    size_t n = 0;
    pthread_mutex_lock(&q->lock);
    while (n < limit && q->head != NULL)
        cut(q, &q->head, &out[n++]);
    leave(q);
    return n;
}

static size_t linked_size(ex_queue *base) {
    linked_queue *const q = (linked_queue *)base;
    pthread_mutex_lock(&q->lock);
    const size_t count = q->count;
    pthread_mutex_unlock(&q->lock);
    return count;
}

static void linked_set_capacity(ex_queue *base, size_t capacity) {
    linked_queue *const q = (linked_queue *)base;
    pthread_mutex_lock(&q->lock);
    atomic_store(&base->capacity, capacity);
    leave(q);
}

static void linked_destroy(ex_queue *base) {
    linked_queue *const q = (linked_queue *)base;
    ex_cond_destroy(&q->not_empty);
    ex_cond_destroy(&q->not_full);
    pthread_mutex_destroy(&q->lock);
    free(q);
}

static const ex_queue_ops linked_ops = {
    .offer_until = linked_offer,
    .take_until = linked_take,
    .remove = linked_remove,
    .drain = linked_drain,
    .size = linked_size,
    .destroy = linked_destroy,
    .evict = ex_queue_evict_head,
    .set_capacity = linked_set_capacity,
};

ex_queue *ex_linked_queue_new(size_t capacity) {
    linked_queue *const q = capacity > 0 ? calloc(1, sizeof *q) : NULL;
    if (q == NULL)
        return NULL;
    ex_queue_init(&q->base, &linked_ops, capacity);
    q->tail = &q->head;
    pthread_mutex_init(&q->lock, NULL);
    ex_cond_init(&q->not_empty);
    ex_cond_init(&q->not_full);
    return &q->base;
}
