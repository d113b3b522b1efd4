/* The calls that -fsanitize=thread puts in place of each atomic operation. Each is a scheduling
 * point, and orders exactly what its memory order says that it does (C11 5.1.2.4 and 7.17.4). */
#include "scheduler/choice.h"
#include "scheduler/dispatch.h"
#include "scheduler/memory_order.h"
#include "scheduler/record.h"
#include "scheduler/weak_memory.h"

typedef enum {
    EXCHANGE,
    ADD,
    SUBTRACT,
    AND,
    OR,
    XOR,
    NAND
} operation;

/* One call. `self` is null outside a run, where there is only one thread. */
typedef struct {
    sim_thread *self;
    void *address;
    size_t size;
    int order;
} call;

static inline uint64_t peek(const call *at) {
    switch (at->size) {
    case sizeof(uint8_t):
        return *(const uint8_t *)at->address;
    case sizeof(uint16_t):
        return *(const uint16_t *)at->address;
    case sizeof(uint32_t):
        return *(const uint32_t *)at->address;
    default:
        return *(const uint64_t *)at->address;
    }
}

static inline void poke(const call *at, uint64_t value) {
    switch (at->size) {
    case sizeof(uint8_t):
        *(uint8_t *)at->address = (uint8_t)value;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)at->address = (uint16_t)value;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)at->address = (uint32_t)value;
        break;
    default:
        *(uint64_t *)at->address = value;
    }
}

static void note(const call *at, const char *what, uint64_t value, bool stale) {
    if (sim_now.recording)
        sim_record_atomic_step(what, (uintptr_t)at->address, at->size, value, stale);
}

static sim_atomic *begin(const call *at) {
    sim_point(at->address);
    return sim_atomic_at((uintptr_t)at->address);
}

static void observe(sim_thread *self, const sim_clock *released, int order) {
    sim_clock_join(sim_order_acquires(order) ? &self->clock : &self->observed, released);
}

static uint64_t read_value(const call *at, sim_atomic *atomic, const char *what,
                           bool may_be_stale) {
    const sim_stored *stale = NULL;
    if (sim_now.options.weak_memory)
        stale =
            sim_load_from_history(at->self, atomic, may_be_stale, at->order == __ATOMIC_SEQ_CST);
    const uint64_t value = stale == NULL ? peek(at) : stale->value;
    observe(at->self, stale == NULL ? &atomic->released : &stale->released, at->order);
    note(at, stale == NULL ? what : "old-load", value, stale != NULL);
    sim_access(at->self, (uintptr_t)at->address, at->size, SIM_ATOMIC_READ);
    return value;
}

/* An update continues a release sequence. So does a store, if it is by the thread that began it. */
static void write_value(const call *at, sim_atomic *atomic, uint64_t value, bool update) {
    sim_thread *self = at->self;
    if (sim_now.options.weak_memory)
        sim_begin_history(atomic, peek(at));
    if (update)
        observe(self, &atomic->released, at->order);
    sim_check_address(self, (uintptr_t)at->address, at->size, SIM_ATOMIC_WRITE);
    poke(at, value);
    note(at, update ? "update" : "store", peek(at), false);
    sim_access(self, (uintptr_t)at->address, at->size, SIM_ATOMIC_WRITE);
    if (!update && atomic->releaser != self->id)
        atomic->released.size = 0;
    sim_clock_join(&atomic->released, sim_order_releases(at->order) ? &self->clock : &self->fenced);
    if (!update || sim_order_releases(at->order))
        atomic->releaser = self->id;
    if (sim_now.options.weak_memory)
        sim_add_to_history(self, atomic, peek(at), at->order == __ATOMIC_SEQ_CST);
    if (sim_order_releases(at->order))
        self->clock.epochs[self->id]++;
}

/* The harness watches through relaxed loads of its own, and those must be true. */
static uint64_t load(const call *at) {
    if (at->self == NULL)
        return peek(at);
    const bool may_be_stale = sim_is_subject_code(at->self->return_address);
    return read_value(at, begin(at), "load", may_be_stale);
}

static void store(const call *at, uint64_t value) {
    if (at->self == NULL)
        poke(at, value);
    else
        write_value(at, begin(at), value, false);
}

static uint64_t apply(operation how, uint64_t old, uint64_t operand) {
    switch (how) {
    case ADD:
        return old + operand;
    case SUBTRACT:
        return old - operand;
    case AND:
        return old & operand;
    case OR:
        return old | operand;
    case XOR:
        return old ^ operand;
    case NAND:
        return ~(old & operand);
    default:
        return operand;
    }
}

static uint64_t update(const call *at, operation how, uint64_t operand) {
    sim_atomic *atomic = at->self == NULL ? NULL : begin(at);
    const uint64_t old = peek(at);
    if (atomic == NULL)
        poke(at, apply(how, old, operand));
    else
        write_value(at, atomic, apply(how, old, operand), true);
    return old;
}

static bool fails_for_nothing(void) {
    sim_now.result.choices++;
    return sim_ask(SIM_WEAK_EXCHANGE_FAILS, sim_mishap_is_due(SIM_WEAK_EXCHANGE_FAILS)) != 0;
}

/* Leaves the value that it found in *expected. */
static bool compare_exchange(call *at, uint64_t *expected, uint64_t desired, int failure_order,
                             bool weak) {
    sim_atomic *atomic = at->self == NULL ? NULL : begin(at);
    const bool equal = peek(at) == *expected;
    *expected = peek(at);
    if (atomic == NULL) {
        poke(at, equal ? desired : *expected);
        return equal;
    }
    if (equal && !(weak && fails_for_nothing())) {
        write_value(at, atomic, desired, true);
        return true;
    }
    at->order = failure_order;
    read_value(at, atomic, equal ? "spurious-cas" : "cas-failed", false);
    return false;
}

void __tsan_atomic_thread_fence(int order);
void __tsan_atomic_thread_fence(int order) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return;
    sim_point(NULL);
    if (sim_now.recording)
        sim_record_step("fence", "", "");
    if (sim_order_acquires(order))
        sim_clock_join(&self->clock, &self->observed);
    if (sim_order_releases(order))
        sim_release(self, &self->fenced);
    if (order == __ATOMIC_SEQ_CST && sim_now.options.weak_memory)
        sim_seq_cst_fence(self);
}

void __tsan_atomic_signal_fence(int order);
void __tsan_atomic_signal_fence(int order) {
    (void)order;
}

#define CALL(bits) (&(call){SIM_ENTER(), address, (bits) / 8, order})
#define WORD(bits) uint##bits##_t
#define HOOK(result, bits, name, ...)                                                              \
    result __tsan_atomic##bits##_##name(void *address, __VA_ARGS__);                               \
    result __tsan_atomic##bits##_##name(void *address, __VA_ARGS__)

#define UPDATE_HOOK(bits, name, how)                                                               \
    HOOK(WORD(bits), bits, name, WORD(bits) operand, int order) {                                  \
        return (WORD(bits))update(CALL(bits), how, operand);                                       \
    }

#define EXCHANGE_HOOK(bits, name, weak)                                                            \
    HOOK(int, bits, name, WORD(bits) * expected, WORD(bits) desired, int order, int failure) {     \
        uint64_t found = *expected;                                                                \
        if (compare_exchange(CALL(bits), &found, desired, failure, weak))                          \
            return true;                                                                           \
        *expected = (WORD(bits))found;                                                             \
        return false;                                                                              \
    }

/* clang uses only the last of these, for weak and strong exchanges alike. */
#define HOOKS(bits)                                                                                \
    HOOK(WORD(bits), bits, load, int order) {                                                      \
        return (WORD(bits))load(CALL(bits));                                                       \
    }                                                                                              \
    HOOK(void, bits, store, WORD(bits) value, int order) {                                         \
        store(CALL(bits), value);                                                                  \
    }                                                                                              \
    UPDATE_HOOK(bits, exchange, EXCHANGE)                                                          \
    UPDATE_HOOK(bits, fetch_add, ADD)                                                              \
    UPDATE_HOOK(bits, fetch_sub, SUBTRACT)                                                         \
    UPDATE_HOOK(bits, fetch_and, AND)                                                              \
    UPDATE_HOOK(bits, fetch_or, OR)                                                                \
    UPDATE_HOOK(bits, fetch_xor, XOR)                                                              \
    UPDATE_HOOK(bits, fetch_nand, NAND)                                                            \
    EXCHANGE_HOOK(bits, compare_exchange_strong, false)                                            \
    EXCHANGE_HOOK(bits, compare_exchange_weak, true)                                               \
    HOOK(WORD(bits), bits, compare_exchange_val, WORD(bits) expected, WORD(bits) desired,          \
         int order, int failure) {                                                                 \
        uint64_t found = expected;                                                                 \
        compare_exchange(CALL(bits), &found, desired, failure, false);                             \
        return (WORD(bits))found;                                                                  \
    }

HOOKS(8)
HOOKS(16)
HOOKS(32)
HOOKS(64)
