// The block functions of SHA-1 and SHA-256 (FIPS 180-4), on the processor's SHA extensions.
//
// Both work in groups of four rounds, and each group takes one vector of the message schedule.
// A vector depends only on the four before it, so the schedule is a ring of four.
#include "runtime/library.h"

#include <immintrin.h>

#define SHA_TARGET __attribute__((target("sha,sse4.1")))

typedef uint8_t Bytes __attribute__((vector_size(16), aligned(1)));
typedef uint32_t Words __attribute__((vector_size(16), aligned(4)));

enum {
    BLOCK_SIZE = 64,
    RING = 4,
    SHA1_GROUPS = 20,
    SHA1_GROUPS_PER_STAGE = 5,
    SHA256_GROUPS = 16,
};

GO_CALL bool HasShaInstructions(void) {
    return __builtin_cpu_supports("sha") && __builtin_cpu_supports("sse4.1");
}

// loadBigEndian returns four words of a block, the first in the lowest lane.
static ALWAYS_INLINE SHA_TARGET Words loadBigEndian(const uint8_t *block, int group) {
    Bytes bytes = ((const Bytes *)block)[group];
    return (Words)__builtin_shufflevector(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15,
                                          14, 13, 12);
}

// The SHA-1 instructions want the first word in the highest lane.
static ALWAYS_INLINE SHA_TARGET Words reverseLanes(Words words) {
    return __builtin_shufflevector(words, words, 3, 2, 1, 0);
}

static ALWAYS_INLINE SHA_TARGET Words scheduleSha1(const Words ring[RING], int group) {
    Words partial = _mm_sha1msg1_epu32(ring[group % RING], ring[(group + 1) % RING]);
    return _mm_sha1msg2_epu32(partial ^ ring[(group + 2) % RING], ring[(group + 3) % RING]);
}

// The instruction takes its stage only as a literal.
static ALWAYS_INLINE SHA_TARGET Words runSha1Rounds(Words abcd, Words input, int stage) {
    switch (stage) {
    case 0:
        return _mm_sha1rnds4_epu32(abcd, input, 0);
    case 1:
        return _mm_sha1rnds4_epu32(abcd, input, 1);
    case 2:
        return _mm_sha1rnds4_epu32(abcd, input, 2);
    default:
        return _mm_sha1rnds4_epu32(abcd, input, 3);
    }
}

GO_CALL SHA_TARGET void HashSha1Blocks(uint32_t state[5], Slice blocks) {
    Words abcd = reverseLanes(*(Words *)state);
    Words e = {0, 0, 0, state[4]};
    for (int64_t at = 0; blocks.length - at >= BLOCK_SIZE; at += BLOCK_SIZE) {
        const uint8_t *block = (const uint8_t *)blocks.array + at;
        Words ring[RING];
        Words current = abcd;
        Words previous = abcd; // its a, rotated, is the e of four rounds later
#pragma unroll
        for (int group = 0; group < SHA1_GROUPS; group++) {
            Words words = group < RING ? reverseLanes(loadBigEndian(block, group))
                                       : scheduleSha1(ring, group);
            ring[group % RING] = words;
            Words input = group == 0 ? e + words : (Words)_mm_sha1nexte_epu32(previous, words);
            previous = current;
            current = runSha1Rounds(current, input, group / SHA1_GROUPS_PER_STAGE);
        }
        e = _mm_sha1nexte_epu32(previous, e);
        abcd += current;
    }
    *(Words *)state = reverseLanes(abcd);
    state[4] = e[3];
}

static ALWAYS_INLINE SHA_TARGET Words scheduleSha256(const Words ring[RING], int group) {
    Words latest = ring[(group + 3) % RING];
    Words sevenBack = __builtin_shufflevector(ring[(group + 2) % RING], latest, 1, 2, 3, 4);
    Words partial = _mm_sha256msg1_epu32(ring[group % RING], ring[(group + 1) % RING]);
    return _mm_sha256msg2_epu32(partial + sevenBack, latest);
}

GO_CALL SHA_TARGET void HashSha256Blocks(uint32_t state[8], const uint32_t constants[64],
                                         Slice blocks) {
    Words *halves = (Words *)state;
    Words abef = __builtin_shufflevector(halves[0], halves[1], 5, 4, 1, 0);
    Words cdgh = __builtin_shufflevector(halves[0], halves[1], 7, 6, 3, 2);
    for (int64_t at = 0; blocks.length - at >= BLOCK_SIZE; at += BLOCK_SIZE) {
        const uint8_t *block = (const uint8_t *)blocks.array + at;
        Words ring[RING];
        Words abefBefore = abef;
        Words cdghBefore = cdgh;
#pragma unroll
        for (int group = 0; group < SHA256_GROUPS; group++) {
            Words words = group < RING ? loadBigEndian(block, group) : scheduleSha256(ring, group);
            ring[group % RING] = words;
            Words input = words + ((const Words *)constants)[group];
            // Two rounds turn abef into cdgh, so the variables swap roles and then swap back.
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(input, input));
        }
        abef += abefBefore;
        cdgh += cdghBefore;
    }
    halves[0] = __builtin_shufflevector(abef, cdgh, 3, 2, 7, 6);
    halves[1] = __builtin_shufflevector(abef, cdgh, 1, 0, 5, 4);
}
