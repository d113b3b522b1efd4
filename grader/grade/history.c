/* An entry is FAILED, or the names of the stages that the build has passed. */
#include "grade/history.h"

#include <stdlib.h>

#include "common/hash.h"
#include "grade/cache.h"
#include "grade/stages.h"
#include "grade/valgrind.h"

#define FAILED "failed"

/* What links and runs the objects. */
static const char *grader_digest(void) {
    static const char *const patterns[] = {"grader/*/*.flags",  "grader/*/*.symbols",
                                           "grader/*/*.supp",   "grader/*/*/*.flags",
                                           "grader/*/*/*.supp", "/proc/self/exe"};
    static const char *known;
    if (known != NULL)
        return known;
    words inputs = {0};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const words paths = files_matching(patterns[i]);
        for (size_t path = 0; path < paths.count; path++)
            words_add(&inputs, hash_bytes(file_read(paths.items[path])));
    }
    return known = hash_words(inputs);
}

/* Only this lab's points, which can drop a test: an instructor adds other labs' as a term goes on.
 */
static const char *private_points(const request *wanted) {
    const json_t *points = json_object_get(wanted->private.points, wanted->lab->folder);
    char *const text = points != NULL ? json_dumps(points, JSON_SORT_KEYS) : NULL;
    if (points != NULL && text == NULL)
        fatal("out of memory");
    const char *copy = text_format("%s", text != NULL ? text : "");
    free(text);
    return copy;
}

static words stage_names(const bool *chosen) {
    words names = {0};
    for (stage each = STAGE_BUILD; each < STAGE_COUNT; each++)
        if (chosen[each])
            words_add(&names, stage_name(each));
    return names;
}

static const char *key_for(const request *wanted, const char *digest) {
    words inputs = WORDS(digest, grader_digest(), wanted->private.first_seed,
                         private_points(wanted), wanted->seeds != NULL ? wanted->seeds : "");
    words_append(&inputs, stage_names(wanted->stages));
    if (wanted->stages[STAGE_MEMCHECK] || wanted->stages[STAGE_HELGRIND])
        words_add(&inputs, valgrind_version());
    return hash_words(inputs);
}

history history_recall(const request *wanted, const char *digest) {
    const char *entry =
        digest != NULL ? cache_get(CACHE_HISTORY, key_for(wanted, digest), "lab").data : NULL;
    const words said = words_split(entry != NULL ? entry : "", " ");
    history known = {.failed = words_contain(said, FAILED)};
    for (stage each = STAGE_BUILD; each < STAGE_COUNT; each++)
        known.untried[each] = wanted->stages[each] && !words_contain(said, stage_name(each)) &&
                              (each < STAGE_MEMCHECK || valgrind_absence() == NULL);
    return known;
}

bool history_is_settled(const history *known) {
    return known->failed || stage_names(known->untried).count == 0;
}

void history_keep(const build *made, const verdict *outcome) {
    const char *entry =
        stages_found_failure(outcome) ? FAILED : words_join(stage_names(outcome->stage_ran), " ");
    cache_put(CACHE_HISTORY, key_for(made->wanted, build_digest(made)), "lab", bytes_of(entry));
}
