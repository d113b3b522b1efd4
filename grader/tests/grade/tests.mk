# Tests of `grade`, on the small course in samples/, and of the real course's labs through it.

GRADE_TEST_OBJECTS := $(call tool_objects,grader/tests/grade/*.c)
.SECONDARY: $(GRADE_TEST_OBJECTS)

build/tests/grade_%: build/tools/grader/tests/grade/test_%.o \
                    build/tools/grader/tests/grade/trial.o $(COMMON_OBJECTS)
	@$(LINK_TEST)

GRADE_CHECKS := $(addprefix check-,bad-input machine-trouble verdicts earlier-labs course \
                                   instructor handout)
CHECKS += $(GRADE_CHECKS)
.PHONY: $(GRADE_CHECKS)
check-bad-input: build/tests/grade_bad_input
check-machine-trouble: build/tests/grade_machine_trouble
check-verdicts: build/tests/grade_verdicts
check-earlier-labs: build/tests/grade_earlier_labs
check-course: build/tests/grade_course
check-instructor: build/tests/grade_instructor
check-handout: build/tests/grade_handout build/bin/handout
$(GRADE_CHECKS): build/bin/grade
	@$(filter build/tests/grade_%,$^) $(call given,LAB)
