/* The compiler, and the flags for each kind of code. Honours CC and PKG_CONFIG. */
#ifndef COMMON_TOOLCHAIN_H
#define COMMON_TOOLCHAIN_H

#include "common/text.h"

typedef enum {
    CODE_PART,    /* a student's: instrumented, and no warning is an error */
    CODE_TEST,    /* tests, fixtures and stand-ins: instrumented */
    CODE_SUPPORT, /* labs/support: instrumented and optimised */
    CODE_RUNTIME, /* the harness and the scheduler: plain */
    CODE_KINDS
} code_kind;

typedef struct {
    words compiler;
    const char *version;  /* for people: "cc 12.2.0" */
    const char *identity; /* differs if the compiler or a library does */
    words flags[CODE_KINDS];
    words libraries;
} toolchain;

const toolchain *toolchain_get(void);

/* The program that an environment variable names, perhaps with arguments, or else `usual`. */
words toolchain_program(const char *variable, const char *usual);

#endif
