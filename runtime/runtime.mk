# The runtime, and all else that the compiler reads from lib/gosub when it builds a program.

LIB = $(BUILD)/lib/gosub
LLVM_LINK = llvm-link-22
BACKTRACE_INCLUDE := $(dir $(abspath $(shell $(CC) -print-file-name=libbacktrace.a)))include
RUNTIME_CFLAGS = $(STRICT_C) -O2 -fno-pic -fno-strict-aliasing -fwrapv -ffp-contract=off \
	-fno-math-errno -fstack-clash-protection -fno-stack-protector -idirafter $(BACKTRACE_INCLUDE)

RUNTIME_SOURCES = $(wildcard runtime/*.c runtime/*.S runtime/inline/*.c)
RUNTIME_OBJECTS = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(RUNTIME_SOURCES)))
RUNTIME_BITCODE = $(patsubst runtime/%.c,$(BUILD)/obj/%.bc,$(wildcard runtime/inline/*.c))

RUNTIME_TEST_INPUTS = $(LIB)/libruntime.a
RUNTIME_TEST_LIBS = -static -lgc -lbacktrace -lm -Wl,--gc-sections,--wrap=GC_unix_get_mem,--wrap=GC_is_black_listed

runtime: $(LIB)/libruntime.a $(LIB)/inline.bc $(LIB)/link-args $(LIB)/overlay

$(BUILD)/obj/runtime/%.o: CFLAGS = $(RUNTIME_CFLAGS) -g1 -gdwarf-4 -ffunction-sections -fdata-sections \
	-ffile-prefix-map=$(CURDIR)=.

$(BUILD)/obj/runtime/%.o: runtime/%.S
	$(compile)

$(LIB)/libruntime.a: $(RUNTIME_OBJECTS)
	@mkdir -p $(@D)
	@rm -f $@
	@ar qcsD $@ $^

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
# The runtime precedes the objects so that its end-of-roots section precedes their .sbss.
systemFiles = $(foreach file,$1,$(abspath $(shell $(CC) -print-file-name=$(file))))

$(LIB)/link-args: runtime/runtime.mk
	@mkdir -p $(@D)
	@printf '%s\n' -static --eh-frame-hdr --gc-sections -z nostart-stop-gc -z noexecstack \
		--wrap=GC_unix_get_mem --wrap=GC_is_black_listed \
		$(call systemFiles,crt1.o crti.o crtbegin.o) '$$LIB/libruntime.a' OBJECTS \
		$(call systemFiles,libgc.a libbacktrace.a libm.a libc.a libgcc.a libgcc_eh.a) \
		$(call systemFiles,crtend.o crtn.o) >$@

-include $(wildcard $(BUILD)/obj/runtime/inline/*.d)
