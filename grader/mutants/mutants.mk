# The proof of the tests: every wrong answer here is caught, and every right one has full marks.

MUTANTS_OBJECTS := $(call tool_objects,grader/mutants/*.c)

build/bin/mutants: $(MUTANTS_OBJECTS) $(COMMON_OBJECTS)
	@$(LINK_TOOL)

## make mutants          grades the known wrong and right answers. Also takes LAB= and NAME=
CI_CHECKS += mutants
.PHONY: mutants
mutants: build/bin/grade build/bin/mutants
	@build/bin/mutants $(call option,LAB,--lab) $(call option,NAME,--name) $(call option,JOBS,--jobs)

# Some of the wrong answers also prove the library's own tests, and the comparison with Java.
CI_CHECKS += check-planted conformance-mutants
.PHONY: check-planted conformance-mutants
check-planted:
	@grader/mutants/library/planted.sh

conformance-mutants: conformance-tools
	@grader/mutants/library/against-java.sh
