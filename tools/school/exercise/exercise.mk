# The course that karelc embeds: see course.c. Its folders are prerequisites too, so that a removed file is noticed.
COURSE := $(sort $(shell find examples/course -name solutions -prune -o -type f ! -name '.*' -print))

$(BUILD)/course.bin: $(COURSE) $(sort $(dir $(COURSE)))
	@mkdir -p $(@D)
	@for file in $(COURSE); do printf '%s\0' $${file#examples/course/}; cat $$file; printf '\0'; done > $@

$(call objects,tools/school/exercise/course.c): $(BUILD)/course.bin
