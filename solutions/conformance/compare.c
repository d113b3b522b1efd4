/* The comparison is of whole lines, character for character. Nothing is masked: where the contract
 * leaves a choice, Java is led to make ours (java/Stage.java). */
#include "compare.h"

#include <stdio.h>

#include "sides.h"

static bool is_refusal(const char *fields) {
    return text_starts(fields, "error");
}

/* Java words a refusal as ours begins. So trouble, such as a crash, agrees with none. */
static bool agree(const char *ours, const char *java) {
    return is_refusal(java) ? text_starts(ours, java) : text_equal(ours, java);
}

/* The answer to `stats` is the one field in it that is news. */
static const char *with_counters(const char *fields, const char *stats) {
    if (is_refusal(fields) || is_refusal(stats))
        return is_refusal(fields) ? fields : stats;
    return text_format("%s stats=%s", fields,
                       text_after(words_split(stats, " ").items[0], "result="));
}

static void compare_one(comparison *result, words script, const step *ours, const char *off) {
    const words java = java_run(ours, script.count * STEPS_PER_LINE, off);
    for (size_t line = 0, at = 0; line < script.count; line++, at += STEPS_PER_LINE) {
        if (!agree(ours[at].fields, java.items[at]) ||
            (!is_refusal(java.items[at]) && !agree(ours[at + 1].fields, java.items[at + 1]))) {
            result->script = (words){script.items, line + 1};
            result->ours = with_counters(ours[at].fields, ours[at + 1].fields);
            result->java = with_counters(java.items[at], java.items[at + 1]);
            return;
        }
        const bool refused = is_refusal(java.items[at]);
        result->refused += refused;
        result->lines += !refused;
        if (refused && line == 0) /* there is no pool to go on with */
            break;
    }
    result->agreed++;
}

comparison compare(pairing sides, scripts list) {
    comparison result = {0};
    const step *ours = ours_run(sides.source, list);
    for (size_t i = 0; i < list.count && !differs(result); i++) {
        compare_one(&result, list.items[i], ours, sides.off);
        ours += list.items[i].count * STEPS_PER_LINE;
    }
    return result;
}

comparison shrink(pairing sides, comparison found) {
    for (;;) {
        const scripts simpler = script_simplify(found.script);
        const comparison next = simpler.count > 0 ? compare(sides, simpler) : (comparison){0};
        if (!differs(next))
            return found;
        found = next;
    }
}

static void print_side(const char *name, const char *fields, const char *others) {
    const words own = words_split(fields, " "), shared = words_split(others, " ");
    printf("# %s:", name);
    for (size_t i = 0; i < own.count; i++)
        if (is_refusal(fields) || !words_contain(shared, own.items[i]))
            printf(" %s", own.items[i]);
    putchar('\n');
}

void print_difference(comparison found) {
    for (size_t i = 0; i < found.script.count; i++)
        puts(found.script.items[i]);
    print_side("ours", found.ours, found.java);
    print_side("Java", found.java, found.ours);
}
