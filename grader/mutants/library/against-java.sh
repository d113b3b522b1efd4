#!/bin/bash
# Shows that the comparison with Java can fail: each of these wrong answers must give a short script.
set -u
longest=8
scratch=$(mktemp -d build/conformance/mutant.XXXXXX) || exit
trap 'rm -rf "$scratch"' EXIT
status=0

# expect_difference LAB MUTANT
expect_difference() {
    local script verdict
    grader/mutants/copy-wrong.sh "$1" "$2" "$scratch" || exit
    script=$(build/bin/conform --src "$scratch")
    verdict=$?
    printf '# lab %s, %s\n%s\n\n' "$1" "$2" "$script"
    # A mutant that does not build makes play refuse a line, which proves nothing.
    if [ $verdict -ne 1 ] || [ "$(grep -vc '^#' <<<"$script")" -gt $longest ] ||
        grep -q '^# ours: error' <<<"$script"; then
        echo "FAILED: expected a difference in behaviour, within $longest lines" && status=1
    fi
}

expect_difference 4 grows-before-queueing
expect_difference 4 interrupt-restarts-keep-alive
expect_difference 5 eviction-takes-the-head
expect_difference 6 shutdown-interrupts-busy-workers
expect_difference 8 cancel-leaves-it-queued
expect_difference 12 stats-forget-past-workers
exit $status
