// Making constants, reading them, and fitting them to types. See number.h for the representation.
#include "types/number.h"
#include "types/type.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

// A binary floating-point format. Its numbers are below 2^maxExponent, and multiples of
// 2^leastExponent.
typedef struct {
    long precision, leastExponent, maxExponent;
} FloatFormat;

static const FloatFormat float32Format = {FLT_MANT_DIG, FLT_MIN_EXP - FLT_MANT_DIG, FLT_MAX_EXP};
static const FloatFormat float64Format = {DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG, DBL_MAX_EXP};
static const FloatFormat widestFormat = {MAX_INT_BITS, -2L * MAX_EXACT_BITS, 2L * MAX_EXACT_BITS};

static const mp_limb_t oneLimb = 1;

static long countBits(mpz_srcptr integer) {
    return (long)mpz_sizeinbase(integer, 2);
}

static Constant *newConstant(ConstantKind kind) {
    Constant *value = NEW(Constant);
    value->kind = kind;
    return value;
}

static void copyToArena(mpz_ptr copy, mpz_srcptr integer) {
    mp_size_t size = (mp_size_t)mpz_size(integer);
    mp_limb_t *limbs = NEW_ARRAY(mp_limb_t, size);
    mpn_copyi(limbs, mpz_limbs_read(integer), size);
    mpz_roinit_n(copy, limbs, mpz_sgn(integer) * size);
}

static Constant *newWhole(ConstantKind kind, mpz_srcptr integer) {
    Constant *value = newConstant(kind);
    copyToArena(mpq_numref(value->fraction), integer);
    mpz_roinit_n(mpq_denref(value->fraction), &oneLimb, 1);
    return value;
}

static Constant *newExactFloat(mpq_srcptr fraction) {
    Constant *value = newWhole(CONSTANT_FLOAT, mpq_numref(fraction));
    copyToArena(mpq_denref(value->fraction), mpq_denref(fraction));
    return value;
}

static Constant *newWord(mp_limb_t magnitude, bool isNegative) {
    mpz_t integer;
    return newWhole(CONSTANT_INT, mpz_roinit_n(integer, &magnitude, isNegative ? -1 : 1));
}

// ---- Rounding

static void scaleFraction(mpq_ptr result, mpq_srcptr fraction, long exponent) {
    if (exponent >= 0)
        mpq_mul_2exp(result, fraction, (mp_bitcnt_t)exponent);
    else
        mpq_div_2exp(result, fraction, (mp_bitcnt_t)-exponent);
}

// magnitudeOf returns the e for which 2^(e-1) <= |fraction| < 2^e.
static long magnitudeOf(mpq_srcptr fraction) {
    long estimate = countBits(mpq_numref(fraction)) - countBits(mpq_denref(fraction));
    mpq_t scaled;
    mpq_init(scaled);
    scaleFraction(scaled, fraction, -estimate);
    bool reachesOne = mpz_cmpabs(mpq_numref(scaled), mpq_denref(scaled)) >= 0;
    mpq_clear(scaled);
    return estimate + reachesOne;
}

static void roundHalfToEven(mpq_ptr number) {
    mpz_ptr whole = mpq_numref(number);
    mpz_t rest;
    mpz_init(rest);
    mpz_fdiv_qr(whole, rest, whole, mpq_denref(number));
    mpz_mul_2exp(rest, rest, 1);
    int side = mpz_cmp(rest, mpq_denref(number));
    if (side > 0 || (side == 0 && mpz_odd_p(whole)))
        mpz_add_ui(whole, whole, 1);
    mpz_set_ui(mpq_denref(number), 1);
    mpz_clear(rest);
}

// roundFraction returns the nearest number of a format, or NULL if that overflows.
static Constant *roundFraction(mpq_srcptr fraction, const FloatFormat *format) {
    long unit = magnitudeOf(fraction) - format->precision;
    if (unit < format->leastExponent)
        unit = format->leastExponent;
    mpq_t rounded;
    mpq_init(rounded);
    scaleFraction(rounded, fraction, -unit);
    roundHalfToEven(rounded);
    bool overflows = countBits(mpq_numref(rounded)) + unit > format->maxExponent;
    scaleFraction(rounded, rounded, unit);
    Constant *value = overflows ? NULL : newExactFloat(rounded);
    mpq_clear(rounded);
    return value;
}

static long exponentOf(mpf_srcptr number) {
    long exponent = 0;
    mpf_get_d_2exp(&exponent, number);
    return exponent;
}

static Constant *roundReal(const Constant *value, const FloatFormat *format) {
    if (value->isExtreme)
        return exponentOf(value->extreme) > 0 ? NULL : NewFloatConstant(0);
    return roundFraction(value->fraction, format);
}

// ---- Constructors

Constant *NewBigInt(mpz_srcptr integer) {
    return countBits(integer) > MAX_INT_BITS ? NULL : newWhole(CONSTANT_INT, integer);
}

Constant *NewFraction(mpq_srcptr fraction) {
    if (countBits(mpq_numref(fraction)) <= MAX_EXACT_BITS &&
        countBits(mpq_denref(fraction)) <= MAX_EXACT_BITS)
        return newExactFloat(fraction);
    mpf_t number;
    mpf_init2(number, EXTREME_PRECISION);
    mpf_set_q(number, fraction);
    Constant *value = NewApproximation(number);
    mpf_clear(number);
    return value;
}

Constant *NewApproximation(mpf_srcptr number) {
    long exponent = exponentOf(number);
    if (exponent > MAX_FLOAT_EXPONENT)
        return NULL;
    if (exponent < -MAX_FLOAT_EXPONENT)
        return NewFloatConstant(0);
    if (labs(exponent) > MAX_EXACT_BITS) {
        Constant *value = newConstant(CONSTANT_FLOAT);
        value->isExtreme = true;
        value->extreme = NEW(__mpf_struct);
        mpf_init2(value->extreme, EXTREME_PRECISION);
        mpf_set(value->extreme, number);
        return value;
    }
    // Dropping the guard bits makes 1e9999 / 1e9998 exactly 10.
    mpq_t fraction;
    mpq_init(fraction);
    mpq_set_f(fraction, number);
    Constant *value = roundFraction(fraction, &widestFormat);
    mpq_clear(fraction);
    return value;
}

void InitApproximation(mpf_ptr number, const Constant *value) {
    mpf_init2(number, EXTREME_PRECISION);
    if (value->isExtreme)
        mpf_set(number, value->extreme);
    else
        mpf_set_q(number, value->fraction);
}

Constant *NewBoolConstant(bool value) {
    static Constant truths[] = {{.kind = CONSTANT_BOOL}, {.kind = CONSTANT_BOOL, .truth = true}};
    return &truths[value];
}

Constant *NewIntConstant(int64_t value) {
    return newWord(value < 0 ? -(uint64_t)value : (uint64_t)value, value < 0);
}

Constant *NewUintConstant(uint64_t value) {
    return newWord(value, false);
}

Constant *NewFloatConstant(double value) {
    mpq_t fraction;
    mpq_init(fraction);
    mpq_set_d(fraction, value);
    Constant *result = newExactFloat(fraction);
    mpq_clear(fraction);
    return result;
}

Constant *NewStringConstant(const char *bytes, size_t length) {
    Constant *value = newConstant(CONSTANT_STRING);
    value->string = (Bytes){CopyBytes(bytes, length), length};
    return value;
}

Constant *NewComplexConstant(Constant *real, Constant *imaginary) {
    Constant *value = newConstant(CONSTANT_COMPLEX);
    value->real = RealPart(real);
    value->imaginary = RealPart(imaginary);
    return value;
}

// ---- Reading

ConstantKind KindOfConstant(const Constant *value) {
    return value->kind;
}

bool ConstantBool(const Constant *value) {
    return value->truth;
}

// joinPieces fills from the end, so the usual left-leaning sum keeps the work list short.
static const char *joinPieces(Constant *sum) {
    size_t end = sum->string.length;
    char *bytes = Allocate(end + 1);
    LIST(Constant *) pending = {0};
    APPEND(pending, sum);
    while (pending.count > 0) {
        Constant *piece = pending.items[--pending.count];
        if (piece->string.bytes) {
            end -= piece->string.length;
            memcpy(bytes + end, piece->string.bytes, piece->string.length);
        } else {
            APPEND(pending, piece->head);
            APPEND(pending, piece->tail);
        }
    }
    return bytes;
}

Bytes ConstantBytes(Constant *value) {
    if (!value->string.bytes)
        value->string.bytes = joinPieces(value);
    return value->string;
}

static const Constant *realOf(const Constant *value) {
    return value->kind == CONSTANT_COMPLEX ? value->real : value;
}

static bool isReal(const Constant *value) {
    if (value->kind == CONSTANT_COMPLEX)
        return ConstantSign(value->imaginary) == 0;
    return value->kind >= CONSTANT_INT;
}

static bool isWhole(const Constant *value) {
    const Constant *real = realOf(value);
    return isReal(value) && !real->isExtreme && mpz_cmp_ui(mpq_denref(real->fraction), 1) == 0;
}

uint64_t ConstantBits(const Constant *value) {
    mpz_srcptr integer = IntegerOf(realOf(value));
    uint64_t magnitude = mpz_getlimbn(integer, 0);
    return mpz_sgn(integer) < 0 ? -magnitude : magnitude;
}

bool ConstantToInt64(const Constant *value, int64_t *result) {
    if (!isWhole(value) || !mpz_fits_slong_p(IntegerOf(realOf(value))))
        return false;
    *result = (int64_t)ConstantBits(value);
    return true;
}

double ConstantDouble(const Constant *value) {
    const Constant *rounded = roundReal(realOf(value), &float64Format);
    if (rounded)
        return mpq_get_d(rounded->fraction);
    return ConstantSign(realOf(value)) < 0 ? -HUGE_VAL : HUGE_VAL;
}

int ConstantSign(const Constant *value) {
    if (value->kind == CONSTANT_COMPLEX)
        return ConstantSign(value->real) != 0 || ConstantSign(value->imaginary) != 0;
    return value->isExtreme ? mpf_sgn(value->extreme) : mpq_sgn(value->fraction);
}

Constant *RealPart(Constant *value) {
    return value->kind == CONSTANT_COMPLEX ? value->real : value;
}

Constant *ImaginaryPart(Constant *value) {
    return value->kind == CONSTANT_COMPLEX ? value->imaginary : NewIntConstant(0);
}

// ---- Conversion

static Constant *withKind(Constant *real, ConstantKind kind) {
    if (real->kind == kind)
        return real;
    Constant *copy = NEW(Constant);
    *copy = *real;
    copy->kind = kind;
    return copy;
}

Constant *ToIntConstant(Constant *value) {
    return isWhole(value) ? withKind(RealPart(value), CONSTANT_INT) : NULL;
}

Constant *ToFloatConstant(Constant *value) {
    return isReal(value) ? withKind(RealPart(value), CONSTANT_FLOAT) : NULL;
}

static bool fitsInteger(mpz_srcptr integer, Type *type) {
    long bits = 8 * SizeOf(type);
    if (IsUnsigned(type))
        return mpz_sgn(integer) >= 0 && countBits(integer) <= bits;
    if (!mpz_fits_slong_p(integer))
        return false;
    long signBits = mpz_get_si(integer) >> (bits - 1);
    return signBits == 0 || signBits == -1;
}

static Constant *representInteger(Constant *value, Type *type) {
    Constant *integer = ToIntConstant(value);
    return integer && (IsUntyped(type) || fitsInteger(IntegerOf(integer), type)) ? integer : NULL;
}

static Constant *representFloat(Constant *value, TypeKind kind) {
    if (!isReal(value))
        return NULL;
    if (kind == TYPE_UNTYPED_FLOAT || kind == TYPE_UNTYPED_COMPLEX)
        return ToFloatConstant(value);
    bool isSingle = kind == TYPE_FLOAT32 || kind == TYPE_COMPLEX64;
    return roundReal(RealPart(value), isSingle ? &float32Format : &float64Format);
}

static Constant *representComplex(Constant *value, TypeKind kind) {
    Constant *real = representFloat(RealPart(value), kind);
    Constant *imaginary = representFloat(ImaginaryPart(value), kind);
    return real && imaginary ? NewComplexConstant(real, imaginary) : NULL;
}

Constant *RepresentAs(Constant *value, Type *type) {
    type = Underlying(type);
    if (!IsBasic(type))
        return NULL;
    if (IsInteger(type))
        return representInteger(value, type);
    if (IsFloat(type))
        return representFloat(value, type->kind);
    if (IsComplex(type))
        return representComplex(value, type->kind);
    if (value->kind == CONSTANT_STRING)
        return IsString(type) ? value : NULL;
    return value->kind == CONSTANT_BOOL && IsBoolean(type) ? value : NULL;
}
