# The given code in labs/support, under the scheduler. No lab's mutants reach it, so each patch in
# wrong/ plants a bug there, and the same tests must then fail.

SUPPORT_BUILD := build/tests/support
SUPPORT_FILES := $(addprefix labs/support/,blocks.c clock.c cond.c executor_ops.c id_index.c \
                                           parker.c pool_struct.c pool_threads.c queue.c spin.c \
                                           status.c task.c thread.c thread_group.c)
SUPPORT_TESTS := $(wildcard grader/tests/support/*.c)
SUPPORT_HEADERS := $(wildcard labs/include/executor/*.h labs/include/executor/internal/*.h \
                              labs/support/*.h grader/harness/*.h grader/scheduler/*.h)
SUPPORT_BUGS := $(patsubst grader/tests/support/wrong/%.patch,%, \
                           $(wildcard grader/tests/support/wrong/*.patch))
SUPPORT_EDGES := grader/scheduler/subject_begin.c grader/scheduler/subject_end.c
SUPPORT_RUNTIME := $(filter-out $(SUPPORT_EDGES),$(wildcard grader/harness/*.c grader/scheduler/*.c))

# Grading never spins. Two spins are enough for a signal to catch a waiter awake.
SUPPORT_COMPILE = $(COMPILE) -O0 -DEX_SPIN_LIMIT=2 @grader/scheduler/compile.flags -c
SUPPORT_LINK = $(CC) -no-pie -pthread $^ @grader/scheduler/link.flags $(LDFLAGS) \
               -lcmocka -ljansson -lm -o $@
support_objects = $(1:%.c=$(SUPPORT_BUILD)/$(2)/%.o)
support_program = $(call support_objects,$(SUPPORT_RUNTIME) $(firstword $(SUPPORT_EDGES)),plain) \
                  $(call support_objects,$(SUPPORT_TESTS),watched) $(1) \
                  $(call support_objects,$(lastword $(SUPPORT_EDGES)),plain)

$(SUPPORT_BUILD)/plain/%.o: %.c $(SUPPORT_HEADERS)
	@mkdir -p $(@D)
	@$(COMPILE) -fno-pie -U_FORTIFY_SOURCE -c $< -o $@

$(SUPPORT_BUILD)/watched/%.o: %.c $(SUPPORT_HEADERS)
	@mkdir -p $(@D)
	@$(SUPPORT_COMPILE) $< -o $@

$(SUPPORT_BUILD)/right: $(call support_program,$(call support_objects,$(SUPPORT_FILES),watched))
	@$(SUPPORT_LINK)

.PRECIOUS: $(SUPPORT_BUILD)/%.bug.o
$(SUPPORT_BUILD)/%.bug.o: grader/tests/support/wrong/%.patch $(SUPPORT_FILES) $(SUPPORT_HEADERS)
	@rm -rf $@.d && mkdir -p $@.d && cp $(SUPPORT_FILES) $@.d
	@patch -s -p3 -d $@.d <$<
	@for file in $@.d/*.c; do $(SUPPORT_COMPILE) $$file -o $$file.o || exit; done
	@$(CC) -r -nostdlib $@.d/*.o -o $@

$(SUPPORT_BUILD)/wrong-%: $(call support_program,$(SUPPORT_BUILD)/%.bug.o)
	@$(SUPPORT_LINK)

CHECKS += check-support
.PHONY: check-support
check-support: $(SUPPORT_BUILD)/right $(SUPPORT_BUGS:%=$(SUPPORT_BUILD)/wrong-%)
	@grader/tests/support/check.sh $^
