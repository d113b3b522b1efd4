#include "gradebook/stored.h"

#include <stdlib.h>

#include "common/fields.h"
#include "common/files.h"

enum {
    FORMAT = 1,
    DIGITS = 10
};

void stored_write(const char *path, json_t *object) {
    char *text = NULL;
    if (json_object_set_new(object, "format", json_integer(FORMAT)) == 0)
        text = json_dumps(object, JSON_INDENT(1) | JSON_REAL_PRECISION(DIGITS));
    if (text == NULL)
        fatal("cannot put %s into JSON", path);
    file_write(path, bytes_of(text));
    free(text);
    json_decref(object);
}

json_t *stored_read(const char *path) {
    json_t *const object = json_load_file(path, 0, NULL);
    if (object != NULL && field_integer(object, "format") != FORMAT)
        fatal("%s is in the format of another version of gradebook. Choose a new --out", path);
    return object;
}

json_t *stored_list(words list) {
    json_t *const array = json_array();
    for (size_t i = 0; i < list.count; i++)
        json_array_append_new(array, json_string(text_printable(list.items[i])));
    return array;
}

static const char *copy_of(const json_t *string) {
    return json_is_string(string) ? text_format("%s", json_string_value(string)) : "";
}

const char *stored_text(const json_t *object, const char *key) {
    return copy_of(json_object_get(object, key));
}

words stored_words(const json_t *object, const char *key) {
    const json_t *array = json_object_get(object, key);
    words list = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        words_add(&list, copy_of(json_array_get(array, i)));
    return list;
}
