#include "gradebook/sheet.h"

#include <string.h>
#include <strings.h>

#include "gradebook/pattern.h"

/* A folder may be named for a student by any of these. */
static const char identity[] = "^(Student|Student ID|SIS User ID|SIS Login ID|Username|Full name|"
                               "ID number|Email address)$";

/* The ways in which one row names its student. */
typedef struct {
    const char *lms_id; /* "" if the row is no student's */
    words others;
    size_t claims;
} addressee;

static addressee addressee_of(const layout *sheet, const row *line) {
    addressee whom = {.lms_id = row_cell(line, sheet->id_column)};
    match found;
    /* A spreadsheet may have taken it for a number. */
    if (pattern_find("^([0-9]+)[.,]0+$", whom.lms_id, &found))
        whom.lms_id = found.group[1];
    if (sheet->system == LMS_MOODLE) /* "Participant 17" */
        whom.lms_id = pattern_find("[0-9]+$", whom.lms_id, &found) ? found.group[0] : "";
    words_add(&whom.others, whom.lms_id);
    for (size_t i = 0; i < line->count; i++)
        if (pattern_find(identity, row_cell(sheet->cells.header, i), NULL))
            words_add(&whom.others, row_cell(line, i));
    return whom;
}

static bool is_addressed(const layout *sheet, const addressee *whom, const student *who) {
    if (*whom->lms_id == '\0')
        return false;
    if (who->system != LMS_NONE)
        return who->system == sheet->system && strcasecmp(whom->lms_id, who->lms_id) == 0;
    for (size_t i = 0; i < whom->others.count; i++)
        if (strcasecmp(whom->others.items[i], who->name) == 0)
            return true;
    return false;
}

/* Returns the student's one row, or NULL. */
static row *claim_row(const layout *sheet, addressee *addressees, student *who) {
    row *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < sheet->cells.count; i++) {
        if (!is_addressed(sheet, &addressees[i], who))
            continue;
        addressees[i].claims++;
        found = &sheet->cells.rows[i];
        count++;
    }
    if (count != 1)
        words_add(&who->flags, count == 0
                                   ? "No row of the sheet matches, so it has no score."
                                   : "Several rows of the sheet match, so none has the score.");
    return count == 1 ? found : NULL;
}

static void fill_row(const layout *sheet, row *line, student *who) {
    const char *status = row_cell(line, row_find(sheet->cells.header, "Status"));
    who->late |= pattern_find(" late( |$)", status, NULL);
    if (who->status != WORK_GRADED)
        return;
    const char *old = row_cell(line, sheet->grade_column);
    if (pattern_find("^(EX|Excused|Exempt|N/A)$", old, NULL)) {
        words_add(&who->flags, text_format("The sheet says %s, and that was kept.", old));
        return;
    }
    const char *score = points_text(who->score * sheet->points / who->max_score);
    line->change = sheet->decimal_comma ? text_replace(score, ".", ",") : score;
}

static const char *name_in(const layout *sheet, const row *line) {
    const size_t column = sheet->system == LMS_CANVAS   ? 0
                          : sheet->system == LMS_MOODLE ? 1
                                                        : sheet->id_column;
    return text_printable(row_cell(line, column));
}

words sheet_fill(const layout *sheet, roster class, const char *path) {
    const table *cells = &sheet->cells;
    addressee *const addressees = allocate(cells->count, sizeof *addressees);
    for (size_t i = 0; i < cells->count; i++)
        addressees[i] = addressee_of(sheet, &cells->rows[i]);
    row **const rows = (row **)allocate(class.count, sizeof *rows);
    for (size_t i = 0; i < class.count; i++)
        rows[i] = claim_row(sheet, addressees, &class.items[i]);

    for (size_t i = 0; i < class.count; i++) {
        if (rows[i] != NULL && addressees[rows[i] - cells->rows].claims > 1)
            words_add(&class.items[i].flags,
                      "Another submission matches the same row of the sheet, so it has no score.");
        else if (rows[i] != NULL)
            fill_row(sheet, rows[i], &class.items[i]);
    }
    table_write(cells, sheet->grade_column, path);

    words absent = {0};
    for (size_t i = 0; i < cells->count; i++)
        if (*addressees[i].lms_id != '\0' && addressees[i].claims == 0)
            words_add(&absent, name_in(sheet, &cells->rows[i]));
    return absent;
}
