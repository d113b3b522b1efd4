/* Setting up and freeing a pool's memory, and keeping its list of workers. */
#include "support/pool_struct.h"

#include <stdlib.h>

static void destroy_pool(ex_executor *executor) {
    ex_pool *const pool = (ex_pool *)executor;
    ex_queue_destroy(pool->queue);
    if (pool->extension.on_free != NULL)
        pool->extension.on_free(pool->extension.context);
    ex_thread_group_destroy(&pool->threads);
    pthread_mutex_destroy(&pool->settings_lock);
    pthread_cond_destroy(&pool->start_ended);
    ex_cond_destroy(&pool->terminated);
    pthread_mutex_destroy(&pool->main_lock);
    free(pool);
}

ex_pool *ex_pool_allocate(const ex_pool_config *config) {
    ex_pool *const pool = ex_alloc_aligned(sizeof *pool);
    if (pool == NULL)
        return NULL;
    ex_executor_init(&pool->executor, NULL, destroy_pool);
    pool->queue = config->queue;
    pool->host = (ex_worker_host){.context = pool, .ctl = &pool->ctl, .hooks = config->hooks};
    pool->on_failure = config->on_failure;

    const ex_pool_sizes sizes = {(uint32_t)config->core_size, (uint32_t)config->max_size};
    atomic_init(&pool->ctl, EX_RUNNING);
    atomic_init(&pool->sizes, ex_pool_sizes_pack(sizes));
    atomic_init(&pool->keep_alive_ns, config->keep_alive.ns);
    atomic_init(&pool->core_times_out, config->core_times_out);

    pthread_mutex_init(&pool->main_lock, NULL);
    ex_cond_init(&pool->terminated);
    pthread_cond_init(&pool->start_ended, NULL);
    pthread_mutex_init(&pool->settings_lock, NULL);
    pool->policy = config->policy;
    pool->thread_factory = config->thread_factory;
    ex_thread_group_init(&pool->threads);
    return pool;
}

void ex_pool_link_worker_locked(ex_pool *pool, ex_worker *worker) {
    worker->previous = NULL;
    worker->next = pool->workers;
    if (pool->workers != NULL)
        pool->workers->previous = worker;
    pool->workers = worker;
    if (++pool->size > pool->largest_size)
        pool->largest_size = pool->size;
}

void ex_pool_unlink_worker_locked(ex_pool *pool, ex_worker *worker) {
    *(worker->previous != NULL ? &worker->previous->next : &pool->workers) = worker->next;
    if (worker->next != NULL)
        worker->next->previous = worker->previous;
    pool->size--;
}

ex_policy ex_pool_get_policy(ex_pool *pool) {
    pthread_mutex_lock(&pool->settings_lock);
    const ex_policy policy = pool->policy;
    pthread_mutex_unlock(&pool->settings_lock);
    return policy;
}

ex_thread_factory ex_pool_get_thread_factory(ex_pool *pool) {
    pthread_mutex_lock(&pool->settings_lock);
    const ex_thread_factory factory = pool->thread_factory;
    pthread_mutex_unlock(&pool->settings_lock);
    return factory;
}
