// The layouts that the compiler emits and the runtime reads: the one header they share.
// Descriptors are laid out as in the library's internal/abi, so that its reflect works unchanged.
//
// Programs are not position-independent, so a 32-bit "offset" in a descriptor is an absolute
// address. Zero is none, and negative ones stand for things that reflect made at run time.
#ifndef GOSUB_LAYOUT_H
#define GOSUB_LAYOUT_H

#include <stdbool.h>
#include <stdint.h>

// A func value points at one of these, followed by whatever the function captured.
typedef struct {
    void *code;
} Closure;

enum {
    TYPE_FLAG_UNCOMMON = 1 << 0,
    TYPE_FLAG_NAMED = 1 << 2,
    TYPE_FLAG_REGULAR_MEMORY = 1 << 3, // equal exactly when its bytes are
    TYPE_FLAG_DIRECT_INTERFACE = 1 << 5,
};

// One for each type, so types are identical exactly when their descriptors are the same.
typedef struct {
    uintptr_t size, pointerBytes;
    uint32_t hash;
    uint8_t flags, align, fieldAlign, kind;
    const Closure *equal;  // func(a, b unsafe.Pointer) bool; NULL if not comparable
    const uint8_t *gcData; // always NULL
    int32_t name, pointerToThis;
} Descriptor;

enum {
    MAP_NEEDS_KEY_UPDATE = 1 << 0, // equal keys may differ, as +0 and -0 do
    MAP_HASH_MIGHT_PANIC = 1 << 1,
    MAP_INDIRECT_KEY = 1 << 2,
    MAP_INDIRECT_ELEM = 1 << 3,
    MAP_MAX_DIRECT_SIZE = 128,
};

typedef struct {
    Descriptor type;
    const Descriptor *key, *elem;
    const Descriptor *unusedGroup;
    const Closure *hasher; // func(key unsafe.Pointer, seed uintptr) uintptr
    uintptr_t unusedSizes[3];
    uint32_t flags;
} MapDescriptor;

// One for each pair of an interface and a type, whether the compiler or the runtime made it.
typedef struct {
    const Descriptor *interface, *type;
    uint32_t hash;
    void *methods[];
} Itab;

// Sections of pointers: to every unnamed type's descriptor, and to every itab, in the program.
#define TYPE_LINKS_SECTION "gosub_typelinks"
#define ITAB_LINKS_SECTION "gosub_itablinks"

// The main package defines one, under this name.
#define PROGRAM_SYMBOL "GosubProgram"

typedef struct {
    const Closure *init; // initialises every package, in order
    const Closure *main;
    const char *cpu; // the LLVM processor name that it was compiled for
    bool smoothGrowth;
} Program;

// A program built with --trace also saves its records in the file that this variable names. Each
// field is text that ends in a NUL. A record is: file, line, type, what is measured, growths, bytes
// copied, advice, the number of steps, and for each step its old size, new size and description.
#define TRACE_FILE_VARIABLE "GOSUBTRACEFILE"

#endif
