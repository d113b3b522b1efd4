# What the tests would catch without the scheduler, and whether a verdict ever varies.
# docs/proof.md has the figures.

COMPARE_OBJECTS := $(call tool_objects,grader/mutants/compare/*.c grader/mutants/answers.c)

build/bin/compare: $(COMPARE_OBJECTS) $(filter-out %/main.o,$(GRADE_OBJECTS)) $(COMMON_OBJECTS)
	@$(LINK_TOOL)

## make compare          tries labs 1 to 7's mutants on plain threads, Helgrind and ThreadSanitizer
.PHONY: compare
compare: build/bin/compare
	@build/bin/compare $(or $(call given,LAB),1) $(or $(call given,LAB),7)

## make steady           grades one mutant 20 times, under load, and compares the verdicts
.PHONY: steady
steady: build/bin/grade
	@grader/mutants/steady.sh $(or $(call given,LAB),4) \
	    $(or $(call given,NAME),no-recheck-after-offer)
