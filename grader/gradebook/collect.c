/* A student's archives are opened in a child with little time and memory, so that one that is made
 * to exhaust either stops nobody else's grading. */
#include "gradebook/collect.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/hash.h"
#include "gradebook/pattern.h"
#include "gradebook/stored.h"

enum {
    CPU_SECONDS = 10,
    MEMORY_BYTES = 1 << 30
};

/* A student who hands in the whole repository hands in the course's copies of each part too. */
static const char course_copy[] = "(^|/)(grader|notes|solutions)/";

static bool has_own_copy(const inbox *box) {
    for (size_t i = 0; i < box->count; i++)
        if (box->items[i].part != NULL && !pattern_find(course_copy, box->items[i].name, NULL))
            return true;
    return false;
}

/* Two labs may each have a part of one name. A file in neither's folder is the later lab's. */
static bool is_for_other_lab(const arrival *file, const lab *owner, const lab *graded) {
    const char *folder = path_name(path_folder(file->name));
    if (pattern_find("^[0-9][0-9]-", folder, NULL) &&
        file_exists(text_format("labs/%s/lab.json", folder)))
        return !text_equal(folder, owner->folder);
    for (uint32_t later = owner->number + 1; later <= graded->number; later++)
        if (lab_uses(graded, later) && words_contain(course_lab(later)->parts, file->part))
            return true;
    return false;
}

/* Copies that differ only in how an editor saved them are the same. */
static const char *essence(const char *path) {
    const char *text = file_try_read(path, SIZE_MAX).data;
    return text != NULL ? text_replace(text_after(text, "\xEF\xBB\xBF"), "\r\n", "\n") : "";
}

static const char *stub_essence(const lab *owner, const char *part) {
    return essence(lab_path(owner, "grader/stubs", part));
}

/* Returns NULL if there is none. An untouched stub gives way to a file that has been worked on. */
static const arrival *choose(student *who, const inbox *box, const lab *owner, const char *part) {
    const bool own_only = has_own_copy(box);
    const char *stub = stub_essence(owner, part), *chosen_text = stub;
    const arrival *chosen = NULL;
    for (const arrival *each = box->items; each < box->items + box->count; each++) {
        if (each->part == NULL || !text_equal(each->part, part) ||
            is_for_other_lab(each, owner, box->lab) ||
            (own_only && pattern_find(course_copy, each->name, NULL)))
            continue;
        const char *text = essence(each->saved);
        if (chosen == NULL || text_equal(chosen_text, stub)) {
            chosen = each;
            chosen_text = text;
        } else if (!text_equal(text, chosen_text) && !text_equal(text, stub)) {
            student_fail(who, WORK_AMBIGUOUS,
                         text_format("%s and %s differ, and either could be %s.", chosen->name,
                                     each->name, part));
            break;
        }
    }
    return chosen;
}

typedef struct {
    const char *place; /* "01-ctl/ctl.c" */
    const arrival *file;
} choice;

typedef struct {
    choice *items;
    size_t count;
    words absent;   /* parts of the graded lab */
    bool worked_on; /* one of its parts differs from the stub */
} choices;

static void choose_lab(student *who, const inbox *box, const lab *owner, choices *made) {
    for (size_t i = 0; i < owner->parts.count; i++) {
        const char *part = owner->parts.items[i];
        const choice next = {text_format("%s/%s", owner->folder, part),
                             choose(who, box, owner, part)};
        if (next.file != NULL) {
            made->items = grow(made->items, made->count, sizeof next);
            made->items[made->count++] = next;
        }
        if (owner->number != box->lab->number)
            continue;
        if (next.file == NULL)
            words_add(&made->absent, part);
        else if (!text_equal(essence(next.file->saved), stub_essence(owner, part)))
            made->worked_on = true;
    }
}

static void write_tree(student *who, choices made, const char *tree) {
    words hashes = {0};
    for (const choice *each = made.items; each < made.items + made.count; each++) {
        const bytes contents = file_read(each->file->saved);
        const char *line = text_format("%s  %s", hash_bytes(contents), each->place);
        file_write(text_format("%s/%s", tree, each->place), contents);
        words_add(&hashes, line);
        words_add(&who->files, text_format("%s  from %s", line, each->file->name));
    }
    who->sources = hash_bytes(bytes_of(text_format("%s\n", words_join(hashes, "\n"))));
}

static void collect_here(student *who, inbox *box, const char *tree) {
    inbox_unpack(box);
    words_append(&who->notes, box->notes);
    if (box->refusal != NULL) {
        student_fail(who, WORK_REFUSED, box->refusal);
        return;
    }
    choices made = {0};
    for (uint32_t number = 0; number <= box->lab->number; number++)
        if (lab_uses(box->lab, number))
            choose_lab(who, box, course_lab(number), &made);
    const char *absent = text_format("The submission has no %s.", words_join(made.absent, " or "));
    if (made.absent.count == box->lab->parts.count)
        student_fail(who, WORK_MISSING, absent);
    if (who->status != WORK_GRADED)
        return;
    if (made.absent.count > 0)
        words_add(&who->notes, absent);
    if (!made.worked_on)
        words_add(&who->notes, "The lab's files are the untouched stubs.");
    if (!has_own_copy(box))
        words_add(&who->notes, "The only files are in a folder named solutions, grader or notes.");
    write_tree(who, made, tree);
}

void collect(student *who, inbox *box, const char *tree) {
    const char *answer = text_format("%s/answer.json", box->folder);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS});
        setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_BYTES, MEMORY_BYTES});
        collect_here(who, box, tree);
        stored_write(answer, student_to_json(who));
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        fatal("cannot start a process: %s", strerror(errno));
    json_t *const record = stored_read(answer);
    if (record != NULL)
        *who = student_from_json(record);
    else if (WIFSIGNALED(status))
        student_fail(who, WORK_REFUSED,
                     text_format("Unpacking it failed, or took over %d seconds.", CPU_SECONDS));
    else
        student_fail(who, WORK_ERROR, "It could not be unpacked. Is the disk full?");
    json_decref(record);
    folder_remove(box->folder);
}
