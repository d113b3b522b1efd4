/* A scheduled pool with so many timers that they come from slabs, which no other test reaches. */
#include <inttypes.h>
#include <stdio.h>

#include <executor/executor.h>

#include "check.h"
#include "resources.h"
#include "support/slabs.h"

enum {
    SETTERS = 3,
    TIMERS_EACH = 20000,
    CHANGES_EACH = 100000,
    /* To align a slab, malloc may set aside twice as much, most of it never touched. */
    SLAB_AS_COUNTED = 2 * EX_SLAB_BYTES + 8192
};

typedef struct {
    ex_future *future;
    ex_deadline due;
    uint32_t drops;
} timer;

typedef struct {
    ex_scheduled_pool *pool;
    dice luck;
    timer timers[TIMERS_EACH];
} setter;

static int never_runs(void *arg, void **result) {
    (void)arg, (void)result;
    give_up("a timer ran hours early");
}

static void count_drop(void *arg) {
    ((timer *)arg)->drops++;
}

static void set(setter *self, timer *entry) {
    const ex_callable callable = {.call = never_runs, .arg = entry, .drop = count_drop};
    const ex_duration delay = ex_seconds(36000 + roll(&self->luck, 3600));
    *entry = (timer){0};
    if (expect("schedule", ex_schedule(self->pool, callable, delay, &entry->future),
               MAY(EX_OK) | MAY(EX_NO_MEMORY)) == EX_OK)
        entry->due = ex_future_due_time(entry->future);
}

/* Two timers that were given the same memory would disagree about the due time or the drop. */
static void cancel(timer *entry) {
    if (entry->future == NULL)
        return;
    require(ex_future_due_time(entry->future).ns == entry->due.ns, "a due time changed");
    require(ex_future_cancel(entry->future, false), "a waiting timer could not be cancelled");
    require(entry->drops == 1, "a timer was dropped %" PRIu32 " times", entry->drops);
    ex_future_release(entry->future);
    entry->future = NULL;
}

static void *fill_and_churn(void *arg) {
    setter *const self = arg;
    for (uint32_t i = 0; i < TIMERS_EACH + CHANGES_EACH; i++) {
        timer *const entry = &self->timers[i < TIMERS_EACH ? i : roll(&self->luck, TIMERS_EACH)];
        cancel(entry);
        set(self, entry);
    }
    return NULL;
}

static void *cancel_all(void *arg) {
    setter *const self = arg;
    for (uint32_t i = 0; i < TIMERS_EACH; i++)
        cancel(&self->timers[i]);
    return NULL;
}

static void on_each(setter *setters, void *(*body)(void *arg)) {
    pthread_t threads[SETTERS];
    for (uint32_t i = 0; i < SETTERS; i++)
        threads[i] = start_thread(body, &setters[i]);
    for (uint32_t i = 0; i < SETTERS; i++)
        join_thread(threads[i]);
}

/* Returns the bytes that were held while all the timers were set. */
static int64_t run_crowd(bool is_short_of_memory) {
    static setter setters[SETTERS];
    ex_scheduled_pool *pool = NULL;
    expect("create", ex_scheduled_pool_create(&(ex_scheduled_config){.core_size = 1}, &pool),
           MAY(EX_OK));
    require(ex_pool_prestart_one(ex_scheduled_pool_as_pool(pool)), "no worker started");
    for (uint32_t i = 0; i < SETTERS; i++) {
        setters[i].pool = pool;
        setters[i].luck = (dice){i + 1};
    }
    if (is_short_of_memory)
        fail_requests(0, 2);
    on_each(setters, fill_and_churn);
    grant_requests();
    const int64_t held = bytes_held();
    on_each(setters, cancel_all);
    expect("close", ex_scheduled_pool_close(pool), MAY(EX_OK));
    require(bytes_held() <= SLAB_AS_COUNTED, "more than the spare slab is still held");
    return held;
}

int main(void) {
    begin_case("a crowd of timers");
    const int64_t each = run_crowd(false) / ((int64_t)SETTERS * TIMERS_EACH);
    require(each < 1024, "a timer takes %" PRId64 " bytes", each);
    require(bytes_held() >= EX_SLAB_BYTES, "no timer came from a slab");
    begin_case("a crowd of timers, short of memory");
    run_crowd(true);
    printf("%d timers took %" PRId64 " bytes each, and gave them back\n", SETTERS * TIMERS_EACH,
           each);
}
