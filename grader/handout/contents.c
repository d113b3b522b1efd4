#include "handout/contents.h"

#include <string.h>
#include <sys/stat.h>

#include "common/files.h"
#include "handout/links.h"

static void add(contents *all, const char *from, const char *to) {
    struct stat facts;
    if (lstat(from, &facts) != 0 || !S_ISREG(facts.st_mode))
        fatal("%s is missing, or is not an ordinary file", from);
    words_add(&all->from, from);
    words_add(&all->to, to);
}

static void add_matching(contents *all, const char *pattern) {
    const words paths = files_matching(pattern);
    for (size_t i = 0; i < paths.count; i++)
        if (!words_contain(all->to, paths.items[i])) /* two patterns may match it */
            add(all, paths.items[i], paths.items[i]);
}

static void add_allowed(contents *all, const release *wanted) {
    const words patterns = file_words("grader/handout/allowlist.txt");
    for (size_t i = 0; i < patterns.count; i++) {
        if (strstr(patterns.items[i], "LAB") == NULL) {
            add_matching(all, patterns.items[i]);
            continue;
        }
        for (uint32_t number = 0; number < MOST_LABS; number++)
            if (wanted->labs.has[number])
                add_matching(all, text_replace(patterns.items[i], "LAB", course_folder(number)));
    }
}

static void add_parts(contents *all, const lab *owner, bool with_solutions) {
    for (size_t i = 0; i < owner->parts.count; i++) {
        const char *stub = lab_path(owner, "grader/stubs", owner->parts.items[i]);
        const char *solution = lab_path(owner, "solutions", owner->parts.items[i]);
        add(all, stub, stub);
        add(all, stub, lab_path(owner, "labs", owner->parts.items[i]));
        if (strstr(file_read(stub).data, "TODO()") == NULL)
            fatal("%s has no TODO(), so it may be a solution", stub);
        if (with_solutions)
            add(all, solution, solution);
    }
}

static void check_lab(const release *wanted, uint32_t number) {
    if (!wanted->labs.has[number]) {
        if (wanted->solutions.has[number] || wanted->hidden.has[number])
            fatal("SOLUTIONS or HIDDEN names lab %u, but LABS does not", number);
        return;
    }
    for (uint32_t earlier = 0; earlier < number; earlier++)
        if (course_lab(number)->needs.has[earlier] && !wanted->labs.has[earlier])
            fatal("lab %u is built on lab %u, so LABS must name that too", number, earlier);
}

static void prune_links(contents *all) {
    const char *scratch = folder_scratch();
    for (size_t i = 0; i < all->to.count; i++) {
        const char *page = all->to.items[i];
        if (!text_ends(page, ".md"))
            continue;
        const char *text = links_pruned(file_read(all->from.items[i]).data, page, all->to);
        all->from.items[i] = text_format("%s/%s", scratch, page);
        file_write(all->from.items[i], bytes_of(text));
    }
}

contents contents_of(const release *wanted) {
    contents all = {0};
    for (uint32_t number = 0; number < MOST_LABS; number++) {
        check_lab(wanted, number);
        if (wanted->labs.has[number])
            add_parts(&all, course_lab(number), wanted->solutions.has[number]);
        if (wanted->hidden.has[number])
            add_matching(&all, lab_path(course_lab(number), "grader/hidden", "*.[ch]"));
    }
    add_allowed(&all, wanted);
    add(&all, "grader/handout/README.md.in", "README.md");
    add(&all, "grader/handout/lacking.mk.in", "scripts/lacking.mk");
    if (wanted->for_hosted_grader) {
        add_matching(&all, "grader/gradebook/*.[ch]");
        add_matching(&all, "grader/gradebook/*.mk");
    }
    prune_links(&all);
    return all;
}
