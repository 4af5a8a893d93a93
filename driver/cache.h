// The build cache: results named by a digest of all that they depend on.
#ifndef GOSUB_CACHE_H
#define GOSUB_CACHE_H

#include "driver/digest.h"

typedef struct {
    Digest key;
    const char *kind; // ends the file's name
    bool isExecutable;
} Entry;

// EntryPath names a file that starts with the entry's contents. Linkers and the kernel ignore the
// checksum that follows them.
const char *EntryPath(Entry entry);

// A damaged entry counts as absent.
bool HasEntry(Entry entry);
Bytes ReadEntry(Entry entry); // NULL bytes if absent

bool TryStoreEntry(Entry entry, Bytes contents);
void StoreEntry(Entry entry, Bytes contents); // ends the process on failure

// RequireCache ends the process unless the cache can be written to.
void RequireCache(void);

// LockEntry waits for any other build that is making the entry. Close the result to unlock.
int LockEntry(Entry entry);

// TrimCache now and then drops what has gone unused, and the oldest of an oversized cache.
void TrimCache(void);
void EmptyCache(void);

#endif
