// Exact constants: literals, folding, limits, rounding and spelling.
#include "tests/unit/unit.h"
#include "types/type.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static Constant *literal(LiteralKind kind, const char *text) {
    Expr expr = {.kind = EXPR_LITERAL,
                 .literal = {.kind = kind, .bytes = text, .length = strlen(text)}};
    return NewLiteralConstant(&expr);
}

static Constant *integer(const char *text) {
    return literal(LITERAL_INT, text);
}

static Constant *real(const char *text) {
    return literal(LITERAL_FLOAT, text);
}

static bool equal(Constant *left, Constant *right) {
    return CompareConstants(left, OPERATOR_EQUAL, right);
}

static Constant *as(Constant *value, TypeKind kind) {
    return RepresentAs(value, BasicType(kind));
}

TEST(literalsTakeEveryBase) {
    CHECK_INT(ConstantBits(integer("0x1F")), 31);
    CHECK_INT(ConstantBits(integer("0o17")), 15);
    CHECK_INT(ConstantBits(integer("017")), 15);
    CHECK_INT(ConstantBits(integer("0B101")), 5);
    CHECK_STRING(FormatConstant(integer("0x10000000000000000")), "18446744073709551616");
    CHECK(equal(real("0x1.8p1"), integer("3")));
    CHECK(equal(real("017."), integer("17")));
    CHECK(equal(ImaginaryPart(literal(LITERAL_IMAGINARY, "017")), integer("17")));
    CHECK(equal(ImaginaryPart(literal(LITERAL_IMAGINARY, "0b11")), integer("3")));
}

TEST(fractionsAreExact) {
    CHECK(equal(FoldBinary(real("0.1"), OPERATOR_ADD, real(".2"), false), real("3e-1")));
    Constant *third = FoldBinary(integer("1"), OPERATOR_DIV, integer("3"), false);
    CHECK(!ToIntConstant(third));
    CHECK(ConstantKey(FoldBinary(third, OPERATOR_MUL, integer("3"), false)) ==
          ConstantKey(integer("1")));
}

TEST(integerOperatorsFollowGo) {
    Constant *minusSeven = NewIntConstant(-7);
    Constant *two = NewIntConstant(2);
    CHECK_INT(ConstantBits(FoldBinary(minusSeven, OPERATOR_DIV, two, true)), -3);
    CHECK_INT(ConstantBits(FoldBinary(minusSeven, OPERATOR_REM, two, true)), -1);
    CHECK_INT(ConstantBits(FoldBinary(integer("7"), OPERATOR_AND_NOT, two, true)), 5);
    CHECK_INT(ConstantBits(FoldShift(minusSeven, OPERATOR_SHIFT_RIGHT, 1)), -4);
    CHECK_INT(ConstantBits(FoldUnary(OPERATOR_XOR, two, 0)), -3);
    CHECK_INT(ConstantBits(FoldUnary(OPERATOR_XOR, two, 8)), 253);
}

TEST(complexDivisionUndoesMultiplication) {
    Constant *first = NewComplexConstant(integer("1"), integer("2"));
    Constant *second = NewComplexConstant(integer("3"), NewIntConstant(-4));
    Constant *product = FoldBinary(first, OPERATOR_MUL, second, false);
    CHECK_STRING(FormatConstant(product), "(11 + 2i)");
    CHECK(equal(FoldBinary(product, OPERATOR_DIV, second, false), first));
}

TEST(sizesAreLimited) {
    CHECK(FoldShift(integer("1"), OPERATOR_SHIFT_LEFT, MAX_INT_BITS - 1));
    CHECK(!FoldShift(integer("1"), OPERATOR_SHIFT_LEFT, MAX_INT_BITS));
    CHECK(!FoldShift(integer("1"), OPERATOR_SHIFT_LEFT, UINT64_MAX));
    CHECK(!real("1e99999999999999999999"));
    CHECK_INT(ConstantSign(real("1e-99999999999999999999")), 0);
    CHECK(
        equal(FoldBinary(real("1e1000000"), OPERATOR_DIV, real("1e999999"), false), integer("10")));
    CHECK_STRING(FormatConstant(real("1e1000000")), "1e+1000000");
    CHECK(!as(real("1e1000000"), TYPE_FLOAT64));
}

TEST(integerTypesHaveTheirRanges) {
    CHECK(as(NewIntConstant(-128), TYPE_INT8) && !as(NewIntConstant(-129), TYPE_INT8));
    CHECK(as(NewIntConstant(127), TYPE_INT8) && !as(NewIntConstant(128), TYPE_INT8));
    CHECK(as(NewIntConstant(INT64_MIN), TYPE_INT64) &&
          !as(NewUintConstant(1ULL << 63), TYPE_INT64));
    CHECK(as(NewUintConstant(UINT64_MAX), TYPE_UINT64) && !as(NewIntConstant(-1), TYPE_UINT64));
    CHECK(as(real("2.0"), TYPE_INT) && !as(real("2.5"), TYPE_INT));
    CHECK(!as(NewBoolConstant(true), TYPE_INT) && !as(integer("1"), TYPE_STRING));
}

TEST(roundingAgreesWithTheCLibrary) {
    static const char *const texts[] = {"0.1",
                                        "1e23",
                                        "9007199254740993.",
                                        "9007199254740995.",
                                        "16777217.",
                                        "0x1p-1074",
                                        "0x1p-1075",
                                        "0x1.00001p-1075",
                                        "0x1p-149",
                                        "0x1p-150",
                                        "2.2250738585072011e-308",
                                        "1.00000005960464477539062500000000000001",
                                        "3.4028235677973366e38",
                                        "0.0"};
    for (int i = 0; i < COUNT(texts); i++) {
        CHECK(ConstantDouble(real(texts[i])) == strtod(texts[i], NULL));
        CHECK(ConstantDouble(as(real(texts[i]), TYPE_FLOAT32)) == strtof(texts[i], NULL));
    }
    CHECK(!as(real("0x1.ffffffp127"), TYPE_FLOAT32));
    CHECK(ConstantDouble(real("0x1.fffffffffffff7p1023")) == DBL_MAX);
    CHECK(isinf(ConstantDouble(real("0x1.fffffffffffff8p1023"))));
}

TEST(longConcatenationsKeepTheirOrder) {
    enum { TERMS = 300000 };
    Constant *sum = NewStringConstant("<", 1);
    Constant *piece = NewStringConstant("ab", 2);
    for (int i = 0; i < TERMS; i++)
        sum = FoldBinary(sum, OPERATOR_ADD, piece, false);
    Bytes bytes = ConstantBytes(sum);
    CHECK_INT(bytes.length, 2 * TERMS + 1);
    CHECK(HasPrefix(bytes.bytes, "<abab") && HasSuffix(bytes.bytes, "abab"));
}

TEST(stringsAreQuotedAsGoDoes) {
    CHECK_STRING(QuoteBytes((Bytes){"a\"\n\0\xffé\u00a0", 9}), "\"a\\\"\\n\\x00\\xffé\\u00a0\"");
}
