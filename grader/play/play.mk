# The program `play`. It builds prompt/ itself, with the code that is to be played.

PLAY_OBJECTS := $(call tool_objects,grader/play/*.c)

build/bin/play: $(PLAY_OBJECTS) $(filter-out %/main.o,$(GRADE_OBJECTS)) $(COMMON_OBJECTS)
	@$(LINK_TOOL)

## make play             a live pool at a prompt. Also takes SCRIPT=FILE and SRC=solutions
.PHONY: play
play: build/bin/play
	@build/bin/play $(call option,SRC,--src) $(call option,SCRIPT,--)

tools: build/bin/play
