/* The start and the end of a run. Each run begins from the same state, so that a seed gives the
 * same result alone as it does after a thousand others. */
#include "scheduler/run.h"

#include "scheduler/carrier.h"
#include "scheduler/choice.h"
#include "scheduler/finding.h"
#include "scheduler/hangs.h"
#include "scheduler/heap.h"
#include "scheduler/mutex.h"
#include "scheduler/output.h"
#include "scheduler/record.h"
#include "scheduler/region.h"
#include "scheduler/shadow.h"
#include "scheduler/weak_memory.h"

sim_run_state sim_now = {.fuel = INT64_MAX};
sim_thread sim_threads[SIM_MAX_THREADS];

static void begin(const sim_options *options) {
    sim_now = (sim_run_state){
        .options = *options, .number = sim_now.number + 1, .recording = sim_record_is_on()};
    if (options->limit_scale == 0)
        sim_now.options.limit_scale = 1;
    sim_restore_statics();
    sim_catch_signals();
    sim_reset_findings();
    sim_reset_limits();
    sim_reset_choices();
    sim_reset_shadow();
    sim_reset_sync_objects();
    sim_reset_weak_memory();
    sim_output_begin(false);
}

static void end(void) {
    sim_output_end();
    sim_reset_heap();
    /* Memcheck would take an address in our records for a live pointer, and miss a leak. */
    sim_forget_records(sim_now.options.system_heap);
    if (sim_now.options.system_heap)
        for (uint32_t id = 0; id < sim_now.thread_count; id++) {
            sim_thread *thread = &sim_threads[id];
            thread->object = thread->awaited = thread->argument = thread->result = NULL;
        }
}

sim_result sim_execute(sim_scenario *scenario, const sim_options *options) {
    do {
        begin(options);
        sim_start_main_thread(scenario);
        sim_carriers_run();
        end();
    } while (sim_now.must_repeat);
    return sim_now.result;
}

void sim_end_run(void) {
    const uint32_t id = sim_now.current->id;
    sim_now.current = NULL;
    sim_stop_counting_work();
    sim_carriers_stop(id);
}

sim_result sim_run(sim_scenario *scenario, const sim_options *options) {
    sim_choose_by_seed(NULL);
    return sim_execute(scenario, options);
}

bool sim_fault_strikes(const char *what) {
    if (!sim_now.faults_armed || ++sim_now.result.fault_points != sim_now.options.fail_at)
        return false;
    sim_now.fault_fired = true;
    if (sim_now.recording)
        sim_record_step("fault", what, "fails");
    return true;
}
