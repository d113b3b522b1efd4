/* See heap.h. With sim_options.system_heap the blocks come from the real malloc, and Valgrind does
 * the checking. They are still listed here, for their sizes. */
#include "scheduler/heap.h"

#include <errno.h>
#include <stdlib.h>

#include "scheduler/dispatch.h"
#include "scheduler/finding.h"
#include "scheduler/record.h"
#include "scheduler/scenario.h"

SIM_WRAPS(malloc);
SIM_WRAPS(calloc);
SIM_WRAPS(realloc);
SIM_WRAPS(aligned_alloc);
SIM_WRAPS(posix_memalign);
SIM_WRAPS(strdup);
SIM_WRAPS(free);

enum {
    MEGABYTE = 1024 * 1024,
    LIVE_LIMIT = 64 * MEGABYTE,
    /* Freed blocks count too. A run must meet this before a small container runs out of memory. */
    HEAP_LIMIT = 256 * MEGABYTE,
    GAP = 48, /* on each side of a block */
    LEAKS_SHOWN = 3
};

typedef struct {
    char *start;
    size_t size;
    uint32_t allocator, freer;
    sim_site allocated_at, freed_at; /* the second is 0 while it lives */
    uintptr_t caller;
} block;

sim_region sim_heap = {.reserved = HEAP_LIMIT};
sim_region sim_heap_map = {.reserved = HEAP_LIMIT / SIM_GRANULE};
static sim_region block_list = {.reserved = HEAP_LIMIT / 4};
static size_t block_count, live_count, live_bytes;

static block *blocks(void) {
    return (block *)(void *)block_list.base;
}

size_t sim_heap_bytes(void) {
    return live_bytes;
}

void sim_reset_heap(void) {
    if (sim_now.options.system_heap && block_count > 0) {
        /* A run that was cut short has not leaked what it had no chance to free. */
        for (size_t i = 0; i < block_count; i++)
            if (blocks()[i].freed_at == 0 && sim_now.result.found[SIM_BEHAVIOUR] != SIM_NOTHING)
                __real_free(blocks()[i].start);
        memset(block_list.base, 0, block_list.used);
    }
    sim_heap.used = sim_heap_map.used = block_list.used = 0;
    block_count = live_count = live_bytes = 0;
}

static void mark(const block *marked, bool live) {
    char *granule = sim_heap_map.base + (marked->start - sim_heap.base) / SIM_GRANULE;
    __real_memset(granule, live ? SIM_GRANULE : 0, marked->size / SIM_GRANULE);
    granule[marked->size / SIM_GRANULE] = (char)(live ? marked->size % SIM_GRANULE : 0);
}

static char *carve(size_t size, size_t alignment) {
    const size_t span = GAP + alignment + sim_round_up(size, SIM_GRANULE) + GAP;
    char *start = __real_memset(sim_region_take(&sim_heap, span), SIM_JUNK, span);
    __real_memset(sim_region_take(&sim_heap_map, span / SIM_GRANULE), 0, span / SIM_GRANULE);
    return start + (sim_round_up((uintptr_t)start + GAP, alignment) - (uintptr_t)start);
}

/* C allows an aligned block of no bytes, but only older versions of Memcheck do. */
static char *borrow(size_t size, size_t alignment) {
    void *start = NULL;
    if (alignment == SIM_GRANULE)
        start = __real_malloc(size);
    else if (__real_posix_memalign(&start, alignment, size > 0 ? size : 1) != 0)
        start = NULL;
    if (start == NULL)
        sim_die("allocate memory");
    return start;
}

/* One absurd request fails, as it would anywhere. Many modest ones are a finding. */
static void *allocate(const sim_thread *self, size_t size, size_t alignment) {
    if (sim_now.memory_withheld || sim_fault_strikes("malloc") || size > LIVE_LIMIT ||
        alignment > LIVE_LIMIT) {
        errno = ENOMEM;
        return NULL;
    }
    if (live_bytes + size > LIVE_LIMIT)
        sim_stop(SIM_TOO_MUCH_MEMORY, "The code allocates without end: over %d MB is in use.",
                 LIVE_LIMIT / MEGABYTE);
    alignment = alignment < SIM_GRANULE ? SIM_GRANULE : alignment;
    const bool real = sim_now.options.system_heap;
    block *made = sim_region_take(&block_list, sizeof *made);
    *made = (block){.start = real ? borrow(size, alignment) : carve(size, alignment),
                    .size = size,
                    .allocator = self->id,
                    .allocated_at = self->site,
                    .caller = self->return_address};
    if (!real)
        mark(made, true);
    block_count++;
    live_count++;
    live_bytes += size;
    if (sim_now.recording)
        sim_record_block_step("alloc", block_count, size);
    return made->start;
}

/* The last of our own blocks that starts at or below `address`, or else the first. */
static block *block_near(uintptr_t address) {
    size_t low = 0;
    for (size_t high = block_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if ((uintptr_t)blocks()[middle].start <= address)
            low = middle;
        else
            high = middle;
    }
    return block_count == 0 ? NULL : &blocks()[low];
}

static block *block_at(const void *start) {
    if (!sim_now.options.system_heap) {
        block *near = block_near((uintptr_t)start);
        return near != NULL && near->start == start ? near : NULL;
    }
    for (size_t i = block_count; i-- > 0;)
        if (blocks()[i].start == start)
            return &blocks()[i];
    return NULL;
}

static void close_with_history(sim_finding *finding, const char *verb, const block *subject) {
    if (finding == NULL)
        return;
    sim_add_here(finding, verb);
    if (subject != NULL && subject->freed_at != 0)
        sim_add_place(finding, subject->freer, subject->freed_at, "freed it");
    if (subject != NULL)
        sim_add_place(finding, subject->allocator, subject->allocated_at, "allocated it");
    sim_close_finding(finding);
}

bool sim_report_heap_access(uintptr_t address, size_t size, sim_access_kind kind) {
    if (sim_now.result.found[SIM_MEMORY] != SIM_NOTHING)
        return false;
    const block *near = block_near(address + GAP);
    const ptrdiff_t offset = near == NULL ? 0 : (ptrdiff_t)(address - (uintptr_t)near->start);
    sim_finding *finding = NULL;
    if (near == NULL || (near->freed_at != 0 && (size_t)offset < near->size))
        finding = sim_open_finding(SIM_USE_AFTER_FREE, "Use after free.");
    else
        finding = sim_open_finding(SIM_OUT_OF_BOUNDS,
                                   "Out of bounds: %zu bytes at offset %td of a block of %zu.",
                                   size, offset, near->size);
    close_with_history(finding, sim_access_verb(kind), near);
    return false;
}

/* The live block that starts at `start`, or null after a finding. */
static block *block_to_free(const void *start) {
    block *found = block_at(start);
    if (found != NULL && found->freed_at == 0)
        return found;
    const char *problem = found != NULL ? "The same block is freed twice."
                                        : "A pointer that did not come from malloc is freed.";
    close_with_history(sim_open_finding(SIM_BAD_FREE, "%s", problem), "frees", found);
    return NULL;
}

static void release(const sim_thread *self, block *freed) {
    if (sim_now.recording)
        sim_record_block_step("free", (size_t)(freed - blocks()) + 1, freed->size);
    sim_check_free(self, (uintptr_t)freed->start, freed->size);
    if (sim_now.recording)
        sim_unwatch((uintptr_t)freed->start, freed->size);
    freed->freer = self->id;
    freed->freed_at = self->site;
    live_count--;
    live_bytes -= freed->size;
    if (sim_now.options.system_heap)
        __real_free(freed->start);
    else
        mark(freed, false);
}

void sim_check_leaks(void) {
    if (live_count == 0 || sim_now.options.system_heap)
        return;
    sim_finding *finding =
        sim_open_finding(SIM_LEAK, "Leak: %zu bytes, in %zu block%s, are never freed.", live_bytes,
                         live_count, live_count == 1 ? "" : "s");
    if (finding == NULL)
        return;
    uintptr_t last_caller = 0;
    for (size_t i = 0; i < block_count && finding->place_count < LEAKS_SHOWN; i++) {
        const block *leaked = &blocks()[i];
        if (leaked->freed_at != 0 || leaked->caller == last_caller)
            continue;
        last_caller = leaked->caller;
        sim_add_place(finding, leaked->allocator, leaked->allocated_at, "allocated %zu bytes",
                      leaked->size);
    }
    sim_close_finding(finding);
}

void *__wrap_malloc(size_t size) {
    const sim_thread *self = SIM_ENTER();
    return self == NULL ? __real_malloc(size) : allocate(self, size, 0);
}

void *__wrap_calloc(size_t count, size_t size) {
    const sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_calloc(count, size);
    size_t total = 0;
    void *start = allocate(self, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total, 0);
    return start == NULL ? NULL : __real_memset(start, 0, total);
}

static bool is_power_of_two(size_t number) {
    return __builtin_popcountl(number) == 1;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    const sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_aligned_alloc(alignment, size);
    if (is_power_of_two(alignment))
        return allocate(self, size, alignment);
    errno = EINVAL;
    return NULL;
}

int __wrap_posix_memalign(void **out, size_t alignment, size_t size) {
    const sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_posix_memalign(out, alignment, size);
    if (!is_power_of_two(alignment) || alignment < sizeof(void *))
        return EINVAL;
    void *start = allocate(self, size, alignment);
    if (start == NULL)
        return ENOMEM;
    *out = start;
    return 0;
}

char *__wrap_strdup(const char *text) {
    sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_strdup(text);
    const size_t size = strlen(text) + 1;
    sim_access(self, (uintptr_t)text, size, SIM_READ);
    char *copy = allocate(self, size, 0);
    return copy == NULL ? NULL : __real_memcpy(copy, text, size);
}

/* Always moves the block, so that a pointer into the old one is always caught. */
void *__wrap_realloc(void *start, size_t size) {
    const sim_thread *self = SIM_ENTER();
    if (self == NULL)
        return __real_realloc(start, size);
    block *old = start == NULL ? NULL : block_to_free(start);
    void *moved = old != NULL && size == 0 ? NULL : allocate(self, size, 0);
    if (old != NULL && moved != NULL)
        __real_memcpy(moved, start, size < old->size ? size : old->size);
    if (old != NULL && (moved != NULL || size == 0))
        release(self, old);
    return moved;
}

void __wrap_free(void *start) {
    const sim_thread *self = SIM_ENTER();
    if (self == NULL) {
        __real_free(start);
    } else if (start != NULL) {
        if (sim_now.fine_grained)
            sim_fine_point(start);
        block *freed = block_to_free(start);
        if (freed != NULL)
            release(self, freed);
    }
}
