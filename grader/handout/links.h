/* A handout's pages link only to what the handout has. */
#ifndef HANDOUT_LINKS_H
#define HANDOUT_LINKS_H

#include "common/text.h"

/* The Markdown `text` of the page at `path`, in which each link to a file or folder that is not
 * among `shipped` has become plain words. All paths are from the root. */
const char *links_pruned(const char *text, const char *path, words shipped);

#endif
