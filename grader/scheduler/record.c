/* See record.h. */
#include "scheduler/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "scheduler/region.h"

enum {
    ATOMICS_NUMBERED = 256,
    CALLS_KEPT = 32
};

typedef struct {
    bool on;
    size_t first, seen, kept;
    size_t calls; /* since the last step. They follow it in `steps`, and the next overwrites them */
    uint32_t site_count;
    sim_site sites[SIM_MAX_PLACES];
    sim_stack stacks[SIM_MAX_PLACES];
    uintptr_t written; /* by the last step, whose value can be read only after the write */
    uint32_t atomic_count;
    uintptr_t atomics[ATOMICS_NUMBERED];
} recorder;

static recorder tape;
static sim_region step_memory = {.reserved = (size_t)1 << 20};
static sim_step *steps;
static const sim_thread *named[SIM_STEPS_KEPT]; /* a thread may take its name after the step */

void sim_record_begin(const sim_finding *expected, size_t first) {
    if (steps == NULL)
        steps = sim_region_take(&step_memory, (SIM_STEPS_KEPT + CALLS_KEPT) * sizeof *steps);
    tape = (recorder){.on = true, .first = first, .site_count = expected->place_count};
    memcpy(tape.sites, expected->sites, sizeof tape.sites);
    sim_reset_watches();
}

size_t sim_record_end(sim_trace *trace) {
    for (size_t i = 0; i < tape.kept; i++)
        if (named[i] != NULL)
            snprintf(steps[i].object, SIM_TEXT_SIZE, "%s", named[i]->name);
    trace->steps = steps;
    trace->step_count = tape.kept + tape.calls;
    trace->changes = sim_changes(&trace->change_count);
    tape.on = sim_now.recording = false;
    return tape.seen;
}

bool sim_record_is_on(void) {
    return tape.on;
}

static bool is_expected(sim_site site) {
    for (uint32_t i = 0; i < tape.site_count; i++)
        if (tape.sites[i] == site)
            return true;
    return false;
}

sim_stack sim_recorded_stack(sim_site site) {
    for (uint32_t i = 0; tape.on && i < tape.site_count; i++)
        if (tape.sites[i] == site)
            return tape.stacks[i];
    return (sim_stack){0};
}

static void finish_write(void) {
    if (tape.written == 0)
        return;
    sim_watched_value(tape.written, steps[tape.kept - 1].value);
    sim_note_changes(tape.kept - 1);
    tape.written = 0;
}

void sim_record_entry(void) {
    const sim_thread *self = sim_now.current;
    finish_write();
    for (uint32_t i = 0; i < tape.site_count; i++)
        if (tape.sites[i] == self->site)
            sim_take_stack(&tape.stacks[i], self->return_address);
}

static bool keeps_next_step(void) {
    return tape.seen >= tape.first && tape.kept < SIM_STEPS_KEPT;
}

sim_step *sim_record_step(const char *operation, const char *object, const char *value) {
    const bool keep = keeps_next_step();
    tape.seen++;
    tape.calls = 0;
    if (!keep)
        return NULL;
    finish_write();
    const sim_thread *self = sim_now.current;
    sim_step *step = &steps[tape.kept];
    *step = (sim_step){.thread = self->id, .operation = operation, .time_ns = sim_now.now};
    snprintf(step->object, sizeof step->object, "%s", object);
    snprintf(step->value, sizeof step->value, "%s", value);
    if (self->return_address != 0)
        sim_take_stack(&step->stack, self->return_address);
    named[tape.kept] = NULL;
    sim_note_changes(tape.kept++);
    return step;
}

/* A run makes too many calls to unwind the stack at each. */
void sim_record_call(uintptr_t callee, uintptr_t caller) {
    if (sim_now.current != NULL && tape.calls < CALLS_KEPT)
        steps[tape.kept + tape.calls++] = (sim_step){.thread = sim_now.current->id,
                                                     .operation = "call",
                                                     .time_ns = sim_now.now,
                                                     .stack = {2, {callee - 1, caller - 1}}};
}

void sim_record_thread_step(const char *operation, const sim_thread *other) {
    if (sim_record_step(operation, "", "") != NULL)
        named[tape.kept - 1] = other;
}

void sim_record_block_step(const char *operation, size_t number, size_t size) {
    sim_step *step = sim_record_step(operation, "", "");
    if (step == NULL)
        return;
    snprintf(step->object, sizeof step->object, "block %zu", number);
    snprintf(step->value, sizeof step->value, "%zu bytes", size);
}

static uint32_t number_of_atomic(uintptr_t address) {
    uint32_t at = 0;
    while (at < tape.atomic_count && tape.atomics[at] != address)
        at++;
    if (at == tape.atomic_count && at < ATOMICS_NUMBERED)
        tape.atomics[tape.atomic_count++] = address;
    return at + 1;
}

/* Whether a number lies where the kernel maps memory, or among the program's static data. */
static bool looks_like_a_pointer(uint64_t value) {
    extern char end[]; /* see end(3) */
    return (value > UINT64_C(1) << 44 && value < UINT64_C(1) << 48) ||
           (value >= (uintptr_t)sim_data_begin && value < (uintptr_t)end);
}

/* An address differs from run to run, and would tell a reader nothing. */
static void format_number(char text[SIM_TEXT_SIZE], size_t size, uint64_t value) {
    const int64_t number = size == sizeof(int32_t) ? (int32_t)value : (int64_t)value;
    if (size == sizeof(void *) && looks_like_a_pointer(value))
        snprintf(text, SIM_TEXT_SIZE, "a pointer");
    else
        snprintf(text, SIM_TEXT_SIZE, "%" PRId64, number);
}

/* A formatter reads memory, so the old value is put back there for a moment. Both of our processors
 * keep a number's low bytes first. */
static bool format_old_value(char text[SIM_TEXT_SIZE], uintptr_t address, size_t size,
                             uint64_t value) {
    uint64_t present = 0;
    memcpy(&present, (const void *)address, size);
    memcpy((void *)address, &value, size);
    const bool formatted = sim_watched_value(address, text);
    memcpy((void *)address, &present, size);
    return formatted;
}

void sim_record_atomic_step(const char *operation, uintptr_t address, size_t size, uint64_t value,
                            bool stale) {
    sim_step *step = sim_record_step(operation, "", "");
    if (step == NULL)
        return;
    size_t watched_size = 0;
    const char *name = sim_watched_name(address, &watched_size);
    step->watched = name != NULL;
    if (step->watched)
        snprintf(step->object, sizeof step->object, "%s", name);
    else
        snprintf(step->object, sizeof step->object, "atomic %u", number_of_atomic(address));
    if (!(stale ? format_old_value(step->value, address, size, value)
                : sim_watched_value(address, step->value)))
        format_number(step->value, size, value);
}

void sim_record_plain_access(uintptr_t address, bool writes) {
    size_t size = 0;
    const char *name = sim_watched_name(address, &size);
    if (name == NULL && !is_expected(sim_now.current->site))
        return;
    sim_step *step = sim_record_step(writes ? "write" : "read", name == NULL ? "memory" : name, "");
    if (step == NULL || name == NULL)
        return;
    step->watched = true;
    if (writes)
        tape.written = address;
    else
        sim_watched_value(address, step->value);
}

void sim_record_preemption(void) {
    if (tape.kept > 0 && steps[tape.kept - 1].thread == sim_now.current->id)
        steps[tape.kept - 1].preempted = true;
}
