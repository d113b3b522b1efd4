#include "gradebook/layout.h"

#include <string.h>
#include <strings.h>

#include "gradebook/pattern.h"

/* What follows an assignment's title: "Lab 1 (4711)", "Lab 1 [Total Pts: 100 Score] |4711". */
static const char canvas_ending[] = " *\\(([0-9]+)\\)$";
static const char blackboard_ending[] = " *(\\[[^]]*\\])? *\\|([0-9]+)$";

enum {
    BLACKBOARD_USER_COLUMN = 2 /* in any language */
};

static bool any_heading(const row *header, const char *pattern) {
    for (size_t i = 0; i < header->count; i++)
        if (pattern_find(pattern, row_cell(header, i), NULL))
            return true;
    return false;
}

/* Moodle's headings follow the site's language, so a sheet in which the instructor has named a
 * column, and which is nobody else's, is taken for Moodle's. */
static lms system_of(const row *header, const char *column) {
    if (header->count < 2)
        return LMS_NONE;
    if (any_heading(header, blackboard_ending))
        return LMS_BLACKBOARD;
    if (row_find(header, "ID") != NO_COLUMN &&
        (row_find(header, "Student") != NO_COLUMN || any_heading(header, canvas_ending)))
        return LMS_CANVAS;
    if (row_find(header, "Identifier") != NO_COLUMN ||
        (column != NULL && row_find(header, column) != NO_COLUMN))
        return LMS_MOODLE;
    return LMS_NONE;
}

static bool is_header(const row *candidate, const void *column) {
    return system_of(candidate, column) != LMS_NONE;
}

static size_t find_or(const row *header, const char *heading, size_t otherwise) {
    const size_t column = row_find(header, heading);
    return column != NO_COLUMN ? column : otherwise;
}

static size_t id_column(const layout *sheet) {
    const row *header = sheet->cells.header;
    if (sheet->system == LMS_BLACKBOARD)
        return find_or(header, "Username", BLACKBOARD_USER_COLUMN);
    return sheet->system == LMS_CANVAS ? row_find(header, "ID") : find_or(header, "Identifier", 0);
}

/* The heading without the LMS's additions, or NULL if the column is not an assignment's. */
static const char *title_of(const layout *sheet, const char *heading) {
    match found;
    const char *ending = sheet->system == LMS_CANVAS ? canvas_ending : blackboard_ending;
    return pattern_find(ending, heading, &found) ? found.before : NULL;
}

static bool is_wanted(const layout *sheet, const options *wanted, const char *heading) {
    const char *title = title_of(sheet, heading);
    if (wanted->column != NULL)
        return strcasecmp(heading, wanted->column) == 0 ||
               (title != NULL && strcasecmp(title, wanted->column) == 0);
    if (sheet->system == LMS_MOODLE)
        return strcasecmp(heading, "Grade") == 0;
    match found;
    if (title != NULL && pattern_find("(^|[^a-z])lab[ _#-]*0*([0-9]+(\\.[0-9]+)?)", title, &found))
        return text_equal(found.group[2], text_format("%u", wanted->lab->number));
    return title != NULL && strcasecmp(title, wanted->lab->title) == 0;
}

static size_t grade_column(const layout *sheet, const options *wanted) {
    const row *header = sheet->cells.header;
    words fitting = {0}, all = {0};
    size_t column = NO_COLUMN;
    for (size_t i = 0; i < header->count; i++) {
        const char *heading = row_cell(header, i);
        if (sheet->system == LMS_MOODLE || title_of(sheet, heading) != NULL)
            words_add(&all, heading);
        if (i != sheet->id_column && is_wanted(sheet, wanted, heading)) {
            words_add(&fitting, heading);
            column = i;
        }
    }
    if (fitting.count != 1)
        fatal("%s has %s column for lab %u. Name one with --column:\n  %s", sheet->cells.path,
              fitting.count == 0 ? "no plain" : "more than one", wanted->lab->number,
              text_printable(words_join(fitting.count > 0 ? fitting : all, "\n  ")));
    return column;
}

const char *layout_heading(const layout *sheet) {
    return text_printable(row_cell(sheet->cells.header, sheet->grade_column));
}

static bool is_number(const char *text) {
    return pattern_find("^[0-9][-+0-9.,e]*$", text, NULL);
}

/* They are in a row that is no student's. */
static const char *canvas_points(const layout *sheet) {
    const table *cells = &sheet->cells;
    for (const row *each = cells->rows; each < cells->rows + cells->count; each++) {
        const bool students = *row_cell(each, sheet->id_column) != '\0' &&
                              row_find(each, "Points Possible") == NO_COLUMN;
        if (!students && is_number(row_cell(each, sheet->grade_column)))
            return row_cell(each, sheet->grade_column);
    }
    return "";
}

static const char *first_number(const table *cells, size_t column) {
    for (const row *each = cells->rows; each < cells->rows + cells->count; each++)
        if (is_number(row_cell(each, column)))
            return row_cell(each, column);
    return "";
}

/* In any language they follow the grade. But unless every student has the same there, this is some
 * other sheet, and that column holds scores. */
static const char *moodle_points(const layout *sheet) {
    const table *cells = &sheet->cells;
    const size_t named = row_find(cells->header, "Maximum Grade"), next = sheet->grade_column + 1;
    if (named != NO_COLUMN)
        return first_number(cells, named);
    const char *points = first_number(cells, next);
    for (const row *each = cells->rows; each < cells->rows + cells->count; each++)
        if (*row_cell(each, sheet->id_column) != '\0' && !text_equal(row_cell(each, next), points))
            return "";
    return points;
}

static const char *blackboard_points(const layout *sheet) {
    static const char total[] = "\\[[^]:]*:[^]0-9]*([0-9][0-9.,]*)[^]]*\\] *\\|[0-9]+$";
    match found;
    return pattern_find(total, layout_heading(sheet), &found) ? found.group[1] : "";
}

static const char *stated_points(const layout *sheet) {
    if (sheet->system == LMS_BLACKBOARD)
        return blackboard_points(sheet);
    return sheet->system == LMS_CANVAS ? canvas_points(sheet) : moodle_points(sheet);
}

static double points_of(const layout *sheet, const options *wanted) {
    const char *text = wanted->points != NULL ? wanted->points : stated_points(sheet);
    const char *where = wanted->points != NULL ? "--points" : sheet->cells.path;
    const double points = *text != '\0' ? points_read(text, where) : 0;
    if (points <= 0)
        fatal("%s does not say what \"%s\" is out of. Give --points", sheet->cells.path,
              layout_heading(sheet));
    return points;
}

/* Scores are written as the sheet writes its own numbers. */
static bool has_decimal_commas(const layout *sheet) {
    const table *cells = &sheet->cells;
    for (const row *each = cells->rows; each < cells->rows + cells->count; each++)
        for (size_t i = sheet->grade_column; i < each->count; i++)
            if (pattern_find("^[0-9]+[.,]([0-9]{1,2}|[0-9]{4,})$", row_cell(each, i), NULL))
                return strchr(row_cell(each, i), ',') != NULL;
    return cells->separator == ';';
}

layout layout_read(const options *wanted) {
    layout sheet = {.cells = table_read(wanted->sheet, is_header, wanted->column)};
    if (sheet.cells.header == NULL)
        fatal("%s has not the headings of a Canvas, Moodle or Blackboard export. If it is Moodle's "
              "in another language, name its grade column with --column",
              wanted->sheet);
    sheet.system = system_of(sheet.cells.header, wanted->column);
    sheet.id_column = id_column(&sheet);
    sheet.grade_column = grade_column(&sheet, wanted);
    sheet.points = points_of(&sheet, wanted);
    sheet.decimal_comma = has_decimal_commas(&sheet);
    return sheet;
}
