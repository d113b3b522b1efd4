/* Chooses the few events that explain a failure.
 *
 * Each rule below adds weight to the events that it finds telling, and the heaviest are shown. The
 * rules follow the shapes that concurrency bugs take: a thread acts on a value that another has
 * since changed, a wait begins that nothing ends, a call fails and its caller goes wrong. */
#include "explain/story.h"

enum {
    LINES = 12, /* the aim for the whole text */
    FEWEST_EVENTS = 5,
    MOST_EVENTS = 8,
    LOOK_BACK = 400, /* events; what came before these has been long forgotten */

    NOISE = 0,
    SLIGHT = 1,
    MINOR = 10,
    USEFUL = 20,
    TELLING = 40,
    CRUCIAL = 80,
};

/* The events that the rules look at. */
typedef struct {
    event *first, *end;
} window;

static bool same_object(const event *a, const event *b) {
    return *a->object != '\0' && text_equal(a->object, b->object);
}

static bool changes_things(const event *each) {
    return each->deed == WRITES || each->deed == NOTIFIES || each->deed == NOTIFIES_NONE ||
           each->deed == WAITS || each->deed == SPAWNS || each->deed == FREES;
}

static bool is_watched_read(const event *each) {
    return each->deed == READS && each->watched;
}

static bool in_students_code(const event *each) {
    return is_students(each->where);
}

/* An object with no name says something only to one who is working on that very line. */
static bool is_obscure(const event *each) {
    bool is_detail = each->deed == READS || each->deed == WRITES || each->deed == LOCKS ||
                     each->deed == NOTIFIES_NONE;
    return !each->watched && (!each->own || (is_detail && each->where.origin != GRADED));
}

static bool is_students_act(const event *each) {
    return in_students_code(each) && !is_obscure(each) &&
           (changes_things(each) || is_watched_read(each));
}

static bool is_students_change(const event *each) {
    return is_students_act(each) && each->deed != READS;
}

static bool is_anything(const event *each) {
    return each != NULL;
}

static bool is_lock(const event *each) {
    return each->deed == LOCKS;
}

/* The nearest event of `thread` that passes `test`, going from `from` by `direction`. */
static event *find(const window *all, event *from, int direction, size_t thread,
                   bool (*test)(const event *)) {
    for (ptrdiff_t i = from - all->first + direction; i >= 0 && i < all->end - all->first;
         i += direction)
        if (all->first[i].thread == thread && test(&all->first[i]))
            return &all->first[i];
    return NULL;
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
 * had its last turn is only tidying up. */
static void weigh_each(const window *all) {
    const event *last = all->end;
    while (last > all->first && !in_students_code(last - 1))
        last--;
    for (event *each = all->first; each < all->end; each++) {
        each->weight = each < last || each->deed == FAULTS ? usual_weight(each) : NOISE;
        if (each->weight > NOISE && each < last)
            each->weight += (int32_t)(USEFUL * (each - all->first + 1) / (last - all->first)) +
                            (each->where.origin == GRADED ? MINOR : 0);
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
        if (write == NULL || !is_held_up(find(all, write, -1, read->thread, in_students_code)))
            continue;
        event *act = find(all, write, 1, read->thread, is_students_act);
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
        event *before = find(all, each + 1, -1, each->thread, is_students_act);
        event *resumed = find(all, each, 1, each->thread, is_anything);
        add(before != NULL ? before : each, weight);
        add(find(all, each, 1, each->thread, is_students_act), weight);
        if (before != NULL && before->deed == READS)
            add(find(all, before, -1, each->thread, is_students_change), weight / 2);
        weigh_gap(each, resumed != NULL ? resumed : all->end, weight);
    }
}

/* A missing step belongs just after what a thread did last. */
static bool is_graded_act(const event *each) {
    return each->where.origin == GRADED && is_students_act(each);
}

static void weigh_last_acts(const window *all) {
    for (event *each = all->first; each < all->end; each++)
        if (is_graded_act(each) && find(all, each, 1, each->thread, is_graded_act) == NULL)
            add(each, MINOR);
}

/* A test stages a state by setting a watched object. Only the value that is then used matters. */
static void weigh_staging(const window *all) {
    for (event *each = all->first; each < all->end; each++) {
        if (in_students_code(each) || each->deed != WRITES || !each->watched)
            continue;
        const event *next = each + 1;
        while (next < all->end && !same_object(next, each))
            next++;
        if (next < all->end && in_students_code(next))
            add(each, TELLING);
    }
}

static void weigh_faults(const window *all) {
    for (event *each = all->first; each < all->end; each++) {
        if (each->deed != FAULTS)
            continue;
        add(find(all, each, -1, each->thread, is_students_act), USEFUL);
        add(find(all, each, 1, each->thread, is_students_change), TELLING);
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
    event *last = find(all, all->end, -1, at->thread, is_anything);
    if (last == NULL || !in_students_code(last))
        return;
    if (last->deed == BLOCKS) {
        weigh_last_lock(all, last->object);
        add(last, CRUCIAL);
    } else if (last->deed == WAITS) {
        last->text = text_format("%s, and nothing wakes it", last->text);
        add(last, CRUCIAL);
        add(find(all, last, -1, at->thread, is_watched_read), USEFUL);
        event *decided = find(all, last, -1, at->thread, is_students_act);
        if (decided != NULL) /* a wake-up between the decision and the wait is lost */
            weigh_gap(decided, last, CRUCIAL);
    }
}

/* The accesses of a race, a free, the locks of a cycle. The very last may have made no step. */
static void weigh_place(const window *all, const place *at, bool holds_another_lock) {
    event *match = all->end;
    while (match != NULL && (match == all->end || !json_equal(match->stack, at->stack)))
        match = find(all, match, -1, at->thread, in_students_code);
    add(match, CRUCIAL);
    if (holds_another_lock)
        add(find(all, match != NULL ? match : all->end, -1, at->thread, is_lock), CRUCIAL);
}

static bool repeats(const event *a, const event *b) {
    return a->thread == b->thread && a->where.line == b->where.line &&
           text_equal(a->where.file, b->where.file) && text_equal(a->text, b->text);
}

static void choose(const window *all, size_t count, int32_t least) {
    while (count-- > 0) {
        event *best = NULL;
        for (event *each = all->first; each < all->end; each++)
            if (!each->key && each->weight >= least && (!best || each->weight >= best->weight))
                best = each;
        if (best == NULL)
            return;
        best->key = true;
        for (event *each = all->first; each < all->end; each++)
            if (repeats(each, best))
                each->weight -= TELLING;
    }
}

void fold(story *tale) {
    window all = {.first = tale->events, .end = tale->events + tale->event_count};
    if (tale->event_count > LOOK_BACK)
        all.first = all.end - LOOK_BACK;
    weigh_each(&all);
    weigh_stale_reads(&all);
    weigh_pauses(&all);
    weigh_last_acts(&all);
    weigh_staging(&all);
    weigh_faults(&all);
    for (const place *at = tale->places; at < tale->places + tale->place_count; at++) {
        if (story_is(tale, "deadlock"))
            weigh_endless_wait(&all, at);
        else
            weigh_place(&all, at, story_is(tale, "lock_cycle"));
    }

    size_t used = 2 + tale->place_count; /* the cause, the places and a heading */
    size_t room = used + FEWEST_EVENTS < LINES ? LINES - used : FEWEST_EVENTS;
    /* The places of a race or a leak nearly tell the story by themselves. */
    if (story_is(tale, "data_race") || story_is(tale, "lock_cycle") || story_is(tale, "leak"))
        choose(&all, FEWEST_EVENTS, TELLING + USEFUL + 1);
    else
        choose(&all, room < MOST_EVENTS ? room : MOST_EVENTS, SLIGHT);
}
