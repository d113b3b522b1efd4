/* Random scripts.
 *
 * Pools are small and times are a few whole seconds, so that queues fill, limits are met and things
 * fall due at the same instant. The generator does not model the pool: it only remembers which
 * tasks it has made and which it has ended, and both sides must refuse a line that makes no sense.
 *
 * Each draw is a statement of its own, since C leaves the order of a call's arguments open. */
#include "../tests/dice.h"
#include "script.h"

enum {
    LONGEST_SCRIPT = 40,
    LARGEST_BATCH = 4,
    MOST_TASKS = 60
};

typedef enum {
    EXECUTED = 1,
    SUBMITTED = 2,
    ENDED = 4
} task_mark;

typedef struct {
    dice luck;
    bool keyed, shut_down;
    uint32_t task_count;
    uint32_t marks[MOST_TASKS + LARGEST_BATCH + 1];
    words line;
} writer;

static void say(writer *self, const char *word) {
    words_add(&self->line, word);
}

static void say_number(writer *self, const char *name, uint32_t number) {
    say(self, text_format("%s%u", name, number));
}

/* `choices` are separated by bars. One that is repeated is likelier. */
static const char *say_one_of(writer *self, const char *name, const char *choices) {
    const words list = words_split(choices, "|");
    const char *chosen = list.items[roll(&self->luck, (uint32_t)list.count)];
    say(self, text_format("%s%s", name, chosen));
    return chosen;
}

static void say_time(writer *self, const char *name) {
    say_one_of(self, name, "0s|1s|1s|2s|2s|3s|5s|999ms");
}

/* Java has no policy that waits. */
static void say_policy(writer *self) {
    say_one_of(self, "policy=", "abort|caller-runs|discard|discard-oldest");
}

static void say_sizes(writer *self, uint32_t odds_of_nonsense) {
    const uint32_t core = roll(&self->luck, 4);
    say_number(self, "core=", core);
    if (one_in(&self->luck, odds_of_nonsense))
        say_one_of(self, "max=", "0|1|2|536870912");
    else if (one_in(&self->luck, 12))
        say(self, "max=unbounded");
    else
        say_number(self, "max=", (core > 0 ? core : 1) + roll(&self->luck, 3));
}

static void write_pool(writer *self) {
    say(self, "pool");
    say_sizes(self, 100);
    const char *kind = say_one_of(self, "kind=", "linked|array|synchronous|deque|priority");
    self->keyed = text_equal(kind, "priority");
    if (!text_equal(kind, "synchronous"))
        say_one_of(self, "queue=", text_equal(kind, "array") ? "1|2|3" : "1|1|2|2|3|5|unbounded");
    say_time(self, "keep-alive=");
    say_policy(self);
    if (one_in(&self->luck, 6))
        say(self, "core-times-out");
}

static void write_tasks(writer *self) {
    const bool executed = text_equal(say_one_of(self, "", "execute|submit"), "execute");
    const uint32_t count = 1 + roll(&self->luck, LARGEST_BATCH);
    say_number(self, "", count);
    for (uint32_t i = 0; i < count; i++)
        self->marks[++self->task_count] = executed ? EXECUTED : SUBMITTED;
    if (one_in(&self->luck, 3)) {
        say_time(self, "takes=");
        if (one_in(&self->luck, 3))
            say(self, "fails");
    }
    if (one_in(&self->luck, 4))
        say(self, "stubborn");
    if (self->keyed)
        say_number(self, "key=", roll(&self->luck, 4));
}

/* Names a task that has the mark, and says nothing if there is none. */
static void write_about_any(writer *self, const char *verb, task_mark mark) {
    uint32_t number = self->task_count;
    for (uint32_t skip = roll(&self->luck, 6); number > 0; number--)
        if ((self->marks[number] & mark) != 0 && skip-- == 0)
            break;
    while (number == 0 || (number <= self->task_count && (self->marks[number] & mark) == 0))
        number++;
    if (number <= self->task_count)
        say_number(self, verb, number);
}

/* The oldest of those that no line has ended are the likeliest to be running. */
static void write_ending(writer *self) {
    for (uint32_t number = 1; number <= self->task_count; number++)
        if ((self->marks[number] & ENDED) == 0 && !one_in(&self->luck, 3)) {
            self->marks[number] |= ENDED;
            say_one_of(self, "", "finish|fail");
            say_number(self, "", number);
            return;
        }
}

static void write_finish_all(writer *self) {
    say(self, "finish all");
    for (uint32_t number = 1; number <= self->task_count; number++)
        self->marks[number] |= ENDED;
}

static void write_cancel(writer *self) {
    write_about_any(self, "cancel ", SUBMITTED);
    if (self->line.count > 0 && one_in(&self->luck, 2))
        say(self, "interrupt");
}

static void write_get(writer *self) {
    write_about_any(self, "get ", SUBMITTED);
    if (self->line.count > 0)
        say_time(self, "within=");
}

static void write_remove(writer *self) {
    write_about_any(self, "remove ", EXECUTED);
}

static void write_wait(writer *self) {
    say_one_of(self, "", self->shut_down ? "advance|await" : "advance|advance|advance|await");
    say_time(self, "");
}

static void write_prestart(writer *self) {
    say(self, "prestart");
}

static void write_resize(writer *self) {
    say(self, "resize");
    say_sizes(self, 8);
}

static void write_setting(writer *self) {
    say(self, "set");
    const uint32_t which = roll(&self->luck, 5);
    if (which == 0)
        say_one_of(self, "queue=", "0|1|1|2|3|unbounded");
    else if (which == 1)
        say_one_of(self, "core-times-out=", "yes|no");
    else if (which == 2)
        say_policy(self);
    else
        say_time(self, "keep-alive=");
}

static void write_shutdown(writer *self) {
    say_one_of(self, "", "shutdown|shutdown|shutdown-now");
    self->shut_down = true;
}

/* It may write nothing, if the line that it draws has no task to be about. */
static void write_step(writer *self, bool near_the_end) {
    const struct {
        void (*write)(writer *self);
        uint32_t weight;
    } kinds[] = {
        {write_tasks, self->task_count >= MOST_TASKS ? 0
                      : self->shut_down              ? 8
                                                     : 28},
        {write_ending, 16},
        {write_finish_all, 6},
        {write_cancel, 8},
        {write_get, 4},
        {write_remove, 4},
        {write_wait, 14},
        {write_prestart, 2},
        {write_resize, 7},
        {write_setting, 8},
        {write_shutdown, near_the_end ? 16 : 0},
    };
    uint32_t total = 0, at = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        total += kinds[i].weight;
    for (uint32_t draw = roll(&self->luck, total); draw >= kinds[at].weight; at++)
        draw -= kinds[at].weight;
    kinds[at].write(self);
}

words script_generate(uint64_t seed) {
    writer self = {.luck = {seed}};
    const size_t length = LONGEST_SCRIPT / 4 + roll(&self.luck, LONGEST_SCRIPT * 3 / 4 + 1);
    words script = {0};
    while (script.count < length) {
        self.line = (words){0};
        if (script.count == 0)
            write_pool(&self);
        else
            write_step(&self, script.count >= length * 2 / 3);
        if (self.line.count > 0)
            words_add(&script, words_join(self.line, " "));
    }
    return script;
}
