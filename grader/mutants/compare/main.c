/* Usage: compare FIRST_LAB LAST_LAB
 * Counts the wrong answers that the same tests catch without the scheduler: on free-running threads
 * alone, under Helgrind and under ThreadSanitizer. Any failed check, hang, crash or report counts.
 */
#include <stdlib.h>

#include "grade/runners.h"
#include "grade/suite.h"
#include "grade/valgrind.h"
#include "mutants/answers.h"

typedef enum {
    PLAIN,
    HELGRIND,
    SANITIZER,
    METHODS
} method;

enum {
    PLAIN_ROUNDS = 10
};

typedef struct {
    method how;
    bool is_solution;
    words *distrusted;  /* tests that this method fails on the right answer, which prove nothing */
    const char *caught; /* the test that failed, or NULL */
} trial;

static next_step on_record(const batch *from, test *subject, json_t *record, void *context) {
    trial *const run = context;
    const json_int_t pid = field_integer(record, "pid");
    const bool failed =
        json_is_true(json_object_get(record, "cut_off")) ||
        json_array_size(json_object_get(record, "findings")) > 0 ||
        (run->how == HELGRIND && json_array_size(valgrind_findings(
                                     STAGE_HELGRIND, from->program.writes.items[0], pid)) > 0);
    if (failed && run->is_solution)
        words_add(run->distrusted, subject->name);
    else if (failed)
        run->caught = subject->name;
    return run->caught != NULL ? STOP_ALL : GO_ON;
}

/* The real ThreadSanitizer takes the place of our hooks on the linker's command line. */
static void link_sanitizer(build *made) {
    for (piece *each = made->pieces; each < made->pieces + made->piece_count; each++)
        if (text_ends(each->unit.name, "native/tsan_hooks.c"))
            each->unit.object = "-fsanitize=thread";
    made->programs[PROGRAM_NATIVE] = NULL;
}

static command program_for(build *made, method how) {
    command job = {.writes = WORDS(folder_scratch())};
    if (how == HELGRIND)
        job.argv = valgrind_command(STAGE_HELGRIND, job.writes.items[0], false);
    if (how == SANITIZER) { /* it cannot start under some kernels' address randomisation */
        link_sanitizer(made);
        job.argv = WORDS("env", "TSAN_OPTIONS=halt_on_error=1", "setarch", "-R");
    }
    words_append(&job.argv, WORDS(build_program(made, PROGRAM_NATIVE), "--stage", "helgrind"));
    return job;
}

/* The test that another method failed goes first, which saves time and changes no count. */
static void run_tests(trial *run, const command *job, verdict *suite, const char *suspect) {
    batch work = {.stage = STAGE_HELGRIND,
                  .program = *job,
                  .tests = (test **)allocate(suite->test_count, sizeof(test *))};
    for (test *each = suite->tests; each < suite->tests + suite->test_count; each++) {
        if (!each->pending[STAGE_HELGRIND] || words_contain(*run->distrusted, each->name))
            continue;
        work.tests[work.count] = each;
        if (suspect != NULL && text_equal(each->name, suspect)) {
            work.tests[work.count] = work.tests[0];
            work.tests[0] = each;
        }
        work.count++;
    }
    runners_run(&work, 1, 1, on_record, run);
    if (work.breakdown != NULL)
        fatal("the tests cannot run: %s", work.breakdown);
}

static build *build_answer(const answer *variant) {
    const char *folder = folder_scratch();
    const char *trouble = answer_write(variant, folder);
    if (trouble != NULL)
        fatal("%s: %s", variant->name, trouble);
    request *const wanted = allocate(1, sizeof *wanted);
    *wanted = (request){.lab = variant->lab,
                        .root_shown = "",
                        .jobs = processor_count(),
                        .stages[STAGE_HELGRIND] = true,
                        .private = private_read(NULL)};
    wanted->source_root = wanted->source_shown = text_format("%s/solutions", folder);
    build *const made = build_compile(wanted, &(lab_set){0});
    build_link(made);
    return made;
}

static void try_answer(const answer *variant, words distrusted[METHODS], size_t caught[METHODS]) {
    build *const made = build_answer(variant);
    verdict *const suite = suite_begin(made);
    const char *suspect = NULL;
    for (method how = PLAIN; how < METHODS; how++) {
        trial run = {how, variant->kind == ANSWER_SOLUTION, &distrusted[how], NULL};
        const command job = program_for(made, how);
        for (int32_t round = 0; round < (how == PLAIN ? PLAIN_ROUNDS : 1) && !run.caught; round++)
            run_tests(&run, &job, suite, suspect);
        caught[how] += run.caught != NULL;
        suspect = run.caught != NULL ? run.caught : suspect;
    }
    folder_remove(made->folder);
}

static void compare_lab(const lab *owner) {
    const answers all = answers_find(owner, NULL); /* the solution comes first */
    words distrusted[METHODS] = {0};
    size_t caught[METHODS] = {0}, wrong = 0;
    for (const answer *each = all.items; each < all.items + all.count; each++) {
        if (each->kind != ANSWER_RIGHT)
            try_answer(each, distrusted, caught);
        wrong += each->kind == ANSWER_WRONG;
    }
    printf("%3u %6zu %6zu %9zu %5zu   %zu, %zu, %zu\n", owner->number, wrong, caught[PLAIN],
           caught[HELGRIND], caught[SANITIZER], distrusted[PLAIN].count, distrusted[HELGRIND].count,
           distrusted[SANITIZER].count);
    fflush(stdout);
}

int main(int argc, char **argv) {
    course_enter();
    if (argc != 3)
        fatal("usage: compare FIRST_LAB LAST_LAB");
    const uint32_t first = course_lab_named(argv[1])->number;
    const uint32_t last = course_lab_named(argv[2])->number;
    puts("lab  wrong  plain  Helgrind  TSan   tests left out for failing the solution");
    for (uint32_t number = first; number <= last; number++)
        compare_lab(course_lab(number));
    return EXIT_SUCCESS;
}
