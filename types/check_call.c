// Calls of functions: counting the arguments, inferring type arguments, and passing each.
#include "types/check.h"

static Type *signatureOf(const Expr *call) {
    return CoreType(call->call.callee->type);
}

// paramTypeAt is the type that the argument at a position is assigned to.
static Type *paramTypeAt(const Expr *call, int at) {
    const Type *signature = signatureOf(call);
    ObjectList params = signature->func.params;
    if (signature->func.isVariadic && !call->call.hasEllipsis && at >= params.count - 1)
        return LAST(params)->type->elem;
    return params.items[at]->type;
}

static bool checkEllipsis(Checker *c, const Expr *call, ExprList arguments) {
    Expr *callee = call->call.callee, *last = LAST(call->call.arguments);
    if (!signatureOf(call)->func.isVariadic)
        return RejectExpr(c, last, "cannot use ... in call to non-variadic %s", FormatExpr(callee));
    if (arguments.count > call->call.arguments.count)
        return RejectExpr(c, last, "cannot use ... with %d-valued %s", arguments.count,
                          FormatExpr(last));
    return true;
}

static bool checkArgumentCount(Checker *c, const Expr *call, ExprList arguments) {
    Expr *callee = call->call.callee;
    Type *signature = signatureOf(call);
    int want = signature->func.params.count;
    bool takesMore = signature->func.isVariadic && !call->call.hasEllipsis;
    if (takesMore ? arguments.count >= want - 1 : arguments.count == want)
        return true;
    bool isTooMany = arguments.count > want;
    Span span = isTooMany ? arguments.items[want]->span : LastByteOf(call->span);
    ReportCountMismatch(c, span,
                        Format("%s arguments in call to %s", isTooMany ? "too many" : "not enough",
                               FormatExpr(callee)),
                        arguments, signature, false);
    return false;
}

static bool hasBareGenericFunc(ExprList arguments) {
    FOR_EACH (argument, arguments)
        if (IsGenericFunc(argument) && StripParens(argument)->kind != EXPR_INDEX)
            return true;
    return false;
}

// inferCall instantiates a generic callee together with the generic functions passed to it.
static bool inferCall(Checker *c, Expr *call, ExprList arguments) {
    Expr *callee = call->call.callee;
    if (MentionsInvalid(callee->type))
        return false;
    FOR_EACH (argument, arguments)
        if (MentionsInvalid(argument->type))
            return false;
    Inference inference = {
        .span = LastByteOf(call->span),
        .callee = FormatExpr(callee),
        .typeParams = callee->type->func.typeParams,
        .typeArgs = NameOfReference(callee)->name.typeArgs,
    };
    RequireVersion(c, callee->span, 18, "implicit function instantiation");
    if (hasBareGenericFunc(arguments))
        RequireVersion(c, call->span, 21, "implicitly instantiated function as argument");
    for (int i = 0; i < arguments.count; i++) {
        Expr *argument = arguments.items[i];
        TypeList given =
            IsGenericFunc(argument) ? NameOfReference(argument)->name.typeArgs : (TypeList){0};
        APPEND(inference.arguments,
               ((InferenceArgument){paramTypeAt(call, i), argument->type, argument, given}));
    }
    if (!InferTypeArgs(&inference))
        return false;
    ApplyTypeArgs(c, callee, inference.typeArgs);
    FOR_EACH (argument, inference.arguments)
        if (IsGenericFunc(argument.expr))
            ApplyTypeArgs(c, argument.expr, argument.typeArgs);
    return true;
}

// checkArguments fails only if the type of the result stays unknown.
static bool checkArguments(Checker *c, Expr *call) {
    Expr *callee = call->call.callee;
    bool isGeneric = IsGenericFunc(callee);
    ExprList arguments = CheckOperands(c, call->call.arguments);
    bool isSound =
        AreAllValid(arguments) && (!call->call.hasEllipsis || checkEllipsis(c, call, arguments)) &&
        checkArgumentCount(c, call, arguments) && (!isGeneric || inferCall(c, call, arguments));
    for (int i = 0; isSound && i < arguments.count; i++)
        PassArgument(c, arguments.items[i], paramTypeAt(call, i), callee);
    return isSound || !isGeneric;
}

static bool checkFunctionCall(Checker *c, Expr *call) {
    Expr *callee = call->call.callee;
    Type *signature = RequireOperand(c, callee) ? CoreType(callee->type) : NULL;
    if (!signature || signature->kind != TYPE_FUNC) {
        if (callee->mode != MODE_INVALID)
            ReportIn(c, callee->span, "invalid operation: cannot call %s: %s is not a function",
                     DescribeExpr(callee), FormatType(callee->type));
        UseExprs(c, call->call.arguments);
        return false;
    }
    if (!checkArguments(c, call))
        return false;
    signature = signatureOf(call); // instantiated by now
    return SetResult(call, signature->func.results.count > 0 ? MODE_VALUE : MODE_NO_VALUE,
                     ResultType(signature));
}

bool CheckCall(Checker *c, Expr *call) {
    Expr *callee = call->call.callee;
    int effectsBefore = c->effects;
    CheckAnyExpr(c, callee);
    if (callee->mode == MODE_TYPE)
        return CheckConversion(c, call);
    bool isValid =
        callee->mode == MODE_BUILTIN ? CheckBuiltinCall(c, call) : checkFunctionCall(c, call);
    c->effects = isValid && call->mode == MODE_CONSTANT ? effectsBefore : c->effects + 1;
    return isValid;
}
