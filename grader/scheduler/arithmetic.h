/* Undefined arithmetic that processors treat differently. A division by zero crashes on x86-64 and
 * gives 0 on arm64. A double that is too large for an int gives the least int on the one, and the
 * greatest on the other. So that code gets one verdict everywhere, the compiler checks for both,
 * and both raise SIGFPE. */
#ifndef SCHEDULER_ARITHMETIC_H
#define SCHEDULER_ARITHMETIC_H

/* What the SIGFPE that is being handled was for. Ask once. */
const char *sim_take_arithmetic_fault(void);

#endif
