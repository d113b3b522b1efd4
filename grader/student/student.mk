# The student's loop. docs/student.md is the manual.

STUDENT_OBJECTS := $(call tool_objects,grader/student/*.c)

build/bin/student: $(STUDENT_OBJECTS) $(COMMON_OBJECTS)
	@$(LINK_TOOL)

STUDENT = build/bin/student

.PHONY: watch progress doctor handin update compile_commands.json
tools: build/bin/student

## make watch            grades your lab at each save, and moves on when it is done. Takes LAB=
watch: build/bin/student build/bin/grade compile_commands.json
	@$(STUDENT) watch $(call option,LAB,--lab)

## make hint-N           gives the next hint for the test that fails. Takes PART= and TEST=
hint-%: build/bin/student build/bin/grade
	@$(STUDENT) hint --lab '$*' $(call option,PART,--part) $(call option,TEST,--test)

## make progress         shows every lab's score, and what to do next
progress: build/bin/student
	@$(STUDENT) progress

## make reset-N          puts lab N's stubs back, and keeps your files in .student/. Takes PART=
reset-%: build/bin/student
	@$(STUDENT) reset --lab '$*' $(call option,PART,--part)

## make doctor           checks this machine, and says how to mend it
doctor:
	@MAKE='$(MAKE)' grader/student/doctor.sh

## make handin           packs your files in handin.zip, if they build. Takes LAB= and OUT=
handin: build/bin/student build/bin/grade
	@$(STUDENT) handin $(call option,LAB,--lab) $(call option,OUT,--out) \
	    $(if $(filter 1,$(call given,FORCE)),--force)

# An interrupted update may have left sources that do not build. The program that began it ends it.
UPDATE_UNFINISHED := $(and $(wildcard .student/updating),$(wildcard build/bin/student))

## make update FROM=X    brings in a newer handout, and keeps every file that you edited
update: $(if $(UPDATE_UNFINISHED),,build/bin/student)
	@$(STUDENT) update $(call option,FROM,--from)

## make compile_commands.json  tells editors how the code is compiled; so does make watch
compile_commands.json: build/bin/student
	@$(STUDENT) compile-commands -- $(CC) $(LANGUAGE) $(INCLUDES) -Wall -Wextra $(CPPFLAGS) \
	    $(shell $(PKG_CONFIG) --cflags cmocka jansson expat)
