# make windows. The libraries have a folder of their own, so that checkouts can share them.
WINDOWS_LIBRARIES ?= $(BUILD)/windows/libraries
FOR_WINDOWS = $(PARALLEL) SYSTEM=windows BUILD=$(BUILD)/windows WINDOWS_LIBRARIES=$(WINDOWS_LIBRARIES)

windows-libraries:
	@sh contrib/packages.sh install windows
	@$(MAKE) -s $(PARALLEL) -f contrib/windows/libraries.mk LIBRARIES=$(WINDOWS_LIBRARIES)

windows: windows-libraries libzip-source web
	@$(MAKE) $(FOR_WINDOWS) all
	sh contrib/windows/zip.sh $(BUILD)/windows $(WINDOWS_LIBRARIES) $(VERSION) $(BUILD)

.PHONY: windows-libraries windows
