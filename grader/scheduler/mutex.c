/* Mutexes. An unlock makes every blocked thread ready and they compete again, so any may win, and
 * so may a newcomer. What POSIX leaves undefined is a finding. */
#include "scheduler/mutex.h"

#include <errno.h>
#include <stdio.h>

#include "scheduler/dispatch.h"
#include "scheduler/finding.h"

SIM_WRAPS(pthread_mutex_init);
SIM_WRAPS(pthread_mutex_destroy);
SIM_WRAPS(pthread_mutex_lock);
SIM_WRAPS(pthread_mutex_trylock);
SIM_WRAPS(pthread_mutex_unlock);

static const pthread_mutex_t initialisers[] = {
    [PTHREAD_MUTEX_NORMAL] = PTHREAD_MUTEX_INITIALIZER,
    [PTHREAD_MUTEX_RECURSIVE] = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP,
    [PTHREAD_MUTEX_ERRORCHECK] = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP,
    [PTHREAD_MUTEX_ADAPTIVE_NP] = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
};

static void note(const char *operation, const sim_mutex *mutex) {
    if (sim_now.recording)
        sim_sync_note(operation, &mutex->sync);
}

static sim_mutex *new_mutex(pthread_mutex_t *real, int type) {
    sim_mutex *mutex = sim_sync_new(real, sizeof(pthread_mutex_t), "mutex", sizeof *mutex);
    mutex->type = type;
    return mutex;
}

sim_mutex *sim_mutex_of(pthread_mutex_t *real) {
    sim_mutex *mutex = sim_sync_find(real, sizeof(pthread_mutex_t));
    if (mutex != NULL)
        return mutex;
    for (size_t type = 0; type < sizeof initialisers / sizeof(pthread_mutex_t); type++)
        if (sim_sync_is_fresh(real, &initialisers[type], sizeof(pthread_mutex_t)))
            return new_mutex(real, (int)type);
    sim_stop(SIM_MISUSE, "%s uses a mutex that was never initialised.", sim_now.current->name);
}

static void take(sim_thread *self, sim_mutex *mutex) {
    mutex->owner = self;
    mutex->depth = 1;
    mutex->locked_at = self->site;
    mutex->next_held = self->held;
    self->held = mutex;
    sim_clock_join(&self->clock, &mutex->released);
    note("lock", mutex);
    sim_sync_touch(&mutex->sync);
}

void sim_mutex_acquire(sim_thread *self, sim_mutex *mutex) {
    if (self->held != NULL)
        sim_check_lock_order(self, mutex);
    while (mutex->owner != NULL) {
        note("blocked", mutex);
        mutex->blocked++;
        sim_block(SIM_AWAITS_MUTEX, mutex);
        mutex->blocked--;
    }
    take(self, mutex);
}

void sim_mutex_release(sim_thread *self, sim_mutex *mutex) {
    sim_mutex **link = &self->held;
    while (*link != mutex)
        link = &(*link)->next_held;
    *link = mutex->next_held;
    mutex->owner = NULL;
    sim_release(self, &mutex->released);
    if (mutex->blocked > 0)
        sim_wake_all(SIM_AWAITS_MUTEX, mutex);
}

void sim_check_nothing_held(const sim_thread *self) {
    if (self->held == NULL)
        return;
    char name[SIM_TEXT_SIZE];
    sim_sync_name(&self->held->sync, name);
    sim_finding *finding =
        sim_open_finding(SIM_MISUSE, "%s ends while it still holds %s.", self->name, name);
    sim_add_place(finding, self->id, self->held->locked_at, "locked it");
    sim_stop_with(finding);
}

void sim_describe_wait(const sim_thread *thread, char text[SIM_TEXT_SIZE]) {
    char name[SIM_TEXT_SIZE];
    sim_sync_name(thread->awaited, name);
    if (thread->state == SIM_AWAITS_MUTEX)
        snprintf(text, SIM_TEXT_SIZE, "waits for %.40s, held by %s", name,
                 ((const sim_mutex *)thread->awaited)->owner->name);
    else if (strncmp(name, "condition ", strlen("condition ")) == 0)
        snprintf(text, SIM_TEXT_SIZE, "waits");
    else
        snprintf(text, SIM_TEXT_SIZE, "waits on %.80s", name);
}

int __wrap_pthread_mutex_init(pthread_mutex_t *real, const pthread_mutexattr_t *attributes) {
    if (SIM_ENTER() == NULL)
        return __real_pthread_mutex_init(real, attributes);
    int type = PTHREAD_MUTEX_NORMAL;
    if (attributes != NULL)
        pthread_mutexattr_gettype(attributes, &type);
    sim_sync_overwrite(real, sizeof(pthread_mutex_t));
    __real_pthread_mutex_init(real, attributes);
    new_mutex(real, type);
    return 0;
}

int __wrap_pthread_mutex_destroy(pthread_mutex_t *real) {
    if (SIM_ENTER() == NULL)
        return __real_pthread_mutex_destroy(real);
    sim_point(real);
    sim_mutex *mutex = sim_mutex_of(real);
    if (mutex->owner != NULL)
        sim_sync_misuse(&mutex->sync, "destroys", " while it is locked");
    if (mutex->blocked > 0 || mutex->sleepers > 0)
        sim_sync_misuse(&mutex->sync, "destroys", " while another thread waits to take it");
    sim_sync_destroy(&mutex->sync);
    return 0;
}

int __wrap_pthread_mutex_lock(pthread_mutex_t *real) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_pthread_mutex_lock(real);
    sim_point(real);
    sim_mutex *mutex = sim_mutex_of(real);
    if (mutex->owner != self)
        sim_mutex_acquire(self, mutex);
    else if (mutex->type == PTHREAD_MUTEX_RECURSIVE)
        mutex->depth++;
    else
        sim_sync_misuse(&mutex->sync, "locks", ", which it already holds, and so waits for ever");
    return 0;
}

int __wrap_pthread_mutex_trylock(pthread_mutex_t *real) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_pthread_mutex_trylock(real);
    sim_point(real);
    sim_mutex *mutex = sim_mutex_of(real);
    if (mutex->owner == NULL) {
        take(self, mutex);
    } else if (mutex->owner == self && mutex->type == PTHREAD_MUTEX_RECURSIVE) {
        mutex->depth++;
    } else {
        note("trylock-failed", mutex);
        sim_sync_touch(&mutex->sync);
        return EBUSY;
    }
    return 0;
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t *real) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_pthread_mutex_unlock(real);
    if (sim_now.fine_grained)
        sim_fine_point(real);
    sim_mutex *mutex = sim_mutex_of(real);
    if (mutex->owner != self)
        sim_sync_misuse(&mutex->sync, "unlocks",
                        mutex->owner == NULL ? ", which is not locked"
                                             : ", which another thread holds");
    if (--mutex->depth == 0) {
        note("unlock", mutex);
        sim_sync_touch(&mutex->sync);
        sim_mutex_release(self, mutex);
    }
    return 0;
}
