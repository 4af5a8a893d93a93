// Reads an object's line and inline tables through libdw.
//
// An object file has no addresses yet, so its tables are first relocated as if each section stood
// at its index times 2^32.
#include "driver/lines.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum { SECTION_SHIFT = 32 };

typedef struct {
    LIST(LineRow) rows;
    LIST(CallRange) ranges;
} Function;

typedef struct {
    Function *functions; // by section
    Dwarf_Files *files;
    Table indexes; // of strings, by address
    LIST(uint32_t) stringOffsets;
    Text strings;
} Reader;

static void relocateTables(ObjectFile *file) {
    for (int i = 0; i < file->sectionCount; i++) {
        const Section *table = &file->sections[i];
        if (table->header->sh_flags & SHF_ALLOC)
            continue;
        for (int at = 0; at < table->relocationCount; at++) {
            const Elf64_Rela *relocation = &table->relocations[at];
            uint64_t symbol = ELF64_R_SYM(relocation->r_info);
            uint64_t section = (uint64_t)(SectionOfSymbol(file, symbol) - file->sections);
            uint64_t value = (section << SECTION_SHIFT) + file->symbols[symbol].st_value +
                             (uint64_t)relocation->r_addend;
            bool isAddress = ELF64_R_TYPE(relocation->r_info) == R_X86_64_64;
            memcpy((char *)SectionBytes(table) + relocation->r_offset, &value,
                   isAddress ? sizeof(uint64_t) : sizeof(uint32_t));
        }
    }
}

static uint32_t indexOf(Reader *reader, const char *string) {
    if (!string)
        string = "";
    uint32_t *index = GetEntry(&reader->indexes, string);
    if (index)
        return *index;
    index = NewNumber((size_t)reader->stringOffsets.count);
    APPEND(reader->stringOffsets, (uint32_t)reader->strings.length);
    AddBytes(&reader->strings, string, strlen(string) + 1);
    SetEntry(&reader->indexes, string, index);
    return *index;
}

static void readRow(Reader *reader, Dwarf_Line *source) {
    Dwarf_Addr address = 0;
    int line = 0;
    bool isEnd = false;
    dwarf_lineaddr(source, &address);
    dwarf_lineno(source, &line);
    dwarf_lineendsequence(source, &isEnd);
    if (isEnd)
        return;
    Function *function = &reader->functions[address >> SECTION_SHIFT];
    LineRow row = {(uint32_t)address, indexOf(reader, dwarf_linesrc(source, NULL, NULL)),
                   (uint32_t)line};
    if (function->rows.count > 0 && LAST(function->rows).offset == row.offset)
        function->rows.count--;
    if (function->rows.count == 0 || LAST(function->rows).line != row.line ||
        LAST(function->rows).file != row.file)
        APPEND(function->rows, row);
}

static uint32_t numberOf(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return (uint32_t)number;
}

// readRanges reports whether a call has any code.
static bool readRanges(Reader *reader, Dwarf_Die *entry, int depth) {
    CallRange range = {.depth = (uint16_t)depth};
    Dwarf_Addr base = 0, start = 0, end = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(entry, next, &base, &start, &end)) > 0;) {
        if (!range.isFurtherRange) {
            size_t file = numberOf(entry, DW_AT_call_file);
            range.name = indexOf(reader, dwarf_diename(entry));
            range.file = indexOf(reader, dwarf_filesrc(reader->files, file, NULL, NULL));
            range.line = numberOf(entry, DW_AT_call_line);
        }
        range.start = (uint32_t)start;
        range.end = (uint32_t)end;
        APPEND(reader->functions[start >> SECTION_SHIFT].ranges, range);
        range.isFurtherRange = true;
    }
    return range.isFurtherRange;
}

static void readCalls(Reader *reader, Dwarf_Die *parent, int depth) {
    Dwarf_Die entry;
    for (int status = dwarf_child(parent, &entry); status == 0;
         status = dwarf_siblingof(&entry, &entry)) {
        int tag = dwarf_tag(&entry);
        if (tag != DW_TAG_subprogram && tag != DW_TAG_inlined_subroutine)
            readCalls(reader, &entry, depth);
        else if (readRanges(reader, &entry, depth))
            readCalls(reader, &entry, depth + 1);
    }
}

static void readUnits(Reader *reader, Bytes image) {
    elf_version(EV_CURRENT);
    Dwarf *dwarf =
        dwarf_begin_elf(elf_memory((char *)image.bytes, image.length), DWARF_C_READ, NULL);
    if (!dwarf)
        ReportBug("cannot read an object's DWARF: %s", dwarf_errmsg(-1));
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL; dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
        Dwarf_Lines *rows = NULL;
        size_t count = 0;
        if (dwarf_getsrclines(&unit, &rows, &count) ||
            dwarf_getsrcfiles(&unit, &reader->files, NULL))
            ReportBug("cannot read an object's line table: %s", dwarf_errmsg(-1));
        for (size_t i = 0; i < count; i++)
            readRow(reader, dwarf_onesrcline(rows, i));
        readCalls(reader, &unit, 0);
    }
}

#define ADD_ITEMS(text, list)                                                                      \
    AddBytes(text, (list).items, (size_t)(list).count * sizeof *(list).items)

static Bytes storeLines(const Reader *reader, int sectionCount) {
    LinesHead head = {.stringCount = (uint32_t)reader->stringOffsets.count};
    LIST(FunctionLines) functions = {0};
    for (int section = 0; section < sectionCount; section++) {
        uint32_t rows = (uint32_t)reader->functions[section].rows.count;
        uint32_t ranges = (uint32_t)reader->functions[section].ranges.count;
        if (ranges == 0)
            continue;
        APPEND(functions,
               ((FunctionLines){(uint32_t)section, head.rowCount, rows, head.rangeCount, ranges}));
        head.functionCount++;
        head.rowCount += rows;
        head.rangeCount += ranges;
    }
    Text stored = {0};
    AddBytes(&stored, &head, sizeof head);
    ADD_ITEMS(&stored, functions);
    FOR_EACH (function, functions)
        ADD_ITEMS(&stored, reader->functions[function.section].rows);
    FOR_EACH (function, functions)
        ADD_ITEMS(&stored, reader->functions[function.section].ranges);
    ADD_ITEMS(&stored, reader->stringOffsets);
    AddBytes(&stored, reader->strings.bytes, reader->strings.length);
    return (Bytes){stored.bytes, stored.length};
}

Bytes ExtractLines(Bytes object) {
    ObjectFile *file =
        OpenObjectFile((Bytes){CopyBytes(object.bytes, object.length), object.length});
    Reader reader = {.functions = NEW_ARRAY(Function, file->sectionCount)};
    if (FindSection(file, ".debug_info")) {
        relocateTables(file);
        readUnits(&reader, file->image);
    }
    return storeLines(&reader, file->sectionCount);
}
