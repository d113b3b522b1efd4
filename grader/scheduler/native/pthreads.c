/* The pthread and clock calls of the code under test, noted in the register on their way through.
 *
 * A condition variable is only an address to wait at. It orders memory through its mutex alone,
 * which is all that POSIX promises, and Helgrind finds nothing dubious in a signal after unlock. */
#include <errno.h>
#include <time.h>
#include <valgrind/helgrind.h>

#include "scheduler/native/native.h"
#include "scheduler/virtual_time.h"

SIM_WRAPS(pthread_mutex_lock);
SIM_WRAPS(pthread_mutex_trylock);
SIM_WRAPS(pthread_cond_wait);
SIM_WRAPS(pthread_cond_timedwait);
SIM_WRAPS(pthread_cond_signal);
SIM_WRAPS(pthread_cond_broadcast);
SIM_WRAPS(pthread_once);
SIM_WRAPS(clock_gettime);

static void *thread_main(void *slot) {
    native_thread *self = slot;
    register_lock();
    self->handle = pthread_self();
    register_unlock();
    native_self = self;
    void *result = self->body(self->arg);
    register_lock();
    register_declare(GONE, NULL);
    native_self = NULL;
    return result;
}

static size_t stack_size_of(const pthread_attr_t *attributes) {
    size_t size = 0;
    if (attributes != NULL)
        pthread_attr_getstacksize(attributes, &size);
    return size;
}

int native_start(pthread_t *handle, const pthread_attr_t *attributes, void *(*body)(void *),
                 void *arg) {
    native_thread *slot = register_add();
    if (slot == NULL)
        native_abandon(SIM_ENDLESS_LOOP, "Threads are started without end.");
    slot->body = body;
    slot->arg = arg;
    int error = __real_pthread_create(handle, attributes, thread_main, slot);
    if (error == EAGAIN && stack_size_of(attributes) <= MODEST_BYTES)
        sim_die("start a thread");
    if (error != 0) {
        register_lock();
        slot->doing = GONE;
        register_unlock();
    }
    return error;
}

int __wrap_pthread_create(pthread_t *handle, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *arg) {
    return (native_self != NULL ? native_start : __real_pthread_create)(handle, attributes, body,
                                                                        arg);
}

int __wrap_pthread_join(pthread_t handle, void **result) {
    if (native_self == NULL)
        return __real_pthread_join(handle, result);
    register_lock();
    native_self->joined = handle;
    register_declare(JOINING, NULL);
    int error = __real_pthread_join(handle, result);
    register_lock();
    register_declare(RUNNING, NULL);
    return error;
}

static int note_attempt(const pthread_mutex_t *mutex, int error) {
    if (native_self == NULL)
        return error;
    if (native_self->held_count == MAX_HELD)
        native_abandon(SIM_ENDLESS_LOOP, "A thread takes mutexes without end.");
    register_lock();
    if (error == 0)
        native_self->held[native_self->held_count++] = mutex;
    register_declare(RUNNING, NULL);
    return error;
}

static void note_release_locked(const pthread_mutex_t *mutex) {
    native_thread *self = native_self;
    for (uint32_t i = 0; i < self->held_count; i++) {
        if (self->held[i] == mutex) {
            self->held[i] = self->held[--self->held_count];
            return;
        }
    }
}

static bool holds(const pthread_mutex_t *mutex) {
    for (uint32_t i = 0; i < native_self->held_count; i++)
        if (native_self->held[i] == mutex)
            return true;
    return false;
}

/* Helgrind puts an unlock's edge before the C library's last writes to the mutex. So those would
 * seem to race with the next owner, if it then destroyed the mutex or used its memory again. The
 * scheduler finds the real races on a mutex. */
static void hide_bytes_of(const pthread_mutex_t *mutex) {
    VALGRIND_HG_DISABLE_CHECKING(mutex, sizeof(pthread_mutex_t));
}

int __wrap_pthread_mutex_trylock(pthread_mutex_t *mutex) {
    hide_bytes_of(mutex);
    return note_attempt(mutex, __real_pthread_mutex_trylock(mutex));
}

int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex) {
    hide_bytes_of(mutex);
    if (native_self == NULL)
        return __real_pthread_mutex_lock(mutex);
    if (holds(mutex) && __wrap_pthread_mutex_trylock(mutex) == 0) /* it is recursive */
        return 0;
    register_lock();
    register_declare(LOCKING, mutex);
    return note_attempt(mutex, __real_pthread_mutex_lock(mutex));
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t *mutex) {
    if (native_self != NULL) {
        register_lock();
        note_release_locked(mutex);
        register_unlock();
    }
    return __real_pthread_mutex_unlock(mutex);
}

static int wait_until(const pthread_cond_t *cond, pthread_mutex_t *mutex, int64_t deadline) {
    register_lock();
    if (deadline <= register_now()) {
        register_unlock();
        return ETIMEDOUT;
    }
    note_release_locked(mutex);
    bool timed_out = register_park(WAITING, cond, deadline, mutex);
    __wrap_pthread_mutex_lock(mutex);
    return timed_out ? ETIMEDOUT : 0;
}

int __wrap_pthread_cond_wait(pthread_cond_t *cond, pthread_mutex_t *mutex) {
    return native_self != NULL ? wait_until(cond, mutex, NEVER)
                               : __real_pthread_cond_wait(cond, mutex);
}

int __wrap_pthread_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex,
                                  const struct timespec *limit) {
    if (native_self == NULL)
        return __real_pthread_cond_timedwait(cond, mutex, limit);
    if (limit->tv_nsec < 0 || limit->tv_nsec >= SIM_NS_PER_SECOND)
        return EINVAL;
    int64_t deadline = limit->tv_sec < 0 ? 0 : NEVER;
    if (limit->tv_sec >= 0 && limit->tv_sec < NEVER / SIM_NS_PER_SECOND)
        deadline = limit->tv_sec * SIM_NS_PER_SECOND + limit->tv_nsec;
    return wait_until(cond, mutex, deadline);
}

static int wake(const pthread_cond_t *cond, bool everyone) {
    register_lock();
    register_wake(cond, everyone);
    register_unlock();
    return 0;
}

int __wrap_pthread_cond_signal(pthread_cond_t *cond) {
    return native_self != NULL ? wake(cond, false) : __real_pthread_cond_signal(cond);
}

int __wrap_pthread_cond_broadcast(pthread_cond_t *cond) {
    return native_self != NULL ? wake(cond, true) : __real_pthread_cond_broadcast(cond);
}

static _Thread_local struct {
    pthread_once_t *control;
    void (*routine)(void);
} once;

static void run_once(void) {
    pthread_once_t *control = once.control; /* the routine may call pthread_once itself */
    once.routine();
    ANNOTATE_HAPPENS_BEFORE(control);
}

/* Helgrind does not know that pthread_once orders memory. */
int __wrap_pthread_once(pthread_once_t *control, void (*routine)(void)) {
    once.control = control;
    once.routine = routine;
    int error = __real_pthread_once(control, run_once);
    ANNOTATE_HAPPENS_AFTER(control);
    return error;
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *time) {
    if (native_self == NULL)
        return __real_clock_gettime(clock, time);
    int64_t now = register_now();
    *time =
        (struct timespec){.tv_sec = now / SIM_NS_PER_SECOND, .tv_nsec = now % SIM_NS_PER_SECOND};
    return 0;
}
