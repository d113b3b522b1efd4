/* Counts the bytes in use, for sim_heap_bytes. Under Valgrind a block's usable size is exact. */
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "scheduler/native/native.h"

SIM_WRAPS(malloc);
SIM_WRAPS(calloc);
SIM_WRAPS(realloc);
SIM_WRAPS(aligned_alloc);
SIM_WRAPS(posix_memalign);
SIM_WRAPS(strdup);
SIM_WRAPS(free);

static atomic_size_t in_use;

static size_t counted_size(void *block) {
    return native_self != NULL && block != NULL ? malloc_usable_size(block) : 0;
}

/* No fault is injected here, so a modest request fails only on a machine that is short of memory.
 */
static void *count(void *block, size_t size) {
    if (block == NULL && size > 0 && size <= MODEST_BYTES && in_use <= MODEST_BYTES)
        sim_die("allocate memory");
    atomic_fetch_add(&in_use, counted_size(block));
    return block;
}

size_t sim_heap_bytes(void) {
    return in_use;
}

void *__wrap_malloc(size_t size) {
    return count(__real_malloc(size), size);
}

void *__wrap_calloc(size_t number, size_t size) {
    size_t total = 0;
    return count(__real_calloc(number, size),
                 __builtin_mul_overflow(number, size, &total) ? SIZE_MAX : total);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    const bool valid = __builtin_popcountl(alignment) == 1 && alignment <= MODEST_BYTES;
    return count(__real_aligned_alloc(alignment, size), valid ? size : SIZE_MAX);
}

char *__wrap_strdup(const char *text) {
    return count(__real_strdup(text), strlen(text) + 1);
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
    int error = __real_posix_memalign(block, alignment, size);
    if (error == 0 || (error == ENOMEM && alignment <= MODEST_BYTES))
        count(error == 0 ? *block : NULL, size);
    return error;
}

void *__wrap_realloc(void *block, size_t size) {
    size_t before = counted_size(block);
    void *moved = __real_realloc(block, size);
    if (moved != NULL || size == 0)
        atomic_fetch_sub(&in_use, before);
    return count(moved, size);
}

void __wrap_free(void *block) {
    atomic_fetch_sub(&in_use, counted_size(block));
    __real_free(block);
}
