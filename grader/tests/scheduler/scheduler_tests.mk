# The scheduler's own tests. `grade` builds the scheduler for the labs itself.

SCHEDULER_TESTS := build/tests/scheduler
EMULATOR := # what runs the tests, if they are built for another processor
SCHEDULER_HEADERS := $(wildcard grader/scheduler/*.h) grader/tests/scheduler/programs.h
SCHEDULER_SAMPLES := $(SCHEDULER_TESTS)/samples/ordering.o $(SCHEDULER_TESTS)/samples/faulty.o
SCHEDULER_OBJECTS := $(patsubst grader/scheduler/%.c,$(SCHEDULER_TESTS)/%.o,\
    $(filter-out grader/scheduler/subject_%,$(wildcard grader/scheduler/*.c)))

$(SCHEDULER_TESTS)/%.o: grader/scheduler/%.c $(SCHEDULER_HEADERS)
	@mkdir -p $(@D)
	@$(COMPILE) -c $< -o $@

$(SCHEDULER_TESTS)/samples/%.o: grader/tests/scheduler/samples/%.c $(SCHEDULER_HEADERS) \
    grader/scheduler/compile.flags
	@mkdir -p $(@D)
	@$(COMPILE) -O0 @grader/scheduler/compile.flags -c $< -o $@

$(SCHEDULER_TESTS)/test_scheduler: grader/tests/scheduler/test_scheduler.c $(SCHEDULER_OBJECTS) \
    $(SCHEDULER_TESTS)/subject_begin.o $(SCHEDULER_SAMPLES) $(SCHEDULER_TESTS)/subject_end.o
	@$(COMPILE) $^ @grader/scheduler/link.flags $(LDFLAGS) -lcmocka -o $@

$(SCHEDULER_TESTS)/test_fiber: grader/tests/scheduler/test_fiber.c $(SCHEDULER_TESTS)/fiber.o
	@$(COMPILE) -O2 $^ $(LDFLAGS) -lcmocka -o $@

CHECKS += test-scheduler
.PHONY: test-scheduler
test-scheduler: $(SCHEDULER_TESTS)/test_fiber $(SCHEDULER_TESTS)/test_scheduler
	@$(EMULATOR) $<
	@$(EMULATOR) $(word 2,$^)
