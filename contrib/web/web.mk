# make web. It leaves the site in build/web and the single file beside it, and works in build/wasm.
WEB_LIBRARIES ?= $(BUILD)/wasm/libraries
FOR_WEB = $(PARALLEL) SYSTEM=web BUILD=$(BUILD)/wasm WEB_LIBRARIES=$(WEB_LIBRARIES) SITE=$(BUILD)/web

web-libraries:
	@sh contrib/packages.sh install web
	@$(MAKE) -s $(PARALLEL) -f contrib/web/libraries.mk LIBRARIES=$(WEB_LIBRARIES)

web: web-libraries libzip-source
	@$(MAKE) $(FOR_WEB) site

ifeq ($(SYSTEM),web)
WEB_OBJECTS := $(filter-out %/libtcc.o,$(COMMON_OBJECTS))
WEB_LIBS := -L$(WEB_LIBRARIES)/lib -lxlsxwriter -lzip -lz -lutf8proc -ljansson -lgif
# A fast link, for working on the page.
WEB_LINK ?= -O2

# emscripten takes FROM_PAGE's functions for undefined ones. Any other would be named in the glue as missing.
$(BUILD)/glue.js: $(WEB_OBJECTS)
	emcc $(WEB_LINK) --no-entry -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB -sENVIRONMENT=web,worker \
		-sMODULARIZE -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS -sWASM_BIGINT \
		-sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 $^ $(WEB_LIBS) -o $@
	@! grep -o 'missing function: [A-Za-z0-9_]*' $@ | grep -v ': page_'

site: $(BUILD)/glue.js
	@mkdir -p $(SITE)
	NODE_PATH=$(BUILD) esbuild contrib/web/page/main.ts --bundle --log-level=warning --target=es2020 --outfile=$(SITE)/karelc.js
	cp $(BUILD)/glue.wasm $(SITE)/karelc.wasm
	cp contrib/web/index.html $(SITE)
endif

.PHONY: web-libraries web site
