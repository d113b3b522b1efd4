/* What the stand-in for lab 6 has seen. Only a lab that links stand_in.c may use this. */
#ifndef LIFECYCLE_STAND_IN_H
#define LIFECYCLE_STAND_IN_H

#include <stdint.h>

/* Calls on a RUNNING pool do not matter, and are not recorded. */
typedef struct {
    uint32_t calls;
    uint32_t count, set_size, queued; /* the pool as the latest call found it */
} termination_attempts;

/* Returns the record of ex_pool_try_terminate, on any pool. Ask while no call is under way. */
termination_attempts stand_in_attempts(void);

#endif
