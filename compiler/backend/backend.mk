# What karelc carries to make executables from. standalone.c says what the template is.
TEMPLATE_OBJECTS := $(call objects,runtime/launch/template.c compiler/backend/symbols.c \
	compiler/os/$(SYSTEM)/libtcc_helpers.c) $(BUILD)/libkarel.o

ifeq ($(SYSTEM),linux)
TEMPLATE_OBJECTS += compiler/os/linux/template_room.s
# Other linkers lay segments out in other ways.
TEMPLATE_FLAGS := -fuse-ld=bfd -Wl,--section-start=.karel.text=0x10000000,--section-start=.karel.data=0x11000000
endif

# Nothing in the template calls the commands, so a linker that drops unused code is told not to.
$(BUILD)/template$(EXE): $(TEMPLATE_OBJECTS)
	$(CC) $(CFLAGS) $(filter-out -s,$(LDFLAGS)) $^ $(TEMPLATE_FLAGS) -Wl,--no-gc-sections $(SYSTEM_LIBS) -o $@

$(BUILD)/template.symbols: $(BUILD)/template$(EXE)
	$(NM) -P -g --defined-only $< | grep '^karel' >$@

$(BUILD)/template.gz: $(BUILD)/template$(EXE)
	$(OBJCOPY) --strip-all $< $(BUILD)/template.stripped
	gzip -9n <$(BUILD)/template.stripped >$@

$(BUILD)/libkarel.o.gz: $(BUILD)/libkarel.o
	gzip -9n <$< >$@

$(BUILD)/link.flags: contrib/$(SYSTEM)/system.mk
	@mkdir -p $(@D)
	printf %s '$(SYSTEM_LIBS)' >$@

$(call objects,compiler/backend/headers.c): include/karel.h include/karel_engine.h runtime/run/rules.h
$(call objects,compiler/backend/embedded.c): $(addprefix $(BUILD)/,template.symbols template.gz libkarel.o.gz link.flags)
