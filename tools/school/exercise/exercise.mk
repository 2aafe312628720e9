# The folders of examples/ that karelc embeds: see course.c. Their folders are prerequisites too, so that a removed file
# is noticed.
define EMBEDDED_FOLDER
$(1)_FILES := $$(sort $$(shell find examples/$(1) -name solutions -prune -o -type f ! -name '.*' -print))

$$(BUILD)/$(1).bin: $$($(1)_FILES) $$(sort $$(dir $$($(1)_FILES)))
	@mkdir -p $$(@D)
	@for file in $$($(1)_FILES); do printf '%s\0' $$$${file#examples/$(1)/}; cat $$$$file; printf '\0'; done > $$@

$$(call objects,$(2)): $$(BUILD)/$(1).bin
endef

$(eval $(call EMBEDDED_FOLDER,course,tools/school/exercise/course.c))
$(eval $(call EMBEDDED_FOLDER,gallery,tools/studio/gallery.c))
