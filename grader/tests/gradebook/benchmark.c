/* Takes a made-up class from its zip to the filled-in sheet, and says what that cost.
 *
 * usage: class-benchmark LAB STUDENTS NAME [--in-term] [--check] [GRADEBOOK'S OPTION...]
 * It works in build/NAME. With --in-term it first grades the labs that this one needs, untimed, as
 * an instructor would have. With --check it then grades each student alone, and fails unless every
 * score agrees. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "class.h"
#include "common/process.h"
#include "gradebook/table.h"

enum {
    MOST_STUDENTS = 999,
    SAMPLE_NANOSECONDS = 10 * 1000 * 1000,
    SHEET_COLUMN = 4
};

/* The kernel's high-water mark for the process, or 0 once it has ended. */
static size_t peak_kilobytes(const char *status_path) {
    size_t peak = 0;
    char line[256];
    FILE *const status = fopen(status_path, "re");
    if (status == NULL)
        return 0;
    while (fgets(line, sizeof line, status) != NULL)
        if (text_starts(line, "VmHWM:"))
            peak = strtoul(text_after(line, "VmHWM:"), NULL, 10);
    fclose(status);
    return peak;
}

/* Returns the last reading before the child ends. */
static size_t watch_memory(process child) {
    const char *path = text_format("/proc/%d/status", child.pid);
    struct pollfd timer = {.fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC), .events = POLLIN};
    size_t last = 0;
    for (size_t now; (now = peak_kilobytes(path)) > 0; last = now) {
        timerfd_settime(timer.fd, 0, &(struct itimerspec){.it_value.tv_nsec = SAMPLE_NANOSECONDS},
                        NULL);
        process_poll(&timer, 1);
    }
    close(timer.fd);
    return last;
}

static command gradebook_for(const char *number, const char *folder, const char *out, words more) {
    command job = {.argv = WORDS("build/bin/gradebook", "--lab", number, "--submissions",
                                 text_format("%s/submissions.zip", folder), "--out",
                                 text_format("%s/%s", folder, out))};
    words_append(&job.argv, more);
    return job;
}

static void grade_earlier_labs(const lab *graded, const char *folder, words more) {
    for (uint32_t number = 0; number < graded->number; number++) {
        if (!graded->needs.has[number])
            continue;
        fprintf(stderr, "Grading lab %u first.\n", number);
        process_output(
            gradebook_for(text_format("%u", number), folder, course_folder(number), more));
    }
}

static void grade_class(const char *number, size_t count, const char *folder, words more) {
    command job = gradebook_for(number, folder, "out", more);
    words_append(&job.argv, WORDS("--sheet", text_format("%s/export.csv", folder)));
    job.terminal = true;
    const double started = seconds_now();
    const process child = process_start(&job);
    const size_t own = watch_memory(child);
    const ending end = process_finish(child);
    if (end.code != 0)
        fatal("gradebook ended with status %d", end.code);
    const double seconds = seconds_now() - started;
    struct rusage all;
    getrusage(RUSAGE_CHILDREN, &all);
    printf("\n%zu students, lab %s, %zu processors: %.1f s, or %.2f s each; %.1f s of CPU time\n"
           "Peak memory: %.1f MB in gradebook, %.1f MB in the largest process under it\n",
           count, number, processor_count(), seconds, seconds / (double)count, end.cpu_seconds,
           (double)own / 1024, (double)all.ru_maxrss / 1024);
}

static bool is_header(const row *candidate, const void *context) {
    (void)context;
    return row_find(candidate, "student") != NO_COLUMN;
}

static bool cell_holds(const row *line, size_t column, double expected) {
    const char *text = row_cell(line, column);
    if (*text != '\0' && fabs(strtod(text, NULL) - expected) < 0.0051)
        return true;
    printf("%s has \"%s\", but alone earns %g\n", row_cell(line, 0), text, expected);
    return false;
}

static double score_in(const char *path) {
    json_t *const verdict = json_load_file(path, 0, NULL);
    if (verdict == NULL)
        fatal("grade left no verdict in %s", path);
    const double score = json_number_value(json_object_get(verdict, "score"));
    json_decref(verdict);
    return score;
}

static bool check_class(const char *number, size_t count, const char *folder) {
    command *const jobs = allocate(count, sizeof *jobs);
    for (size_t i = 0; i < count; i++)
        jobs[i] = (command){.argv = WORDS("build/bin/grade", "--lab", number, "--src",
                                          class_tree(folder, i), "--format", "json", "--jobs", "1"),
                            .output = text_format("%s.json", class_tree(folder, i))};
    process_run_all(jobs, count, processor_count(), NULL, NULL);

    const table grades = table_read(text_format("%s/out/grades.csv", folder), is_header, NULL);
    const table sheet = table_read(text_format("%s/out/sheet.csv", folder), is_header, NULL);
    if (grades.count != count || sheet.count != count + 2)
        fatal("grades.csv has %zu rows and sheet.csv %zu", grades.count, sheet.count);
    size_t agreed = 0, full = 0, none = 0;
    for (size_t i = 0; i < count; i++) {
        const double alone = score_in(jobs[i].output);
        agreed += cell_holds(&grades.rows[i], row_find(grades.header, "score"), alone) &&
                  cell_holds(&sheet.rows[i + 1], SHEET_COLUMN, alone * CLASS_POINTS / 100);
        full += alone == 100;
        none += alone == 0;
    }
    printf("%zu of %zu scores equal those of grade run alone (%zu are 100 and %zu are 0)\n", agreed,
           count, full, none);
    return agreed == count;
}

int main(int argc, char **argv) {
    if (argc < 4)
        fatal("usage: class-benchmark LAB STUDENTS NAME [--in-term] [--check] [OPTION...]");
    course_enter();
    const size_t count = text_number(argv[2], 1, MOST_STUDENTS, "the number of students");
    const char *folder = text_format("build/%s", argv[3]);
    const words flags = words_from((const char *const *)argv + 4);
    const bool in_term = words_contain(flags, "--in-term"), check = words_contain(flags, "--check");
    const words more = words_from((const char *const *)argv + 4 + in_term + check);
    const lab *graded = course_lab_named(argv[1]);
    folder_remove(folder);
    class_write(graded, count, folder);
    if (in_term)
        grade_earlier_labs(graded, folder, more);
    grade_class(argv[1], count, folder, more);
    return !check || check_class(argv[1], count, folder) ? EXIT_SUCCESS : EXIT_FAILURE;
}
