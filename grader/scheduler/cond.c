/* Condition variables. A signal happens before the wake-up that it causes, as Helgrind has it. */
#include <errno.h>

#include "scheduler/choice.h"
#include "scheduler/dispatch.h"
#include "scheduler/finding.h"
#include "scheduler/mutex.h"
#include "scheduler/virtual_time.h"

SIM_WRAPS(pthread_cond_init);
SIM_WRAPS(pthread_cond_destroy);
SIM_WRAPS(pthread_cond_wait);
SIM_WRAPS(pthread_cond_timedwait);
SIM_WRAPS(pthread_cond_signal);
SIM_WRAPS(pthread_cond_broadcast);

typedef struct {
    sim_sync sync;
    clockid_t clock;
    const sim_mutex *mutex; /* that of its latest waiter */
} condition;

static void note(const char *operation, const condition *cond) {
    if (sim_now.recording)
        sim_sync_note(operation, &cond->sync);
}

static condition *new_condition(pthread_cond_t *real, clockid_t clock) {
    condition *cond = sim_sync_new(real, sizeof(pthread_cond_t), "condition", sizeof *cond);
    cond->clock = clock;
    return cond;
}

static condition *condition_of(pthread_cond_t *real) {
    static const pthread_cond_t initialiser = PTHREAD_COND_INITIALIZER;
    condition *cond = sim_sync_find(real, sizeof(pthread_cond_t));
    if (cond != NULL)
        return cond;
    if (!sim_sync_is_fresh(real, &initialiser, sizeof(pthread_cond_t)))
        sim_stop(SIM_MISUSE, "%s uses a condition variable that was never initialised.",
                 sim_now.current->name);
    return new_condition(real, CLOCK_REALTIME);
}

/* Fills `waiters` with the threads that wait on `cond`, the one that has waited longest first. */
static uint32_t list_waiters(const condition *cond, sim_thread **waiters) {
    uint32_t count = 0;
    for (uint32_t id = 0; sim_now.signal_waiters > 0 && id < sim_now.thread_count; id++) {
        sim_thread *thread = &sim_threads[id];
        if (thread->state != SIM_AWAITS_SIGNAL || thread->awaited != cond)
            continue;
        waiters[count++] = thread;
        if (thread->last_step < waiters[0]->last_step) {
            waiters[count - 1] = waiters[0];
            waiters[0] = thread;
        }
    }
    return count;
}

static bool has_waiters(const condition *cond) {
    sim_thread *waiters[SIM_MAX_THREADS];
    return list_waiters(cond, waiters) > 0;
}

int __wrap_pthread_cond_init(pthread_cond_t *real, const pthread_condattr_t *attributes) {
    if (SIM_ENTER() == NULL)
        return __real_pthread_cond_init(real, attributes);
    clockid_t clock = CLOCK_REALTIME;
    if (attributes != NULL)
        pthread_condattr_getclock(attributes, &clock);
    sim_sync_overwrite(real, sizeof(pthread_cond_t));
    __real_pthread_cond_init(real, NULL);
    new_condition(real, clock);
    return 0;
}

int __wrap_pthread_cond_destroy(pthread_cond_t *real) {
    if (SIM_ENTER() == NULL)
        return __real_pthread_cond_destroy(real);
    sim_point(real);
    condition *cond = condition_of(real);
    if (has_waiters(cond))
        sim_sync_misuse(&cond->sync, "destroys", " while another thread waits on it");
    sim_sync_destroy(&cond->sync);
    return 0;
}

static void sleep_on(sim_thread *self, const condition *cond, int64_t deadline) {
    static const char *const endings[] = {
        [SIM_SIGNALLED] = "wake", [SIM_SPURIOUS] = "spurious-wake", [SIM_TIMED_OUT] = "timeout"};
    sim_now.result.choices++;
    self->deadline = deadline;
    if (deadline > sim_now.now) {
        sim_block(SIM_AWAITS_SIGNAL, cond);
    } else {
        self->woken_by = SIM_TIMED_OUT;
        sim_point(self->object);
    }
    note(endings[self->woken_by], cond);
}

static int wait_until(sim_thread *self, pthread_cond_t *real, pthread_mutex_t *real_mutex,
                      const struct timespec *until) {
    sim_point(real);
    condition *cond = condition_of(real);
    sim_mutex *mutex = sim_mutex_of(real_mutex);
    if (mutex->owner != self)
        sim_sync_misuse(&mutex->sync, "waits on a condition without holding", "");
    if (cond->mutex != mutex && has_waiters(cond))
        sim_sync_misuse(&cond->sync, "waits on", ", where another waits with a different mutex");
    cond->mutex = mutex;
    note("wait", cond);
    sim_sync_touch(&cond->sync);
    const uint32_t depth = mutex->depth;
    mutex->sleepers++;
    sim_mutex_release(self, mutex);
    self->object = real_mutex;
    sleep_on(self, cond, until == NULL ? SIM_NEVER : sim_time_of(cond->clock, until));
    const int status = self->woken_by == SIM_TIMED_OUT ? ETIMEDOUT : 0;
    sim_mutex_acquire(self, mutex);
    mutex->sleepers--;
    mutex->depth = depth;
    return status;
}

int __wrap_pthread_cond_wait(pthread_cond_t *real, pthread_mutex_t *mutex) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_pthread_cond_wait(real, mutex);
    return wait_until(self, real, mutex, NULL);
}

int __wrap_pthread_cond_timedwait(pthread_cond_t *real, pthread_mutex_t *mutex,
                                  const struct timespec *until) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_pthread_cond_timedwait(real, mutex, until);
    if (until->tv_nsec < 0 || until->tv_nsec >= SIM_NS_PER_SECOND)
        return EINVAL;
    return wait_until(self, real, mutex, until);
}

static sim_thread *pick_waiter(sim_thread *const *waiters, uint32_t count) {
    const uint32_t proposed = sim_random_below(count);
    const uint32_t answer =
        sim_ask(SIM_WHO_IS_SIGNALLED, proposed == 0 ? 0 : waiters[proposed]->id + 1);
    for (uint32_t i = 0; i < count; i++)
        if (waiters[i]->id + 1 == answer)
            return waiters[i];
    return waiters[0];
}

static int notify(sim_thread *self, pthread_cond_t *real, bool all) {
    sim_point(real);
    const condition *cond = condition_of(real);
    note(all ? "broadcast" : "signal", cond);
    sim_sync_touch(&cond->sync);
    sim_thread *waiters[SIM_MAX_THREADS];
    uint32_t count = list_waiters(cond, waiters);
    if (!all && count > 1) {
        waiters[0] = pick_waiter(waiters, count);
        count = 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        sim_release(self, &waiters[i]->clock);
        sim_wake(waiters[i], SIM_SIGNALLED);
    }
    return 0;
}

int __wrap_pthread_cond_signal(pthread_cond_t *real) {
    sim_thread *self = SIM_ENTER();
    return self == NULL ? __real_pthread_cond_signal(real) : notify(self, real, false);
}

int __wrap_pthread_cond_broadcast(pthread_cond_t *real) {
    sim_thread *self = SIM_ENTER();
    return self == NULL ? __real_pthread_cond_broadcast(real) : notify(self, real, true);
}
