#!/bin/sh
# Prints names.txt: each name that a stub defines for other files, and its lab. A handout has the
# list for every lab, so `make play` and the examples can say which lab a missing name comes with.
export LC_ALL=C
for stub in grader/stubs/[0-9][0-9]-*/*.c; do
    lab=$(echo "$stub" | sed -E 's|grader/stubs/0?([0-9]+)-.*|\1|')
    sed -En "/^static/d; s/^[a-z][^(=]*[ *](ex_[a-z0-9_]+)(\(| =).*/\1 $lab/p" "$stub"
done | sort -u
