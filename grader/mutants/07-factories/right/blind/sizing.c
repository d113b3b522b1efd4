/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/factories.h>

#include <sched.h>

#include "support/todo.h"

/* Step 7 of 7. See `man 2 sched_getaffinity` and `man 3 CPU_SET`. (SIZE-2) */
int32_t ex_processor_count(void) {
    cpu_set_t sets[8192 / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof sets, sets) != 0)
        return 1;
    return CPU_COUNT_S(sizeof sets, sets);
}

static int32_t capped(double size) {
    return size >= EX_MAX_WORKERS ? EX_MAX_WORKERS : (int32_t)size;
}

/* Also step 7. The three formulas. Any int32_t and any double may be passed in. (SIZE-1) */
int32_t ex_size_for_cpu_work(int32_t processors) {
    return processors < 1 ? 0 : capped(processors + 1.0);
}

int32_t ex_size_for_io_work(int32_t processors) {
    return ex_size_for_blocking_work(processors, 0.5);
}

int32_t ex_size_for_blocking_work(int32_t processors, double blocked) {
    if (processors < 1 || !(blocked >= 0 && blocked < 1))
        return 0;
    return capped(processors / (1 - blocked) + 0.5);
}
