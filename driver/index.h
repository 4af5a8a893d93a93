// Remembers the scan of a folder in the cache, so that a rebuild reads no unchanged source.
#ifndef GOSUB_INDEX_H
#define GOSUB_INDEX_H

#include "driver/folder.h"

// FindIndexKey returns false if one of the files is too fresh for its stamp to be trusted.
bool FindIndexKey(StringList paths, bool isPureGo, Digest *key);
bool ReadIndex(Digest key, Folder *folder);
void WriteIndex(Digest key, const Folder *folder); // if the cache allows

#endif
