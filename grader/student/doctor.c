/* Tries what grading needs, and says how to mend what fails. doctor.sh has already checked what
 * it takes to build this program. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

#include "common/toolchain.h"
#include "student/commands.h"
#include "student/handout.h"
#include "student/standing.h"
#include "student/verdicts.h"

enum {
    NEEDED_MEGABYTES = 200,
    STUCK_SECONDS = 300,
    SHOWN_LINES = 6
};

/* Each check returns what is wrong and what to do about it, or NULL. */

static const char *with_advice(const char *output, const char *advice) {
    words lines = words_split(text_printable(output), "\n");
    lines.count = lines.count < SHOWN_LINES ? lines.count : SHOWN_LINES;
    return text_format("%s\n%s", words_join(lines, "\n"), advice);
}

static const char *check_disk(void) {
    struct statvfs disk;
    if (statvfs("build", &disk) != 0 || disk.f_bavail * disk.f_frsize >> 20 >= NEEDED_MEGABYTES)
        return NULL;
    return text_format("Less than %d MB is free. Make room, or move the course.", NEEDED_MEGABYTES);
}

static void add_missing_parts(words *faults, const lab *owner) {
    for (size_t i = 0; i < owner->parts.count; i++) {
        const char *part = owner->parts.items[i];
        if (!file_exists(lab_path(owner, "labs", part)))
            words_add(faults, text_format("%s is missing. For its stub: make reset-%u PART=%s",
                                          lab_path(owner, "labs", part), owner->number, part));
    }
}

static const char *check_files(void) {
    if (file_exists(UPDATE_JOURNAL))
        return "An update was interrupted. Run make update FROM=... again.";
    const lab_list labs = all_labs();
    words faults = {0};
    for (size_t i = 0; i < labs.count; i++)
        add_missing_parts(&faults, labs.items[i]);
    words_append(&faults, listing_departures(false));
    return faults.count > 0 ? words_join(faults, "\n") : NULL;
}

static const char *check_grader(void) {
    command job = grade_command(all_labs().items[0],
                                WORDS("--src", STUBS, "--stages", "schedules", "--seeds", "1"));
    job.wall_seconds = STUCK_SECONDS;
    const printed answer = process_capture(job);
    if (answer.end.code == EXIT_SUCCESS || answer.end.code == EXIT_FAILURE)
        return NULL;
    return with_advice(answer.errors,
                       "The grader needs gcc or clang, glibc, and no tight limit on "
                       "address space (ulimit -v). Try make clean, then make setup.");
}

/* An empty program, linked as the tests are. */
static const char *make_probe(void) {
    const char *probe = text_format("%s/probe", folder_scratch());
    const char *source = text_format("%s.c", probe);
    file_write(source, bytes_of("int main(void) { return 0; }\n"));
    command link = {0};
    words_append(&link.argv, toolchain_get()->compiler);
    words_append(&link.argv, WORDS(source, "-o", probe));
    words_append(&link.argv, toolchain_get()->libraries);
    process_output(link);
    return probe;
}

static const char *check_valgrind(const char *tool) {
    command job = {.argv = toolchain_program("VALGRIND", "valgrind"),
                   .wall_seconds = STUCK_SECONDS};
    words_append(&job.argv, WORDS("--command-line-only=yes", "--quiet",
                                  text_format("--tool=%s", tool), make_probe()));
    const printed answer = process_capture(job);
    if (answer.end.code == 0)
        return NULL;
    return with_advice(answer.errors,
                       strstr(answer.errors, "redirection") != NULL
                           ? "Valgrind needs the C library's symbols. Install libc6-dbg (Debian) "
                             "or glibc-debuginfo, or see \"Without root\" in docs/student.md."
                           : "Install Valgrind for this processor; it does not run under "
                             "emulation. Until then, reports say that this stage was not run.");
}

static const char *check_memcheck(void) {
    return check_valgrind("memcheck");
}

static const char *check_helgrind(void) {
    return check_valgrind("helgrind");
}

int run_doctor(const options *given) {
    static const struct {
        const char *name;
        const char *(*fault)(void);
        bool vital; /* the later checks need it */
    } checks[] = {{"disk space", check_disk, false},
                  {"the course's files", check_files, false},
                  {"the compiler and the scheduler", check_grader, true},
                  {"Valgrind's memcheck", check_memcheck, false},
                  {"Valgrind's helgrind", check_helgrind, false}};
    (void)given;
    bool healthy = true;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const char *fault = checks[i].fault();
        printf("%-6s%s\n", fault == NULL ? "ok" : "FAIL", checks[i].name);
        if (fault != NULL)
            printf("      %s\n", text_replace(fault, "\n", "\n      "));
        if (fault != NULL && checks[i].vital)
            return EXIT_FAILURE;
        healthy = healthy && fault == NULL;
    }
    return healthy ? EXIT_SUCCESS : EXIT_FAILURE;
}
