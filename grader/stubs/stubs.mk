# The labs' files as a student first sees them. A student edits labs/ and may commit it, so
# `make reset-N`, handouts and the project's tests take the stubs from this folder instead.

CI_CHECKS += check-stubs
.PHONY: stubs check-stubs

## make stubs            copies changed stubs from labs/ to grader/stubs/
stubs:
	@grader/stubs/stubs.sh copy
	@grader/stubs/names.sh >grader/stubs/names.txt

check-stubs:
	@grader/stubs/stubs.sh check
	@grader/stubs/names.sh | diff grader/stubs/names.txt - || { echo "Run make stubs."; exit 1; }
