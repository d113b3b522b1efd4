/* Puts the static data of the code under test back as the first run found it. native/ uses this
 * too, so it needs nothing else of the scheduler. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "scheduler/die.h"
#include "scheduler/subject.h"

static void restore(char *begin, const char *end, char **saved) {
    const size_t size = (uintptr_t)end - (uintptr_t)begin;
    if (*saved == NULL) {
        if ((uintptr_t)end <= (uintptr_t)begin || (*saved = malloc(size)) == NULL)
            sim_die("save the data between subject_begin.o and subject_end.o");
        memcpy(*saved, begin, size);
    }
    memcpy(begin, *saved, size);
}

void sim_restore_statics(void) {
    static char *data, *bss;
    restore(sim_data_begin, sim_data_end, &data);
    restore(sim_bss_begin, sim_bss_end, &bss);
}
