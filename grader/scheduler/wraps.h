/* How we take over a call of the C library. The linker is told to in link.flags. */
#ifndef SCHEDULER_WRAPS_H
#define SCHEDULER_WRAPS_H

/* Declares the linker's two names for the call: ours, and the C library's. */
#define SIM_WRAPS(name) extern __typeof__(name) __wrap_##name, __real_##name

#endif
