/* Gives each test a process of its own, so that nothing it does can touch another test.
 *
 * The child runs the search as a cmocka test and sends its record up a pipe. The parent passes it
 * on only when the child has gone, by which time Valgrind has written its report. A child that
 * sends none gets one made for it.
 *
 * Most of Valgrind's time goes on translating code, which each new process must do again. So there
 * a child that has found nothing stays for the next test. If it then finds something, that test is
 * run again in a fresh child: every finding comes from a process that ran one test. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

#include "harness/runner.h"
#include "scheduler/die.h"

typedef struct {
    const test_case *test;
    const request *asked;
    progress *reached;
    int channel;
    bool stays;
} job;

typedef struct {
    pid_t pid; /* 0 if there is no child */
    FILE *channel;
    progress *reached;
} child;

void harness_die(const char *what) {
    perror(what);
    _Exit(2);
}

static void send_record(const json_t *record, int fd) {
    char *line = json_dumps(record, JSON_COMPACT);
    if (line == NULL || dprintf(fd, "%s\n", line) < 0)
        harness_die("cannot write a record");
    free(line);
}

static json_t *first_finding(const json_t *record) {
    return json_array_get(json_object_get(record, "findings"), 0);
}

static bool may_stay(const job *work, const json_t *record) {
    if (!RUNNING_ON_VALGRIND || first_finding(record) != NULL ||
        json_is_true(json_object_get(record, "cut_off")))
        return false;
    if (work->asked->stage == STAGE_MEMCHECK)
        VALGRIND_DO_LEAK_CHECK;
    return VALGRIND_COUNT_ERRORS == 0;
}

static void cmocka_body(void **state) {
    job *work = *state;
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* its longjmp must not leave a scheduled thread */
    json_t *record = search(work->test, work->asked, work->reached);
    unsetenv("CMOCKA_TEST_ABORT");
    work->stays = may_stay(work, record);
    json_object_set_new(record, "stays", json_boolean(work->stays));
    send_record(record, work->channel);

    json_t *finding = first_finding(record);
    bool passed = finding == NULL;
    json_int_t seed = 0;
    const char *message = NULL;
    if (!passed && json_unpack(finding, "{sI ss}", "seed", &seed, "message", &message) == 0)
        print_message("seed %" JSON_INTEGER_FORMAT ": %s\n", seed, message);
    json_decref(record);
    assert_true(passed);
}

void silence_cmocka(void) {
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere < 0 || dup2(nowhere, STDOUT_FILENO) < 0 || dup2(nowhere, STDERR_FILENO) < 0)
        harness_die("cannot silence cmocka");
    close(nowhere);
}

static _Noreturn void be_child(job *work, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) /* it died before we asked to follow it */
        _Exit(2);
    if (work->asked->record_fd > STDERR_FILENO)
        close(work->asked->record_fd);
    if (work->asked->record_fd >= 0)
        silence_cmocka();
    /* The parent names a test by its address, which a fork has not changed. */
    while (read(work->channel, &work->test, sizeof work->test) == sizeof work->test) {
        const struct CMUnitTest tests[] = {
            {.name = work->test->name, .test_func = cmocka_body, .initial_state = work}};
        work->stays = false;
        cmocka_run_group_tests_name(work->test->file, tests, NULL, NULL);
        (void)fflush(NULL);
        if (!work->stays)
            break;
    }
    _Exit(0);
}

/* Returns NULL unless the next line is one whole record. */
static json_t *receive_record(FILE *channel) {
    char *line = NULL;
    size_t capacity = 0;
    json_t *record = getline(&line, &capacity, channel) > 0 ? json_loads(line, 0, NULL) : NULL;
    free(line);
    return record;
}

/* The code under test can neither exit nor send a signal. So these deaths are the machine's doing:
 * the kernel ran out of memory, or refused the scheduler something. They must cost no points. */
static void give_up_if_blameless(int status) {
    bool killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    if (!killed && !(WIFEXITED(status) && WEXITSTATUS(status) == SIM_COULD_NOT_GRADE))
        return;
    (void)fprintf(stderr,
                  "A test's process %s. Is this machine short of memory, or is there a "
                  "tight limit on memory or processes (ulimit -v, -u)?\n",
                  killed ? "was killed from outside" : "could not get what it needs");
    _Exit(2);
}

static json_t *record_of_death(const job *work, pid_t pid, int status) {
    give_up_if_blameless(status);
    char message[128];
    sim_trace trace = {.kind = SIM_CRASH, .message = message};
    bool out_of_time =
        WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGXCPU);
    if (out_of_time)
        trace = (sim_trace){.kind = SIM_ENDLESS_LOOP,
                            .message = "Endless loop: one run used up all of its processor time."};
    else if (WIFSIGNALED(status))
        (void)snprintf(message, sizeof message, "Crash: the test's process was killed (%s).",
                       strsignal(WTERMSIG(status)));
    else
        (void)snprintf(message, sizeof message,
                       "The process exited, with status %d, before the test had ended.",
                       WEXITSTATUS(status));

    stage ran = work->asked->stage;
    bool valgrind_gave_up = RUNNING_ON_VALGRIND && WIFEXITED(status);
    bool cut_off =
        valgrind_gave_up || (out_of_time && (ran == STAGE_MEMCHECK || ran == STAGE_HELGRIND));
    json_t *findings = json_array();
    if (!cut_off)
        json_array_append_new(findings, record_finding(&trace, SIM_BEHAVIOUR, work->reached->last));
    json_t *record = record_new(work->test, ran, pid, work->reached, cut_off, findings);
    if (valgrind_gave_up)
        json_object_set_new(record, "valgrind_gave_up", json_true());
    return record;
}

static child start_child(const request *asked) {
    int ends[2];
    progress *reached =
        mmap(NULL, sizeof *reached, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (reached == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        harness_die("cannot prepare a test's process");
    pid_t parent = getpid();
    (void)fflush(stdout);
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        be_child(&(job){.asked = asked, .reached = reached, .channel = ends[1]}, parent);
    }
    close(ends[1]);
    FILE *channel = fdopen(ends[0], "r");
    if (pid < 0 || channel == NULL)
        harness_die("cannot start a test's process");
    return (child){pid, channel, reached};
}

/* Returns the test's record. Unless the child stays, it has gone by then, and its pid is 0. */
static json_t *run_in(child *runner, const test_case *test, const request *asked) {
    *runner->reached = (progress){0};
    json_t *record = write(fileno(runner->channel), &test, sizeof test) == sizeof test
                         ? receive_record(runner->channel)
                         : NULL;
    bool stays = json_is_true(json_object_get(record, "stays"));
    json_object_del(record, "stays");
    if (stays)
        return record;

    int status = 0;
    (void)fclose(runner->channel);
    while (waitpid(runner->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    if (record == NULL)
        record =
            record_of_death(&(job){test, asked, .reached = runner->reached}, runner->pid, status);
    munmap(runner->reached, sizeof *runner->reached);
    runner->pid = 0;
    return record;
}

bool process_run(const test_case *test, const request *asked) {
    static child runner;
    json_t *record = runner.pid != 0 ? run_in(&runner, test, asked) : NULL;
    if (runner.pid == 0) {
        json_decref(record);
        runner = start_child(asked);
        record = run_in(&runner, test, asked);
    }
    if (asked->record_fd >= 0)
        send_record(record, asked->record_fd);
    bool passed = first_finding(record) == NULL;
    json_decref(record);
    return passed;
}
