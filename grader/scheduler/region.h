/* Memory that is handed out by moving a pointer, and taken back all at once when a run ends. That
 * is what makes a reset cheap. Pages are opened as they are needed, so an unused reserve costs
 * nothing, even under Valgrind. */
#ifndef SCHEDULER_REGION_H
#define SCHEDULER_REGION_H

#include "scheduler/die.h"
#include "scheduler/run.h"

typedef struct {
    size_t reserved;
    char *base;
    size_t opened, used;
} sim_region;

char *sim_reserve(size_t size); /* address space that cannot yet be read or written */
void sim_open_pages(char *start, size_t size);

void sim_region_grow(sim_region *region, size_t size);

/* The next `size` bytes, holding whatever they held before. Ends the run if there are none. */
static inline void *sim_region_take(sim_region *region, size_t size) {
    if (size > region->opened - region->used)
        sim_region_grow(region, size);
    char *start = region->base + region->used;
    region->used += size;
    return start;
}

extern sim_region sim_records;

/* Zeroed memory for the scheduler's own records. It lasts until sim_forget_records. */
static inline void *sim_new_record(size_t size) {
    return memset(sim_region_take(&sim_records, sim_round_up(size, sizeof(void *))), 0, size);
}

void sim_forget_records(bool wipe);

#endif
