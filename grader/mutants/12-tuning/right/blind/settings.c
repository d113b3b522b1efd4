/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/tuning.h>

#include <executor/internal/pool.h>

ex_status ex_pool_resize(ex_pool *pool, int32_t core_size, int32_t max_size) {
    if (core_size < 0 || max_size < 1 || max_size < core_size || max_size > EX_MAX_WORKERS)
        return EX_INVALID;
    pthread_mutex_lock(&pool->settings_lock);
    const int32_t rise = core_size - (int32_t)ex_pool_get_sizes(pool).core;
    pool->sizes = ex_pool_sizes_pack((ex_pool_sizes){(uint32_t)core_size, (uint32_t)max_size});
    pthread_mutex_unlock(&pool->settings_lock);
    ex_pool_interrupt_idle_workers(pool);
    const size_t queued = ex_queue_size(pool->queue);
    for (int32_t i = 0; i < rise && (size_t)i < queued && ex_pool_prestart_one(pool); i++) {
    }
    return EX_OK;
}

static ex_status set_idling(ex_pool *pool, const ex_duration *keep_alive, const bool *times_out) {
    pthread_mutex_lock(&pool->settings_lock);
    const int64_t ns = keep_alive != NULL ? keep_alive->ns : pool->keep_alive_ns;
    const bool flag = times_out != NULL ? *times_out : pool->core_times_out;
    const bool valid = ns >= (flag ? 1 : 0);
    if (valid) {
        pool->keep_alive_ns = ns;
        pool->core_times_out = flag;
    }
    pthread_mutex_unlock(&pool->settings_lock);
    if (valid)
        ex_pool_interrupt_idle_workers(pool);
    return valid ? EX_OK : EX_INVALID;
}

ex_status ex_pool_set_keep_alive(ex_pool *pool, ex_duration keep_alive) {
    return set_idling(pool, &keep_alive, NULL);
}

ex_status ex_pool_set_core_times_out(ex_pool *pool, bool core_times_out) {
    return set_idling(pool, NULL, &core_times_out);
}

void ex_pool_set_policy(ex_pool *pool, ex_policy policy) {
    pthread_mutex_lock(&pool->settings_lock);
    pool->policy = policy;
    pthread_mutex_unlock(&pool->settings_lock);
}

ex_status ex_pool_set_thread_factory(ex_pool *pool, ex_thread_factory factory) {
    if (factory.configure == NULL)
        return EX_INVALID;
    pthread_mutex_lock(&pool->settings_lock);
    pool->thread_factory = factory;
    pthread_mutex_unlock(&pool->settings_lock);
    return EX_OK;
}

ex_status ex_pool_set_queue_capacity(ex_pool *pool, size_t capacity) {
    return ex_queue_set_capacity(pool->queue, capacity);
}
