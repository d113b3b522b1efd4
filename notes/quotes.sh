#!/bin/bash
# Usage: quotes.sh write|check PAGE.md...
# Rewrites the reports that pages quote (see quotes.awk), or fails if that would change them. A
# schedule is the same only with the same compiler, so `write` records which it used. With any other,
# `check` compares just what comes before the steps.
set -u
export NO_COLOR=1
mode=${1:?usage: notes/quotes.sh write|check PAGE.md...}
shift
record=notes/quotes-compiler.txt
read -ra cc <<<"${CC:-cc}"
compiler="$("${cc[@]}" -dumpmachine) $("${cc[@]}" -E -P -x c - <<<__VERSION__)"
fresh=$(mktemp)
trap 'rm -f "$fresh"' EXIT

claims() {
    sed -n '/^FAIL/,/How it got there/p' "$1" |
        sed -E 's/ +[^ ]+:[0-9]+$//; s/([a-z])-[0-9]+/\1-N/g; s/ +/ /g'
}

refresh() { awk -f notes/quotes.awk "$1" >"$fresh"; }

write_page() {
    refresh "$1" || return
    diff -U0 --label "$1" --label "$1" "$1" "$fresh" || cp "$fresh" "$1"
}

check_page() {
    if [ "$compiler" = "$(cat $record)" ]; then
        refresh "$1" && diff "$1" "$fresh" && return
    else
        refresh "$1" 2>/dev/null # here the prose need not fit the steps
        diff <(claims "$1") <(claims "$fresh") && return
    fi
    echo "$1: its report is out of date. Run 'make quotes', and reread the prose below the report."
    return 1
}

status=0
while read -r page; do
    case $mode in
    write) write_page "$page" ;;
    *) check_page "$page" ;;
    esac || status=1
done < <(grep -lE '^<!-- (trace|report): ' "$@")

if [ "$mode" = write ]; then
    echo "$compiler" >$record
elif [ "$compiler" != "$(cat $record)" ]; then
    echo "The steps of quoted traces were not compared: they come from $(cat $record)."
fi
exit $status
