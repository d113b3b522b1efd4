/* The same call, made on the real queue and on the model. */
#include "03-queues/tests/queue_calls.h"

#include <string.h>

#include "03-queues/tests/watched_queue.h"
#include "support/queue_ops.h"

/* Plain memory that a producer writes and its consumer reads. If the queue does not order the two,
 * the grader sees a data race. */
static size_t payloads[QUEUE_MOST_TASKS + 1];

static int never_run(void *arg) {
    (void)arg;
    sim_fail("The queue ran a task. It must only store tasks and hand them out.");
}

static void never_drop(void *arg) {
    (void)arg;
    sim_fail("The queue dropped a task. A task that is refused or removed belongs to the caller.");
}

/* Ids differ only in their upper half, so that all 64 bits must be compared. */
static ex_task numbered_task(size_t number) {
    return (ex_task){never_run, &payloads[number], never_drop, 1, (ex_task_id)number << 32U};
}

static void append(queue_tasks *tasks, size_t number) {
    tasks->numbers[tasks->count++] = (uint8_t)number;
}

static bool is_same_task(const ex_task *first, const ex_task *second) {
    return first->run == second->run && first->arg == second->arg && first->drop == second->drop &&
           first->key == second->key && first->id == second->id;
}

static void receive(queue_result *result, const ex_task *task) {
    const size_t number = (size_t)(task->id >> 32U);
    if (number < 1 || number > QUEUE_MOST_TASKS)
        sim_fail(
            "The call reported success, but what it left in *out is no task that was offered.");
    const ex_task sent = numbered_task(number);
    check(is_same_task(task, &sent) && payloads[number] == number,
          "Task %zu came out with other fields than it went in with.", number);
    append(&result->tasks, number);
}

static void perform_drain(ex_queue *queue, size_t limit, queue_result *result) {
    ex_task out[QUEUE_MOST_TASKS + 1] = {0};
    const size_t moved = ex_queue_drain(queue, out, limit);
    check(moved <= limit && out[limit].run == NULL, "A drain went past its limit of %zu.", limit);
    for (size_t i = 0; i < moved; i++)
        receive(result, &out[i]);
}

queue_result queue_perform_until(ex_queue *queue, queue_call call, ex_deadline deadline) {
    queue_result result = {.status = EX_OK};
    const ex_task untouched = numbered_task(0);
    ex_task out = untouched;
    if (call.verb == CALL_OFFER) {
        payloads[call.number] = call.number;
        result.status = ex_queue_offer_until(queue, numbered_task(call.number), deadline);
    } else if (call.verb == CALL_TAKE) {
        result.status = ex_queue_take_until(queue, deadline, &out);
        if (result.status == EX_OK)
            receive(&result, &out);
    } else if (call.verb == CALL_REMOVE) {
        if (ex_queue_remove(queue, numbered_task(call.number).id, &out))
            receive(&result, &out);
    } else if (call.verb == CALL_DRAIN) {
        perform_drain(queue, call.number, &result);
    } else if (call.verb == CALL_SIZE) {
        result.size = ex_queue_size(queue);
    } else if (call.verb == CALL_RESIZE) {
        result.status = ex_queue_set_capacity(queue, call.number);
    }
    check(result.tasks.count > 0 || is_same_task(&out, &untouched),
          "A call that gave no task wrote to *out.");
    if (sim_locks_held() != 0) {
        char text[QUEUE_TEXT_SIZE] = "";
        queue_say_call(text, call);
        check(false, "The call %s returned with a mutex still locked.", text);
    }
    return result;
}

queue_result queue_perform(ex_queue *queue, queue_call call) {
    if (call.patience == WAITS_A_SECOND)
        return queue_perform_until(queue, call, ex_after(ex_seconds(1)));
    return queue_perform_until(queue, call, call.patience == WAITS_NOT ? EX_NO_WAIT : EX_FOREVER);
}

static void move_out(queue_tasks *from, size_t position, queue_tasks *to) {
    append(to, from->numbers[position]);
    from->count--;
    memmove(&from->numbers[position], &from->numbers[position + 1], from->count - position);
}

queue_result queue_predict(queue_model *model, queue_call call) {
    queue_result result = {.status = EX_OK};
    queue_tasks *const tasks = &model->tasks;
    if (call.verb == CALL_OFFER && tasks->count < model->capacity) {
        append(tasks, call.number);
    } else if (call.verb == CALL_TAKE && tasks->count > 0) {
        move_out(tasks, 0, &result.tasks);
    } else if (call.verb == CALL_OFFER || call.verb == CALL_TAKE) {
        result.status = EX_TIMEOUT;
    } else if (call.verb == CALL_REMOVE) {
        size_t position = 0;
        while (position < tasks->count && tasks->numbers[position] != call.number)
            position++;
        if (position < tasks->count)
            move_out(tasks, position, &result.tasks);
    } else if (call.verb == CALL_DRAIN) {
        while (tasks->count > 0 && result.tasks.count < call.number)
            move_out(tasks, 0, &result.tasks);
    } else if (call.verb == CALL_SIZE) {
        result.size = tasks->count;
    } else if (call.verb == CALL_RESIZE) {
        model->capacity = call.number;
    }
    return result;
}

bool queue_results_agree(const queue_result *first, const queue_result *second) {
    return first->status == second->status && first->size == second->size &&
           memcmp(&first->tasks, &second->tasks, sizeof first->tasks) == 0;
}

void queue_expect(modelled_queue *subject, queue_call call) {
    const queue_model before = subject->model;
    const queue_result actual = queue_perform(subject->queue, call);
    const queue_result expected = queue_predict(&subject->model, call);
    if (queue_results_agree(&actual, &expected))
        return;
    char text[QUEUE_TEXT_SIZE] = "The queue should hold ";
    queue_say_model(text, &before);
    queue_say(text, ", so ");
    queue_say_call(text, call);
    queue_say(text, " should give ");
    queue_say_result(text, call, &expected);
    queue_say(text, ". It gave ");
    queue_say_result(text, call, &actual);
    check(false, "%s.", text);
}

void queue_fill(modelled_queue *subject, size_t count) {
    for (size_t number = 1; number <= count; number++)
        queue_expect(subject, OFFER(number));
}

modelled_queue queue_open(const queue_kind *kind, size_t capacity) {
    modelled_queue subject = {watch_queue(kind->create(capacity)), {.capacity = capacity}};
    if (kind->unbounded || kind->hands_off)
        subject.model.capacity = kind->unbounded ? EX_UNBOUNDED : 0;
    return subject;
}

void queue_close(modelled_queue *subject) {
    while (subject->model.tasks.count > 0)
        queue_expect(subject, POLL);
    queue_expect(subject, POLL);
    subject->queue->ops->destroy(subject->queue);
}
