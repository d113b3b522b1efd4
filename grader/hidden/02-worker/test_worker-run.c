/* The run loop's hooks, failures and count, in the cases that the visible tests leave out. */
#include <stdlib.h>

#include "02-worker/tests/fake_host.h"

static fake_host host;
static probe a = {.name = "A"}, b = {.name = "B"}, c = {.name = "C"};

static int succeed(void *unused) {
    (void)unused;
    return 0;
}

/* ---- What the hooks are given ---- */

static tally hook_calls;

/* The tasks of these tests have the ids 1 and 2, and keys to match. */
static int inspect_before(void *context, const ex_task *task) {
    check(context == &hook_calls, "A hook was not given the context in ex_hooks");
    const int64_t earlier = tally_add(context, 1) - 1;
    check(task->id == (ex_task_id)earlier + 1 && task->key == -earlier && task->run == succeed,
          "A hook was not given the task that it surrounds");
    check(ex_thread_current() == host.worker->thread, "A hook ran on the wrong thread");
    check_equal((int64_t)host.worker->completed, earlier, "the completed count, as a hook sees it");
    return 0;
}

static int inspect_after(void *context, const ex_task *task, int failure) {
    check_equal(failure, 0, "the failure of a task that succeeded");
    return inspect_before(context, task);
}

static void run_two_tasks_with(ex_hooks hooks) {
    hooks.context = &hook_calls;
    host = (fake_host){.first_task = {.run = succeed, .id = 1},
                       .tasks = {{.run = succeed, .id = 2, .key = -1}},
                       .hooks = hooks};
    check_equal(fake_host_run(&host), 0, "the result of ex_worker_run");
    check_equal(tally_get(&hook_calls), 2, "the number of calls of the hook for two tasks");
}

TEST(a_before_hook_works_alone, .points = 1, .rule = "RUN-3 RUN-1", .hint = "hooks",
     .claim = "The before hook gets its context and the task, with or without an after hook") {
    run_two_tasks_with((ex_hooks){.before = inspect_before});
}

TEST(an_after_hook_works_alone, .points = 1, .rule = "RUN-3 RUN-1", .hint = "hooks",
     .claim = "The after hook gets its context and the task, before the task is counted") {
    run_two_tasks_with((ex_hooks){.after = inspect_after});
}

/* ---- Failures, of either sign, in a task that came from the host ---- */

static int before_result, after_result; /* for every task but A */

static int before(void *context, const ex_task *task) {
    (void)context;
    return task->arg == &a ? 0 : before_result;
}

static int after(void *context, const ex_task *task, int failure) {
    (void)context;
    note("after=%d", failure);
    return task->arg == &a ? 0 : after_result;
}

static void check_failure(ex_task second, ex_hooks hooks, const char *steps, int escapes) {
    host = (fake_host){.tasks = {probe_task(&a), second, probe_task(&c)}, .hooks = hooks};
    const int result = fake_host_run(&host);
    check_text(journal(), steps, "the worker's steps");
    check_equal(result, escapes, "the result of ex_worker_run");
}

TEST(a_failure_needs_no_hooks, .points = 2, .rule = "RUN-4", .hint = "failures",
     .claim = "Any result but 0 ends the worker, which then asks for no more tasks") {
    b.failure = -256;
    check_failure(probe_task(&b), (ex_hooks){0}, "fetch A fetch B abrupt-exit", -256);
}

TEST(the_after_hooks_failure_wins, .points = 2, .rule = "RUN-4", .hint = "failures",
     .claim = "If the task and the after hook both fail, the worker ends with the hook's failure") {
    b.failure = -3;
    after_result = -6;
    check_failure(probe_task(&b), (ex_hooks){.after = after},
                  "fetch A after=0 fetch B after=-3 abrupt-exit", -6);
}

TEST(a_refused_task_may_have_no_drop, .points = 1, .rule = "RUN-4 TASK-1", .hint = "failures",
     .claim = "A before hook may refuse a task that has no drop function") {
    ex_task task = probe_task(&b);
    task.drop = NULL;
    before_result = -1;
    check_failure(task, (ex_hooks){.before = before, .after = after},
                  "fetch A after=0 fetch abrupt-exit", -1);
}

TEST(a_refused_task_from_the_host_is_dropped, .points = 1, .rule = "RUN-4 TASK-1",
     .hint = "failures", .claim = "The task that is dropped is the one that the hook refused") {
    before_result = 2;
    check_failure(probe_task(&b), (ex_hooks){.before = before}, "fetch A fetch drop:B abrupt-exit",
                  2);
}

/* ---- The count ---- */

static uint64_t completed_after_failure(int before_fails, int task_fails, int after_fails) {
    static probe second;
    fake_host fake = {.first_task = {.run = succeed, .arg = &a},
                      .hooks = {.before = before, .after = after}};
    second = (probe){.failure = task_fails};
    fake.tasks[0] = probe_task(&second);
    before_result = before_fails;
    after_result = after_fails;
    fake_host_run(&fake);
    return fake.completed;
}

TEST(a_task_that_fails_is_counted, .points = 1, .rule = "RUN-4", .hint = "failures",
     .claim = "A task counts as completed even if it, or either hook, fails") {
    check_equal((int64_t)completed_after_failure(1, 0, 0), 2,
                "the completed count after a good task and a failing before hook");
    check_equal((int64_t)completed_after_failure(0, 1, 0), 2,
                "the completed count after a good task and a failing one");
    check_equal((int64_t)completed_after_failure(0, 0, 1), 2,
                "the completed count after a good task and a failing after hook");
}

static void expect_counted_if_idle(ex_worker *worker) {
    if (!ex_worker_try_lock(worker))
        return;
    check_equal((int64_t)worker->completed, tally_get(&a.started),
                "the completed count of an idle worker");
    ex_worker_unlock(worker);
}

TEST(an_idle_worker_has_counted_its_task, .points = 1, .rule = "RUN-1", .hint = "the-loop",
     .claim = "A worker counts a task before it frees its lock") {
    host = (fake_host){.tasks = {probe_task(&a)}};
    fake_host_start(&host, EX_RUNNING);
    fake_host_visit(&host, expect_counted_if_idle);
    fake_host_join(&host);
}

/* ---- The loop ---- */

TEST(a_worker_with_nothing_to_do_just_leaves, .points = 1, .rule = "RUN-1", .hint = "the-loop",
     .claim = "A worker that gets no task calls no hook, and leaves normally") {
    host = (fake_host){.hooks = {.before = before, .after = after}};
    check_equal(fake_host_run(&host), 0, "the result of ex_worker_run");
    check_text(journal(), "fetch exit", "the worker's steps");
    check_equal((int64_t)host.completed, 0, "the completed count");
}

enum {
    MANY_TASKS = 300,
    STACK_SLACK = 2048
};

static int measure_stack(void *first_frame) {
    const intptr_t frame = (intptr_t)__builtin_frame_address(0);
    intptr_t *const first = first_frame;
    if (*first == 0)
        *first = frame;
    check(labs(frame - *first) < STACK_SLACK, "The worker's stack grows with each task");
    return 0;
}

#define LONG_SERVICE (UINT64_C(5) << 32U)

static int age_worker(void *fake) {
    atomic_fetch_add(&((fake_host *)fake)->worker->completed, LONG_SERVICE + 5);
    return 0;
}

/* A worker that keeps a copy of its count does not notice the change, and counts 1. */
static void check_count_has_64_bits(void) {
    fake_host fake = {.first_task = {.run = age_worker, .arg = &fake}};
    fake_host_run(&fake);
    if (fake.completed != 1)
        check_equal((int64_t)fake.completed, (int64_t)LONG_SERVICE + 6,
                    "a completed count that needs more than 32 bits");
}

TEST(a_worker_can_run_for_ever, .points = 1, .rule = "RUN-1", .hint = "the-loop", .long_run = true,
     .claim = "A worker runs and counts any number of tasks, in the same stack space") {
    static intptr_t first_frame;
    host = (fake_host){.tasks = {{.run = measure_stack, .arg = &first_frame}},
                       .repeats = MANY_TASKS - 1};
    fake_host_run(&host);
    check_equal((int64_t)host.completed, MANY_TASKS, "the completed count");
    check_count_has_64_bits();
}

TEST(two_workers_share_nothing, .points = 1, .rule = "RUN-1 TASK-2", .hint = "the-loop",
     .claim = "One worker's task, lock and failure are nothing to another worker") {
    static latch gate;
    static fake_host other;
    a.gate = &gate;
    b.failure = 4;
    host = (fake_host){.name = "worker-1", .tasks = {probe_task(&a), probe_task(&c)}};
    other = (fake_host){.name = "worker-2", .tasks = {probe_task(&b)}};
    fake_host_start(&host, EX_RUNNING);
    check_equal(fake_host_run(&other), 4, "the result of the worker whose task failed");
    latch_open(&gate);
    check_equal(fake_host_join(&host), 0, "the result of the other worker");
    check_equal((int64_t)host.completed, 2, "the first worker's completed count");
    check_equal((int64_t)other.completed, 1, "the second worker's completed count");
}
