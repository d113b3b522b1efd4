# The runnable examples. They use the solutions, or in a handout the student's own labs.

EXAMPLE_HEADERS := $(wildcard notes/examples/*.h)

ifdef STATIC_LIBRARY
EXAMPLE_LIBRARY := $(STATIC_LIBRARY)
else
own_or_released = $(firstword $(wildcard $(1:labs/%=solutions/%)) $(1))
EXAMPLE_LIBRARY := $(wildcard labs/support/*.c) $(foreach part,$(filter-out %/stand_in.c,\
                   $(wildcard labs/[0-9][0-9]-*/*.c)),$(call own_or_released,$(part)))
# Leaving out unused functions lets an example link before the later labs are handed out.
EXAMPLE_FLAGS := -w -ffunction-sections -fdata-sections -Wl,--gc-sections
endif

.PRECIOUS: build/examples/%
build/examples/%: notes/examples/%.c $(EXAMPLE_HEADERS) $(EXAMPLE_LIBRARY)
	@mkdir -p $(@D)
	@notes/link.sh $(COMPILE) $(EXAMPLE_FLAGS) $< $(EXAMPLE_LIBRARY) $(LDFLAGS) -o $@

## make example-NAME     runs notes/examples/NAME.c
example-%: build/examples/%
	@$<
