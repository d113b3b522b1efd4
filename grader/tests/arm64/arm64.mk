# The scheduler's tests and the library's stress test, built for arm64 and run by an emulator.
# docs/arm64.md says what that shows.

ARM64_TESTS := build/tests/arm64
ARM64_CC := aarch64-linux-gnu-gcc
# Signed return addresses are the harder case for code that switches stacks and reads them.
ARM64_CFLAGS := -O2 -g -mbranch-protection=standard
EMULATE_ARM64 := qemu-aarch64 -cpu max,pauth-impdef=on -L /usr/aarch64-linux-gnu

$(ARM64_TESTS)/% $(LIBRARY_TESTS)/arm64/%: override CC := $(ARM64_CC)
$(ARM64_TESTS)/% $(LIBRARY_TESTS)/arm64/%: override CFLAGS := $(ARM64_CFLAGS)

$(eval $(call library_tests,arm64,$(LIBRARY_SOURCES:%.c=$(LIBRARY_TESTS)/arm64/%.o)))

$(ARM64_TESTS)/libcmocka.so: grader/tests/arm64/cmocka.c grader/tests/arm64/cmocka.h
	@mkdir -p $(@D)
	@$(COMPILE) -shared -fPIC $< -o $@

CI_CHECKS += check-arm64-scheduler check-arm64-library
.PHONY: check-arm64-scheduler check-arm64-library

# The skipped test starts a thread in a child of fork, which aborts QEMU 7.2 itself.
check-arm64-scheduler: $(ARM64_TESTS)/libcmocka.so
	@SKIP_TEST=debugging_traps_at_the_finding $(MAKE) test-scheduler \
	    SCHEDULER_TESTS=$(ARM64_TESTS) CC=$(ARM64_CC) CFLAGS='$(ARM64_CFLAGS)' \
	    CPPFLAGS=-Igrader/tests/arm64 LDFLAGS='-L$(ARM64_TESTS) -Wl,-rpath,$(ARM64_TESTS)' \
	    EMULATOR='$(EMULATE_ARM64)'

check-arm64-library: $(LIBRARY_TESTS)/arm64/run-stress
	$(EMULATE_ARM64) $< $(STRESS_SECONDS) $(STRESS_SEED)
