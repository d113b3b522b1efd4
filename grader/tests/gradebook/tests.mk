# Tests of `gradebook`, and the timing of a whole class.

GRADEBOOK_TESTS := build/tools/grader/tests/gradebook
GRADEBOOK_TEST_OBJECTS := $(call tool_objects,grader/tests/gradebook/*.c)
$(GRADEBOOK_TEST_OBJECTS): TOOL_CFLAGS += $(shell $(PKG_CONFIG) --cflags libarchive)
$(GRADEBOOK_TEST_OBJECTS): | instructor-packages
.SECONDARY: $(GRADEBOOK_TEST_OBJECTS)

GRADEBOOK_TEST_BASE := $(GRADEBOOK_TESTS)/pack.o $(COMMON_OBJECTS) \
                       $(call tool_objects,grader/gradebook/table.c grader/gradebook/pattern.c)

build/bin/class-benchmark: TOOL_LIBS += $(GRADEBOOK_LIBS)
build/bin/class-benchmark: $(GRADEBOOK_TESTS)/benchmark.o $(GRADEBOOK_TESTS)/class.o \
                           build/tools/grader/mutants/answers.o $(GRADEBOOK_TEST_BASE)
	@$(LINK_TOOL)

CLASS_TOOLS := build/bin/grade build/bin/gradebook build/bin/class-benchmark
CLASS_BENCHMARK = build/bin/class-benchmark

## make class-benchmark  times the grading of a made-up class. Takes STUDENTS=, LAB=, IN_TERM=1, CHECK=1
.PHONY: class-benchmark
class-benchmark: $(CLASS_TOOLS)
	@$(CLASS_BENCHMARK) '$(or $(call given,LAB),1)' '$(or $(call given,STUDENTS),30)' class-benchmark \
	    $(if $(call given,IN_TERM),--in-term) $(if $(call given,CHECK),--check) $(call option,JOBS,--jobs)

CHECKS += check-class
.PHONY: check-class
check-class: $(CLASS_TOOLS)
	@$(CLASS_BENCHMARK) 1 7 check-class --check

build/tests/gradebook_%: TOOL_LIBS += $(GRADEBOOK_LIBS)
build/tests/gradebook_%: $(GRADEBOOK_TESTS)/test_%.o $(GRADEBOOK_TESTS)/desk.o \
                         build/tools/grader/tests/grade/trial.o $(GRADEBOOK_TEST_BASE)
	@$(LINK_TEST)

GRADEBOOK_CHECKS := $(addprefix check-gradebook-,downloads guards regrades sheets)
CHECKS += $(GRADEBOOK_CHECKS)
.PHONY: $(GRADEBOOK_CHECKS)
$(GRADEBOOK_CHECKS): check-gradebook-%: build/tests/gradebook_% build/bin/gradebook
	@$<

# It needs root for Slurm's daemons, so it is run by hand.
.PHONY: check-slurm
check-slurm: $(CLASS_TOOLS)
	@scripts/setup.sh slurm
	@grader/tests/gradebook/slurm.sh env $(CLASS_BENCHMARK) 1 5 check-slurm --check --slurm --jobs 2
