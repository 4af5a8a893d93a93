// The functions of math and math/bits that are single instructions.
#include "runtime/builtin.h"
#include "runtime/library.h"

GO_CALL double FloatSqrt(double x) {
    return __builtin_sqrt(x);
}

GO_CALL double FloatFloor(double x) {
    return __builtin_floor(x);
}

GO_CALL double FloatCeil(double x) {
    return __builtin_ceil(x);
}

GO_CALL double FloatTrunc(double x) {
    return __builtin_trunc(x);
}

GO_CALL double FloatRoundToEven(double x) {
    return __builtin_roundeven(x);
}

GO_CALL double FloatMultiplyAdd(double x, double y, double z) {
    return __builtin_fma(x, y, z);
}

GO_CALL int64_t BitLength(uint64_t x) {
    return 64 - __builtin_clzg(x, 64);
}

GO_CALL int64_t CountTrailingZeros(uint64_t x) {
    return __builtin_ctzg(x, 64);
}

GO_CALL int64_t CountOnes(uint64_t x) {
    return __builtin_popcountll(x);
}

GO_CALL WordPair AddWithCarry(uint64_t x, uint64_t y, uint64_t carry) {
    unsigned long carryOut;
    uint64_t sum = __builtin_addcl(x, y, carry & 1, &carryOut);
    return (WordPair){sum, carryOut};
}

GO_CALL WordPair SubtractWithBorrow(uint64_t x, uint64_t y, uint64_t borrow) {
    unsigned long borrowOut;
    uint64_t difference = __builtin_subcl(x, y, borrow & 1, &borrowOut);
    return (WordPair){difference, borrowOut};
}

GO_CALL WordPair MultiplyWide(uint64_t x, uint64_t y) {
    unsigned __int128 product = (unsigned __int128)x * y;
    return (WordPair){product >> 64, product};
}

GO_CALL WordPair DivideWide(uint64_t high, uint64_t low, uint64_t divisor) {
    if (divisor == 0)
        PanicDivide();
    if (divisor <= high)
        PanicMessage("integer overflow");
    // C's own 128-bit division is a call, since it cannot know that the quotient fits.
    __asm__ volatile("divq %2" : "+a"(low), "+d"(high) : "r"(divisor) : "cc");
    return (WordPair){low, high};
}

GO_CALL uint8_t HideBool(bool value) {
    uint8_t hidden = value;
    __asm__("" : "+r"(hidden));
    return hidden;
}
