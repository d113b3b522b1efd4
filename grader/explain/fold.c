/* Chooses the few events that explain a failure.
 *
 * Each rule below adds weight to the events that it finds telling, and the heaviest are shown. The
 * rules follow the shapes that concurrency bugs take: a thread acts on a value that another has
 * since changed, a wait begins that nothing ends, a call fails and its caller goes wrong. */
#include "explain/window.h"

enum {
    LINES = 12, /* the aim for the whole text */
    FEWEST_EVENTS = 5,
    MOST_EVENTS = 8,
    LAST_CALL_EVENTS = 4,
    LONG_AGO = 20,   /* events */
    LOOK_BACK = 400, /* events; what came before these has been long forgotten */
};

static bool same_object(const event *a, const event *b) {
    return *a->object != '\0' && text_equal(a->object, b->object);
}

static event *next_use(const window *all, event *from) {
    for (event *each = from + 1; each < all->end; each++)
        if (same_object(each, from))
            return each;
    return NULL;
}

static bool is_lock(const event *each) {
    return each->deed == LOCKS;
}

static void add(event *each, int32_t weight) {
    if (each != NULL)
        each->weight += weight;
}

static int32_t usual_weight(const event *each) {
    if (each->deed == FAULTS)
        return 2 * CRUCIAL;
    if (!in_students_code(each))
        return each->deed == NOTIFIES ? MINOR : NOISE;
    if (is_obscure(each))
        return NOISE;
    switch (each->deed) {
    case TIMES_OUT:
    case NOTIFIES:
        return USEFUL;
    case WRITES:
        return each->watched ? USEFUL : MINOR;
    case WAITS:
    case WAKES:
    case NOTIFIES_NONE:
        return MINOR;
    case READS:
    case SPAWNS:
    case LOCKS:
    case FREES:
        return SLIGHT;
    default:
        return NOISE;
    }
}

/* Later events and those of the graded lab win ties. What a test does once the student's code has
 * had its last turn is only tidying up, and so is what other labs do in the teardown. */
static void weigh_each(const window *all) {
    const event *last = all->teardown;
    while (last > all->first && !in_students_code(last - 1))
        last--;
    for (event *each = all->first; each < all->end; each++) {
        const bool graded = each->where.origin == GRADED;
        each->weight = each < last || graded || each->deed == FAULTS ? usual_weight(each) : NOISE;
        if (each->weight > NOISE && graded)
            each->weight += MINOR;
        if (each->weight > NOISE && each < last)
            each->weight += (int32_t)(USEFUL * (each - all->first + 1) / (last - all->first));
    }
}

static bool is_graded(const event *each) {
    return each->where.origin == GRADED && usual_weight(each) > NOISE;
}

/* A check that fails long after its thread's last call to the graded lab is most often about that
 * call, unless it took a forced switch in that lab. What other labs read says little about it. */
static void weigh_for_check(const window *all, size_t checker) {
    bool switched = false;
    for (event *each = all->first; each < all->end; each++) {
        if (each->where.origin == GRADED)
            switched |= each->paused || each->deed == IS_HELD;
        else if (each->deed == READS)
            each->weight = NOISE;
    }
    event *each = window_find(all, all->end, -1, checker, is_graded);
    if (switched || each == NULL || all->end - each <= LONG_AGO)
        return;
    for (size_t i = 0; each != NULL && i < LAST_CALL_EVENTS; i++) {
        add(each, USEFUL);
        each = window_find(all, each, -1, checker, is_graded);
    }
}

/* The first change, by another thread, to what `read` saw, before its own thread looks again. */
static event *overtaking_write(const window *all, event *read) {
    for (event *later = read + 1; later < all->end; later++) {
        if (!same_object(later, read))
            continue;
        if (later->thread == read->thread)
            return NULL;
        if (later->deed == WRITES && !text_equal(later->value, read->value))
            return later;
    }
    return NULL;
}

static bool is_held_up(const event *each) {
    return each->paused || each->deed == IS_HELD || each->deed == BLOCKS;
}

/* Check, then act: a thread reads, is held up while another changes what it read, and goes on
 * unaware. One that was asleep meanwhile does not count, as it expects things to have changed. */
static void weigh_stale_reads(const window *all) {
    int32_t weight = CRUCIAL;
    for (event *read = all->end; read-- > all->first && weight >= TELLING;) {
        if (!is_watched_read(read) || !in_students_code(read))
            continue;
        event *write = overtaking_write(all, read);
        if (write == NULL ||
            !is_held_up(window_find(all, write, -1, read->thread, in_students_code)))
            continue;
        event *act = window_find(all, write, 1, read->thread, is_students_act);
        if (act == NULL || (act->deed == READS && same_object(act, read)))
            continue;
        add(read, weight);
        add(write, weight);
        add(act, weight);
        weight /= 2;
    }
}

/* The last write and the last wake-up, lost or not, that other threads made in the gap. */
static void weigh_gap(const event *from, event *to, int32_t weight) {
    bool wrote = false;
    bool notified = false;
    for (event *each = to; --each > from;) {
        bool notifies = each->deed == NOTIFIES || each->deed == NOTIFIES_NONE;
        bool writes = each->deed == WRITES && each->watched;
        if (each->where.origin == GRADED && ((writes && !wrote) || (notifies && !notified))) {
            add(each, weight);
            wrote |= writes;
            notified |= notifies;
        }
    }
}

/* The schedule has been shrunk, so the failure needs each switch that is left in it. A test that
 * holds a thread up inside the student's code does so for the same reason. */
static void weigh_pauses(const window *all) {
    for (event *each = all->first; each < all->end; each++) {
        if (!(each->paused || each->deed == IS_HELD) || !in_students_code(each))
            continue;
        int32_t weight = each->paused && each->where.origin == GRADED ? TELLING : USEFUL;
        event *before = window_find(all, each + 1, -1, each->thread, is_students_act);
        event *resumed = window_find(all, each, 1, each->thread, is_anything);
        add(before != NULL ? before : each, weight);
        add(window_find(all, each, 1, each->thread, is_students_act), weight);
        if (before != NULL && before->deed == READS)
            add(window_find(all, before, -1, each->thread, is_students_change), weight / 2);
        weigh_gap(each, resumed != NULL ? resumed : all->end, weight);
    }
}

/* A missing step belongs just after what a thread did last. */
static bool is_graded_act(const event *each) {
    return each->where.origin == GRADED && is_students_act(each);
}

static void weigh_last_acts(const window *all) {
    for (event *each = all->first; each < all->end; each++)
        if (is_graded_act(each) && window_find(all, each, 1, each->thread, is_graded_act) == NULL)
            add(each, MINOR);
}

/* A test stages a state by setting a watched object. Only the value that is then used matters. */
static void weigh_staging(const window *all) {
    for (event *each = all->first; each < all->end; each++) {
        if (in_students_code(each) || each->deed != WRITES || !each->watched)
            continue;
        const event *next = next_use(all, each);
        if (next != NULL && in_students_code(next))
            add(each, TELLING);
    }
}

static void weigh_faults(const window *all) {
    for (event *each = all->first; each < all->end; each++) {
        if (each->deed != FAULTS)
            continue;
        add(window_find(all, each, -1, each->thread, is_students_act), USEFUL);
        add(window_find(all, each, 1, each->thread, is_students_change), TELLING);
    }
}

static bool is_graded_read(const event *each) {
    return each->deed == READS && each->where.origin == GRADED;
}

/* Each of two threads writes, then reads what the other writes. A fence or an order is missing
 * between the missed write and its thread's next read, or between the old read and its thread's
 * last write. Of several reads that miss one write, the last is the one that was acted on. */
static void weigh_old_value(const window *all, event *write) {
    event *read = NULL;
    for (event *each = write + 1; each < all->end; each++) {
        if (same_object(each, write) && each->deed == WRITES)
            break;
        if (same_object(each, write) && each->old)
            read = each;
    }
    add(write, ESSENTIAL);
    add(read, ESSENTIAL);
    add(window_find(all, write, 1, write->thread, is_graded_read), CRUCIAL);
    if (read != NULL)
        add(window_find(all, read, -1, read->thread, is_students_change), CRUCIAL);
}

/* Shrinking has left only the old values and spurious failures that the failure needs. */
static void weigh_hardware(const window *all) {
    for (event *each = all->first; each < all->end; each++) {
        if (each->missed_by != NULL)
            weigh_old_value(all, each);
        if (each->spurious)
            add(each, ESSENTIAL);
    }
}

static void weigh_last_lock(const window *all, const char *mutex) {
    for (event *each = all->end; each-- > all->first;) {
        if (text_equal(each->takes, mutex)) {
            add(each, CRUCIAL);
            return;
        }
    }
}

static void weigh_endless_wait(const window *all, const place *at) {
    event *last = window_find(all, all->end, -1, at->thread, is_anything);
    if (last == NULL || !in_students_code(last))
        return;
    if (last->deed == BLOCKS) {
        weigh_last_lock(all, last->object);
        add(last, CRUCIAL);
    } else if (last->deed == WAITS) {
        last->text = text_format("%s, and nothing wakes it", last->text);
        add(last, CRUCIAL);
        add(window_find(all, last, -1, at->thread, is_watched_read), USEFUL);
        event *decided = window_find(all, last, -1, at->thread, is_students_act);
        if (decided != NULL) /* a wake-up between the decision and the wait is lost */
            weigh_gap(decided, last, CRUCIAL);
    }
}

/* The accesses of a race, a free, the locks of a cycle. The very last may have made no step. */
static void weigh_place(const window *all, const place *at, bool holds_another_lock) {
    event *match = all->end;
    while (match != NULL && (match == all->end || !json_equal(match->stack, at->stack)))
        match = window_find(all, match, -1, at->thread, in_students_code);
    add(match, CRUCIAL);
    if (holds_another_lock)
        add(window_find(all, match != NULL ? match : all->end, -1, at->thread, is_lock), CRUCIAL);
}

/* What the first thread of a race wrote after its access, and the second then read or updated,
 * might have ordered the two. Its memory order is the likely fault. */
static void weigh_links(const window *all, const story *tale) {
    const place *first = &tale->places[0], *second = &tale->places[1];
    const size_t access = story_last_step_at(tale, first);
    for (event *write = all->first; write < all->end; write++) {
        if (write->step <= access || write->thread != first->thread || write->deed != WRITES)
            continue;
        event *next = next_use(all, write);
        while (next != NULL && next->thread != second->thread && next->deed != WRITES)
            next = next_use(all, next);
        if (next != NULL && next->thread == second->thread && is_graded(write) && is_graded(next)) {
            add(write, CRUCIAL);
            add(next, CRUCIAL);
        }
    }
}

void fold(story *tale) {
    window all = {.first = tale->events, .end = tale->events + tale->event_count};
    if (tale->event_count > LOOK_BACK)
        all.first = all.end - LOOK_BACK;
    for (event *each = all.first; each-- > tale->events;)
        if (each->missed_by != NULL || each->spurious)
            all.first = each;
    const bool checked = story_is(tale, "wrong_result") && tale->place_count > 0;
    if (checked && window_is_beside_the_point(&all, tale, tale->places->thread))
        return;
    all.teardown = checked ? window_teardown(&all, tale->places->thread) : all.end;
    weigh_each(&all);
    if (checked)
        weigh_for_check(&all, tale->places->thread);
    weigh_stale_reads(&all);
    weigh_pauses(&all);
    weigh_last_acts(&all);
    weigh_staging(&all);
    weigh_faults(&all);
    weigh_hardware(&all);
    if (story_is(tale, "data_race") && tale->place_count == 2)
        weigh_links(&all, tale);
    for (const place *at = tale->places; at < tale->places + tale->place_count; at++) {
        if (story_is(tale, "deadlock"))
            weigh_endless_wait(&all, at);
        else
            weigh_place(&all, at, story_is(tale, "lock_cycle"));
    }

    size_t used = 2 + tale->place_count; /* the cause, the places and a heading */
    size_t room = used + FEWEST_EVENTS < LINES ? LINES - used : FEWEST_EVENTS;
    room = room < MOST_EVENTS ? room : MOST_EVENTS;
    /* The places of a race or a leak nearly tell the story by themselves. */
    const bool is_told =
        story_is(tale, "data_race") || story_is(tale, "lock_cycle") || story_is(tale, "leak");
    window_choose(&all, MOST_EVENTS, ESSENTIAL / 2);
    window_choose(&all, is_told ? FEWEST_EVENTS : room, is_told ? TELLING + USEFUL + 1 : SLIGHT);
}
