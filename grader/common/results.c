#include "common/results.h"

#include "common/files.h"
#include "common/hash.h"

enum {
    FORMAT = 1,
    MOST_BYTES = 1 << 20 /* more than a part may have */
};

static void add_files(words *inputs, const char *pattern) {
    const words paths = files_matching(pattern);
    for (size_t i = 0; i < paths.count; i++) {
        const bytes contents = file_try_read(paths.items[i], MOST_BYTES);
        if (contents.data != NULL)
            words_append(inputs, WORDS(paths.items[i], hash_bytes(contents)));
    }
}

/* What all labs share: the given code and the grader. */
static const char *course_fingerprint(void) {
    static const char *const patterns[] = {
        "labs/include/*.h",         "labs/include/*/*.h",   "labs/include/*/*/*.h",
        "labs/support/*.[ch]",      "labs/*/stand_in.[ch]", "grader/grade/*",
        "grader/harness/*.[ch]",    "grader/scheduler/*",   "grader/scheduler/native/*",
        "grader/common/toolchain.c"};
    static const char *known;
    if (known == NULL) {
        words inputs = {0};
        for (size_t i = 0; i < COUNT_OF(patterns); i++)
            add_files(&inputs, patterns[i]);
        known = hash_words(inputs);
    }
    return known;
}

static void add_lab(words *inputs, const lab *owner) {
    for (size_t i = 0; i < owner->parts.count; i++)
        add_files(inputs, lab_path(owner, "labs", owner->parts.items[i]));
    add_files(inputs, lab_path(owner, "labs", "*.h"));
    add_files(inputs, lab_path(owner, "labs", "tests/*.[ch]"));
    add_files(inputs, lab_path(owner, "grader/hidden", "*.[ch]"));
}

const char *result_fingerprint(const lab *graded) {
    words inputs = WORDS(course_fingerprint());
    add_lab(&inputs, graded);
    for (uint32_t number = 0; number < graded->number; number++) {
        if (!graded->needs.has[number])
            continue;
        add_lab(&inputs, course_lab(number));
        words_add(&inputs, lab_has_solution(course_lab(number)) ? "replaceable" : "");
    }
    return hash_words(inputs);
}

static const char *result_path(const lab *graded) {
    return text_format(STUDENT_FOLDER "/results/%s.json", graded->folder);
}

void result_store(const lab *graded, const char *fingerprint, const char *verdict_json) {
    if (text_equal(fingerprint, result_fingerprint(graded)))
        file_write(
            result_path(graded),
            bytes_of(text_format("{\"format\": %d, \"fingerprint\": \"%s\", \"verdict\": %s}\n",
                                 FORMAT, fingerprint, verdict_json)));
}

lab_result result_load(const lab *graded) {
    int format = 0;
    const char *fingerprint = NULL;
    json_t *verdict = NULL;
    if (json_unpack(json_load_file(result_path(graded), 0, NULL), "{s:i, s:s, s:o}", "format",
                    &format, "fingerprint", &fingerprint, "verdict", &verdict) != 0 ||
        format != FORMAT || !json_is_array(json_object_get(verdict, "tests")))
        return (lab_result){0};
    return (lab_result){verdict, .stale = !text_equal(fingerprint, result_fingerprint(graded))};
}
