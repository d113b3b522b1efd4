/* See region.h. */
#include "scheduler/region.h"

#include <sys/mman.h>

#include "scheduler/finding.h"

enum {
    OPENING_STEP = 256 * 1024
};

sim_region sim_records = {.reserved = (size_t)1 << 30};

char *sim_reserve(size_t size) {
    void *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        sim_die("reserve address space");
    return start;
}

void sim_open_pages(char *start, size_t size) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED;
    if (mmap(start, size, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED)
        sim_die("map memory");
}

void sim_region_grow(sim_region *region, size_t size) {
    if (size > region->reserved - region->used)
        sim_stop(SIM_TOO_MUCH_MEMORY, "The code keeps using new memory, without end.");
    if (region->base == NULL)
        region->base = sim_reserve(region->reserved);
    const size_t wanted = sim_round_up(region->used + size, OPENING_STEP);
    sim_open_pages(region->base + region->opened, wanted - region->opened);
    region->opened = wanted;
}

void sim_forget_records(bool wipe) {
    if (wipe && sim_records.used > 0)
        memset(sim_records.base, 0, sim_records.used);
    sim_records.used = 0;
}
