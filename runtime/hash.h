// Hashing. Up to 16 bytes cost one multiplication, whose two halves are folded together so that
// both the low bits (a map's bucket) and the high ones (its tophash) depend on all the input.
#ifndef GOSUB_HASH_H
#define GOSUB_HASH_H

#include "runtime/runtime.h"

#include <string.h>

enum { MAX_SHORT_LENGTH = 16 };

typedef GO_CALL uint8_t Equal(const void *a, const void *b);
typedef GO_CALL uintptr_t Hasher(const void *value, uintptr_t seed);

// The compiler builds each type's hasher from these four.
GO_CALL uintptr_t HashMemory(const void *bytes, uintptr_t seed, uintptr_t size);
GO_CALL uintptr_t HashString(String text, uintptr_t seed);
GO_CALL uintptr_t HashFloat(double value, uintptr_t seed);

// HashData hashes what an interface holds, and panics if it cannot. The type may be NULL.
GO_CALL uintptr_t HashData(const Descriptor *type, void *data, uintptr_t seed);

// HashValue hashes a value of a comparable type just as the compiler's hasher would.
GO_CALL uintptr_t HashValue(const Descriptor *type, const void *value, uintptr_t seed);

// HashBytes is the slower and stronger hash, for any length.
__attribute__((pure)) GO_CALL uintptr_t HashBytes(const void *bytes, uintptr_t seed,
                                                  uintptr_t size);

// CheckHashable panics if the key of an empty map holds a value that cannot be hashed.
void CheckHashable(const Descriptor *type, const void *key);

static ALWAYS_INLINE uint64_t FoldProduct(uint64_t a, uint64_t b) {
    unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// The constants are the fractions of the golden ratio and of the roots of 3 and 5.
static ALWAYS_INLINE uint64_t HashWord(uint64_t word, uint64_t seed) {
    return FoldProduct(word ^ seed, 0x9E3779B97F4A7C15);
}

static ALWAYS_INLINE uint64_t HashPair(uint64_t a, uint64_t b, uint64_t seed) {
    return FoldProduct(a ^ seed ^ 0xBB67AE8584CAA73B, b + seed + 0x3C6EF372FE94F82B);
}

static ALWAYS_INLINE bool IsWordSize(uintptr_t size) {
    return size == 8 || size == 4 || size == 2 || size == 1;
}

// LoadWord reads an unsigned number whose size IsWordSize.
static ALWAYS_INLINE uint64_t LoadWord(const void *at, uintptr_t size) {
    typedef uint64_t __attribute__((aligned(1))) Unaligned64;
    typedef uint32_t __attribute__((aligned(1))) Unaligned32;
    typedef uint16_t __attribute__((aligned(1))) Unaligned16;
    if (size == 8)
        return *(const Unaligned64 *)at;
    if (size == 4)
        return *(const Unaligned32 *)at;
    return size == 2 ? *(const Unaligned16 *)at : *(const uint8_t *)at;
}

// Two words that, with the length, determine a short text.
typedef struct {
    uint64_t front, back;
} ShortText;

// LoadShort reads with overlapping loads, so that the length seldom decides a branch.
static ALWAYS_INLINE ShortText LoadShort(const uint8_t *bytes, uintptr_t length) {
    if (length >= 4) {
        const uint8_t *last = bytes + length - 4;
        uintptr_t step = length / 8 * 4;
        return (ShortText){LoadWord(bytes, 4) | LoadWord(bytes + step, 4) << 32,
                           LoadWord(last, 4) | LoadWord(last - step, 4) << 32};
    }
    if (length == 0)
        return (ShortText){0};
    return (ShortText){bytes[0] | bytes[length / 2] << 8 | bytes[length - 1] << 16, 0};
}

static ALWAYS_INLINE uintptr_t HashText(String text, uintptr_t seed) {
    if (text.length > MAX_SHORT_LENGTH)
        return HashBytes(text.bytes, seed, text.length);
    ShortText words = LoadShort(text.bytes, text.length);
    return HashPair(words.front, words.back + text.length, seed);
}

// HashFixed is for sizes that are constant, or at least predictable.
static ALWAYS_INLINE uintptr_t HashFixed(const uint8_t *bytes, uintptr_t seed, uintptr_t size) {
    if (IsWordSize(size))
        return HashWord(LoadWord(bytes, size), seed);
    if (size <= 8 || size > 2UL * MAX_SHORT_LENGTH)
        return HashText((String){bytes, (int64_t)size}, seed);
    if (size > MAX_SHORT_LENGTH) {
        seed = HashPair(LoadWord(bytes, 8), LoadWord(bytes + 8, 8), seed);
        bytes += size - MAX_SHORT_LENGTH;
        size = MAX_SHORT_LENGTH;
    }
    return HashPair(LoadWord(bytes, 8), LoadWord(bytes + size - 8, 8), seed);
}

#endif
