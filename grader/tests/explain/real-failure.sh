#!/bin/sh
# Explanations know the given code's calls and the scheduler's steps by name. This grades real wrong
# answers, to show that those and the lines' text still arrive through the compiler and addr2line.
set -eu

work=build/tests/explain/real-failure

# Usage: expect LAB MUTANT TEST LINE...
expect() {
    grader/mutants/copy-wrong.sh "$1" "$2" "$work"
    report=$(build/bin/grade --lab "$1" --src "$work" --stages schedules --test "$3") || true
    shift 3
    for line; do
        if ! echo "$report" | grep -q "$line"; then
            printf '%s\n\nThat report should have had: %s\n' "$report" "$line"
            exit 1
        fi
    done
}

rm -rf "$work"
expect 6 await-checks-outside-the-lock close_finishes_the_work_and_frees_the_pool \
    'waits in ex_pool_await_termination .*lifecycle.c:' 'sets ctl = TERMINATED' \
    'broadcasts on pool->terminated, but no thread waits there' \
    'starts to wait on pool->terminated, and nothing wakes it'
expect 3 linked-no-fence linked_misses_no_wake_up 'needs a read of an old value' \
    'pass_locked  *sets .*passed .* will miss this' 'reads .*passed .*(an old value)'
