#!/bin/sh
# Usage: pack.sh --lab N --out FILE.zip [--private DIR], from the course's root.
set -eu
lab='' out='' private=''
while [ $# -ge 2 ]; do
    case $1 in
    --lab) lab=$2 ;;
    --out) out=$2 ;;
    --private) private=$2 ;;
    esac
    shift 2
done
if [ -z "$lab" ] || [ -z "$out" ]; then
    echo "usage: make gradescope LAB=N OUT=FILE.zip [PRIVATE=DIR]" >&2
    exit 2
fi

tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir -p "$tree/zip/private"
[ -z "$private" ] || cp -RL "$private/." "$tree/zip/private"
rm -rf "$tree/zip/private/.git"
build/bin/handout --grading "$lab" --out "$tree/zip/course" >/dev/null

# It is tried on a copy of what is packed, so a file that was left out shows here.
cp -R "$tree/zip/course" "$tree/trial"
install -D -t "$tree/trial/build/bin" build/bin/grade
"$tree/trial/build/bin/grade" --lab "$lab" --src solutions --private "$tree/zip/private" --official || {
    echo "The course's own solution must get full marks before an autograder is made." >&2
    exit 2
}
echo "$lab" >"$tree/zip/lab"
cp grader/handout/gradescope/setup.sh "$tree/zip/setup.sh"
cp grader/handout/gradescope/run_autograder.sh "$tree/zip/run_autograder"
(cd "$tree/zip" && zip -qr ../autograder.zip .)
mv -T "$tree/autograder.zip" "$out"
echo "Wrote $out. It holds hidden tests and earlier labs' solutions: do not hand it out."
