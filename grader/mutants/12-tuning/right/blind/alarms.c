/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/monitor.h>

#include <pthread.h>
#include <stdlib.h>

enum {
    ALARM_COUNT = EX_ALARM_REJECTION + 1
};

struct ex_alarms {
    /* Fixed at creation. */
    ex_pool *pool;
    ex_alarm_config config;

    pthread_mutex_t lock; /* guards all below, which is as of the last check */
    uint64_t rejected;
    bool is_on[ALARM_COUNT];
};

ex_status ex_alarms_create(ex_pool *pool, const ex_alarm_config *config, ex_alarms **alarms) {
    if (alarms != NULL)
        *alarms = NULL;
    if (!pool || !config || !alarms || !config->fire)
        return EX_INVALID;
    ex_alarms *const made = malloc(sizeof *made);
    if (made == NULL)
        return EX_NO_MEMORY;
    *made =
        (ex_alarms){.pool = pool, .config = *config, .rejected = ex_pool_get_stats(pool).rejected};
    pthread_mutex_init(&made->lock, NULL);
    *alarms = made;
    return EX_OK;
}

void ex_alarms_check(ex_alarms *alarms) {
    const ex_alarm_config config = alarms->config;
    const uint64_t limits[] = {config.load_percent, config.backlog, config.rejections};
    bool fires[ALARM_COUNT];
    pthread_mutex_lock(&alarms->lock);
    const ex_pool_stats stats = ex_pool_get_stats(alarms->pool);
    const uint64_t figures[] = {(uint64_t)stats.load_percent, stats.queued,
                                stats.rejected - alarms->rejected};
    alarms->rejected = stats.rejected;
    for (int i = 0; i < ALARM_COUNT; i++) {
        const bool on = limits[i] > 0 && figures[i] >= limits[i];
        fires[i] = on && !alarms->is_on[i];
        alarms->is_on[i] = on;
    }
    pthread_mutex_unlock(&alarms->lock);
    for (int i = 0; i < ALARM_COUNT; i++)
        if (fires[i])
            config.fire(config.context, (ex_alarm)i, &stats);
}

void ex_alarms_destroy(ex_alarms *alarms) {
    if (alarms != NULL)
        pthread_mutex_destroy(&alarms->lock);
    free(alarms);
}
