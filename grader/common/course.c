#include "common/course.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"

void course_enter(void) {
    char *const self = realpath("/proc/self/exe", NULL);
    if (self == NULL)
        fatal("cannot find my own path: %s", strerror(errno));
    const char *root = path_folder(path_folder(path_folder(self)));
    free(self);
    if (chdir(root) != 0 || !file_exists("labs"))
        fatal("there is no course at %s: this program must stay in its build/bin", root);
}

lab_set course_labs(void) {
    const words found = files_matching("labs/[0-9][0-9]-*/lab.json");
    lab_set labs = {0};
    for (size_t i = 0; i < found.count; i++)
        labs.has[strtoul(text_after(found.items[i], "labs/"), NULL, 10)] = true;
    return labs;
}

static _Noreturn void no_such_lab(const char *number) {
    const lab_set labs = course_labs();
    words known = {0};
    for (uint32_t each = 0; each < MOST_LABS; each++)
        if (labs.has[each])
            words_add(&known, text_format("\n  %2u  %s", each, course_folder(each)));
    fatal("there is no lab %s. The labs are:%s", text_printable(number), words_join(known, ""));
}

const char *course_folder(uint32_t number) {
    words found = files_matching(text_format("labs/%02u-*/lab.json", number));
    if (found.count == 0)
        found = files_matching(text_format("labs/%02u-*/stand_in.c", number));
    if (found.count > 1)
        fatal("%s and %s have the same number", path_folder(found.items[0]),
              path_folder(found.items[1]));
    return found.count == 0 ? NULL : path_name(path_folder(found.items[0]));
}

words course_headers(void) {
    words headers = files_matching("labs/*/*.h");
    words_append(&headers, files_matching("labs/include/*/*.h"));
    words_append(&headers, files_matching("labs/include/*/*/*.h"));
    return headers;
}

static words read_parts(const json_t *list, const char *path) {
    words parts = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *part = json_string_value(json_array_get(list, i));
        if (part == NULL || !text_ends(part, ".c") || strpbrk(part, "/ -") != NULL)
            fatal("%s: each part must be a plain file name such as \"array_queue.c\"", path);
        words_add(&parts, text_format("%s", part));
    }
    if (parts.count == 0)
        fatal("%s: \"parts\" must list at least one file", path);
    return parts;
}

static lab_set read_numbers(const json_t *list, uint32_t below, const char *path, const char *key) {
    if (list != NULL && !json_is_array(list))
        fatal("%s: \"%s\" must be a list of lab numbers", path, key);
    lab_set labs = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const json_int_t number = json_is_integer(item) ? json_integer_value(item) : -1;
        if (number < 0 || number >= below || course_folder((uint32_t)number) == NULL)
            fatal("%s: item %zu of \"%s\" must be the number of a lab that exists, below %u", path,
                  i + 1, key, below);
        labs.has[number] = true;
    }
    return labs;
}

/* Reads one lab.json, with `needs` and `stand_ins` just as it gives them. */
static lab *read_lab(uint32_t number) {
    if (!course_labs().has[number])
        no_such_lab(text_format("%u", number));
    lab *const found = allocate(1, sizeof *found);
    found->number = number;
    found->folder = course_folder(number);

    const char *path = lab_path(found, "labs", "lab.json");
    json_error_t error;
    json_t *const root = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    const char *title = NULL;
    json_t *parts = NULL, *needs = NULL, *stand_ins = NULL;
    if (root == NULL)
        fatal("%s:%d: %s", path, error.line, error.text);
    if (json_unpack_ex(root, &error, JSON_STRICT, "{s:s, s:o, s?o, s?o}", "title", &title, "parts",
                       &parts, "needs", &needs, "stand_ins", &stand_ins) != 0)
        fatal("%s: %s", path, error.text);
    found->title = text_format("%s", title);
    found->parts = read_parts(parts, path);
    found->needs = read_numbers(needs, number, path, "needs");
    found->stand_ins = read_numbers(stand_ins, MOST_LABS, path, "stand_ins");
    json_decref(root);
    return found;
}

static void include_all(lab_set *into, const lab_set *more) {
    for (uint32_t each = 0; each < MOST_LABS; each++)
        into->has[each] = into->has[each] || more->has[each];
}

const lab *course_lab(uint32_t number) {
    static const lab *known[MOST_LABS];
    if (known[number] != NULL)
        return known[number];

    /* A lab needs only earlier ones, so one pass downwards finds them all. */
    lab *const found = read_lab(number);
    for (uint32_t earlier = number; earlier-- > 0;) {
        if (!found->needs.has[earlier])
            continue;
        const lab *needed = read_lab(earlier);
        include_all(&found->needs, &needed->needs);
        include_all(&found->stand_ins, &needed->stand_ins);
    }
    for (uint32_t each = 0; each <= number; each++)
        if (each == number || found->needs.has[each])
            found->stand_ins.has[each] = false;
    known[number] = found;
    return found;
}

const lab *course_lab_named(const char *number) {
    const size_t digits = strspn(number, "0123456789");
    if (digits == 0 || digits > 2 || number[digits] != '\0')
        no_such_lab(number);
    return course_lab((uint32_t)strtoul(number, NULL, 10));
}

const char *lab_path(const lab *owner, const char *root, const char *part) {
    return text_format("%s/%s/%s", root, owner->folder, part);
}

const char *lab_part_named(const lab *owner, const char *name) {
    for (size_t i = 0; i < owner->parts.count; i++) {
        const char *file = owner->parts.items[i];
        if (text_equal(path_name(name), file) || text_equal(name, path_stem(file)))
            return file;
    }
    fatal("lab %u has no part \"%s\". Its parts are:\n  %s", owner->number, name,
          words_join(owner->parts, "\n  "));
}

bool lab_uses(const lab *graded, uint32_t number) {
    return number == graded->number || graded->needs.has[number];
}

bool lab_has_solution(const lab *owner) {
    for (size_t i = 0; i < owner->parts.count; i++)
        if (!file_exists(lab_path(owner, "solutions", owner->parts.items[i])))
            return false;
    return true;
}

const char *lab_set_text(const lab_set *labs) {
    words ranges = {0};
    for (uint32_t first = 0; first < MOST_LABS; first++) {
        if (!labs->has[first] || (first > 0 && labs->has[first - 1]))
            continue;
        uint32_t last = first;
        while (last + 1 < MOST_LABS && labs->has[last + 1])
            last++;
        words_add(&ranges,
                  last == first ? text_format("%u", first) : text_format("%u-%u", first, last));
    }
    return words_join(ranges, ", ");
}

const char *course_source_folder(const char *given) {
    if (text_equal(given, "solutions") && !file_exists(given))
        fatal("there are no solutions here. Leave out SRC=solutions to use your own labs.");
    return folder_absolute(given);
}
