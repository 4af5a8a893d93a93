// Interned strings.
#include "base/base.h"

#include <unictype.h>
#include <unistr.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    Name name;
    uint32_t hash, length;
} Entry;

static Entry *entries;
static uint32_t count, capacity;

static Entry *findEntry(const char *bytes, size_t length, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        Entry *entry = &entries[at & (capacity - 1)];
        if (!entry->name)
            return entry;
        if (entry->hash == hash && entry->length == length && !memcmp(entry->name, bytes, length))
            return entry;
    }
}

static void growEntries(void) {
    Entry *old = entries;
    uint32_t oldCapacity = capacity;
    capacity = capacity ? 4 * capacity : 4096;
    entries = NEW_ARRAY(Entry, capacity);
    for (uint32_t i = 0; i < oldCapacity; i++)
        if (old[i].name)
            *findEntry(old[i].name, old[i].length, old[i].hash) = old[i];
}

Name InternBytes(const char *bytes, size_t length) {
    if (2 * count >= capacity)
        growEntries();
    uint32_t hash = (uint32_t)XXH3_64bits(bytes, length);
    Entry *entry = findEntry(bytes, length, hash);
    if (!entry->name) {
        *entry = (Entry){CopyBytes(bytes, length), hash, (uint32_t)length};
        count++;
    }
    return entry->name;
}

Name Intern(const char *text) {
    return InternBytes(text, strlen(text));
}

bool IsBlank(Name name) {
    return name && name[0] == '_' && name[1] == '\0';
}

bool IsExported(Name name) {
    ucs4_t first = 0;
    u8_strmbtouc(&first, (const uint8_t *)name);
    return uc_is_general_category(first, UC_UPPERCASE_LETTER);
}
