/* Step 11: execute, called from inside the thread factory. */
#include "04-execute/tests/staging.h"

/* A factory that submits a task in its first call, and always gives the same answer. */
typedef struct {
    ex_pool *pool;
    ex_status answer;
    tally calls;
    probe task;
} submitting_factory;

static ex_status submit_and_answer(void *context, ex_thread_options *options) {
    submitting_factory *const self = context;
    (void)options;
    if (tally_add(&self->calls, 1) == 1)
        must_execute(self->pool, &self->task);
    return self->answer;
}

static void prestart_with(submitting_factory *self) {
    self->pool =
        make_pool((ex_pool_config){.core_size = 1, .thread_factory = {submit_and_answer, self}});
    ex_pool_prestart_one(self->pool);
    settle();
}

TEST(the_factory_may_submit_to_its_own_pool, .points = 1, .rule = "ADD-6 TASK-2",
     .hint = "start-worker",
     .claim = "A task from the first thread's factory is run, or dropped if no thread comes") {
    static submitting_factory willing = {.answer = EX_OK}, unwilling = {.answer = EX_NO_THREAD};
    prestart_with(&willing);
    check_ran(&willing.task, "the task of a factory that gave a thread");
    finish_pool(willing.pool);
    prestart_with(&unwilling);
    check_equal(tally_get(&unwilling.task.dropped), 1, "the drops of a task that got no thread");
    finish_pool(unwilling.pool);
}
