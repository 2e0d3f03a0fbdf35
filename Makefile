# cgreport. GNU make. README.md lists the targets.

VERSION := $(shell sed -n 's/^.define CGREPORT_VERSION "\(.*\)"/\1/p' include/cgreport/cgreport.h)

CFLAGS ?= -O2 -g
NM ?= nm
BUILD ?= build
PROGRAM ?= cgreport

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions

# memmem(), mkostemp() and pipe2() are in POSIX since 2024. glibc declares them with _GNU_SOURCE, and
# macOS and FreeBSD do unless _XOPEN_SOURCE or _POSIX_C_SOURCE is set.
LANGUAGE := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -pthread -Isrc -Iinclude
COMPILE = $(CC) $(LANGUAGE) -Wall -Wextra $(CPPFLAGS) $(CFLAGS)

sources = $(wildcard $(patsubst %,src/%/*.c,$1))
CORE_SOURCES := $(call sources,base profile names read/callgrind graph stacks)
REPORT_SOURCES := $(call sources,read code record transform query write write/text write/html)
CLI_SOURCES := $(call sources,browse cli)
API_SOURCES := $(call sources,library)
WEB := src/write/html
WEB_STYLES := $(sort $(wildcard $(WEB)/*.css))
WEB_SCRIPTS := $(sort $(wildcard $(WEB)/*.js))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
PAGE_OBJECT := $(BUILD)/obj/src/write/html/head.o
PROGRAM_OBJECTS := $(call objects,$(CORE_SOURCES) $(REPORT_SOURCES) $(CLI_SOURCES)) $(PAGE_OBJECT)
LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/pic/%.o,$(CORE_SOURCES) $(API_SOURCES))

# $(call step,WORD,TEXT) goes before a command, and shows in its place unless V=1.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(if $(filter 1,$(V)),,@$(if $(SILENT),,printf '%-8s%s\n' '$1' '$2' && ))

.PHONY: all demo install uninstall dist clean FORCE
.DELETE_ON_ERROR:

all: $(PROGRAM)

$(PROGRAM): $(PROGRAM_OBJECTS)
	$(call step,link,$@)$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(LDLIBS)

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call step,compile,$<)$(COMPILE) $(EXTRA_FLAGS) -MMD -MP -c -o $@ $<

# The library's private functions get a prefix, so that they cannot clash with a program's names.
# The file changes only when the set of those functions does. macOS puts "_" before each symbol.
$(BUILD)/private.h: $(call objects,$(CORE_SOURCES))
	$(call step,list,private symbols)$(NM) -gP $^ >$@.symbols && \
	    sed -n 's/^_\{0,1\}\([A-Za-z][A-Za-z0-9_]*\) [A-TV-Z] .*/#define \1 cgreport_private_\1/p' \
	        $@.symbols >$@.new && { cmp -s $@.new $@ || cp $@.new $@; }

$(BUILD)/pic/%.o: %.c $(BUILD)/flags $(BUILD)/private.h
	@mkdir -p $(@D)
	$(call step,compile,$<)$(COMPILE) -include $(BUILD)/private.h -fPIC -fno-lto -MMD -MP -c -o $@ $<

# The head of the web page, with its styles and scripts in it; and the same as an array of bytes.
$(BUILD)/page.html: $(WEB)/page.html $(WEB_STYLES) $(WEB_SCRIPTS) $(WEB)
	@mkdir -p $(@D)
	$(call step,embed,$(WEB))sed $(foreach file,$(WEB_STYLES),-e '/the styles go here/r $(file)') \
	    $(foreach file,$(WEB_SCRIPTS),-e '/the scripts go here/r $(file)') $< >$@

$(BUILD)/page.c: $(BUILD)/page.html
	$(call step,embed,$<)od -An -v -tu1 $< >$@.bytes && \
	    { echo 'const unsigned char PAGE_HEAD[] = {' && sed 's/[0-9][0-9]*/&,/g' $@.bytes && echo '0};'; } >$@

$(PAGE_OBJECT): $(BUILD)/page.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call step,compile,$<)$(COMPILE) -c -o $@ $<

# Changes when the compiler or its flags do, so that everything is built again.
$(BUILD)/flags: export FLAGS := $(COMPILE) $(LDFLAGS) $(LDLIBS)
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo "$$FLAGS" | cmp -s - $@ || echo "$$FLAGS" >$@

# "q" and not "r", since two of the objects can have one name.
$(BUILD)/libcgreport.a: $(LIBRARY_OBJECTS)
	$(call step,archive,$@)rm -f $@ && $(AR) qcs $@ $^

DEMO := --cycles --limit=12 testdata/made/valgrind-evaluator.out
demo: $(PROGRAM)
	$(call step,run,cgreport $(DEMO))$(abspath $(PROGRAM)) $(DEMO)

# $(call put,MODE,FILE,DIRECTORY,NAME)
put = mkdir -p '$(DESTDIR)$3' && install -m $1 $2 '$(DESTDIR)$3/$4'

install: $(PROGRAM) $(BUILD)/libcgreport.a
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	    -e 's|@VERSION@|$(VERSION)|' src/library/cgreport.pc.in >$(BUILD)/cgreport.pc
	$(call put,755,$(PROGRAM),$(BINDIR),cgreport)
	$(call put,644,$(BUILD)/libcgreport.a,$(LIBDIR),libcgreport.a)
	$(call put,644,$(BUILD)/cgreport.pc,$(LIBDIR)/pkgconfig,cgreport.pc)
	$(call put,644,include/cgreport/cgreport.h,$(INCLUDEDIR)/cgreport,cgreport.h)
	$(call put,644,man/cgreport.1,$(MANDIR)/man1,cgreport.1)
	$(call put,644,man/libcgreport.3,$(MANDIR)/man3,libcgreport.3)
	$(call put,644,man/cgreport.5,$(MANDIR)/man5,cgreport.5)
	$(call put,644,man/cgreport.7,$(MANDIR)/man7,cgreport.7)
	$(call put,644,src/cli/cgreport.bash,$(COMPLETIONDIR),cgreport)

uninstall:
	rm -f '$(DESTDIR)$(BINDIR)/cgreport' '$(DESTDIR)$(COMPLETIONDIR)/cgreport' \
	    '$(DESTDIR)$(LIBDIR)/libcgreport.a' '$(DESTDIR)$(LIBDIR)/pkgconfig/cgreport.pc' \
	    '$(DESTDIR)$(INCLUDEDIR)/cgreport/cgreport.h' '$(DESTDIR)$(MANDIR)/man1/cgreport.1' \
	    '$(DESTDIR)$(MANDIR)/man3/libcgreport.3' '$(DESTDIR)$(MANDIR)/man5/cgreport.5' \
	    '$(DESTDIR)$(MANDIR)/man7/cgreport.7'
	test ! -d '$(DESTDIR)$(INCLUDEDIR)/cgreport' || rmdir '$(DESTDIR)$(INCLUDEDIR)/cgreport'

DIST := cgreport-$(VERSION)
dist:
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	cp -pR Makefile README.md src include tests testdata man .ci .clang-format .clang-tidy \
	    $(BUILD)/$(DIST)
	tar -C $(BUILD) -czf $(DIST).tar.gz $(DIST)
	rm -rf $(BUILD)/$(DIST)

clean:
	rm -rf $(BUILD) $(PROGRAM) $(DIST).tar.gz

-include tests/tests.mk
-include $(wildcard $(foreach kind,obj pic,$(addprefix $(BUILD)/$(kind)/,*/*.d */*/*.d */*/*/*.d)))
