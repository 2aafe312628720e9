# make test, make test-windows, make lint, make fuzz and make bench.
PYTHON ?= /usr/bin/python3
PYTEST = $(PYTHON) -B -m pytest -q -n auto $(TESTS) tests
FUZZ_SECONDS ?= 600
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_SOURCES := $(shell find tests -name 'test_*.c' $(FOR_THIS_SYSTEM))
unit = $(patsubst %.c,$(BUILD)/unit/%$(EXE),$(notdir $(1)))
UNITS := $(call unit,$(UNIT_SOURCES))
UNIT_SUPPORT := $(call objects,tests/support/support.c tests/support/os/$(SYSTEM)/heap.c)
ALL_C = $(shell find tools compiler runtime include tests examples -name '*.[ch]' -not -path 'tests/compiler/golden/*')
WINDOWS_C = $(shell find tools compiler runtime tests -path '*/os/windows/*.c')
tidy = printf '%s\n' $(1) | xargs -P $(shell nproc) -I{} clang-tidy --quiet $(TIDY_FLAGS) {} -- $(PROJECT_FLAGS)

$(foreach source,$(UNIT_SOURCES),$(eval $(call unit,$(source)): $(call objects,$(source))))
$(UNITS): $(UNIT_SUPPORT) $(COMMON_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBS) -lcmocka -o $@

$(BUILD)/fuzzer: $(call objects,$(wildcard tests/fuzz/*.c) tests/support/support.c) $(COMMON_OBJECTS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(COMPILER_LIBS) -o $@

$(BUILD)/restart $(BUILD)/frame: $(BUILD)/%: $(BUILD)/obj/tests/bench/%.o $(UNIT_SUPPORT) $(COMMON_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBS) -o $@

$(BUILD)/keystroke: $(BUILD)/obj/tests/bench/keystroke.o $(COMMON_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBS) -o $@

$(BUILD)/yardstick: tests/bench/yardstick.c
	$(CC) -O2 $< -o $@

units: $(BUILD)/karelc$(EXE) $(UNITS)

sanitized:
	@$(MAKE) $(PARALLEL) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)' units

fuzzer:
	@$(MAKE) $(PARALLEL) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer

test:
	@sh contrib/packages.sh install build test fuzz
	@$(MAKE) $(PARALLEL) all units $(BUILD)/karelc.pot
	@$(MAKE) sanitized
	@$(MAKE) fuzzer
	@BUILD=$(BUILD) $(PYTEST)

test-windows: windows
	@sh contrib/packages.sh install wine
	@$(MAKE) $(FOR_WINDOWS) units
	@SYSTEM=windows BUILD=$(BUILD)/windows $(PYTEST)

lint:
	@sh contrib/packages.sh install build test lint
	@$(MAKE) $(LIBTCC)/config.h
	clang-format --dry-run --Werror $(ALL_C)
	$(call tidy,$(filter-out $(WINDOWS_C),$(filter %.c,$(ALL_C))))
	$(PYTHON) -m black --quiet --diff --check --line-length 120 tests
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy tests

lint-windows: windows-libraries
	@sh contrib/packages.sh install lint
	@$(MAKE) $(FOR_WINDOWS) tidy-windows

tidy-windows: $(LIBTCC)/config.h
	$(call tidy,$(WINDOWS_C))

fuzz:
	@sh contrib/packages.sh install build fuzz bench
	@$(MAKE) fuzzer
	BUILD=$(BUILD) PYTHONPATH=tests/support $(PYTHON) -B tests/fuzz/fuzzing.py $(FUZZ_SECONDS)

bench: $(filter windows,$(PARTS))
	@sh contrib/packages.sh install build bench $(if $(filter windows,$(PARTS)),wine)
	@$(MAKE) -s $(PARALLEL) all $(BUILD)/yardstick $(BUILD)/restart $(BUILD)/frame $(BUILD)/keystroke
	@BUILD=$(BUILD) PYTHONPATH=tests/support $(PYTHON) -B tests/bench/bench.py $(PARTS)

.PHONY: units sanitized fuzzer test test-windows lint lint-windows tidy-windows fuzz bench
