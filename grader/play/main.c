/* play: builds the prompt in prompt/ around a student's labs or the solutions, and becomes it.
 * docs/play.md is the manual. */
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/process.h"
#include "grade/progress.h"
#include "play/assemble.h"
#include "play/names.h"

static const char usage[] =
    "usage: play [--src DIR] [--terse | --turns] [SCRIPT...]\n"
    "\n"
    "Runs the scripts, or else what you type, on a pool in virtual time. Type help there.\n"
    "\n"
    "  --src DIR   use only the labs in DIR (default: yours, and solutions for the unwritten)\n"
    "  --terse     print one line for each step, for programs to read\n"
    "  --turns     the same, with the order in which the threads ran\n";

typedef struct {
    const char *source; /* or NULL */
    words prompt;       /* the prompt's own command line */
} arguments;

static arguments read_arguments(int argc, char **argv) {
    static const struct option options[] = {{"src", required_argument, NULL, 's'},
                                            {"terse", no_argument, NULL, 't'},
                                            {"turns", no_argument, NULL, 'u'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    arguments given = {.prompt = WORDS("play", "picture")};
    for (int letter; (letter = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (letter == 's') {
            given.source = optarg;
        } else if (letter == 't') {
            given.prompt.items[1] = "terse";
        } else if (letter == 'u') {
            given.prompt.items[1] = "turns";
        } else if (letter == 'h') {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else {
            fatal("try --help");
        }
    }
    for (int i = optind; i < argc; i++)
        words_add(&given.prompt, argv[i]);
    return given;
}

/* The open file outlives its folder, so nothing is left behind however the prompt ends. */
static _Noreturn void become(build *made, const char *started_in, words argv) {
    const int file = open(build_program(made, PROGRAM_SCHEDULED), O_RDONLY | O_CLOEXEC);
    folder_scratch_remove();
    progress_clear();
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (file >= 0 && chdir(started_in) == 0)
        fexecve(file, (char *const *)argv.items, environ);
    fatal("cannot start the prompt: %s", strerror(errno));
}

int main(int argc, char **argv) {
    const arguments given = read_arguments(argc, argv);
    const char *started_in = folder_absolute(".");
    const bool chosen = given.source != NULL;
    const request wanted = {.source_root = chosen ? course_source_folder(given.source) : "labs",
                            .source_shown = chosen ? given.source : "labs",
                            .root_shown = "",
                            .jobs = processor_count()};
    course_enter();
    setenv(NAMES_VARIABLE, text_format("%s/" NAMES_FILE, folder_absolute(".")), 1);
    become(assemble(&wanted, !chosen), started_in, given.prompt);
}
