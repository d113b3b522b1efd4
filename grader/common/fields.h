/* Reading the JSON that the grader's programs pass to each other. `object` may be NULL. */
#ifndef COMMON_FIELDS_H
#define COMMON_FIELDS_H

#include <jansson.h>
#include <stdint.h>

const char *field_text(const json_t *object, const char *key); /* borrowed; "" if it has none */
double field_number(const json_t *object, const char *key);    /* 0 if it has none */
int64_t field_integer(const json_t *object, const char *key);  /* 0 if it has none */

#endif
