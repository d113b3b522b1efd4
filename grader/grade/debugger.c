#include "grade/debugger.h"

#include <inttypes.h>

#include "common/process.h"

/* The innermost function of the student's at the failure, or else the test's. */
static const char *function_to_show(const json_t *finding) {
    static const char *const origins[] = {"graded", "earlier", "test"};
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        if (finding_frame(finding, origins[i]) != NULL)
            return field_text(finding_frame(finding, origins[i]), "function");
    return "main";
}

/* Goes to that function in whichever thread is in it, by preference the one that stopped. */
static const char *script(const build *made, const char *function) {
    return text_format("set print thread-events off\n"
                       "set pagination off\n"
                       "set confirm off\n"
                       "directory %s/src\n"
                       "handle SIGSEGV SIGBUS SIGFPE SIGILL SIGABRT nostop noprint pass\n"
                       "define remember-thread\n"
                       "  select-frame function %s\n"
                       "  set $wanted = $_thread\n"
                       "end\n"
                       "run\n"
                       "set $stopped = $_thread\n"
                       "set $wanted = $_thread\n"
                       "thread apply all -s -q remember-thread\n"
                       "thread apply $stopped -s -q remember-thread\n"
                       "pipe thread $wanted | cat >/dev/null\n"
                       "echo \\nStopped at the failure. Try: bt, info locals, info threads, "
                       "thread apply all bt, quit\\n\n"
                       "frame function %s\n",
                       made->folder, function, function);
}

static const char *number_in(const json_t *finding, const char *key) {
    return text_format("%" PRId64, field_integer(finding, key));
}

void debugger_open(const build *made, const test *subject) {
    const failure *found = test_main_failure(subject);
    if (found == NULL || subject->blocker != NULL ||
        text_equal(field_text(found->finding, "kind"), "not_written"))
        return;
    if (found->stage >= STAGE_MEMCHECK) {
        puts("\nOnly Valgrind sees this, so gdb has no point to stop at. Its lines are above.");
        return;
    }
    const json_t *finding = found->finding;
    const char *path = text_format("%s/gdb-script", made->folder);
    file_write(path, bytes_of(script(made, function_to_show(finding))));

    command gdb = {.argv = toolchain_program("GDB", "gdb"),
                   .reads = WORDS("labs", "grader"),
                   .writes = WORDS(made->folder),
                   .terminal = true};
    words_append(&gdb.argv, WORDS("-q", "-x", path, "--args", made->programs[PROGRAM_SCHEDULED],
                                  "--debug", "--seed", number_in(finding, "seed"), "--class",
                                  field_text(finding, "class")));
    if (!text_equal(number_in(finding, "fail_at"), "0"))
        words_append(&gdb.argv, WORDS("--fail-at", number_in(finding, "fail_at")));
    words_add(&gdb.argv, subject->name);
    if (process_run(&gdb).code == 127)
        fatal("debugging needs gdb, which is not installed");
}
