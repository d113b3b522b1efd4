#include "handout/links.h"

#include <regex.h>

#include "common/files.h"

/* By the names alone, since the target need not exist. */
static const char *resolve(const char *page, const char *link) {
    const words steps = words_split(text_format("%s/%s", path_folder(page), link), "/");
    words kept = {0};
    for (size_t i = 0; i < steps.count; i++)
        if (text_equal(steps.items[i], "..") && kept.count > 0)
            kept.count--;
        else if (!text_equal(steps.items[i], "."))
            words_add(&kept, steps.items[i]);
    return words_join(kept, "/");
}

static bool is_shipped(const char *target, words shipped) {
    const char *folder = text_format("%s/", target);
    for (size_t i = 0; i < shipped.count; i++)
        if (text_equal(shipped.items[i], target) || text_starts(shipped.items[i], folder))
            return true;
    return false;
}

static const char *matched(const char *text, regmatch_t group) {
    return text_prefix(text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
}

const char *links_pruned(const char *text, const char *path, words shipped) {
    /* [LABEL](FILE#HEADING), where FILE is no URL */
    regex_t link;
    if (regcomp(&link, "!?\\[([^][]*)\\]\\(([^():# ]+)(#[^)]*)?\\)", REG_EXTENDED) != 0)
        fatal("cannot compile the pattern for a link");
    words pieces = {0};
    for (regmatch_t at[3]; regexec(&link, text, COUNT_OF(at), at, 0) == 0; text += at[0].rm_eo) {
        const char *target = resolve(path, matched(text, at[2]));
        words_add(&pieces, text_prefix(text, (size_t)at[0].rm_so));
        /* What the course itself lacks is no link, but code such as `table[i](x)`. */
        const bool withheld = file_exists(target) && !is_shipped(target, shipped);
        words_add(&pieces, withheld ? text_format("%s (not in this handout)", matched(text, at[1]))
                                    : matched(text, at[0]));
    }
    regfree(&link);
    words_add(&pieces, text);
    return words_join(pieces, "");
}
