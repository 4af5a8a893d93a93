// The C bodies of what compiled code calls, apart from maps, deferred calls and goroutines.
// overlay/runtime/builtin.go states the contracts of those that lowering names.
#ifndef GOSUB_BUILTIN_H
#define GOSUB_BUILTIN_H

#include "runtime/runtime.h"

// ---- Memory and slices

typedef struct {
    void *array;
    int64_t capacity;
} GrownArray;

GO_CALL void MemMove(void *to, const void *from, uintptr_t size);
GO_CALL void MemClear(void *at, uintptr_t size);
GO_CALL void *MakeSlice(const Descriptor *elem, int64_t length, int64_t capacity);
GO_CALL GrownArray GrowSlice(const void *old, int64_t length, int64_t oldCapacity, int64_t added,
                             const Descriptor *elem);
GO_CALL int64_t SliceCopy(void *to, int64_t toLength, const void *from, int64_t fromLength,
                          uintptr_t width);
GO_CALL void CheckUnsafeSlice(const Descriptor *elem, const void *pointer, int64_t length);
GO_CALL void CheckUnsafeString(const void *pointer, int64_t length);

// ---- Strings

typedef struct {
    int64_t rune, next;
} DecodedRune;

GO_CALL String ConcatStrings(uint8_t *buffer, Slice parts);
GO_CALL int64_t CompareStrings(String a, String b);
GO_CALL bool EqualStrings(String a, String b);
GO_CALL String BytesToString(uint8_t *buffer, Slice bytes);
GO_CALL Slice StringToBytes(uint8_t *buffer, String text);
GO_CALL String RunesToString(uint8_t *buffer, Slice runes);
GO_CALL Slice StringToRunes(int32_t *buffer, String text);
GO_CALL String IntToString(uint8_t *buffer, int64_t value);
GO_CALL int64_t CountRunes(String text);
GO_CALL DecodedRune DecodeRune(String text, int64_t at);

// ---- Interfaces, equality and arithmetic

// Each number below 256, for interfaces and one-byte strings to point at.
extern const uint64_t SmallNumbers[256];

// Enough zeros for an empty string or a nil slice.
extern const Slice ZeroHeader;

GO_CALL const void *ConvertToData(const Descriptor *type, const void *value);
GO_CALL const Itab *FindItab(const Descriptor *interface, const Descriptor *type);

// FindMissingMethod names the first method of interface that type lacks; there must be one.
String FindMissingMethod(const Descriptor *interface, const Descriptor *type);

GO_CALL bool EqualMemory(const void *a, const void *b, uintptr_t size);

// EqualData compares the data words of two interfaces that hold the same type, which may be NULL.
GO_CALL bool EqualData(const Descriptor *type, void *a, void *b);

// DivideComplex stores (a+bi) / (c+di).
GO_CALL void DivideComplex(double quotient[2], double a, double b, double c, double d);

// ---- Run-time errors

NO_RETURN GO_CALL void PanicDivide(void);
NO_RETURN GO_CALL void PanicShift(void);
NO_RETURN GO_CALL void PanicIndex(int64_t index, int64_t length);
NO_RETURN GO_CALL void PanicIndexU(uint64_t index, int64_t length);
NO_RETURN GO_CALL void PanicSlice(int64_t check, int64_t x, int64_t y);
NO_RETURN GO_CALL void PanicSliceU(int64_t check, uint64_t x, int64_t y);
NO_RETURN GO_CALL void PanicSliceConvert(int64_t arrayLength, int64_t length);
NO_RETURN GO_CALL void PanicAssert(const Descriptor *have, const Descriptor *want,
                                   const Descriptor *from);
NO_RETURN GO_CALL void PanicWrap(String package, String receiver, String method);
NO_RETURN GO_CALL void PanicRangeState(int64_t state);
NO_RETURN GO_CALL void PanicMakeSlice(int64_t length, int64_t capacity);
NO_RETURN void PanicSliceSize(const Descriptor *elem, int64_t length);
NO_RETURN void PanicUncomparable(const Descriptor *type);
NO_RETURN void PanicUnhashable(const Descriptor *type);

// PanicUnhashableKey is for an empty map, where Go words the error differently.
NO_RETURN void PanicUnhashableKey(const Descriptor *type);

// NewNilPanicError returns what panic(nil) raises.
Any NewNilPanicError(void);

// ---- print and println

GO_CALL void PrintBool(bool value);
GO_CALL void PrintInt(int64_t value);
GO_CALL void PrintUint(uint64_t value);
GO_CALL void PrintFloat(double value, int64_t bits);
GO_CALL void PrintComplex(double real, double imaginary, int64_t bits);
GO_CALL void PrintPointer(const void *value);

#endif
