/* Ties a real pthread_mutex_t or pthread_cond_t to its model.
 *
 * The tag lives in the object, so a static initialiser or a memset makes a new object, just as it
 * does for the C library. The tag holds no address, and is checked before it is believed. */
#include <stdio.h>

#include "scheduler/finding.h"
#include "scheduler/mutex.h"
#include "scheduler/record.h"
#include "scheduler/region.h"
#include "scheduler/shadow.h"

enum {
    TAG_MAGIC = 0x53594e43,
    FIRST_CAPACITY = 32
};

typedef struct {
    uint32_t magic, index;
    uint64_t run;
} tag;

static sim_sync **models;
static uint32_t count, capacity;

void sim_reset_sync_objects(void) {
    count = capacity = 0;
}

static tag *tag_of(void *object, size_t size) {
    return (tag *)(void *)((char *)object + size) - 1;
}

static void make_room(void) {
    sim_sync **old = models;
    capacity = 2 * capacity + FIRST_CAPACITY;
    models = (sim_sync **)sim_new_record(capacity * sizeof(sim_sync *));
    for (uint32_t i = 0; i < count; i++)
        models[i] = old[i];
}

void *sim_sync_new(void *object, size_t size, const char *noun, size_t model_size) {
    if (count == capacity)
        make_room();
    sim_sync *sync = sim_new_record(model_size);
    *sync = (sim_sync){.address = object, .size = size, .noun = noun, .number = count + 1};
    *tag_of(object, size) = (tag){.magic = TAG_MAGIC, .index = count, .run = sim_now.number};
    models[count++] = sync;
    return sync;
}

void sim_sync_overwrite(const void *object, size_t size) {
    sim_check_address(sim_now.current, (uintptr_t)object, size, SIM_WRITE);
    sim_access(sim_now.current, (uintptr_t)object, 1, SIM_WRITE);
}

void sim_sync_touch(const sim_sync *sync) {
    sim_access(sim_now.current, (uintptr_t)sync->address, 1, SIM_USE);
}

void *sim_sync_find(void *object, size_t size) {
    sim_check_address(sim_now.current, (uintptr_t)object, size, SIM_USE);
    const tag *found = tag_of(object, size);
    if (found->magic != TAG_MAGIC || found->run != sim_now.number || found->index >= count ||
        models[found->index]->address != object)
        return NULL;
    sim_sync *sync = models[found->index];
    if (sync->destroyed && sim_now.result.found[SIM_MEMORY] != SIM_USE_AFTER_FREE)
        sim_sync_misuse(sync, "uses", ", which has been destroyed");
    if (sync->destroyed)
        sim_sync_misuse(sync, "uses", ", which has been destroyed and freed");
    return sync;
}

/* An object outside the code under test keeps its tag from an earlier run. */
bool sim_sync_is_fresh(const void *object, const void *initialiser, size_t size) {
    const size_t head = size - sizeof(tag);
    tag found;
    __real_memcpy(&found, (const char *)object + head, sizeof found);
    return memcmp(object, initialiser, found.magic == TAG_MAGIC ? head : size) == 0;
}

void sim_sync_destroy(sim_sync *sync) {
    sim_thread *self = sim_now.current;
    sim_access(self, (uintptr_t)sync->address, 1, SIM_DESTROY);
    sync->destroyed = true;
    sync->destroyer = self->id;
    sync->destroyed_at = self->site;
}

void sim_sync_name(const sim_sync *sync, char text[SIM_TEXT_SIZE]) {
    size_t size = 0;
    const char *watched = sim_watched_name((uintptr_t)sync->address, &size);
    if (watched == NULL)
        snprintf(text, SIM_TEXT_SIZE, "%s %u", sync->noun, sync->number);
    else if (size > sync->size)
        snprintf(text, SIM_TEXT_SIZE, "%s %u of %.60s", sync->noun, sync->number, watched);
    else
        snprintf(text, SIM_TEXT_SIZE, "%s", watched);
}

void sim_sync_note(const char *operation, const sim_sync *sync) {
    char name[SIM_TEXT_SIZE];
    size_t size = 0;
    sim_sync_name(sync, name);
    sim_step *step = sim_record_step(operation, name, "");
    if (step != NULL)
        step->watched = sim_watched_name((uintptr_t)sync->address, &size) != NULL;
}

void sim_sync_misuse(const sim_sync *sync, const char *does, const char *problem) {
    char name[SIM_TEXT_SIZE];
    sim_sync_name(sync, name);
    const sim_thread *self = sim_now.current;
    sim_finding *finding =
        sim_open_finding(SIM_MISUSE, "%s %s %s%s.", self->name, does, name, problem);
    sim_add_place(finding, self->id, self->site, "%s it", does);
    if (sync->destroyed)
        sim_add_place(finding, sync->destroyer, sync->destroyed_at, "destroyed it");
    const sim_mutex *mutex = (const sim_mutex *)sync;
    if (strcmp(sync->noun, "mutex") == 0 && mutex->owner != NULL)
        sim_add_place(finding, mutex->owner->id, mutex->locked_at, "locked it");
    sim_stop_with(finding);
}
