# make builds build/karelc. The other targets are listed in docs/development.md.
BUILD ?= build
CFLAGS ?= -O2 -g
FONT_FILES := DejaVuSans.ttf DejaVuSansMono.ttf
# The folders that hold them. Each distribution has its own, and some have two.
FONTS ?= $(sort $(dir $(wildcard $(foreach font,$(FONT_FILES),/usr/share/fonts/*/$(font) /usr/share/fonts/*/*/$(font)))))
SYSTEM ?= linux
VERSION := $(shell sed -n 's/.*KARELC_VERSION "\(.*\)"/\1/p' runtime/base/version.h)

.DEFAULT_GOAL := all
include contrib/$(SYSTEM)/system.mk contrib/libtcc/libtcc.mk contrib/libzip.mk

all: $(BUILD)/karelc$(EXE) $(BUILD)/libkarel.a

PROJECT_FLAGS := -std=gnu11 -Wall -Wextra -I. -Iinclude -isystem $(LIBTCC) -isystem $(LIBZIP)/include $(SYSTEM_FLAGS)
# For libraries that are built from source. Their warnings are not ours to mend.
FOREIGN_FLAGS = $(filter-out -fsanitize% -Werror%,$(CFLAGS)) -fno-lto -w
# Static, for a quick start and so that executables need nothing installed.
RUNTIME_LIBS := -l:libutf8proc.a -l:libjansson.a -l:libgif.a $(WINDOW_LIBS)
ZLIB ?= -l:libz.a
COMPILER_LIBS := $(WORKBOOK_LIBS) $(LIBZIP)/lib/libzip.a $(ZLIB) $(RUNTIME_LIBS) $(SYSTEM_LIBS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
FOR_THIS_SYSTEM := \( -path '*/os/$(SYSTEM)/*' -o ! -path '*/os/*/*' \)
FOUND := $(shell find tools compiler runtime -name '*.c' ! -name template.c $(FOR_THIS_SYSTEM))
SOURCES := $(sort $(filter-out $(LEFT_OUT),$(FOUND)) $(BORROWED))
RUNTIME_STB := $(BUILD)/obj/stb_truetype.o $(BUILD)/obj/stb_image_write.o
COMMON_OBJECTS := $(call objects,$(filter-out tools/cli/main.c runtime/launch/executable.c,$(SOURCES))) \
	$(RUNTIME_STB) $(BUILD)/obj/stb_ds.o $(BUILD)/obj/libtcc.o

$(BUILD)/karelc$(EXE): $(call objects,tools/cli/main.c) $(COMMON_OBJECTS) $(KARELC_RESOURCES)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBS) -o $@

# The runtime is one object with only its own names global, so it needs only SYSTEM_LIBS and clashes with no user's C.
$(BUILD)/libkarel.o: $(call objects,$(filter runtime/%,$(SOURCES))) $(RUNTIME_STB) $(EXECUTABLE_RESOURCES)
	$(CC) -r -nostdlib $(filter -L%,$(LDFLAGS)) $^ $(RUNTIME_LIBS) -o $@
	$(OBJCOPY) --strip-debug --wildcard $(patsubst %,--keep-global-symbol='%',karel* main $(SYSTEM_SYMBOLS)) $@

$(BUILD)/libkarel.a: $(BUILD)/libkarel.o
	$(AR) rcs $@ $<

# Objects hold machine code whatever CFLAGS says, because any compiler must be able to link libkarel.
$(BUILD)/obj/%.o: %.c | $(LIBTCC)/config.h name-missing-packages
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -fno-lto -Wa,-I$(BUILD) $(FONTS:%=-Wa,-I%) -MMD -MP -c $< -o $@

# stb comes as headers alone, each of which holds its code behind a macro.
$(BUILD)/obj/stb_%.o: | name-missing-packages
	@mkdir -p $(@D)
	$(CC) $(SYSTEM_FLAGS) $(CPPFLAGS) $(FOREIGN_FLAGS) \
		-DSTB_$(shell echo $* | tr a-z A-Z)_IMPLEMENTATION -include stb_$*.h -x c -c /dev/null -o $@

$(BUILD)/%.mo: runtime/messages/%.po | name-missing-packages
	@mkdir -p $(@D)
	msgfmt --check --no-hash $< -o $@

# What the objects embed.
$(call objects,runtime/text/messages.c): $(BUILD)/cs.mo $(BUILD)/es.mo
$(call objects,runtime/view/kit/font.c): $(wildcard $(foreach font,$(FONT_FILES),$(FONTS:%=%/$(font))))
$(call objects,tools/school/report/html.c): tools/school/report/style.css
include compiler/backend/backend.mk tools/box/box.mk tools/school/exercise/exercise.mk

# For the targets that set everything up themselves.
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

name-missing-packages:
	@sh contrib/packages.sh check $(SYSTEM_PACKAGES)

demo:
	@sh contrib/packages.sh install build
	@$(MAKE) $(PARALLEL) all
	$(BUILD)/karelc examples/maze.karel examples/maze.txt --speed 10 || [ $$? = 130 ]

pictures: $(BUILD)/karelc
	$< examples/stairs.karel examples/stairs.txt --gif docs/stairs.gif
	BUILD=$(BUILD) $(PYTHON) -B tests/support/picture_of_studio.py docs/studio.png

# Adds new messages to the catalogues, for translating.
$(BUILD)/karelc.pot: $(sort $(shell find tools compiler runtime -name '*.c')) runtime/base/commands.h
	@mkdir -p $(@D)
	@xgettext --from-code=UTF-8 --no-location --sort-output -k_ -kN_ -kP_:1,2 $^ -o $@

messages: $(BUILD)/karelc.pot
	for catalogue in runtime/messages/*.po; do msgmerge --update --sort-output --backup=none $$catalogue $<; done

clean:
	rm -rf $(BUILD)

include contrib/install.mk contrib/windows/windows.mk contrib/web/web.mk tests/tests.mk

.PHONY: all name-missing-packages demo pictures messages clean
.DELETE_ON_ERROR:
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
