/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/stealing.h>

static void run_frame(const ex_stealer *self, ex_frame *frame) {
    ex_status outcome = EX_CANCELLED;
    if (frame->run == NULL)
        outcome = EX_INVALID;
    else if (self == NULL || atomic_load(&self->pool->state) < EX_STOP)
        outcome = (frame->failure = frame->run(frame->arg)) != 0 ? EX_FAILED : EX_OK;
    atomic_store_explicit(&frame->outcome, (int32_t)outcome, memory_order_release);
}

void ex_fork(ex_frame *frame, int (*run)(void *arg), void *arg) {
    ex_stealer *const self = ex_this_stealer;
    frame->run = run, frame->arg = arg, frame->failure = 0;
    atomic_store_explicit(&frame->outcome, EX_FRAME_PENDING, memory_order_relaxed);
    if (self == NULL || run == NULL || !ex_work_push(&self->deque, frame)) {
        run_frame(self, frame);
        return;
    }
    ex_room_wake_all(&ex_work_job(&self->deque)->joiners);
    ex_room_wake_one(&self->pool->idle);
}

void ex_steal_and_run(ex_stealer *self, ex_stealer *victim, const ex_job *job) {
    ex_frame *const frame = ex_work_steal(&victim->deque, job);
    if (frame == NULL)
        return;
    ex_job *const entered = ex_work_job(&victim->deque);
    ex_work_set_job(&self->deque, entered);
    run_frame(self, frame);
    ex_room_wake_all(&entered->joiners);
}

static bool is_over(ex_frame *frame) {
    return atomic_load_explicit(&frame->outcome, memory_order_acquire) != EX_FRAME_PENDING;
}

static ex_stealer *victim_for(ex_stealer *self) {
    return self->help_depth < EX_MAX_HELP_DEPTH ? ex_find_victim(self, ex_work_job(&self->deque))
                                                : NULL;
}

static bool has_news(void *frame) {
    return is_over(frame) || victim_for(ex_this_stealer) != NULL;
}

ex_status ex_join(ex_frame *frame) {
    ex_stealer *const self = ex_this_stealer;
    while (!is_over(frame)) {
        ex_frame *const own = ex_work_pop(&self->deque);
        ex_stealer *victim;
        if (own != NULL) {
            run_frame(self, own);
        } else if ((victim = victim_for(self)) != NULL) {
            self->help_depth++;
            ex_steal_and_run(self, victim, ex_work_job(&self->deque));
            self->help_depth--;
        } else {
            ex_room_wait(&ex_work_job(&self->deque)->joiners, has_news, frame);
        }
    }
    return (ex_status)atomic_load_explicit(&frame->outcome, memory_order_relaxed);
}
