# The library as it is shipped, on real threads. docs/library-testing.md says what each test shows.

LIBRARY_TESTS := build/tests/library
LIBRARY_TEST_PARTS := $(addprefix solutions/tests/,burst.c check.c dice.c ledger.c meddler.c \
                                                   resources.c subjects.c traffic.c)
LIBRARY_WRAPS := $(foreach call,malloc calloc realloc aligned_alloc free pthread_create \
                                pthread_join,-Wl,--wrap=$(call))

# gcc warns that ThreadSanitizer ignores fences. Ours only order a store before a load: all data is
# published with release and acquire, which it does follow. So nothing needs to be suppressed.
SANITIZE_thread := -fsanitize=thread -Wno-tsan -Wno-unknown-warning-option
SANITIZE_address := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# $(call library_tests,BUILD,LIBRARY): the rules for one build of the test programs.
define library_tests
$(LIBRARY_TESTS)/$(1)/%.o: %.c
	@mkdir -p $$(@D)
	@$$(COMPILE) $$(SANITIZE_$(1)) -MMD -MP -c $$< -o $$@

$(LIBRARY_TESTS)/$(1)/run-%: $(LIBRARY_TESTS)/$(1)/solutions/tests/%.o \
                             $(LIBRARY_TEST_PARTS:%.c=$(LIBRARY_TESTS)/$(1)/%.o) $(2)
	@$$(COMPILE) $$(SANITIZE_$(1)) $$^ $$(LIBRARY_WRAPS) $$(LDFLAGS) -o $$@

.PRECIOUS: $(LIBRARY_TESTS)/$(1)/%.o
endef

$(eval $(call library_tests,plain,$(STATIC_LIBRARY)))
$(eval $(call library_tests,thread,$(LIBRARY_SOURCES:%.c=$(LIBRARY_TESTS)/thread/%.o)))
$(eval $(call library_tests,address,$(LIBRARY_SOURCES:%.c=$(LIBRARY_TESTS)/address/%.o)))
-include $(wildcard $(LIBRARY_TESTS)/*/*/*/*.d)

STRESS_SEED = $(or $(call given,SEED),1)
STRESS_SECONDS = $(or $(call given,SECONDS),4)

# Older sanitizers crash on a kernel that randomises addresses widely. A container may forbid
# turning that off, and then they take their chance.
FIXED_ADDRESSES = $$(setarch -R true 2>/dev/null && echo setarch -R)
SANITIZED = TSAN_OPTIONS=halt_on_error=1 ASAN_OPTIONS=detect_stack_use_after_return=1 \
            $(FIXED_ADDRESSES)

CHECKS += check-stress check-faults check-signals check-models check-backlogs check-timers
CI_CHECKS += check-stress-thread check-stress-address check-faults-address check-backlogs-thread
.PHONY: check-stress check-faults check-signals check-models check-backlogs check-timers soak
.PHONY: check-stress-thread check-stress-address check-faults-address check-backlogs-thread

check-faults check-signals check-models check-backlogs check-timers: check-%: \
    $(LIBRARY_TESTS)/plain/run-%
	$<

check-faults-address: $(addprefix $(LIBRARY_TESTS)/address/run-,faults models backlogs timers)
	$(SANITIZED) $< without-limits
	$(SANITIZED) $(word 2,$^)
	$(SANITIZED) $(word 3,$^)
	$(SANITIZED) $(word 4,$^)

check-backlogs-thread: $(LIBRARY_TESTS)/thread/run-backlogs
	$(SANITIZED) $<

check-stress: $(LIBRARY_TESTS)/plain/run-stress
	$< $(STRESS_SECONDS) $(STRESS_SEED) flat

check-stress-thread check-stress-address: check-stress-%: $(LIBRARY_TESTS)/%/run-stress
	$(SANITIZED) $< $(STRESS_SECONDS) $(STRESS_SEED)

## make soak             stresses the library for MINUTES=20, and checks that it does not grow
soak: $(LIBRARY_TESTS)/plain/run-stress
	$< $$((60 * $(or $(call given,MINUTES),20))) $(STRESS_SEED) flat
