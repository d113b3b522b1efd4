#include "common/toolchain.h"

#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

#include "common/hash.h"
#include "common/process.h"

/* Splits as a shell would, which is how pkg-config quotes a path with a space. */
static words shell_words(const char *text) {
    wordexp_t found;
    if (wordexp(text_replace(text, "\n", " "), &found, WRDE_NOCMD) != 0)
        fatal("cannot split this into words: %s", text);
    words list = {0};
    for (size_t i = 0; i < found.we_wordc; i++)
        words_add(&list, text_format("%s", found.we_wordv[i]));
    wordfree(&found);
    return list;
}

words toolchain_program(const char *variable, const char *usual) {
    const char *value = getenv(variable);
    const words named = shell_words(value != NULL ? value : "");
    return named.count > 0 ? named : WORDS(usual);
}

static const char *ask(words program, words question) {
    command job = {0};
    words_append(&job.argv, program);
    words_append(&job.argv, question);
    return process_output(job);
}

static const char *ask_pkg_config(const char *question) {
    return ask(toolchain_program("PKG_CONFIG", "pkg-config"), WORDS(question, "cmocka", "jansson"));
}

/* New compilers turn some old warnings into errors. A grade must not depend on that. */
static words lenient_flags(const char *macros) {
    if (strstr(macros, "#define __clang__ ") != NULL)
        return WORDS("-ferror-limit=5", "-Wno-unknown-warning-option",
                     "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
                     "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
                     "-Wno-error=incompatible-function-pointer-types", "-Wno-error=return-type",
                     "-Wno-error=return-mismatch");
    words flags = WORDS("-fmax-errors=5", "-Wno-tsan");
    const char *version = strstr(macros, "#define __GNUC__ ");
    if (version != NULL && strtol(text_after(version, "#define __GNUC__ "), NULL, 10) >= 14)
        words_add(&flags, "-fpermissive");
    return flags;
}

static void choose_flags(toolchain *tools, const char *macros) {
    const words libraries = shell_words(ask_pkg_config("--cflags"));
    const words instrumented = file_words("grader/scheduler/compile.flags");
    for (code_kind kind = CODE_PART; kind < CODE_KINDS; kind++) {
        words *const flags = &tools->flags[kind];
        *flags = WORDS("-std=c11", "-D_GNU_SOURCE", "-DEX_SPIN_LIMIT=0", "-Ilabs/include", "-Ilabs",
                       "-Igrader", "-pthread", "-pipe");
        words_append(flags, libraries);
        if (kind != CODE_RUNTIME)
            words_append(flags, instrumented);
    }
    words_append(&tools->flags[CODE_PART], WORDS("-O0", "-Wall", "-Wextra"));
    words_append(&tools->flags[CODE_PART], lenient_flags(macros));
    words_append(&tools->flags[CODE_TEST], WORDS("-O0", "-Werror=implicit-function-declaration"));
    /* Inlining would take the names that a student knows out of the stacks. */
    words_append(&tools->flags[CODE_SUPPORT], WORDS("-O1", "-fno-inline"));
    words_append(&tools->flags[CODE_RUNTIME],
                 WORDS("-O2", "-gdwarf-4", "-fno-pie", "-U_FORTIFY_SOURCE"));
}

static const char *version_in(const char *macros) {
    const char *line = strstr(macros, "#define __VERSION__ \"");
    const char *version = line != NULL ? strchr(line, '"') + 1 : "";
    return text_printable(text_prefix(version, strcspn(version, "\"")));
}

/* Memcheck will not start on a dynamic loader that has no symbols. The system's are in a package
 * that only root can install, but conda-forge's compiler brings a C library that has them. */
static words own_libc_flags(words compiler) {
    command question = {0};
    words_append(&question.argv, compiler);
    words_add(&question.argv, "-print-sysroot"); /* clang refuses this, and prints no folder */
    const char *root = text_replace(process_capture(question).output, "\n", "");
    const words loaders =
        strlen(root) > 1 ? files_matching(text_format("%s/lib*/ld-linux*", root)) : (words){0};
    if (loaders.count == 0)
        return (words){0};
    return WORDS(text_format("-Wl,--dynamic-linker=%s", loaders.items[0]),
                 text_format("-Wl,--disable-new-dtags,-rpath,%s", path_folder(loaders.items[0])));
}

const toolchain *toolchain_get(void) {
    static toolchain tools;
    if (tools.identity != NULL)
        return &tools;
    tools.compiler = toolchain_program("CC", "cc");
    /* The predefined macros give the compiler's make, version, target and defaults. */
    const char *macros = ask(tools.compiler, WORDS("-dM", "-E", "-x", "c", "/dev/null"));
    tools.identity =
        hash_words(WORDS(words_join(tools.compiler, " "), macros, ask_pkg_config("--modversion")));
    tools.version = text_format("%s %s", path_name(tools.compiler.items[0]), version_in(macros));
    choose_flags(&tools, macros);
    tools.libraries = shell_words(ask_pkg_config("--libs"));
    words_add(&tools.libraries, "-lm");
    words_append(&tools.libraries, own_libc_flags(tools.compiler));
    return &tools;
}
