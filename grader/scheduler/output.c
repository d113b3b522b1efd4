/* The stream behind output.h. Each write claims its own part of the buffer, so writers share
 * nothing but one atomic count. */
#include "scheduler/output.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>

#include "scheduler/die.h"

static char text[SIM_OUTPUT_KEPT + 1];
static atomic_size_t printed;
static FILE *capture, *real_stdout, *real_stderr;

static ssize_t keep(void *cookie, const char *bytes, size_t size) {
    (void)cookie;
    const size_t start = atomic_fetch_add(&printed, size);
    for (size_t i = 0; i < size && start + i < SIM_OUTPUT_KEPT; i++)
        text[start + i] = bytes[i];
    return (ssize_t)size;
}

static void open_capture(void) {
    capture = fopencookie(NULL, "w", (cookie_io_functions_t){.write = keep});
    if (capture == NULL || setvbuf(capture, NULL, _IONBF, 0) != 0)
        sim_die("capture output");
}

void sim_output_begin(bool parallel) {
    if (capture == NULL)
        open_capture();
    __fsetlocking(capture, parallel ? FSETLOCKING_INTERNAL : FSETLOCKING_BYCALLER);
    const size_t used = atomic_exchange(&printed, 0);
    memset(text, 0, used < SIM_OUTPUT_KEPT ? used : SIM_OUTPUT_KEPT);
    real_stdout = stdout;
    real_stderr = stderr;
    stdout = stderr = capture;
}

void sim_output_end(void) {
    stdout = real_stdout;
    stderr = real_stderr;
}

const char *sim_output_text(void) {
    return text;
}

size_t sim_output_bytes(void) {
    return atomic_load(&printed);
}
