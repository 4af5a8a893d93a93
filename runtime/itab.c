// Finding the itab of an interface and a type. Every answer, "none" included, goes in one table
// that starts with the itabs the compiler made, so that each pair has one itab.
//
// Readers take no lock: an entry is published by its type, and a crowded table is replaced.
#include "runtime/builtin.h"
#include "runtime/descriptor.h"
#include "runtime/hash.h"
#include "runtime/thread.h"

typedef struct {
    const Descriptor *interface, *type;
    const Itab *itab;
} Entry;

typedef struct {
    uintptr_t mask, count;
    Entry entries[];
} ItabTable;

enum { FIRST_TABLE_SIZE = 256 };

extern const Itab *const linkedItabs[] __asm__("__start_" ITAB_LINKS_SECTION) __attribute__((weak));
extern const Itab *const linkedItabsEnd[] __asm__("__stop_" ITAB_LINKS_SECTION)
    __attribute__((weak));

static Lock writeLock;
static ItabTable *current;

// findEntry returns the pair's entry, or NULL after storing where it would go.
static ALWAYS_INLINE Entry *findEntry(ItabTable *table, const Descriptor *interface,
                                      const Descriptor *type, Entry **vacancy) {
    for (uintptr_t i = HashPair((uintptr_t)interface, (uintptr_t)type, 0);; i++) {
        Entry *entry = &table->entries[i & table->mask];
        const Descriptor *found = __atomic_load_n(&entry->type, __ATOMIC_ACQUIRE);
        if (LIKELY(found == type && entry->interface == interface))
            return entry;
        if (!found) {
            *vacancy = entry;
            return NULL;
        }
    }
}

static void putEntry(ItabTable *table, Entry entry) {
    Entry *vacancy;
    if (findEntry(table, entry.interface, entry.type, &vacancy))
        return;
    vacancy->interface = entry.interface;
    vacancy->itab = entry.itab;
    __atomic_store_n(&vacancy->type, entry.type, __ATOMIC_RELEASE);
    table->count++;
}

// newTable returns a table that count entries fill to less than a quarter.
static ItabTable *newTable(uintptr_t count) {
    uintptr_t size = FIRST_TABLE_SIZE;
    while (size <= 4 * count)
        size *= 2;
    ItabTable *table = AllocateMemory(sizeof(ItabTable) + size * sizeof(Entry), true);
    table->mask = size - 1;
    return table;
}

static ItabTable *tableOfLinkedItabs(void) {
    ItabTable *table =
        newTable(((uintptr_t)linkedItabsEnd - (uintptr_t)linkedItabs) / sizeof(Itab *));
    for (const Itab *const *link = linkedItabs; link < linkedItabsEnd; link++)
        putEntry(table, (Entry){(*link)->interface, (*link)->type, *link});
    return table;
}

static ItabTable *tableWithRoom(ItabTable *table) {
    if (2 * table->count < table->mask)
        return table;
    ItabTable *larger = newTable(table->count);
    for (uintptr_t i = 0; i <= table->mask; i++)
        if (table->entries[i].type)
            putEntry(larger, table->entries[i]);
    return larger;
}

static bool isSameMethod(const InterfaceDescriptor *interface, const InterfaceMethod *wanted,
                         const Uncommon *owner, const MethodDescriptor *method) {
    if (ResolveOffset(wanted->signature) != ResolveOffset(method->signature))
        return false;
    const EncodedName *wantedName = ResolveOffset(wanted->name);
    const EncodedName *name = ResolveOffset(method->name);
    return EqualStrings(TextOfName(wantedName), TextOfName(name)) &&
           EqualStrings(PackageOfName(wantedName, interface->packagePath),
                        PackageOfName(name, ResolveOffset(owner->packagePath)));
}

// matchMethods returns the first method that type lacks, or NULL. It fills code unless that is
// NULL. Both lists are in the same order, so one pass does.
static const InterfaceMethod *matchMethods(const InterfaceDescriptor *interface,
                                           const Descriptor *type, void **code) {
    const Uncommon *owner = UncommonOf(type);
    if (!owner)
        return interface->methodCount > 0 ? interface->methods : NULL;
    const MethodDescriptor *method = (const void *)((const uint8_t *)owner + owner->methodsOffset);
    const MethodDescriptor *end = method + owner->methodCount;
    for (int64_t i = 0; i < interface->methodCount; i++) {
        while (method < end && !isSameMethod(interface, &interface->methods[i], owner, method))
            method++;
        if (method == end)
            return &interface->methods[i];
        if (code)
            code[i] = ResolveOffset(method->interfaceCode);
    }
    return NULL;
}

static const Itab *newItab(const InterfaceDescriptor *interface, const Descriptor *type) {
    if (matchMethods(interface, type, NULL))
        return NULL;
    Itab *itab = AllocateMemory(sizeof(Itab) + interface->methodCount * sizeof(void *), true);
    *itab = (Itab){.interface = &interface->type, .type = type, .hash = type->hash};
    matchMethods(interface, type, itab->methods);
    return itab;
}

static NO_INLINE const Itab *addItab(const Descriptor *interface, const Descriptor *type) {
    AcquireLock(&writeLock);
    ItabTable *table = current ? tableWithRoom(current) : tableOfLinkedItabs();
    Entry *vacancy;
    Entry *entry = findEntry(table, interface, type, &vacancy);
    const Itab *itab = entry ? entry->itab : newItab((const InterfaceDescriptor *)interface, type);
    putEntry(table, (Entry){interface, type, itab});
    __atomic_store_n(&current, table, __ATOMIC_RELEASE);
    ReleaseLock(&writeLock);
    return itab;
}

GO_CALL const Itab *FindItab(const Descriptor *interface, const Descriptor *type) {
    if (!type)
        return NULL;
    ItabTable *table = __atomic_load_n(&current, __ATOMIC_ACQUIRE);
    Entry *vacancy;
    Entry *entry = table ? findEntry(table, interface, type, &vacancy) : NULL;
    return LIKELY(entry) ? entry->itab : addItab(interface, type);
}

String FindMissingMethod(const Descriptor *interface, const Descriptor *type) {
    const InterfaceMethod *missing =
        matchMethods((const InterfaceDescriptor *)interface, type, NULL);
    return TextOfName(ResolveOffset(missing->name));
}
