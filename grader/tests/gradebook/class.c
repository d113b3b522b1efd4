/* Of each ten students, four are right, three hand in a mutant, two stop part of the way and one
 * has a file that does not compile. Two of the ten also have a mutant for one earlier lab. Every
 * file differs from every other, in its object code too, and from any other run's, so that no cache
 * can flatter a timing. */
#include "class.h"

#include <string.h>
#include <time.h>

#include "mutants/answers.h"
#include "pack.h"

enum {
    FIRST_ID = 1001,
    FIRST_ATTACHMENT = 50001,
    LATE_ONE_IN = 13
};

typedef enum {
    RIGHT,
    MUTANT,
    PARTLY,
    BROKEN
} quality;

typedef enum {
    HANDIN,
    LOOSE,
    FROM_A_MAC,
    FROM_WINDOWS,
    ZIP_IN_ZIP,
    REPOSITORY,
    TARBALL,
    FORMS
} form;

const char *class_tree(const char *folder, size_t index) {
    return text_format("%s/tidy/%zu/solutions", folder, index);
}

static quality quality_of(size_t index) {
    static const quality cycle[] = {RIGHT,  MUTANT, PARTLY, BROKEN, RIGHT,
                                    MUTANT, RIGHT,  PARTLY, MUTANT, RIGHT};
    return cycle[index % COUNT_OF(cycle)];
}

/* Goes round the wrong answers, or round the others. */
static const answer *next_answer(answers all, bool wrong) {
    static size_t next[2];
    for (size_t tried = 0; tried < all.count; tried++) {
        const answer *each = &all.items[next[wrong]++ % all.count];
        if ((each->kind == ANSWER_WRONG) == wrong)
            return each;
    }
    fatal("the lab has no mutants to make a class from");
}

/* The text up to the end of some function in its second half. */
static const char *unfinished(const char *text, size_t index) {
    const char *end = strstr(text + strlen(text) * (4 + index % 3) / 10, "\n}\n");
    return end != NULL ? text_prefix(text, (size_t)(end - text) + strlen("\n}\n")) : "";
}

static const char *personal(const char *text, size_t index, bool spoilt) {
    if (spoilt && quality_of(index) == PARTLY)
        text = unfinished(text, index);
    if (spoilt && quality_of(index) == BROKEN)
        text = text_replace(text, "return", "retrun");
    text = text_format("/* student%03zu, %jd */\n%s\nint student_number = %zu;\n", index + 1,
                       (intmax_t)time(NULL), text, index + 1);
    if (index % FORMS == FROM_WINDOWS)
        text = text_format("\xEF\xBB\xBF%s", text_replace(text, "\n", "\r\n"));
    return text;
}

static void write_answer(const answer *chosen, const char *folder) {
    const char *trouble = answer_write(chosen, folder);
    if (trouble != NULL)
        fatal("%s: %s", chosen->path, trouble);
}

/* Goes round the labs that this one needs, if there are any. */
static void spoil_earlier_lab(const lab *graded, const char *tree) {
    static uint32_t number;
    for (uint32_t tried = 0; tried < graded->number; tried++) {
        number = (number + 1) % graded->number;
        if (!graded->needs.has[number])
            continue;
        const lab *earlier = course_lab(number);
        const char *folder = folder_scratch();
        write_answer(next_answer(answers_find(earlier, NULL), true), folder);
        for (size_t i = 0; i < earlier->parts.count; i++) {
            const char *name = earlier->parts.items[i];
            file_write(lab_path(earlier, tree, name),
                       file_read(lab_path(earlier, text_format("%s/solutions", folder), name)));
        }
        return;
    }
}

/* Returns the files, named NN-name/PART. */
static members write_work(answers all, size_t index, const char *folder) {
    const char *tree = class_tree(folder, index);
    const answer *basis = next_answer(all, quality_of(index) == MUTANT);
    write_answer(basis, path_folder(tree));
    if (index % 10 == 4 || index % 10 == 5) /* a right answer and a mutant */
        spoil_earlier_lab(basis->lab, tree);
    const words parts = basis->lab->parts;
    const char *spoilt = lab_path(basis->lab, tree, parts.items[index / 10 % parts.count]);
    members files = {0};
    for (uint32_t number = 0; number <= basis->lab->number; number++) {
        const bool used = lab_uses(basis->lab, number);
        for (size_t i = 0; used && i < course_lab(number)->parts.count; i++) {
            const char *path =
                lab_path(course_lab(number), tree, course_lab(number)->parts.items[i]);
            const bytes text =
                bytes_of(personal(file_read(path).data, index, text_equal(path, spoilt)));
            file_write(path, text);
            members_add(&files, (member){.name = path + strlen(tree) + 1, .contents = text});
        }
    }
    return files;
}

static void add_under(members *list, const char *prefix, members files, const char *instead) {
    for (const member *each = files.items; each < files.items + files.count; each++)
        members_add(list, (member){.name = text_format("%s%s", prefix, each->name),
                                   .contents = instead ? bytes_of(instead) : each->contents});
}

static member packed(members files, form shape) {
    members inside = {0}, outside = {0};
    add_under(&inside, shape == HANDIN ? "" : "My Work/labs/", files, NULL);
    if (shape == FROM_A_MAC)
        add_under(&inside, "__MACOSX/My Work/labs/", files, "resource fork");
    if (shape == REPOSITORY) {
        add_under(&inside, "My Work/build/", files, "/* an old copy */");
        add_under(&inside, "My Work/.git/", files, "/* an older one */");
        add_under(&inside, "My Work/grader/stubs/", files, "/* the course's */");
    }
    if (shape == TARBALL)
        return (member){.name = "work.tar.gz", .contents = pack_tar(inside)};
    if (shape == ZIP_IN_ZIP)
        members_add(&outside, (member){.name = "final.zip", .contents = pack_zip(inside)});
    return (member){.name = "handin-1.zip", .contents = pack_zip(outside.count ? outside : inside)};
}

static void upload(members *download, size_t index, const char *name, bytes contents) {
    name = text_format("student%03zu%s_%zu_%zu_%s", index + 1,
                       index % LATE_ONE_IN == LATE_ONE_IN - 1 ? "_LATE" : "", FIRST_ID + index,
                       FIRST_ATTACHMENT + download->count, name);
    members_add(download, (member){.name = name, .contents = contents});
}

static void write_sheet(const lab *graded, size_t count, const char *path) {
    words rows = WORDS(
        text_format("Student,ID,SIS Login ID,Section,Lab %u (77),Current Score", graded->number),
        text_format("    Points Possible,,,,%d.00,(read only)", CLASS_POINTS));
    for (size_t i = 0; i <= count; i++)
        words_add(&rows, text_format("student%03zu,%zu,s%03zu,A,,", i + 1, FIRST_ID + i, i + 1));
    file_write(path, bytes_of(text_format("%s\n", words_join(rows, "\n"))));
}

void class_write(const lab *graded, size_t count, const char *folder) {
    const answers all = answers_find(graded, NULL);
    members download = {0};
    for (size_t index = 0; index < count; index++) {
        const members files = write_work(all, index, folder);
        if (index % FORMS != LOOSE) {
            const member archive = packed(files, (form)(index % FORMS));
            upload(&download, index, archive.name, archive.contents);
            continue;
        }
        for (const member *each = files.items; each < files.items + files.count; each++)
            upload(&download, index, text_format("%s-2.c", path_stem(each->name)), each->contents);
    }
    file_write(text_format("%s/submissions.zip", folder), pack_zip(download));
    write_sheet(graded, count, text_format("%s/export.csv", folder));
}
