# Builds gosub. Everything generated goes under $(BUILD), and `make -j` is safe.
#
#   make            the compiler, the runtime, and a cache warmed with the common packages
#   make compiler   the compiler alone

BUILD = build
CC = clang-22
LLVM_CONFIG = llvm-config-22
OPTIMIZE = -O2

STRICT_C = -std=gnu11 -D_GNU_SOURCE -I. -Wall -Wextra -Werror -Wstrict-prototypes \
	-Wmissing-prototypes
CFLAGS = $(STRICT_C) -I$(BUILD)/gen $(OPTIMIZE) -g
LDFLAGS = -fuse-ld=lld-22 -Wl,--build-id
LIBS = -lgmp -lunistring -ljansson -lm
LLVM_CFLAGS = -isystem $(shell $(LLVM_CONFIG) --includedir)
LLVM_LIBS = $(shell $(LLVM_CONFIG) --link-shared --ldflags --libs)
ifdef PARTIAL
LDFLAGS += -Wl,--unresolved-symbols=ignore-all -Wl,-z,lazy -no-pie
endif

GOSUB = $(BUILD)/bin/gosub
WARM_PACKAGES = bufio bytes errors fmt maps math os reflect slices sort strconv strings sync time

objectsOf = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(addsuffix /*.c,$1)))
GENERATED_OBJECTS = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(wildcard lexer/*.l parser/*.y)))
FRONT_OBJECTS = $(call objectsOf,base lexer parser types lower) $(GENERATED_OBJECTS)
BACK_OBJECTS = $(call objectsOf,codegen driver)

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all compiler runtime warm clean

all: warm

compiler: $(BUILD)/gosub

warm: compiler runtime
	$(GOSUB) build -c -o /dev/null $(WARM_PACKAGES)

clean:
	rm -rf $(BUILD) compile_commands.json

# ---- The compiler

$(BUILD)/gosub: | $(GOSUB)
	ln -sf bin/gosub $@

$(GOSUB): $(FRONT_OBJECTS) $(BACK_OBJECTS)
	@mkdir -p $(@D)
	@echo "link $@"
	@$(CC) $(LDFLAGS) -o $@ $^ $(LIBS) $(LLVM_LIBS)

$(BUILD)/obj/codegen/%.o: CFLAGS += $(LLVM_CFLAGS)
$(call objectsOf,parser): | $(patsubst %.y,$(BUILD)/gen/%.c,$(wildcard parser/*.y))

define compile
@mkdir -p $(@D)
@echo "cc $<"
@$(CC) $(CFLAGS) -MMD -MP -c -o $@ $<
endef

$(BUILD)/obj/%.o: %.c
	$(compile)

$(BUILD)/obj/%.o: $(BUILD)/gen/%.c
	$(compile)

$(BUILD)/gen/%.c: %.l
	@mkdir -p $(@D)
	flex -o $@ $<

$(BUILD)/gen/%.c $(BUILD)/gen/%.h: %.y
	@mkdir -p $(@D)
	bison -Wall -Werror --header=$(BUILD)/gen/$*.h -o $(BUILD)/gen/$*.c $<

-include runtime/runtime.mk

# ---- Unit tests

$(BUILD)/front.a: $(FRONT_OBJECTS)
	@rm -f $@
	@ar qcsT $@ $^

$(BUILD)/unit/runtime/%: $(BUILD)/obj/tests/unit/runtime/%.o $(RUNTIME_TEST_INPUTS)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) -o $@ $^ $(RUNTIME_TEST_LIBS)

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/front.a
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/tests/*/*.d $(BUILD)/obj/tests/unit/*/*.d)
