#include "grade/symbols.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/process.h"
#include "grade/parts.h"

#define LIBRARY_PREFIX "ex_"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    STATIC_KILOBYTES = 256
};

/* ---- What the course declares and allows ---- */

typedef struct {
    words declared;  /* every name of the library's in a header under labs/ */
    words functions; /* those of them that stand before a bracket */
    words modelled;  /* the C library's, which the scheduler knows */
    words safe;      /* the C library's, which it need not know */
} vocabulary;

static void scan_header(vocabulary *known, const char *text) {
    while (*(text += strcspn(text, NAME_CHARACTERS)) != '\0') {
        const size_t length = strspn(text, NAME_CHARACTERS);
        if (text_starts(text, LIBRARY_PREFIX)) {
            words_add(&known->declared, text_prefix(text, length));
            if (text[length] == '(')
                words_add(&known->functions, text_prefix(text, length));
        }
        text += length;
    }
}

static const vocabulary *course_vocabulary(void) {
    static vocabulary known;
    if (known.modelled.count > 0)
        return &known;
    const words headers = course_headers();
    for (size_t i = 0; i < headers.count; i++)
        scan_header(&known, file_read(headers.items[i]).data);
    known.modelled = file_words("grader/scheduler/modelled.symbols");
    known.safe = file_words("grader/grade/safe.symbols");
    return &known;
}

static bool is_declared(const char *name) {
    return words_contain(course_vocabulary()->declared, name);
}

static bool is_modelled(const char *name) {
    return words_contain(course_vocabulary()->modelled, name);
}

static bool is_allowed(const char *name) {
    return is_modelled(name) || words_contain(course_vocabulary()->safe, name);
}

/* The calls that the compiler adds to instrumented code. */
static bool is_hook(const char *name) {
    return text_starts(name, "__tsan_") || text_starts(name, "__sanitizer_cov_") ||
           text_starts(name, "__ubsan_");
}

/* ---- Reading ---- */

/* `fields` is a line of `nm -P`: NAME TYPE [VALUE [SIZE]]. */
static void add_symbol(symbols *table, words fields) {
    const char *name = fields.items[0];
    const char type = fields.items[1][0];
    if (strchr("Uwv", type) != NULL)
        words_add(&table->undefined, name);
    else if (isupper((unsigned char)type) || strchr("ui", type) != NULL)
        words_add(&table->exported, name);
    else
        words_add(&table->private, name);
    if (fields.count > 3 && strchr("bBCdDV", type) != NULL)
        table->static_bytes += strtoull(fields.items[3], NULL, 16);
}

void symbols_read(symbols *const *tables, size_t count, const char *folder) {
    command nm = {.argv = WORDS("nm", "-P", "-A"), .reads = WORDS(folder)};
    for (size_t i = 0; i < count; i++)
        words_add(&nm.argv, tables[i]->object);
    const words lines = words_split(process_output(nm), "\n");
    for (size_t line = 0; line < lines.count; line++) {
        const words fields = words_split(lines.items[line], ": ");
        for (size_t i = 0; fields.count > 2 && i < count; i++)
            if (text_equal(fields.items[0], tables[i]->object))
                add_symbol(tables[i], (words){fields.items + 1, fields.count - 1});
    }
}

/* ---- Checking ---- */

static const char *forbidden_use(const symbols *own) {
    words unknown = {0}, barred = {0};
    for (size_t i = 0; i < own->undefined.count; i++) {
        const char *name = own->undefined.items[i];
        if (!is_hook(name) && !is_allowed(name) && !is_declared(name))
            words_add(text_starts(name, LIBRARY_PREFIX) ? &unknown : &barred, name);
    }
    if (unknown.count > 0)
        return text_format("uses %s, which no header declares. Is it misspelt?",
                           words_join(unknown, ", "));
    if (barred.count > 0)
        return text_format(
            "uses %s, which it does not define and a lab may not call. "
            "docs/grading.md says what it may call.\nA helper of your own must be in "
            "the same file, and static if it is inline.",
            words_join(barred, ", "));
    return NULL;
}

static const char *reserved_name(words names, bool exported) {
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (is_hook(name) || text_starts(name, "__real_") || text_starts(name, "__wrap_") ||
            (exported && (text_starts(name, "sim_") || text_starts(name, "harness_"))))
            return text_format("defines %s, a name that belongs to the grader.", name);
        if (exported && is_modelled(name))
            return text_format("defines %s, a name that belongs to the C library.", name);
    }
    return NULL;
}

static const char *second_definition(const symbols *own, symbols *const *others, size_t count) {
    for (size_t i = 0; i < own->exported.count; i++) {
        const char *name = own->exported.items[i];
        if (!is_declared(name))
            continue;
        for (size_t other = 0; other < count; other++)
            if (words_contain(others[other]->exported, name))
                return text_format("defines %s, which %s defines already.", name,
                                   others[other]->source);
    }
    return NULL;
}

static const char *objection(const symbols *own, symbols *const *others, size_t other_count) {
    const char *const reasons[] = {reserved_name(own->exported, true),
                                   reserved_name(own->private, false), forbidden_use(own),
                                   second_definition(own, others, other_count)};
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (reasons[i] != NULL)
            return reasons[i];
    if (own->static_bytes > STATIC_KILOBYTES << 10)
        return text_format("has over %d KB of static variables.", STATIC_KILOBYTES);
    return NULL;
}

static void hide_undeclared(symbols *own) {
    words declared = {0};
    for (size_t i = 0; i < own->exported.count; i++)
        if (is_declared(own->exported.items[i]))
            words_add(&declared, own->exported.items[i]);
    if (declared.count > 0 && declared.count < own->exported.count) {
        command objcopy = {.argv = WORDS("objcopy", own->object),
                           .writes = WORDS(path_folder(own->object))};
        for (size_t i = 0; i < declared.count; i++)
            words_append(&objcopy.argv, WORDS("--keep-global-symbol", declared.items[i]));
        process_output(objcopy);
    }
    own->exported = declared;
}

void symbols_check(part *taken, symbols *own, symbols *const *others, size_t other_count) {
    const char *reason = objection(own, others, other_count);
    if (reason != NULL) {
        part_reject(taken, PART_BROKEN, reason);
        return;
    }
    hide_undeclared(own);
    taken->has_todo = words_contain(own->undefined, "ex_not_written");
    if (own->exported.count == 0)
        part_reject(taken, PART_UNWRITTEN, "defines none of the lab's functions.");
}

/* ---- Filling the gaps ---- */

words symbols_missing(symbols *const *tables, size_t count) {
    words defined = {0}, missing = {0};
    for (size_t i = 0; i < count; i++)
        words_append(&defined, tables[i]->exported);
    for (size_t i = 0; i < count; i++)
        for (size_t use = 0; use < tables[i]->undefined.count; use++) {
            const char *name = tables[i]->undefined.items[use];
            if (text_starts(name, LIBRARY_PREFIX) && !words_contain(defined, name) &&
                !words_contain(missing, name) && is_declared(name))
                words_add(&missing, name);
        }
    return missing;
}

const char *symbols_placeholders(words missing) {
    words lines = WORDS("void ex_not_written(void);\n");
    for (size_t i = 0; i < missing.count; i++) {
        const char *name = missing.items[i];
        if (words_contain(course_vocabulary()->functions, name))
            words_add(&lines, text_format("void %s(void) { ex_not_written(); }\n", name));
        else /* a policy or a table: whichever of its functions is called is not written */
            words_add(&lines,
                      text_format("void (*%s[16])(void) = {[0 ... 15] = ex_not_written};\n", name));
    }
    return words_join(lines, "");
}
