// Arithmetic on constants. Operands of different kinds meet at the wider one. NULL, for a result
// past the size limit, passes through the steps of a compound operation.
#include "types/number.h"

typedef struct {
    void (*onIntegers)(mpz_ptr, mpz_srcptr, mpz_srcptr);
    void (*onFractions)(mpq_ptr, mpq_srcptr, mpq_srcptr);
    void (*onApproximations)(mpf_ptr, mpf_srcptr, mpf_srcptr);
} Arithmetic;

static void clearBits(mpz_ptr result, mpz_srcptr left, mpz_srcptr right) {
    mpz_com(result, right);
    mpz_and(result, left, result);
}

static const Arithmetic arithmetic[] = {
    [OPERATOR_ADD] = {mpz_add, mpq_add, mpf_add},   [OPERATOR_SUB] = {mpz_sub, mpq_sub, mpf_sub},
    [OPERATOR_MUL] = {mpz_mul, mpq_mul, mpf_mul},   [OPERATOR_DIV] = {mpz_tdiv_q, mpq_div, mpf_div},
    [OPERATOR_REM] = {.onIntegers = mpz_tdiv_r},    [OPERATOR_OR] = {.onIntegers = mpz_ior},
    [OPERATOR_XOR] = {.onIntegers = mpz_xor},       [OPERATOR_AND] = {.onIntegers = mpz_and},
    [OPERATOR_AND_NOT] = {.onIntegers = clearBits},
};

// takeInteger makes a constant of a temporary, and clears that.
static Constant *takeInteger(mpz_ptr integer) {
    Constant *value = NewBigInt(integer);
    mpz_clear(integer);
    return value;
}

static Constant *foldIntegers(Constant *left, Operator op, Constant *right) {
    left = ToIntConstant(left);
    right = ToIntConstant(right);
    if (!left || !right)
        return NULL;
    mpz_t result;
    mpz_init(result);
    arithmetic[op].onIntegers(result, IntegerOf(left), IntegerOf(right));
    return takeInteger(result);
}

static Constant *foldApproximations(Constant *left, Operator op, Constant *right) {
    mpf_t result;
    mpf_t operand;
    InitApproximation(result, left);
    InitApproximation(operand, right);
    arithmetic[op].onApproximations(result, result, operand);
    Constant *value = NewApproximation(result);
    mpf_clears(result, operand, NULL);
    return value;
}

static Constant *foldReals(Constant *left, Operator op, Constant *right) {
    if (!left || !right || (op == OPERATOR_DIV && ConstantSign(right) == 0))
        return NULL; // the square of a tiny complex divisor can underflow
    if (left->isExtreme || right->isExtreme)
        return foldApproximations(left, op, right);
    mpq_t result;
    mpq_init(result);
    arithmetic[op].onFractions(result, left->fraction, right->fraction);
    Constant *value = NewFraction(result);
    mpq_clear(result);
    return value;
}

// combineProducts returns a*b op c*d.
static Constant *combineProducts(Constant *a, Constant *b, Operator op, Constant *c, Constant *d) {
    return foldReals(foldReals(a, OPERATOR_MUL, b), op, foldReals(c, OPERATOR_MUL, d));
}

// foldComplex returns (a+bi) op (c+di).
static Constant *foldComplex(Constant *left, Operator op, Constant *right) {
    Constant *a = RealPart(left);
    Constant *b = ImaginaryPart(left);
    Constant *c = RealPart(right);
    Constant *d = ImaginaryPart(right);
    Constant *real;
    Constant *imaginary;
    if (op == OPERATOR_MUL) {
        real = combineProducts(a, c, OPERATOR_SUB, b, d);
        imaginary = combineProducts(b, c, OPERATOR_ADD, a, d);
    } else if (op == OPERATOR_DIV) {
        Constant *norm = combineProducts(c, c, OPERATOR_ADD, d, d);
        real = foldReals(combineProducts(a, c, OPERATOR_ADD, b, d), op, norm);
        imaginary = foldReals(combineProducts(b, c, OPERATOR_SUB, a, d), op, norm);
    } else {
        real = foldReals(a, op, c);
        imaginary = foldReals(b, op, d);
    }
    return real && imaginary ? NewComplexConstant(real, imaginary) : NULL;
}

static Constant *concatenate(Constant *head, Constant *tail) {
    if (head->string.length == 0 || tail->string.length == 0)
        return head->string.length == 0 ? tail : head;
    size_t length = head->string.length + tail->string.length;
    if (length > MAX_STRING_LENGTH)
        return NULL;
    Constant *sum = NEW(Constant);
    *sum = (Constant){.kind = CONSTANT_STRING, .string.length = length, .head = head, .tail = tail};
    return sum;
}

Constant *FoldBinary(Constant *left, Operator op, Constant *right, bool isInteger) {
    if (IsComparison(op))
        return NewBoolConstant(CompareConstants(left, op, right));
    ConstantKind kind = left->kind > right->kind ? left->kind : right->kind;
    if (kind == CONSTANT_BOOL)
        return left->truth == (op == OPERATOR_OR_OR) ? left : right;
    if (kind == CONSTANT_STRING)
        return concatenate(left, right);
    if (isInteger || !arithmetic[op].onFractions || (kind == CONSTANT_INT && op != OPERATOR_DIV))
        return foldIntegers(left, op, right);
    return kind == CONSTANT_COMPLEX ? foldComplex(left, op, right) : foldReals(left, op, right);
}

Constant *FoldUnary(Operator op, Constant *operand, int unsignedBits) {
    switch (op) {
    case OPERATOR_NOT:
        return NewBoolConstant(!operand->truth);
    case OPERATOR_SUB:
        return FoldBinary(NewIntConstant(0), OPERATOR_SUB, operand, false);
    case OPERATOR_XOR: {
        Constant *ones =
            unsignedBits ? NewUintConstant(UINT64_MAX >> (64 - unsignedBits)) : NewIntConstant(-1);
        return foldIntegers(ones, OPERATOR_XOR, operand);
    }
    default:
        return operand;
    }
}

Constant *FoldShift(Constant *integer, Operator op, uint64_t count) {
    integer = ToIntConstant(integer);
    if (!integer || ConstantSign(integer) == 0)
        return integer;
    if (op == OPERATOR_SHIFT_LEFT && count > MAX_INT_BITS)
        return NULL;
    mpz_t result;
    mpz_init(result);
    if (op == OPERATOR_SHIFT_LEFT)
        mpz_mul_2exp(result, IntegerOf(integer), count);
    else
        mpz_fdiv_q_2exp(result, IntegerOf(integer), count);
    return takeInteger(result);
}

// ---- Comparison

static int orderReals(const Constant *left, const Constant *right) {
    if (!left->isExtreme && !right->isExtreme)
        return mpq_cmp(left->fraction, right->fraction);
    mpf_t first;
    mpf_t second;
    InitApproximation(first, left);
    InitApproximation(second, right);
    int order = mpf_cmp(first, second);
    mpf_clears(first, second, NULL);
    return order;
}

static int orderStrings(Bytes left, Bytes right) {
    size_t shared = left.length < right.length ? left.length : right.length;
    int order = memcmp(left.bytes, right.bytes, shared);
    return order ? order : (left.length > shared) - (right.length > shared);
}

static int orderConstants(Constant *left, Constant *right) {
    if (left->kind < CONSTANT_INT || right->kind < CONSTANT_INT) {
        if (left->kind != right->kind)
            return (int)left->kind - (int)right->kind;
        if (left->kind == CONSTANT_BOOL)
            return left->truth - right->truth;
        return orderStrings(ConstantBytes(left), ConstantBytes(right));
    }
    int order = orderReals(RealPart(left), RealPart(right));
    if (order == 0 && (left->kind == CONSTANT_COMPLEX || right->kind == CONSTANT_COMPLEX))
        return orderReals(ImaginaryPart(left), ImaginaryPart(right));
    return order;
}

bool CompareConstants(Constant *left, Operator op, Constant *right) {
    int order = orderConstants(left, right);
    if (order == 0)
        return op == OPERATOR_EQUAL || op == OPERATOR_LESS_EQUAL || op == OPERATOR_GREATER_EQUAL;
    if (order < 0)
        return op == OPERATOR_NOT_EQUAL || op == OPERATOR_LESS || op == OPERATOR_LESS_EQUAL;
    return op == OPERATOR_NOT_EQUAL || op == OPERATOR_GREATER || op == OPERATOR_GREATER_EQUAL;
}
