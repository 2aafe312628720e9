# The checks. docs/development.md says what each is for.
PYTHON ?= /usr/bin/python3
PYTEST = $(PYTHON) -B -m pytest -q -n auto $(TESTS)
FUZZ_SECONDS ?= 600
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

# What the tests run, beside karelc. Each tests/**/test_NAME.c becomes unit/test_NAME.
UNIT_SOURCES := $(shell find tests -name 'test_*.c' $(FOR_THIS_SYSTEM))
unit = $(patsubst %.c,$(BUILD)/unit/%$(EXE),$(notdir $(1)))
UNITS := $(call unit,$(UNIT_SOURCES))
UNIT_SUPPORT := $(call objects,tests/support/support.c tests/support/os/$(SYSTEM)/heap.c)
BENCHMARKS := $(addprefix $(BUILD)/,restart repair frame keystroke)

$(foreach source,$(UNIT_SOURCES),$(eval $(call unit,$(source)): $(call objects,$(source))))
$(UNITS): $(call objects,tests/support/main.c) $(UNIT_SUPPORT) $(COMMON_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBS) -lcmocka -o $@

$(BUILD)/fuzzer: $(call objects,$(wildcard tests/fuzz/*.c) tests/support/support.c) $(COMMON_OBJECTS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(COMPILER_LIBS) -o $@

$(BENCHMARKS): $(BUILD)/%: $(BUILD)/obj/tests/bench/%.o $(UNIT_SUPPORT) $(COMMON_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBS) -o $@

$(BUILD)/yardstick: tests/bench/yardstick.c
	$(CC) -O2 $< -o $@

units: $(BUILD)/karelc$(EXE) $(UNITS)

# One build serves for clang's warnings, the sanitizers and a moment of fuzzing. It counts edges for the fuzzer, but does
# not trace comparisons, which would halve the speed of every test.
sanitized: libzip
	@$(MAKE) $(PARALLEL) BUILD=$(BUILD)/sanitize CC=clang units $(BUILD)/sanitize/fuzzer \
		CFLAGS='-O1 -gline-tables-only $(filter -Werror,$(CFLAGS)) $(SANITIZERS) -fsanitize-coverage=inline-8bit-counters,pc-table'

test:
	@sh contrib/packages.sh install build test
	@$(MAKE) $(PARALLEL) all units $(BUILD)/karelc.pot
	@$(MAKE) sanitized
	@BUILD=$(BUILD) $(PYTEST) tests

test-windows: windows
	@sh contrib/packages.sh install wine
	@$(MAKE) $(FOR_WINDOWS) units
	@SYSTEM=windows BUILD=$(BUILD)/windows $(PYTEST) tests

test-web: web
	@sh contrib/packages.sh install build browser
	@$(MAKE) $(PARALLEL) all
	@$(MAKE) $(FOR_WEB) $(BUILD)/wasm/commands/index.html
	@BUILD=$(BUILD) $(PYTEST) tests/web

# These three hold C that is wrong on purpose, or is not ours to lay out.
ALL_C = $(shell find tools compiler runtime include tests examples -name '*.[ch]' ! -path '*/golden/*' ! -path '*/faults/*' \
	! -path '*/missing-pieces/start*')
WEB_C = $(shell find tools compiler runtime tests -path '*/os/web/*.c')
WINDOWS_C = $(shell find tools compiler runtime tests -path '*/os/windows/*.c')
# How many states of a function the analyser visits. Clang's own limit takes four times as long, and is left to a release.
ANALYSED_STATES ?= 20000
# The largest first, so that the cores finish together.
tidy = ls -S $(1) | xargs -P $(shell nproc) -I{} clang-tidy --quiet $(TIDY_FLAGS) {} -- $(PROJECT_FLAGS) -fno-caret-diagnostics \
	-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSED_STATES)

lint:
	@sh contrib/packages.sh install build test lint
	@$(MAKE) $(PARALLEL) $(LIBTCC)/config.h libzip
	clang-format --dry-run --Werror $(ALL_C)
	$(PYTHON) -m black --quiet --diff --check --line-length 120 tests contrib
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy tests contrib
	@$(call tidy,$(filter-out $(WINDOWS_C) $(WEB_C),$(filter %.c,$(ALL_C))))

lint-windows: windows-libraries
	@sh contrib/packages.sh install lint
	@$(MAKE) $(FOR_WINDOWS) tidy-windows

BIOME = $(BUILD)/biome/node_modules/.bin/biome
$(BIOME): $(addprefix contrib/web/,package.json package-lock.json)
	@command -v npm >/dev/null || sh contrib/packages.sh install vscode
	@mkdir -p $(BUILD)/biome && cp $^ contrib/vscode/.npmrc $(BUILD)/biome
	cd $(BUILD)/biome && npm ci --loglevel=error
	@touch $@

lint-web: web-libraries $(BIOME)
	@sh contrib/packages.sh install lint
	@$(MAKE) $(FOR_WEB) tidy-web
	tsc --project contrib/web/page && tsc --project contrib/web/offline
	cd contrib/web && $(abspath $(BIOME)) ci --colors=off --error-on-warnings

tidy-windows: $(LIBTCC)/config.h
	@$(call tidy,$(WINDOWS_C))

tidy-web: $(LIBTCC)/config.h libzip
	@$(call tidy,$(WEB_C))

# VS Code for a browser, and Firefox's driver. Debian has neither.
FROM_CONDA := code-server geckodriver
$(FROM_CONDA:%=$(BUILD)/%):
	micromamba create --yes --quiet --prefix $(abspath $@) --override-channels --channel conda-forge $(@F)

release-check: $(foreach program,$(FROM_CONDA),$(if $(shell command -v $(program)),,$(BUILD)/$(program)))
	@sh contrib/packages.sh install release
	@$(MAKE) lint lint-windows lint-web vsix ANALYSED_STATES=225000
	@PATH="$$PATH:$(abspath $(BUILD))/code-server/bin:$(abspath $(BUILD))/geckodriver/bin" \
		$(MAKE) test test-web test-windows TESTS=--release
	bash .ci/install

fuzz:
	@sh contrib/packages.sh install build test
	@$(MAKE) $(PARALLEL) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer
	BUILD=$(BUILD) PYTHONPATH=tests/support $(PYTHON) -B tests/fuzz/fuzzing.py $(FUZZ_SECONDS) $(KINDS)

bench: $(filter windows web,$(or $(PARTS),web))
	@sh contrib/packages.sh install build bench browser $(if $(filter windows,$(PARTS)),wine)
	@$(MAKE) -s $(PARALLEL) all $(BUILD)/yardstick $(BENCHMARKS)
	@BUILD=$(BUILD) PYTHONPATH=tests/support $(PYTHON) -B tests/bench/bench.py $(PARTS)

.PHONY: units sanitized test test-windows test-web lint lint-windows lint-web tidy-windows tidy-web release-check fuzz bench
