// What tracebacks need of an object's DWARF, arranged by function, so that a program carries the
// tables of only the functions that it keeps.
#ifndef GOSUB_LINES_H
#define GOSUB_LINES_H

#include "driver/object.h"

// Offsets count from the function's start. Files and names are indexes of strings.
typedef struct {
    uint32_t offset, file, line;
} LineRow;

// One range of a call's code. The function itself is the call at depth 0, and each call is followed
// by its further ranges and then by the calls inlined in it.
typedef struct {
    uint32_t start, end;
    uint32_t name, file, line; // the callee, and where it was called
    uint16_t depth;
    uint16_t isFurtherRange;
} CallRange;

typedef struct {
    uint32_t section;
    uint32_t firstRow, rowCount;
    uint32_t firstRange, rangeCount;
} FunctionLines;

// The stored form: this, then its functions, rows, ranges, string offsets and string bytes.
typedef struct {
    uint32_t functionCount, rowCount, rangeCount, stringCount;
} LinesHead;

// NewNumber boxes a number, for a Table.
static inline uint32_t *NewNumber(size_t value) {
    uint32_t *number = NEW(uint32_t);
    *number = (uint32_t)value;
    return number;
}

// ExtractLines returns the stored form, with the functions in the order of their sections.
Bytes ExtractLines(Bytes object);

// ---- Back to DWARF: dwarf.c

enum { DWARF_ABBREV, DWARF_INFO, DWARF_LINE, DWARF_RANGES, DWARF_STRINGS, DWARF_SECTIONS };

// A 64-bit field that holds an offset into the packed code, and needs that code's address added.
typedef struct {
    int section;
    uint64_t at, codeOffset;
} CodeAddress;

typedef struct {
    Text sections[DWARF_SECTIONS];
    LIST(CodeAddress) addresses;
    Table stringOffsets; // by Name
} PackedDwarf;

// WriteDwarf describes the reachable functions of files, which have been given their places.
PackedDwarf WriteDwarf(ObjectFileList files);

#endif
