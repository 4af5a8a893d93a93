// Writes the DWARF that tracebacks, debuggers and profilers read in a program built without -g.
//
// Each object file becomes one unit. Its reachable functions lie side by side, so the unit needs
// one address, one line sequence, and ranges that are small numbers relative to that address.
#include "driver/lines.h"

#include <dwarf.h>

enum {
    INFO_VERSION = 5, // for its compact range lists
    LINE_VERSION = 4,
    ADDRESS_SIZE = 8,
    LINE_BASE = -5,
    LINE_RANGE = 14,
    OPCODE_BASE = DW_LNS_set_file + 1, // the later standard opcodes are not used
};

// The kinds of entry. The next code after FUNCTION or CALL is the same entry with children.
enum { ENTRY_UNIT = 1, ENTRY_FUNCTION, ENTRY_CALL = ENTRY_FUNCTION + 2 };

#define NAME_AND_RANGES DW_AT_name, DW_FORM_strp, DW_AT_ranges, DW_FORM_sec_offset
#define CALL_SITE DW_AT_call_file, DW_FORM_udata, DW_AT_call_line, DW_FORM_udata

// clang-format off
static const uint8_t abbreviations[] = {
    ENTRY_UNIT, DW_TAG_compile_unit, DW_CHILDREN_yes,
        DW_AT_name, DW_FORM_string, DW_AT_language, DW_FORM_data1, DW_AT_stmt_list,
        DW_FORM_sec_offset, DW_AT_low_pc, DW_FORM_addr, DW_AT_high_pc, DW_FORM_data4, 0, 0,
    ENTRY_FUNCTION, DW_TAG_subprogram, DW_CHILDREN_no, NAME_AND_RANGES, 0, 0,
    ENTRY_FUNCTION + 1, DW_TAG_subprogram, DW_CHILDREN_yes, NAME_AND_RANGES, 0, 0,
    ENTRY_CALL, DW_TAG_inlined_subroutine, DW_CHILDREN_no, NAME_AND_RANGES, CALL_SITE, 0, 0,
    ENTRY_CALL + 1, DW_TAG_inlined_subroutine, DW_CHILDREN_yes, NAME_AND_RANGES, CALL_SITE, 0, 0,
    0,
};
// clang-format on

typedef struct {
    PackedDwarf *dwarf;
    const ObjectFile *file;
    const LineRow *rows;
    const CallRange *ranges;
    const uint32_t *stringOffsets;
    const char *strings;
    uint32_t *fileNumbers, *nameOffsets; // by string; zero until it is used
    uint64_t start, end;                 // of the unit, in the packed code
    Text folders, files, program;
    Table folderNumbers; // by Name
    uint32_t fileCount;
    LineRow last; // its offset is from the unit's start, and its file is a number
} Writer;

// ---- Numbers

static void putNumber(Text *text, uint64_t value, size_t size) {
    AddBytes(text, &value, size);
}

static void putByte(Text *text, uint64_t value) {
    putNumber(text, value, 1);
}

static void putUnsigned(Text *text, uint64_t value) {
    for (; value > 0x7f; value >>= 7)
        putByte(text, value | 0x80);
    putByte(text, value);
}

static void putSigned(Text *text, int64_t value) {
    for (; value < -0x40 || value >= 0x40; value >>= 7)
        putByte(text, (uint64_t)value | 0x80);
    putByte(text, (uint64_t)value & 0x7f);
}

static void putString(Text *text, const char *string) {
    AddBytes(text, string, strlen(string) + 1);
}

// A length field precedes what it measures. beginLength returns where that begins.
static size_t beginLength(Text *text) {
    putNumber(text, 0, sizeof(uint32_t));
    return text->length;
}

static void endLength(Text *text, size_t start) {
    uint32_t length = (uint32_t)(text->length - start);
    memcpy(text->bytes + start - sizeof length, &length, sizeof length);
}

static void putUnitAddress(Writer *w, int section) {
    Text *text = &w->dwarf->sections[section];
    APPEND(w->dwarf->addresses, ((CodeAddress){section, text->length, w->start}));
    putNumber(text, 0, ADDRESS_SIZE);
}

// ---- Names and files, each listed on first use

static uint32_t nameOffset(Writer *w, uint32_t string) {
    if (w->nameOffsets[string])
        return w->nameOffsets[string];
    Name name = Intern(w->strings + w->stringOffsets[string]);
    uint32_t *offset = GetEntry(&w->dwarf->stringOffsets, name);
    if (!offset) {
        offset = NewNumber(w->dwarf->sections[DWARF_STRINGS].length);
        putString(&w->dwarf->sections[DWARF_STRINGS], name);
        SetEntry(&w->dwarf->stringOffsets, name, offset);
    }
    return w->nameOffsets[string] = *offset;
}

static uint64_t folderNumber(Writer *w, Name folder) {
    uint32_t *number = GetEntry(&w->folderNumbers, folder);
    if (!number) {
        number = NewNumber(w->folderNumbers.count + 1);
        putString(&w->folders, folder);
        SetEntry(&w->folderNumbers, folder, number);
    }
    return *number;
}

static uint32_t fileNumber(Writer *w, uint32_t string) {
    if (w->fileNumbers[string])
        return w->fileNumbers[string];
    const char *path = w->strings + w->stringOffsets[string];
    const char *slash = strrchr(path, '/');
    bool hasFolder = slash && slash != path && slash[1];
    const char *name = hasFolder ? slash + 1 : path;
    putString(&w->files, *name ? name : "?"); // "" would end the list
    putUnsigned(&w->files,
                hasFolder ? folderNumber(w, InternBytes(path, (size_t)(slash - path))) : 0);
    putNumber(&w->files, 0, 2); // no time, no size
    return w->fileNumbers[string] = ++w->fileCount;
}

// ---- Lines

static void putRow(Writer *w, LineRow row) {
    Text *program = &w->program;
    if (row.file != w->last.file) {
        putByte(program, DW_LNS_set_file);
        putUnsigned(program, row.file);
    }
    int64_t lines = (int64_t)row.line - w->last.line;
    if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE) {
        putByte(program, DW_LNS_advance_line);
        putSigned(program, lines);
        lines = 0;
    }
    uint64_t opcode = (uint64_t)(OPCODE_BASE + lines - LINE_BASE);
    uint64_t bytes = row.offset - w->last.offset;
    if (opcode + bytes * LINE_RANGE > UINT8_MAX) {
        putByte(program, DW_LNS_advance_pc);
        putUnsigned(program, bytes);
        bytes = 0;
    }
    putByte(program, opcode + bytes * LINE_RANGE);
    w->last = row;
}

static void putExtendedOpcode(Text *text, uint64_t opcode, uint64_t operandSize) {
    putByte(text, 0);
    putUnsigned(text, 1 + operandSize);
    putByte(text, opcode);
}

static void putLineTable(Writer *w) {
    // Instruction size, operations in one, rows are statements, and each opcode's operand count.
    static const int8_t settings[] = {1, 1, true, LINE_BASE, LINE_RANGE, OPCODE_BASE, 0, 1, 1, 1};
    Text *text = &w->dwarf->sections[DWARF_LINE];
    size_t table = beginLength(text);
    putNumber(text, LINE_VERSION, sizeof(uint16_t));
    size_t header = beginLength(text);
    AddBytes(text, settings, sizeof settings);
    AddBytes(text, TextString(&w->folders), w->folders.length + 1);
    AddBytes(text, TextString(&w->files), w->files.length + 1);
    endLength(text, header);
    putExtendedOpcode(text, DW_LNE_set_address, ADDRESS_SIZE);
    putUnitAddress(w, DWARF_LINE);
    AddBytes(text, w->program.bytes, w->program.length);
    putByte(text, DW_LNS_advance_pc);
    putUnsigned(text, w->end - w->start - w->last.offset);
    putExtendedOpcode(text, DW_LNE_end_sequence, 0);
    endLength(text, table);
}

// ---- Calls

// putCall writes the call whose first range is given, and returns the range after its last.
static const CallRange *putCall(Writer *w, const CallRange *call, const CallRange *end,
                                uint64_t base) {
    Text *info = &w->dwarf->sections[DWARF_INFO];
    Text *ranges = &w->dwarf->sections[DWARF_RANGES];
    size_t listOffset = ranges->length;
    const CallRange *next = call;
    do {
        putByte(ranges, DW_RLE_offset_pair);
        putUnsigned(ranges, base + next->start);
        putUnsigned(ranges, base + next->end);
        next++;
    } while (next < end && next->isFurtherRange);
    putByte(ranges, DW_RLE_end_of_list);

    int nextDepth = next < end ? next->depth : 0;
    putByte(info, (call->depth == 0 ? ENTRY_FUNCTION : ENTRY_CALL) + (nextDepth > call->depth));
    putNumber(info, nameOffset(w, call->name), sizeof(uint32_t));
    putNumber(info, listOffset, sizeof(uint32_t));
    if (call->depth > 0) {
        putUnsigned(info, fileNumber(w, call->file));
        putUnsigned(info, call->line);
    }
    for (int depth = call->depth; depth > nextDepth; depth--)
        putByte(info, 0); // ends a list of children
    return next;
}

static void putFunction(Writer *w, FunctionLines function) {
    uint64_t base = w->file->sections[function.section].packedAt - w->start;
    for (uint32_t i = 0; i < function.rowCount; i++) {
        LineRow row = w->rows[function.firstRow + i];
        putRow(w, (LineRow){(uint32_t)base + row.offset, fileNumber(w, row.file), row.line});
    }
    const CallRange *call = w->ranges + function.firstRange;
    for (const CallRange *end = call + function.rangeCount; call < end;)
        call = putCall(w, call, end, base);
}

// ---- Units

static void putUnitEntry(Writer *w) {
    Text *info = &w->dwarf->sections[DWARF_INFO];
    putNumber(info, INFO_VERSION, sizeof(uint16_t));
    putByte(info, DW_UT_compile);
    putByte(info, ADDRESS_SIZE);
    putNumber(info, 0, sizeof(uint32_t)); // all units share their abbreviations
    putByte(info, ENTRY_UNIT);
    putString(info, w->file->packagePath);
    putByte(info, DW_LANG_Go);
    putNumber(info, w->dwarf->sections[DWARF_LINE].length, sizeof(uint32_t));
    putUnitAddress(w, DWARF_INFO);
    putNumber(info, w->end - w->start, sizeof(uint32_t));
}

static void putUnit(PackedDwarf *dwarf, const ObjectFile *file) {
    const LinesHead *head = (const void *)file->lines.bytes;
    const FunctionLines *functions = (const void *)(head + 1);
    LIST(FunctionLines) kept = {0};
    for (uint32_t i = 0; i < head->functionCount; i++)
        if (file->sections[functions[i].section].isReachable)
            APPEND(kept, functions[i]);
    if (kept.count == 0)
        return;
    const Section *last = &file->sections[LAST(kept).section];
    Writer w = {.dwarf = dwarf,
                .file = file,
                .rows = (const void *)(functions + head->functionCount),
                .fileNumbers = NEW_ARRAY(uint32_t, head->stringCount),
                .nameOffsets = NEW_ARRAY(uint32_t, head->stringCount),
                .start = file->sections[kept.items[0].section].packedAt,
                .end = last->packedAt + last->header->sh_size,
                .last = {.file = 1, .line = 1}};
    w.ranges = (const void *)(w.rows + head->rowCount);
    w.stringOffsets = (const void *)(w.ranges + head->rangeCount);
    w.strings = (const void *)(w.stringOffsets + head->stringCount);

    Text *info = &dwarf->sections[DWARF_INFO];
    size_t unit = beginLength(info);
    putUnitEntry(&w);
    FOR_EACH (function, kept)
        putFunction(&w, function);
    putByte(info, 0);
    endLength(info, unit);
    putLineTable(&w);
}

PackedDwarf WriteDwarf(ObjectFileList files) {
    PackedDwarf dwarf = {0};
    AddBytes(&dwarf.sections[DWARF_ABBREV], abbreviations, sizeof abbreviations);
    putString(&dwarf.sections[DWARF_STRINGS], ""); // so that no name has offset zero
    Text *ranges = &dwarf.sections[DWARF_RANGES];
    size_t table = beginLength(ranges);
    putNumber(ranges, INFO_VERSION, sizeof(uint16_t));
    putByte(ranges, ADDRESS_SIZE);
    putNumber(ranges, 0, 1 + sizeof(uint32_t)); // no segments, no table of offsets
    FOR_EACH (file, files)
        putUnit(&dwarf, file);
    endLength(ranges, table);
    return dwarf;
}
