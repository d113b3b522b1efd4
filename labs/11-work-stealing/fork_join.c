/* Lab 11, part 4: fork, and a join that helps.
 *
 * The contracts are in executor/fork_join.h and executor/internal/stealing.h. ex_this_stealer is
 * the calling worker, and ex_work_job(&self->deque) the job that it is in. All three functions run
 * frames, so write that once: a frame's outcome is EX_FRAME_PENDING until it is an ex_status. */
#include <executor/internal/stealing.h>

#include "support/todo.h"

/* Step 9 of 10. Fill in the frame and push it. Then wake an idle worker, and the joiners of this
 * job. If there is no worker or the push fails, run the frame now. (FJ-2, FJ-7) */
void ex_fork(ex_frame *frame, int (*run)(void *arg), void *arg) {
    TODO();
}

/* Step 10 of 10. Steal a frame, enter its job, run it, and wake that job's joiners.
 * (FJ-2, FJ-7) */
void ex_steal_and_run(ex_stealer *self, ex_stealer *victim, const ex_job *job) {
    TODO();
}

/* Step 9 of 10. While the frame is pending, pop frames and run them. (FJ-4, FJ-5, FJ-6)
 *
 * Step 10 of 10. If there is none to pop, steal within the job, counting in self->help_depth. If
 * you cannot, wait among the job's joiners until you can, or the frame is over. (FJ-4, FJ-8) */
ex_status ex_join(ex_frame *frame) {
    TODO();
}
