// A program's object files as a graph: sections, and the relocations that lead from one to another.
// The files are the compiler's own, so they are trusted to be well formed.
#ifndef GOSUB_OBJECT_H
#define GOSUB_OBJECT_H

#include "types/constant.h"

#include <elf.h>

typedef struct Section Section;

// What a symbol stands for. Files that name the same global share one.
typedef struct {
    const char *name;
    Section *section; // NULL if it is left for the runtime or the C library to define
    const Elf64_Sym *entry;
    uint32_t packedIndex; // see pack.c
} Definition;

struct Section {
    struct ObjectFile *file;
    const Elf64_Shdr *header;
    const Elf64_Rela *relocations; // by rising offset, if the section holds data
    int relocationCount;
    Section *follower; // is kept exactly when this one is

    // Set by MarkReachable.
    bool isReachable;
    bool isFiller;    // a call of it is dropped, unless something else keeps it
    bool *isWithheld; // if not NULL, says for each relocation whether its field stays zero

    // Set by PackProgram.
    int packedInto;
    uint64_t packedAt;
};

typedef struct ObjectFile {
    Bytes image;
    Bytes lines; // see lines.h
    Name packagePath;
    Section *sections;
    int sectionCount;
    const char *sectionNames;
    const Elf64_Sym *symbols;
    int symbolCount, firstGlobal;
    const char *symbolNames;
    const uint32_t *wideSectionIndexes; // for files with more sections than a symbol can count
    Definition **definitions;           // by symbol, filled on demand
} ObjectFile;

typedef LIST(ObjectFile *) ObjectFileList;

ObjectFile *OpenObjectFile(Bytes image);
const char *SectionName(const Section *section);
const char *SectionBytes(const Section *section);
Section *FindSection(ObjectFile *file, const char *name);          // NULL if there is none
Section *SectionOfSymbol(const ObjectFile *file, uint64_t symbol); // NULL if it is undefined

// A Linkup is the files of one program, each global bound to its first definition.
typedef struct {
    ObjectFileList files;
    Table globals; // by Name
    LIST(Definition *) roots, fillers;
} Linkup;

void AddObjectFile(Linkup *linkup, ObjectFile *file);
Definition *ResolveSymbol(Linkup *linkup, ObjectFile *file, uint64_t symbol);

// AddRoots notes the globals that an object outside the linkup needs from it.
void AddRoots(Linkup *linkup, const ObjectFile *outsider);

// MarkReachable finds the sections that the roots need: reach.c.
void MarkReachable(Linkup *linkup, bool reflectsOnMethods);

// PackProgram returns one object file that holds the reachable sections: pack.c.
Bytes PackProgram(Linkup *linkup);

#endif
