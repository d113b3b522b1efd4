#include "student/verdicts.h"

command grade_command(const lab *graded, words options) {
    command job = {.argv = WORDS("build/bin/grade", "--lab", text_format("%u", graded->number))};
    words_append(&job.argv, options);
    return job;
}

const json_t *verdict_get(const lab *graded, words options) {
    command job = grade_command(graded, options);
    words_append(&job.argv, WORDS("--format", "json"));
    const printed answer = process_capture(job);
    const json_t *verdict = json_loads(answer.output, 0, NULL);
    if (verdict == NULL)
        fatal("lab %u could not be graded.\n%s", graded->number, text_printable(answer.errors));
    return verdict;
}

bool verdict_is_full(const json_t *verdict) {
    const double most = field_number(verdict, "max_score");
    return most > 0 && field_number(verdict, "score") >= most;
}

bool test_is_unbuilt(const json_t *test) {
    return text_equal(field_text(test, "status"), "failed") &&
           text_equal(field_text(test, "stage"), "build");
}

const json_t *verdict_first_trouble(const json_t *verdict) {
    const json_t *tests = json_object_get(verdict, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (text_equal(field_text(json_array_get(tests, i), "name"),
                       field_text(verdict, "start_with")))
            return json_array_get(tests, i);
    return NULL;
}
