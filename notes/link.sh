#!/bin/sh
# Usage: link.sh COMPILER ARGUMENT...
# Builds an example. If it needs labs that a handout lacks, names them in place of the linker's errors.
errors=$(LC_ALL=C "$@" 2>&1)
status=$?
missing=$(echo "$errors" | grep undefined | sed 's/.*undefined//' | grep -oE 'ex_[a-z0-9_]+')
lacking=$(grep -wF -e "${missing:-nothing}" grader/stubs/names.txt | while read -r _ lab; do
    ls -d "labs/$(printf %02d "$lab")"-*/lab.json >/dev/null 2>&1 || echo "lab $lab"
done | sort -uk2n | paste -sd, | sed 's/,/, /g')

if [ -n "$lacking" ]; then
    echo "This example needs what is not in your handout yet: $lacking." >&2
elif [ -n "$errors" ]; then
    echo "$errors" >&2
fi
exit $status
