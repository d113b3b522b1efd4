#!/bin/sh
# Builds an autograder, unpacks it in Gradescope's layout and runs its two scripts, as root.
# shellcheck disable=SC2016 # the stand-in for `grade` expands these
set -eu
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
chmod a+rx "$top"
unset MAKEFLAGS

expect() {
    jq -e "$1" "$top/results/results.json" >/dev/null || {
        echo "results.json does not satisfy: $1"
        head -n 30 "$top/results/results.json"
        exit 1
    }
}

make -s gradescope LAB=2 OUT="$top/autograder.zip"
unzip -q "$top/autograder.zip" -d "$top/source"
[ ! -e "$top/source/course/solutions/02-worker" ]
mv "$top/source/run_autograder" "$top"
"$top/source/setup.sh"

echo "A right answer, in an extra folder and without its earlier lab."
mkdir -p "$top/submission/my labs"
cp solutions/02-worker/worker.c "$top/submission/my labs"
"$top/run_autograder"
expect '.score == 100 and (.output | test("lab 1")) and (.output | test("not run") | not)'

# Runs the autograder with a `grade` that first does this, each time that it is to be official.
run_with_trouble() {
    program=$top/source/course/build/bin/grade
    mv "$program" "$program.real"
    printf '#!/bin/sh\ncase "$*" in *--official*) %s ;; esac\nexec "$0.real" "$@"\n' "$1" >"$program"
    chmod +x "$program"
    TMPDIR=$top "$top/run_autograder" || true
    mv "$program.real" "$program"
}

echo "A run that is cut off keeps the verdict without Valgrind."
run_with_trouble 'kill $PPID; exit 2'
expect '.score == 100 and (.output | test("not run"))'

echo "A grader that fails once is tried again."
run_with_trouble 'mkdir "$TMPDIR/failed" 2>/dev/null && exit 2'
expect '.score == 100 and (.output | test("not run") | not)'

echo "A grader that keeps failing gives no score."
run_with_trouble 'exit 2'
[ ! -e "$top/results/results.json" ]

echo "A submission without the lab's file gets 0, and the reason."
rm "$top/submission/my labs/worker.c"
"$top/run_autograder"
expect '.score == 0 and (.output | test("has no worker.c"))'

echo "With accounts in place of Landlock, a solution still cannot be included."
mkdir -p "$top/work/02-worker"
echo '__asm__(".incbin \"solutions/01-ctl/ctl.c\"");' >"$top/work/02-worker/worker.c"
grade() { "$top/source/course/build/bin/grade" --lab 2 --src "$top/work" --sandbox=accounts "$@"; }
grade --format gradescope >"$top/results/results.json" || true
expect '.score == 0 and (.tests[0].output | test("file not found"))'
cp solutions/02-worker/worker.c "$top/work/02-worker"
grade --official
