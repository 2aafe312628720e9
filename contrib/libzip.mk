# libzip is packaged only as a shared library, so it is built from its source, into the folder LIBZIP.
# LIBZIP_SOURCE names a copy of that source, of release 1.7 or later. Without one, apt fetches it once.
export LIBZIP_SOURCE ?= $(abspath $(BUILD))/sources/source/libzip
export LIBZIP ?= $(abspath $(BUILD))/libzip
LIBZIP_UNUSED := $(addprefix ENABLE_,COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA ZSTD) \
	$(addprefix BUILD_,SHARED_LIBS TOOLS REGRESS OSSFUZZ EXAMPLES DOC)

# It waits for libtcc's, since apt fetches one thing at a time.
%/sources/source/libzip: | $(LIBTCC_SOURCE) name-missing-packages
	@$(MAKE) -s -f contrib/sources.mk LIBRARIES=$*/sources $@ || { \
		echo "libzip's source could not be fetched. Set LIBZIP_SOURCE to its folder: see docs/install.md." >&2; exit 1; }

# arc4random would make karelc need glibc 2.36.
$(LIBZIP)/lib/libzip.a: | $(LIBZIP_SOURCE)
	CC='$(CC)' CFLAGS='$(CPPFLAGS) $(FOREIGN_FLAGS)' cmake -S $| -B $(LIBZIP)/libzip-build --log-level=ERROR -Wno-dev \
		--no-warn-unused-cli $(LIBZIP_UNUSED:%=-D%=OFF) -DCMAKE_INSTALL_PREFIX=$(LIBZIP) -DCMAKE_INSTALL_LIBDIR=lib \
		-DCMAKE_INSTALL_MESSAGE=NEVER -DCMAKE_RULE_MESSAGES=OFF -DHAVE_ARC4RANDOM=OFF $(CMAKE_FLAGS) >/dev/null
	+cmake --build $(LIBZIP)/libzip-build --target install >/dev/null
	rm -r $(LIBZIP)/libzip-build

$(BUILD)/obj/tools/school/archive/zip.o: $(LIBZIP)/lib/libzip.a

libzip: $(LIBZIP)/lib/libzip.a
libzip-source: | $(LIBZIP_SOURCE)
.PHONY: libzip libzip-source
