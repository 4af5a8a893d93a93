// Comparisons, written out or implied by the cases of a switch.
#include "types/check.h"

bool AreMutuallyAssignable(const Expr *left, const Expr *right) {
    if (left->type == right->type || left->mode == MODE_NIL || right->mode == MODE_NIL)
        return true;
    return IsAssignable(left->type, right->type, NULL) ||
           IsAssignable(right->type, left->type, NULL);
}

// whyNotComparable returns NULL if == is allowed on type.
static const char *whyNotComparable(Type *type) {
    const char *reason = NULL;
    if (IsUntyped(type) || IsComparable(type, &reason) || MentionsInvalid(type))
        return NULL;
    switch (KindOf(type)) {
    case TYPE_SLICE:
        return "slice can only be compared to nil";
    case TYPE_MAP:
        return "map can only be compared to nil";
    case TYPE_FUNC:
        return "func can only be compared to nil";
    default:
        return reason ? reason : Format("%s cannot be compared", FormatType(type));
    }
}

// whyUndefined returns NULL if op is defined on the matched operands.
static const char *whyUndefined(const Expr *left, Operator op, const Expr *right) {
    Type *culprit = left->type;
    if (op != OPERATOR_EQUAL && op != OPERATOR_NOT_EQUAL) {
        if (IsOrdered(left->type) && IsOrdered(right->type))
            return NULL;
        culprit = IsOrdered(left->type) ? right->type : left->type;
    } else if (left->mode != MODE_NIL && right->mode != MODE_NIL) {
        const char *reason = whyNotComparable(left->type);
        return reason ? reason : whyNotComparable(right->type);
    } else if (left->mode != right->mode) {
        return NULL;
    }
    if (culprit->kind == TYPE_PARAM)
        return Format("type parameter %s cannot use operator %s", FormatType(culprit),
                      OperatorText(op));
    return Format("operator %s not defined on %s", OperatorText(op),
                  IsBasic(culprit) ? FormatType(culprit) : KindWord(Underlying(culprit)));
}

bool CheckComparison(Checker *c, Expr *expr) {
    Operator op = expr->binary.op;
    Expr *left = expr->binary.left, *right = expr->binary.right;
    const char *reason = whyUndefined(left, op, right);
    if (reason)
        return RejectExpr(c, expr, "invalid operation: %s (%s)", FormatExpr(expr), reason);
    Type *type = BasicType(TYPE_UNTYPED_BOOL);
    if (left->mode == MODE_CONSTANT && right->mode == MODE_CONSTANT)
        return SetConstantResult(expr, type,
                                 NewBoolConstant(CompareConstants(left->value, op, right->value)));
    if (IsUntyped(left->type) && IsUntyped(right->type)) {
        Type *operandType = DefaultType(left->type);
        if (!ConvertUntyped(c, left, operandType) || !ConvertUntyped(c, right, operandType))
            return false;
    }
    return SetResult(expr, MODE_VALUE, type);
}

bool CheckCaseValue(Checker *c, Expr *value, Expr *tag) {
    if (!CheckValue(c, value) || (tag && tag->mode == MODE_INVALID))
        return false;
    Expr implied = {.mode = MODE_VALUE, .type = BasicType(TYPE_BOOL)};
    Expr *against = tag ? tag : &implied;
    Type *written = value->type;
    if (tag && value->mode == MODE_CONSTANT && IsBasic(tag->type) &&
        !ConvertUntyped(c, value, tag->type))
        return false;
    bool isMatch = MatchOperands(c, value, against);
    if (value->mode == MODE_INVALID)
        return false;
    const char *reason =
        isMatch && AreMutuallyAssignable(value, against)
            ? whyUndefined(value, OPERATOR_EQUAL, against)
            : Format("mismatched types %s and %s", FormatType(written), FormatType(against->type));
    if (!reason)
        return true;
    return RejectExpr(c, value, "invalid case %s in switch%s (%s)", FormatExpr(value),
                      tag ? Format(" on %s", FormatExpr(tag)) : "", reason);
}
