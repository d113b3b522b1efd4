/* The table of `make bench`. Counts are set so that the slowest entrant takes under a second. */
#include "rows.h"

/* clang-format off */
#define OURS(variant) {"ours", "libexecutor", variant, 0}
#define JAVA(variant, target) {"java", "Java", variant, target}
#define TRANSFER(target) {"java", "Java, LinkedTransferQueue", "transfer", target}
#define GLIB(target) {"glib", "GLib", "-", target}
#define LIBUV(variant, target) {"libuv", "libuv", variant, target}
#define TBB(target) {"tbb", "oneTBB", "-", target}

const row rows[] = {
    {"empty-1-1", "empty tasks, 1 producer and 1 worker, ns a task", "tasks", 1, 1, 1000000,
     .shows_queue = true, .entrants = {OURS("-"), JAVA("-", 4), TRANSFER(2), GLIB(2), TBB(0)}},
    {"empty-1-2", "empty tasks, 1 producer and 2 workers, ns a task", "tasks", 1, 2, 1000000,
     .shows_queue = true,
     .entrants = {OURS("-"), JAVA("-", 4), TRANSFER(2), GLIB(2), LIBUV("-", 2), TBB(0)}},
    {"empty-4-4", "empty tasks, 4 producers and 4 workers, ns a task", "tasks", 4, 4, 1000000,
     .shows_queue = true, .entrants = {OURS("-"), JAVA("-", 2.5), TRANSFER(0), TBB(0)}},
    {"empty-1-8", "empty tasks, 1 producer and 8 workers, ns a task", "tasks", 1, 8, 1000000,
     .shows_queue = true, .entrants = {OURS("-"), JAVA("-", 2.5), TRANSFER(0), TBB(0)}},
    {"micro", "tasks of 1 us, 1 producer and 2 workers, ns a task", "tasks", 1, 2, 200000, 1000,
     .entrants = {OURS("-"), JAVA("-", 1), TRANSFER(1), GLIB(1), LIBUV("-", 1), TBB(1)}},
    {"queue-linked", "linked queue of 1,024, 1 producer and 2 consumers, ns a task", "queue", 1, 2,
     1000000, .shows_queue = true,
     .entrants = {OURS("linked"), {"java", "Java, ArrayBlockingQueue", "array", 2},
                  {"java", "Java, LinkedBlockingQueue", "linked", 2}}},
    {"queue-array", "array queue of 1,024, 1 producer and 2 consumers, ns a task", "queue", 1, 2,
     1000000, .shows_queue = true,
     .entrants = {OURS("array"), {"java", "Java, ArrayBlockingQueue", "array", 1}}},
    {"trip", "submit and get, median us", "trip", 1, 2, 10000,
     .entrants = {OURS("-"), JAVA("-", 10)}},
    {"trip-busy", "submit and get beside two busy threads, median us", "trip", 1, 2, 5000,
     .busy_threads = 2, .entrants = {OURS("-"), JAVA("-", 1)}},
    {"fib", "fib(30) by fork and join on 2 workers, ms", "fib", 1, 2, 5,
     .entrants = {OURS("-"), JAVA("-", 2), TBB(2)}},
    {"timers-brief", "a million timers, each cancelled at once, ns a timer", "timers", 1, 1,
     1000000, .entrants = {OURS("brief"), JAVA("brief", 2)}},
    {"timers-random", "a million timers of random delays, then all cancelled, ns a timer", "timers",
     1, 1, 1000000, .entrants = {OURS("random"), JAVA("random", 2), LIBUV("random", 0)}},
    {"timers-equal", "a million timers of equal delays, then all cancelled, ns a timer", "timers",
     1, 1, 1000000, .entrants = {OURS("equal"), JAVA("equal", 2), LIBUV("equal", 0)}},
    {"bursts", "a burst of 64 empty tasks on a cached pool, median us", "bursts", 1, 1, 500,
     .entrants = {OURS("-"), JAVA("-", 1.5), GLIB(0)}},
    {"bursts-long", "a burst of 64 tasks of 10 us on a cached pool, median us", "bursts", 1, 1, 200, 10000,
     .entrants = {OURS("-"), JAVA("-", 0), GLIB(0)}},
    {"memory", "bytes a queued task", "memory", 1, 1, 500000,
     .entrants = {{"ours", "libexecutor", "-", 48}, JAVA("-", 0)}},
    {"memory-drained", "bytes left when 500,000 tasks have drained", "memory", 1, 1, 500000,
     .entrants = {{"ours", "libexecutor", "drained", 32768}}},
    {"idle", "us of processor time that 8 idle workers use in 100 ms", "idle", 1, 8, 100,
     .entrants = {{"ours", "libexecutor", "-", 1}}},
    {0},
};
/* clang-format on */
