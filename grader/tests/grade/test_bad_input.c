/* Whatever is wrong with a part, the report names the cause and only the tests that reach it pay.
 */
#include "trial.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TWICE "01-basics/twice.c"
#define RIGHT "\nint ex_twice(int value) { return 2 * value; }"
#define DOING(body) "int ex_twice(int value) { " body " return 2 * value; }"

static void expect_only_twice_lost(const char *status, const char *stage, const char *phrase) {
    const json_t *verdict = GRADE("1", QUICK);
    const json_t *own = test_named(verdict, "twice_doubles");
    assert_says(field_text(own, "message"), phrase);
    assert_string_equal(field_text(own, "status"), status);
    assert_string_equal(field_text(own, "stage"), stage);
    assert_string_equal(field_text(test_named(verdict, "count_reaches_twice"), "status"), status);
    assert_score(verdict, 40);
}

static void expect_refused(const char *phrase) {
    expect_only_twice_lost("failed", "build", phrase);
}

static void an_unwritten_part_is_not_a_wrong_one(void **state) {
    (void)state;
    submit(TWICE, "#include \"support/todo.h\"\nint ex_twice(int value) { TODO(); }");
    expect_only_twice_lost("todo", "schedules",
                           text_format("ex_twice is not written yet: %s:3", submitted(TWICE)));
    file_write(submitted(TWICE), bytes_of(""));
    expect_only_twice_lost("todo", "build", "defines none");
    unlink(submitted(TWICE));
    expect_only_twice_lost("todo", "build", "is missing");
}

static void a_part_that_cannot_be_used_says_why(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {DOING("oops"), "my work/01-basics/twice.c:2:"},
        {DOING("exit(0);"), "uses exit"},
        {DOING("sleep(1);"), "uses sleep"},
        {"#include <string.h>\n" DOING("char to[2]; strlcpy(to, \"\", 2);"), "uses strlcpy"},
        {DOING("ex_cuont(&value);"), "uses ex_cuont, which no header declares"},
        {"inline int same(int a) { return a; }" DOING("same(1);"), "static if it is inline"},
        {DOING("__asm__(\"no_such_instruction\");"), "does not compile"},
        {DOING("sim_settle();"), "uses sim_settle"},
        {DOING("__real_malloc(1);"), "uses __real_malloc"},
        {DOING("check(1, \"\");"), "uses check"},
        {"void __wrap_free(void *block) {}" RIGHT, "defines __wrap_free"},
        {"void sim_fail(const char *why) {}" RIGHT, "defines sim_fail"},
        {"void free(void *block) {}" RIGHT, "defines free"},
        {"const char *ex_thread_name(void) { return 0; }" RIGHT, "labs/support/thread.c defines"},
        {"static char huge[1 << 30];" DOING("huge[value] = 1;"), "static variables"},
        {"void __tsan_unknown(void);" DOING("__tsan_unknown();"), "does not link"},
        {"__attribute__((constructor)) static void early(void) { abort(); }" RIGHT,
         "before or after main"},
        {"#include \"../solutions/01-basics/twice.c\"", "not one of the course's headers"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        submit(TWICE, cases[i][0]);
        expect_refused(cases[i][1]);
    }
}

static void a_header_in_the_submission_is_not_used(void **state) {
    (void)state;
    file_write(submitted("01-basics/mine.h"), bytes_of(RIGHT));
    submit(TWICE, "#include \"mine.h\"");
    expect_refused("mine.h");
}

static void a_part_must_be_a_small_plain_file(void **state) {
    (void)state;
    file_write(submitted(TWICE), (bytes){"i\0n\0t\0", 6});
    expect_refused("Save it as UTF-8");
    assert_int_equal(truncate(submitted(TWICE), 1L << 32), 0);
    expect_refused("over the limit");
    unlink(submitted(TWICE));
    assert_int_equal(mkfifo(submitted(TWICE), S_IRWXU), 0);
    expect_refused("not an ordinary file");
    unlink(submitted(TWICE));
    assert_int_equal(symlink("count.c", submitted(TWICE)), 0);
    expect_refused("symbolic link");
}

static void a_macro_cannot_keep_the_compiler_busy(void **state) {
    (void)state;
    submit(TWICE, "#define D(x) x x x x x x x x x x x x x x x x\n"
                  "int ex_twice(int value) { D(D(D(D(D(D(D(D(value++;)))))))) return value; }");
    expect_refused("too much time or memory");
}

static void a_run_that_goes_wrong_says_how(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {DOING("value++;"), "wrong_result"},
        {DOING("*(volatile int *)8 = 1;"), "crash"},
        {DOING("abort();"), "wrong_result"},
        {DOING("value = ex_twice(value);"), "stack_overflow"},
        {DOING("for (;;) value ^= 1;"), "endless_loop"},
        {DOING("for (;;) continue;"), "endless_loop"},
        {"#include <sched.h>\n" DOING("for (;;) sched_yield();"), "busy_wait"},
        {DOING("for (;;) puts(\"\\033[2J\\xff\");"), "too_much_output"},
        {DOING("while (value) *(char **)malloc(1 << 16) = 0;"), "too_much_memory"},
        {DOING("while (value) free(malloc(1 << 20));"), "too_much_memory"},
        {"static void *idle(void *arg) { return arg; }" DOING(
             "for (pthread_t id;;) pthread_create(&id, 0, idle, 0);"),
         "too_many_threads"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        submit(TWICE, cases[i][0]);
        const json_t *verdict = GRADE("1", QUICK);
        const json_t *own = test_named(verdict, "twice_doubles");
        assert_string_equal(field_text(own, "kind"), cases[i][1]);
        assert_null(strchr(field_text(own, "message"), '\033'));
        assert_true(strlen(field_text(own, "message")) < 2000);
        assert_score(verdict, 40);
    }
}

static void untidy_but_right_code_has_full_marks(void **state) {
    (void)state;
    file_write(submitted(TWICE), bytes_of("\xEF\xBB\xBF/* caf\xE9 */\r\n"
                                          "int join(int a) { int unused; return a + a; }\r\n"
                                          "int check = 1;\r\n"
                                          "int ex_twice(int value) {\r\n"
                                          "    return check * later(join(value));\r\n"
                                          "}\r\n"
                                          "int later(int value) { return value; }"));
    submit("01-basics/count.c", "static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;\n"
                                "void join(int *a) { printf(\"%d\\n\", ++*a); }\n"
                                "void ex_count(int *counter) {\n"
                                "    pthread_mutex_lock(&lock);\n"
                                "    join(counter);\n"
                                "    pthread_mutex_unlock(&lock);\n"
                                "}");
    const printed report = REPORT("1", QUICK);
    assert_says(report.output, "100/100");
    assert_says(report.output, "implicit declaration");
    assert_int_equal(report.end.code, 0);
}

static void ordinary_c_is_welcome(void **state) {
    (void)state;
    submit(TWICE, "#include <alloca.h>\n#include <assert.h>\n#include <ctype.h>\n"
                  "#include <string.h>\n"
                  "static _Thread_local unsigned seed;\n"
                  "void round(const char *what) { fprintf(stderr, \"%s\\n\", what); }\n"
                  "static inline int sum(int a, int b) { return a + b; }\n"
                  "int ex_twice(int value) {\n"
                  "    char text[16 + rand_r(&seed) % 4];\n"
                  "    int *copy = alloca(sizeof *copy);\n"
                  "    snprintf(text, sizeof text, \"%d\", value);\n"
                  "    assert(isprint(text[0]) && strcasecmp(text, \"x\") != 0);\n"
                  "    if (sscanf(text, \"%d\", copy) == 1) goto done;\n"
                  "    round(\"lost\");\n"
                  "done: return sum(value, *copy);\n"
                  "}\n"
                  "int main(void) { return ex_twice(0); }");
    assert_score(GRADE("1", "--official", "--sandbox"), 100);
}

/* One version or another of the compiler, the C library or Valgrind objects to each of these. */
static void the_tools_version_costs_no_points(void **state) {
    (void)state;
    submit(TWICE, "#include <inttypes.h>\n#include <limits.h>\n"
                  "static untyped(number) { return number; }\n"
                  "static int says_nothing(void) { return; }\n"
                  "static void says_something(void) { return 1; }\n"
                  "int ex_twice(int value) {\n"
                  "    long *mistyped = &value;\n"
                  "    char *number = value;\n"
                  "    void *block = NULL;\n"
                  "    if (posix_memalign(&block, 64, 0) == 0) free(block);\n"
                  "    free(aligned_alloc(64, 0));\n"
                  "    free(aligned_alloc(64, 100));\n"
                  "    free(realloc(malloc(1), 0));\n"
                  "    if (PTHREAD_STACK_MIN <= 0) return 0;\n"
                  "    return untyped(value) * strtol(\"2\", 0, 10) * strtoimax(\"1\", 0, 10);\n"
                  "}");
    assert_score(GRADE("1", "--official", "--sandbox"), 100);
}

static void a_wrong_name_lists_the_right_ones(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"--lab", "3", "02-more"},        {"--lab", "one", "01-basics"},
        {"--part", "thrice", "count.c"},  {"--test", "twice", "twice_doubles"},
        {"--stages", "tsan", "helgrind"}, {"--format", "xml", "json"},
        {"--jobs", "0", "from 1 to"},     {"--src", "no such folder", "no such folder"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const printed report = REPORT("1", cases[i][0], cases[i][1]);
        assert_int_equal(report.end.code, EXIT_TROUBLE);
        assert_says(report.errors, cases[i][2]);
        assert_string_equal(report.output, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(an_unwritten_part_is_not_a_wrong_one),
        SAMPLE_TEST(a_part_that_cannot_be_used_says_why),
        SAMPLE_TEST(a_header_in_the_submission_is_not_used),
        SAMPLE_TEST(a_part_must_be_a_small_plain_file),
        SAMPLE_TEST(a_macro_cannot_keep_the_compiler_busy),
        SAMPLE_TEST(a_run_that_goes_wrong_says_how),
        SAMPLE_TEST(untidy_but_right_code_has_full_marks),
        SAMPLE_TEST(ordinary_c_is_welcome),
        SAMPLE_TEST(the_tools_version_costs_no_points),
        SAMPLE_TEST(a_wrong_name_lists_the_right_ones),
    };
    return cmocka_run_group_tests(tests, sample_course_setup, NULL) != 0;
}
