// Joins the reachable sections of a program's objects into one object with a dozen sections, which
// leaves lld little to do. Relocations are moved, not applied: addresses remain lld's business.
//
// The linker must see this object before any other, because the DWARF written here refers from one
// of its sections to another by plain offsets.
#include "driver/files.h"
#include "driver/lines.h"
#include "runtime/layout.h"

// The packed file's sections. The relocations of section i are section FIRST_RELOCATIONS + i.
enum {
    NO_SECTION,
    CODE,
    CONSTANTS,
    TYPE_LINKS,
    ITAB_LINKS,
    VARIABLES,
    ZEROS,
    UNSCANNED_ZEROS,
    UNWIND_TABLES,
    FIRST_DWARF,
    SYMBOLS = FIRST_DWARF + DWARF_SECTIONS,
    NAMES,
    FIRST_RELOCATIONS,
    SECTION_COUNT = FIRST_RELOCATIONS + SYMBOLS,
};

static const struct {
    const char *name;
    uint32_t type, flags;
} kinds[FIRST_RELOCATIONS] = {
    [CODE] = {".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR},
    [CONSTANTS] = {".rodata", SHT_PROGBITS, SHF_ALLOC},
    [TYPE_LINKS] = {TYPE_LINKS_SECTION, SHT_PROGBITS, SHF_ALLOC},
    [ITAB_LINKS] = {ITAB_LINKS_SECTION, SHT_PROGBITS, SHF_ALLOC},
    [VARIABLES] = {".data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE},
    [ZEROS] = {".bss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE},
    [UNSCANNED_ZEROS] = {".sbss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE},
    [UNWIND_TABLES] = {".eh_frame", SHT_X86_64_UNWIND, SHF_ALLOC},
    [FIRST_DWARF + DWARF_ABBREV] = {".debug_abbrev", SHT_PROGBITS, 0},
    [FIRST_DWARF + DWARF_INFO] = {".debug_info", SHT_PROGBITS, 0},
    [FIRST_DWARF + DWARF_LINE] = {".debug_line", SHT_PROGBITS, 0},
    [FIRST_DWARF + DWARF_RANGES] = {".debug_rnglists", SHT_PROGBITS, 0},
    [FIRST_DWARF + DWARF_STRINGS] = {".debug_str", SHT_PROGBITS, 0},
    [SYMBOLS] = {".symtab", SHT_SYMTAB, 0},
    [NAMES] = {".strtab", SHT_STRTAB, 0},
};

enum { CODE_SYMBOL = 1, TRAP_INSTRUCTION = 0xcc, TABLE_ALIGNMENT = 8 };

static const uint8_t longNoOperation[] = {0x0f, 0x1f, 0x44, 0x00, 0x00}; // the size of a call

typedef struct {
    Linkup *linkup;
    Elf64_Shdr headers[SECTION_COUNT];
    Text contents[SECTION_COUNT]; // of those that are built piece by piece
    LIST(Section *) placed;
    LIST(Definition *) locals, globals;
    LIST(uint64_t) droppedCalls; // of fillers, as offsets into the code
    uint32_t hiddenName;
} Packer;

// ---- Places

static int destinationOf(const Section *section) {
    const Elf64_Shdr *header = section->header;
    if (header->sh_flags & SHF_EXECINSTR)
        return CODE;
    if (header->sh_flags & SHF_LINK_ORDER)
        return SameText(SectionName(section), TYPE_LINKS_SECTION) ? TYPE_LINKS : ITAB_LINKS;
    if (header->sh_type == SHT_NOBITS)
        return HasPrefix(SectionName(section), ".sbss") ? UNSCANNED_ZEROS : ZEROS;
    return header->sh_flags & SHF_WRITE ? VARIABLES : CONSTANTS;
}

static void placeSection(Packer *packer, Section *section) {
    section->packedInto = destinationOf(section);
    Elf64_Shdr *header = &packer->headers[section->packedInto];
    uint64_t alignment = section->header->sh_addralign;
    if (alignment > header->sh_addralign)
        header->sh_addralign = alignment;
    section->packedAt =
        (uint64_t)RoundUp((int64_t)header->sh_size, alignment ? (int64_t)alignment : 1);
    header->sh_size = section->packedAt + section->header->sh_size;
    APPEND(packer->placed, section);
}

// ---- Symbols. ELF wants the locals first, so a relocation has a provisional index until all are
// known: a local's place in its list from 1 up, or a global's from -1 down.

static uint32_t provisionalIndex(Packer *packer, Definition *definition, bool isGlobal) {
    if (definition->packedIndex)
        return definition->packedIndex;
    if (isGlobal) {
        APPEND(packer->globals, definition);
        return definition->packedIndex = (uint32_t)-packer->globals.count;
    }
    APPEND(packer->locals, definition);
    return definition->packedIndex = (uint32_t)(CODE_SYMBOL + packer->locals.count);
}

static void settleIndexes(Packer *packer, Text *relocations) {
    Elf64_Rela *all = (void *)relocations->bytes;
    for (size_t i = 0; i < relocations->length / sizeof *all; i++) {
        int32_t index = (int32_t)ELF64_R_SYM(all[i].r_info);
        if (index < 0)
            all[i].r_info = ELF64_R_INFO(CODE_SYMBOL + packer->locals.count - index,
                                         ELF64_R_TYPE(all[i].r_info));
    }
}

static uint32_t addName(Packer *packer, const char *name) {
    uint32_t offset = (uint32_t)packer->contents[NAMES].length;
    AddBytes(&packer->contents[NAMES], name, strlen(name) + 1);
    return offset;
}

// Of the locals, only functions keep their names, which profilers show.
static void writeSymbol(Packer *packer, const Definition *definition, bool isGlobal) {
    const Section *section = definition->section;
    bool isFunction = section && ELF64_ST_TYPE(definition->entry->st_info) == STT_FUNC;
    Elf64_Sym entry = {
        .st_name = isGlobal || isFunction ? addName(packer, definition->name) : packer->hiddenName,
        .st_info = ELF64_ST_INFO(isGlobal ? STB_GLOBAL : STB_LOCAL, isFunction ? STT_FUNC : 0),
        .st_shndx = section ? (uint16_t)section->packedInto : SHN_UNDEF,
        .st_value = section ? section->packedAt + definition->entry->st_value : 0,
        .st_size = definition->entry->st_size};
    AddBytes(&packer->contents[SYMBOLS], &entry, sizeof entry);
}

// nameFunctions includes those that relocations reach only through their sections' symbols.
static void nameFunctions(Packer *packer, ObjectFile *file) {
    for (int symbol = 0; symbol < file->firstGlobal; symbol++)
        if (ELF64_ST_TYPE(file->symbols[symbol].st_info) == STT_FUNC &&
            SectionOfSymbol(file, symbol)->isReachable)
            provisionalIndex(packer, ResolveSymbol(packer->linkup, file, symbol), false);
}

static void writeSymbols(Packer *packer) {
    Elf64_Sym fixed[] = {
        [CODE_SYMBOL] = {.st_info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION), .st_shndx = CODE}};
    AddBytes(&packer->contents[SYMBOLS], fixed, sizeof fixed);
    FOR_EACH (local, packer->locals)
        writeSymbol(packer, local, false);
    FOR_EACH (global, packer->globals)
        writeSymbol(packer, global, true);
    for (int i = FIRST_RELOCATIONS; i < SECTION_COUNT; i++)
        settleIndexes(packer, &packer->contents[i]);
}

// ---- Relocations

static void addRelocation(Packer *packer, int section, Elf64_Rela relocation) {
    AddBytes(&packer->contents[FIRST_RELOCATIONS + section], &relocation, sizeof relocation);
}

static void addCodeRelocation(Packer *packer, int section, uint64_t at, uint32_t type,
                              uint64_t codeOffset) {
    addRelocation(packer, section,
                  (Elf64_Rela){at, ELF64_R_INFO(CODE_SYMBOL, type), (int64_t)codeOffset});
}

static void moveRelocations(Packer *packer, const Section *section) {
    for (int i = 0; i < section->relocationCount; i++) {
        if (section->isWithheld && section->isWithheld[i])
            continue;
        Elf64_Rela moved = section->relocations[i];
        Definition *target =
            ResolveSymbol(packer->linkup, section->file, ELF64_R_SYM(moved.r_info));
        moved.r_offset += section->packedAt;
        if (target->section && !target->section->isReachable) {
            APPEND(packer->droppedCalls, moved.r_offset - 1); // back to the opcode
            continue;
        }
        moved.r_info = ELF64_R_INFO(provisionalIndex(packer, target, !target->section),
                                    ELF64_R_TYPE(moved.r_info));
        addRelocation(packer, section->packedInto, moved);
    }
}

// ---- Unwind tables: a run of records, each with its length and its distance from the common
// record that it builds on. A function's record has one relocation, for its address.

typedef struct {
    uint32_t length, distance;
} UnwindRecord;

static void packUnwindTables(Packer *packer, ObjectFile *file) {
    const Section *tables = FindSection(file, ".eh_frame");
    Text *packed = &packer->contents[UNWIND_TABLES];
    Table commonPlaces = {0};
    for (int i = 0; tables && i < tables->relocationCount; i++) {
        const Elf64_Rela *address = &tables->relocations[i];
        const Section *function = SectionOfSymbol(file, ELF64_R_SYM(address->r_info));
        if (!function->isReachable)
            continue;
        const UnwindRecord *record =
            (const UnwindRecord *)(SectionBytes(tables) + address->r_offset) - 1;
        const UnwindRecord *common =
            (const void *)((const char *)&record->distance - record->distance);
        size_t *commonPlace = GetEntry(&commonPlaces, common);
        if (!commonPlace) {
            commonPlace = NEW(size_t);
            *commonPlace = packed->length;
            SetEntry(&commonPlaces, common, commonPlace);
            AddBytes(packed, common, sizeof common->length + common->length);
        }
        size_t distance = packed->length + sizeof record->length - *commonPlace;
        AddBytes(packed, &(UnwindRecord){record->length, (uint32_t)distance}, sizeof *record);
        addCodeRelocation(packer, UNWIND_TABLES, packed->length, R_X86_64_PC32,
                          function->packedAt + (uint64_t)address->r_addend);
        AddBytes(packed, record + 1, record->length - sizeof record->distance);
    }
}

static void packDwarf(Packer *packer) {
    PackedDwarf dwarf = WriteDwarf(packer->linkup->files);
    for (int i = 0; i < DWARF_SECTIONS; i++)
        packer->contents[FIRST_DWARF + i] = dwarf.sections[i];
    FOR_EACH (address, dwarf.addresses)
        addCodeRelocation(packer, FIRST_DWARF + address.section, address.at, R_X86_64_64,
                          address.codeOffset);
}

// ---- The file

static void describeSections(Packer *packer) {
    Elf64_Shdr *headers = packer->headers;
    for (int i = CODE; i < FIRST_RELOCATIONS; i++) {
        headers[i].sh_name = addName(packer, kinds[i].name);
        headers[i].sh_type = kinds[i].type;
        headers[i].sh_flags = kinds[i].flags;
    }
    for (int i = CODE; i < SYMBOLS; i++)
        headers[FIRST_RELOCATIONS + i] =
            (Elf64_Shdr){.sh_name = addName(packer, Format(".rela%s", kinds[i].name)),
                         .sh_type = SHT_RELA,
                         .sh_link = SYMBOLS,
                         .sh_info = (uint32_t)i,
                         .sh_entsize = sizeof(Elf64_Rela)};
    headers[UNWIND_TABLES].sh_addralign = TABLE_ALIGNMENT;
    headers[SYMBOLS].sh_link = NAMES;
    headers[SYMBOLS].sh_info = (uint32_t)(CODE_SYMBOL + 1 + packer->locals.count);
    headers[SYMBOLS].sh_entsize = sizeof(Elf64_Sym);
}

// layOutFile returns its size.
static size_t layOutFile(Packer *packer) {
    size_t size = sizeof(Elf64_Ehdr) + sizeof packer->headers;
    for (int i = CODE; i < SECTION_COUNT; i++) {
        Elf64_Shdr *header = &packer->headers[i];
        header->sh_size += packer->contents[i].length;
        header->sh_offset = size;
        if (header->sh_type != SHT_NOBITS)
            size += (size_t)RoundUp((int64_t)header->sh_size, TABLE_ALIGNMENT);
    }
    return size;
}

static Bytes writeFile(Packer *packer) {
    describeSections(packer);
    size_t size = layOutFile(packer);
    const Elf64_Shdr *headers = packer->headers;
    char *image = Allocate(size);
    Elf64_Ehdr head = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_REL,
        .e_machine = EM_X86_64,
        .e_version = EV_CURRENT,
        .e_shoff = sizeof head,
        .e_ehsize = sizeof head,
        .e_shentsize = sizeof *headers,
        .e_shnum = SECTION_COUNT,
        .e_shstrndx = NAMES};
    memcpy(mempcpy(image, &head, sizeof head), headers, sizeof packer->headers);
    for (int i = CODE; i < SECTION_COUNT; i++)
        if (packer->contents[i].length > 0)
            memcpy(image + headers[i].sh_offset, packer->contents[i].bytes, headers[i].sh_size);
    memset(image + headers[CODE].sh_offset, TRAP_INSTRUCTION, headers[CODE].sh_size);
    FOR_EACH (section, packer->placed)
        if (section->header->sh_type != SHT_NOBITS)
            memcpy(image + headers[section->packedInto].sh_offset + section->packedAt,
                   SectionBytes(section), section->header->sh_size);
    FOR_EACH (call, packer->droppedCalls)
        memcpy(image + headers[CODE].sh_offset + call, longNoOperation, sizeof longNoOperation);
    return (Bytes){image, size};
}

Bytes PackProgram(Linkup *linkup) {
    Packer packer = {.linkup = linkup};
    addName(&packer, "");
    packer.hiddenName = addName(&packer, ".L"); // lld leaves such symbols out
    FOR_EACH (root, linkup->roots)
        provisionalIndex(&packer, root, true);
    FOR_EACH (file, linkup->files) {
        for (int i = 0; i < file->sectionCount; i++)
            if (file->sections[i].isReachable)
                placeSection(&packer, &file->sections[i]);
        nameFunctions(&packer, file);
        packUnwindTables(&packer, file);
    }
    FOR_EACH (section, packer.placed)
        moveRelocations(&packer, section);
    packDwarf(&packer);
    writeSymbols(&packer);
    return writeFile(&packer);
}
