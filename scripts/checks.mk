# The project's own tests and linters.

.PHONY: test ci-checks lint lint-setup lint-format lint-warnings lint-tidy lint-shell

## make test             installs what is missing and runs the project's own tests
test:
	@scripts/setup.sh labs instructor tests
	@MAKE='$(MAKE)' scripts/run-checks.sh $(CHECKS)

LINTERS := lint-format lint-warnings lint-tidy lint-shell

ci-checks:
	@scripts/setup.sh labs instructor tests ci lint bench
	@MAKE='$(MAKE)' scripts/run-checks.sh $(CI_CHECKS) $(LINTERS)

## make lint             runs clang-format, strict warnings, clang-tidy and shellcheck
lint: $(LINTERS)

# The linters read every C file, so they need every library's headers.
lint-setup:
	@scripts/setup.sh labs instructor bench lint

$(LINTERS): lint-%: lint-setup
	@FLAGS='$(LANGUAGE) $(INCLUDES) $(PEER_INCLUDES)' WARNINGS='$(WARNINGS)' scripts/lint.sh $* $(FILES)
