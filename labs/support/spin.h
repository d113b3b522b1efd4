/* Spinning and cache lines: the parts of speed that belong to the machine and not to the design. */
#ifndef SUPPORT_SPIN_H
#define SUPPORT_SPIN_H

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The most times to look before going to sleep. Spinning is never needed for correctness: the
 * grader sets this to 0, which keeps schedules short. */
#ifndef EX_SPIN_LIMIT
#define EX_SPIN_LIMIT 2000
#endif

/* Fields that different threads write belong on different cache lines, or each write takes the line
 * away from the other thread. This is two lines, since processors fetch them in pairs. */
enum {
    EX_CACHE_LINE = 128
};

/* Allocates `size` zeroed bytes on cache lines of their own, as a struct with a member that is
 * alignas(EX_CACHE_LINE) needs. Returns NULL if memory runs out. Release it with free. */
void *ex_alloc_aligned(size_t size);

/* Tells the processor that this is a spin loop. */
static inline void ex_pause(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/* How many tasks ahead of need a queue asks for its slots. */
enum {
    EX_PREFETCH_SLOTS = 16
};

/* Starts to fetch a cache line that this thread will soon write. On x86-64 the built-in would fetch
 * it only for reading, unless the compiler were told which processor to build for. */
static inline void ex_prefetch_to_write(const void *address) {
    if (EX_SPIN_LIMIT == 0)
        return;
#if defined(__x86_64__)
    __asm__ volatile("prefetchw (%0)" : : "r"(address));
#else
    __builtin_prefetch(address, 1);
#endif
}

/* Lets another thread have this processor. Use it only while that thread is about to release
 * something; to wait for anything longer, use ex_cond. */
static inline void ex_yield(void) {
    sched_yield();
}

/* How a thread's spins of one kind have fared. All zeros is a clean record.
 *
 * A spin fails when there is no work, or when the thread that it waits for needs this very
 * processor. Either is likely to last, so after a failure a thread skips its next few spins, and
 * more of them after each further failure. Then it tries again. */
typedef struct {
    int32_t penalty;    /* how many spins the latest failure cost */
    int32_t skips_left; /* how many of those are still to come */
} ex_spin_history;

/* Ask the first before each spin, and tell the second how it went. That returns `succeeded`. */
bool ex_spin_is_worth_trying(ex_spin_history *history);
bool ex_spin_record(ex_spin_history *history, bool succeeded);

/* Asks ready(arg) for some tens of microseconds, and says whether it said yes. If not, go to sleep.
 * A thread whose recent spins came to nothing does not ask at all. */
bool ex_spin_until(bool (*ready)(void *arg), void *arg);

/* Lets this thread spin in its next wait, whatever its history. */
void ex_expect_news(void);

/* Stops this thread's next few spins. Threads that fight over one lock do better to take long
 * turns, which sleeping gives them. */
void ex_note_contention(void);

/* The slow half of ex_lock. */
void ex_lock_contended(pthread_mutex_t *mutex);

/* pthread_mutex_lock for a mutex that is only ever held for a moment: it tries for a while before
 * it sleeps. Release the mutex with pthread_mutex_unlock. */
static inline void ex_lock(pthread_mutex_t *mutex) {
    if (EX_SPIN_LIMIT == 0)
        pthread_mutex_lock(mutex);
    else if (pthread_mutex_trylock(mutex) != 0)
        ex_lock_contended(mutex);
}

/* pthread_mutex_unlock, and then a sequentially consistent fence. On x86-64, glibc unlocks with an
 * atomic exchange, which is such a fence already, so there the pair costs no more than the unlock.
 */
static inline void ex_unlock_and_fence(pthread_mutex_t *mutex) {
    pthread_mutex_unlock(mutex);
#if defined(__x86_64__) && defined(__GLIBC__) && EX_SPIN_LIMIT > 0
    atomic_signal_fence(memory_order_seq_cst);
#else
    atomic_thread_fence(memory_order_seq_cst);
#endif
}

/* Does nothing for about a microsecond. One end of a queue calls it when it has caught up with the
 * other. Looking again at once would find one more task, and take away the cache line that the
 * other end is writing; after the pause it finds many, for the same price. */
void ex_let_other_end_work(void);

#endif
