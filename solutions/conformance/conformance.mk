# The library against a real JDK.

CONFORM_OBJECTS := $(call tool_objects,solutions/conformance/*.c solutions/tests/dice.c \
                       $(addprefix grader/play/prompt/,language.c parse.c phrase.c))
CONFORM_DRIVER := build/conformance/classes/Driver.class

build/bin/conform: $(CONFORM_OBJECTS) $(COMMON_OBJECTS)
	@$(LINK_TOOL)

$(CONFORM_DRIVER): $(wildcard solutions/conformance/java/*.java)
	@command -v javac >/dev/null || \
	    { echo 'This needs JDK 17 or later, such as the package default-jdk-headless.' >&2; exit 2; }
	@javac -Xlint:all -d $(@D) $^

.PHONY: conformance-tools conformance conformance-differences
CI_CHECKS += conformance conformance-differences

conformance-tools: build/bin/conform build/bin/play $(CONFORM_DRIVER)

## make conformance      compares the library with Java on random scripts. Takes SCRIPTS= and SEED=
conformance: conformance-tools
	@build/bin/conform $(call option,SCRIPTS,--scripts) \
	    $(call option,SEED,--seed) $(call option,SRC,--src)

conformance-differences: conformance-tools
	@build/bin/conform --differences
