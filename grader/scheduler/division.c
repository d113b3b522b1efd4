/* An integer division by zero crashes on x86-64, but on arm64 it quietly gives 0. So that a student
 * gets one verdict on both, the compiler checks each divisor, and calls this if it is zero. */
#include <signal.h>

void __ubsan_handle_divrem_overflow(const void *site, const void *dividend, const void *divisor);
void __ubsan_handle_divrem_overflow(const void *site, const void *dividend, const void *divisor) {
    (void)site, (void)dividend, (void)divisor;
    (void)raise(SIGFPE);
}
