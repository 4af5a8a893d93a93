// Digests, and the recipes that they are taken of.
#include "driver/digest.h"

#include <sys/stat.h>
#include <time.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { COARSEST_CLOCK_SECONDS = 2 };

Digest DigestBytes(const void *bytes, size_t length) {
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    return (Digest){hash.low64, hash.high64};
}

Digest DigestText(const Text *text) {
    return DigestBytes(TextString(text), text->length);
}

void AddIngredient(Text *recipe, const char *field) {
    AddBytes(recipe, field, strlen(field) + 1);
}

void AddDigest(Text *recipe, Digest digest) {
    AddBytes(recipe, &digest, sizeof digest);
}

// The change time is what makes a stamp safe: no program can set it back.
bool AddFileStamp(Text *recipe, const char *path) {
    struct stat status = {0};
    stat(path, &status); // a missing file has the zero stamp
    int64_t stamp[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    AddBytes(recipe, stamp, sizeof stamp);
    return status.st_ctim.tv_sec + COARSEST_CLOCK_SECONDS < time(NULL);
}

Text NewRecipe(const char *purpose) {
    static Text compiler;
    if (compiler.length == 0)
        AddFileStamp(&compiler, "/proc/self/exe");
    Text recipe = {0};
    AddIngredient(&recipe, purpose);
    AddBytes(&recipe, compiler.bytes, compiler.length);
    return recipe;
}
