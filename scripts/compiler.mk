# How the project's own code is compiled. A student's code is compiled by `grade`, not by these.

CFLAGS ?= -O2 -g
LANGUAGE := -std=c11 -D_GNU_SOURCE -pthread
INCLUDES := -Ilabs/include -Ilabs -Igrader

# `make lint` turns these into errors. An ordinary build does not, so that a newer compiler's new
# warning cannot stop a class.
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# In C an enum's constant is an int, yet newer clangs object when one meets a double.
WARNINGS += -Wno-enum-float-conversion

COMPILE = $(CC) $(LANGUAGE) $(INCLUDES) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
