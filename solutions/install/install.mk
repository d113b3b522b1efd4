# The shared library, and shipping both. None of this needs more than a C compiler, except that
# `make dist` needs git.

VERSION := 0.1.0
SONAME := libexecutor.so.0
SHARED_LIBRARY := build/lib/libexecutor.so.$(VERSION)
TARBALL := build/executor-labs-$(VERSION).tar.gz

# The library's calls to its own public functions go straight there, not through the PLT.
$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@$(COMPILE) -shared -Wl,-soname,$(SONAME) -Wl,-Bsymbolic-functions $^ $(LDFLAGS) -o $@

# PREFIX, LIBDIR and DESTDIR reach the script through the environment, so they need no quoting.
INSTALLER = solutions/install/install.sh $@ $(STATIC_LIBRARY) $(SHARED_LIBRARY) $(SONAME) $(VERSION)

.PHONY: install uninstall dist

## make install          installs libexecutor. Takes PREFIX=/usr/local, LIBDIR= and DESTDIR=
install: $(STATIC_LIBRARY) $(SHARED_LIBRARY)
	@$(INSTALLER)

## make uninstall        removes it again, given the same settings
uninstall:
	@$(INSTALLER)

## make dist             packs the latest commit as a tarball in build/
dist:
	@test -e .git || { echo "make dist needs a git checkout." >&2; exit 1; }
	@git diff --quiet HEAD || echo "Changes that are not committed are left out." >&2
	@mkdir -p build
	@git archive --prefix=executor-labs-$(VERSION)/ -o $(TARBALL) HEAD
	@echo $(TARBALL)

CHECKS += check-install
CI_CHECKS += check-dist
.PHONY: check-install check-dist
check-install check-dist:
	CXX='$(CXX)' solutions/install/$@.sh

# What the shared library costs. docs/library-testing.md has the figures.
.PHONY: link-cost
link-cost: solutions/install/link_cost.c $(STATIC_LIBRARY) $(SHARED_LIBRARY)
	@ln -sf $(notdir $(SHARED_LIBRARY)) build/lib/$(SONAME)
	@for library in $(filter-out $<,$^); do echo $$library && \
	    $(COMPILE) $< $$library $(LDFLAGS) -o build/$@ && LD_LIBRARY_PATH=build/lib build/$@ || exit; \
	done
