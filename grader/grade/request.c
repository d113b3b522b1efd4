#include "grade/request.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/process.h"
#include "grade/report.h"
#include "sandbox/sandbox.h"

enum {
    MOST_JOBS = 256
};

static const char usage[] =
    "usage: grade --lab N [OPTION...]\n"
    "\n"
    "  --src DIR         where the parts are, as DIR/NN-name/PART (default: the course's labs)\n"
    "  --part NAME       only the tests of this part\n"
    "  --test NAME       only this test\n"
    "  --format FORMAT   text (the default), json, gradescope or junit\n"
    "  --verbose         explain every failure, and name the tests that pass\n"
    "  --jobs J          processes at once (default: one for each processor)\n"
    "  --remember        keep a whole verdict on the course's own labs, for `make progress`\n"
    "\n"
    "  --official        refuse to give a score unless every stage can run\n"
    "  --sandbox         confine the submission, or refuse; =accounts is for a hosted grader\n"
    "  --check-machine   with those two: only say whether this machine could grade\n"
    "  --private DIR     add an instructor's tests, seed and weights\n"
    "  --report FILE     also write the whole text report there\n"
    "\n"
    "  --replay          show every step of the failure of --test\n"
    "  --debug           open gdb at the failure of --test\n"
    "  --seed S          with those two: the schedule (default: the first that fails)\n"
    "  --fault K         with --seed: the allocation or thread creation that fails\n"
    "\n"
    "  --list            print the lab's tests as JSON\n"
    "  --stages A,B      only these of schedules, faults, memcheck, helgrind\n"
    "  --seeds N         schedules for each test in the schedules stage\n"
    "  --first-failure   stop at the first failure\n"
    "\n"
    "The exit status is 0 for full marks, 1 for less, and 2 if there is no verdict.\n";

static const struct option options[] = {
    {"lab", required_argument, NULL, 'l'},
    {"src", required_argument, NULL, 's'},
    {"part", required_argument, NULL, 'p'},
    {"test", required_argument, NULL, 't'},
    {"format", required_argument, NULL, 'f'},
    {"verbose", no_argument, NULL, 'v'},
    {"jobs", required_argument, NULL, 'j'},
    {"official", no_argument, NULL, 'o'},
    {"replay", no_argument, NULL, 'r'},
    {"debug", no_argument, NULL, 'd'},
    {"seed", required_argument, NULL, 'S'},
    {"fault", required_argument, NULL, 'F'},
    {"list", no_argument, NULL, 'L'},
    {"stages", required_argument, NULL, 'g'},
    {"seeds", required_argument, NULL, 'n'},
    {"first-failure", no_argument, NULL, '1'},
    {"sandbox", optional_argument, NULL, 'x'},
    {"check-machine", no_argument, NULL, 'c'},
    {"private", required_argument, NULL, 'P'},
    {"report", required_argument, NULL, 'R'},
    {"remember", no_argument, NULL, 'm'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

/* The value of each option by its letter: "" for one that takes none, NULL if it is absent. */
typedef struct {
    const char *of[128];
} arguments;

static arguments read_arguments(int argc, char **argv) {
    arguments given = {0};
    for (int letter; (letter = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (letter == '?')
            fatal("try --help");
        given.of[letter] = optarg != NULL ? optarg : "";
    }
    if (given.of['h'] != NULL) {
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    }
    if (optind < argc)
        fatal("\"%s\" is not an option; try --help", argv[optind]);
    if (given.of['l'] == NULL && given.of['c'] == NULL)
        fatal("say which lab with --lab N, or try --help");
    return given;
}

static const char *without_final_slashes(const char *path) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return text_prefix(path, length);
}

static void enter_course(request *wanted, const char *source) {
    const char *started_in = folder_absolute(".");
    if (source != NULL) {
        wanted->source_root = course_source_folder(source);
        wanted->source_shown = without_final_slashes(source);
    }
    course_enter();
    const char *root = folder_absolute(".");
    wanted->root_shown = text_equal(root, started_in) ? "" : text_format("%s/", root);
    if (source == NULL) {
        wanted->source_root = folder_absolute("labs");
        wanted->source_shown = text_format("%slabs", wanted->root_shown);
    }
}

static void choose_stages(request *wanted, const char *list) {
    words known = {0};
    const words named = words_split(list != NULL ? list : "", ",");
    for (stage each = STAGE_BUILD; each < STAGE_COUNT; each++) {
        words_add(&known, stage_name(each));
        wanted->stages[each] =
            list == NULL || each == STAGE_BUILD || words_contain(named, stage_name(each));
    }
    for (size_t i = 0; i < named.count; i++)
        if (!words_contain(known, named.items[i]))
            fatal("there is no stage \"%s\". The stages are: %s", named.items[i],
                  words_join(known, ", "));
}

static renderer *find_format(const char *name) {
    static const struct {
        const char *name;
        renderer *render;
    } formats[] = {{"text", report_text},
                   {"json", report_json},
                   {"gradescope", report_gradescope},
                   {"junit", report_junit}};
    words known = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_equal(name, formats[i].name))
            return formats[i].render;
        words_add(&known, formats[i].name);
    }
    fatal("there is no format \"%s\". The formats are: %s", name, words_join(known, ", "));
}

static const char *checked_number(const char *text, uint64_t most, const char *what) {
    if (text != NULL)
        text_number(text, 1, most, what);
    return text;
}

static action choose_action(const arguments *given) {
    if (given->of['c'] != NULL)
        return ACTION_CHECK_MACHINE;
    if (given->of['L'] != NULL)
        return ACTION_LIST;
    if (given->of['d'] != NULL)
        return ACTION_DEBUG;
    return given->of['r'] != NULL ? ACTION_REPLAY : ACTION_GRADE;
}

static void check_combination(const request *wanted, const arguments *given) {
    if (wanted->seed != NULL && wanted->action != ACTION_REPLAY && wanted->action != ACTION_DEBUG)
        fatal("a seed is for replaying or debugging one test");
    if (wanted->fault != NULL && wanted->seed == NULL)
        fatal("a fault needs its seed: the report of the failure gives both");
    if (wanted->official &&
        (given->of['g'] != NULL || wanted->seeds != NULL || wanted->first_failure))
        fatal("an official grade takes no --stages, --seeds or --first-failure");
}

static bool is_whole(const request *wanted, const arguments *given) {
    return wanted->action == ACTION_GRADE && wanted->part == NULL && wanted->test == NULL &&
           wanted->seeds == NULL && !wanted->first_failure && given->of['g'] == NULL;
}

static const char *absolute_file(const char *path) {
    return text_format("%s/%s", folder_absolute(path_folder(path)), path_name(path));
}

static void choose_sandbox(const request *wanted, const char *kind) {
    if (kind == NULL)
        return;
    if (*kind != '\0' && !text_equal(kind, "accounts"))
        fatal("there is no sandbox \"%s\". Give --sandbox or --sandbox=accounts", kind);
    if (wanted->action == ACTION_DEBUG)
        fatal("gdb cannot run in the sandbox");
    sandbox_enable(*kind == '\0' ? SANDBOX_KERNEL : SANDBOX_ACCOUNTS);
}

request request_parse(int argc, char **argv) {
    const arguments given = read_arguments(argc, argv);
    request wanted = {
        .action = choose_action(&given),
        .test = given.of['t'],
        .first_failure = given.of['1'] != NULL,
        .official = given.of['o'] != NULL,
        .verbose = given.of['v'] != NULL,
        .seeds = checked_number(given.of['n'], INT32_MAX, "the number of seeds"),
        .seed = checked_number(given.of['S'], INT32_MAX, "the seed"),
        .fault = checked_number(given.of['F'], UINT32_MAX, "the fault"),
        .jobs = given.of['j'] != NULL ? text_number(given.of['j'], 1, MOST_JOBS, "--jobs")
                                      : processor_count(),
        .render = find_format(given.of['f'] != NULL ? given.of['f'] : "text"),
    };
    choose_stages(&wanted, given.of['g']);
    check_combination(&wanted, &given);
    const char *private_folder = given.of['P'] != NULL ? folder_absolute(given.of['P']) : NULL;
    wanted.report_file = given.of['R'] != NULL ? absolute_file(given.of['R']) : NULL;
    enter_course(&wanted, given.of['s']);
    wanted.private = private_read(private_folder);
    choose_sandbox(&wanted, given.of['x']);
    if (given.of['l'] == NULL)
        return wanted;
    wanted.lab = course_lab_named(given.of['l']);
    if (given.of['p'] != NULL)
        wanted.part = lab_part_named(wanted.lab, given.of['p']);
    wanted.remember = given.of['m'] != NULL && is_whole(&wanted, &given) &&
                      text_equal(wanted.source_root, folder_absolute("labs"));
    return wanted;
}
