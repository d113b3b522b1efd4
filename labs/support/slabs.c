/* A slab starts at a multiple of its size, so a cell's address says which slab it is in. */
#include "support/slabs.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "support/spin.h"

typedef struct free_cell {
    struct free_cell *next;
} free_cell;

struct ex_slab {
    ex_slab *next, *previous; /* while it is open */
    size_t used;              /* cells that are taken */
    free_cell *freed;         /* with none here, the cells in use are the first `used` */
    alignas(max_align_t) char cells[];
};

static bool is_full(const ex_slabs *slabs, const ex_slab *slab) {
    return (slab->used + 1) * slabs->cell_size > EX_SLAB_BYTES - sizeof *slab;
}

static void open_locked(ex_slabs *slabs, ex_slab *slab) {
    slab->previous = NULL;
    slab->next = slabs->open;
    if (slab->next != NULL)
        slab->next->previous = slab;
    slabs->open = slab;
}

static void close_locked(ex_slabs *slabs, const ex_slab *slab) {
    *(slab->previous != NULL ? &slab->previous->next : &slabs->open) = slab->next;
    if (slab->next != NULL)
        slab->next->previous = slab->previous;
}

static bool open_another_locked(ex_slabs *slabs) {
    ex_slab *slab = slabs->spare;
    slabs->spare = NULL;
    if (slab == NULL) {
        slab = aligned_alloc(EX_SLAB_BYTES, EX_SLAB_BYTES);
        if (slab == NULL)
            return false;
        (void)madvise(slab, EX_SLAB_BYTES, MADV_HUGEPAGE); /* ordinary pages will do too */
    }
    slab->used = 0;
    slab->freed = NULL;
    open_locked(slabs, slab);
    return true;
}

static void *take_locked(ex_slabs *slabs, ex_slab *slab) {
    void *memory = slab->freed;
    if (memory != NULL)
        slab->freed = slab->freed->next;
    else
        memory = slab->cells + slab->used * slabs->cell_size;
    slab->used++;
    if (is_full(slabs, slab))
        close_locked(slabs, slab);
    return memory;
}

void *ex_slabs_take(ex_slabs *slabs) {
    void *memory = NULL;
    ex_lock(&slabs->lock);
    if (slabs->open != NULL || open_another_locked(slabs))
        memory = take_locked(slabs, slabs->open);
    pthread_mutex_unlock(&slabs->lock);
    return memory;
}

void ex_slabs_give_back(ex_slabs *slabs, void *memory) {
    ex_slab *const slab = (void *)((char *)memory - (uintptr_t)memory % EX_SLAB_BYTES);
    free_cell *const cell = memory;
    ex_slab *surplus = NULL;
    ex_lock(&slabs->lock);
    if (is_full(slabs, slab))
        open_locked(slabs, slab);
    cell->next = slab->freed;
    slab->freed = cell;
    /* With no spare, a count that hovers at a slab's edge would make and free one each time. */
    if (--slab->used == 0) {
        close_locked(slabs, slab);
        surplus = slabs->spare;
        slabs->spare = slab;
    }
    pthread_mutex_unlock(&slabs->lock);
    free(surplus);
}
