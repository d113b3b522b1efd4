/* An object depends on headers that only the compiler can name, so a look-up takes two steps. The
 * compiler, flags and source lead to the list of headers that they included last time. Those
 * headers' present contents then lead to the object. */
#include "grade/compile.h"

#include <sys/stat.h>
#include <time.h>

#include "common/hash.h"
#include "common/process.h"
#include "grade/blame.h"
#include "grade/cache.h"
#include "grade/progress.h"
#include "sandbox/sandbox.h"

enum {
    PART_CPU_SECONDS = 10,
    PART_MEMORY_BYTES = 1 << 30,
    PART_FILE_BYTES = 16 << 20,
    STUCK_SECONDS = 120,
    LOG_BYTES = 16 << 10,
    HEADER_BYTES = 16 << 20
};

typedef struct {
    unit *unit;
    const char *source;     /* the path that the compiler is given */
    const char *copies;     /* FOLDER/src/ */
    const char *work;       /* a folder for this compiler alone */
    const char *source_key; /* the first step of the look-up */
} task;

static const char *header_hash(const char *path) {
    static words paths, hashes;
    for (size_t i = 0; i < paths.count; i++)
        if (text_equal(paths.items[i], path))
            return hashes.items[i];
    const bytes contents = file_try_read(path, HEADER_BYTES);
    const char *hash = contents.data != NULL ? hash_bytes(contents) : "unreadable";
    words_add(&paths, path);
    words_add(&hashes, hash);
    return hash;
}

static const char *object_key(const char *source_key, words included) {
    words inputs = WORDS(source_key);
    for (size_t i = 0; i < included.count; i++)
        words_append(&inputs, WORDS(included.items[i], header_hash(included.items[i])));
    return hash_words(inputs);
}

static const char *source_key_of(const unit *source) {
    /* A part that was compiled with no sandbox may have taken in files that it should not see. */
    const bool confined = source->kind == CODE_PART && sandbox_is_enabled();
    const toolchain *tools = toolchain_get();
    const bytes text = source->text.data != NULL ? source->text : file_read(source->name);
    return hash_words(WORDS(tools->identity, hash_words(tools->flags[source->kind]), source->name,
                            hash_bytes(text), confined ? "confined" : ""));
}

/* Sets `included` and `key` as they would be if the source includes what it did last time. */
static bool recall(unit *source, const char *source_key) {
    const bytes list = cache_get(CACHE_OBJECTS, source_key, "headers");
    if (list.data == NULL)
        return false;
    source->included = words_split(list.data, "\n");
    source->key = object_key(source_key, source->included);
    return true;
}

const char *compile_foresee_key(unit source) {
    return recall(&source, source_key_of(&source)) ? source.key : NULL;
}

static task prepare(unit *source, const char *folder) {
    static size_t serial;
    task job = {.unit = source,
                .source = source->name,
                .copies = text_format("%s/src/", folder),
                .work = text_format("%s/%zu", folder, serial++),
                .source_key = source_key_of(source)};
    if (source->text.data != NULL) {
        job.source = text_format("%s%s", job.copies, source->name);
        file_write(job.source, source->text);
    }
    return job;
}

static bool fetch(const task *job) {
    unit *const found = job->unit;
    if (!recall(found, job->source_key))
        return false;
    found->log = cache_get(CACHE_OBJECTS, found->key, "log").data;
    const bytes object = cache_get(CACHE_OBJECTS, found->key, "o");
    if (found->log == NULL || object.data == NULL)
        return false;
    found->object = text_format("%s.o", job->work);
    file_write(found->object, object);
    return true;
}

static const char *work_file(const task *job, const char *name) {
    return text_format("%s/%s", job->work, name);
}

static command compiler_for(const task *job) {
    const toolchain *tools = toolchain_get();
    command run = {.reads = WORDS(job->source, "labs/include", "labs/support"),
                   .writes = WORDS(job->work),
                   .output = work_file(job, "log")};
    folder_make(job->work);
    words_append(&run.argv, tools->compiler);
    words_append(&run.argv, tools->flags[job->unit->kind]);
    words_append(&run.argv, WORDS(text_format("-ffile-prefix-map=%s=", job->copies), "-MMD", "-MT",
                                  "object", "-MF", work_file(job, "headers"), "-c", job->source,
                                  "-o", work_file(job, "object.o")));
    if (job->unit->kind == CODE_PART) {
        words_append(&run.reads, files_matching("labs/[0-9][0-9]-*/*.h"));
        run.untrusted = true;
        run.cpu_seconds = PART_CPU_SECONDS;
        run.memory_bytes = PART_MEMORY_BYTES;
        run.file_bytes = PART_FILE_BYTES;
        run.wall_seconds = STUCK_SECONDS;
    } else {
        words_append(&run.reads, WORDS("labs", "grader", path_folder(job->source)));
    }
    return run;
}

/* Reads "object: SOURCE HEADER...", in which a backslash escapes a newline or a space. */
static words read_included(const task *job) {
    const char *rule = text_replace(file_read(work_file(job, "headers")).data, "\\\n", " ");
    const words named = words_split(text_replace(rule, "\\ ", "\r"), " \n");
    words included = {0};
    for (size_t i = 2; i < named.count; i++)
        words_add(&included, text_replace(named.items[i], "\r", " "));
    return included;
}

/* If a file was saved since we started, we cannot tell which version the compiler saw. */
static bool changed_since(const char *path, struct timespec start) {
    struct stat facts;
    return stat(path, &facts) != 0 || facts.st_ctim.tv_sec > start.tv_sec ||
           (facts.st_ctim.tv_sec == start.tv_sec && facts.st_ctim.tv_nsec >= start.tv_nsec);
}

static void store(const task *job, struct timespec start) {
    const unit *made = job->unit;
    if (made->text.data == NULL && changed_since(made->name, start))
        return;
    for (size_t i = 0; i < made->included.count; i++)
        if (changed_since(made->included.items[i], start))
            return;
    cache_put(CACHE_OBJECTS, made->key, "o", file_read(made->object));
    cache_put(CACHE_OBJECTS, made->key, "log", bytes_of(made->log));
    cache_put(CACHE_OBJECTS, job->source_key, "headers",
              bytes_of(words_join(made->included, "\n")));
}

/* Returns only if the source is at fault. */
static void note_failure(const task *job, ending end) {
    unit *const made = job->unit;
    if (end.timed_out)
        fatal("the compiler was stuck on %s for %d seconds", made->name, STUCK_SECONDS);
    const char *log = file_try_read(work_file(job, "log"), PART_FILE_BYTES).data;
    const blame cause = blame_for_compiler(end, log != NULL ? log : "", PART_CPU_SECONDS);
    if (cause == BLAME_MACHINE)
        fatal("the compiler failed with status %d, but not for an error in %s. Is this machine "
              "short of disk or memory?\n%s",
              end.code, made->name, made->log);
    if (made->kind != CODE_PART)
        fatal("the course's own %s does not compile:\n%s", made->name, made->log);
    made->too_much = cause == BLAME_SIZE;
}

static void conclude(const task *job, ending end, struct timespec start) {
    unit *const made = job->unit;
    const char *log = file_try_read(work_file(job, "log"), LOG_BYTES).data;
    made->log = text_printable(text_replace(log != NULL ? log : "", job->copies, ""));
    progress_clear();
    if (end.code != 0) {
        note_failure(job, end);
        return;
    }
    made->object = work_file(job, "object.o");
    made->included = read_included(job);
    made->key = object_key(job->source_key, made->included);
    store(job, start);
}

typedef struct {
    const task *tasks;
    size_t done, count;
    struct timespec start;
} compilation;

static void on_compiled(size_t index, ending end, void *context) {
    compilation *const all = context;
    conclude(&all->tasks[index], end, all->start);
    progress_show("compiling", ++all->done, all->count);
}

void compile_all(unit *const *units, size_t count, const char *folder, size_t jobs) {
    static struct timespec start; /* before the first header is hashed */
    if (start.tv_sec == 0)
        clock_gettime(CLOCK_REALTIME_COARSE, &start);

    task *const tasks = allocate(count, sizeof *tasks);
    command *const commands = allocate(count, sizeof *commands);
    compilation all = {.tasks = tasks, .start = start};
    for (size_t i = 0; i < count; i++) {
        const task job = prepare(units[i], folder);
        if (fetch(&job))
            continue;
        commands[all.count] = compiler_for(&job);
        tasks[all.count++] = job;
    }
    process_run_all(commands, all.count, jobs, on_compiled, &all);
}
