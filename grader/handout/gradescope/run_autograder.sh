#!/bin/sh
# Gradescope runs this for each submission. Its results.json must hold a score, so there is one only
# where the submission has earned it. With none, Gradescope reports that the autograder failed, and
# shows the instructor what this script printed.
set -u
top=$(dirname "$(realpath "$0")")
[ -d "$top/source" ] || top=$(dirname "$top")
results=$top/results/results.json
cd "$top/source/course" || exit 2
lab=$(cat ../lab)
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
mkdir -p "$top/results"
chmod go= "$top/results"
rm -f "$results"

no_verdict() {
    rm -f "$results"
    echo "The grader failed, so this submission has no score. Run the autograder on it again."
    exit 2
}

grade() {
    build/bin/grade --lab "$lab" --src "$work/labs" --private ../private "$sandbox" --jobs 1 \
        --format gradescope "$@" >"$results.new"
    [ $? -le 1 ] && mv "$results.new" "$results"
}

problem=$(build/bin/gradebook --lab "$lab" --collect "$top/submission" --out "$work/labs")
case $? in
0) ;;
1)
    jq -n --arg output "$problem" '{score: 0, output: $output, output_format: "text"}' >"$results" ||
        no_verdict
    exit 0
    ;;
*) echo "$problem" && no_verdict ;;
esac

sandbox=--sandbox
build/bin/grade --sandbox --check-machine 2>/dev/null || sandbox=--sandbox=accounts

# This is for a run that is cut off. The stages that it leaves out cost the student no points.
grade --stages schedules,faults

# A machine's trouble may pass, so it gets a second try.
grade --official || grade --official || no_verdict
