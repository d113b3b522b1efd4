#include "gradebook/inbox.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "common/files.h"
#include "gradebook/pattern.h"

enum {
    MOST_ENTRIES = 20000,
    MOST_MEGABYTES = 256,
    MOST_BYTES = MOST_MEGABYTES << 20,
    MOST_DEPTH = 3,
    MOST_NOTES = 5,
    SOURCE_BYTES = (256 << 10) + 1 /* enough for `grade` to see that a file is over its limit */
};

/* Those that cannot be read are listed too, so that the student is told. */
static const char archive_ending[] =
    "\\.(zip|tgz|tar(-[0-9]+| ?\\([0-9]+\\))?(\\.(gz|bz2|xz))?|7z|rar)$";
static const char escaping[] = "^/|^[a-z]:/|(^|/)\\.\\.(/|$)";
static const char litter[] = "(^|/)(__MACOSX|\\.git|\\.student|build)(/|$)|(^|/)\\._";

/* An LMS or a browser numbers a second file of the same name: ctl-1.c, ctl (1).c. */
static const char after_stem[] = "^(-[0-9]+| ?\\([0-9]+\\))*\\.c$";

const char *archive_stem(const char *name) {
    match found;
    return pattern_find(archive_ending, name, &found) ? found.before : NULL;
}

static const char *part_named(const lab *graded, const char *name) {
    for (uint32_t number = 0; number <= graded->number; number++) {
        const words parts = lab_uses(graded, number) ? course_lab(number)->parts : (words){0};
        for (size_t i = 0; i < parts.count; i++) {
            const size_t stem = strlen(parts.items[i]) - strlen(".c");
            if (strncasecmp(name, parts.items[i], stem) == 0 &&
                pattern_find(after_stem, name + stem, NULL))
                return parts.items[i];
        }
    }
    return NULL;
}

/* An entry, and where it lies. */
typedef struct {
    inbox *box;
    const char *around; /* "work.zip/", or "" */
    uint32_t depth;
} place;

static void refuse(const place *at, const char *name, const char *reason) {
    at->box->refusal = text_format("%s%.200s %s", at->around, name, reason);
}

static void count_bytes(const place *at, const char *name, uint64_t size) {
    if (size > MOST_BYTES - at->box->bytes)
        refuse(
            at, name,
            text_format("takes the submission over the limit of %d MB, unpacked.", MOST_MEGABYTES));
    else
        at->box->bytes += size;
}

static void keep(const place *at, const entry *found, const char *name, const char *part) {
    inbox *const box = at->box;
    const arrival fresh = {text_printable(text_format("%s%s", at->around, name)),
                           text_format("%s/%zu", box->folder, box->count), part, at->depth};
    folder_make(box->folder);
    const char *trouble = entry_save(found, fresh.saved, part ? SOURCE_BYTES : found->size + 1);
    struct stat facts;
    if (trouble == NULL && stat(fresh.saved, &facts) == 0 && (uint64_t)facts.st_size > found->size)
        trouble = "it is larger than it claims";
    if (trouble != NULL)
        refuse(at, name, text_format("cannot be read: %s.", trouble));
    box->items = grow(box->items, box->count, sizeof fresh);
    box->items[box->count++] = fresh;
}

static void consider(const place *at, const entry *found, const char *name) {
    const char *part = part_named(at->box->lab, path_name(name));
    const bool archive = pattern_find(archive_ending, name, NULL);
    if (found->kind == ENTRY_UNREADABLE)
        refuse(at, name, "cannot be read.");
    else if (found->kind == ENTRY_SPECIAL && at->box->notes.count < MOST_NOTES)
        words_add(&at->box->notes, text_printable(text_format(
                                       "%s%.200s is a link or a special file, and was not read.",
                                       at->around, *name != '\0' ? name : "The submission")));
    else if (found->kind == ENTRY_FILE && archive && at->depth == MOST_DEPTH)
        refuse(at, name,
               text_format("is over the limit of %d archives, one in another.", MOST_DEPTH));
    else if (found->kind == ENTRY_FILE && (archive || part != NULL))
        keep(at, found, name, part);
}

static walk_step take(const place *at, const entry *found, const char *name) {
    inbox *const box = at->box;
    if (box->refusal != NULL)
        return WALK_PAST;
    if (pattern_find(escaping, name, NULL))
        refuse(at, name, "is a path that leads out of the submission.");
    else if (++box->entries > MOST_ENTRIES)
        refuse(at, name,
               text_format("takes the submission over the limit of %d files.", MOST_ENTRIES));
    else
        count_bytes(at, name, found->size);
    if (box->refusal != NULL || pattern_find(litter, name, NULL))
        return WALK_PAST;
    consider(at, found, name);
    return WALK_ON;
}

walk_step inbox_take(inbox *box, const entry *found, const char *name) {
    return take(&(place){box, "", 0}, found, name);
}

static walk_step visit(const entry *found, void *context) {
    const place *at = context;
    const walk_step step = take(at, found, found->path);
    return at->box->refusal != NULL ? WALK_STOP : step;
}

static void take_from(place at, const char *path, const char *name) {
    const char *trouble = walk(path, visit, &at);
    if (trouble != NULL && at.box->refusal == NULL)
        at.box->refusal = text_format("%s cannot be read as a zip or a tar: %s.", name, trouble);
}

void inbox_take_all(inbox *box, const char *folder_or_archive) {
    take_from((place){box, "", is_folder(folder_or_archive) ? 0 : 1}, folder_or_archive,
              path_name(folder_or_archive));
}

void inbox_unpack(inbox *box) {
    for (size_t i = 0; i < box->count && box->refusal == NULL; i++) { /* the list grows */
        const arrival packed = box->items[i];
        if (packed.part == NULL)
            take_from((place){box, text_format("%s/", packed.name), packed.depth + 1}, packed.saved,
                      packed.name);
    }
}
