// Instantiation of generic types and functions.
//
// A generic function keeps its generic signature, and its name keeps the type arguments given so
// far, until the expression around it supplies the rest: a call, an assignment, or nothing.
#include "types/check.h"

Expr *NameOfReference(Expr *expr) {
    expr = StripParens(expr);
    if (expr->kind == EXPR_INDEX)
        expr = StripParens(expr->index.operand);
    if (expr->kind == EXPR_SELECTOR)
        return expr->selector.member;
    return expr->kind == EXPR_NAME ? expr : NULL;
}

TypeList MissingTypeParams(Expr *typeExpr) {
    Expr *bare = StripParens(typeExpr);
    if (typeExpr->mode != MODE_TYPE || (bare->kind != EXPR_NAME && bare->kind != EXPR_SELECTOR))
        return (TypeList){0};
    Object *typeName = NameOfReference(bare)->name.object;
    if (typeName->type->kind == TYPE_NAMED && typeName->type->named.object == typeName)
        return typeName->type->named.typeParams;
    return typeName->typeName.aliasParams;
}

bool IsGenericFunc(const Expr *expr) {
    return expr->mode == MODE_VALUE && expr->type->kind == TYPE_FUNC &&
           expr->type->func.typeParams.count > 0;
}

// checkTypeArgs returns an empty list if any argument is invalid.
static TypeList checkTypeArgs(Checker *c, ExprList exprs) {
    TypeList types = {0};
    FOR_EACH (expr, exprs)
        APPEND(types, CheckValueType(c, expr));
    return AreAllValid(exprs) ? types : (TypeList){0};
}

static void checkSatisfaction(Checker *c, Expr *reference, Substitution binding) {
    Expr *bare = StripParens(reference);
    ExprList given = bare->kind == EXPR_INDEX ? bare->index.indices : (ExprList){0};
    for (int i = 0; i < binding.params.count; i++) {
        Type *arg = binding.args.items[i];
        Type *constraint = Substitute(binding.params.items[i]->param.constraint, &binding);
        const char *reason = NULL;
        if (MentionsInvalid(arg) || IsInvalidType(constraint) ||
            Satisfies(arg, constraint, &reason))
            continue;
        ReportIn(c, (i < given.count ? given.items[i] : reference)->span, "%s", reason);
        return;
    }
    NoteInstantiation(reference->span, binding.params, binding.args);
}

static void reportTypeArgCount(Checker *c, Expr *index, const char *what, int want) {
    ExprList given = index->index.indices;
    ReportIn(c, given.count > want ? given.items[want]->span : index->span,
             "%s type arguments for %s %s: have %d, want %d",
             given.count > want ? "too many" : "not enough", what, FormatExpr(index->index.operand),
             given.count, want);
}

// ---- Types

static void checkTypeConstraints(Checker *c, Expr *index) {
    Substitution binding = {.params = MissingTypeParams(index->index.operand)};
    FOR_EACH (given, index->index.indices)
        APPEND(binding.args, given->type);
    checkSatisfaction(c, index, binding);
}

Type *CheckTypeInstance(Checker *c, Expr *index) {
    Expr *generic = index->index.operand;
    if (generic->mode == MODE_INVALID) {
        UseExprs(c, index->index.indices);
        return InvalidType();
    }
    TypeList params = MissingTypeParams(generic);
    if (params.count == 0) {
        ReportIn(c, generic->span, "%s is not a generic type", FormatExpr(generic));
        UseExprs(c, index->index.indices);
        return InvalidType();
    }
    RequireVersion(c, index->span, 18, "type instantiation");
    TypeList args = checkTypeArgs(c, index->index.indices);
    if (args.count != params.count) {
        if (args.count > 0)
            reportTypeArgCount(c, index, "type", params.count);
        return InvalidType();
    }
    CheckWhenComplete(c, checkTypeConstraints, index);
    if (NameOfReference(generic)->name.object->typeName.isAlias)
        return Substitute(generic->type, &(Substitution){params, args});
    return Instantiate(generic->type, args);
}

// ---- Functions

static Substitution bindingOf(Expr *func) {
    Expr *name = NameOfReference(func);
    return (Substitution){name->name.object->type->func.typeParams, name->name.typeArgs};
}

static void checkFuncConstraints(Checker *c, Expr *func) {
    checkSatisfaction(c, func, bindingOf(func));
}

// innerReference takes one step from (pkg.f)[T] towards f, where it ends with NULL.
static Expr *innerReference(const Expr *reference) {
    switch (reference->kind) {
    case EXPR_PAREN:
        return reference->paren.operand;
    case EXPR_INDEX:
        return reference->index.operand;
    case EXPR_SELECTOR:
        return reference->selector.member;
    default:
        return NULL;
    }
}

void ApplyTypeArgs(Checker *c, Expr *func, TypeList typeArgs) {
    NameOfReference(func)->name.typeArgs = typeArgs;
    Substitution binding = bindingOf(func);
    Type *signature = Substitute(func->type, &binding);
    for (Expr *part = func; part; part = innerReference(part))
        part->type = signature;
    CheckWhenComplete(c, checkFuncConstraints, func);
}

bool CheckFuncInstance(Checker *c, Expr *index) {
    Expr *generic = index->index.operand;
    if (StripParens(generic)->kind == EXPR_INDEX)
        return RejectExpr(c, index, "invalid operation: cannot index %s", DescribeExpr(generic));
    RequireVersion(c, index->span, 18, "function instantiation");
    TypeList args = checkTypeArgs(c, index->index.indices);
    int want = generic->type->func.typeParams.count;
    if (args.count > want)
        reportTypeArgCount(c, index, "function", want);
    if (args.count == 0 || args.count > want)
        return Invalidate(index);
    SetResult(index, MODE_VALUE, generic->type);
    if (args.count == want)
        ApplyTypeArgs(c, index, args);
    else
        NameOfReference(index)->name.typeArgs = args;
    return true;
}

bool InstantiateFunc(Checker *c, Expr *func, Type *target) {
    Substitution binding = bindingOf(func);
    bool hasTarget = target && KindOf(target) == TYPE_FUNC;
    if (!hasTarget && binding.args.count == 0)
        return RejectExpr(c, func, "cannot use generic function %s without instantiation",
                          FormatExpr(func));
    if (MentionsInvalid(func->type) || (hasTarget && MentionsInvalid(target)))
        return Invalidate(func);
    Inference inference = {.span = func->span};
    if (hasTarget) {
        RequireVersion(c, func->span, 21, "implicitly instantiated function in assignment");
        APPEND(inference.arguments, ((InferenceArgument){target, func->type, func, binding.args}));
    } else {
        inference.typeParams = binding.params;
        inference.typeArgs = binding.args;
    }
    if (!InferTypeArgs(&inference))
        return Invalidate(func);
    ApplyTypeArgs(c, func, hasTarget ? inference.arguments.items[0].typeArgs : inference.typeArgs);
    return true;
}
