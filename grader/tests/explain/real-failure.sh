#!/bin/sh
# Explanations know the given code's calls by name. This grades one real lost wake-up, to show that
# those names and the lines' text still reach them through the compiler and addr2line.
set -eu

work=build/tests/explain/real-failure
rm -rf "$work"
grader/mutants/copy-wrong.sh 6 await-checks-outside-the-lock "$work"
report=$(build/bin/grade --lab 6 --src "$work" --stages schedules \
    --test close_finishes_the_work_and_frees_the_pool) || true

for line in 'waits in ex_pool_await_termination .*lifecycle.c:' 'sets ctl = TERMINATED' \
    'broadcasts on pool->terminated, but no thread waits there' \
    'starts to wait on pool->terminated, and nothing wakes it'; do
    if ! echo "$report" | grep -q "$line"; then
        printf '%s\n\nThat report should have had: %s\n' "$report" "$line"
        exit 1
    fi
done
