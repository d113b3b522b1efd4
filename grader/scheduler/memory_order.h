/* What the memory order that the compiler passes to an atomic's hook asks for. */
#ifndef SCHEDULER_MEMORY_ORDER_H
#define SCHEDULER_MEMORY_ORDER_H

#include <stdbool.h>

static inline bool sim_order_acquires(int order) {
    return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE;
}

static inline bool sim_order_releases(int order) {
    return order >= __ATOMIC_RELEASE;
}

#endif
