// Untyped values take a type from their context.
//
// A constant needs only its own node changed. An untyped value that is not constant is built from
// comparisons and from shifts of untyped constants, and its type is pushed down to those.
#include "types/check.h"

bool IsConstantType(Type *type) {
    return IsBasic(type) && KindOf(type) != TYPE_UNSAFE_POINTER;
}

static Fit fitOfConstantInBasic(Constant *value, Type *underlying) {
    if (!IsConstantType(underlying))
        return FIT_MISMATCH;
    if (RepresentAs(value, underlying))
        return FIT_EXACT;
    if (KindOfConstant(value) < CONSTANT_INT || !IsNumeric(underlying))
        return FIT_MISMATCH;
    return IsInteger(underlying) && KindOfConstant(value) != CONSTANT_INT ? FIT_TRUNCATED
                                                                          : FIT_OVERFLOW;
}

static bool holdsConstant(Type *underlying, void *value) {
    return fitOfConstantInBasic(value, underlying) == FIT_EXACT;
}

Fit FitOfConstant(Constant *value, Type *type) {
    if (type->kind == TYPE_PARAM)
        return EveryTerm(type, holdsConstant, value) ? FIT_EXACT : FIT_MISMATCH;
    return fitOfConstantInBasic(value, Underlying(type));
}

bool RejectMisfit(Checker *c, Expr *expr, Type *target, Fit fit) {
    const char *described = DescribeExpr(expr), *type = FormatType(target);
    if (fit == FIT_OVERFLOW)
        return RejectExpr(c, expr, "%s overflows %s", described, type);
    if (fit == FIT_TRUNCATED)
        return RejectExpr(c, expr, "%s truncated to %s", described, type);
    return RejectExpr(c, expr, "cannot convert %s to type %s", described, type);
}

static Fit settleConstant(Expr *expr, Type *type) {
    // Under a type parameter the value stays exact, to be rounded in each instantiation.
    Constant *value = IsConstantType(type) ? RepresentAs(expr->value, Underlying(type)) : NULL;
    if (!value) {
        value = expr->value;
        Fit fit = FitOfConstant(value, type);
        if (fit != FIT_EXACT)
            return fit;
    }
    for (; expr->kind == EXPR_PAREN; expr = expr->paren.operand)
        SetConstantResult(expr, type, value);
    SetConstantResult(expr, type, value);
    return FIT_EXACT;
}

static bool pushType(Checker *c, Expr *expr, Type *type);

static bool pushIntoBinary(Checker *c, Expr *expr, Type *type) {
    Expr *left = expr->binary.left;
    if (IsComparison(expr->binary.op))
        return true;
    if (!IsShift(expr->binary.op))
        return pushType(c, left, type) && pushType(c, expr->binary.right, type);
    if (!IsInteger(type))
        return RejectExpr(c, left,
                          "invalid operation: shifted operand %s (type %s) must be integer",
                          FormatExpr(left), FormatType(type));
    return pushType(c, left, type);
}

static bool pushType(Checker *c, Expr *expr, Type *type) {
    if (expr->mode == MODE_CONSTANT)
        return ConvertUntyped(c, expr, type);
    expr->type = type;
    switch (expr->kind) {
    case EXPR_PAREN:
        return pushType(c, expr->paren.operand, type);
    case EXPR_UNARY:
        return pushType(c, expr->unary.operand, type);
    case EXPR_BINARY:
        return pushIntoBinary(c, expr, type);
    default:
        return true;
    }
}

static Fit widenUntyped(Expr *expr, Type *target) {
    if (expr->type->kind == target->kind)
        return FIT_EXACT;
    if (!IsNumeric(expr->type) || !IsNumeric(target))
        return FIT_MISMATCH;
    if (target->kind > expr->type->kind)
        expr->type = target;
    return FIT_EXACT;
}

Fit SettleUntyped(Checker *c, Expr *expr, Type *target) {
    if (IsUntyped(target))
        return widenUntyped(expr, target);
    if (expr->mode == MODE_NIL)
        return HasNil(target) ? FIT_EXACT : FIT_MISMATCH;
    if (IsInterface(target))
        target = DefaultType(expr->type);
    if (expr->mode == MODE_CONSTANT)
        return settleConstant(expr, target);
    if (IsBoolean(expr->type) ? !IsBoolean(target) : !IsNumeric(target))
        return FIT_MISMATCH;
    if (!pushType(c, expr, target))
        Invalidate(expr);
    return FIT_EXACT;
}

bool ConvertUntyped(Checker *c, Expr *expr, Type *target) {
    if (!IsUntyped(expr->type))
        return expr->mode != MODE_INVALID;
    Fit fit = SettleUntyped(c, expr, target);
    if (fit != FIT_EXACT)
        return RejectMisfit(c, expr, IsInterface(target) ? DefaultType(expr->type) : target, fit);
    return expr->mode != MODE_INVALID;
}
