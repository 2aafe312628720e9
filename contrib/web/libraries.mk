# Builds karelc's libraries for a browser from Debian's source packages, each once, into the folder LIBRARIES.
include contrib/sources.mk
.DEFAULT_GOAL := all
$(shell mkdir -p $(TOP)/lib $(TOP)/include)

COMPILE := clang-14 $(shell emcc --cflags) -O2 -w -c

all: $(patsubst %,$(TOP)/lib/lib%.a,utf8proc jansson gif z xlsxwriter) $(TOP)/include/stb_ds.h \
	$(TOP)/fonts/DejaVuSans.ttf $(TOP)/fonts/DejaVuSansMono.ttf

by_hand = cd $| && $(COMPILE) $(1) && cp $(2) $(TOP)/include && llvm-ar-14 rcs $@ *.o

$(TOP)/lib/libjansson.a: | $(TOP)/source/jansson
	touch $|/src/jansson_private_config.h
	$(call by_hand,-Isrc -Iandroid -DHAVE_STDINT_H src/*.c,src/jansson.h android/jansson_config.h)

$(TOP)/lib/libutf8proc.a: | $(TOP)/source/utf8proc
	$(call by_hand,-DUTF8PROC_STATIC utf8proc.c,utf8proc.h)

$(TOP)/lib/libgif.a: | $(TOP)/source/giflib
	$(call by_hand,dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c,gif_lib.h)

$(TOP)/include/stb_ds.h: | $(TOP)/source/libstb
	cp $|/stb_*.h $(@D)

$(TOP)/lib/libz.a: | $(TOP)/source/zlib
	$(call by_hand,-DHAVE_UNISTD_H *.c,zlib.h zconf.h)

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
