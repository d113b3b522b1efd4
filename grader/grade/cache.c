#include "grade/cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/hash.h"

enum {
    DIGEST_LENGTH = 64,
    BLOCK_BYTES = 512,
    SHELVES = 16
};

static const struct {
    const char *folder;
    int64_t most_bytes;
} sections[CACHE_SECTIONS] = {
    [CACHE_OBJECTS] = {"build/cache/objects", 128 << 20},
    [CACHE_HISTORY] = {"build/cache/history", 64 << 20},
};

/* Entries are shelved by their first digit, so that a run has only to look over what it added to.
 */
static bool grown[CACHE_SECTIONS][SHELVES];

static const char *entry_path(cache_section section, const char *key, const char *kind) {
    return text_format("%s/%c/%s.%s", sections[section].folder, key[0], key, kind);
}

/* An entry starts with the hash of the rest, so one that a power cut spoilt is merely missing. */
bytes cache_get(cache_section section, const char *key, const char *kind) {
    const char *path = entry_path(section, key, kind);
    const bytes entry = file_try_read(path, SIZE_MAX);
    if (entry.data == NULL || entry.size < DIGEST_LENGTH)
        return (bytes){0};
    const bytes contents = {entry.data + DIGEST_LENGTH, entry.size - DIGEST_LENGTH};
    if (!text_starts(entry.data, hash_bytes(contents)))
        return (bytes){0};
    utimensat(AT_FDCWD, path, NULL, 0);
    return contents;
}

void cache_put(cache_section section, const char *key, const char *kind, bytes contents) {
    char *const entry = allocate(DIGEST_LENGTH + contents.size + 1, 1);
    memcpy(stpcpy(entry, hash_bytes(contents)), contents.data, contents.size);
    file_write(entry_path(section, key, kind), (bytes){entry, DIGEST_LENGTH + contents.size});
    grown[section][strtoul(text_prefix(key, 1), NULL, SHELVES)] = true;
}

typedef struct {
    const char *path;
    struct stat facts;
} shelved;

static int newest_first(const void *one, const void *other) {
    const time_t first = ((const shelved *)one)->facts.st_mtime;
    const time_t second = ((const shelved *)other)->facts.st_mtime;
    return (first < second) - (first > second);
}

static void trim_shelf(cache_section section, size_t shelf) {
    const words paths = files_matching(text_format("%s/%zx/*", sections[section].folder, shelf));
    shelved *const entries = allocate(paths.count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++)
        if (lstat(paths.items[i], &entries[count].facts) == 0)
            entries[count++].path = paths.items[i];
    qsort(entries, count, sizeof *entries, newest_first);

    int64_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        kept += entries[i].facts.st_blocks * BLOCK_BYTES;
        /* A longer name is another grader's draft of an entry, which it is about to rename. */
        const bool draft = words_split(path_name(entries[i].path), ".").count > 2;
        if (kept > sections[section].most_bytes / SHELVES && !draft)
            unlink(entries[i].path);
    }
}

void cache_trim(void) {
    for (cache_section section = CACHE_OBJECTS; section < CACHE_SECTIONS; section++)
        for (size_t shelf = 0; shelf < SHELVES; shelf++)
            if (grown[section][shelf])
                trim_shelf(section, shelf);
}
