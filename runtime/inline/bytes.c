// Searching bytes, for internal/bytealg. Inlining lets the loops use the program's own processor.
#include "runtime/allocate.h"
#include "runtime/builtin.h"
#include "runtime/growth.h"
#include "runtime/library.h"

#include <emmintrin.h>

enum {
    VECTOR_SIZE = 16,
    MAX_COUNTED_VECTORS = 255, // that a byte can tally
};

static ALWAYS_INLINE __m128i matchByte(const uint8_t *at, uint8_t byte) {
    return _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)at), _mm_set1_epi8((char)byte));
}

GO_CALL int64_t IndexByte(String text, uint8_t byte) {
    const uint8_t *found = text.length ? memchr(text.bytes, byte, text.length) : NULL;
    return found ? found - text.bytes : -1;
}

GO_CALL int64_t CountByte(String text, uint8_t byte) {
    int64_t count = 0;
    int64_t at = 0;
    while (text.length - at >= VECTOR_SIZE) {
        int64_t vectors = (text.length - at) / VECTOR_SIZE;
        if (vectors > MAX_COUNTED_VECTORS)
            vectors = MAX_COUNTED_VECTORS;
        __m128i tallies = _mm_setzero_si128();
        for (; vectors > 0; vectors--, at += VECTOR_SIZE)
            tallies = _mm_sub_epi8(tallies, matchByte(text.bytes + at, byte));
        __m128i sums = _mm_sad_epu8(tallies, _mm_setzero_si128());
        count += sums[0] + sums[1];
    }
    for (; at < text.length; at++)
        count += text.bytes[at] == byte;
    return count;
}

// IndexText compares the whole pattern only where its first and last bytes both match.
GO_CALL int64_t IndexText(String text, String pattern) {
    int64_t last = pattern.length - 1;
    int64_t starts = text.length - last;
    int64_t at = 0;
    uint8_t firstByte = pattern.bytes[0];
    uint8_t lastByte = pattern.bytes[last];
    for (; starts - at >= VECTOR_SIZE; at += VECTOR_SIZE) {
        const uint8_t *window = text.bytes + at;
        unsigned hits =
            _mm_movemask_epi8(matchByte(window, firstByte) & matchByte(window + last, lastByte));
        for (; hits; hits &= hits - 1)
            if (memcmp(window + __builtin_ctz(hits), pattern.bytes, last) == 0)
                return at + __builtin_ctz(hits);
    }
    for (; at < starts; at++)
        if (text.bytes[at] == firstByte && text.bytes[at + last] == lastByte &&
            memcmp(text.bytes + at, pattern.bytes, last) == 0)
            return at;
    return -1;
}

GO_CALL Slice MakeUnzeroedBytes(int64_t length) {
    if ((uint64_t)length > MAX_ALLOCATION)
        PanicMessage("makeslice: len out of range");
    uintptr_t capacity = RoundUpToSizeClass(length);
    return (Slice){AllocateBytes(capacity), length, (int64_t)capacity};
}
