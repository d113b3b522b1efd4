/* The prompt runs in the user's folder, so play tells it where to find each name's lab. */
#ifndef PLAY_NAMES_H
#define PLAY_NAMES_H

#define NAMES_FILE "grader/stubs/names.txt"
#define NAMES_VARIABLE "EX_PLAY_NAMES" /* holds that file's absolute path */

#endif
