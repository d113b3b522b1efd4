/* Keeping a thread for the queue when no new one can be had.
 *
 * A submitter writes the queue and then reads `started`. A thread that is about to end lowers
 * `started` and then reads the queue. So one sees the other: either the submitter starts a thread,
 * or keeps its task if it cannot; or the old thread stays, which needs no memory and cannot fail.
 *
 * The given code links without any lab's, so this file reads ctl with its own arithmetic. */
#include "support/pool_threads.h"

#include <stdlib.h>

#include "support/thread_struct.h"

/* How many starts the calling thread is in the middle of. A factory may call the library. */
static _Thread_local uint32_t own_starts;

static uint32_t places(ex_ctl word) {
    return (uint32_t)word & EX_MAX_WORKERS;
}

static bool has_work(ex_pool *pool, ex_ctl word) {
    return word < EX_STOP && ex_queue_size(pool->queue) > 0;
}

/* Waits for news from whoever else has a place. With no start under way, that is a thread that is
 * about to begin one, or one that is emptying the queue (LIFE-9) and will send no news. */
static void await_news_locked(ex_pool *pool) {
    if (pool->starting > 0) {
        pthread_cond_wait(&pool->start_ended, &pool->main_lock);
        return;
    }
    pthread_mutex_unlock(&pool->main_lock);
    ex_yield();
    pthread_mutex_lock(&pool->main_lock);
}

/* ---- Starting ---- */

void ex_pool_begin_start(ex_pool *pool) {
    own_starts++;
    pthread_mutex_lock(&pool->main_lock);
    pool->starting++;
    pthread_mutex_unlock(&pool->main_lock);
}

/* The last resort: these tasks were accepted on trust, and no thread came. (ADD-6) */
static void drop_while_threadless(ex_pool *pool) {
    ex_task task;
    atomic_fetch_add(&pool->holds, 1);
    while (atomic_load(&pool->started) <= 0 && ex_queue_drain(pool->queue, &task, 1) == 1)
        ex_task_drop(task);
    atomic_fetch_sub(&pool->holds, 1);
}

void ex_pool_end_start(ex_pool *pool, bool started) {
    own_starts--;
    pthread_mutex_lock(&pool->main_lock);
    pool->starting--;
    if (started)
        atomic_fetch_add(&pool->started, 1);
    const bool trust_is_broken = pool->is_trusted && !started && pool->starting == 0;
    if (started || trust_is_broken)
        pool->is_trusted = false;
    pthread_cond_broadcast(&pool->start_ended);
    pthread_mutex_unlock(&pool->main_lock);
    /* A shutdown may be all that stopped this start. Then the rescue of LIFE-9 comes first. */
    if (trust_is_broken && atomic_load(&pool->ctl) < EX_SHUTDOWN)
        drop_while_threadless(pool);
}

static bool may_get_thread_locked(const ex_pool *pool) {
    /* After a shutdown, a place may be held for as long as the user's drops take. */
    const ex_ctl word = atomic_load(&pool->ctl);
    return pool->starting > 0 || (word < EX_SHUTDOWN && places(word) > 0);
}

bool ex_pool_await_starts(ex_pool *pool) {
    pthread_mutex_lock(&pool->main_lock);
    bool has_thread = atomic_load(&pool->started) > 0;
    while (!has_thread && may_get_thread_locked(pool)) {
        if (own_starts > 0) {
            /* The caller is a thread factory, and might be waiting for itself. */
            has_thread = pool->is_trusted = true;
        } else {
            await_news_locked(pool);
            has_thread = atomic_load(&pool->started) > 0;
        }
    }
    pthread_mutex_unlock(&pool->main_lock);
    return has_thread;
}

/* ---- Ending, or staying on ---- */

static bool take_place(ex_pool *pool) {
    ex_ctl word = atomic_load(&pool->ctl);
    while ((word < EX_SHUTDOWN || has_work(pool, word)) &&
           places(word) < ex_pool_get_sizes(pool).max) {
        if (atomic_compare_exchange_strong(&pool->ctl, &word, word + 1))
            return true;
    }
    return false;
}

/* Makes a worker that has left as good as new, if a new one would be allowed. (ADD-1) */
static bool rejoin_locked(ex_pool *pool, ex_worker *worker) {
    if (!take_place(pool))
        return false;
    worker->first_task = (ex_task){0};
    atomic_store(&worker->completed, 0);
    atomic_store(&worker->lock, EX_WORKER_NEW);
    ex_pool_link_worker_locked(pool, worker);
    return true;
}

/* Takes the calling thread out of `started`, unless it is the queue's last. */
static bool sign_off_locked(ex_pool *pool) {
    /* Our starter has yet to count us. It would report a thread, when the pool had none. */
    if (atomic_load(&pool->started) == 0 && pool->starting > 0)
        return false;
    if (atomic_fetch_sub(&pool->started, 1) > 1 || !has_work(pool, atomic_load(&pool->ctl)))
        return true;
    atomic_fetch_add(&pool->started, 1);
    return false;
}

static bool stays_on(ex_pool *pool, ex_worker *worker) {
    const bool is_missed = worker->replacement != EX_OK && worker->replacement != EX_REJECTED;
    pthread_mutex_lock(&pool->main_lock);
    bool stays = is_missed && rejoin_locked(pool, worker);
    while (!stays && !sign_off_locked(pool)) {
        /* A start that is under way may yet relieve us, or `started` may lack our replacement. */
        stays = pool->starting == 0 && rejoin_locked(pool, worker);
        if (!stays)
            await_news_locked(pool);
    }
    pthread_mutex_unlock(&pool->main_lock);
    return stays;
}

static int serve(void *arg) {
    ex_worker *const worker = arg;
    ex_pool *const pool = worker->host->context;
    for (;;) {
        worker->replacement = EX_OK;
        const int failure = worker->body(worker);
        if (!stays_on(pool, worker)) {
            free(worker);
            return failure;
        }
        if (failure != 0)
            ex_report_failure(worker->thread->options.on_failure, failure);
    }
}

ex_status ex_pool_start_thread(ex_pool *pool, ex_worker *worker, ex_thread_body *body) {
    worker->body = body;
    return ex_thread_start(worker->thread, &pool->threads, serve, worker);
}
