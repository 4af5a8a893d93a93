# Builds gosub. Everything generated goes under $(BUILD), and `make -j` is safe.
#
#   make setup            installs what is missing; setup-dev adds the linters and sanitizers
#   make                  the compiler, the runtime, and a cache warmed with the common packages
#   make compiler         the compiler alone
#   make demo             runs an example and shows its lowered IR
#   make test             all tests, or those that match FILTER=regex
#   make golden-update    rewrites the golden tests' expectations
#   make install          into PREFIX, under DESTDIR; make uninstall undoes it
#   make dist             an archive and a Debian package; make test-install tries them
#   make lint, make fuzz, make compile_commands.json, make clean
#
# SANITIZE=1 builds the compiler with ASan and UBSan, in a folder of its own.

BUILD = $(if $(SANITIZE),build/sanitized,build)
SANITIZERS = $(if $(SANITIZE),address$(COMMA)undefined)
COMMA = ,
CC = clang-22
LLVM_CONFIG = llvm-config-22
OPTIMIZE = $(if $(SANITIZERS),-O1,-O2)

STRICT_C = -std=gnu11 -D_GNU_SOURCE -I. -Wall -Wextra -Werror -Wstrict-prototypes \
	-Wmissing-prototypes
SANITIZER_FLAGS = $(if $(SANITIZERS),-fsanitize=$(SANITIZERS) -fno-sanitize-recover=all)
CFLAGS = $(STRICT_C) -I$(BUILD)/gen $(OPTIMIZE) -g $(SANITIZER_FLAGS)
LDFLAGS = -fuse-ld=lld-22 -Wl,--build-id $(SANITIZER_FLAGS)
LIBS = -lgmp -lunistring -ljansson -l:libresolv.a -lz -lm
LLVM_CFLAGS = -isystem $(shell $(LLVM_CONFIG) --includedir)
# Loading LLVM as a shared library would take a tenth of a small build, and so would glibc's malloc.
LLVM_PARTS = analysis bitreader linker passes x86asmparser x86codegen
LLVM_LIBS = $(shell $(LLVM_CONFIG) --link-static --ldflags --libs $(LLVM_PARTS)) -lz -lzstd \
	$(if $(SANITIZERS),-lstdc++,-lmimalloc -l:libstdc++.a -static-libgcc) -no-pie -Wl,--gc-sections

# The compiler frees nothing, by design.
export ASAN_OPTIONS = detect_leaks=0

GOSUB = $(BUILD)/bin/gosub
GOROOT_RECORD = build/lib/gosub/goroot
DEV_PACKAGES = clang-format-22 clang-tidy-22 libclang-rt-22-dev dpkg-dev g++ mypy shellcheck time
WARM_PACKAGES = bufio bytes errors fmt maps math os reflect slices sort strconv strings sync time

objectsOf = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(addsuffix /*.c,$1)))
GENERATED_OBJECTS = $(BUILD)/obj/lexer/scanner.o $(BUILD)/obj/parser/grammar.o
GRAMMAR_HEADER = $(BUILD)/gen/parser/grammar.h
FRONT_OBJECTS = $(call objectsOf,base lexer parser types lower) $(GENERATED_OBJECTS)
BACK_OBJECTS = $(call objectsOf,codegen driver)

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all compiler runtime warm setup setup-dev demo clean

# In `make -j setup test`, nothing can be built before setup is done.
ifneq ($(and $(filter setup%,$(MAKECMDGOALS)),$(word 2,$(MAKECMDGOALS))),)
.NOTPARALLEL:
endif

all: warm

setup:
	@scripts/setup.sh $(GOROOT_RECORD)

setup-dev:
	@scripts/setup.sh $(GOROOT_RECORD) $(DEV_PACKAGES)

demo: compiler runtime
	$(BUILD)/gosub dump lowered --func main examples/primes.go
	$(BUILD)/gosub run examples/primes.go

compiler: $(BUILD)/gosub

warm: compiler runtime
	@if [ -n "$$($(GOSUB) env GOROOT)" ]; then \
		echo "warm $(WARM_PACKAGES)"; $(GOSUB) build -c -o /dev/null $(WARM_PACKAGES); \
	else \
		echo "Only programs without imports will build: run 'make setup' to get Go's library."; \
	fi

clean:
	rm -rf $(BUILD) compile_commands.json

# ---- The compiler

$(BUILD)/gosub: | $(GOSUB)
	ln -sf bin/gosub $@

$(GOSUB): $(FRONT_OBJECTS) $(BACK_OBJECTS)
	$(call link,$(LIBS) -ldw -lelf $(LLVM_LIBS))

$(BUILD)/obj/codegen/%.o: CFLAGS += $(LLVM_CFLAGS)
$(call objectsOf,parser): | $(GRAMMAR_HEADER)

define link
@mkdir -p $(@D)
@echo "link $@"
@$(CC) $(LDFLAGS) -o $@ $^ $1
endef

define compile
@mkdir -p $(@D)
@echo "cc $<"
@$(CC) $(CFLAGS) -MMD -MP -c -o $@ $<
endef

$(BUILD)/llvm.ok:
	@scripts/check_llvm.sh '$(CC)' '$(LLVM_CONFIG)'
	@mkdir -p $(@D)
	@touch $@

$(BUILD)/obj/%.o: %.c | $(BUILD)/llvm.ok
	$(compile)

$(BUILD)/obj/%.o: $(BUILD)/gen/%.c
	$(compile)

$(BUILD)/gen/%.c: %.l
	@mkdir -p $(@D)
	flex -o $@ $<

$(BUILD)/gen/%.c $(BUILD)/gen/%.h: %.y
	@mkdir -p $(@D)
	bison -Wall -Werror --header=$(BUILD)/gen/$*.h -o $(BUILD)/gen/$*.c $<

# A build in another folder shares the main one's record of GOROOT.
ifneq ($(BUILD),build)
compiler: | $(BUILD)/lib/gosub/goroot
$(BUILD)/lib/gosub/goroot:
	@mkdir -p $(@D)
	@ln -sfr $(GOROOT_RECORD) $@
endif

include runtime/runtime.mk
include packaging/packaging.mk
include tests/tests.mk
include tests/bench/bench.mk

-include $(wildcard $(BUILD)/obj/*/*.d)
