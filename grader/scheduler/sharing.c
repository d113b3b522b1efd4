/* See sharing.h. */
#include "scheduler/sharing.h"

#include "scheduler/region.h"

enum {
    MARKS = SIM_CARRIER_BYTES / SIM_WORD
};

/* Never reset, so what it hands out is still zero. */
static sim_region memory = {.reserved = (size_t)SIM_MAX_THREADS * MARKS};
static bool *marks[SIM_MAX_THREADS];

/* A run that Valgrind or the recorder sees must happen only once, and a long one is too dear to
 * repeat. */
bool *sim_marks_of(uint32_t id) {
    if (sim_now.options.system_heap || sim_now.recording || sim_now.options.limit_scale > 1)
        return NULL;
    if (marks[id] == NULL)
        marks[id] = sim_region_take(&memory, MARKS * sizeof(bool));
    return marks[id];
}
