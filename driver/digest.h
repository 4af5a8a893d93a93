// 128-bit digests, which name the cache's entries.
#ifndef GOSUB_DIGEST_H
#define GOSUB_DIGEST_H

#include "driver/files.h"

typedef struct {
    uint64_t low, high;
} Digest;

static inline bool SameDigest(Digest left, Digest right) {
    return left.low == right.low && left.high == right.high;
}

Digest DigestBytes(const void *bytes, size_t length);
Digest DigestText(const Text *text);

// A recipe is a Text that lists everything a result depends on. These add one field each.
void AddIngredient(Text *recipe, const char *field);
void AddDigest(Text *recipe, Digest digest);

// AddFileStamp adds what changes whenever a file does, without reading it. It returns false if
// the file changed so lately that another change could leave the same stamp.
bool AddFileStamp(Text *recipe, const char *path);

// NewRecipe starts a recipe with its purpose and the identity of this compiler.
Text NewRecipe(const char *purpose);

#endif
