/* To each side, a switch between fibers must look like an ordinary call. */
#include <setjmp.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <unwind.h>

#include <cmocka.h>

#include "scheduler/fiber.h"

enum {
    STACK_BYTES = 256 * 1024,
    STACK_ALIGNMENT = 16,
    VALUES = 12, /* of each type: more than there are registers that a call must keep */
    MOST_FRAMES = 8
};

static sim_fiber host, guest;
static alignas(STACK_ALIGNMENT) char stack[STACK_BYTES];

static void start_guest(void (*entry)(void), size_t stack_bytes) {
    host.thread_pointer = guest.thread_pointer = sim_thread_pointer();
    sim_fiber_prepare(&guest, stack + stack_bytes, entry);
    sim_fiber_switch(&host, &guest);
}

typedef struct {
    volatile uint64_t integers[VALUES];
    volatile double reals[VALUES];
} values;

static values of_host, of_guest;

#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)
#define LOAD(i)                                                                                    \
    const uint64_t integer##i = own->integers[i];                                                  \
    const double real##i = own->reals[i];
#define COMPARE(i) kept &= integer##i == own->integers[i] && real##i == own->reals[i];

/* An optimising compiler holds as many of the copies as it can in registers. */
__attribute__((noinline)) static int keeps_across_a_switch(const values *own, sim_fiber *from,
                                                           const sim_fiber *to) {
    EACH(LOAD)
    sim_fiber_switch(from, to);
    int kept = 1;
    EACH(COMPARE)
    return kept;
}

static int guest_kept;

static void hold_values(void) {
    guest_kept = keeps_across_a_switch(&of_guest, &guest, &host);
    keeps_across_a_switch(&of_guest, &guest, &host);
}

static void registers_survive_a_switch(void **state) {
    (void)state;
    for (uint32_t i = 0; i < VALUES; i++) {
        of_host.integers[i] = 100 + i;
        of_host.reals[i] = 200 + i;
        of_guest.integers[i] = 300 + i;
        of_guest.reals[i] = 400 + i;
    }
    start_guest(hold_values, STACK_BYTES);
    assert_true(keeps_across_a_switch(&of_host, &host, &guest));
    assert_true(guest_kept);
}

static size_t frames;
static volatile uintptr_t aligned_local;

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *frame, void *arg) {
    (void)arg;
    frames += _Unwind_GetIP(frame) != 0;
    return frames < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void look_at_the_stack(void) {
    alignas(STACK_ALIGNMENT) char local = 0;
    aligned_local = (uintptr_t)&local;
    frames = 0;
    _Unwind_Backtrace(count_frame, NULL);
    sim_fiber_switch(&guest, &host);
    __builtin_unreachable();
}

static void a_new_stack_is_aligned_and_ends_at_its_entry(void **state) {
    (void)state;
    for (size_t shortfall = 0; shortfall < STACK_ALIGNMENT; shortfall++) {
        start_guest(look_at_the_stack, STACK_BYTES - shortfall);
        assert_int_equal(aligned_local % STACK_ALIGNMENT, 0);
        assert_int_equal(frames, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(registers_survive_a_switch),
        cmocka_unit_test(a_new_stack_is_aligned_and_ends_at_its_entry)};
    return _cmocka_run_group_tests("fiber", tests, sizeof tests / sizeof *tests, NULL, NULL);
}
