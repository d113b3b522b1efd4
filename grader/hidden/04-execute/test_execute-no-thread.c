/* An accepted task is never left without a thread, wherever threads run out. */
#include "04-execute/tests/staging.h"

static test_factory factory;
static submission jobs[2];
static probe warm_up;

static ex_pool *pool_of_one(int32_t core) {
    return make_pool((ex_pool_config){
        .core_size = core, .keep_alive = ex_seconds(9), .thread_factory = factory_of(&factory)});
}

static void check_run_or_refused(const submission *job) {
    if (job->status == EX_OK)
        check_ran(&job->task, "a task that execute accepted");
    else
        check(job->status == EX_NO_THREAD || job->status == EX_NO_MEMORY,
              "Execute said \"%s\" on a running pool with room.", ex_status_text(job->status));
    check_promise(&job->task, job->status, "the task");
}

static void race_two_submitters(ex_pool *pool) {
    actor *const one = spawn_execute("submitter-1", pool, &jobs[0]);
    actor *const other = spawn_execute("submitter-2", pool, &jobs[1]);
    join(one);
    join(other);
    check_run_or_refused(&jobs[0]);
    check_run_or_refused(&jobs[1]);
}

TEST(racing_submitters_with_no_thread_keep_their_tasks, .points = 1, .rule = "ADD-5 EXEC-7",
     .hint = "ensure", .claim = "Two submitters never take each other's place for a worker") {
    ex_pool *const pool = pool_of_one(0);
    tally_set(&factory.failed_starts, ALWAYS);
    race_two_submitters(pool);
    finish_pool(pool);
}

TEST(leaving_worker_does_not_count_on_a_reserved_place, .points = 1, .rule = "EXIT-4 ADD-5",
     .hint = "stay", .clock = VIRTUAL_TIME, .weak_memory = true,
     .claim = "Tasks that race with the last worker's time-out are run or refused") {
    ex_pool *const pool = pool_of_one(1);
    atomic_store(&pool->core_times_out, true);
    must_execute(pool, &warm_up);
    settle();
    tally_set(&factory.refusals, ALWAYS);
    jump(ex_seconds(9));
    race_two_submitters(pool);
    finish_pool(pool);
}

TEST(tasks_survive_a_failing_worker_and_any_fault, .points = 1, .rule = "EXIT-4 EXEC-7",
     .hint = "stay", .faults = true,
     .claim = "With threads for one worker only, failing tasks are run and reported, or refused") {
    static tally failures;
    ex_pool *const pool = make_pool((ex_pool_config){.core_size = 1,
                                                     .thread_factory = factory_of(&factory),
                                                     .on_failure = {add_up_failures, &failures}});
    ex_pool_prestart_all(pool);
    tally_set(&factory.failed_starts, ALWAYS);
    jobs[0].task.failure = jobs[1].task.failure = 1;
    arm_faults();
    race_two_submitters(pool);
    disarm_faults();
    check_equal(tally_get(&failures), (jobs[0].status == EX_OK) + (jobs[1].status == EX_OK),
                "the number of failures that reached the handler");
    check_pool(pool, worker_count(pool), 0, "after the failures");
    finish_pool(pool);
}

static ex_pool *reentered;
static probe trusted;

/* Allows one thread. Its next call submits a task, and then refuses. */
static ex_status submit_and_refuse(void *calls, ex_thread_options *options) {
    (void)options;
    const int64_t call = tally_add(calls, 1);
    if (call == 2)
        must_execute(reentered, &trusted);
    return call == 1 ? EX_OK : EX_NO_THREAD;
}

TEST(a_factory_does_not_count_on_a_thread_that_has_gone, .points = 1, .rule = "ADD-6 TASK-2",
     .hint = "start-worker", .clock = VIRTUAL_TIME,
     .claim = "A factory's task is run or dropped, even if another worker came and went at once") {
    static tally calls;
    static request asks[2] = {{.add = ex_pool_add_worker}, {.add = ex_pool_add_worker}};
    reentered =
        make_pool((ex_pool_config){.max_size = 2, .thread_factory = {submit_and_refuse, &calls}});
    actor *const one = spawn_request("adder-1", reentered, &asks[0]);
    actor *const other = spawn_request("adder-2", reentered, &asks[1]);
    join(one);
    join(other);
    settle();
    check_promise(&trusted, EX_OK, "the factory's task");
    finish_pool(reentered);
}
