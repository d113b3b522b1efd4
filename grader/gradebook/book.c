#include "gradebook/book.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/fields.h"
#include "common/hash.h"
#include "gradebook/stored.h"
#include "gradebook/version.h"

static const char class_file[] = ".gradebook/class.json";

const char *book_path(const book *open, const char *name) {
    return text_format("%s/%s", open->wanted->out, name);
}

const char *book_result(const book *open, const student *who) {
    return text_format("%s/.gradebook/results/%s.json", open->wanted->out,
                       hash_words(WORDS(open->wanted->lab->folder, who->version, who->sources)));
}

const char *book_tree(const book *open, const student *who) {
    return text_format("%s/sources/%s", open->work, who->id);
}

static void claim_folder(const book *fresh) {
    static const char *const outputs[] = {"grades.csv",   "changes.csv", "sheet.csv",
                                          "summary.html", "reports",     "sources"};
    const char *own = book_path(fresh, ".gradebook");
    for (size_t i = 0; i < COUNT_OF(outputs) && !file_exists(own); i++)
        if (file_exists(book_path(fresh, outputs[i])))
            fatal("%s is in the way, and gradebook did not write it. Choose a new --out",
                  book_path(fresh, outputs[i]));
    const mode_t usual = umask(S_IRWXG | S_IRWXO); /* grades are private */
    folder_make(own);
    umask(usual);

    const int lock = open(text_format("%s/lock", own), O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    if (lock < 0)
        fatal("cannot write in %s: %s", own, strerror(errno));
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) /* held until we exit */
        fatal("another gradebook is using %s", fresh->wanted->out);
}

static roster read_class(const book *fresh) {
    const char *path = book_path(fresh, class_file);
    json_t *const record = stored_read(path);
    if (record == NULL && file_exists(path))
        fatal("%s is damaged. Remove it and run again: stored results are kept", path);
    const json_int_t number = field_integer(record, "lab");
    if (record != NULL && number != fresh->wanted->lab->number)
        fatal("%s holds the grades of lab %d. Give each lab its own --out", fresh->wanted->out,
              (int)number);
    const json_t *students = json_object_get(record, "students");
    roster class = {0};
    for (size_t i = 0; i < json_array_size(students); i++)
        roster_add(&class, student_from_json(json_array_get(students, i)));
    json_decref(record);
    return class;
}

/* Slurm may still be running the tasks of a gradebook that was killed. Their files must vanish all
 * at once, so that a task can tell that its verdict is void. */
static void clear_work(const book *open) {
    const char *old = book_path(open, ".gradebook/old-work");
    folder_remove(old);
    rename(book_path(open, ".gradebook/work"), old);
    folder_remove(old);
}

book book_open(const options *wanted) {
    book fresh = {.wanted = wanted, .version = course_fingerprint(wanted->private_tests)};
    claim_folder(&fresh);
    fresh.before = read_class(&fresh);
    clear_work(&fresh);
    const char *parent = book_path(&fresh, ".gradebook/work");
    folder_make(parent);
    fresh.work = mkdtemp(text_format("%s/XXXXXX", parent));
    if (fresh.work == NULL)
        fatal("cannot make a folder in %s: %s", parent, strerror(errno));
    return fresh;
}

static void publish_sources(const book *open, const student *who) {
    const char *from = book_tree(open, who);
    const char *to = text_format("%s/sources/%s", open->wanted->out, who->id);
    if (!file_exists(from) && *who->sources != '\0')
        return; /* they are there from an earlier run */
    folder_remove(to);
    if (file_exists(from) && rename(from, to) != 0)
        fatal("cannot write %s: %s", to, strerror(errno));
}

void book_close(const book *open, roster class) {
    json_t *const students = json_array();
    folder_make(book_path(open, "sources"));
    for (size_t i = 0; i < class.count; i++) {
        publish_sources(open, &class.items[i]);
        json_array_append_new(students, student_to_json(&class.items[i]));
    }
    stored_write(
        book_path(open, class_file),
        json_pack("{s:i, s:o}", "lab", (int)open->wanted->lab->number, "students", students));
    clear_work(open);
}
