# libtcc is built from one version of its source, upstream's commit 62c30a4a, with the patches in this folder: the
# packaged one miscompiles right programs. LIBTCC_SOURCE names a copy of that source. Without one, apt fetches it once.
export LIBTCC_SOURCE ?= $(abspath $(BUILD))/sources/source/tcc
LIBTCC_CHECKSUM := 2774fa46f3363fa170e480057469524b8bac74cd616b34563e56bb008c90c181
LIBTCC_PATCHES := $(sort $(wildcard contrib/libtcc/*.patch))
LIBTCC := $(BUILD)/libtcc

%/sources/source/tcc: | name-missing-packages
	@$(MAKE) -s -f contrib/sources.mk LIBRARIES=$*/sources UNPACK=--skip-patches $@ || { \
		echo "libtcc's source could not be fetched. Set LIBTCC_SOURCE to its folder: see docs/install.md." >&2; exit 1; }

$(LIBTCC)/config.h: $(LIBTCC_PATCHES) | $(LIBTCC_SOURCE)
	@echo '$(LIBTCC_CHECKSUM)  $|/tccgen.c' | sha256sum --check --status || { \
		echo "$| is not TinyCC's commit 62c30a4a. Set LIBTCC_SOURCE to that: see docs/install.md." >&2; exit 1; }
	@rm -rf $(@D) && mkdir -p $(@D) && cp -R $|/*.[ch] $|/*.def $|/include $|/lib $(@D) && chmod -R u+w $(@D)
	cat $(LIBTCC_PATCHES) | patch --silent --strip=1 --directory=$(@D)
	@echo "#define TCC_VERSION \"$$(cat $|/VERSION)\"" >$@

# It aims at the system that it is compiled for.
$(BUILD)/obj/libtcc.o: $(LIBTCC)/config.h
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(FOREIGN_FLAGS) -DONE_SOURCE=1 -c $(LIBTCC)/libtcc.c -o $@
	$(OBJCOPY) --wildcard $(patsubst %,--keep-global-symbol='%',tcc_* $(SYSTEM_SYMBOLS)) $@

libtcc-source: | $(LIBTCC_SOURCE)
.PHONY: libtcc-source
