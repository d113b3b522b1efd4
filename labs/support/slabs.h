/* Memory for very many objects of one size, in slabs of 2 MiB.
 *
 * Fresh memory from malloc costs a page fault for every 4 KiB, which is a third of the time that it
 * takes to set a million timers. A slab asks Linux for one huge page instead. It is freed when its
 * last cell is, except that one empty slab is kept. So use it only for thousands of objects. */
#ifndef SUPPORT_SLABS_H
#define SUPPORT_SLABS_H

#include <pthread.h>
#include <stddef.h>

enum {
    EX_SLAB_BYTES = 2 * 1024 * 1024
};

typedef struct ex_slab ex_slab;

typedef struct {
    size_t cell_size; /* the sizeof a struct that holds a pointer, and is much less than a slab */

    pthread_mutex_t lock; /* guards all below, and the slabs */
    ex_slab *open;        /* a list of those that have both used cells and room */
    ex_slab *spare;       /* an empty one, or NULL */
} ex_slabs;

#define EX_SLABS_OF(type)                                                                          \
    { .cell_size = sizeof(type), .lock = PTHREAD_MUTEX_INITIALIZER }

/* Like malloc and free, for one cell. Any thread may call them. */
void *ex_slabs_take(ex_slabs *slabs);
void ex_slabs_give_back(ex_slabs *slabs, void *memory);

#endif
