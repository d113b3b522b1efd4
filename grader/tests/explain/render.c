/* Usage: render brief|whole|page < FINDING.json
 * Explains one symbolised finding. A source file's text is taken from the finding's "sources". */
#include <stdio.h>
#include <string.h>

#include "explain/explain.h"

static const char *render(const char *form, const json_t *finding) {
    if (strcmp(form, "page") != 0)
        return explain_text(finding, strcmp(form, "whole") == 0 ? EXPLAIN_WHOLE : EXPLAIN_BRIEF);
    return explain_page(finding,
                        &(explain_subject){.test = "shutdown_wakes_idle_workers",
                                           .claim = "Shutdown interrupts every idle worker",
                                           .rule = "LIFE-2",
                                           .again = "make replay-6 SEED=17",
                                           .sources = json_object_get(finding, "sources")});
}

int main(int argc, char **argv) {
    json_t *finding = json_loadf(stdin, 0, NULL);
    return argc != 2 || finding == NULL || fputs(render(argv[1], finding), stdout) == EOF;
}
