// Constants from the text of literals, and back to text.
#include "types/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <unictype.h>
#include <unistr.h>

enum { MAX_SHOWN_LENGTH = 72 };

// ---- Reading

// prefixBase returns the base that a prefix such as 0x gives, or 0.
static int prefixBase(const char *text) {
    if (text[0] != '0')
        return 0;
    switch (tolower((unsigned char)text[1])) {
    case 'x':
        return 16;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 0;
    }
}

static Constant *readInteger(const char *text) {
    int base = prefixBase(text);
    const char *digits = base ? text + 2 : text;
    if (!base)
        base = text[0] == '0' ? 8 : 10;
    if (strlen(digits) < 16)
        return NewUintConstant(strtoull(digits, NULL, base));
    mpz_t integer;
    mpz_init_set_str(integer, digits, base);
    Constant *value = NewBigInt(integer);
    mpz_clear(integer);
    return value;
}

static Constant *scaleExactly(mpz_srcptr mantissa, unsigned radix, long exponent) {
    mpq_t number;
    mpq_init(number);
    mpz_ptr numerator = mpq_numref(number);
    mpz_set_ui(numerator, 1);
    mpz_ui_pow_ui(exponent < 0 ? mpq_denref(number) : numerator, radix, labs(exponent));
    mpz_mul(numerator, numerator, mantissa);
    mpq_canonicalize(number);
    Constant *value = NewFraction(number);
    mpq_clear(number);
    return value;
}

static Constant *scaleRoughly(mpz_srcptr mantissa, unsigned radix, long exponent) {
    mpf_t number;
    mpf_t power;
    mpf_init2(number, EXTREME_PRECISION);
    mpf_init2(power, EXTREME_PRECISION);
    mpf_set_z(number, mantissa);
    mpf_set_ui(power, radix);
    mpf_pow_ui(power, power, labs(exponent));
    (exponent < 0 ? mpf_div : mpf_mul)(number, number, power);
    Constant *value = NewApproximation(number);
    mpf_clears(number, power, NULL);
    return value;
}

// readExponent clamps to a value that is past every limit yet safe to compute with.
static long readExponent(const char *text) {
    const long limit = 2L * MAX_FLOAT_EXPONENT;
    long exponent = strtol(text, NULL, 10);
    if (exponent < -limit)
        return -limit;
    return exponent > limit ? limit : exponent;
}

static Constant *readFloat(const char *text) {
    int base = prefixBase(text);
    const char *mantissaText = base ? text + 2 : text;
    const char *end = mantissaText + strcspn(mantissaText, base ? "pP" : "eE");
    long exponent = *end ? readExponent(end + 1) : 0;
    Text digits = {0};
    for (const char *at = mantissaText; at < end; at++) {
        if (*at == '.')
            exponent -= (end - at - 1) * (base ? 4 : 1);
        else
            AddBytes(&digits, at, 1);
    }
    mpz_t mantissa;
    mpz_init_set_str(mantissa, TextString(&digits), base ? base : 10);
    unsigned radix = base ? 2 : 10;
    Constant *value = labs(exponent) <= MAX_EXACT_BITS ? scaleExactly(mantissa, radix, exponent)
                                                       : scaleRoughly(mantissa, radix, exponent);
    mpz_clear(mantissa);
    return value;
}

Constant *NewLiteralConstant(const Expr *literal) {
    LiteralKind kind = literal->literal.kind;
    if (kind == LITERAL_RUNE)
        return NewIntConstant(literal->literal.rune);
    if (kind == LITERAL_STRING)
        return NewStringConstant(literal->literal.bytes, literal->literal.length);
    if (literal->literal.length > MAX_NUMBER_LENGTH)
        return NULL;
    const char *text = CopyBytes(literal->literal.bytes, literal->literal.length);
    if (kind == LITERAL_INT)
        return readInteger(text);
    Constant *value = readFloat(text);
    if (value && kind == LITERAL_IMAGINARY)
        return NewComplexConstant(NewIntConstant(0), value);
    return value;
}

// ---- Writing

static const char *formatNumber(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = gmp_vasprintf(&text, format, arguments);
    va_end(arguments);
    const char *copy = CopyBytes(text, (size_t)length);
    free(text);
    return copy;
}

// addQuotedRune writes the first character of bytes, and returns its length.
static int addQuotedRune(Text *text, const char *bytes, size_t length) {
    static const char special[] = "\a\b\f\n\r\t\v\\\"";
    static const char escapes[] = "abfnrtv\\\"";
    ucs4_t rune = 0;
    int size = u8_mbtoucr(&rune, (const uint8_t *)bytes, length);
    const char *found = memchr(special, bytes[0], sizeof special - 1);
    const uint32_t visible = UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_N |
                             UC_CATEGORY_MASK_P | UC_CATEGORY_MASK_S;
    if (found)
        AddFormat(text, "\\%c", escapes[found - special]);
    else if (size > 0 && (rune == ' ' || uc_is_general_category_withtable(rune, visible)))
        AddBytes(text, bytes, (size_t)size);
    else if (size <= 1)
        AddFormat(text, "\\x%02x", (unsigned char)bytes[0]);
    else
        AddFormat(text, rune <= UINT16_MAX ? "\\u%04x" : "\\U%08x", rune);
    return size > 0 ? size : 1;
}

static const char *quoteUpTo(Bytes bytes, size_t limit) {
    Text text = {0};
    AddString(&text, "\"");
    size_t at = 0;
    while (at < bytes.length && text.length < limit)
        at += (size_t)addQuotedRune(&text, bytes.bytes + at, bytes.length - at);
    AddString(&text, at < bytes.length ? "..." : "\"");
    return TextString(&text);
}

const char *QuoteBytes(Bytes bytes) {
    return quoteUpTo(bytes, SIZE_MAX);
}

static const char *formatReal(const Constant *value) {
    if (value->kind == CONSTANT_INT)
        return formatNumber("%Zd", IntegerOf(value));
    mpf_t number;
    InitApproximation(number, value);
    const char *text = formatNumber("%.6Fg", number);
    if (!mpf_integer_p(number) && !strpbrk(text, ".e"))
        text = formatNumber("%.17Fg", number); // a fraction must not pass for an integer
    mpf_clear(number);
    return text;
}

const char *FormatConstant(Constant *value) {
    switch (value->kind) {
    case CONSTANT_BOOL:
        return value->truth ? "true" : "false";
    case CONSTANT_STRING:
        return quoteUpTo(ConstantBytes(value), MAX_SHOWN_LENGTH);
    case CONSTANT_COMPLEX:
        return Format("(%s + %si)", formatReal(value->real), formatReal(value->imaginary));
    default:
        return formatReal(value);
    }
}

static const char *exactReal(const Constant *value) {
    return value->isExtreme ? formatNumber("%Fa", value->extreme)
                            : formatNumber("%Qx", value->fraction);
}

Name ConstantKey(Constant *value) {
    if (value->kind == CONSTANT_BOOL)
        return Intern(FormatConstant(value));
    if (value->kind == CONSTANT_STRING)
        return Intern(QuoteBytes(ConstantBytes(value)));
    if (value->kind == CONSTANT_COMPLEX && ConstantSign(value->imaginary) != 0)
        return Intern(Format("%s,%s", exactReal(value->real), exactReal(value->imaginary)));
    return Intern(exactReal(RealPart(value)));
}
