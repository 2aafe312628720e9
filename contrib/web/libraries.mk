# Builds karelc's libraries for a browser from Debian's source packages, each once, into the folder LIBRARIES.
include contrib/libraries.mk

COMPILE := clang-14 $(shell emcc --cflags) -O2 -w -DHAVE_UNISTD_H -c
ARCHIVE := llvm-ar-14

all: $(TOP)/fonts/DejaVuSans.ttf $(TOP)/fonts/DejaVuSansMono.ttf

$(TOP)/lib/libjansson.a: | $(TOP)/source/jansson
	touch $|/src/jansson_private_config.h
	$(call by_hand,-Isrc -Iandroid -DHAVE_STDINT_H src/*.c,src/jansson.h android/jansson_config.h)

MINIZIP := $(TOP)/source/zlib/contrib/minizip
$(TOP)/lib/libxlsxwriter.a: $(TOP)/lib/libz.a | $(TOP)/source/libxlsxwriter
	mkdir -p $(TOP)/include/minizip && cp $(MINIZIP)/*.h $(TOP)/include/minizip
	$(call by_hand,-Iinclude -I$(TOP)/include -DUSE_SYSTEM_MINIZIP -DUSE_NO_MD5 -DUSE_STANDARD_TMPFILE \
		src/*.c $(MINIZIP)/ioapi.c $(MINIZIP)/zip.c,-R include/xlsxwriter)

# Every character stays. karelc uses neither hints nor ligatures, which are a quarter of the download.
$(TOP)/fonts/%:
	mkdir -p $(@D)
	/usr/bin/python3 -m fontTools.subset /usr/share/fonts/truetype/dejavu/$* --unicodes='*' --no-hinting --notdef-outline \
		--layout-features= --drop-tables+=FFTM,GDEF,GPOS,GSUB,MATH,kern --output-file=$@
