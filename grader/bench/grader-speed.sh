#!/bin/bash
# Usage: grader-speed.sh LAB
# Times a verdict after an edit, against one Valgrind for each test and tool, and the scheduler's
# fibers against its real threads. docs/speed.md has the figures.
set -euo pipefail
lab=$1
work=$(mktemp -d build/speed.XXXXXX)
trap 'rm -rf "$work"' EXIT
cp -R solutions/[0-9]* "$work"
parts=("$work/$(printf %02d "$lab")"-*/*.c)
edit() { echo "/* $RANDOM $RANDOM */" >>"${parts[0]}"; }
grade() { build/bin/grade --lab "$lab" --src "$work" "$@" >/dev/null; }

# This stands in for Valgrind once, to keep the two test programs and the way that they are run.
cat >"$work/keep" <<END
#!/bin/sh
for word; do case \$word in */tests | */tests-native) cp -n "\$word" $work ;; esac; done
exec valgrind "\$@"
END
chmod +x "$work/keep"
VALGRIND=$PWD/$work/keep grade

tests_of() { "$work/tests" --list | jq -r ".[] | select(.stages | index(\"$1\")) | .name"; }
valgrind_each() {
    tests_of "$1" | xargs -n 1 -P "$(nproc)" valgrind --quiet --fair-sched=yes --tool="$1" \
        --suppressions="$2" "$work/$3" --stage "$1" >/dev/null 2>&1
}
one_valgrind_each() {
    grade --stages schedules,faults
    valgrind_each memcheck grader/scheduler/memcheck.supp tests
    valgrind_each helgrind grader/scheduler/native/helgrind.supp tests-native
}

TIMEFORMAT='%R s'
for _ in 1 2 3; do
    edit
    printf 'whole verdict: ' && time grade
done
edit
printf 'with one Valgrind for each test and tool: ' && time one_valgrind_each

# Outside Valgrind, the memcheck stage is the same search on real threads. Its runs cannot be
# repeated, so it skips fewer accesses: see scheduler/sharing.h.
search() {
    local start=$EPOCHREALTIME
    tests_of helgrind | taskset -c 0 "$work/tests" --stage "$1" --seeds "$2" --record-fd 3 - 3>&1 |
        jq -s "map(.schedules) | add / (now - $start) | round"
}
echo "schedules a second on one core: fibers $(search schedules 1000), threads $(search memcheck 100)"
