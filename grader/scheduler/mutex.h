/* The models of mutexes and condition variables. */
#ifndef SCHEDULER_MUTEX_H
#define SCHEDULER_MUTEX_H

#include <pthread.h>

#include "scheduler/run.h"

/* What the two have in common. A model is found through a tag in the real object's last bytes. */
typedef struct {
    const void *address;
    size_t size;
    const char *noun;
    uint32_t number;
    bool destroyed;
    uint32_t destroyer;
    sim_site destroyed_at;
} sim_sync;

typedef struct sim_lock_edge sim_lock_edge;

struct sim_mutex {
    sim_sync sync;
    int type;
    sim_thread *owner;
    uint32_t depth;
    uint32_t blocked;  /* threads that wait to lock it */
    uint32_t sleepers; /* threads that gave it up to wait on a condition */
    sim_site locked_at;
    sim_mutex *next_held;
    sim_clock released;
    sim_lock_edge *later; /* the mutexes that have been locked while this one was held */
    uint32_t searched;
};

/* sync_object.c */
void sim_reset_sync_objects(void);
/* Makes a zeroed model of `model_size` bytes, which starts with a sim_sync, and tags `object`. */
void *sim_sync_new(void *object, size_t size, const char *noun, size_t model_size);
/* The model of `object`, or null if it has not been used in this run. */
void *sim_sync_find(void *object, size_t size);
/* To the race detector, each of these three is an access to the object's first byte. */
void sim_sync_overwrite(const void *object, size_t size);
void sim_sync_touch(const sim_sync *sync);
void sim_sync_destroy(sim_sync *sync);
bool sim_sync_is_fresh(const void *object, const void *initialiser, size_t size);
void sim_sync_name(const sim_sync *sync, char text[SIM_TEXT_SIZE]);
void sim_sync_note(const char *operation, const sim_sync *sync);
/* Ends the run: "<thread> <does> <name><problem>." */
_Noreturn void sim_sync_misuse(const sim_sync *sync, const char *does, const char *problem);

/* mutex.c */
sim_mutex *sim_mutex_of(pthread_mutex_t *real);
void sim_mutex_acquire(sim_thread *self, sim_mutex *mutex);
void sim_mutex_release(sim_thread *self, sim_mutex *mutex);
void sim_check_nothing_held(const sim_thread *self);
void sim_describe_wait(const sim_thread *thread, char text[SIM_TEXT_SIZE]);

/* lock_order.c: `self` is about to wait for `mutex`, if need be, with others held. */
void sim_check_lock_order(const sim_thread *self, sim_mutex *mutex);

#endif
