# Builds karelc's libraries for Windows from Debian's source packages, each once, into the folder LIBRARIES.
include contrib/libraries.mk

TARGET := x86_64-w64-mingw32
COMPILE := $(TARGET)-gcc -O2 -w -c
ARCHIVE := $(TARGET)-ar

all: $(patsubst %,$(TOP)/lib/lib%.a,SDL2 minizip cmocka)

# $(call cmake,OPTIONS) builds and installs the rule's source folder.
cmake = cmake -S $| -B $|/windows -G Ninja --log-level=WARNING -Wno-dev -DCMAKE_SYSTEM_NAME=Windows \
	-DCMAKE_C_COMPILER=$(TARGET)-gcc \
	-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O2 -w -DNDEBUG' -DCMAKE_INSTALL_PREFIX=$(TOP) \
	-DCMAKE_INSTALL_MESSAGE=NEVER $(1) && cmake --build $|/windows --target install

# karelc draws every pixel itself, and wants only a window, keys and a mouse.
SDL_UNUSED := SHARED TEST AUDIO JOYSTICK HAPTIC HIDAPI SENSOR POWER RENDER DIRECTX OPENGL OPENGLES VULKAN
$(TOP)/lib/libSDL2.a: | $(TOP)/source/libsdl2
	$(call cmake,$(SDL_UNUSED:%=-DSDL_%=OFF) -DCMAKE_CXX_COMPILER=$(TARGET)-g++)

$(TOP)/lib/libjansson.a: | $(TOP)/source/jansson
	$(call cmake,-DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON)

$(TOP)/lib/libminizip.a: $(TOP)/lib/libz.a
	mkdir -p $(TOP)/include/minizip
	cd $(TOP)/source/zlib/contrib/minizip && $(COMPILE) -I../.. ioapi.c zip.c unzip.c && \
		cp ioapi.h zip.h unzip.h $(TOP)/include/minizip && $(TARGET)-ar rcs $@ *.o

# Its minizip is the one above, which lacks only the part that opens files. tools/os/windows/xlsx.c has its tmpfile.
MINIZIP := $(TOP)/source/zlib/contrib/minizip
$(TOP)/lib/libxlsxwriter.a: $(TOP)/lib/libminizip.a | $(TOP)/source/libxlsxwriter
	$(call by_hand,-Iinclude -I$(TOP)/include -I$(MINIZIP)/.. -DUSE_SYSTEM_MINIZIP -DUSE_NO_MD5 -DUSE_STANDARD_TMPFILE \
		-Dtmpfile=xlsx_temporary_file src/*.c $(MINIZIP)/iowin32.c,-R include/xlsxwriter)

$(TOP)/lib/libcmocka.a: | $(TOP)/source/cmocka
	$(call by_hand,-Iinclude -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_MALLOC_H src/cmocka.c,include/cmocka.h)
