#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <valgrind/memcheck.h>

#include "01-basics/basics.h"
#include "harness/harness.h"

/* Memcheck needs memory of its own for each stretch that is partly undefined. */
static void starve_memcheck(void) {
    const size_t size = (size_t)1 << 30;
    char *const area = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    setrlimit(RLIMIT_AS, &(struct rlimit){0, 0});
    for (size_t at = 0; at < size; at += 1 << 16)
        (void)VALGRIND_MAKE_MEM_UNDEFINED(area + at, 1);
}

/* VALGRIND_FAILS is "always", or "once" in each stage. */
static bool valgrind_should_fail(void) {
    const char *when = getenv("VALGRIND_FAILS");
    if (when == NULL || !RUNNING_ON_VALGRIND)
        return false;
    char mark[4096];
    snprintf(mark, sizeof mark, "%s/has-failed", getenv("TMPDIR"));
    return strcmp(when, "always") == 0 || mkdir(mark, S_IRWXU) == 0;
}

TEST(twice_doubles, .points = 40, .rule = "T-1", .hint = "twice", .claim = "Twice doubles",
     .faults = true) {
    if (getenv("OUT_OF_MEMORY") != NULL) /* as the kernel ends a process then */
        raise(SIGKILL);
    if (getenv("STARVE_MEMCHECK") != NULL && VALGRIND_GET_VBITS("", &(char){0}, 1) != 0)
        starve_memcheck();
    if (valgrind_should_fail()) /* as on a failed assertion */
        _Exit(1);
    arm_faults();
    check_equal(ex_twice(21), 42, "twice 21");
}
