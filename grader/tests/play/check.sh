#!/bin/bash
# Runs play as a user would. Each .txt beside this file is a terse transcript, which is also its own
# script: the part of each line before the bar.
set -u
here=grader/tests/play
scratch=$(mktemp -d "$PWD/build/play test.XXXXXX") || exit
trap 'rm -rf "$scratch"' EXIT
status=0

play() { build/bin/play --src solutions "$@" 2>&1; }
script_of() { sed 's/ | .*//' "$@"; }
fail() { echo "play: $*" && status=1; }
same() { diff "$2" "$3" || fail "$1"; }
says() { grep -qF -- "$3" <<<"$2" || fail "$1: expected \"$3\" in:"$'\n'"$2"; }

transcripts_hold_from_a_file_and_line_by_line() {
    cat $here/*.txt >"$scratch/expected"
    script_of "$scratch/expected" >"$scratch/all.play"
    same "from a file" "$scratch/expected" <(play --terse "$scratch/all.play")
    same "line by line" "$scratch/expected" <(play --terse <"$scratch/all.play")
}

refused_lines_change_nothing() {
    grep -v ' | error ' $here/mistakes.txt >"$scratch/expected"
    script_of "$scratch/expected" | play --terse >"$scratch/got" || fail "right lines give status 0"
    same "without the mistakes" "$scratch/expected" "$scratch/got"
    echo nonsense | play >/dev/null
    [ $? -eq 1 ] || fail "a refused line gives status 1"
}

spelling_does_not_matter() {
    printf '\xef\xbb\xbf# 线程池\r\n\r\n\tPOOL  Core = 2\tMAX=5 queue= 3 # x\r\nExecute 6\rshutdown_now' \
        >"$scratch/odd name.play"
    same "spelling" <(printf 'pool core=2 max=5 queue=3\nexecute 6\nshutdown-now\n' | play) \
        <(play "$scratch/odd name.play")
}

bad_files_and_limits_are_refused() {
    says "no file" "$(play "$scratch/none")" "No such file"
    says "a folder" "$(play "$scratch")" "Is a directory"
    says "UTF-16" "$(echo pool | iconv -t UTF-16 | play)" "Save it as UTF-8"
    { printf 'pool\n\033[2J\nexecute %0300d\n' 1 && yes show | head -n 500; } >"$scratch/long.play"
    local output
    output=$(play --terse "$scratch/long.play" | grep error)
    says "an escape" "$output" "?[2J | error This line has a character"
    says "a long line" "$output" "A line may have 200 characters"
    says "a long script" "$output" "lasts for 500 lines"
}

# Prints what a script does once a sed command has spoilt one file of the solutions.
spoilt() {
    rm -rf "$scratch/src" && mkdir "$scratch/src" && cp -r solutions/[0-9]* "$scratch/src"
    sed -i "$2" "$scratch/src/$1"
    printf '%b' "$3" | build/bin/play --src "$scratch/src" 2>&1
}

wrong_code_is_shown_and_survived() {
    local output abort='/^ex_status ex_reject_abort/a' lines='pool queue=0 policy=abort\nexecute 2\nexecute'
    output=$(spoilt 05-policies/policies.c "$abort *(volatile int *)0 = 1;" "$lines")
    says "a crash" "$output" "crashes in ex_reject_abort, 05-policies/policies.c:"
    says "after a crash" "${output#*Nothing has changed}" "task 1: count 0 < core 1"
    output=$(spoilt 05-policies/policies.c "$abort ex_pool_await_termination(pool, EX_FOREVER);" "$lines")
    says "a deadlock" "$output" "main waits in ex_pool_await_termination, 06-lifecycle/"
    [[ $output != *"thread-1 waits"* ]] || fail "a worker that is inside a task is not blamed"
    output=$(spoilt 04-execute/execute.c 's/sizes(pool).core/sizes(pool).max/; s/TO_CORE/TO_MAX/' \
        'pool core=1 max=2\nexecute 2')
    says "the wrong branch" "$output" "task 2: count 1 >= core 1 -> new worker"
}

# A course with stubs for labs 0 to 7 and no later lab, in which labs 1 to 4 have been written.
make_course() {
    local folder
    mkdir -p "$1/build/bin" "$1/labs" "$1/grader/stubs"
    cp grader/stubs/names.txt "$1/grader/stubs"
    cp build/bin/play "$1/build/bin" && ln -s "$PWD/build/cache" "$1/build/cache"
    cp -r grader/{common,grade,play,scheduler} "$1/grader"
    cp -r labs/{include,support,0[0-7]-*} "$1/labs"
    for folder in grader/stubs/0[0-7]-* solutions/0[1-4]-*; do cp -r "$folder" "$1/labs"; done
}

unwritten_labs_are_named_or_replaced() {
    local course=$scratch/course output
    local lines='pool queue=0 policy=discard\nexecute\nexecute\nsubmit\nshutdown\nfinish 1'
    make_course "$course"
    output=$(printf '%b' "$lines" | "$course/build/bin/play" 2>&1)
    says "a handout" "$output" "Labs that run on your code: 1-4"
    says "a handout" "$output" "Labs that are not written yet: 5-7"
    says "a TODO" "$output" "needs ex_reject_discard, which is not written yet: 05-policies/policies.c:"
    says "a missing lab" "$output" "needs ex_pool_submit, which is not written yet: it comes with lab 8."
    says "a stand-in" "$output" "needs ex_pool_shutdown, which is not written yet: it comes with lab 6."
    says "after all those" "$output" "worker-1  idle"
    output=$(cd "$course" && build/bin/play --src solutions 2>&1 </dev/null) || true
    says "no solutions" "$output" "Leave out SRC=solutions"

    mkdir "$course/solutions" && cp -r solutions/0[4-6]-* "$course/solutions"
    echo "not C" >"$course/labs/04-execute/create.c"
    output=$(printf '%b' "$lines" | "$course/build/bin/play" 2>&1)
    says "a broken part" "$output" "labs/04-execute/create.c does not compile"
    says "some solutions" "$output" "Labs that run on the solutions: 4-6"
    says "some solutions" "$output" "TERMINATED"
    [ -z "$(ls -A "$course/build/scratch")" ] || fail "scratch folders are left behind"
}

transcripts_hold_from_a_file_and_line_by_line
refused_lines_change_nothing
spelling_does_not_matter
bad_files_and_limits_are_refused
wrong_code_is_shown_and_survived
unwritten_labs_are_named_or_replaced
exit $status
