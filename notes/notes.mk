# The demo, and the test that keeps the notes true.

## make demo             installs what is missing and shows the course at work
.PHONY: demo
demo: setup
	@MAKE='$(MAKE)' notes/demo.sh

EXAMPLES := $(patsubst notes/examples/%.c,%,$(wildcard notes/examples/*.c))
PAGES := $(wildcard *.md notes/*.md docs/*.md grader/*/README.md)

CHECKS += check-examples check-notes
.PHONY: check-examples check-notes quotes
check-examples: $(EXAMPLES:%=example-%)
check-notes: tools $(EXAMPLES:%=build/examples/%)
	@notes/check.sh $(PAGES)
	@notes/quotes.sh check $(PAGES)

## make quotes           rewrites the traces that the notes quote, and shows what changed
quotes: tools
	@notes/quotes.sh write $(PAGES)
