/* Handouts of the real course: what they hold, that they work alone, and handing out again. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "common/course.h"

static const char *out;

static int new_folder(void **state) {
    (void)state;
    out = text_format("%s/the handout", folder_scratch());
    return 0;
}

static printed hand_out(words arguments) {
    command job = {.argv = WORDS("build/bin/handout", "--out", out)};
    words_append(&job.argv, arguments);
    return process_capture(job);
}

static printed run_there(const char *script) {
    return process_capture((command){
        .argv = WORDS("sh", "-c", text_format("unset MAKEFLAGS; cd \"$0\" && %s", script), out)});
}

static bool has(const char *path) {
    return file_exists(text_format("%s/%s", out, path));
}

static void no_secret_file_is_there_under_any_name(void **state) {
    (void)state;
    assert_int_equal(hand_out((words){0}).end.code, 0);
    assert_int_equal(run_there("sha256sum --quiet -c .handout").end.code, 0);
    assert_string_equal(run_there("find . -type f | wc -l").output,
                        run_there("expr $(wc -l <.handout) + 1").output);
    const char *hashes = file_read(text_format("%s/.handout", out)).data;
    const words secrets =
        words_split(process_output((command){.argv = WORDS("find", "solutions", "grader/hidden",
                                                           "grader/mutants", "-type", "f", "-exec",
                                                           "sha256sum", "{}", "+")}),
                    "\n");
    assert_true(secrets.count > 100);
    for (size_t i = 0; i < secrets.count; i++)
        if (strstr(hashes, words_split(secrets.items[i], " ").items[0]) != NULL)
            fail_msg("the handout has %s", secrets.items[i]);
}

static void a_handout_grades_on_its_own_and_says_what_it_lacks(void **state) {
    (void)state;
    assert_int_equal(hand_out(WORDS("--labs", "0-2", "--solutions", "1")).end.code, 0);
    assert_true(has("solutions/01-ctl/ctl.c"));
    assert_false(has("solutions/02-worker") || has("labs/03-queues") || has("grader/hidden"));
    course_copy("build/cache", text_format("%s/build", out));
    assert_says(run_there("make -s -j2 CFLAGS=-O0 tools && make -s lab-1").output, " 0/100");
    assert_says(run_there("make -s lab-1 SRC=solutions").output, "100/100");
    const char *list = "build/bin/grade --lab 1 --format json | grep -oE 'max_points\": *[0-9.]+'";
    assert_says(run_there(list).output, "max_points");
    assert_null(strchr(run_there(list).output, '.'));
    assert_says(run_there("make -s mutants").errors, "This handout has no");
}

static void no_link_in_a_handout_is_dead(void **state) {
    const char *check = text_format("find . -name '*.md' -exec \"%s/notes/check.sh\" --links {} +",
                                    folder_absolute("."));
    const words releases = WORDS("0-12", "0-5");
    for (size_t i = 0; i < releases.count; i++) {
        new_folder(state);
        assert_int_equal(hand_out(WORDS("--labs", releases.items[i])).end.code, 0);
        const printed checker = run_there(check);
        assert_string_equal(checker.output, "");
        assert_int_equal(checker.end.code, 0);
        const char *page = run_there("cat docs/library.md").output;
        assert_says(page, "hash_folder.c (not in this handout)");
        assert_says(page, "[the rules](../notes/rules.md)");
    }
}

static void an_example_names_the_labs_that_it_lacks(void **state) {
    (void)state;
    assert_int_equal(hand_out(WORDS("--labs", "0-5", "--solutions", "1-5")).end.code, 0);
    assert_says(run_there("make -s CFLAGS=-O0 example-ctl_words").output, "RUNNING");
    const printed lacking = run_there("make -s CFLAGS=-O0 example-overtaking");
    assert_says(lacking.errors, "not in your handout yet: lab 6, lab 7.");
    assert_null(strstr(lacking.errors, "undefined"));
    assert_int_not_equal(lacking.end.code, 0);
}

/* A hosted grader's tree is the smallest that has the lab: no later lab, and no needless one. */
static void each_lab_has_all_that_it_includes(void **state) {
    const lab_set labs = course_labs();
    for (uint32_t number = 0; number < MOST_LABS; number++) {
        if (!labs.has[number])
            continue;
        new_folder(state);
        assert_int_equal(hand_out(WORDS("--grading", text_format("%u", number))).end.code, 0);
        const printed compiler = run_there(text_format(
            "find labs/%02u-* grader/hidden -name '*.c' | xargs ${CC:-cc} -M "
            "-D_GNU_SOURCE -Ilabs/include -Ilabs -Igrader $(pkg-config --cflags cmocka)",
            number));
        assert_string_equal(compiler.errors, "");
        assert_says(compiler.output, "harness.h");
    }
}

static void handing_out_again_makes_one_commit_and_loses_nothing(void **state) {
    (void)state;
    folder_make(out);
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1); /* as on a new machine: git knows no author */
    run_there("git init -q && git config user.useConfigOnly true");
    assert_says(hand_out(WORDS("--labs", "0-2", "--hidden", "1")).output, "committed");
    assert_says(hand_out(WORDS("--labs", "0-2", "--hidden", "1")).output, "nothing to push");
    run_there("echo private >mine.txt");
    assert_says(hand_out(WORDS("--labs", "0,1")).output, "committed");
    assert_false(has("labs/02-worker") || has("grader/hidden"));
    assert_string_equal(run_there("git status --porcelain; git rev-list --count HEAD").output,
                        "?? mine.txt\n2\n");

    run_there("touch .git/index.lock");
    assert_says(hand_out(WORDS("--labs", "0-2")).errors, "git could not commit");

    run_there("echo solved >labs/01-ctl/ctl.c");
    assert_says(hand_out(WORDS("--labs", "0-2")).errors, "Nothing was changed");
    assert_string_equal(run_there("cat labs/01-ctl/ctl.c").output, "solved\n");
}

static void a_release_that_makes_no_sense_is_refused(void **state) {
    (void)state;
    assert_says(hand_out(WORDS("--labs", "4")).errors, "is built on lab 1");
    assert_says(hand_out(WORDS("--labs", "0-1", "--solutions", "2")).errors, "LABS does not");
    assert_says(hand_out(WORDS("--labs", "3-1")).errors, "backwards");
    assert_int_equal(hand_out(WORDS("--labs", "0-99")).end.code, 2);
    assert_false(file_exists(out));
}

int main(void) {
    course_enter();
    folder_make("build/cache");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(no_secret_file_is_there_under_any_name, new_folder),
        cmocka_unit_test_setup(a_handout_grades_on_its_own_and_says_what_it_lacks, new_folder),
        cmocka_unit_test_setup(no_link_in_a_handout_is_dead, new_folder),
        cmocka_unit_test_setup(an_example_names_the_labs_that_it_lacks, new_folder),
        cmocka_unit_test_setup(each_lab_has_all_that_it_includes, new_folder),
        cmocka_unit_test_setup(handing_out_again_makes_one_commit_and_loses_nothing, new_folder),
        cmocka_unit_test_setup(a_release_that_makes_no_sense_is_refused, new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
