#include "desk.h"

const char *desk;

int desk_setup(void **state) {
    sample_course_setup(state);
    desk = sample_course;
    course_copy("grader/tests/student/samples/.", desk);
    course_copy(at_desk("grader/stubs/."), at_desk("labs"));
    course_copy("build/bin/student", at_desk("build/bin"));
    return 0;
}

const char *at_desk(const char *path) {
    return text_format("%s/%s", desk, path);
}

void put(const char *path, const char *text) {
    file_write(at_desk(path), bytes_of(text));
}

const char *text_at(const char *path) {
    const char *text = file_try_read(at_desk(path), SIZE_MAX).data;
    return text != NULL ? text : "(missing)";
}

const char *solution_of(const char *path) {
    return text_at(text_replace(path, "labs/", "solutions/"));
}

void solve(const char *path) {
    put(path, solution_of(path));
}

command student_command(words arguments) {
    command job = {.argv = WORDS(at_desk("build/bin/student"))};
    words_append(&job.argv, arguments);
    return job;
}
