#include "grade/stages.h"

#include "grade/progress.h"
#include "grade/runners.h"
#include "grade/valgrind.h"

#define SHALLOW_SCHEDULES "20"
#define SHALLOW_FAULTS "1"

enum {
    HELGRIND_RUNS = 3,
    VALGRIND_RETRIES = 3, /* for a whole verdict: Valgrind can fail once, and then work */
    FILE_BYTES = 64 << 20
};

typedef struct {
    build *made;
    verdict *outcome;
    bool shallow;      /* a quick look, which a test has not passed by passing */
    bool pauses;       /* at the first failure, whatever the request says */
    bool exact;        /* see valgrind_command */
    uint32_t *repeats; /* for each test: the runs in a row in which Helgrind has said the same */
    uint32_t retries;
} session;

bool stages_found_failure(const verdict *outcome) {
    for (const test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++)
        if (each->part->state != PART_READY || test_main_failure(each) != NULL)
            return true;
    return false;
}

static bool should_stop(const session *run) {
    const request *wanted = run->made->wanted;
    return (run->pauses || wanted->first_failure || wanted->action != ACTION_GRADE) &&
           stages_found_failure(run->outcome);
}

/* ---- Reading records ---- */

/* Keeps the finding of the earliest stage, whichever came in first. */
static void note_failure(test *subject, aspect which, stage found_in, json_t *finding) {
    failure *const known = &subject->failures[which];
    if (known->finding == NULL || found_in < known->stage)
        *known = (failure){.finding = finding, .stage = found_in};
}

static void note_findings(test *subject, stage found_in, const json_t *findings) {
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *const finding = json_array_get(findings, i);
        for (aspect each = ASPECT_BEHAVIOUR; each < ASPECT_COUNT; each++)
            if (text_equal(field_text(finding, "class"), aspect_name(each)))
                note_failure(subject, each, found_in, finding);
    }
}

/* Valgrind's findings for a record, less those that only say that the run was ended early. */
static json_t *reported(const batch *from, const json_t *record) {
    const bool ended_early = json_is_true(json_object_get(record, "cut_off")) ||
                             json_array_size(json_object_get(record, "findings")) > 0;
    json_t *const findings =
        valgrind_findings(from->stage, from->program.writes.items[0], field_integer(record, "pid"));
    for (size_t i = json_array_size(findings); i-- > 0;) {
        json_t *const finding = json_array_get(findings, i);
        const char *kind = field_text(finding, "kind");
        json_object_set(finding, "seed", json_object_get(record, "seed"));
        json_object_set(finding, "fail_at", json_object_get(record, "fail_at"));
        if (ended_early && (text_equal(kind, "leak") || text_equal(kind, "misuse")))
            json_array_remove(findings, i);
    }
    return findings;
}

static bool has_kind(const json_t *findings, const char *kind) {
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (text_equal(field_text(json_array_get(findings, i), "kind"), kind))
            return true;
    return false;
}

/* Free-running threads do not repeat themselves, so a report must come in each of three runs
 * before it costs points. Returns whether to run the test again. */
static bool weigh_helgrind(const session *run, test *subject, const json_t *findings) {
    uint32_t *const repeats = &run->repeats[subject - run->outcome->tests];
    if (*repeats == 0)
        subject->doubt = (failure){.finding = json_array_get(findings, 0), .stage = STAGE_HELGRIND};
    if (!has_kind(findings, field_text(subject->doubt.finding, "kind")))
        return false;
    if (++*repeats < HELGRIND_RUNS)
        return true;
    note_failure(subject, ASPECT_RACE, STAGE_HELGRIND, subject->doubt.finding);
    subject->doubt = (failure){0};
    return false;
}

/* Code that writes out of bounds can wreck Valgrind, but then it has been caught already. */
static bool is_valgrinds_fault(const test *subject, const json_t *record, const json_t *findings) {
    return json_is_true(json_object_get(record, "valgrind_gave_up")) &&
           json_array_size(findings) == 0 && subject->failures[ASPECT_MEMORY].finding == NULL;
}

static next_step on_record(const batch *from, test *subject, json_t *record, void *context) {
    session *const run = context;
    json_t *const findings = json_array();
    json_array_extend(findings, json_object_get(record, "findings"));
    if (from->stage >= STAGE_MEMCHECK)
        json_array_extend(findings, reported(from, record));
    if (is_valgrinds_fault(subject, record, findings))
        return run->retries++ < VALGRIND_RETRIES ? RUN_AGAIN : BROKEN_DOWN;

    if (from->stage != STAGE_HELGRIND)
        note_findings(subject, from->stage, findings);
    else if (weigh_helgrind(run, subject, findings))
        return RUN_AGAIN;
    if (!run->shallow) {
        subject->pending[from->stage] = false;
        subject->ran = true;
    }
    return should_stop(run) ? STOP_ALL : GO_ON;
}

/* ---- Making batches ---- */

/* Whether the stage could still change the test's points. */
static bool could_matter(const test *subject, stage which) {
    const failure *found = subject->failures;
    if (subject->part->state != PART_READY || found[ASPECT_BEHAVIOUR].finding != NULL)
        return false;
    if (which == STAGE_MEMCHECK)
        return found[ASPECT_MEMORY].finding == NULL;
    return which != STAGE_HELGRIND || found[ASPECT_RACE].finding == NULL;
}

static words seed_options(const session *run, stage which) {
    const request *wanted = run->made->wanted;
    if (run->shallow)
        return WORDS("--first-seed", wanted->private.first_seed, "--seeds",
                     which == STAGE_FAULTS ? SHALLOW_FAULTS : SHALLOW_SCHEDULES);
    if (wanted->fault != NULL)
        return WORDS("--seed", wanted->seed, "--fail-at", wanted->fault);
    if (wanted->seed != NULL)
        return which == STAGE_FAULTS ? WORDS("--first-seed", wanted->seed, "--seeds", "1")
                                     : WORDS("--seed", wanted->seed);
    words options = WORDS("--first-seed", wanted->private.first_seed);
    if (wanted->seeds != NULL && which == STAGE_SCHEDULES)
        words_append(&options, WORDS("--seeds", wanted->seeds));
    return options;
}

static command program_for(const session *run, stage which) {
    const char *path =
        build_program(run->made, which == STAGE_HELGRIND ? PROGRAM_NATIVE : PROGRAM_SCHEDULED);
    command job = {.reads = WORDS(path),
                   .writes = WORDS(folder_scratch()),
                   .untrusted = true,
                   .file_bytes = FILE_BYTES};
    if (which >= STAGE_MEMCHECK) {
        job.argv = valgrind_command(which, job.writes.items[0], run->exact);
        words_add(&job.reads, "grader/scheduler");
    }
    words_append(&job.argv, WORDS(path, "--stage", stage_name(which)));
    words_append(&job.argv, seed_options(run, which));
    if (run->made->wanted->first_failure)
        words_add(&job.argv, "--first-finding");
    return job;
}

static batch make_batch(const session *run, stage which) {
    const verdict *outcome = run->outcome;
    batch work = {.stage = which,
                  .slow_to_start = which >= STAGE_MEMCHECK,
                  .tests = (test **)allocate(outcome->test_count, sizeof(test *))};
    for (test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++)
        if (each->pending[which] && could_matter(each, which))
            work.tests[work.count++] = each;
    if (work.count > 0)
        work.program = program_for(run, which);
    return work;
}

/* ---- Running ---- */

static void note_breakdown(const session *run, const batch *work) {
    const char *name = stage_name(work->stage);
    progress_clear();
    if (work->stage < STAGE_MEMCHECK || run->made->wanted->official)
        fatal("the %s stage cannot run: %s", name, work->breakdown);
    verdict *const outcome = run->outcome;
    outcome->stage_ran[work->stage] = false;
    for (size_t i = 0; i < outcome->test_count; i++)
        outcome->tests[i].pending[work->stage] = false;
    words_add(&outcome->notes,
              text_format("The %s stage was not run, so this score may be too high. Valgrind does "
                          "not work here: %s",
                          name, work->breakdown));
}

static void run_together(session *run, stage first, stage last) {
    if (should_stop(run))
        return;
    batch batches[STAGE_COUNT];
    size_t count = 0;
    for (stage which = first; which <= last; which++)
        batches[count++] = make_batch(run, which);
    runners_run(batches, count, run->made->wanted->jobs, on_record, run);
    for (size_t i = 0; i < count; i++)
        if (batches[i].breakdown != NULL)
            note_breakdown(run, &batches[i]);
}

static session begin(build *made, verdict *outcome) {
    return (session){made, outcome, .repeats = allocate(outcome->test_count, sizeof(uint32_t))};
}

static void run_scheduled(session run) {
    run_together(&run, STAGE_SCHEDULES, STAGE_SCHEDULES);
    run_together(&run, STAGE_FAULTS, STAGE_FAULTS);
}

void stages_glance(build *made, verdict *outcome) {
    session run = begin(made, outcome);
    run.shallow = true;
    run_scheduled(run);
}

void stages_run_until_failure(build *made, verdict *outcome) {
    session run = begin(made, outcome);
    run.pauses = true;
    run_scheduled(run);
}

void stages_run_scheduled(build *made, verdict *outcome) {
    run_scheduled(begin(made, outcome));
}

/* Takes back what memcheck's fast mode may have got wrong. Returns whether there was any. */
static bool reopen_doubtful(verdict *outcome) {
    bool any = false;
    for (test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++) {
        failure *const found = &each->failures[ASPECT_MEMORY];
        if (found->stage == STAGE_MEMCHECK &&
            text_equal(field_text(found->finding, "kind"), "uninitialised")) {
            *found = (failure){0};
            each->pending[STAGE_MEMCHECK] = any = true;
        }
    }
    return any;
}

void stages_run_valgrind(build *made, verdict *outcome) {
    session run = begin(made, outcome);
    run_together(&run, STAGE_MEMCHECK, STAGE_HELGRIND);
    run.exact = true;
    if (reopen_doubtful(outcome))
        run_together(&run, STAGE_MEMCHECK, STAGE_HELGRIND);
}
