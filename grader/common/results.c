#include "common/results.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/files.h"
#include "common/hash.h"

enum {
    FORMAT = 1,
    VERDICTS_KEPT = 100, /* for each lab */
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

static const char *result_path(const lab *graded, const char *fingerprint) {
    return text_format(STUDENT_FOLDER "/results/%s/%s.json", graded->folder, fingerprint);
}

static int64_t written_at(const char *path) {
    struct stat facts = {0};
    stat(path, &facts);
    return facts.st_mtim.tv_sec * INT64_C(1000000000) + facts.st_mtim.tv_nsec;
}

static int newer_first(const void *one, const void *other) {
    const int64_t lead = written_at(*(char *const *)one) - written_at(*(char *const *)other);
    return (lead < 0) - (lead > 0);
}

static words newest_first(const lab *graded) {
    const words paths = files_matching(result_path(graded, "*"));
    if (paths.count > 0)
        qsort((void *)paths.items, paths.count, sizeof *paths.items, newer_first);
    return paths;
}

void result_store(const lab *graded, const char *fingerprint, const char *verdict_json) {
    if (!text_equal(fingerprint, result_fingerprint(graded)))
        return;
    file_write(result_path(graded, fingerprint),
               bytes_of(text_format("{\"format\": %d, \"verdict\": %s}\n", FORMAT, verdict_json)));
    const words kept = newest_first(graded);
    for (size_t i = VERDICTS_KEPT; i < kept.count; i++)
        remove(kept.items[i]);
}

static const json_t *read_verdict(const char *path) {
    int format = 0;
    json_t *verdict = NULL;
    json_unpack(json_load_file(path, 0, NULL), "{s:i, s:o}", "format", &format, "verdict",
                &verdict);
    return format == FORMAT && json_is_array(json_object_get(verdict, "tests")) ? verdict : NULL;
}

lab_result result_load(const lab *graded) {
    const json_t *current = read_verdict(result_path(graded, result_fingerprint(graded)));
    if (current != NULL)
        return (lab_result){current, .stale = false};
    const words kept = newest_first(graded);
    const json_t *latest = kept.count > 0 ? read_verdict(kept.items[0]) : NULL;
    return (lab_result){latest, .stale = latest != NULL};
}
