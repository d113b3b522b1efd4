/* Results kept between runs, in build/cache, under the hash of all that they depend on.
 *
 * Several graders may share it with no lock: an entry appears whole or not at all, and a reader
 * takes its own copy. Any entry may be gone at any time. */
#ifndef GRADE_CACHE_H
#define GRADE_CACHE_H

#include "common/files.h"

/* Each has its own room, so that a class's objects cannot push out what took far longer to learn.
 */
typedef enum {
    CACHE_OBJECTS,
    CACHE_HISTORY,
    CACHE_SECTIONS
} cache_section;

/* `data` is NULL if it is not there. */
bytes cache_get(cache_section section, const char *key, const char *kind);
void cache_put(cache_section section, const char *key, const char *kind, bytes contents);

/* If this run added entries and the cache is over its size, drops the least recently used. */
void cache_trim(void);

#endif
