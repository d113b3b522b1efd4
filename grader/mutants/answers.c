#include "mutants/answers.h"

#include "common/process.h"

static void add(answers *list, answer next) {
    list->items = grow(list->items, list->count, sizeof next);
    list->items[list->count++] = next;
}

static void add_matching(answers *list, const lab *owner, answer_kind kind, const char *pattern) {
    const words paths = files_matching(lab_path(owner, "grader/mutants", pattern));
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *name = text_ends(path, "/") ? path_name(path_folder(path)) : path_stem(path);
        add(list, (answer){owner, kind, name, path});
    }
}

static answers named(answers all, const char *name) {
    answers chosen = {0};
    words known = {0};
    for (const answer *each = all.items; each < all.items + all.count; each++) {
        words_add(&known, each->name);
        if (text_equal(each->name, path_stem(name)))
            add(&chosen, *each);
    }
    if (chosen.count == 0)
        fatal("there is no answer \"%s\". The answers are:\n  %s", name, words_join(known, "\n  "));
    return chosen;
}

answers answers_find(const lab *only, const char *name) {
    const lab_set labs = course_labs();
    answers all = {0};
    for (uint32_t number = 0; number < MOST_LABS; number++) {
        if (!labs.has[number] || (only != NULL && only->number != number))
            continue;
        const lab *owner = course_lab(number);
        add(&all, (answer){owner, ANSWER_SOLUTION, "solution", NULL});
        add_matching(&all, owner, ANSWER_RIGHT, "right/*.patch");
        add_matching(&all, owner, ANSWER_RIGHT, "right/*/");
        add_matching(&all, owner, ANSWER_WRONG, "wrong/*.patch");
    }
    return name != NULL ? named(all, name) : all;
}

static void copy_solution(const lab *owner, const char *folder) {
    for (size_t i = 0; i < owner->parts.count; i++) {
        const char *path = lab_path(owner, "solutions", owner->parts.items[i]);
        file_write(text_format("%s/%s", folder, path), file_read(path));
    }
}

static const char *copy_parts(const answer *variant, const char *folder) {
    const words paths = files_matching(text_format("%s*.c", variant->path));
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = path_name(paths.items[i]);
        if (!words_contain(variant->lab->parts, name))
            return text_format("%s is not a part of this lab", name);
        file_write(text_format("%s/%s", folder, lab_path(variant->lab, "solutions", name)),
                   file_read(paths.items[i]));
    }
    return NULL;
}

/* More fuzz than one line could land a change in the wrong function. */
static const char *apply_patch(const answer *variant, const char *folder) {
    file_write(text_format("%s/change.patch", folder), file_read(variant->path));
    const printed result =
        process_capture((command){.argv = WORDS("patch", "-p1", "--batch", "--forward", "--fuzz=1",
                                                "--directory", folder, "--input=change.patch"),
                                  .writes = WORDS(folder)});
    if (result.end.code == 0)
        return NULL;
    return text_format("the patch no longer applies\n%s%s", result.output, result.errors);
}

static bool changes_own_lab(const answer *variant, const char *folder) {
    for (size_t i = 0; i < variant->lab->parts.count; i++) {
        const char *path = lab_path(variant->lab, "solutions", variant->lab->parts.items[i]);
        if (!bytes_equal(file_read(path),
                         file_try_read(text_format("%s/%s", folder, path), SIZE_MAX)))
            return true;
    }
    return false;
}

const char *answer_write(const answer *variant, const char *folder) {
    for (uint32_t number = 0; number <= variant->lab->number; number++)
        if (lab_uses(variant->lab, number))
            copy_solution(course_lab(number), folder);
    if (variant->kind == ANSWER_SOLUTION)
        return NULL;
    const char *trouble =
        text_ends(variant->path, "/") ? copy_parts(variant, folder) : apply_patch(variant, folder);
    if (trouble == NULL && !changes_own_lab(variant, folder))
        return "it changes nothing in its own lab";
    return trouble;
}
