# The runtime, and all else that the compiler reads from lib/gosub when it builds a program.

LIB = $(BUILD)/lib/gosub
LLVM_LINK = llvm-link-22
BACKTRACE_INCLUDE = $(dir $(abspath $(shell $(CC) -print-file-name=libbacktrace.a)))include
RUNTIME_CFLAGS = $(STRICT_C) -O2 -fno-pic -fno-strict-aliasing -fwrapv -ffp-contract=off \
	-fno-math-errno -fstack-clash-protection -fno-stack-protector -idirafter $(BACKTRACE_INCLUDE)

RUNTIME_SOURCES = $(wildcard runtime/*.c runtime/*.S runtime/inline/*.c)
RUNTIME_OBJECTS = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(RUNTIME_SOURCES)))
RUNTIME_ARCHIVE = $(BUILD)/obj/runtime/libruntime.a
ROOTS_END = $(BUILD)/obj/runtime/roots_end.o
RUNTIME_BITCODE = $(patsubst runtime/%.c,$(BUILD)/obj/%.bc,$(wildcard runtime/inline/*.c))

RUNTIME_TEST_INPUTS = $(RUNTIME_ARCHIVE)
RUNTIME_TEST_LIBS = -static -lgc -lbacktrace -lm -Wl,--gc-sections
WRAPS = --wrap=GC_unix_get_mem --wrap=GC_is_black_listed --wrap=backtrace_open

systemFiles = $(foreach file,$1,$(abspath $(shell $(CC) -print-file-name=$(file))))
inLib = $(foreach file,$1,'$$LIB/$(file)')

# These are copied, so that building a program takes no C compiler.
STARTING_FILES = crt1.o crti.o crtbegin.o
ENDING_FILES = libc_nonshared.a crtend.o crtn.o
COPIED_FILES = $(addprefix $(LIB)/,$(STARTING_FILES) $(ENDING_FILES))

runtime: $(addprefix $(LIB)/,runtime.o roots_end.o inline.bc link-args overlay) $(COPIED_FILES)

# Line tables go only with the C functions that tracebacks show. RUNTIME_DEBUG=-g describes them all.
$(BUILD)/obj/runtime/%.o: CFLAGS = $(RUNTIME_CFLAGS) $(RUNTIME_DEBUG) -fdebug-default-version=4 \
	-ffunction-sections -fdata-sections -ffile-prefix-map=$(CURDIR)=.
$(addprefix $(BUILD)/obj/runtime/,goroutine.o panic.o start.o): RUNTIME_DEBUG = -g1
$(RUNTIME_OBJECTS): runtime/runtime.mk

$(BUILD)/obj/runtime/%.o: runtime/%.S
	$(compile)

$(RUNTIME_ARCHIVE): $(RUNTIME_OBJECTS)
	@rm -f $@
	@ar qcsD $@ $^

# The runtime and its libraries as one object, whose sections a program can still leave out.
$(LIB)/runtime.o: $(filter-out $(ROOTS_END),$(RUNTIME_OBJECTS))
	@mkdir -p $(@D)
	@ld.lld-22 --relocatable --unique -o $@ $^ \
		$(call systemFiles,libgc.a libbacktrace.a libgcc.a libgcc_eh.a)

$(COPIED_FILES):
	@mkdir -p $(@D)
	@cp $(call systemFiles,$(@F)) $@

$(LIB)/roots_end.o: $(ROOTS_END)
	@mkdir -p $(@D)
	@cp $< $@

# The fast paths again, as bitcode that every optimised module may inline.
$(BUILD)/obj/inline/%.bc: CFLAGS = $(RUNTIME_CFLAGS) -emit-llvm
$(BUILD)/obj/inline/%.bc: runtime/inline/%.c
	$(compile)

$(LIB)/inline.bc: $(RUNTIME_BITCODE)
	@mkdir -p $(@D)
	@$(LLVM_LINK) -o $@ $^

$(LIB)/overlay:
	@mkdir -p $(@D)
	@ln -sfnr runtime/overlay $@

# The linker's arguments, one a line. The driver puts the program's objects in place of OBJECTS,
# and this folder in place of $LIB. crtbeginT.o would make the unwinder sort its tables, under a lock.
# -z now binds the C library at start-up, so that its loader never runs on a goroutine's stack.
$(LIB)/link-args: runtime/runtime.mk
	@mkdir -p $(@D)
	@printf '%s\n' --dynamic-linker=/lib64/ld-linux-x86-64.so.2 --eh-frame-hdr --gc-sections \
		--discard-locals -z now -z nostart-stop-gc -z noexecstack $(WRAPS) \
		$(call inLib,$(STARTING_FILES) roots_end.o) OBJECTS $(call inLib,runtime.o) \
		-L/usr/lib/x86_64-linux-gnu -L/usr/lib64 -L/usr/lib --as-needed -l:libm.so.6 -l:libc.so.6 \
		$(call inLib,$(ENDING_FILES)) >$@

-include $(wildcard $(BUILD)/obj/runtime/inline/*.d)
