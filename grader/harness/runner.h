/* The harness's own parts, as they see each other. Tests include only harness.h. */
#ifndef HARNESS_RUNNER_H
#define HARNESS_RUNNER_H

#include <jansson.h>

#include "harness/harness.h"
#include "scheduler/scheduler.h"

typedef enum {
    STAGE_SCHEDULES,
    STAGE_FAULTS,
    STAGE_MEMCHECK,
    STAGE_HELGRIND,
    STAGES
} stage;

/* One run of a test. */
typedef struct {
    uint64_t seed;
    uint32_t fail_at;
} schedule;

/* What the command line asks to be done with each test. */
typedef struct {
    stage stage;
    schedule first;
    uint64_t seeds; /* 0 for the stage's default */
    bool only_first;
    bool first_finding;
    int record_fd; /* -1 for none: cmocka's report is shown instead */
} request;

/* How far a test's process has got. Its parent can read this even after a crash. */
typedef struct {
    schedule last;
    uint64_t runs;
} progress;

/* registry.c */
extern const char *const stage_names[STAGES];
extern const char *const class_names[SIM_CLASSES];
const test_case *registry_find(const char *name);
json_t *registry_list(void);

/* process.c. Runs `test` in a process of its own and writes its record. Returns false if it has
 * findings. */
bool process_run(const test_case *test, const request *asked);
void silence_cmocka(void);
_Noreturn void harness_die(const char *what); /* with errno's text and exit status 2 */

/* search.c. Runs the stage's schedules and returns the record. */
json_t *search(const test_case *test, const request *asked, progress *reached);
void search_debug(const test_case *test, const request *asked, sim_class wanted);

/* warm_up.c */
void warm_up(const request *asked);

/* record.c. Each returns a new reference, and record_new takes over `findings`. */
json_t *record_finding(const sim_trace *trace, sim_class which, schedule at);
json_t *record_new(const test_case *test, stage ran, int64_t pid, const progress *reached,
                   bool cut_off, json_t *findings);

/* Each forgets the run before. */
void actors_reset(void);
void journal_reset(void);
void latches_reset(void);
void checks_reset(void);

/* Helgrind sees the harness's own memory. It takes an exchange for a read, and reads do not race,
 * so this is how one of a test's threads stores what another will look at. The old value is used,
 * or the compiler may make a plain store of it. */
#define PUBLISH(object, value)                                                                     \
    do {                                                                                           \
        volatile bool was_set = atomic_exchange((object), (value)) != 0;                           \
        (void)was_set;                                                                             \
    } while (0)

/* observe.c. The same for `size` bytes. */
void publish_bytes(char *to, const char *from, size_t size);

/* check.c. The complaint of the check that ended this run, or "". */
const char *failed_check(void);

#endif
