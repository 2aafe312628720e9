# make builds build/karelc. The other targets are listed in docs/development.md.
BUILD ?= build
CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
FONTS ?= /usr/share/fonts/truetype/dejavu

all: $(BUILD)/karelc $(BUILD)/libkarel.a

VERSION := $(shell sed -n 's/.*KARELC_VERSION "\(.*\)"/\1/p' runtime/base/version.h)
LIBRARY_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags sdl2 stb 2>/dev/null))
PROJECT_FLAGS := -std=gnu11 -D_GNU_SOURCE -Wall -Wextra -I. -Iinclude $(LIBRARY_FLAGS)
# Static, for a quick start and so that executables need nothing installed. SDL is loaded when a window is wanted.
RUNTIME_LIBS := -l:libutf8proc.a -l:libjansson.a -l:libstb.a -l:libgif.a
COMPILER_LIBS := -l:libtcc.a $(RUNTIME_LIBS) -lm

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
RUNTIME_SOURCES := $(filter-out runtime/launch/executable.c,$(sort $(shell find runtime -name '*.c')))
COMPILER_SOURCES := $(filter-out compiler/main.c,$(sort $(shell find compiler -name '*.c')))
SHARED_OBJECTS := $(call objects,$(COMPILER_SOURCES) $(RUNTIME_SOURCES))

$(BUILD)/karelc: $(call objects,compiler/main.c) $(SHARED_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBS) -o $@

# The runtime is one object with only its own names global, so it links with -lm alone and clashes with no user's C.
$(BUILD)/libkarel.o: $(call objects,runtime/launch/executable.c $(RUNTIME_SOURCES))
	$(CC) -r -nostdlib $^ $(RUNTIME_LIBS) -o $@
	$(OBJCOPY) --strip-debug --wildcard --keep-global-symbol='karel*' --keep-global-symbol=main $@

$(BUILD)/libkarel.a: $(BUILD)/libkarel.o
	$(AR) rcs $@ $<

# Objects hold machine code whatever CFLAGS says, because any compiler must be able to link libkarel.
$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -fno-lto -Wa,-I$(BUILD) -Wa,-I$(FONTS) -MMD -MP -c $< -o $@

$(BUILD)/%.mo: runtime/messages/%.po
	@mkdir -p $(@D)
	msgfmt --check-format --no-hash $< -o $@

# What the objects embed.
$(call objects,runtime/text/messages.c): $(BUILD)/cs.mo $(BUILD)/es.mo
$(call objects,runtime/view/draw/font.c): $(FONTS)/DejaVuSans.ttf $(FONTS)/DejaVuSansMono.ttf
$(call objects,compiler/backend/headers.c): include/karel.h include/karel_engine.h
$(call objects,compiler/backend/native.c): $(BUILD)/libkarel.o

clean:
	rm -rf $(BUILD)

.PHONY: all clean
.DELETE_ON_ERROR:
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
