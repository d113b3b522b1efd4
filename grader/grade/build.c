#include "grade/build.h"

#include "common/hash.h"
#include "grade/parts.h"
#include "grade/pieces.h"

#define NO_OBJECT "none"

static void add_given_code(build *made) {
    const lab *graded = made->wanted->lab;
    pieces_add_files(made, GROUP_GIVEN, CODE_TEST, lab_path(graded, "labs", "tests/*.c"), NULL);
    pieces_add_files(made, GROUP_GIVEN, CODE_TEST, lab_path(graded, "grader/hidden", "*.c"), NULL);
    const words private = private_tests(&made->wanted->private, graded);
    for (size_t i = 0; i < private.count; i++)
        pieces_add_file(made, GROUP_GIVEN, CODE_TEST, private.items[i]);
    for (uint32_t number = 0; number < MOST_LABS; number++) {
        if (graded->needs.has[number])
            pieces_add_files(made, GROUP_GIVEN, CODE_TEST,
                             lab_path(course_lab(number), "labs", "tests/*.c"), "test_");
        if (graded->stand_ins.has[number])
            pieces_add_file(made, GROUP_GIVEN, CODE_TEST,
                            text_format("labs/%s/stand_in.c", course_folder(number)));
    }
}

static void take_parts(build *made, const lab_set *substituted) {
    const lab *graded = made->wanted->lab;
    for (uint32_t number = 0; number <= graded->number; number++) {
        if (!lab_uses(graded, number))
            continue;
        const lab *owner = course_lab(number);
        for (size_t i = 0; i < owner->parts.count; i++) {
            made->parts = grow(made->parts, made->part_count, sizeof(part));
            made->parts[made->part_count++] =
                part_take(made->wanted, owner, owner->parts.items[i], substituted->has[number]);
        }
    }
}

static void plan(build *made) {
    pieces_add_file(made, GROUP_BEGIN, CODE_RUNTIME, "grader/scheduler/subject_begin.c");
    add_given_code(made);
    pieces_add_files(made, GROUP_GIVEN, CODE_SUPPORT, "labs/support/*.c", "todo.c");
    for (part *each = made->parts; each < made->parts + made->part_count; each++)
        pieces_add_part(made, each);
    pieces_add_file(made, GROUP_END, CODE_RUNTIME, "grader/scheduler/subject_end.c");
    pieces_add_files(made, GROUP_HARNESS, CODE_RUNTIME, "grader/harness/*.c", NULL);
    pieces_add_files(made, GROUP_SCHEDULER, CODE_RUNTIME, "grader/scheduler/*.c", "subject_");
    if (made->wanted->stages[STAGE_HELGRIND])
        pieces_add_files(made, GROUP_NATIVE, CODE_RUNTIME, "grader/scheduler/native/*.c", NULL);
}

static build *planned(const request *wanted, const lab_set *substituted) {
    build *const made = allocate(1, sizeof *made);
    made->wanted = wanted;
    take_parts(made, substituted);
    plan(made);
    return made;
}

build *build_compile(const request *wanted, const lab_set *substituted) {
    build *const made = planned(wanted, substituted);
    made->folder = folder_scratch();
    pieces_compile(made);
    return made;
}

const char *build_course_version(const build *made) {
    words paths = files_matching("grader/grade/*");
    words_append(&paths, files_matching("grader/common/toolchain.c"));
    for (const piece *each = made->pieces; each < made->pieces + made->piece_count; each++) {
        if (each->group == GROUP_PARTS)
            continue;
        words_add(&paths, each->unit.name);
        for (size_t i = 0; i < each->unit.included.count; i++)
            if (!words_contain(paths, each->unit.included.items[i]))
                words_add(&paths, each->unit.included.items[i]);
    }
    words inputs = WORDS(made->wanted->private.digest);
    for (size_t i = 0; i < paths.count; i++)
        words_add(&inputs, hash_bytes(file_read(paths.items[i])));
    return hash_words(inputs);
}

const char *build_digest(const build *made) {
    words keys = {0};
    for (const piece *each = made->pieces; each < made->pieces + made->piece_count; each++)
        words_add(&keys, each->unit.object != NULL ? each->unit.key : NO_OBJECT);
    return hash_words(keys);
}

const char *build_foresee_digest(const request *wanted, const lab_set *substituted) {
    const build *made = planned(wanted, substituted);
    words keys = {0};
    for (const piece *each = made->pieces; each < made->pieces + made->piece_count; each++) {
        const char *key = piece_is_usable(each) ? compile_foresee_key(each->unit) : NO_OBJECT;
        if (key == NULL)
            return NULL;
        words_add(&keys, key);
    }
    return hash_words(keys);
}
