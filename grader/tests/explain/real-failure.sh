#!/bin/sh
# Explanations know the given code's calls and the scheduler's steps by name. This grades real wrong
# answers, to show that those and the lines' text still arrive through the compiler and addr2line.
set -eu

work=build/tests/explain/real-failure

# Usage: grade LAB TEST
grade() {
    report=$(build/bin/grade --lab "$1" --src "$work" --stages schedules --test "$2") || true
}

# Usage: expect LAB MUTANT TEST LINE...
expect() {
    grader/mutants/copy-wrong.sh "$1" "$2" "$work"
    grade "$1" "$3"
    shift 3
    expect_lines "$@"
}

expect_lines() {
    for line; do
        if ! echo "$report" | grep -q "$line"; then
            printf '%s\n\nThat report should have had: %s\n' "$report" "$line"
            exit 1
        fi
    done
}

expect_no() {
    if echo "$report" | grep -q "$1"; then
        printf '%s\n\nThat report should not have had: %s\n' "$report" "$1"
        exit 1
    fi
}

rm -rf "$work"
expect 6 await-checks-outside-the-lock close_finishes_the_work_and_frees_the_pool \
    'waits in ex_pool_await_termination .*lifecycle.c:' 'sets ctl = TERMINATED' \
    'broadcasts on pool->terminated, but no thread waits there' \
    'starts to wait on pool->terminated, and nothing wakes it'
expect 3 linked-no-fence linked_misses_no_wake_up 'needs a read of an old value' \
    'pass_locked  *sets .*passed .* will miss this' 'reads .*passed .*(an old value)'
expect 11 wake-without-lock wake_up_is_never_lost 'no thread waits there'
expect_no 'old value'
expect 8 release-is-relaxed two_takers_race_for_one_result 'Data race on references' \
    'ex_future_release  *sets references'
# Under clang, the scheduler cannot tell a weak swap from a strong one.
if ! ${CC:-cc} --version | grep -q clang; then
    expect 8 move-is-weak a_future_moves_from_pending_to_its_outcome 'swap .* for no reason'
fi

# A resize that refuses good sizes takes no step, so the steps before it explain nothing.
cp -R solutions/[0-9]* "$work"
sed -i 's/max_size < core_size/max_size <= core_size/' "$work/12-tuning/settings.c"
grade 12 resize_moves_both_sizes_at_once
expect_lines 'expected EX_OK, got EX_INVALID'
expect_no 'How it got there'
