/* The thread-sanitizer hooks as real atomics that tell Helgrind what they order. Leave this file
 * out, and link with -fsanitize=thread, to use the real ThreadSanitizer instead.
 *
 * Helgrind knows nothing of C11 atomics. It takes a read-modify-write for a read, so every store
 * here is an exchange, and atomics race only with plain writes, as C says. An access and its
 * annotations happen under one hidden lock, so that no thread sees a value before its edge exists.
 * Where C11 cannot be said exactly, the error is an extra edge: a missed race, never a false one.
 */
#include <valgrind/helgrind.h>

#include "scheduler/memory_order.h"
#include "scheduler/native/native.h"

enum {
    REMEMBERED_LOADS = 32
};

static _Atomic uint32_t lock;

/* A release fence makes the thread's later stores release, and an acquire fence makes its earlier
 * loads acquire. */
static _Thread_local bool after_release_fence;
static _Thread_local const volatile void *relaxed_loads[REMEMBERED_LOADS];
static _Thread_local size_t relaxed_load_count;

static void acquire_relaxed_loads(void) {
    while (relaxed_load_count > 0) {
        const volatile void *address = relaxed_loads[--relaxed_load_count];
        ANNOTATE_HAPPENS_AFTER(address);
    }
}

static void loaded(const volatile void *address, int order) {
    if (sim_order_acquires(order)) {
        ANNOTATE_HAPPENS_AFTER(address);
        return;
    }
    for (size_t i = 0; i < relaxed_load_count; i++)
        if (relaxed_loads[i] == address)
            return;
    if (relaxed_load_count == REMEMBERED_LOADS)
        acquire_relaxed_loads();
    relaxed_loads[relaxed_load_count++] = address;
}

static void stored(const volatile void *address, int order) {
    if (sim_order_releases(order) || after_release_fence)
        ANNOTATE_HAPPENS_BEFORE(address);
}

#define HOOK(result, name, parameters)                                                             \
    result __tsan_##name parameters;                                                               \
    result __tsan_##name parameters

#define UPDATE_HOOK(bits, name, builtin)                                                           \
    HOOK(uint##bits##_t, atomic##bits##_##name,                                                    \
         (volatile uint##bits##_t * address, uint##bits##_t value, int order)) {                   \
        hidden_lock(&lock);                                                                        \
        loaded(address, order);                                                                    \
        uint##bits##_t old = builtin(address, value, __ATOMIC_SEQ_CST);                            \
        stored(address, order);                                                                    \
        hidden_unlock(&lock);                                                                      \
        return old;                                                                                \
    }

#define COMPARE_HOOK(bits, name)                                                                   \
    HOOK(int, atomic##bits##_compare_exchange_##name,                                              \
         (volatile uint##bits##_t * address, uint##bits##_t * expected, uint##bits##_t value,      \
          int order, int failure_order)) {                                                         \
        hidden_lock(&lock);                                                                        \
        bool swapped = __atomic_compare_exchange_n(address, expected, value, false,                \
                                                   __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);            \
        loaded(address, swapped ? order : failure_order);                                          \
        if (swapped)                                                                               \
            stored(address, order);                                                                \
        hidden_unlock(&lock);                                                                      \
        return swapped;                                                                            \
    }

#define ATOMIC_HOOKS(bits)                                                                         \
    HOOK(uint##bits##_t, atomic##bits##_load,                                                      \
         (const volatile uint##bits##_t *address, int order)) {                                    \
        hidden_lock(&lock);                                                                        \
        loaded(address, order);                                                                    \
        uint##bits##_t value = __atomic_load_n(address, __ATOMIC_SEQ_CST);                         \
        hidden_unlock(&lock);                                                                      \
        return value;                                                                              \
    }                                                                                              \
    HOOK(void, atomic##bits##_store,                                                               \
         (volatile uint##bits##_t * address, uint##bits##_t value, int order)) {                   \
        hidden_lock(&lock);                                                                        \
        volatile uint##bits##_t old = __atomic_exchange_n(address, value, __ATOMIC_SEQ_CST);       \
        (void)old; /* or the compiler may make a plain store of it */                              \
        stored(address, order);                                                                    \
        hidden_unlock(&lock);                                                                      \
    }                                                                                              \
    UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                               \
    UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                               \
    UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                               \
    UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                               \
    UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                                 \
    UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                                               \
    UPDATE_HOOK(bits, fetch_nand, __atomic_fetch_nand)                                             \
    COMPARE_HOOK(bits, strong)                                                                     \
    COMPARE_HOOK(bits, weak)                                                                       \
    HOOK(uint##bits##_t, atomic##bits##_compare_exchange_val,                                      \
         (volatile uint##bits##_t * address, uint##bits##_t expected, uint##bits##_t value,        \
          int order, int failure_order)) {                                                         \
        __tsan_atomic##bits##_compare_exchange_strong(address, &expected, value, order,            \
                                                      failure_order);                              \
        return expected;                                                                           \
    }

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

HOOK(void, atomic_thread_fence, (int order)) {
    if (sim_order_acquires(order))
        acquire_relaxed_loads();
    after_release_fence |= sim_order_releases(order);
}

HOOK(void, atomic_signal_fence, (int order)) {
    (void)order;
}

/* Helgrind sees plain accesses and calls for itself. */
#define IGNORED(name)                                                                              \
    HOOK(void, name, (const void *address)) {                                                      \
        (void)address;                                                                             \
    }
#define IGNORED_ACCESSES(bytes)                                                                    \
    IGNORED(read##bytes)                                                                           \
    IGNORED(write##bytes)                                                                          \
    IGNORED(unaligned_read##bytes)                                                                 \
    IGNORED(unaligned_write##bytes)

IGNORED_ACCESSES(1)
IGNORED_ACCESSES(2)
IGNORED_ACCESSES(4)
IGNORED_ACCESSES(8)
IGNORED_ACCESSES(16)
IGNORED(func_entry)

HOOK(void, init, (void)) {}
HOOK(void, func_exit, (void)) {}

HOOK(void, read_range, (const void *address, size_t size)) {
    (void)address, (void)size;
}

HOOK(void, write_range, (const void *address, size_t size)) {
    (void)address, (void)size;
}

/* Newer compilers call these in place of the C library's. */
HOOK(void *, memcpy, (void *to, const void *from, size_t size)) {
    return __builtin_memcpy(to, from, size);
}

HOOK(void *, memmove, (void *to, const void *from, size_t size)) {
    return __builtin_memmove(to, from, size);
}

HOOK(void *, memset, (void *to, int byte, size_t size)) {
    return __builtin_memset(to, byte, size);
}
