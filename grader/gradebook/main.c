/* Grades a class: splits the download, finds each student's files, runs `grade` on those that have
 * no stored result, and writes everything else afresh from the results. docs/gradebook.md is the
 * manual. */
#include <dirent.h>
#include <stdlib.h>

#include "gradebook/adjustments.h"
#include "gradebook/collect.h"
#include "gradebook/download.h"
#include "gradebook/names.h"
#include "gradebook/outputs.h"
#include "gradebook/sheet.h"
#include "gradebook/tasks.h"

static bool *chosen_in(const options *wanted, roster class) {
    bool *const chosen = allocate(class.count, sizeof *chosen);
    for (size_t i = 0; i < class.count; i++)
        chosen[i] = wanted->only.count == 0;
    for (size_t i = 0; i < wanted->only.count; i++)
        chosen[roster_named(class, wanted->only.items[i], "--only") - class.items] = true;
    return chosen;
}

static bool has_id(roster class, const char *id) {
    return roster_same(class, &(student){.id = id}) != NULL;
}

/* One with a slip in its name would leave the submission as it was, and say nothing. */
static void check_overrides(const book *open, roster downloaded) {
    const char *folder = book_path(open, "overrides");
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *id = entries[i]->d_name, *path = text_format("%s/%s", folder, id);
        const bool known = has_id(downloaded, id) || has_id(open->before, id);
        if (*id != '.' && !(known && is_folder(path)))
            fatal("%s is not a folder that is named for a student. Use the student column of "
                  "grades.csv",
                  text_printable(path));
        free(entries[i]);
    }
    free((void *)entries);
}

static void take_override(const book *open, student *who, inbox *box) {
    const char *name = text_format("overrides/%s", who->id);
    if (!is_folder(book_path(open, name)))
        return;
    *box = (inbox){.lab = box->lab, .folder = box->folder};
    inbox_take_all(box, book_path(open, name));
    words_add(&who->notes, text_format("The instructor's %s replaces the submission.", name));
}

static roster collect_class(const book *open, download split) {
    const bool *chosen = chosen_in(open->wanted, split.class);
    roster class = {0};
    for (size_t i = 0; i < split.class.count; i++) {
        student who = split.class.items[i];
        const student *earlier = roster_same(open->before, &who);
        if (!chosen[i])
            continue;
        who.id = earlier != NULL ? earlier->id : who.id;
        who.version = open->version;
        take_override(open, &who, &split.boxes[i]);
        collect(&who, &split.boxes[i], book_tree(open, &who));
        roster_add(&class, who);
    }
    return class;
}

/* A download of the late work alone, or --only, must not lose the rest of the class. */
static void add_earlier_students(const book *open, roster *class) {
    const bool asked = open->wanted->only.count > 0;
    for (size_t i = 0; i < open->before.count; i++) {
        student who = open->before.items[i];
        if (who.status == WORK_OUTDATED && text_equal(who.version, open->version))
            who.status = WORK_GRADED; /* as after a run in which --private was forgotten */
        const bool outdated = who.status == WORK_GRADED && !text_equal(who.version, open->version);
        if (roster_same(*class, &who) != NULL)
            continue;
        if (outdated && !asked)
            student_fail(&who, WORK_OUTDATED,
                         "Not in this download, and the course has changed since it was graded.");
        else if (outdated)
            words_add(&who.flags, "The course has changed since this was graded.");
        else if (!asked)
            words_add(&who.flags, "Not in this download, so the earlier result stands.");
        roster_add(class, who);
    }
}

/* A row may be for someone whom --only leaves out, and who has never been graded. */
static void adjust(const book *open, roster *class, roster downloaded) {
    const size_t count = class->count;
    for (size_t i = 0; i < downloaded.count; i++)
        if (roster_same(*class, &downloaded.items[i]) == NULL)
            roster_add(class, downloaded.items[i]);
    const char *given = open->wanted->adjustments;
    adjustments_apply(given != NULL ? given : book_path(open, "adjustments.csv"),
                      open->wanted->lab->number, *class);
    class->count = count;
}

static void print_lines(const char *heading, words lines) {
    if (lines.count > 0)
        printf("\n%s:\n  %s\n", heading, words_join(lines, "\n  "));
}

static int print_outcome(const book *open, roster class, const overview *totals, words changes) {
    size_t counts[WORK_STATUSES] = {0};
    words concerns = {0}, tally = {0};
    for (const student *who = class.items; who < class.items + class.count; who++) {
        const words why = student_concerns(who);
        counts[who->status]++;
        if (why.count > 0)
            words_add(&concerns, text_format("%s: %s", who->id, words_join(why, " ")));
    }
    for (work_status each = WORK_GRADED; each < WORK_STATUSES; each++)
        if (counts[each] > 0)
            words_add(&tally, text_format("%zu %s", counts[each], status_word(each)));
    printf("Lab %u: %s.\n", open->wanted->lab->number, words_join(tally, ", "));
    print_lines("Need a look", concerns);
    print_lines("In the sheet, with no submission", totals->absent);
    print_lines("In the download, and nobody's", totals->ignored);
    print_lines("Changed since the last run", changes);
    printf("\nThe summary is %s\n", book_path(open, "summary.html"));
    return counts[WORK_ERROR] > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int publish(const book *open, roster class, const layout *sheet, words ignored) {
    overview totals = {.ignored = ignored};
    roster_sort(class);
    for (size_t i = 0; i < class.count; i++)
        outputs_score(open, &class.items[i], &totals);
    const char *filled = book_path(open, "sheet.csv");
    if (sheet != NULL)
        totals.absent = sheet_fill(sheet, class, filled);
    for (size_t i = 0; i < class.count; i++)
        outputs_report(open, &class.items[i]);
    outputs_grades(open, class);
    outputs_summary(open, class, &totals);
    const words changes = outputs_changes(open, class);
    if (sheet != NULL)
        printf("sheet.csv has the scores in \"%s\", out of %s.\n", layout_heading(sheet),
               points_text(sheet->points));
    if (sheet == NULL && changes.count > 0 && remove(filled) == 0)
        puts("sheet.csv had the old scores, and is removed. Give --sheet to fill it in again.");
    book_close(open, class);
    return print_outcome(open, class, &totals, changes);
}

/* Every mistake in the instructor's own files is found before the grading starts. */
static int grade_class(const options *wanted) {
    const layout sheet = wanted->sheet != NULL ? layout_read(wanted) : (layout){0};
    tasks_check_machine(wanted);
    const book open = book_open(wanted);
    const download split =
        download_split(wanted->submissions, wanted->lab, text_format("%s/inbox", open.work));
    check_overrides(&open, split.class);
    roster class = collect_class(&open, split);
    const size_t collected = class.count;
    add_earlier_students(&open, &class);
    adjust(&open, &class, split.class);
    tasks_run(&open, (roster){class.items, collected}, wanted->only.count > 0);
    return publish(&open, class, wanted->sheet != NULL ? &sheet : NULL, split.ignored);
}

static int collect_one(const options *wanted) {
    student who = label_student(&(label){.name = "submission", .lms_id = ""});
    inbox box = {.lab = wanted->lab, .folder = folder_scratch()};
    inbox_take_all(&box, wanted->collect);
    collect(&who, &box, wanted->out);
    const words concerns = student_concerns(&who);
    for (size_t i = 0; i < concerns.count; i++)
        puts(concerns.items[i]);
    if (who.status == WORK_ERROR)
        return EXIT_TROUBLE;
    return who.status == WORK_GRADED ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    const options wanted = options_parse(argc, argv);
    if (wanted.task != NULL) {
        task_carry_out(wanted.task);
        return EXIT_SUCCESS;
    }
    return wanted.collect != NULL ? collect_one(&wanted) : grade_class(&wanted);
}
