# How the Makefile builds for Windows. make windows brings it here, with the libraries ready in WINDOWS_LIBRARIES.
TOOLS := x86_64-w64-mingw32-
override CC := $(TOOLS)gcc
override AR := $(TOOLS)ar
override NM := $(TOOLS)nm
override OBJCOPY := $(TOOLS)objcopy
EXE := .exe
SYSTEM_PACKAGES := windows
# The C library hands out Windows' handles as integers.
TIDY_FLAGS := --extra-arg=--target=x86_64-w64-mingw32 --checks=-performance-no-int-to-ptr

# MinGW's printf, unlike that of msvcrt.dll, is C99's and takes the numbered arguments that translations use.
SYSTEM_FLAGS := -D_WIN32_WINNT=0x0A00 -D__USE_MINGW_ANSI_STDIO=1 -DUTF8PROC_STATIC \
	-isystem$(WINDOWS_LIBRARIES)/include -isystem$(WINDOWS_LIBRARIES)/include/SDL2
WINDOW_LIBS := -L$(WINDOWS_LIBRARIES)/lib -l:libSDL2.a
WORKBOOK_LIBS := -l:libxlsxwriter.a -l:libminizip.a
override LIBZIP := $(abspath $(WINDOWS_LIBRARIES))
CMAKE_FLAGS := -DCMAKE_SYSTEM_NAME=Windows -DZLIB_INCLUDE_DIR=$(LIBZIP)/include -DZLIB_LIBRARY=$(LIBZIP)/lib/libz.a
# The stack is as large as on Linux.
SYSTEM_LIBS := -static -Wl,--stack,8388608 \
	-luser32 -lgdi32 -lshell32 -ladvapi32 -limm32 -lole32 -loleaut32 -luuid
# gcc reaches data through these pointers, and the linker keeps one of each name.
SYSTEM_SYMBOLS := .refptr.*

KARELC_RESOURCES := $(BUILD)/obj/karelc.rc.o
EXECUTABLE_RESOURCES := $(BUILD)/obj/executable.rc.o
comma := ,

$(KARELC_RESOURCES): contrib/windows/executable.rc runtime/base/version.h
$(BUILD)/obj/%.rc.o: contrib/windows/%.rc contrib/windows/karelc.ico contrib/windows/karelc.manifest
	@mkdir -p $(@D)
	$(TOOLS)windres -I. -DVERSION_NUMBERS=$(subst .,$(comma),$(VERSION)),0 $< $@
