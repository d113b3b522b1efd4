/* scheduler.h and scenario.h on free-running threads, for Helgrind.
 *
 * Threads and mutexes are real and the kernel schedules them. We only keep a register of who waits
 * for what, which gives an exact sim_settle, virtual time, and an instant end to a run in which
 * nothing can move. The register has a lock of its own that no race detector knows, so it orders
 * nothing, and Helgrind is told not to look at it. */
#ifndef SCHEDULER_NATIVE_NATIVE_H
#define SCHEDULER_NATIVE_NATIVE_H

#include <pthread.h>
#include <stdatomic.h>

#include "scheduler/die.h"
#include "scheduler/scenario.h"
#include "scheduler/scheduler.h"
#include "scheduler/wraps.h"

enum {
    MAX_THREADS = 256,
    MAX_HELD = 16,
    /* If the system refuses this much memory, that is not the fault of the code under test. */
    MODEST_BYTES = 64 * 1024 * 1024
};

#define NEVER INT64_MAX

typedef enum {
    GONE,
    RUNNING,
    LOCKING,  /* in the real pthread_mutex_lock, for `object` */
    JOINING,  /* in the real pthread_join, for `joined` */
    WAITING,  /* parked until `object` is signalled or `deadline` passes */
    SETTLING, /* parked until nobody else can run */
} activity;

typedef struct {
    void *(*body)(void *);
    void *arg;
    activity doing;
    const void *object;
    pthread_t handle, joined;
    int64_t deadline;
    uint64_t since; /* orders the waiters */
    bool timed_out;
    _Atomic uint32_t unparked;
    uint32_t held_count;
    const pthread_mutex_t *held[MAX_HELD];
} native_thread;

/* register.c. `native_self` is NULL outside a run, where every call passes straight through. */
extern _Thread_local native_thread *native_self;
void register_reset(void);
void register_lock(void);
void register_unlock(void);
native_thread *register_add(void); /* NULL if it is full */
int64_t register_now(void);

/* The caller holds the register's lock for these, and the first two release it. register_park also
 * unlocks `unlock`, if there is one, before it sleeps. */
void register_declare(activity doing, const void *object);
bool register_park(activity doing, const void *object, int64_t deadline, pthread_mutex_t *unlock);
void register_wake(const void *object, bool everyone);

/* A lock that is invisible to race detectors. Zeroed is unlocked. */
void hidden_lock(_Atomic uint32_t *lock);
void hidden_unlock(_Atomic uint32_t *lock);
void futex_wait(_Atomic uint32_t *word, uint32_t value, int64_t seconds); /* 0: no limit */
void futex_wake(_Atomic uint32_t *word);

/* run.c. Ends the run, unless it has ended. */
void native_end(sim_kind kind, const char *message);
_Noreturn void native_abandon(sim_kind kind, const char *message); /* and stops this thread */

SIM_WRAPS(pthread_create);
SIM_WRAPS(pthread_join);
SIM_WRAPS(pthread_mutex_unlock);

/* pthreads.c. Like pthread_create, from outside a run too. */
int native_start(pthread_t *handle, const pthread_attr_t *attributes, void *(*body)(void *),
                 void *arg);

/* From tsan_hooks.c or from libtsan. */
uint8_t __tsan_atomic8_load(const volatile uint8_t *address, int order);
void __tsan_atomic8_store(volatile uint8_t *address, uint8_t value, int order);

#endif
