/* The names that records give to the kinds of finding. */
#include "scheduler/scheduler.h"

const char *sim_kind_name(sim_kind kind) {
    static const char *const names[] = {
        [SIM_NOTHING] = "nothing",
        [SIM_NOT_WRITTEN] = "not_written",
        [SIM_WRONG_RESULT] = "wrong_result",
        [SIM_DEADLOCK] = "deadlock",
        [SIM_BUSY_WAIT] = "busy_wait",
        [SIM_ENDLESS_LOOP] = "endless_loop",
        [SIM_CRASH] = "crash",
        [SIM_STACK_OVERFLOW] = "stack_overflow",
        [SIM_MISUSE] = "misuse",
        [SIM_THREAD_LEFT] = "thread_left",
        [SIM_TOO_MUCH_OUTPUT] = "too_much_output",
        [SIM_TOO_MUCH_MEMORY] = "too_much_memory",
        [SIM_TOO_MANY_THREADS] = "too_many_threads",
        [SIM_DATA_RACE] = "data_race",
        [SIM_LOCK_CYCLE] = "lock_cycle",
        [SIM_USE_AFTER_FREE] = "use_after_free",
        [SIM_BAD_FREE] = "bad_free",
        [SIM_OUT_OF_BOUNDS] = "out_of_bounds",
        [SIM_UNINITIALISED] = "uninitialised",
        [SIM_LEAK] = "leak",
    };
    return names[kind];
}
