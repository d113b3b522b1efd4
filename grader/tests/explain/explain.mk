# Explanations: their text here, and the program that the browser test gets its pages from.

.SECONDARY: $(call tool_objects,grader/tests/explain/*.c)

build/tests/explain/%: build/tools/grader/tests/explain/%.o \
                       $(call tool_objects,grader/explain/*.c) $(COMMON_OBJECTS)
	@$(LINK_TEST)

CHECKS += test-explain
.PHONY: test-explain
test-explain: build/tests/explain/test_explain build/bin/grade
	@valgrind -q --leak-check=full --error-exitcode=1 $<
	@grader/tests/explain/real-failure.sh
