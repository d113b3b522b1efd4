/* The rest of execute's contract: ids, the policy, deadlines and errors. */
#include "04-execute/tests/staging.h"

static test_factory factory;
static latch gate;
static probe tasks[5];
static tally policy_calls;
static ex_task_id tracked;

static ex_pool *small_pool(int32_t core, int32_t max, ex_queue *queue) {
    return make_pool(
        (ex_pool_config){.core_size = core,
                         .max_size = max,
                         .keep_alive = ex_seconds(60),
                         .queue = queue,
                         .thread_factory = factory_of(&factory),
                         .policy = {.reject = count_and_reject, .context = &policy_calls}});
}

static ex_task_id next_id(void *context) {
    return (ex_task_id)tally_add(context, 1);
}

static int check_first_id(void *arg) {
    (void)arg;
    check_equal((int64_t)tracked, 1, "*id, as the pool's first task sees it when it starts");
    latch_await(&gate);
    return 0;
}

TEST(execute_stamps_a_new_id_before_the_task_can_start, .points = 1, .rule = "REM-1 EXEC-1",
     .hint = "reject", .claim = "Every task gets the pool's next id, by which it can be removed") {
    static tally ids;
    ex_pool *const pool = small_pool(1, 1, NULL);
    pool->extension = (ex_pool_extension){.new_id = next_id, .context = &ids};
    check_status(ex_pool_execute_tracked(pool, (ex_task){0}, &tracked), EX_INVALID,
                 "execute_tracked for a task with no run");
    tally_set(&ids, 0);
    check_status(ex_pool_execute_tracked(pool, (ex_task){.run = check_first_id}, &tracked), EX_OK,
                 "execute_tracked");
    ex_task task = probe_task(&tasks[0]);
    task.id = 99;
    task.key = 5;
    check_status(ex_pool_execute(pool, task), EX_OK, "execute");
    ex_task out = {0};
    check(!ex_pool_remove(pool, 1, &out), "Remove found a task that a worker already has.");
    check(ex_pool_remove(pool, 2, &out), "The second task is not queued under the pool's id 2.");
    check(out.key == 5 && out.drop == task.drop, "Execute changed more of the task than its id.");
    latch_open(&gate);
    finish_pool(pool);
}

static ex_status inspect(const ex_policy *policy, ex_pool *pool, ex_task task) {
    check(sim_locks_held() == 0, "The policy was called with a mutex held.");
    check(policy->context == pool && policy->patience.ns == 7, "The policy did not get itself.");
    check(task.arg == &tasks[0] && task.id != 0, "The policy did not get the task, with its id.");
    return tally_add(&policy_calls, 1) == 1 ? EX_OK : EX_TIMEOUT;
}

static void set_policy(void *arg) {
    ex_pool *const pool = arg;
    pthread_mutex_lock(&pool->settings_lock);
    pool->policy = (ex_policy){inspect, pool, {7}};
    pthread_mutex_unlock(&pool->settings_lock);
}

static void reject_one(void *arg) {
    ex_pool_reject(arg, task_with_id(&tasks[0]));
}

TEST(policy_has_the_last_word, .points = 1, .rule = "REJ-1", .hint = "reject",
     .claim = "The current policy is asked once, with no lock held, and its result is execute's") {
    ex_pool *const pool = small_pool(1, 1, NULL);
    set_policy(pool);
    stage_state(pool, EX_SHUTDOWN);
    const ex_task refused = task_with_id(&tasks[0]);
    check_status(ex_pool_admit(pool, &refused), EX_REJECTED, "admit in SHUTDOWN");
    check_status(ex_pool_execute(pool, (ex_task){0}), EX_INVALID,
                 "execute in SHUTDOWN, for a task with no run");
    check_status(ex_pool_execute(pool, probe_task(&tasks[0])), EX_OK,
                 "execute when the policy returns EX_OK");
    actor *const setter = spawn("setter", set_policy, pool);
    actor *const rival = spawn("rival", reject_one, pool);
    check_status(ex_pool_execute(pool, probe_task(&tasks[0])), EX_TIMEOUT,
                 "execute when the policy returns EX_TIMEOUT");
    join(setter);
    join(rival);
    check_equal(tally_get(&policy_calls), 3, "the calls to the policy for 3 rejections");
    check_equal((int64_t)atomic_load(&pool->rejected), 3, "pool->rejected");
    finish_pool(pool);
    check_promise(&tasks[0], EX_REJECTED, "a task that the policy did not touch");
}

static void check_patient_enqueue_ensures_a_worker(void) {
    ex_pool *const pool = small_pool(0, 1, NULL);
    const ex_task task = task_with_id(&tasks[3]);
    check_status(ex_pool_enqueue(pool, &task, EX_FOREVER), EX_OK, "enqueue on a queue with room");
    check_ran(&tasks[3], "a task that was enqueued with a deadline, in a pool with no worker");
    finish_pool(pool);
}

TEST(enqueue_honours_its_deadline, .points = 1, .rule = "EXEC-3 EXEC-4 EXEC-5", .hint = "enqueue",
     .clock = VIRTUAL_TIME, .claim = "Enqueue waits for room as told, and says why it gave up") {
    ex_pool *const pool = small_pool(1, 2, ex_array_queue_new(1));
    tasks[0].gate = &gate;
    must_execute(pool, &tasks[0]);
    must_execute(pool, &tasks[1]);
    const ex_task task = task_with_id(&tasks[2]);
    check_status(ex_pool_enqueue(pool, &task, ex_after(ex_seconds(5))), EX_TIMEOUT,
                 "enqueue on a queue that stays full");
    check_equal(elapsed().ns, ex_seconds(5).ns, "the nanoseconds that it waited");
    ex_thread_interrupt(ex_thread_current());
    check_status(ex_pool_enqueue(pool, &task, EX_FOREVER), EX_INTERRUPTED, "enqueue, interrupted");
    stage_state(pool, EX_SHUTDOWN);
    check_status(ex_pool_enqueue(pool, &task, EX_NO_WAIT), EX_REJECTED, "enqueue in SHUTDOWN");
    latch_open(&gate);
    finish_pool(pool);
    check_promise(&tasks[2], EX_REJECTED, "the task that found no room");
    check_patient_enqueue_ensures_a_worker();
}

TEST(hand_off_pool_reuses_grows_or_rejects, .points = 1, .rule = "EXEC-6 EXEC-3", .hint = "admit",
     .claim = "Execute never waits, even on a synchronous queue, and leaves the flag alone") {
    ex_pool *const pool = small_pool(0, 2, ex_synchronous_queue_new());
    ex_thread_interrupt(ex_thread_current());
    must_execute(pool, &tasks[0]);
    settle();
    for (uint32_t i = 1; i <= 2; i++) {
        tasks[i].gate = &gate;
        must_execute(pool, &tasks[i]);
        check_pool(pool, i, 0, i == 1 ? "after a hand-off" : "when no worker was waiting");
    }
    check_status(ex_pool_execute(pool, probe_task(&tasks[3])), EX_REJECTED, "execute at max");
    check_equal(tally_get(&policy_calls), 1, "the number of calls to the policy");
    check(ex_clear_interrupt(), "Execute cleared the caller's interrupt flag.");
    latch_open(&gate);
    finish_pool(pool);
}

TEST(lack_of_threads_or_memory_is_not_a_full_pool, .points = 1, .rule = "EXEC-7 EXEC-2",
     .hint = "no-thread",
     .claim = "Execute uses a worker that exists if it can, and otherwise reports what it lacked") {
    ex_pool *const pool = small_pool(2, 3, ex_array_queue_new(1));
    tasks[0].gate = &gate;
    must_execute(pool, &tasks[0]);
    tally_set(&factory.refusals, ALWAYS);
    check_status(ex_pool_execute(pool, probe_task(&tasks[1])), EX_OK,
                 "execute when a core worker cannot start, but one exists and the queue has room");
    check_status(ex_pool_execute(pool, probe_task(&tasks[2])), EX_NO_THREAD,
                 "execute when the queue is full and no thread can start");
    set_sizes(pool, 2, 2);
    check_status(ex_pool_execute(pool, probe_task(&tasks[2])), EX_NO_THREAD,
                 "execute when core is max, the queue is full and no thread can start");
    tally_set(&factory.refusals, 0);
    set_sizes(pool, 1, 3);
    tally_set(&spy_of(pool)->out_of_memory, 1);
    check_status(ex_pool_execute(pool, probe_task(&tasks[2])), EX_NO_MEMORY,
                 "execute when the queue runs out of memory");
    check_pool(pool, 1, 1, "after those failures");
    check_equal(tally_get(&policy_calls), 0, "the number of calls to the policy");
    check_equal((int64_t)atomic_load(&pool->rejected), 0, "pool->rejected");
    latch_open(&gate);
    finish_pool(pool);
    check_promise(&tasks[2], EX_NO_MEMORY, "the task that execute refused");
}

/* The queue is an array, so all that can fail is the new core worker. */
static void check_falls_back_on_the_queue(void) {
    ex_pool *const pool = small_pool(2, 2, ex_array_queue_new(1));
    must_add_worker(pool, &tasks[3]);
    arm_faults();
    const ex_status status = ex_pool_execute(pool, probe_task(&tasks[4]));
    disarm_faults();
    check_status(status, EX_OK, "execute below core, when a worker exists and the queue has room");
    finish_pool(pool);
}

TEST(execute_keeps_its_promise_through_each_failure, .points = 1, .rule = "EXEC-7 ADD-4",
     .hint = "no-thread", .faults = true,
     .claim = "Whatever fails, a task is run if execute said EX_OK, and untouched if not") {
    ex_status results[3];
    ex_pool *const pool = small_pool(1, 3, ex_linked_queue_new(1));
    arm_faults();
    for (size_t i = 0; i < 3; i++) {
        tasks[i].gate = &gate;
        results[i] = ex_pool_execute(pool, probe_task(&tasks[i]));
        check(results[i] == EX_OK || (sim_fault_fired() && results[i] != EX_REJECTED),
              "Execute said \"%s\" for task %zu.", ex_status_text(results[i]), i + 1);
    }
    disarm_faults();
    latch_open(&gate);
    check_pool(pool, worker_count(pool), 0, "once the tasks may finish");
    finish_pool(pool);
    for (size_t i = 0; i < 3; i++)
        check_promise(&tasks[i], results[i], "task %zu", i + 1);
    if (!sim_fault_fired())
        check_falls_back_on_the_queue();
}
