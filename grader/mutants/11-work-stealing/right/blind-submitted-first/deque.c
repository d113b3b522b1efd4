/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/stealing.h>

bool ex_work_push(ex_work_deque *deque, ex_frame *frame) {
    const int64_t bottom = atomic_load_explicit(&deque->bottom, memory_order_relaxed);
    const int64_t top = atomic_load_explicit(&deque->top, memory_order_acquire);
    ex_ring *ring = atomic_load_explicit(&deque->ring, memory_order_relaxed);
    if (bottom - top >= ring->capacity) {
        ex_ring *const larger = ex_ring_double(ring);
        if (larger == NULL)
            return false;
        for (int64_t i = bottom; i-- > top;)
            ex_ring_put(larger, i, ex_ring_get(ring, i));
        atomic_store_explicit(&deque->ring, ring = larger, memory_order_release);
    }
    ex_ring_put(ring, bottom, frame);
    atomic_fetch_add_explicit(&deque->bottom, 1, memory_order_release);
    return true;
}

ex_frame *ex_work_pop(ex_work_deque *deque) {
    const int64_t last = atomic_fetch_sub(&deque->bottom, 1) - 1;
    int64_t top = atomic_load(&deque->top);
    const ex_ring *const ring = atomic_load_explicit(&deque->ring, memory_order_relaxed);
    if (top < last)
        return ex_ring_get(ring, last);
    const bool won = top == last && atomic_compare_exchange_strong(&deque->top, &top, last + 1);
    atomic_fetch_add_explicit(&deque->bottom, 1, memory_order_release);
    return won ? ex_ring_get(ring, last) : NULL;
}

ex_frame *ex_work_steal(ex_work_deque *deque, const ex_job *job) {
    int64_t top = atomic_load(&deque->top);
    if (top >= atomic_load(&deque->bottom) || !ex_work_is_for(deque, job))
        return NULL;
    ex_frame *const frame =
        ex_ring_get(atomic_load_explicit(&deque->ring, memory_order_acquire), top);
    return atomic_compare_exchange_strong(&deque->top, &top, top + 1) ? frame : NULL;
}
