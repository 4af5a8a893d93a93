// The C bodies that the overlay gives to functions of the standard library, where upstream has
// assembly, a compiler intrinsic or a hook into its own runtime.
#ifndef GOSUB_LIBRARY_H
#define GOSUB_LIBRARY_H

#include "runtime/runtime.h"

// PanicFatally is FatalError for Go. Despite the name, which marks it as never returning, nothing
// can recover from it.
NO_RETURN GO_CALL void PanicFatally(String message);

// PanicWhileReporting ends a program whose panic's Error or String method has itself panicked.
NO_RETURN GO_CALL void PanicWhileReporting(Any value);

// ---- math, math/bits and crypto

typedef struct {
    uint64_t first, second;
} WordPair;

GO_CALL double FloatSqrt(double x);
GO_CALL double FloatFloor(double x);
GO_CALL double FloatCeil(double x);
GO_CALL double FloatTrunc(double x);
GO_CALL double FloatRoundToEven(double x);
GO_CALL double FloatMultiplyAdd(double x, double y, double z);

GO_CALL int64_t BitLength(uint64_t x);
GO_CALL int64_t CountTrailingZeros(uint64_t x);
GO_CALL int64_t CountOnes(uint64_t x);
GO_CALL WordPair AddWithCarry(uint64_t x, uint64_t y, uint64_t carry);
GO_CALL WordPair SubtractWithBorrow(uint64_t x, uint64_t y, uint64_t borrow);
GO_CALL WordPair MultiplyWide(uint64_t x, uint64_t y);
GO_CALL WordPair DivideWide(uint64_t high, uint64_t low, uint64_t divisor);

// HideBool returns 0 or 1 such that the optimiser cannot tell, and so cannot branch on a secret.
GO_CALL uint8_t HideBool(bool value);

// ---- hash/crc32, crypto/sha1 and crypto/sha256

// The two functions after this one may be called only if it returns true.
GO_CALL bool HasCrcInstructions(void);
GO_CALL uint32_t UpdateIeeeCrc(uint32_t crc, Slice bytes);
GO_CALL uint32_t UpdateCastagnoliCrc(uint32_t crc, Slice bytes);

// Likewise. Bytes after the last whole block are ignored.
GO_CALL bool HasShaInstructions(void);
GO_CALL void HashSha1Blocks(uint32_t state[5], Slice blocks);
GO_CALL void HashSha256Blocks(uint32_t state[8], const uint32_t constants[64], Slice blocks);

// ---- math/big

// Each stores count words of its result, which may replace an operand, and returns the carry.
GO_CALL uint64_t AddWords(uint64_t *sum, const uint64_t *x, const uint64_t *y, int64_t count);
GO_CALL uint64_t SubtractWords(uint64_t *difference, const uint64_t *x, const uint64_t *y,
                               int64_t count);

// AddMultipleOfWords computes x + y*factor + carry. It needs HasMultiplyInstructions.
GO_CALL bool HasMultiplyInstructions(void);
GO_CALL uint64_t AddMultipleOfWords(uint64_t *sum, const uint64_t *x, const uint64_t *y,
                                    int64_t count, uint64_t factor, uint64_t carry);

// ---- internal/bytealg

GO_CALL int64_t IndexByte(String text, uint8_t byte);
GO_CALL int64_t CountByte(String text, uint8_t byte);

// IndexText is for short patterns of at least two bytes.
GO_CALL int64_t IndexText(String text, String pattern);

// MakeUnzeroedBytes leaves the bytes as it finds them.
GO_CALL Slice MakeUnzeroedBytes(int64_t length);

// ---- internal/cpu

typedef struct {
    uint64_t eax, ebx, ecx, edx;
} ProcessorFacts;

GO_CALL ProcessorFacts IdentifyProcessor(uint32_t leaf, uint32_t subleaf);

// ---- internal/godebug

// WatchGodebug calls update(defaults, value) now, and whenever the program changes GODEBUG.
GO_CALL void WatchGodebug(const Closure *update);

// ChangeGodebug notes a new value of GODEBUG, which is empty if it has been unset.
GO_CALL void ChangeGodebug(String value);

// HasGodebugSetting says whether the last word on a name is setting, which reads "name=value".
bool HasGodebugSetting(const char *setting);

// ---- Packages runtime and reflect

// ReadEnvironment returns a variable's value as it was when the program started.
GO_CALL String ReadEnvironment(String name);

// LinkedTypes returns the descriptors of the program's unnamed types.
GO_CALL Slice LinkedTypes(void);

GO_CALL const uint64_t *AddressOfSmallNumbers(void);

#endif
