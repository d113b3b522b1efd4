#include "gradebook/student.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/fields.h"
#include "gradebook/stored.h"

static const char *const status_words[WORK_STATUSES] = {"graded",  "missing",  "ambiguous",
                                                        "refused", "outdated", "error"};

const char *status_word(work_status status) {
    return status_words[status];
}

void student_fail(student *who, work_status status, const char *problem) {
    who->status = status;
    who->problem = text_printable(problem);
}

words student_concerns(const student *who) {
    words concerns = {0};
    if (who->status != WORK_GRADED)
        words_add(&concerns, who->problem);
    words_append(&concerns, who->notes);
    words_append(&concerns, who->flags);
    return concerns;
}

const char *student_score(const student *who) {
    return who->status == WORK_GRADED ? points_text(who->score) : "";
}

const char *points_text(double points) {
    return text_format("%.10g", round(points * 100) / 100 + 0.0); /* the sum has no "-0" */
}

json_t *student_to_json(const student *who) {
    json_t *const object =
        json_pack("{s:s, s:s, s:s, s:i, s:b, s:s, s:s, s:o, s:o, s:s, s:s, s:f}", "id", who->id,
                  "name", who->name, "lms_id", who->lms_id, "lms", (int)who->system, "late",
                  who->late, "status", status_word(who->status), "problem", who->problem, "notes",
                  stored_list(who->notes), "files", stored_list(who->files), "sources",
                  who->sources, "version", who->version, "score", who->score);
    if (object == NULL)
        fatal("cannot put the record of %s into JSON", who->id);
    return object;
}

static work_status status_named(const char *word) {
    work_status status = WORK_GRADED;
    while (status < WORK_ERROR && !text_equal(word, status_word(status)))
        status++;
    return status;
}

student student_from_json(const json_t *object) {
    return (student){.id = stored_text(object, "id"),
                     .name = stored_text(object, "name"),
                     .lms_id = stored_text(object, "lms_id"),
                     .system = (lms)field_integer(object, "lms"),
                     .late = json_is_true(json_object_get(object, "late")),
                     .status = status_named(stored_text(object, "status")),
                     .problem = stored_text(object, "problem"),
                     .notes = stored_words(object, "notes"),
                     .files = stored_words(object, "files"),
                     .sources = stored_text(object, "sources"),
                     .version = stored_text(object, "version"),
                     .score = json_number_value(json_object_get(object, "score"))};
}

void roster_add(roster *class, student who) {
    class->items = grow(class->items, class->count, sizeof who);
    class->items[class->count++] = who;
}

static int by_id(const void *one, const void *other) {
    return strcmp(((const student *)one)->id, ((const student *)other)->id);
}

void roster_sort(roster class) {
    if (class.count > 0)
        qsort(class.items, class.count, sizeof(student), by_id);
}

/* A name can change between two downloads, but the LMS's id cannot. */
student *roster_same(roster class, const student *who) {
    for (size_t i = 0; i < class.count; i++) {
        student *const each = &class.items[i];
        if (text_equal(each->id, who->id) ||
            (who->system != LMS_NONE && each->system == who->system &&
             text_equal(each->lms_id, who->lms_id)))
            return each;
    }
    return NULL;
}

static bool answers_to(const student *who, const char *typed) {
    return *typed != '\0' &&
           (strcasecmp(typed, who->id) == 0 || strcasecmp(typed, who->lms_id) == 0 ||
            strcasecmp(typed, who->name) == 0);
}

student *roster_named(roster class, const char *typed, const char *where) {
    student *found = NULL;
    words ids = {0};
    for (size_t i = 0; i < class.count; i++) {
        if (text_equal(typed, class.items[i].id))
            return &class.items[i];
        if (answers_to(&class.items[i], typed)) {
            found = &class.items[i];
            words_add(&ids, found->id);
        }
    }
    if (found == NULL)
        fatal("%s: no submission is from \"%s\". Use the student column of grades.csv", where,
              text_printable(typed));
    if (ids.count > 1)
        fatal("%s: \"%s\" could be %s", where, typed, words_join(ids, " or "));
    return found;
}
