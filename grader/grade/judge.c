#include "grade/judge.h"

#include "common/listing.h"
#include "grade/frames.h"
#include "grade/history.h"
#include "grade/progress.h"
#include "grade/score.h"
#include "grade/stages.h"
#include "grade/suite.h"
#include "grade/valgrind.h"

typedef struct {
    bool done;
    lab_set substituted;
    bool any_substituted;
    const char *fault_of[MOST_LABS]; /* NULL for a lab that has none */
} examination;

/* ---- Examining earlier labs ---- */

static bool equals_solution(const build *made, const lab *earlier) {
    for (const part *each = made->parts; each < made->parts + made->part_count; each++)
        if (each->owner == earlier &&
            !bytes_equal(each->source,
                         file_try_read(lab_path(earlier, "solutions", each->name), SIZE_MAX)))
            return false;
    return true;
}

/* What the later lab's build already shows to be wrong with an earlier one, or "". */
static const char *plain_fault(const build *made, const lab *earlier) {
    for (const part *each = made->parts; each < made->parts + made->part_count; each++) {
        if (each->owner == earlier && each->state == PART_BROKEN)
            return "does not build";
        if (each->owner == earlier && (each->state == PART_UNWRITTEN || each->has_todo))
            return "is not finished";
    }
    return "";
}

/* Runs as much of the lab's own tests as this very build has not been through before. */
static bool fails_own_tests(const request *wanted, const lab_set *substituted) {
    history known = history_recall(wanted, build_foresee_digest(wanted, substituted));
    if (history_is_settled(&known))
        return known.failed;
    progress_lab(wanted->lab->number);
    build *const made = build_compile(wanted, substituted);
    known = history_recall(wanted, build_digest(made));
    if (history_is_settled(&known))
        return known.failed;

    build_link(made);
    verdict *const outcome = suite_begin(made);
    for (test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++)
        for (stage which = STAGE_SCHEDULES; which < STAGE_COUNT; which++)
            each->pending[which] = each->pending[which] && known.untried[which];
    stages_run_scheduled(made, outcome);
    stages_run_valgrind(made, outcome);
    history_keep(made, outcome);
    return stages_found_failure(outcome);
}

/* Then fewer stages or other seeds, as in a quick look of `make watch`, need not be tried. */
static bool has_passed_whole(request wanted, const lab_set *substituted) {
    wanted.seeds = NULL;
    for (stage each = STAGE_BUILD; each < STAGE_COUNT; each++)
        wanted.stages[each] = true;
    const history known = history_recall(&wanted, build_foresee_digest(&wanted, substituted));
    return history_is_settled(&known) && !known.failed;
}

static const char *tested_fault(const request *later, const lab *earlier,
                                const lab_set *substituted) {
    request wanted = *later;
    wanted.lab = earlier;
    wanted.action = ACTION_GRADE;
    wanted.part = wanted.test = wanted.seed = wanted.fault = NULL;
    wanted.first_failure = true;
    if (has_passed_whole(wanted, substituted) || !fails_own_tests(&wanted, substituted))
        return "";
    return "fails its own tests";
}

static void examine_lab(examination *exam, const request *wanted, const build *made,
                        const lab *earlier) {
    if (equals_solution(made, earlier))
        return;
    const char *fault = plain_fault(made, earlier);
    if (*fault == '\0')
        fault = tested_fault(wanted, earlier, &exam->substituted);
    if (*fault == '\0')
        return;
    const bool replaceable = lab_has_solution(earlier);
    exam->substituted.has[earlier->number] = replaceable;
    exam->any_substituted = exam->any_substituted || replaceable;
    exam->fault_of[earlier->number] = fault;
}

static const char *plural_of(const char *fault) {
    if (text_equal(fault, "is not finished"))
        return "are not finished";
    return text_equal(fault, "does not build") ? "do not build" : "fail their own tests";
}

/* Tells of lab `first` and each later one with the same fault and remedy, and marks them told. */
static const char *note_from(const examination *exam, uint32_t first, lab_set *told) {
    const char *fault = exam->fault_of[first];
    const bool replaced = exam->substituted.has[first];
    lab_set alike = {0};
    size_t count = 0;
    for (uint32_t number = first; number < MOST_LABS; number++)
        if (exam->fault_of[number] != NULL && text_equal(exam->fault_of[number], fault) &&
            exam->substituted.has[number] == replaced) {
            alike.has[number] = told->has[number] = true;
            count++;
        }
    const char *remedy = count > 1 ? "so their solutions were used in their place"
                                   : "so its solution was used in its place";
    if (!replaced)
        remedy = count > 1 ? "and this lab is built on them" : "and this lab is built on it";
    return text_format("Your lab%s %s %s, %s. See make lab-%u.", count > 1 ? "s" : "",
                       lab_set_text(&alike), count > 1 ? plural_of(fault) : fault, remedy, first);
}

static void add_notes(const examination *exam, words *notes) {
    lab_set told = {0};
    for (uint32_t number = 0; number < MOST_LABS; number++)
        if (exam->fault_of[number] != NULL && !told.has[number])
            words_add(notes, note_from(exam, number, &told));
}

/* Examines them if that has not been done. Returns whether to start again with substitutes. */
static bool examine_once(examination *exam, const request *wanted, const build *made) {
    if (exam->done)
        return false;
    exam->done = true;
    for (uint32_t number = 0; number < wanted->lab->number; number++)
        if (wanted->lab->needs.has[number])
            examine_lab(exam, wanted, made, course_lab(number));
    progress_lab(wanted->lab->number);
    return exam->any_substituted;
}

/* ---- Grading ---- */

/* Returns false as soon as it is known that the lab must be graded on substitutes instead. */
static bool run_stages(const request *wanted, build *made, verdict *outcome, examination *exam) {
    if (wanted->first_failure)
        stages_glance(made, outcome);
    if (!exam->done)
        stages_run_until_failure(made, outcome);
    if (stages_found_failure(outcome) && examine_once(exam, wanted, made))
        return false;
    stages_run_scheduled(made, outcome);
    stages_run_valgrind(made, outcome);
    return !stages_found_failure(outcome) || !examine_once(exam, wanted, made);
}

/* Returns no outcome if it must be tried again. */
static judgement attempt(const request *wanted, const request *narrowed, examination *exam) {
    build *const made = build_compile(narrowed, &exam->substituted);
    /* What is replayed is a failure, so it came from a build whose earlier labs were examined. */
    if (wanted->action != ACTION_GRADE && examine_once(exam, wanted, made))
        return (judgement){0};
    build_link(made);
    verdict *const outcome = suite_begin(made);
    if (!run_stages(wanted, made, outcome, exam))
        return (judgement){0};
    if (wanted->action == ACTION_GRADE && wanted->part == NULL && wanted->test == NULL &&
        !wanted->first_failure)
        history_keep(made, outcome);
    return (judgement){made, outcome};
}

/* Leaves out the stages that cannot repeat the given seed or fault. */
static const request *narrow(const request *wanted) {
    request *const narrowed = allocate(1, sizeof *narrowed);
    *narrowed = *wanted;
    if (wanted->seed != NULL)
        narrowed->stages[STAGE_HELGRIND] = false;
    if (wanted->fault != NULL)
        narrowed->stages[STAGE_SCHEDULES] = false;
    return narrowed;
}

void judge_check_machine(const request *wanted) {
    toolchain_get();
    const char *absence = wanted->official ? valgrind_absence() : NULL;
    if (absence != NULL)
        fatal("an official grade needs Valgrind. %s", absence);
}

judgement judge(const request *wanted) {
    judge_check_machine(wanted);
    progress_lab(wanted->lab->number);
    examination exam = {0};
    judgement result = {0};
    while (result.outcome == NULL)
        result = attempt(wanted, narrow(wanted), &exam);
    result.outcome->substituted = exam.substituted;
    add_notes(&exam, &result.outcome->notes);
    words_append(&result.outcome->notes, listing_departures(false));
    result.outcome->compiler = toolchain_get()->version;
    result.outcome->course_version = build_course_version(result.made);
    frames_resolve(result.made, result.outcome);
    score_verdict(result.outcome, wanted);
    progress_clear();
    return result;
}
