/* The calls that -fsanitize=thread puts before each plain access, and the memory functions. */
#include "scheduler/dispatch.h"
#include "scheduler/record.h"
#include "scheduler/shadow.h"
#include "scheduler/sharing.h"

SIM_WRAPS(memmove);

/* In race-free code a switch at a plain access changes nothing. In racy code it turns the race into
 * the lost update that it really is, so some seeds switch before writes, and after a race has been
 * found, before reads too. */
static inline bool may_switch(const sim_thread *self, uintptr_t address, sim_access_kind kind) {
    return sim_now.fine_grained &&
           (kind == SIM_WRITE || sim_now.result.found[SIM_RACE] != SIM_NOTHING) &&
           !sim_is_own(self, address);
}

static void follow(const sim_thread *self, uintptr_t address, size_t size, sim_access_kind kind) {
    if (sim_now.recording)
        sim_record_plain_access(address, kind == SIM_WRITE);
    sim_access(self, address, size, kind);
}

static void plain(const sim_thread *self, const void *address, size_t size, sim_access_kind kind) {
    if (self == NULL)
        return;
    if (may_switch(self, (uintptr_t)address, kind))
        sim_fine_point(address);
    follow(self, (uintptr_t)address, size, kind);
}

static inline bool cannot_matter(const sim_thread *self, uintptr_t address, size_t size) {
    if (sim_now.unfollowed)
        return sim_is_own(self, address);
    return sim_is_private(self, address) && size <= SIM_WORD - address % SIM_WORD;
}

__attribute__((noinline)) static void enter_plain(const void *address, size_t size,
                                                  sim_access_kind kind, uintptr_t return_address,
                                                  uintptr_t stack_pointer) {
    plain(sim_enter(return_address, stack_pointer), address, size, kind);
}

/* A run makes thousands of these calls. Unless this one is recorded, checked or a scheduling point,
 * nobody will ask where it came from, and it needs nothing of sim_enter but its number. */
static inline void hook(const void *address, size_t size, sim_access_kind kind,
                        uintptr_t return_address, uintptr_t stack_pointer) {
    sim_thread *self = sim_now.current;
    if (self == NULL || sim_now.recording || (sim_now.site + 1) % SIM_CALLS_PER_CHECK == 0 ||
        may_switch(self, (uintptr_t)address, kind)) {
        enter_plain(address, size, kind, return_address, stack_pointer);
        return;
    }
    self->site = ++sim_now.site;
    if (!cannot_matter(self, (uintptr_t)address, size))
        sim_access(self, (uintptr_t)address, size, kind);
}

#define ACCESS_HOOK(name, size, kind)                                                              \
    void name(const void *address);                                                                \
    void name(const void *address) {                                                               \
        hook(address, size, kind, SIM_CALLER);                                                     \
    }

#define ACCESS_HOOKS(size)                                                                         \
    ACCESS_HOOK(__tsan_read##size, size, SIM_READ)                                                 \
    ACCESS_HOOK(__tsan_write##size, size, SIM_WRITE)                                               \
    ACCESS_HOOK(__tsan_unaligned_read##size, size, SIM_READ)                                       \
    ACCESS_HOOK(__tsan_unaligned_write##size, size, SIM_WRITE)

ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

void __tsan_read_range(const void *address, size_t size);
void __tsan_read_range(const void *address, size_t size) {
    hook(address, size, SIM_READ, SIM_CALLER);
}

void __tsan_write_range(const void *address, size_t size);
void __tsan_write_range(const void *address, size_t size) {
    hook(address, size, SIM_WRITE, SIM_CALLER);
}

/* We and the harness call the memory functions too, and those calls are not accesses. */
#define ENTER_FROM_SUBJECT()                                                                       \
    (sim_is_subject_code((uintptr_t)__builtin_return_address(0)) ? SIM_ENTER() : NULL)

static void *copy(const sim_thread *self, void *to, const void *from, size_t size) {
    plain(self, to, size, SIM_WRITE);
    if (self != NULL)
        follow(self, (uintptr_t)from, size, SIM_READ);
    return __real_memmove(to, from, size);
}

void *__wrap_memcpy(void *to, const void *from, size_t size) {
    return copy(ENTER_FROM_SUBJECT(), to, from, size);
}

void *__wrap_memmove(void *to, const void *from, size_t size) {
    return copy(ENTER_FROM_SUBJECT(), to, from, size);
}

void *__wrap_memset(void *to, int byte, size_t size) {
    plain(ENTER_FROM_SUBJECT(), to, size, SIM_WRITE);
    return __real_memset(to, byte, size);
}

/* Newer versions of clang call these for a struct's copy. */
void *__tsan_memcpy(void *to, const void *from, size_t size)
    __attribute__((nonnull, alias("__wrap_memcpy")));
void *__tsan_memmove(void *to, const void *from, size_t size)
    __attribute__((nonnull, alias("__wrap_memmove")));
void *__tsan_memset(void *to, int byte, size_t size)
    __attribute__((nonnull, alias("__wrap_memset")));

/* Stacks come from the unwinder, and only when they are wanted. */
void __tsan_init(void);
void __tsan_init(void) {}

void __tsan_func_entry(const void *caller);
void __tsan_func_entry(const void *caller) {
    if (__builtin_expect(sim_now.recording, false))
        sim_record_call((uintptr_t)__builtin_return_address(0), (uintptr_t)caller);
}

void __tsan_func_exit(void);
void __tsan_func_exit(void) {}
