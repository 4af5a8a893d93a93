# The tests, the fuzzer and the linters. docs/testing.md describes them.

.PHONY: test golden-update conformance fuzz lint lint-format lint-scripts compile_commands.json

# ---- Tests

UNIT_TESTS = $(patsubst tests/%.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c tests/unit/*/*_test.c))

test: compiler runtime $(UNIT_TESTS)
	@tests/run --build $(BUILD) -- '$(value FILTER)'

golden-update: compiler runtime
	@tests/run --build $(BUILD) --update -- '$(value FILTER)'

conformance: compiler runtime
	@tests/conformance --build $(BUILD) -- '$(value FILTER)'

$(BUILD)/front.a: $(FRONT_OBJECTS)
	@rm -f $@
	@ar qcsT $@ $^

# Only the compiler is ever sanitized: the runtime links statically and switches stacks.
$(BUILD)/unit/runtime/%: SANITIZER_FLAGS =
$(BUILD)/obj/tests/unit/runtime/%.o: SANITIZER_FLAGS =

$(BUILD)/unit/runtime/%: $(BUILD)/obj/tests/unit/runtime/%.o $(RUNTIME_TEST_INPUTS)
	$(call link,$(RUNTIME_TEST_LIBS))

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/front.a
	$(call link,$(LIBS))

# ---- The fuzzer

FUZZ_SECONDS = 60
FUZZ_BUILD = build/fuzz

fuzz:
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) \
		SANITIZERS=address,undefined,fuzzer-no-link $(FUZZ_BUILD)/fuzzer
	@mkdir -p $(FUZZ_BUILD)/corpus
	@# The seeds lose their imports, so that they reach the checker.
	@for seed in tests/golden/*/*.go; do \
		sed '/^import (/,/^)/d; /^import "unsafe"/!{/^import /d}' $$seed \
			>$(FUZZ_BUILD)/corpus/$$(basename $$seed); \
	done
	ulimit -s 1048576 && $(FUZZ_BUILD)/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=8192 \
		-timeout=10 -fork=1 -ignore_timeouts=0 -ignore_ooms=0 -dict=tests/fuzz/go.dict \
		-artifact_prefix=$(FUZZ_BUILD)/ $(FUZZ_BUILD)/corpus

$(BUILD)/fuzzer: $(BUILD)/obj/tests/fuzz/front_end.o $(BUILD)/front.a
	$(call link,-fsanitize=fuzzer $(LIBS))

# ---- Linters

sourcesNamed = $(sort $(shell find $2 -name '$1'))
C_FOLDERS = base lexer parser types lower codegen driver runtime tests
C_SOURCES = $(call sourcesNamed,*.c,$(C_FOLDERS))
C_HEADERS = $(call sourcesNamed,*.h,$(C_FOLDERS))
VALID_GO = $(filter-out tests/golden/errors/%,$(call sourcesNamed,*.go,examples runtime tests))
SHELL_SCRIPTS = .ci/run $(call sourcesNamed,*.*sh,scripts tests) $(wildcard packaging/*.sh packaging/*.bash)
PYTHON_SCRIPTS = tests/run tests/conformance tests/scale $(call sourcesNamed,*.py,runtime scripts tests)
LINT_FLAGS = $(STRICT_C) -I$(BUILD)/gen $(LLVM_CFLAGS) -idirafter $(BACKTRACE_INCLUDE)
GOFMT = "$${GOROOT:-$$(cat $(GOROOT_RECORD))}/bin/gofmt"

lint: lint-format lint-scripts $(patsubst %,$(BUILD)/tidy/%.ok,$(C_SOURCES))

lint-format:
	@clang-format-22 --dry-run --Werror $(C_SOURCES) $(C_HEADERS)
	@$(GOFMT) -d $(VALID_GO)

lint-scripts:
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_SCRIPTS)
	@mypy --strict --scripts-are-modules --cache-dir $(BUILD)/mypy $(PYTHON_SCRIPTS)

$(BUILD)/tidy/%.ok: % $(C_HEADERS) $(wildcard .clang-tidy */.clang-tidy) | $(GRAMMAR_HEADER)
	@mkdir -p $(@D)
	@echo "tidy $<"
	@clang-tidy-22 --quiet $< -- $(LINT_FLAGS)
	@touch $@

compile_commands.json: $(GRAMMAR_HEADER)
	@scripts/compile_commands.py '$(CC) $(LINT_FLAGS)' $(C_SOURCES) >$@

-include $(wildcard $(BUILD)/obj/tests/*/*.d $(BUILD)/obj/tests/unit/*/*.d)
