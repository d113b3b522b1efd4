#include "play/prompt/trouble.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "play/names.h"
#include "play/prompt/phrase.h"

enum {
    MOST_PLACES = 3
};

typedef struct {
    char function[128], path[4096];
    const char *source; /* "04-execute/execute.c:40"; or NULL for a lab that is missing */
} frame;

static bool is_in_a_lab(frame *found) {
    found->source = NULL;
    for (const char *at = found->path; (at = strstr(at, "labs/")) != NULL; at++)
        if (isdigit((unsigned char)at[strlen("labs/")]))
            found->source = at + strlen("labs/");
    char *const remark = strstr(found->path, " (discriminator");
    if (remark != NULL)
        *remark = '\0';
    return found->source != NULL || strstr(found->path, "not-written.c") != NULL;
}

/* Finds the innermost frame that is in a lab, or in the placeholder for one. A thread that is in
 * one of our tasks is where it should be, and has none. */
static bool find_frame(const sim_stack *stack, frame *found) {
    phrase shell = {0};
    phrase_add(&shell, "addr2line -f -e /proc/%d/exe 0", (int)getpid());
    for (uint32_t i = 0; i < stack->depth; i++)
        phrase_add(&shell, " %" PRIxPTR, stack->frames[i]);
    FILE *const answer = popen(shell.text, "r");
    if (answer == NULL)
        return false;
    bool in_a_lab = false;
    while (!in_a_lab &&
           fscanf(answer, " %127[^\n] %4095[^\n]", found->function, found->path) == 2 &&
           strstr(found->path, "prompt/actors.c") == NULL)
        in_a_lab = is_in_a_lab(found);
    pclose(answer);
    return in_a_lab;
}

/* A placeholder has no source to point at. Returns the lab that its name is listed with, or "". */
static const char *lab_of(const char *function) {
    static char lab[8];
    const char *path = getenv(NAMES_VARIABLE);
    FILE *const list = path != NULL ? fopen(path, "r") : NULL;
    if (list == NULL)
        return "";
    char name[128];
    bool found = false;
    while (!found && fscanf(list, "%127s %7s", name, lab) == 2)
        found = strcmp(name, function) == 0;
    fclose(list);
    return found ? lab : "";
}

const char *describe_trouble(const sim_trace *trouble) {
    static phrase words;
    words = (phrase){0};
    frame at;
    if (trouble->kind == SIM_NOT_WRITTEN && find_frame(&trouble->places[0].stack, &at)) {
        phrase_add(&words, "This needs %s, which is not written yet", at.function);
        if (at.source != NULL)
            return phrase_add(&words, ": %s.", at.source);
        const char *lab = lab_of(at.function);
        return *lab != '\0' ? phrase_add(&words, ": it comes with lab %s.", lab)
                            : phrase_add(&words, ".");
    }
    phrase_add(&words, "%s", trouble->message);
    if (trouble->kind == SIM_WRONG_RESULT) /* an assertion, which says where; or a limit of ours */
        return words.text;
    for (size_t i = 0, shown = 0; i < trouble->place_count && shown < MOST_PLACES; i++) {
        const sim_place *place = &trouble->places[i];
        if (!find_frame(&place->stack, &at) || at.source == NULL)
            continue;
        phrase_add(&words, "\n    %s %s in %s, %s", trouble->threads[place->thread], place->action,
                   at.function, at.source);
        shown++;
    }
    return words.text;
}
