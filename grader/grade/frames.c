#include "grade/frames.h"

#include <stdlib.h>
#include <string.h>

#include "common/process.h"

enum {
    ADDRESS_SIZE = 24
};

typedef struct {
    const build *made;
    json_t *frames; /* by address, in hexadecimal */
} resolver;

typedef void stack_visitor(const resolver *with, json_t *stack);

static void visit_stacks(const resolver *with, const json_t *finding, stack_visitor *visit) {
    static const char *const lists[] = {"places", "steps"};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        const json_t *items = json_object_get(finding, lists[list]);
        for (size_t i = 0; i < json_array_size(items); i++)
            visit(with, json_object_get(json_array_get(items, i), "stack"));
    }
}

static const char *address_key(const json_t *address, char key[ADDRESS_SIZE]) {
    snprintf(key, ADDRESS_SIZE, "%llx", (unsigned long long)json_integer_value(address));
    return key;
}

static void collect_addresses(const resolver *with, json_t *stack) {
    char key[ADDRESS_SIZE];
    for (size_t i = 0; i < json_array_size(stack); i++)
        if (json_is_integer(json_array_get(stack, i)))
            json_object_set_new(with->frames, address_key(json_array_get(stack, i), key),
                                json_null());
}

/* The text of a line of the student's. A solution's stays out of reports. */
static const char *code_at(const build *made, const char *file, json_int_t line) {
    const char *text = NULL;
    for (const part *each = made->parts; each < made->parts + made->part_count; each++)
        if (text_equal(file, each->alias) && !each->substitute)
            text = each->source.data;
    for (; text != NULL && line > 1; line--)
        if ((text = strchr(text, '\n')) != NULL)
            text++;
    return text != NULL && line == 1 ? text_prefix(text, strcspn(text, "\n")) : "";
}

static const char *origin_of(const build *made, const char **file) {
    for (const part *each = made->parts; each < made->parts + made->part_count; each++)
        if (text_equal(*file, each->alias)) {
            *file = each->shown;
            return each->owner == made->wanted->lab ? "graded" : "earlier";
        }
    const char *private = made->wanted->private.folder;
    if (private != NULL && text_starts(*file, text_format("%s/", private))) {
        *file = text_format("private%s", text_after(*file, private));
        return "test";
    }
    const bool in_test = text_starts(*file, "grader/hidden/") ||
                         (text_starts(*file, "labs/") && strstr(*file, "/tests/") != NULL);
    return in_test ? "test" : "given";
}

static json_t *make_frame(const build *made, const char *function, const char *file,
                          json_int_t line) {
    file = text_after(text_after(file, "/proc/self/cwd/"), "./");
    const char *code = text_printable(code_at(made, file, line));
    const char *origin = origin_of(made, &file);
    return json_pack("{s:s, s:s, s:I, s:s, s:s}", "function", text_printable(function), "file",
                     text_printable(file), "line", line, "origin", origin, "code", code);
}

/* addr2line answers each address with "FUNCTION\nFILE:LINE\n", perhaps with more after LINE. */
static void look_up(const resolver *with, const char *executable) {
    words addresses = {0};
    for (void *at = json_object_iter(with->frames); at;
         at = json_object_iter_next(with->frames, at))
        words_add(&addresses, json_object_iter_key(at));
    if (addresses.count == 0)
        return;
    const char *list = text_format("%s.addresses", executable);
    file_write(list, bytes_of(words_join(addresses, "\n")));
    const command addr2line = {
        .argv = WORDS("addr2line", "-f", "-e", executable, text_format("@%s", list)),
        .reads = WORDS(executable, list)};
    const words lines = words_split(process_output(addr2line), "\n");
    for (size_t i = 0; i < addresses.count && 2 * i + 1 < lines.count; i++) {
        const char *place = lines.items[2 * i + 1];
        const char *colon = strrchr(place, ':');
        const char *file = colon != NULL ? text_prefix(place, (size_t)(colon - place)) : place;
        const json_int_t line = colon != NULL ? strtol(colon + 1, NULL, 10) : 0;
        json_object_set_new(with->frames, addresses.items[i],
                            make_frame(with->made, lines.items[2 * i], file, line));
    }
}

/* An item is an address, or a frame that Valgrind has named already. */
static void replace_items(const resolver *with, json_t *stack) {
    char key[ADDRESS_SIZE];
    for (size_t i = 0; i < json_array_size(stack); i++) {
        const json_t *item = json_array_get(stack, i);
        if (json_is_integer(item))
            json_array_set(stack, i, json_object_get(with->frames, address_key(item, key)));
        else
            json_array_set_new(stack, i,
                               make_frame(with->made, field_text(item, "function"),
                                          field_text(item, "file"), field_integer(item, "line")));
    }
}

/* A failed assert() names the file by its alias. */
static void clean_text(const build *made, json_t *finding, const char *key) {
    const char *text = text_printable(field_text(finding, key));
    for (const part *each = made->parts; each < made->parts + made->part_count; each++)
        text = text_replace(text, each->alias, each->shown);
    json_object_set_new(finding, key, json_string(text));
}

/* The findings whose addresses are in this program. */
static json_t *findings_from(const verdict *outcome, program which) {
    json_t *const findings = json_array();
    for (const test *each = outcome->tests; each < outcome->tests + outcome->test_count; each++)
        for (size_t i = 0; i <= ASPECT_COUNT; i++) {
            const failure *found = i < ASPECT_COUNT ? &each->failures[i] : &each->doubt;
            if (found->finding != NULL &&
                (found->stage == STAGE_HELGRIND) == (which == PROGRAM_NATIVE))
                json_array_append(findings, found->finding);
        }
    return findings;
}

void frames_resolve(const build *made, verdict *outcome) {
    for (program which = PROGRAM_SCHEDULED; which < PROGRAM_COUNT; which++) {
        json_t *const findings = findings_from(outcome, which);
        const resolver with = {made, json_object()};
        for (size_t i = 0; i < json_array_size(findings); i++)
            visit_stacks(&with, json_array_get(findings, i), collect_addresses);
        look_up(&with, made->programs[which]);
        for (size_t i = 0; i < json_array_size(findings); i++) {
            json_t *const finding = json_array_get(findings, i);
            visit_stacks(&with, finding, replace_items);
            clean_text(made, finding, "message");
            clean_text(made, finding, "output");
        }
        json_decref(with.frames);
        json_decref(findings);
    }
}
