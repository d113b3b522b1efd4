#include "desk.h"

#include "common/course.h"
#include "gradebook/table.h"

static const char *desk;

const char *at(const char *name) {
    return text_format("%s/%s", desk, name);
}

void put(const char *name, const char *text) {
    file_write(at(name), bytes_of(text));
}

const char *text_at(const char *name) {
    return file_read(at(name)).data;
}

int desk_setup(void **state) {
    (void)state;
    course_enter();
    desk = text_format("%s/a desk", folder_scratch());
    put("course/labs/01-ctl/lab.json", "{\"title\": \"The ctl word\", \"parts\": [\"ctl.c\"]}");
    put("course/labs/02-worker/lab.json",
        "{\"title\": \"Two\", \"parts\": [\"worker.c\", \"lock.c\"], \"needs\": [1]}");
    put("course/labs/03-other/lab.json",
        "{\"title\": \"Three\", \"parts\": [\"ctl.c\"], \"needs\": [1]}");
    put("course/grader/stubs/01-ctl/ctl.c", "TODO\n");
    course_copy("build/bin/gradebook", at("course/build/bin"));
    process_output((command){.argv = WORDS("cp", "grader/tests/gradebook/stand-in-grade.sh",
                                           at("course/build/bin/grade"))});
    put("course/calls", "");
    return 0;
}

command gradebook_command(words arguments) {
    command job = {.argv =
                       WORDS(at("course/build/bin/gradebook"), "--lab", "1", "--out", at("out"))};
    if (!words_contain(arguments, "--collect"))
        words_append(&job.argv, WORDS("--submissions", at("in")));
    words_append(&job.argv, arguments);
    return job;
}

const char *gradebook_says(int status, words arguments) {
    return program_says(status, gradebook_command(arguments));
}

static bool has_score(const row *candidate, const void *context) {
    (void)context;
    return row_find(candidate, "score") != NO_COLUMN;
}

const char *grades_cell(const char *who, const char *heading) {
    const table grades = table_read(at("out/grades.csv"), has_score, NULL);
    for (size_t i = 0; i < grades.count; i++)
        if (text_equal(row_cell(&grades.rows[i], 0), who))
            return row_cell(&grades.rows[i], row_find(grades.header, heading));
    fail_msg("grades.csv has no %s", who);
    return "";
}

const char *scores(void) {
    const table grades = table_read(at("out/grades.csv"), has_score, NULL);
    words all = {0};
    for (const row *each = grades.rows; each < grades.rows + grades.count; each++) {
        const char *score = row_cell(each, row_find(grades.header, "score"));
        const char *status = row_cell(each, row_find(grades.header, "status"));
        words_add(&all, text_format("%s=%s", row_cell(each, 0), *score != '\0' ? score : status));
    }
    return words_join(all, " ");
}

size_t gradings(void) {
    return words_split(text_at("course/calls"), "\n").count;
}
