# make web. It leaves the site in build/web and the single file beside it, and works in build/wasm.
WEB_LIBRARIES ?= $(BUILD)/wasm/libraries
FOR_WEB = $(PARALLEL) SYSTEM=web BUILD=$(BUILD)/wasm WEB_LIBRARIES=$(WEB_LIBRARIES) OUT=$(BUILD)
PORT ?= 8000

web-libraries:
	@sh contrib/packages.sh install web
	@$(MAKE) -s $(PARALLEL) -f contrib/web/libraries.mk LIBRARIES=$(WEB_LIBRARIES)

web: web-libraries libzip-source
	@$(MAKE) $(FOR_WEB) $(BUILD)/web/index.html $(BUILD)/karelc.html $(BUILD)/web/source

web-demo: web
	@echo "Open http://localhost:$(PORT)/ in a browser. Ctrl-C ends this."
	@$(PYTHON) -m http.server --bind 127.0.0.1 --directory $(BUILD)/web $(PORT) || [ $$? = 130 ]

.PHONY: web-libraries web web-demo

ifeq ($(SYSTEM),web)
WEB_OBJECTS := $(filter-out %/libtcc.o,$(COMMON_OBJECTS))
PACK = $(PYTHON) -B contrib/web/pack.py
# -O0 links five times as fast.
WEB_LINK ?= -O2
LINK_GLUE = emcc $(WEB_LINK) --no-entry -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB -sMODULARIZE \
	-sENVIRONMENT=web,worker -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS -sWASM_BIGINT \
	-sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
	$^ -L$(WEB_LIBRARIES)/lib -lxlsxwriter -lzip -lz -lutf8proc -ljansson -lgif -o $@
BUNDLE = NODE_PATH=$(@D) esbuild --bundle --minify --target=es2020 --log-level=warning --outfile=$@

# tools/os/web/apart.c stops a libtcc that hangs.
$(call objects,tools/box/generator.c): PROJECT_FLAGS += -fsanitize-coverage=trace-pc

$(call objects,runtime/os/web/code_page.c): $(BUILD)/code_pages.bin
$(BUILD)/code_pages.bin: contrib/web/pack.py
	@mkdir -p $(@D)
	$(PACK) code-pages $@

# emscripten takes FROM_PAGE's functions for undefined ones, so the others are looked for here.
$(BUILD)/glue.js: $(WEB_OBJECTS)
	$(LINK_GLUE)
	@! grep -o 'missing function: [A-Za-z0-9_]*' $@ | grep -v ': page_'

.PRECIOUS: %/worker.txt
%/worker.txt: %/glue.js $(wildcard contrib/web/page/*.ts)
	$(BUNDLE) contrib/web/page/worker.ts

%/main.js: %/worker.txt
	$(BUNDLE) contrib/web/page/main.ts

$(BUILD)/offline.js: contrib/web/offline/offline.ts
	$(BUNDLE) $<

NOTICES = LICENSE $(LIBTCC_SOURCE)/COPYING /usr/share/emscripten/system/lib/libc/musl/COPYRIGHT $(LIBZIP_SOURCE)/LICENSE \
	$(patsubst %,$(WEB_LIBRARIES)/source/%/debian/copyright,utf8proc jansson giflib libstb zlib libxlsxwriter) \
	/usr/share/doc/fonts-dejavu-core/copyright

# Debian's file for emscripten goes on, for 120 kB, about parts that the page does not hold.
$(BUILD)/licences.txt: contrib/web/licences.txt | $(LIBTCC)/config.h
	for notice in $< $(NOTICES); do cat $$notice; printf '\n========\n\n'; done >$@
	awk -v RS= -v ORS='\n\n' '/^Files:\n \*\n/ || /^License: Expat\n/' /usr/share/doc/emscripten/copyright >>$@

PAGE_PARTS := $(addprefix $(BUILD)/,main.js offline.js licences.txt) contrib/web/index.html contrib/web/pack.py

$(OUT)/web/index.html: $(PAGE_PARTS)
	$(PACK) site $(BUILD) $(@D)

$(OUT)/karelc.html: $(PAGE_PARTS)
	$(PACK) single $(BUILD) $@

$(OUT)/web/source: $(BUILD)/main.js
	rm -rf $@ && mkdir -p $@ && XZ_OPT=-0 sh contrib/source.sh $@ $(VERSION)

# For tests: the page's own objects, with the command line in front of them.
$(BUILD)/commands/glue.js: override WEB_LINK := -O0
$(BUILD)/commands/glue.js: $(WEB_OBJECTS) $(call objects,tests/support/os/web/command.c $(addprefix tools/cli/,run.c check.c world.c))
	@mkdir -p $(@D)
	$(LINK_GLUE)

$(BUILD)/commands/index.html: $(BUILD)/commands/main.js $(PAGE_PARTS)
	cp $(BUILD)/licences.txt $(@D)
	$(PACK) single $(@D) $@
endif
