// The built-in functions on numbers: complex, real, imag, min and max.
#include "types/check.h"

static bool isUntypedConstant(const Expr *expr) {
    return expr->mode == MODE_CONSTANT && IsUntyped(expr->type);
}

static bool matchArguments(Checker *c, const Expr *call, Expr *left, Expr *right) {
    Type *leftType = left->type, *rightType = right->type;
    bool isMatch = MatchOperands(c, left, right);
    if (left->mode == MODE_INVALID || right->mode == MODE_INVALID)
        return false;
    if (isMatch && Identical(left->type, right->type))
        return true;
    return RejectExpr(c, right, "invalid operation: %s (mismatched types %s and %s)",
                      FormatExpr(call), FormatType(leftType), FormatType(rightType));
}

static bool isRealConstant(const Expr *expr) {
    return isUntypedConstant(expr) && IsNumeric(expr->type) && ToFloatConstant(expr->value);
}

static bool checkComplex(Checker *c, Expr *call, Expr *real, Expr *imaginary) {
    if (isRealConstant(real) && isRealConstant(imaginary))
        return SetConstantResult(
            call, BasicType(TYPE_UNTYPED_COMPLEX),
            NewComplexConstant(ToFloatConstant(real->value), ToFloatConstant(imaginary->value)));
    if (IsUntyped(real->type) && IsUntyped(imaginary->type) &&
        !ConvertUntyped(c, real, BasicType(TYPE_FLOAT64)))
        return false;
    if (!matchArguments(c, call, real, imaginary))
        return false;
    TypeKind kind = KindOf(real->type);
    if (kind != TYPE_FLOAT32 && kind != TYPE_FLOAT64)
        return RejectExpr(c, real,
                          "invalid argument: arguments have type %s, expected floating-point",
                          FormatType(real->type));
    Type *type = BasicType(kind == TYPE_FLOAT32 ? TYPE_COMPLEX64 : TYPE_COMPLEX128);
    if (real->mode == MODE_CONSTANT && imaginary->mode == MODE_CONSTANT)
        return SetConstantResult(call, type, NewComplexConstant(real->value, imaginary->value));
    return SetResult(call, MODE_VALUE, type);
}

static bool checkComplexPart(Checker *c, Expr *call, Expr *operand, Constant *(*part)(Constant *)) {
    if (isUntypedConstant(operand) && IsNumeric(operand->type))
        return SetConstantResult(call, BasicType(TYPE_UNTYPED_FLOAT), part(operand->value));
    if (!ConvertUntyped(c, operand, BasicType(TYPE_COMPLEX128)))
        return false;
    TypeKind kind = KindOf(operand->type);
    if (kind != TYPE_COMPLEX64 && kind != TYPE_COMPLEX128)
        return RejectExpr(c, operand,
                          "invalid argument: argument has type %s, expected complex type",
                          FormatType(operand->type));
    Type *type = BasicType(kind == TYPE_COMPLEX64 ? TYPE_FLOAT32 : TYPE_FLOAT64);
    if (operand->mode == MODE_CONSTANT)
        return SetConstantResult(call, type, part(operand->value));
    return SetResult(call, MODE_VALUE, type);
}

// leadingArgument returns the one whose type the others take: a typed one, or the widest.
static Expr *leadingArgument(ExprList arguments) {
    Expr *leader = arguments.items[0];
    FOR_EACH (argument, arguments) {
        if (!IsUntyped(argument->type))
            return argument;
        if (IsNumeric(argument->type) && argument->type->kind > leader->type->kind)
            leader = argument;
    }
    return leader;
}

// checkExtreme checks min or max. An argument takes the lead if it stands in relation op to it.
static bool checkExtreme(Checker *c, Expr *call, ExprList arguments, Operator op) {
    bool isConstant = true;
    FOR_EACH (argument, arguments) {
        if (!IsOrdered(argument->type))
            return RejectExpr(c, argument, "invalid argument: %s cannot be ordered",
                              DescribeExpr(argument));
        isConstant &= argument->mode == MODE_CONSTANT;
    }
    Expr *leader = leadingArgument(arguments);
    if (!isConstant && !ConvertUntyped(c, leader, DefaultType(leader->type)))
        return false;
    FOR_EACH (argument, arguments)
        if (!matchArguments(c, call, leader, argument))
            return false;
    if (!isConstant)
        return SetResult(call, MODE_VALUE, leader->type);
    Constant *extreme = leader->value;
    FOR_EACH (argument, arguments)
        if (CompareConstants(argument->value, op, extreme))
            extreme = argument->value;
    return SetConstantResult(call, leader->type, extreme);
}

bool CheckNumericCall(Checker *c, Expr *call, Builtin builtin, ExprList arguments) {
    switch (builtin) {
    case BUILTIN_COMPLEX:
        return checkComplex(c, call, arguments.items[0], arguments.items[1]);
    case BUILTIN_REAL:
        return checkComplexPart(c, call, arguments.items[0], RealPart);
    case BUILTIN_IMAG:
        return checkComplexPart(c, call, arguments.items[0], ImaginaryPart);
    default:
        return checkExtreme(c, call, arguments,
                            builtin == BUILTIN_MIN ? OPERATOR_LESS : OPERATOR_GREATER);
    }
}
