/* Grades a lab, waits for a save, and starts again.
 *
 * It starts again by executing itself afresh: memory here is never freed (common/program.h), and
 * a watch may see thousands of saves. A save is not lost in between, since the new program notes
 * the files' contents before it grades them. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "student/commands.h"
#include "student/saves.h"
#include "student/standing.h"
#include "student/verdicts.h"

#define QUICK_SEEDS "10"

enum {
    QUICK_LINES = 3
};

typedef struct {
    saves *files;
    const lab *lab;
    const lab *saved; /* the lab of a file that has changed, which ends this round */
} round_state;

static volatile sig_atomic_t quitting;

static void note_quit(int number) {
    (void)number;
    quitting = true;
}

/* In place of process_start's handlers, which would kill `grade` before it could tidy up. */
static void catch_signals(void) {
    static const int caught[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        sigaction(caught[i], &(struct sigaction){.sa_handler = note_quit}, NULL);
}

static bool is_over(const round_state *now) {
    return quitting || now->saved != NULL;
}

/* Waits for at most a second. Returns whether there is something to read from `keyboard`. */
static bool wait_for_news(round_state *now, int keyboard) {
    struct pollfd sources[] = {{.fd = saves_descriptor(now->files), .events = POLLIN},
                               {.fd = keyboard, .events = POLLIN}};
    process_poll(sources, COUNT_OF(sources));
    now->saved = saves_look(now->files);
    return sources[1].revents != 0;
}

/* Runs `grade` until it ends or the round does. Returns whether it gave full marks. */
static bool run_grader(round_state *now, const command *job) {
    const process grader = process_start(job);
    catch_signals();
    while (!process_has_ended(grader) && !is_over(now))
        wait_for_news(now, -1);
    kill(grader.pid, SIGTERM);
    while (!process_has_ended(grader))
        process_poll(NULL, 0);
    return process_finish(grader).code == EXIT_SUCCESS && !is_over(now);
}

static void print_quick_finding(const json_t *trouble) {
    const words lines = words_split(field_text(trouble, "message"), "\n");
    printf("Quick look: %s\n", test_is_unbuilt(trouble)
                                   ? "it does not build."
                                   : text_format("%s fails.", field_text(trouble, "name")));
    for (size_t i = 0; i < lines.count && i < QUICK_LINES; i++)
        printf("      %s\n", lines.items[i]);
}

/* A few schedules and no Valgrind. If this breaks down, the whole run will say why. */
static void take_quick_look(round_state *now) {
    command job = grade_command(
        now->lab, WORDS("--stages", "schedules", "--seeds", QUICK_SEEDS, "--format", "json"));
    folder_make("build/scratch");
    job.output = text_format("build/scratch/watch-%d.json", getpid());
    run_grader(now, &job);
    const json_t *verdict = json_load_file(job.output, 0, NULL);
    remove(job.output);
    if (verdict == NULL || is_over(now))
        return;
    const json_t *trouble = verdict_first_trouble(verdict);
    if (trouble != NULL && text_equal(field_text(trouble, "status"), "failed"))
        print_quick_finding(trouble);
    else
        printf("Quick look: %s\n",
               trouble == NULL ? "no failure." : "no failure up to the next step.");
    putchar('\n');
}

static bool grade_whole(round_state *now) {
    command job = grade_command(now->lab, WORDS("--remember"));
    job.terminal = true;
    return !is_over(now) && run_grader(now, &job);
}

static void grade_until_one_is_not_green(round_state *now) {
    printf("Grading labs/%s...\n", now->lab->folder);
    take_quick_look(now);
    while (grade_whole(now)) {
        const lab *next = lab_after(now->lab);
        if (next == NULL) {
            printf("\n%s\n", all_done_text());
            return;
        }
        printf("\nLab %u is done. On to lab %u: read %s\n\n", now->lab->number, next->number,
               lab_reading(next));
        now->lab = next;
    }
}

static bool has_terminal(int fd) {
    return tcgetpgrp(fd) == getpgrp();
}

static void obey_keyboard(const round_state *now) {
    char line[BUFSIZ];
    if (read(STDIN_FILENO, line, sizeof line) <= 0 || line[0] == 'q')
        quitting = true;
    else if (line[0] == 'h')
        process_run(&(command){.argv = WORDS("build/bin/student", "hint", "--lab",
                                             text_format("%u", now->lab->number)),
                               .terminal = true});
    catch_signals();
}

static void wait_for_save(round_state *now) {
    printf("\nWatching for a save. %s\n", has_terminal(STDIN_FILENO)
                                              ? "For a hint type h, to stop type q, then Enter."
                                              : "Ctrl-C stops.");
    while (!is_over(now))
        if (wait_for_news(now, has_terminal(STDIN_FILENO) ? STDIN_FILENO : -1))
            obey_keyboard(now);
}

static _Noreturn void start_again(const lab *saved) {
    const char *kind = getenv("TERM");
    const bool clear = isatty(STDOUT_FILENO) && kind != NULL && !text_equal(kind, "dumb");
    fputs(clear ? "\033[H\033[2J" : "\n", stdout);
    fflush(stdout);
    const words argv =
        WORDS("build/bin/student", "watch", "--lab", text_format("%u", saved->number));
    execv(argv.items[0], (char *const *)argv.items);
    fatal("cannot start %s (%s). Run make watch again", argv.items[0], strerror(errno));
}

int run_watch(const options *given) {
    round_state now = {.files = saves_begin(),
                       .lab = given->lab != NULL ? given->lab : lab_to_work_on()};
    if (now.lab == NULL) {
        const lab_list labs = all_labs();
        now.lab = labs.items[labs.count - 1];
    }
    grade_until_one_is_not_green(&now);
    if (!is_over(&now))
        wait_for_save(&now);
    if (quitting)
        return EXIT_SUCCESS;
    start_again(now.saved);
}
