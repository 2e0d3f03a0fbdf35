# The targets for developers: test, test-firefox, sanitize, lint, cross, fuzz and bench.

.PHONY: test test-units test-commands test-page test-firefox sanitize lint cross fuzz bench

CHECK := build/check
TEST_FLAGS = -Itests $$(cat $(CHECK)/cflags)
UNIT_SOURCES := $(filter-out tests/tools/% tests/bench/%,$(wildcard tests/*.c tests/*/*.c))
UNIT_OBJECTS := $(call objects,$(UNIT_SOURCES))
TOOLS := $(BUILD)/in-terminal $(BUILD)/non-blocking $(BUILD)/cgreport-failing $(BUILD)/generate

# Nearly all of the time goes to the compiler, so use every processor unless told otherwise.
JOBS = $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
COUNTS := $(BUILD)/counts
test:
	@rm -rf $(COUNTS) && mkdir -p $(COUNTS)
	@$(MAKE) --no-print-directory -k $(JOBS) test-units test-commands test-page; \
	    status=$$?; tests/tools/sum-up $(COUNTS); exit $$status

$(COUNTS):
	@mkdir -p $@

test-units: $(BUILD)/units | $(COUNTS)
	$(BUILD)/units $(COUNTS)/unit

test-commands: $(PROGRAM) $(TOOLS) $(BUILD)/libcgreport.a | $(COUNTS)
	CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' tests/cli/run $(PROGRAM) $(BUILD)

# It takes Node.js and Chromium. Without them it is skipped, except in CI.
test-page: $(PROGRAM) | $(COUNTS)
	CGREPORT=$(abspath $(PROGRAM)) tests/web/in-browser \
	    --test-reporter=dot --test-reporter-destination=stdout \
	    --test-reporter=tap --test-reporter-destination=$(COUNTS)/browser --test tests/web/*.test.js

test-firefox:
	WEB_BROWSER=firefox $(MAKE) --no-print-directory test-page

$(CHECK)/libs:
	CC='$(CC)' tests/tools/find-check $(CHECK)

$(UNIT_OBJECTS): EXTRA_FLAGS = $(TEST_FLAGS) -O0
$(UNIT_OBJECTS): $(CHECK)/libs

$(BUILD)/units: $(UNIT_OBJECTS) $(call objects,$(CORE_SOURCES) $(REPORT_SOURCES) $(API_SOURCES)) \
    $(PAGE_OBJECT)
	$(call step,link,$@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $$(cat $(CHECK)/libs) $(LDLIBS)

$(BUILD)/in-terminal: $(call objects,tests/tools/in-terminal.c)
$(BUILD)/non-blocking: $(call objects,tests/tools/non-blocking.c)
$(BUILD)/generate: $(call objects,tests/bench/generate.c)
$(BUILD)/bench: $(call objects,tests/bench/bench.c)
$(BUILD)/bench-browse: $(call objects,tests/bench/browse.c)
$(BUILD)/in-terminal $(BUILD)/non-blocking $(BUILD)/generate $(BUILD)/bench $(BUILD)/bench-browse:
	$(call step,link,$@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/cgreport-failing: $(PROGRAM_OBJECTS) $(call objects,tests/tools/failing-malloc.c)
	$(call step,link,$@)$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc -pthread -o $@ $^ $(LDLIBS)

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
# The second build also takes the paths for compilers that have no builtin functions. The third is
# for what only Clang detects, such as arithmetic on a null pointer; its traps need no runtime.
sanitize:
	$(MAKE) test BUILD=build/sanitize PROGRAM=build/sanitize/cgreport CFLAGS='$(SANITIZE)'
	$(MAKE) test BUILD=build/plain PROGRAM=build/plain/cgreport \
	    CFLAGS='-O1 -g -fsanitize=thread -DCGREPORT_PLAIN_C'
	$(MAKE) test BUILD=build/traps PROGRAM=build/traps/cgreport CC=clang \
	    CFLAGS='-O1 -g -fsanitize=undefined -fsanitize-trap=undefined'

# Compiles and links the program for other systems, where nothing runs it.
CROSS_TARGETS := aarch64-macos x86_64-freebsd
cross:
	for target in $(CROSS_TARGETS); do \
	    $(MAKE) -s $(JOBS) CC="zig cc -target $$target" CFLAGS='-O1 -Werror' BUILD=build/$$target \
	        PROGRAM=build/$$target/cgreport || exit; \
	done

FUZZ_SECONDS ?= 600
build/fuzz/target: tests/fuzz/target.c tests/questions.c $(CORE_SOURCES) $(REPORT_SOURCES) $(BUILD)/page.c \
    $(wildcard src/*/*.h src/*/*/*.h)
	@mkdir -p $(@D)/corpus
	clang $(LANGUAGE) -Itests $(SANITIZE) -fsanitize=fuzzer -o $@ $(filter %.c,$^)

fuzz: build/fuzz/target
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=10 -dict=tests/fuzz/dictionary \
	    -artifact_prefix=build/fuzz/ build/fuzz/corpus $(addprefix testdata/,reported made faults formats)

GENERATED := $(addprefix $(BUILD)/inputs/,xdebug.out instructions.out callgrind.out deep.out lattice.out)
FILES ?= $(GENERATED) $(addprefix $(BUILD)/inputs/,suite c.run c++.run)
$(BUILD)/inputs/%.out: $(BUILD)/generate
	@mkdir -p $(@D)
	$< $* >$@

# 500 pairs, of which the last is the largest. Each change has a function more.
$(BUILD)/inputs/suite: $(BUILD)/generate
	mkdir -p $@/base $@/change
	for i in $$(seq 500); do \
	    $< callgrind $$((100 + i)) >$@/base/$$i.out && $< callgrind $$((101 + i)) >$@/change/$$i.out || exit; \
	done
	touch $@

# Recordings of a C program and of a C++ program, for --inlines.
$(BUILD)/inputs/c.run: $(PROGRAM) $(BUILD)/inputs/callgrind.out
	$(abspath $(PROGRAM)) --save=$@ --quiet --limit=1 --run $(abspath $(PROGRAM)) --tree $(word 2,$^)

$(BUILD)/inputs/c++.run: $(PROGRAM) testdata/sources/words.cc
	@mkdir -p $(@D)
	$(CXX) -O2 -gdwarf-4 -o $(BUILD)/words $(word 2,$^)
	$(abspath $(PROGRAM)) --save=$@ --quiet --limit=1 --run $(BUILD)/words

bench: $(PROGRAM) $(BUILD)/bench $(BUILD)/bench-browse $(BUILD)/generate $(FILES)
	$(BUILD)/bench $(abspath $(PROGRAM)) $(FILES)
	$(BUILD)/bench-browse $(abspath $(PROGRAM)) $(FILES)
	tests/bench/growth $(abspath $(PROGRAM) $(BUILD))
	tests/bench/recording $(abspath $(PROGRAM) $(BUILD)/generate)
	CGREPORT=$(abspath $(PROGRAM)) tests/web/in-browser tests/bench/page.js $(FILES)

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
TEST_SOURCES := $(wildcard tests/*.c tests/*/*.c)
SCRIPTS := .ci/run src/cli/cgreport.bash tests/cli/run tests/tools/find-check tests/tools/check-layers \
    tests/tools/sum-up tests/bench/growth tests/bench/recording tests/web/install \
    tests/web/in-browser $(wildcard tests/cli/*.sh)
TEST_SCRIPTS := $(wildcard tests/*/*.js)
NODE_TOOL := NODE_PATH=build/node/node_modules build/node/node_modules/.bin
STRICT := -O2 -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
    -Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wvla -Wundef
TIDY := $(addprefix tidy/,$(SOURCES) $(TEST_SOURCES))

lint:
	clang-format --dry-run --Werror $(SOURCES) $(TEST_SOURCES) \
	    $(wildcard include/*/*.h src/*/*.h src/*/*/*.h tests/*.h tests/*/*.h)
	shellcheck $(SCRIPTS)
	! mandoc -T lint man/*.[1-9] 2>&1 | grep -v -e 'referenced manual not found' -e mandoc.db
	mandoc -T lint -W warning man/*.[1-9]
	tests/web/install
	$(NODE_TOOL)/prettier --config tests/web/package.json --check $(WEB_STYLES) $(WEB_SCRIPTS) $(TEST_SCRIPTS)
	$(NODE_TOOL)/tsc --project tests/web
	$(NODE_TOOL)/eslint --config tests/web/eslint.config.js $(WEB_SCRIPTS) $(TEST_SCRIPTS)
	for cc in gcc clang; do \
	    $(MAKE) -s $(JOBS) CC=$$cc CFLAGS='$(STRICT)' BUILD=build/$$cc PROGRAM=build/$$cc/cgreport \
	        all build/$$cc/libcgreport.a || exit; \
	done
	tests/tools/check-layers $(PROGRAM_OBJECTS:$(BUILD)/%=build/gcc/%)
	$(MAKE) -s $(JOBS) $(TIDY)

.PHONY: $(TIDY)
$(TIDY): tidy/%: $(CHECK)/libs
	clang-tidy --quiet $* -- $(LANGUAGE) -Wall -Wextra -fno-caret-diagnostics $(TEST_FLAGS)
