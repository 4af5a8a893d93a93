// Exact constant values, on GMP. A Constant never changes once made.
#ifndef GOSUB_CONSTANT_H
#define GOSUB_CONSTANT_H

#include "parser/ast.h"

// Numeric kinds widen in this order. A value's kind may be narrower than its type's.
typedef enum {
    CONSTANT_BOOL,
    CONSTANT_STRING,
    CONSTANT_INT,
    CONSTANT_FLOAT,
    CONSTANT_COMPLEX,
} ConstantKind;

// The size limits: an integer's bits, a float's binary exponent, and lengths in bytes.
enum {
    MAX_INT_BITS = 512,
    MAX_FLOAT_EXPONENT = INT32_MAX,
    MAX_NUMBER_LENGTH = 10000,
    MAX_STRING_LENGTH = 256 << 20,
};

typedef struct {
    const char *bytes;
    size_t length;
} Bytes;

Constant *NewBoolConstant(bool value);
Constant *NewIntConstant(int64_t value);
Constant *NewUintConstant(uint64_t value);
Constant *NewFloatConstant(double value); // finite
Constant *NewStringConstant(const char *bytes, size_t length);
Constant *NewComplexConstant(Constant *real, Constant *imaginary);
Constant *NewLiteralConstant(const Expr *literal); // NULL past the size limit

ConstantKind KindOfConstant(const Constant *value);
bool ConstantBool(const Constant *value);
Bytes ConstantBytes(Constant *value);
uint64_t ConstantBits(const Constant *value); // an integer's low 64 bits, in two's complement
bool ConstantToInt64(const Constant *value, int64_t *result); // false unless it is one exactly
double ConstantDouble(const Constant *value);                 // the nearest; may be infinite
int ConstantSign(const Constant *value);                      // of a complex value: 0 or 1
Constant *RealPart(Constant *value);
Constant *ImaginaryPart(Constant *value);

// ToIntConstant and ToFloatConstant return NULL when the value is not one exactly.
Constant *ToIntConstant(Constant *value);
Constant *ToFloatConstant(Constant *value);

// RepresentAs returns value as a constant of a basic type, rounded if that is a floating-point
// one, or NULL if it is not representable there.
Constant *RepresentAs(Constant *value, Type *type);

// The folding functions return NULL when the result is past the size limit.
// unsignedBits is the width that ^x keeps for an unsigned type, or 0.
Constant *FoldUnary(Operator op, Constant *operand, int unsignedBits);
// FoldBinary truncates a quotient if isInteger. The divisor is not zero.
Constant *FoldBinary(Constant *left, Operator op, Constant *right, bool isInteger);
Constant *FoldShift(Constant *integer, Operator op, uint64_t count);
bool CompareConstants(Constant *left, Operator op, Constant *right);

const char *FormatConstant(Constant *value); // as Go source, shortened if long
const char *QuoteBytes(Bytes bytes);         // as a Go string literal, whole
Name ConstantKey(Constant *value);           // the same name exactly for equal values

#endif
