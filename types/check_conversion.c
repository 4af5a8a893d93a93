// Conversions. A constant converted to a basic type stays constant.
#include <unistr.h>

#include "types/check.h"

static Constant *codePointString(const Constant *integer) {
    enum { REPLACEMENT_CHARACTER = 0xFFFD, MAX_RUNE = 0x10FFFF };
    uint8_t bytes[4];
    int64_t point;
    int length = -1;
    if (ConstantToInt64(integer, &point) && point >= 0 && point <= MAX_RUNE)
        length = u8_uctomb(bytes, (ucs4_t)point, sizeof bytes);
    if (length < 0)
        length = u8_uctomb(bytes, REPLACEMENT_CHARACTER, sizeof bytes);
    return NewStringConstant(CopyBytes((const char *)bytes, (size_t)length), (size_t)length);
}

// convertedConstant returns NULL if the constant has no value of that type.
static Constant *convertedConstant(const Expr *operand, Type *underlying) {
    if (IsString(underlying) && IsInteger(operand->type))
        return codePointString(operand->value);
    return RepresentAs(operand->value, underlying);
}

static bool acceptsConstant(Type *underlying, void *context) {
    const Expr *operand = context;
    if (IsConstantType(underlying))
        return convertedConstant(operand, underlying) != NULL;
    return IsConvertible(DefaultType(operand->type), underlying, NULL);
}

static bool rejectConversion(Checker *c, Expr *operand, Type *type, const char *reason) {
    if (MentionsInvalid(type) || MentionsInvalid(operand->type))
        return false;
    return RejectExpr(c, operand, "cannot convert %s to type %s%s", DescribeExpr(operand),
                      FormatType(type), ColonReason(reason));
}

static bool foldConversion(Checker *c, Expr *call, Expr *operand, Type *type) {
    Constant *value = convertedConstant(operand, Underlying(type));
    if (value)
        return SetConstantResult(call, type, value);
    Fit fit = FitOfConstant(operand->value, type);
    if (fit == FIT_OVERFLOW && IsInteger(operand->type))
        return RejectExpr(c, operand, "constant %s overflows %s", FormatConstant(operand->value),
                          FormatType(type));
    return rejectConversion(c, operand, type, fit == FIT_TRUNCATED ? "truncated" : NULL);
}

// settleOperand gives an untyped operand the target type if it can take that, else its default.
static bool settleOperand(Checker *c, Expr *operand, Type *type) {
    if (SettleUntyped(c, operand, type) == FIT_EXACT)
        return operand->mode != MODE_INVALID;
    if (operand->mode == MODE_NIL || (operand->mode != MODE_CONSTANT && IsString(type)))
        return rejectConversion(c, operand, type, NULL);
    return ConvertUntyped(c, operand, DefaultType(operand->type));
}

static void requireSliceConversionVersion(Checker *c, const Expr *operand, Type *type) {
    if (KindOf(operand->type) != TYPE_SLICE)
        return;
    if (KindOf(type) == TYPE_ARRAY)
        RequireVersion(c, operand->span, 20, "conversion of slice to array");
    else if (KindOf(type) == TYPE_POINTER)
        RequireVersion(c, operand->span, 17, "conversion of slice to array pointer");
}

static bool convertOperand(Checker *c, Expr *call, Expr *operand, Type *type) {
    bool isConstant = operand->mode == MODE_CONSTANT;
    if (isConstant && IsConstantType(type))
        return foldConversion(c, call, operand, type);
    if (isConstant && type->kind == TYPE_PARAM && !EveryTerm(type, acceptsConstant, operand))
        return rejectConversion(c, operand, type, NULL);
    if (IsUntyped(operand->type) && !settleOperand(c, operand, type))
        return false;
    const char *reason = NULL;
    if (operand->mode != MODE_NIL && !IsConvertible(operand->type, type, &reason))
        return rejectConversion(c, operand, type, reason);
    requireSliceConversionVersion(c, operand, type);
    return SetResult(call, MODE_VALUE, type);
}

bool CheckConversion(Checker *c, Expr *call) {
    Expr *typeExpr = call->call.callee;
    ExprList arguments = call->call.arguments;
    if (!RequireInstantiated(c, typeExpr) || !RequireUsable(typeExpr->type)) {
        UseExprs(c, arguments);
        return false;
    }
    Type *type = typeExpr->type;
    if (arguments.count == 0) {
        ReportIn(c, LastByteOf(call->span), "missing argument in conversion to %s",
                 FormatType(type));
        return false;
    }
    if (arguments.count > 1 || call->call.hasEllipsis) {
        UseExprs(c, arguments);
        return RejectExpr(c, LAST(arguments), "%s in conversion to %s",
                          arguments.count > 1 ? "too many arguments" : "invalid use of ...",
                          FormatType(type));
    }
    ForbidConstraint(c, typeExpr);
    return CheckValue(c, arguments.items[0]) && convertOperand(c, call, arguments.items[0], type);
}
