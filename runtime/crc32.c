// CRC-32 for hash/crc32: IEEE by carry-less multiplication, Castagnoli by the crc32 instruction.
//
// A checksum is the message, read as a polynomial over GF(2), times x^32 modulo a polynomial P. So
// 16 bytes can be folded away: multiplied by x^n mod P, and added to the 16 that lie n bits later.
// Every polynomial here is reflected, with its highest power in bit 0.
#include "runtime/library.h"

#include <immintrin.h>

#define CRC_TARGET __attribute__((target("sse4.2,pclmul")))

enum {
    WORD_SIZE = 8,
    VECTOR_SIZE = 16,
    LANES = 4, // folded side by side, to hide the multiplier's latency
    BLOCK_SIZE = LANES * VECTOR_SIZE,
    STRIPE_SIZE = 128,
    ROUND_SIZE = 3 * STRIPE_SIZE, // three crc32 instructions can be under way at once
};

// To fold over n bits: x^(n+32) and x^(n-32) modulo IEEE's P, each reflected in 33 bits.
static const __m128i overBlock = {0x154442bd4, 0x1c6e41596};
static const __m128i overVector = {0x1751997d0, 0xccaa009e};

// x^(n-32) modulo Castagnoli's P, where n is the bits in two stripes, and in one.
static const __m128i overStripes = {0xb9e02b86, 0xd3b6092};

// The highest 64 terms of x^96 / P, and P itself, for IEEE.
static const __m128i ieeeDivisor = {(long long)0xb4e5b025f7011641, 0x1db710641};

static ALWAYS_INLINE __m128i loadVector(const uint8_t *at) {
    return _mm_loadu_si128((const __m128i *)at);
}

static ALWAYS_INLINE uint64_t loadWord(const uint8_t *at) {
    uint64_t word;
    __builtin_memcpy(&word, at, sizeof word);
    return word;
}

static ALWAYS_INLINE CRC_TARGET __m128i fold(__m128i vector, __m128i multipliers) {
    return _mm_clmulepi64_si128(vector, multipliers, 0x00) ^
           _mm_clmulepi64_si128(vector, multipliers, 0x11);
}

// foldVectors returns 16 bytes whose remainder from zero is that of the data from the given one.
// The length is a positive multiple of VECTOR_SIZE.
static ALWAYS_INLINE CRC_TARGET __m128i foldVectors(uint32_t remainder, const uint8_t *data,
                                                    int64_t length) {
    __m128i folded = loadVector(data) ^ _mm_cvtsi32_si128((int)remainder);
    int64_t at = VECTOR_SIZE;
    if (length >= BLOCK_SIZE) {
        __m128i lanes[LANES] = {folded};
        for (int lane = 1; lane < LANES; lane++, at += VECTOR_SIZE)
            lanes[lane] = loadVector(data + at);
        while (length - at >= BLOCK_SIZE)
            for (int lane = 0; lane < LANES; lane++, at += VECTOR_SIZE)
                lanes[lane] = fold(lanes[lane], overBlock) ^ loadVector(data + at);
        folded = lanes[0];
        for (int lane = 1; lane < LANES; lane++)
            folded = fold(folded, overVector) ^ lanes[lane];
    }
    for (; at < length; at += VECTOR_SIZE)
        folded = fold(folded, overVector) ^ loadVector(data + at);
    return folded;
}

// reduceIeee returns word times x^32 modulo P, by Barrett's method.
static ALWAYS_INLINE CRC_TARGET uint32_t reduceIeee(uint64_t word) {
    __m128i quotient = _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)word), ieeeDivisor, 0x00);
    return _mm_clmulepi64_si128(quotient, ieeeDivisor, 0x10)[1];
}

GO_CALL bool HasCrcInstructions(void) {
    return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul");
}

GO_CALL CRC_TARGET uint32_t UpdateIeeeCrc(uint32_t crc, Slice bytes) {
    const uint8_t *data = bytes.array;
    uint64_t remainder = ~crc;
    int64_t at = bytes.length & -VECTOR_SIZE;
    if (at > 0) {
        __m128i folded = foldVectors(remainder, data, at);
        remainder = reduceIeee(reduceIeee(folded[0]) ^ folded[1]);
    }
    if (bytes.length - at >= WORD_SIZE) {
        remainder = reduceIeee(remainder ^ loadWord(data + at));
        at += WORD_SIZE;
    }
    if (at < bytes.length) {
        // Leading zeros make a word of the last bytes without changing their remainder.
        int bits = 0;
        for (; at < bytes.length; at++, bits += 8)
            remainder ^= (uint64_t)data[at] << bits;
        remainder = reduceIeee(remainder << (64 - bits)) ^ (remainder >> bits);
    }
    return ~remainder;
}

// reduceStripes divides three stripes side by side, and folds their remainders into one.
static ALWAYS_INLINE CRC_TARGET uint64_t reduceStripes(uint64_t remainder, const uint8_t *data) {
    uint64_t first = remainder;
    uint64_t second = 0;
    uint64_t third = 0;
#pragma unroll
    for (int at = 0; at < STRIPE_SIZE; at += WORD_SIZE) {
        first = _mm_crc32_u64(first, loadWord(data + at));
        second = _mm_crc32_u64(second, loadWord(data + at + STRIPE_SIZE));
        third = _mm_crc32_u64(third, loadWord(data + at + STRIPE_SIZE + STRIPE_SIZE));
    }
    __m128i folded = fold((__m128i){(long long)first, (long long)second}, overStripes);
    return _mm_crc32_u64(0, folded[0]) ^ third;
}

GO_CALL CRC_TARGET uint32_t UpdateCastagnoliCrc(uint32_t crc, Slice bytes) {
    const uint8_t *data = bytes.array;
    uint64_t remainder = ~crc;
    int64_t at = 0;
    for (; bytes.length - at >= ROUND_SIZE; at += ROUND_SIZE)
        remainder = reduceStripes(remainder, data + at);
    for (; bytes.length - at >= WORD_SIZE; at += WORD_SIZE)
        remainder = _mm_crc32_u64(remainder, loadWord(data + at));
    for (; at < bytes.length; at++)
        remainder = _mm_crc32_u8(remainder, data[at]);
    return ~remainder;
}
