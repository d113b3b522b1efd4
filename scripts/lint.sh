#!/bin/sh
# Usage: lint.sh format|warnings|tidy|shell [FILE...]
# Runs one linter on the given files, or on all that git tracks. Make sets FLAGS and WARNINGS.
# shellcheck disable=SC2086 # those two are lists of words
set -eu

linter=$1
shift
files=$(if [ $# -gt 0 ]; then printf '%s\n' "$@"; else git ls-files; fi)

matching() { echo "$files" | grep -E "$1" || true; }
in_parallel() { xargs -r -n 8 -P "$(nproc)" "$@"; }

# Submissions that are bad on purpose, for the grader's own tests, are data and not code.
c_files() { matching '\.c$' | grep -v '/samples/' || true; }

# Each release of LLVM lays out a few lines differently, and adds checks.
mention_version() {
    "$1" --version | grep -q 'version 14\.' ||
        echo "The code is kept to $1 14, as in Debian 12. This one may object to more." >&2
}

case $linter in
format)
    mention_version clang-format
    matching '\.(c|h|cpp)$' | grep -v '/samples/' | in_parallel clang-format --dry-run --Werror
    ;;
warnings)
    for compiler in gcc clang; do
        c_files | grep -Ev '(^|/)(tests|hidden)/' |
            in_parallel $compiler -fsyntax-only $FLAGS $WARNINGS -Werror
    done
    ;;
tidy)
    mention_version clang-tidy
    # shellcheck disable=SC2016 # the inner shell expands these
    c_files | in_parallel sh -c 'clang-tidy --quiet "$@" -- $FLAGS' tidy
    ;;
shell)
    matching '\.sh$|^\.ci/run$' | in_parallel shellcheck --external-sources
    ;;
esac
