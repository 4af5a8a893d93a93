// Unary and arithmetic operators and shifts, folded where their operands are constant.
#include "types/check.h"

// A constant shift may reach the exponent range of a float64, so that its limits can be written.
enum { MAX_CONSTANT_SHIFT = 1023 - 1 + 52 };

static const char *operationName(const Expr *expr) {
    if (expr->kind == EXPR_UNARY)
        return "bitwise complement";
    switch (expr->binary.op) {
    case OPERATOR_ADD:
        return "addition";
    case OPERATOR_SUB:
        return "subtraction";
    case OPERATOR_MUL:
        return "multiplication";
    case OPERATOR_DIV:
        return "division";
    case OPERATOR_SHIFT_LEFT:
        return "shift";
    default:
        return "bitwise operation";
    }
}

static bool setFoldedResult(Checker *c, Expr *expr, Type *type, Constant *value) {
    if (!value)
        return RejectExpr(c, expr, "constant %s overflow", operationName(expr));
    SetConstantResult(expr, type, value);
    if (IsUntyped(type))
        return true;
    Constant *rounded = RepresentAs(value, Underlying(type));
    if (!rounded)
        return RejectMisfit(c, expr, type, FitOfConstant(value, type));
    expr->value = rounded;
    return true;
}

static bool rejectOperator(Checker *c, Operator op, Expr *operand) {
    return RejectExpr(c, operand, "invalid operation: operator %s not defined on %s",
                      OperatorText(op), DescribeExpr(operand));
}

// ---- Unary operators

static bool checkAddress(Checker *c, Expr *expr) {
    Expr *operand = expr->unary.operand;
    if (operand->mode != MODE_VARIABLE && StripParens(operand)->kind != EXPR_COMPOSITE)
        return RejectExpr(c, operand, "invalid operation: cannot take address of %s",
                          DescribeExpr(operand));
    return SetResult(expr, MODE_VALUE, NewPointer(operand->type));
}

static bool checkIndirection(Checker *c, Expr *expr) {
    Expr *operand = expr->unary.operand;
    if (CheckAnyExpr(c, operand) && operand->mode == MODE_TYPE) {
        ForbidConstraint(c, operand);
        return RequireInstantiated(c, operand) &&
               SetResult(expr, MODE_TYPE, NewPointer(operand->type));
    }
    if (!RequireValue(c, operand))
        return false;
    Type *core = CoreType(operand->type);
    if (!core || core->kind != TYPE_POINTER)
        return RejectExpr(c, operand, "invalid operation: cannot indirect %s",
                          DescribeExpr(operand));
    return SetResult(expr, MODE_VARIABLE, core->elem);
}

Type *ChannelElem(Checker *c, Expr *channel, ChanDirection direction, const char *action) {
    Type *core = CoreType(channel->type);
    const char *problem = "non-channel";
    if (core && core->kind == TYPE_CHAN) {
        if (core->chan.direction & direction)
            return core->elem;
        problem = direction == CHAN_SEND ? "receive-only channel" : "send-only channel";
    }
    RejectExpr(c, channel, "invalid operation: cannot %s %s %s %s", action, problem,
               FormatType(channel->type), DescribeExpr(channel));
    return InvalidType();
}

static bool isUnaryDefined(Operator op, Type *type) {
    if (op == OPERATOR_NOT)
        return IsBoolean(type);
    return op == OPERATOR_XOR ? IsInteger(type) : IsNumeric(type);
}

static bool checkUnaryArithmetic(Checker *c, Expr *expr) {
    Operator op = expr->unary.op;
    Expr *operand = expr->unary.operand;
    Type *type = operand->type;
    if (!isUnaryDefined(op, type))
        return rejectOperator(c, op, operand);
    if (operand->mode != MODE_CONSTANT)
        return SetResult(expr, MODE_VALUE, type);
    int unsignedBits = IsUnsigned(type) ? 8 * (int)SizeOf(type) : 0;
    return setFoldedResult(c, expr, type, FoldUnary(op, operand->value, unsignedBits));
}

bool CheckUnary(Checker *c, Expr *expr) {
    Expr *operand = expr->unary.operand;
    if (expr->unary.op == OPERATOR_MUL)
        return checkIndirection(c, expr);
    if (!CheckValue(c, operand))
        return false;
    switch (expr->unary.op) {
    case OPERATOR_AND:
        return checkAddress(c, expr);
    case OPERATOR_RECEIVE:
        c->effects++;
        return SetResult(expr, MODE_VALUE, ChannelElem(c, operand, CHAN_RECEIVE, "receive from"));
    case OPERATOR_TILDE:
        return RejectExpr(c, expr,
                          "cannot use ~ outside of interface or type constraint (use ^ for bitwise "
                          "complement)");
    default:
        return checkUnaryArithmetic(c, expr);
    }
}

// ---- Shifts

static bool isUntypedWholeNumber(const Expr *expr) {
    return expr->mode == MODE_CONSTANT && IsUntyped(expr->type) && IsNumeric(expr->type) &&
           ToIntConstant(expr->value);
}

static bool checkShiftCount(Checker *c, Expr *count) {
    bool isInteger = IsInteger(count->type) || isUntypedWholeNumber(count);
    if (count->mode == MODE_CONSTANT && isInteger && ConstantSign(ToIntConstant(count->value)) < 0)
        return RejectExpr(c, count, "invalid operation: negative shift count %s",
                          DescribeExpr(count));
    if (IsUntyped(count->type))
        return ConvertUntyped(c, count, BasicType(TYPE_UINT));
    if (!isInteger)
        return RejectExpr(c, count, "invalid operation: shift count %s must be integer",
                          DescribeExpr(count));
    return IsUnsigned(count->type) || RequireVersion(c, count->span, 13, "signed shift count");
}

static bool checkShift(Checker *c, Expr *expr) {
    Expr *left = expr->binary.left, *count = expr->binary.right;
    // The context will give a type to the 1.0 of 1.0 << a << b.
    bool isUnsettled = left->mode == MODE_VALUE && IsUntyped(left->type) && IsNumeric(left->type);
    if (!IsInteger(left->type) && !isUntypedWholeNumber(left) && !isUnsettled)
        return RejectExpr(c, left, "invalid operation: shifted operand %s must be integer",
                          DescribeExpr(left));
    if (!checkShiftCount(c, count))
        return false;
    if (left->mode != MODE_CONSTANT || count->mode != MODE_CONSTANT)
        return SetResult(expr, MODE_VALUE, left->type);
    uint64_t bits = ConstantBits(count->value);
    if (bits > MAX_CONSTANT_SHIFT)
        return RejectExpr(c, count, "invalid operation: invalid shift count %s",
                          DescribeExpr(count));
    Type *type = IsInteger(left->type) ? left->type : BasicType(TYPE_UNTYPED_INT);
    return setFoldedResult(c, expr, type,
                           FoldShift(ToIntConstant(left->value), expr->binary.op, bits));
}

// ---- Binary operators

// mayAdopt says whether an untyped operand is of the right sort to take the other's type.
static bool mayAdopt(const Expr *untyped, Type *type) {
    if (untyped->mode == MODE_NIL)
        return type->kind == TYPE_UNTYPED_NIL || HasNil(type);
    if (IsInterface(type))
        return true;
    if (IsBoolean(untyped->type))
        return IsBoolean(type);
    return IsString(untyped->type) ? IsString(type) : IsNumeric(type);
}

static bool adoptType(Checker *c, Expr *expr, Type *type) {
    if (!IsUntyped(expr->type))
        return true;
    if (!mayAdopt(expr, type))
        return false;
    ConvertUntyped(c, expr, type);
    return true;
}

bool MatchOperands(Checker *c, Expr *left, Expr *right) {
    if (!adoptType(c, left, right->type))
        return false;
    return left->mode == MODE_INVALID || adoptType(c, right, left->type);
}

static bool isAddable(Type *underlying, void *context) {
    (void)context;
    return IsNumeric(underlying) || IsString(underlying);
}

static bool isOperatorDefined(Operator op, Type *type) {
    switch (op) {
    case OPERATOR_OR_OR:
    case OPERATOR_AND_AND:
        return IsBoolean(type);
    case OPERATOR_ADD:
        return EveryTerm(type, isAddable, NULL);
    case OPERATOR_SUB:
    case OPERATOR_MUL:
    case OPERATOR_DIV:
        return IsNumeric(type);
    default:
        return IsInteger(type);
    }
}

static bool checkArithmetic(Checker *c, Expr *expr) {
    Operator op = expr->binary.op;
    Expr *left = expr->binary.left, *right = expr->binary.right;
    Type *type = left->type;
    if (!isOperatorDefined(op, type))
        return rejectOperator(c, op, left);
    bool isDivision = op == OPERATOR_DIV || op == OPERATOR_REM;
    if (isDivision && right->mode == MODE_CONSTANT && ConstantSign(right->value) == 0 &&
        (left->mode == MODE_CONSTANT || IsInteger(type)))
        return RejectExpr(c, right, "invalid operation: division by zero");
    if (left->mode != MODE_CONSTANT || right->mode != MODE_CONSTANT)
        return SetResult(expr, MODE_VALUE, type);
    return setFoldedResult(c, expr, type,
                           FoldBinary(left->value, op, right->value, IsInteger(type)));
}

bool ApplyBinary(Checker *c, Expr *expr, bool isAssignment) {
    Operator op = expr->binary.op;
    Expr *left = expr->binary.left, *right = expr->binary.right;
    if (IsShift(op))
        return checkShift(c, expr);
    Type *leftType = left->type, *rightType = right->type;
    bool isMatch = MatchOperands(c, left, right);
    if (left->mode == MODE_INVALID || right->mode == MODE_INVALID)
        return false;
    if (isMatch && IsComparison(op) && AreMutuallyAssignable(left, right))
        return CheckComparison(c, expr);
    if (isMatch && !IsComparison(op) && Identical(left->type, right->type))
        return checkArithmetic(c, expr);
    if (MentionsInvalid(leftType) || MentionsInvalid(rightType))
        return false;
    ReportIn(c, IsComparison(op) ? right->span : expr->span,
             "invalid operation: %s %s%s %s (mismatched types %s and %s)", FormatExpr(left),
             OperatorText(op), isAssignment ? "=" : "", FormatExpr(right), FormatType(leftType),
             FormatType(rightType));
    return false;
}

bool CheckBinary(Checker *c, Expr *expr) {
    bool isLeftValid = CheckValue(c, expr->binary.left);
    return CheckValue(c, expr->binary.right) && isLeftValid && ApplyBinary(c, expr, false);
}
