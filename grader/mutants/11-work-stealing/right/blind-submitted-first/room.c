/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/stealing.h>

void ex_room_wait(ex_room *room, bool (*ready)(void *arg), void *arg) {
    bool was_interrupted = false;
    for (bool is_ready = ready(arg); !is_ready;) {
        pthread_mutex_lock(&room->lock);
        const ex_deadline deadline = ex_room_put_up_sign_locked(room);
        atomic_thread_fence(memory_order_seq_cst);
        is_ready = ready(arg);
        if (!is_ready && ex_cond_wait_until(&room->woken, &room->lock, deadline) == EX_INTERRUPTED)
            was_interrupted = true;
        pthread_mutex_unlock(&room->lock);
        is_ready = is_ready || ready(arg);
    }
    if (was_interrupted)
        ex_thread_interrupt(ex_thread_current());
}

void ex_room_wake_one(ex_room *room) {
    ex_room_wake_all(room); /* "at least one" */
}

void ex_room_wake_all(ex_room *room) {
    atomic_thread_fence(memory_order_seq_cst);
    if (!ex_room_sign_is_up(room))
        return;
    pthread_mutex_lock(&room->lock);
    ex_room_take_down_sign_locked(room);
    pthread_mutex_unlock(&room->lock);
    ex_cond_broadcast(&room->woken);
}
