/* See arithmetic.h. */
#include "scheduler/arithmetic.h"

#include <signal.h>

static volatile sig_atomic_t converting;

const char *sim_take_arithmetic_fault(void) {
    const char *fault = converting ? "a floating-point number is converted to an integer type that "
                                     "cannot hold it"
                                   : "division by zero";
    converting = 0;
    return fault;
}

void __ubsan_handle_divrem_overflow(const void *site, const void *dividend, const void *divisor);
void __ubsan_handle_divrem_overflow(const void *site, const void *dividend, const void *divisor) {
    (void)site, (void)dividend, (void)divisor;
    (void)raise(SIGFPE);
}

void __ubsan_handle_float_cast_overflow(const void *site, const void *value);
void __ubsan_handle_float_cast_overflow(const void *site, const void *value) {
    (void)site, (void)value;
    converting = 1;
    (void)raise(SIGFPE);
}
