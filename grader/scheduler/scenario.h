/* What a scenario may ask of the scheduler from inside a run. Any of its threads may call these.
 *
 * Only sim_raise orders memory, so the rest cannot hide a data race. The scheduler implements them
 * all; native/ implements them on free-running threads, for Helgrind. */
#ifndef SCHEDULER_SCENARIO_H
#define SCHEDULER_SCENARIO_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Waits until every other thread is blocked or gone. The clock stands still meanwhile. */
void sim_settle(void);

/* Moves the clock on by `ns`. Settles first, after each deadline on the way, and at the end. */
void sim_advance(int64_t ns);

/* Moves the clock on by `ns` and returns at once: the waits that this ends race with the caller. */
void sim_jump(int64_t ns);

/* A point at which another thread may be run. */
void sim_preempt(void);

/* sim_await blocks until sim_raise has set `flag`. Raising happens before the waits that it ends.
 * Unlike a latch made from a mutex, nothing is ordered from a waiter to any other thread. */
void sim_raise(atomic_bool *flag);
void sim_await(const atomic_bool *flag);

/* Names the calling thread in traces. pthread_setname_np does the same. */
void sim_name_thread(const char *name);

/* Shows the `size` bytes at `address` in traces, as `name`, until they are freed. `format` writes
 * their value as text. It may read memory, but must not lock, wait or allocate. With no `format`,
 * this only names the object, as suits a mutex. */
typedef void sim_formatter(const void *address, char *text, size_t capacity);
void sim_watch(const void *address, size_t size, const char *name, sim_formatter *format);

/* Counts allocations and thread creations towards sim_options.fail_at, or stops counting. */
void sim_arm_faults(bool armed);
bool sim_fault_fired(void);

/* While it is withheld, every allocation fails, in any stage but Helgrind's. */
void sim_withhold_memory(bool withheld);

uint32_t sim_locks_held(void);   /* mutexes that the calling thread holds */
uint32_t sim_live_threads(void); /* threads started and not yet ended, the first one included */
size_t sim_heap_bytes(void);     /* bytes allocated in this run and not yet freed */
uint64_t sim_work_done(void);    /* basic blocks run so far: a measure of cost that ignores load */
const char *sim_output(void);    /* what this run has printed, on either stream */

/* End the run with a finding of kind SIM_WRONG_RESULT or SIM_NOT_WRITTEN at the caller's stack. */
_Noreturn void sim_fail(const char *message);
_Noreturn void sim_not_written(void);

#endif
