/* The tasks that the tests submit, and the audit of what became of them. */
#include "ledger.h"

#include <stdlib.h>

enum {
    FAILURE = 7,
    TREE_DEPTH = 5,
    WIDE_FORK = 600
};

/* A task that counts the leaves below it. */
typedef struct {
    uint32_t depth, leaves;
} tree;

static int grow_tree(void *arg);

/* Returns non-zero if shutdown-now cancelled a part of the work. */
static int fork_all(tree *children, ex_frame *frames, uint32_t count, uint32_t depth) {
    bool whole = true;
    for (uint32_t i = 0; i < count; i++) {
        children[i] = (tree){.depth = depth};
        ex_fork(&frames[i], grow_tree, &children[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const bool ran = expect("join", ex_join(&frames[i]),
                                MAY(EX_OK) | MAY(EX_FAILED) | MAY(EX_CANCELLED)) == EX_OK;
        require(children[i].leaves == (ran ? 1U << depth : 0), "a forked task did not run once");
        whole = whole && ran;
    }
    return whole ? 0 : FAILURE;
}

static int grow_tree(void *arg) {
    tree *const node = arg;
    tree children[2];
    ex_frame frames[2];
    if (node->depth > 0 && fork_all(children, frames, 2, node->depth - 1) != 0)
        return FAILURE;
    node->leaves += 1U << node->depth;
    return 0;
}

static void fork_widely(void) {
    tree children[WIDE_FORK];
    ex_frame frames[WIDE_FORK];
    (void)fork_all(children, frames, WIDE_FORK, 0);
}

static int run(void *arg) {
    record *const entry = arg;
    const int failure = entry->conduct == FAILS ? FAILURE : 0;
    entry->runs++;
    if (entry->conduct == SLEEPS)
        expect("sleep", ex_sleep(ex_micros(20)), MAY(EX_OK) | MAY(EX_INTERRUPTED));
    else if (entry->conduct == FORKS)
        (void)grow_tree(&(tree){.depth = TREE_DEPTH});
    else if (entry->conduct == FORKS_WIDELY)
        fork_widely();
    if (!entry->repeats)
        atomic_store_explicit(&entry->ended, true, memory_order_release);
    return failure;
}

static void drop(void *arg) {
    record *const entry = arg;
    entry->drops++;
    atomic_store_explicit(&entry->ended, true, memory_order_release);
}

/* The result is there to be leaked or freed twice. It may be NULL. */
static int call(void *arg, void **result) {
    *result = malloc(1);
    return run(arg);
}

static void notice(void *context, ex_future *future) {
    require(ex_future_is_done(future), "a done callback came early");
    ((record *)context)->notices++;
}

ex_task task_for(record *entry) {
    return (ex_task){.run = run, .arg = entry, .drop = drop};
}

ex_callable callable_for(record *entry) {
    return (ex_callable){
        .call = call, .arg = entry, .drop = drop, .free_result = free, .on_done = {notice, entry}};
}

void run_here(ex_task task, void *arg) {
    (void)arg;
    (void)task.run(task.arg);
    /* A cancel may have interrupted the task. A worker would clear that too. (FUT-5) */
    (void)ex_clear_interrupt();
}

void await_record(record *entry) {
    if (entry->future == NULL) {
        while (entry->accepted && !atomic_load_explicit(&entry->ended, memory_order_acquire))
            doze();
        return;
    }
    if (entry->repeats)
        ex_future_cancel(entry->future, false);
    expect("await_stopped", ex_future_await_stopped(entry->future, EX_FOREVER), MAY(EX_OK));
}

static void audit_future(const record *entry) {
    const bool fails = entry->conduct == FAILS;
    uint32_t outcomes = MAY(EX_CANCELLED);
    if (entry->runs > 0 && (fails || !entry->repeats))
        outcomes |= fails ? MAY(EX_FAILED) : MAY(EX_OK);
    if (entry->repeats && ex_future_failure(entry->future) == EX_NO_MEMORY)
        outcomes |= MAY(EX_FAILED);
    expect("an ended task's future", ex_future_get(entry->future, EX_NO_WAIT, NULL), outcomes);
    expect("await_stopped", ex_future_await_stopped(entry->future, EX_NO_WAIT), MAY(EX_OK));
    require(entry->notices == 1, "a done callback came %u times", entry->notices);
}

void audit_record(record *entry) {
    const uint32_t ends = entry->drops + (entry->repeats && entry->accepted ? 0 : entry->runs);
    require(ends == (entry->accepted ? 1 : 0), "%s task was run %u times and dropped %u times",
            entry->accepted ? "an accepted" : "a refused", entry->runs, entry->drops);
    if (entry->future != NULL)
        audit_future(entry);
    ex_future_release(entry->future);
    entry->future = NULL;
}
