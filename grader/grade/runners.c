#include "grade/runners.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "grade/progress.h"
#include "grade/valgrind.h"

enum {
    /* The harness ends a test by its steps and CPU time. This is for a harness that is stuck. */
    STUCK_SECONDS = 300,
    RECORD_BYTES = 64 << 20,
    READ_BYTES = 64 << 10,
    LOG_BYTES = 2000,
    TESTS_WORTH_A_START = 8
};

typedef struct {
    batch *batch; /* NULL while the slot is free */
    process child;
    const char *log;
    off_t log_searched; /* its size when it was last searched */
    test *current;
    double since;
    char *received; /* from malloc: the record so far */
    size_t size;
} runner;

typedef struct {
    batch *batches;
    size_t batch_count, done, total;
    record_listener *listener;
    void *context;
    bool stopped;
} schedule;

static void send_name(runner *busy) {
    const char *line = text_format("%s\n", busy->current->name);
    send(busy->child.channel, line, strlen(line), MSG_NOSIGNAL); /* a failure shows on reading */
    busy->since = seconds_now();
    busy->size = 0;
}

static void retire(runner *busy) {
    process_finish(busy->child);
    free(busy->received);
    busy->batch->runners--;
    *busy = (runner){0};
}

static size_t waiting(const batch *work) {
    return work->breakdown == NULL ? work->count - work->started : 0;
}

static void give_next_test(runner *busy) {
    if (waiting(busy->batch) == 0) {
        retire(busy);
        return;
    }
    busy->current = busy->batch->tests[busy->batch->started++];
    send_name(busy);
}

/* The batch that most needs another runner, or NULL. */
static batch *neediest(const schedule *all) {
    batch *best = NULL;
    for (batch *each = all->batches; each < all->batches + all->batch_count; each++) {
        const size_t enough = each->slow_to_start ? TESTS_WORTH_A_START * each->runners : 0;
        if (waiting(each) > enough && (best == NULL || each->runners < best->runners))
            best = each;
    }
    return best;
}

static void start(runner *idle, batch *work) {
    command job = work->program;
    job.argv = (words){0};
    words_append(&job.argv, work->program.argv);
    words_append(&job.argv, WORDS("--record-fd", text_format("%d", PROCESS_CHANNEL_FD), "-"));
    job.output = text_format("%s/log", folder_scratch());
    job.channel = true;
    *idle = (runner){.batch = work, .child = process_start(&job), .log = job.output};
    work->runners++;
    give_next_test(idle);
}

static void break_down(runner *busy, const char *what) {
    const char *log = file_try_read(busy->log, LOG_BYTES).data;
    if (valgrind_ran_out_of_memory(busy->log)) /* it opens with pages of its memory map */
        log = "Is this machine short of memory, or is there a tight limit (ulimit -v)?";
    busy->batch->breakdown = text_printable(
        text_format("it %s at %s.\n%s", what, busy->current->name, log != NULL ? log : ""));
    retire(busy);
}

/* A test's process can run out while the runner lives on. The log seldom has anything new in it. */
static bool ran_out_of_memory(runner *busy) {
    struct stat facts;
    if (busy->batch->stage < STAGE_MEMCHECK || stat(busy->log, &facts) != 0 ||
        facts.st_size == busy->log_searched)
        return false;
    busy->log_searched = facts.st_size;
    return valgrind_ran_out_of_memory(busy->log);
}

static void take_record(schedule *all, runner *busy) {
    if (ran_out_of_memory(busy)) {
        break_down(busy, "ran out of memory");
        return;
    }
    json_t *const record = json_loadb(busy->received, busy->size, 0, NULL);
    if (!text_equal(field_text(record, "test"), busy->current->name)) {
        break_down(busy, "gave a record that makes no sense");
        return;
    }
    const next_step next = all->listener(busy->batch, busy->current, record, all->context);
    if (next == RUN_AGAIN) {
        send_name(busy);
    } else if (next == BROKEN_DOWN) {
        break_down(busy, "gave up");
    } else if (next == STOP_ALL) {
        all->stopped = true;
    } else {
        progress_show(stage_name(busy->batch->stage), ++all->done, all->total);
        give_next_test(busy);
    }
}

static void receive(schedule *all, runner *busy) {
    char *const larger = realloc(busy->received, busy->size + READ_BYTES);
    if (larger == NULL)
        fatal("out of memory");
    busy->received = larger;
    const ssize_t got = read(busy->child.channel, larger + busy->size, READ_BYTES);
    busy->size += got > 0 ? (size_t)got : 0;
    if (got <= 0)
        break_down(busy, "ended");
    else if (busy->size > RECORD_BYTES)
        break_down(busy, "gave a record with no end");
    else if (larger[busy->size - 1] == '\n')
        take_record(all, busy);
}

/* Fills free slots, and returns whether any runner is busy. */
static bool fill(schedule *all, runner *slots, struct pollfd *channels, size_t width) {
    bool any = false;
    for (size_t i = 0; i < width; i++) {
        batch *const work = slots[i].batch == NULL ? neediest(all) : NULL;
        if (work != NULL)
            start(&slots[i], work);
        const bool busy = slots[i].batch != NULL;
        channels[i] = (struct pollfd){.fd = busy ? slots[i].child.channel : -1, .events = POLLIN};
        any = any || busy;
    }
    return any;
}

void runners_run(batch *batches, size_t count, size_t width, record_listener *listener,
                 void *context) {
    schedule all = {
        .batches = batches, .batch_count = count, .listener = listener, .context = context};
    for (size_t i = 0; i < count; i++)
        all.total += batches[i].count;
    runner *const slots = allocate(width, sizeof *slots);
    struct pollfd *const channels = allocate(width, sizeof *channels);
    while (!all.stopped && fill(&all, slots, channels, width)) {
        process_poll(channels, width);
        for (size_t i = 0; i < width && !all.stopped; i++) {
            if (slots[i].batch == NULL)
                continue;
            if (channels[i].revents != 0)
                receive(&all, &slots[i]);
            else if (seconds_now() - slots[i].since > STUCK_SECONDS)
                break_down(&slots[i], "was stuck");
        }
    }
    for (size_t i = 0; i < width; i++)
        if (slots[i].batch != NULL)
            retire(&slots[i]);
}
