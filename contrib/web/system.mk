# How the Makefile builds for a browser. make web brings it here, with the libraries ready in WEB_LIBRARIES.
# Debian's emscripten does not find its own modules.
export NODE_PATH := /usr/share/nodejs
# emcc only links. To compile it would run this, with a quarter of a second more for each file.
EMSCRIPTEN_FLAGS := $(shell emcc --cflags)
override CC := clang-14 $(EMSCRIPTEN_FLAGS)
# The link would only throw it away.
override CFLAGS := $(filter-out -g,$(CFLAGS))
# There is one libtcc, so its names need no hiding.
override OBJCOPY := true
SYSTEM_PACKAGES := web
TIDY_FLAGS := $(addprefix --extra-arg=,$(EMSCRIPTEN_FLAGS))
SYSTEM_FLAGS := -D_GNU_SOURCE -DUTF8PROC_STATIC -msimd128 -isystem$(WEB_LIBRARIES)/include
override LIBZIP := $(abspath $(WEB_LIBRARIES))
# CMake's trials would take a minute to link. Unlinked, they find every function, so those that are missing are named.
LIBZIP_LACKS := _CLOSE _DUP _FDOPEN _FILENO _SETMODE _SNPRINTF _STRDUP _STRICMP _STRTOI64 _STRTOUI64 _UNLINK CLONEFILE \
	EXPLICIT_MEMSET GETPROGNAME SETMODE STRICMP
CMAKE_FLAGS := -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY $(LIBZIP_LACKS:%=-DHAVE_%=OFF) \
	-DZLIB_INCLUDE_DIR=$(LIBZIP)/include -DZLIB_LIBRARY=$(LIBZIP)/lib/libz.a

# A page has no command line, and runs no machine code.
LEFT_OUT := tools/cli/% tools/lsp/% runtime/launch/executable.c compiler/instant.c compiler/generate.c \
	compiler/optimise/% compiler/emit/region.c compiler/emit/stepped.c compiler/c/build.c \
	$(patsubst %,compiler/backend/%.c,embedded in_memory native standalone symbols)
# These have a twin in an os/web/.
LEFT_OUT += runtime/view/window/window.c tools/os/processes.c tools/studio/file_chooser.c
# emscripten keeps files in memory, behind Linux's calls.
BORROWED := runtime/os/linux/files.c tools/os/linux/user.c compiler/os/linux/process.c
# Its iconv lacks CP852, and writes a star for what it cannot convert.
BORROWED += runtime/os/windows/converter.c
override FONTS := $(WEB_LIBRARIES)/fonts
