# The libraries that Windows and the browser build alike, from Debian's source packages, into the folder LIBRARIES.
# The system's own libraries.mk sets COMPILE and ARCHIVE, and adds the rest.
include contrib/sources.mk
.DEFAULT_GOAL := all
$(shell mkdir -p $(TOP)/lib $(TOP)/include)

all: $(patsubst %,$(TOP)/lib/lib%.a,utf8proc jansson gif z xlsxwriter) $(TOP)/include/stb_ds.h

# $(call by_hand,ARGUMENTS,HEADERS) builds and installs the rule's source folder, whose own build cannot aim at the system.
by_hand = cd $| && $(COMPILE) $(1) && cp $(2) $(TOP)/include && $(ARCHIVE) rcs $@ *.o

$(TOP)/lib/libutf8proc.a: | $(TOP)/source/utf8proc
	$(call by_hand,-DUTF8PROC_STATIC utf8proc.c,utf8proc.h)

$(TOP)/lib/libgif.a: | $(TOP)/source/giflib
	$(call by_hand,dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c,gif_lib.h)

$(TOP)/include/stb_ds.h: | $(TOP)/source/libstb
	cp $|/stb_*.h $(@D)

$(TOP)/lib/libz.a: | $(TOP)/source/zlib
	$(call by_hand,*.c,zlib.h zconf.h)
