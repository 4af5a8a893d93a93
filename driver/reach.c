// Finds the sections that a program can reach.
//
// A descriptor lists every method of its type, so following all its relocations would keep nearly
// the whole library. The list has two readers: the runtime, when it makes an itab for an interface
// whose descriptor it was given, and reflect's Method, MethodByName and Methods. So an entry is
// followed only once an interface with that name and signature is reached, or if the method is
// exported and the program uses those functions. Any other entry keeps its name alone.
//
// A filler, which builds a package-level map, is kept by its variable and not by its caller.
#include "driver/object.h"

#include "codegen/codegen.h"

#include <stdlib.h>

// Each field of an entry is a 32-bit address, and so has one relocation.
enum { NAME_FIELD, SIGNATURE_FIELD, INTERFACE_METHOD_FIELDS, METHOD_FIELDS = 4 };

typedef struct {
    Section *descriptor;
    int firstRelocation;
} MethodEntry;

// What is known of the methods that have one name and signature.
typedef struct {
    bool isCallable;
    LIST(MethodEntry) waiting;
} MethodKind;

typedef struct {
    Linkup *linkup;
    bool reflectsOnMethods;
    LIST(Section *) reached;
    Table kinds; // by the Name that kindOf makes
} Search;

static void reach(Search *search, Section *section) {
    if (!section || section->isReachable)
        return;
    section->isReachable = true;
    APPEND(search->reached, section);
}

static Definition *targetOf(Search *search, const Section *section, int relocation) {
    return ResolveSymbol(search->linkup, section->file,
                         ELF64_R_SYM(section->relocations[relocation].r_info));
}

static bool isDirectCall(const Section *section, int relocation) {
    enum { CALL_OPCODE = 0xe8 };
    const Elf64_Rela *field = &section->relocations[relocation];
    return ELF64_R_TYPE(field->r_info) == R_X86_64_PLT32 &&
           (uint8_t)SectionBytes(section)[field->r_offset - 1] == CALL_OPCODE;
}

static void follow(Search *search, const Section *section, int relocation) {
    Section *target = targetOf(search, section, relocation)->section;
    if (target && !(target->isFiller && isDirectCall(section, relocation)))
        reach(search, target);
}

// nameOf reads a name record: flags, then the length seven bits at a time, then the text.
static Bytes nameOf(Search *search, MethodEntry entry) {
    int relocation = entry.firstRelocation + NAME_FIELD;
    const Definition *record = targetOf(search, entry.descriptor, relocation);
    const char *at = SectionBytes(record->section) + record->entry->st_value +
                     entry.descriptor->relocations[relocation].r_addend;
    size_t length = 0;
    int shift = 0;
    do {
        length |= (size_t)(*++at & 0x7f) << shift;
        shift += 7;
    } while (*at & 0x80);
    return (Bytes){at + 1, length};
}

// kindOf ignores the package of an unexported name, which can only keep more.
static MethodKind *kindOf(Search *search, MethodEntry entry) {
    static Text key;
    Definition *signature =
        targetOf(search, entry.descriptor, entry.firstRelocation + SIGNATURE_FIELD);
    Bytes name = nameOf(search, entry);
    key.length = 0;
    AddBytes(&key, (const void *)&signature, sizeof(Definition *));
    AddBytes(&key, name.bytes, name.length);
    Name interned = InternBytes(key.bytes, key.length);
    MethodKind *kind = GetEntry(&search->kinds, interned);
    if (!kind) {
        kind = NEW(MethodKind);
        SetEntry(&search->kinds, interned, kind);
    }
    return kind;
}

static void releaseMethod(Search *search, MethodEntry entry) {
    for (int field = SIGNATURE_FIELD; field < METHOD_FIELDS; field++) {
        entry.descriptor->isWithheld[entry.firstRelocation + field] = false;
        follow(search, entry.descriptor, entry.firstRelocation + field);
    }
}

static void noteMethod(Search *search, MethodEntry entry) {
    MethodKind *kind = kindOf(search, entry);
    if (kind->isCallable || (search->reflectsOnMethods && IsExported(nameOf(search, entry).bytes)))
        return;
    for (int field = SIGNATURE_FIELD; field < METHOD_FIELDS; field++)
        entry.descriptor->isWithheld[entry.firstRelocation + field] = true;
    APPEND(kind->waiting, entry);
}

static void noteInterfaceMethod(Search *search, MethodEntry entry) {
    MethodKind *kind = kindOf(search, entry);
    kind->isCallable = true;
    FOR_EACH (waiting, kind->waiting)
        releaseMethod(search, waiting);
    kind->waiting.count = 0;
}

// countEntries returns how many methods end a section, if its name has the prefix.
static int countEntries(const Section *section, const char *prefix) {
    const char *name = SectionName(section);
    return HasPrefix(name, prefix) ? (int)strtol(name + strlen(prefix), NULL, 10) : 0;
}

static void visit(Search *search, Section *section) {
    int end = section->relocationCount;
    int methods = countEntries(section, METHODS_SECTION);
    if (methods > 0)
        section->isWithheld = NEW_ARRAY(bool, end);
    for (int i = methods; i > 0; i--)
        noteMethod(search, (MethodEntry){section, end - i * METHOD_FIELDS});
    for (int i = countEntries(section, INTERFACE_SECTION); i > 0; i--)
        noteInterfaceMethod(search, (MethodEntry){section, end - i * INTERFACE_METHOD_FIELDS});
    for (int i = 0; i < end; i++)
        if (!section->isWithheld || !section->isWithheld[i])
            follow(search, section, i);
    reach(search, section->follower);
}

static void tieToVariable(Linkup *linkup, const Definition *filler) {
    Name name = InternBytes(filler->name, strlen(filler->name) - strlen(FILLER_SUFFIX));
    const Definition *variable = GetEntry(&linkup->globals, name);
    variable->section->follower = filler->section;
    filler->section->isFiller = true;
}

void MarkReachable(Linkup *linkup, bool reflectsOnMethods) {
    Search search = {.linkup = linkup, .reflectsOnMethods = reflectsOnMethods};
    FOR_EACH (filler, linkup->fillers)
        tieToVariable(linkup, filler);
    FOR_EACH (root, linkup->roots)
        reach(&search, root->section);
    FOR_EACH (section, search.reached)
        visit(&search, section);
}
