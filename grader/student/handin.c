/* Packs the student's files as NN-name/PART in a zip. What is checked is the zip, unpacked again,
 * and it gets its name only after that. */
#include <stdio.h>
#include <stdlib.h>

#include "common/listing.h"
#include "student/commands.h"
#include "student/standing.h"
#include "student/verdicts.h"

/* Every lab, or the one that was asked for and those that it needs. */
static lab_list chosen_labs(const lab *asked) {
    lab_list labs = all_labs();
    size_t kept = 0;
    for (size_t i = 0; i < labs.count; i++)
        if (asked == NULL || lab_uses(asked, labs.items[i]->number))
            labs.items[kept++] = labs.items[i];
    labs.count = kept;
    return labs;
}

static lab_list started_labs(lab_list labs) {
    lab_list started = {.items = (const lab **)allocate(labs.count, sizeof(lab *))};
    for (size_t i = 0; i < labs.count; i++)
        if (lab_is_started(labs.items[i]))
            started.items[started.count++] = labs.items[i];
    return started;
}

/* Returns the number of files. A missing one is left for the check to report. */
static size_t pack(lab_list labs, const char *archive) {
    words names = {0};
    for (size_t i = 0; i < labs.count; i++)
        for (size_t part = 0; part < labs.items[i]->parts.count; part++) {
            const char *path = lab_path(labs.items[i], "labs", labs.items[i]->parts.items[part]);
            if (file_try_read(path, 0).data != NULL)
                words_add(&names, text_after(path, "labs/"));
        }
    if (names.count == 0)
        fatal("there are no files to pack");
    char *const folder = realpath(path_folder(archive), NULL);
    command zip = {.argv = WORDS("env", "-C", "labs", "zip", "-qX",
                                 text_format("%s/%s", folder, path_name(archive)))};
    free(folder);
    words_append(&zip.argv, names);
    process_output(zip);
    return names.count;
}

static bool builds(const lab *packed, const char *unpacked) {
    const json_t *verdict = verdict_get(packed, WORDS("--src", unpacked, "--stages", "build"));
    const json_t *parts = json_object_get(verdict, "parts");
    bool good = true;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        if (field_number(part, "lab") != packed->number ||
            text_equal(field_text(part, "state"), "ready"))
            continue;
        good = false;
        const char *said =
            text_format("%s\n%s", field_text(part, "problem"), field_text(part, "diagnostics"));
        fputs(text_replace(said, unpacked, "labs"), stdout);
    }
    printf("%-18s %s\n", packed->folder, good ? "builds" : "DOES NOT BUILD");
    return good;
}

static bool all_build(lab_list labs, const char *archive) {
    const char *unpacked = folder_scratch();
    process_output((command){.argv = WORDS("unzip", "-q", archive, "-d", unpacked)});
    bool good = true;
    for (size_t i = 0; i < labs.count; i++)
        good = builds(labs.items[i], unpacked) && good;
    return good;
}

/* Files that build only on the student's own headers would earn nothing. */
static bool headers_are_as_given(void) {
    const words departures = listing_departures(true);
    for (size_t i = 0; i < departures.count; i++)
        puts(departures.items[i]);
    return departures.count == 0;
}

static int refuse(const char *out) {
    puts("\nNothing was packed. Mend that, or choose one lab with LAB=N, or add FORCE=1 to pack it "
         "as it is.");
    if (file_exists(out))
        printf("The %s that is there is an older one.\n", out);
    return EXIT_FAILURE;
}

int run_handin(const options *given) {
    const char *out = given->out != NULL ? path_from_home(given->out) : "handin.zip";
    if (!text_ends(out, ".zip"))
        fatal("OUT must name a file that ends in .zip");
    const lab_list labs = chosen_labs(given->lab), started = started_labs(labs);
    if (given->lab != NULL ? !lab_is_started(given->lab) : started.count == 0)
        fatal("there is nothing to hand in: labs/%s holds only the stubs",
              given->lab != NULL ? given->lab->folder : "");

    const char *draft = text_format("%s/handin.zip", folder_scratch());
    const size_t count = pack(labs, draft);
    const bool built = all_build(started, draft);
    if (!(headers_are_as_given() && built) && !given->force)
        return refuse(out);
    file_write(out, file_read(draft));
    printf("\nPacked %zu file%s in %s\n", count, count == 1 ? "" : "s", out);
    return EXIT_SUCCESS;
}
