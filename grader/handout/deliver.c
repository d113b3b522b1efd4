#include "handout/deliver.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/hash.h"
#include "common/listing.h"
#include "common/process.h"

static const char *inside(const char *out, const char *path) {
    return text_format("%s/%s", out, path);
}

static void protect(const char *out, const char *path, const json_t *before, const char *coming) {
    const char *present = hash_of_path(inside(out, path));
    if (present != NULL && !text_equal(present, coming) && !listing_has(before, path, present))
        fatal("%s is not as a handout left it, and would be lost. Move it away, or choose another "
              "OUT. Nothing was changed",
              inside(out, path));
}

static words no_longer_shipped(json_t *before, contents all) {
    words gone = {0};
    for (void *at = json_object_iter(before); at != NULL; at = json_object_iter_next(before, at))
        if (!words_contain(all.to, json_object_iter_key(at)))
            words_add(&gone, json_object_iter_key(at));
    return gone;
}

static void remove_with_empty_folders(const char *out, const char *path) {
    while (!text_equal(path, ".") && remove(inside(out, path)) == 0)
        path = path_folder(path);
}

static void copy(const char *from, const char *to) {
    file_write(to, file_read(from));
    struct stat facts;
    if (stat(from, &facts) != 0 || chmod(to, facts.st_mode & ACCESSPERMS) != 0)
        fatal("cannot copy %s", from);
}

static printed git(const char *out, words arguments, words paths) {
    command job = {.argv = WORDS("git", "-C", out, "--literal-pathspecs")};
    words_append(&job.argv, arguments);
    words_append(&job.argv, paths);
    return process_capture(job);
}

static const char *git_output(const char *out, words arguments, words paths) {
    const printed answer = git(out, arguments, paths);
    if (answer.end.code != 0)
        fatal("the files are written, but git could not commit them:\n%s", answer.errors);
    return answer.output;
}

/* On a new machine git does not know who you are, and would refuse to commit. */
static words commit_command(const char *out) {
    words line = {0};
    if (git(out, WORDS("var", "GIT_COMMITTER_IDENT"), (words){0}).end.code != 0)
        line = WORDS("-c", "user.name=Executor Labs handout", "-c", "user.email=handout@localhost");
    words_append(&line, WORDS("commit", "-q", "-m", "Update the handout", "--"));
    return line;
}

/* Only the handout's own paths: whatever else lies in the checkout is not ours to publish. */
static void commit(const char *out, words paths) {
    git_output(out, WORDS("update-index", "--add", "--remove", "--"), paths);
    const words changed = words_split(
        git_output(out, WORDS("diff", "--cached", "--name-only", "--no-renames", "--"), paths),
        "\n");
    if (changed.count == 0) {
        puts("It has not changed, so there is nothing to push.");
        return;
    }
    git_output(out, commit_command(out), changed);
    puts("The change is committed there, ready to push.");
}

void deliver(contents all, const char *out) {
    const char *list = inside(out, HANDOUT_LIST);
    json_t *const before = file_exists(list) ? listing_read(list) : json_object();
    words gone = no_longer_shipped(before, all);
    words lines = {0};
    for (size_t i = 0; i < all.to.count; i++) {
        const char *hash = hash_bytes(file_read(all.from.items[i]));
        protect(out, all.to.items[i], before, hash);
        words_add(&lines, text_format("%s  %s\n", hash, all.to.items[i]));
    }
    for (size_t i = 0; i < gone.count; i++)
        protect(out, gone.items[i], before, "none");

    for (size_t i = 0; i < gone.count; i++)
        remove_with_empty_folders(out, gone.items[i]);
    for (size_t i = 0; i < all.to.count; i++)
        copy(all.from.items[i], inside(out, all.to.items[i]));
    file_write(list, bytes_of(words_join(lines, "")));
    printf("Wrote a handout of %zu files to %s.\n", all.to.count, out);

    words touched = WORDS(HANDOUT_LIST);
    words_append(&touched, all.to);
    words_append(&touched, gone);
    if (file_exists(inside(out, ".git")))
        commit(out, touched);
}
