// Arithmetic on the long numbers of math/big, which are arrays of words, the lowest first.
//
// A loop's own counting overwrites the carry flag. So the words go in runs of a constant length,
// each unrolled into one chain of instructions, and the carry is saved only between runs.
#include "runtime/library.h"

#include <immintrin.h>

#define MULTIPLY_TARGET __attribute__((target("bmi2")))

enum {
    SUM_RUN = 8,
    PRODUCT_RUN = 4, // whose products still fit in registers
};

typedef unsigned long long Word; // as the intrinsics spell it

static ALWAYS_INLINE uint8_t combineRun(bool subtracts, uint64_t *result, const uint64_t *x,
                                        const uint64_t *y, int length, uint8_t carry) {
#pragma unroll
    for (int i = 0; i < length; i++) {
        Word word;
        carry = subtracts ? _subborrow_u64(carry, x[i], y[i], &word)
                          : _addcarry_u64(carry, x[i], y[i], &word);
        result[i] = word;
    }
    return carry;
}

static ALWAYS_INLINE uint8_t combineWords(bool subtracts, uint64_t *result, const uint64_t *x,
                                          const uint64_t *y, int64_t count) {
    uint8_t carry = 0;
    int64_t at = 0;
    for (; count - at >= SUM_RUN; at += SUM_RUN)
        carry = combineRun(subtracts, result + at, x + at, y + at, SUM_RUN, carry);
    for (; at < count; at++)
        carry = combineRun(subtracts, result + at, x + at, y + at, 1, carry);
    return carry;
}

GO_CALL uint64_t AddWords(uint64_t *sum, const uint64_t *x, const uint64_t *y, int64_t count) {
    return combineWords(false, sum, x, y, count);
}

GO_CALL uint64_t SubtractWords(uint64_t *difference, const uint64_t *x, const uint64_t *y,
                               int64_t count) {
    return combineWords(true, difference, x, y, count);
}

// addMultipleOfRun adds x to the product first, so that only the last chain waits for the carry.
static ALWAYS_INLINE MULTIPLY_TARGET uint64_t addMultipleOfRun(uint64_t *sum, const uint64_t *x,
                                                               const uint64_t *y, int length,
                                                               uint64_t factor, uint64_t carry) {
    Word low[PRODUCT_RUN];
    Word carried[PRODUCT_RUN]; // into each word, from the product below it
    Word top = carry;
    for (int i = 0; i < length; i++) {
        carried[i] = top;
        low[i] = _mulx_u64(y[i], factor, &top);
    }
    uint8_t bit = 0;
    for (int i = 0; i < length; i++)
        bit = _addcarry_u64(bit, low[i], x[i], &low[i]);
    _addcarry_u64(bit, top, 0, &top);
    bit = 0;
    for (int i = 0; i < length; i++) {
        bit = _addcarry_u64(bit, low[i], carried[i], &low[i]);
        sum[i] = low[i];
    }
    _addcarry_u64(bit, top, 0, &top);
    return top;
}

GO_CALL bool HasMultiplyInstructions(void) {
    return __builtin_cpu_supports("bmi2");
}

GO_CALL MULTIPLY_TARGET uint64_t AddMultipleOfWords(uint64_t *sum, const uint64_t *x,
                                                    const uint64_t *y, int64_t count,
                                                    uint64_t factor, uint64_t carry) {
    int64_t at = 0;
    for (; count - at >= PRODUCT_RUN; at += PRODUCT_RUN)
        carry = addMultipleOfRun(sum + at, x + at, y + at, PRODUCT_RUN, factor, carry);
    for (; at < count; at++)
        carry = addMultipleOfRun(sum + at, x + at, y + at, 1, factor, carry);
    return carry;
}
