#!/bin/sh
# Usage: copy-wrong.sh LAB MUTANT DIR, from the course's root.
# Copies the solutions into DIR with one wrong patch applied, ready for `grade --src DIR`. A file
# there that is already as it should be keeps its date, so make rebuilds only what has changed.
set -eu
for lab in solutions/[0-9]*; do
    install -C -D -m 644 -t "$3/${lab##*/}" "$lab"/*
done
# More fuzz than one line could land a change in the wrong function.
patch -s -p2 --batch --forward --fuzz=1 --no-backup-if-mismatch -d "$3" \
    -i "$PWD/$(echo grader/mutants/"$(printf %02d "$1")"-*)/wrong/$2.patch"
