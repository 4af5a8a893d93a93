// Reads ELF object files in place, and binds their symbols.
#include "driver/object.h"

#include "driver/files.h"
#include "lower/ir.h"

const char *SectionName(const Section *section) {
    return section->file->sectionNames + section->header->sh_name;
}

const char *SectionBytes(const Section *section) {
    return section->file->image.bytes + section->header->sh_offset;
}

Section *FindSection(ObjectFile *file, const char *name) {
    for (int i = file->sectionCount - 1; i > 0; i--) // those sought by name come last
        if (SameText(SectionName(&file->sections[i]), name))
            return &file->sections[i];
    return NULL;
}

Section *SectionOfSymbol(const ObjectFile *file, uint64_t symbol) {
    uint32_t index = file->symbols[symbol].st_shndx;
    if (index == SHN_XINDEX)
        return &file->sections[file->wideSectionIndexes[symbol]];
    return index == SHN_UNDEF || index >= SHN_LORESERVE ? NULL : &file->sections[index];
}

static void noteSection(ObjectFile *file, Section *section) {
    const Elf64_Shdr *header = section->header;
    const void *contents = SectionBytes(section);
    if (header->sh_type == SHT_RELA) {
        Section *relocated = &file->sections[header->sh_info];
        relocated->relocations = contents;
        relocated->relocationCount = (int)(header->sh_size / sizeof(Elf64_Rela));
    } else if (header->sh_type == SHT_SYMTAB) {
        file->symbols = contents;
        file->symbolCount = (int)(header->sh_size / sizeof(Elf64_Sym));
        file->firstGlobal = (int)header->sh_info;
        file->symbolNames = SectionBytes(&file->sections[header->sh_link]);
    } else if (header->sh_type == SHT_SYMTAB_SHNDX) {
        file->wideSectionIndexes = contents;
    } else if (header->sh_flags & SHF_LINK_ORDER) {
        file->sections[header->sh_link].follower = section;
    }
}

ObjectFile *OpenObjectFile(Bytes image) {
    const Elf64_Ehdr *head = (const void *)image.bytes;
    const Elf64_Shdr *headers = (const void *)(image.bytes + head->e_shoff);
    ObjectFile *file = NEW(ObjectFile);
    file->image = image;
    // Numbers too large for the file's header stand in that of section 0.
    file->sectionCount = head->e_shnum ? head->e_shnum : (int)headers[0].sh_size;
    uint32_t names = head->e_shstrndx == SHN_XINDEX ? headers[0].sh_link : head->e_shstrndx;
    file->sectionNames = image.bytes + headers[names].sh_offset;
    file->sections = NEW_ARRAY(Section, file->sectionCount);
    for (int i = 0; i < file->sectionCount; i++)
        file->sections[i] = (Section){.file = file, .header = &headers[i]};
    for (int i = 0; i < file->sectionCount; i++)
        noteSection(file, &file->sections[i]);
    return file;
}

// ---- Binding

static const char *symbolName(const ObjectFile *file, uint64_t symbol) {
    return file->symbolNames + file->symbols[symbol].st_name;
}

static Definition *newDefinition(const ObjectFile *file, uint64_t symbol) {
    Definition *definition = NEW(Definition);
    *definition = (Definition){.name = symbolName(file, symbol),
                               .section = SectionOfSymbol(file, symbol),
                               .entry = &file->symbols[symbol]};
    return definition;
}

static Definition *bindGlobal(Linkup *linkup, const ObjectFile *file, uint64_t symbol) {
    Name name = Intern(symbolName(file, symbol));
    Definition *definition = GetEntry(&linkup->globals, name);
    if (!definition) {
        definition = newDefinition(file, symbol);
        SetEntry(&linkup->globals, name, definition);
    }
    return definition;
}

static bool isWeak(const Elf64_Sym *entry) {
    return ELF64_ST_BIND(entry->st_info) == STB_WEAK;
}

void AddObjectFile(Linkup *linkup, ObjectFile *file) {
    APPEND(linkup->files, file);
    file->definitions = NEW_ARRAY(Definition *, file->symbolCount);
    for (int symbol = file->firstGlobal; symbol < file->symbolCount; symbol++) {
        const Elf64_Sym *entry = &file->symbols[symbol];
        if (entry->st_shndx == SHN_UNDEF)
            continue;
        Definition *first = file->definitions[symbol] = bindGlobal(linkup, file, symbol);
        if (HasSuffix(first->name, FILLER_SUFFIX))
            APPEND(linkup->fillers, first);
        if (first->entry == entry || isWeak(entry))
            continue;
        if (!isWeak(first->entry))
            Fail(EXIT_BAD_INPUT, "%s is defined both in package %s and in package %s", first->name,
                 first->section->file->packagePath, file->packagePath);
        *first = *newDefinition(file, symbol);
    }
}

Definition *ResolveSymbol(Linkup *linkup, ObjectFile *file, uint64_t symbol) {
    Definition **known = &file->definitions[symbol];
    if (!*known)
        *known = symbol < (uint64_t)file->firstGlobal ? newDefinition(file, symbol)
                                                      : bindGlobal(linkup, file, symbol);
    return *known;
}

void AddRoots(Linkup *linkup, const ObjectFile *outsider) {
    for (int symbol = outsider->firstGlobal; symbol < outsider->symbolCount; symbol++) {
        if (outsider->symbols[symbol].st_shndx != SHN_UNDEF)
            continue;
        Definition *root = GetEntry(&linkup->globals, Intern(symbolName(outsider, symbol)));
        if (root)
            APPEND(linkup->roots, root);
    }
}
