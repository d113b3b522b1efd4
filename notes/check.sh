#!/bin/bash
# Usage: check.sh [--links] PAGE.md...
# Keeps pages true. Every link must lead somewhere, and a fenced block under one of these comments
# must still hold:
#   <!-- from: PATH -->      each of its lines is in that file
#   <!-- run: COMMAND -->    it is what the command prints, run from the root
# With --links it checks only the links.
set -u
export NO_COLOR=1
unset MAKEFLAGS MAKELEVEL
status=0
kinds="from|run"
if [ "${1:-}" = --links ]; then
    kinds=none
    shift
fi

complain() {
    printf '%s\n' "$@"
    status=1
}

block_after() { awk -v start="$2" 'NR > start { if (/^ *```/) { if (seen++) exit } else if (seen) print }' "$1"; }
prose_of() { awk '/^ *```/ { fenced = !fenced } !fenced' "$1"; }
trimmed() { sed 's/^ *//; /^$/d' "$@"; }
anchors_of() { prose_of "$1" | sed -n 's/^#* //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'; }

check_block() {
    local page=$1 line=$2 kind=$3 subject=$4 drift
    case $kind in
    run) drift=$(diff <(block_after "$page" "$line") <(timeout 300 sh -c "$subject" 2>&1 </dev/null)) ;;
    from) drift=$(block_after "$page" "$line" | trimmed | grep -vxFf <(trimmed "$subject"; echo ...)) ;;
    esac
    [ -z "$drift" ] || complain "$page:$line: this block no longer matches: $subject" "$drift"
}

check_link() {
    local page=$1 file=${2%%#*} target=$1
    [ -z "$file" ] || target=$(dirname "$page")/$file
    if [ ! -e "$target" ]; then
        complain "$page: the link to $2 leads nowhere"
    elif [ "$file" != "$2" ] && ! anchors_of "$target" | grep -qxF -- "${2#*#}"; then
        complain "$page: the link to $2 names no heading"
    fi
}

for page in "$@"; do
    while read -r line kind subject; do
        check_block "$page" "$line" "$kind" "$subject"
    done < <(grep -n '' "$page" | sed -En "s/^([0-9]+):<!-- ($kinds): (.*) -->\$/\1 \2 \3/p")
    while read -r link; do
        check_link "$page" "$link"
    done < <(prose_of "$page" | grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))')
done
exit $status
