/* See finding.h. */
#include "scheduler/finding.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#include "scheduler/record.h"

static sim_finding findings[SIM_CLASSES];
static sim_class last_wanted = SIM_CLASSES;
static bool trap_there;

static sim_class class_of(sim_kind kind) {
    if (kind < SIM_DATA_RACE)
        return SIM_BEHAVIOUR;
    return kind < SIM_USE_AFTER_FREE ? SIM_RACE : SIM_MEMORY;
}

void sim_reset_findings(void) {
    for (size_t i = 0; i < SIM_CLASSES; i++) {
        findings[i].kind = SIM_NOTHING;
        findings[i].message[0] = '\0';
        findings[i].place_count = 0;
    }
}

const sim_finding *sim_finding_of(sim_class class_) {
    return &findings[class_];
}

void sim_stop_at(sim_class class_, bool trap) {
    last_wanted = class_;
    trap_there = trap;
}

static sim_finding *open_finding(sim_kind kind, const char *message, va_list values) {
    const sim_class class_ = class_of(kind);
    sim_finding *finding = &findings[class_];
    if (class_ != SIM_BEHAVIOUR && finding->kind != SIM_NOTHING)
        return NULL;
    sim_now.result.found[class_] = finding->kind = kind;
    vsnprintf(finding->message, sizeof finding->message, message, values);
    return finding;
}

sim_finding *sim_open_finding(sim_kind kind, const char *message, ...) {
    va_list values;
    va_start(values, message);
    sim_finding *finding = open_finding(kind, message, values);
    va_end(values);
    return finding;
}

void sim_add_place(sim_finding *finding, uint32_t thread, sim_site site, const char *action, ...) {
    if (finding->place_count == SIM_MAX_PLACES)
        return;
    finding->sites[finding->place_count] = site;
    sim_place *place = &finding->places[finding->place_count++];
    place->thread = thread;
    place->stack = sim_recorded_stack(site);
    va_list values;
    va_start(values, action);
    vsnprintf(place->action, sizeof place->action, action, values);
    va_end(values);
}

void sim_add_here(sim_finding *finding, const char *action) {
    sim_add_place(finding, sim_now.current->id, sim_now.current->site, "%s", action);
}

void sim_add_interrupted_place(sim_finding *finding, const char *action) {
    sim_add_place(finding, sim_now.current->id, 0, "%s", action);
    if (sim_now.recording)
        sim_take_stack(&finding->places[finding->place_count - 1].stack, 0);
}

void sim_close_finding(const sim_finding *finding) {
    if (finding != &findings[last_wanted])
        return;
    if (trap_there)
        raise(SIGTRAP);
    sim_end_run();
}

void sim_stop_with(const sim_finding *finding) {
    sim_close_finding(finding);
    sim_end_run();
}

void sim_stop(sim_kind kind, const char *message, ...) {
    va_list values;
    va_start(values, message);
    sim_finding *finding = open_finding(kind, message, values);
    va_end(values);
    sim_add_here(finding, kind == SIM_ENDLESS_LOOP ? "keeps looping" : "is");
    sim_stop_with(finding);
}
