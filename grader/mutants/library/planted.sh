#!/bin/bash
# Shows that the tests in solutions/tests can fail: each must catch bugs in a copy of the library.
set -euo pipefail
unset MAKEFLAGS MAKELEVEL
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r Makefile labs scripts solutions "$scratch"
ulimit -c 0

# expect_catch BUG CHECK TEXT: in the copy, the check must fail and say TEXT.
expect_catch() {
    local log=$scratch/log
    if make -j2 -C "$scratch" "$2" SECONDS=20 >"$log" 2>&1 || ! grep -qE "$3" "$log"; then
        cat "$log"
        echo "FAIL: $2 did not catch $1"
        exit 1
    fi
    echo "$2 caught $1: $(grep -m 1 -E "$3" "$log")"
}

# plant LAB MUTANT CHECK TEXT
plant() {
    grader/mutants/copy-wrong.sh "$1" "$2" "$scratch/solutions"
    expect_catch "${@:2}"
}

# plant_in_given_code BUG CHECK TEXT: such a bug is no lab's mutant.
plant_in_given_code() {
    patch -s -p1 -d "$scratch" <"grader/mutants/library/$1.patch"
    expect_catch "$@"
    patch -s -p1 -d "$scratch" --reverse <"grader/mutants/library/$1.patch"
}

plant_in_given_code sleep-ends-at-a-signal check-signals 'returned early'
plant_in_given_code slabs-are-never-freed check-timers 'still held'
plant_in_given_code sparse-blocks-stay-large check-backlogs 'tasks hold'
plant_in_given_code eviction-ignores-arrival check-backlogs 'another task left'
plant 3 array-remove-reorders check-models 'differs from the model'
plant 9 heap-subtracts-keys check-models 'differs from the model'
plant 9 guard-counts-a-failed-offer check-models 'differs from the model'
plant 4 roll-back-leaks-thread check-faults 'not freed'
plant 4 roll-back-drops-task check-faults 'run . times and dropped'
plant 6 rescue-ignores-a-leaving-thread check-faults 'not run and reported'
plant 8 any-leaks-on-no-memory check-faults 'not freed|run . times and dropped'
plant 11 create-leaves-threads check-faults 'not joined|the child failed'
plant 8 late-result-leaks check-stress 'not freed'
plant 8 refusal-drops-the-callable check-stress 'run . times and dropped'
plant 6 close-does-not-join check-stress-address 'not joined|after-free'
plant 4 policy-read-unlocked check-stress-thread 'data race'
plant 11 outcome-is-relaxed check-stress-thread 'data race'
