// Pointer-keyed hash maps with linear probing. They have no iteration, since an order that
// depends on addresses would make output vary from run to run.
#include "base/base.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

struct TableEntry {
    const void *key;
    void *value;
};

static struct TableEntry *findSlot(const Table *table, const void *key) {
    uint32_t mask = table->capacity - 1;
    uint32_t at = (uint32_t)XXH3_64bits((const void *)&key, sizeof key) & mask;
    while (table->entries[at].key && table->entries[at].key != key)
        at = (at + 1) & mask;
    return &table->entries[at];
}

static void growTable(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 8;
    table->entries = NEW_ARRAY(struct TableEntry, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *findSlot(table, old.entries[i].key) = old.entries[i];
}

void *GetEntry(const Table *table, const void *key) {
    return table->count ? findSlot(table, key)->value : NULL;
}

void SetEntry(Table *table, const void *key, void *value) {
    if (4 * table->count >= 3 * table->capacity)
        growTable(table);
    struct TableEntry *slot = findSlot(table, key);
    table->count += !slot->key;
    *slot = (struct TableEntry){key, value};
}
