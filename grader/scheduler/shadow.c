/* See shadow.h. Cells come in small chunks, found through a hash table, so a run pays only for the
 * memory that it touches. */
#include "scheduler/shadow.h"

#include "scheduler/finding.h"
#include "scheduler/heap.h"
#include "scheduler/record.h"
#include "scheduler/region.h"
#include "scheduler/sharing.h"

enum {
    WORD = SIM_WORD,
    CHUNK_WORDS = 16,
    CHUNK_BYTES = WORD * CHUNK_WORDS,
    FIRST_TABLE_SIZE = 256,
    LARGEST_ACCESS = 64 * 1024 * 1024 /* anything larger is about to crash */
};

typedef struct past_access {
    struct past_access *next;
    uint32_t thread, epoch;
    sim_site site;
    uint8_t bytes; /* a bit for each byte of the word */
    uint8_t kind;
} past_access;

typedef struct {
    past_access *accesses;
    sim_atomic *atomics;
} cell;

typedef struct {
    uintptr_t chunk;
    cell *cells;
} slot;

static slot *table;
static size_t table_mask, chunk_count;
static past_access *spare;

void sim_reset_shadow(void) {
    table = sim_new_record(FIRST_TABLE_SIZE * sizeof *table);
    table_mask = FIRST_TABLE_SIZE - 1;
    chunk_count = 0;
    spare = NULL;
}

const char *sim_access_verb(sim_access_kind kind) {
    static const char *const verbs[] = {[SIM_READ] = "reads",
                                        [SIM_WRITE] = "writes",
                                        [SIM_ATOMIC_READ] = "atomically reads",
                                        [SIM_ATOMIC_WRITE] = "atomically writes",
                                        [SIM_USE] = "uses",
                                        [SIM_DESTROY] = "destroys"};
    return verbs[kind];
}

static inline slot *slot_of(uintptr_t chunk) {
    size_t at = (chunk * UINT64_C(0x9e3779b97f4a7c15)) >> 36;
    while (table[at & table_mask].chunk != chunk && table[at & table_mask].cells != NULL)
        at++;
    return &table[at & table_mask];
}

static void double_table(void) {
    const slot *old = table;
    const size_t old_size = table_mask + 1;
    table = sim_new_record(2 * old_size * sizeof *table);
    table_mask = 2 * old_size - 1;
    for (size_t i = 0; i < old_size; i++)
        if (old[i].cells != NULL)
            *slot_of(old[i].chunk) = old[i];
}

__attribute__((noinline)) static cell *new_chunk(uintptr_t chunk) {
    if (2 * ++chunk_count > table_mask)
        double_table();
    cell *cells = sim_new_record(CHUNK_WORDS * sizeof *cells);
    *slot_of(chunk) = (slot){.chunk = chunk, .cells = cells};
    return cells;
}

static inline cell *cell_of(uintptr_t address) {
    cell *cells = slot_of(address / CHUNK_BYTES)->cells;
    if (cells == NULL)
        cells = new_chunk(address / CHUNK_BYTES);
    return &cells[address / WORD % CHUNK_WORDS];
}

/* `bytes` are those of the word that the later access uses. Two watched objects may share a word.
 */
__attribute__((noinline)) static void report_race(const past_access *earlier, uintptr_t address,
                                                  uint32_t bytes, const char *verb) {
    size_t size = 0;
    const uintptr_t first_byte = (uintptr_t)__builtin_ctz(earlier->bytes & bytes);
    const char *name = sim_watched_name(address - address % WORD + first_byte, &size);
    sim_finding *finding = sim_open_finding(
        SIM_DATA_RACE, "Data race%s%s: no lock or atomic orders these two accesses.",
        name == NULL ? "" : " on ", name == NULL ? "" : name);
    if (finding == NULL)
        return;
    sim_add_place(finding, earlier->thread, earlier->site, "%s",
                  sim_access_verb((sim_access_kind)earlier->kind));
    sim_add_here(finding, verb);
    sim_close_finding(finding);
}

static inline bool happens_before(const past_access *earlier, const sim_thread *self) {
    return earlier->epoch <= sim_clock_get(&self->clock, earlier->thread);
}

static inline bool conflict(uint32_t one, uint32_t other) {
    return ((one | other) & SIM_WRITES) != 0 && (one & other & SIM_IS_ATOMIC) == 0;
}

/* Whatever would conflict with an access of kind `old` conflicts with one of kind `new_`. */
static inline bool covers(uint32_t new_, uint32_t old) {
    return (old & ~new_ & SIM_WRITES) == 0 && (new_ & ~old & SIM_IS_ATOMIC) == 0;
}

static inline void forget_atomics(cell *word, uint32_t bytes) {
    for (sim_atomic **link = &word->atomics; *link != NULL;)
        if ((bytes >> ((*link)->address % WORD) & 1) != 0)
            *link = (*link)->next;
        else
            link = &(*link)->next;
}

/* Checks against the word's past accesses, drops those that this one makes needless, and adds it.
 * Only a run's first race is reported, so an access that races need not be kept. */
__attribute__((noinline)) static void add_access(const sim_thread *self, uintptr_t address,
                                                 uint32_t bytes, sim_access_kind kind, cell *word) {
    for (past_access **link = &word->accesses; *link != NULL;) {
        past_access *earlier = *link;
        const bool ordered = happens_before(earlier, self);
        if (ordered && (earlier->bytes & ~bytes) == 0 && covers(kind, earlier->kind)) {
            *link = earlier->next;
            earlier->next = spare;
            spare = earlier;
        } else if (ordered || (earlier->bytes & bytes) == 0 || !conflict(earlier->kind, kind)) {
            link = &earlier->next;
        } else {
            report_race(earlier, address, bytes, sim_access_verb(kind));
            return;
        }
    }
    past_access *added = spare;
    if (added != NULL)
        spare = added->next;
    else
        added = sim_region_take(&sim_records, sizeof *added);
    *added = (past_access){.next = word->accesses,
                           .thread = self->id,
                           .epoch = self->clock.epochs[self->id],
                           .site = self->site,
                           .bytes = (uint8_t)bytes,
                           .kind = (uint8_t)kind};
    word->accesses = added;
}

/* If the word's newest access is by `self` and much the same, it has been checked against all the
 * rest already, and can stand for this one. */
static inline bool repeats(const sim_thread *self, past_access *newest, uint32_t bytes,
                           sim_access_kind kind) {
    if (newest == NULL || newest->thread != self->id)
        return false;
    const uint32_t epoch = self->clock.epochs[self->id];
    if (newest->epoch == epoch)
        return (bytes & ~(uint32_t)newest->bytes) == 0 && covers(newest->kind, kind);
    if (newest->bytes != bytes || newest->kind != kind)
        return false;
    newest->epoch = epoch;
    newest->site = self->site;
    return true;
}

static inline void access_word(const sim_thread *self, uintptr_t address, size_t size,
                               sim_access_kind kind, cell *word) {
    const uint32_t bytes = ((1U << size) - 1) << address % WORD;
    if (word->atomics != NULL && kind == SIM_WRITE)
        forget_atomics(word, bytes);
    if (!repeats(self, word->accesses, bytes, kind))
        add_access(self, address, bytes, kind, word);
}

/* The run cannot go on: the owner may be keeping our own frames there by now. */
static _Noreturn void report_dead_frame(const sim_thread *owner, sim_access_kind kind) {
    sim_finding *finding = sim_open_finding(
        SIM_USE_AFTER_FREE, "Use of a local variable of %s, after its function has returned.",
        owner->name);
    if (finding != NULL) {
        sim_add_here(finding, sim_access_verb(kind));
        sim_close_finding(finding);
    }
    sim_end_run();
}

bool sim_check_address(const sim_thread *self, uintptr_t address, size_t size,
                       sim_access_kind kind) {
    if (sim_is_in_heap(address))
        return sim_heap_holds(address, size) || sim_report_heap_access(address, size, kind);
    const uintptr_t owner = sim_carrier_of(address);
    if (owner != self->id && owner < sim_now.thread_count &&
        sim_frame_is_gone(&sim_threads[owner], address))
        report_dead_frame(&sim_threads[owner], kind);
    return size <= LARGEST_ACCESS;
}

__attribute__((noinline)) static void access_range(const sim_thread *self, uintptr_t address,
                                                   size_t size, sim_access_kind kind) {
    if (size == 0 || !sim_check_address(self, address, size, kind) || sim_now.unfollowed)
        return;
    for (const uintptr_t end = address + size; address < end;
         address = (address | (WORD - 1)) + 1) {
        if (sim_is_private(self, address))
            continue;
        sim_share(address);
        const size_t room = WORD - address % WORD;
        access_word(self, address, end - address < room ? end - address : room, kind,
                    cell_of(address));
    }
}

/* Whether the access is within one word, and needs neither a report nor a new mark. */
static inline bool is_ordinary(const sim_thread *self, uintptr_t address, size_t size) {
    if (size == 0 || size > WORD - address % WORD)
        return false;
    if (sim_is_in_heap(address))
        return sim_heap_holds(address, size);
    const uintptr_t id = sim_carrier_of(address);
    if (id >= sim_now.thread_count)
        return true;
    const sim_thread *owner = &sim_threads[id];
    return !sim_is_private(owner, address) && (owner == self || !sim_frame_is_gone(owner, address));
}

/* A search spends more time here than anywhere. The usual case is kept free of calls that return,
 * so that it needs no stack frame, and access_range does the rest. */
void sim_access(const sim_thread *self, uintptr_t address, size_t size, sim_access_kind kind) {
    if (is_ordinary(self, address, size)) {
        if (sim_now.unfollowed)
            return;
        cell *cells = slot_of(address / CHUNK_BYTES)->cells;
        if (cells != NULL) {
            access_word(self, address, size, kind, &cells[address / WORD % CHUNK_WORDS]);
            return;
        }
    }
    access_range(self, address, size, kind);
}

/* Visits the cells that exist for a range of whole words, and empties them. */
static void sweep(const sim_thread *freer, uintptr_t address, size_t size) {
    const uintptr_t end = address + size;
    while (address < end) {
        const uintptr_t chunk_end = (address / CHUNK_BYTES + 1) * CHUNK_BYTES;
        cell *cells = slot_of(address / CHUNK_BYTES)->cells;
        for (; cells != NULL && address < end && address < chunk_end; address += WORD) {
            cell *word = &cells[address / WORD % CHUNK_WORDS];
            for (const past_access *at = word->accesses; freer != NULL && at != NULL; at = at->next)
                if (!happens_before(at, freer))
                    report_race(at, address, UINT8_MAX, "frees");
            *word = (cell){0};
        }
        address = chunk_end;
    }
}

void sim_check_free(const sim_thread *self, uintptr_t address, size_t size) {
    sweep(self, address, size);
}

void sim_forget_range(uintptr_t address, size_t size) {
    sweep(NULL, address, size);
}

sim_atomic *sim_atomic_at(uintptr_t address) {
    sim_share(address); /* or a plain write over it would go unseen */
    cell *word = cell_of(address);
    for (sim_atomic *atomic = word->atomics; atomic != NULL; atomic = atomic->next)
        if (atomic->address == address)
            return atomic;
    sim_atomic *atomic = sim_new_record(sizeof *atomic);
    atomic->address = address;
    atomic->next = word->atomics;
    word->atomics = atomic;
    return atomic;
}
