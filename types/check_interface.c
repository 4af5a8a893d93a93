// Interface types, unions and the constraints of type parameters.
#include "types/check.h"

enum { MAX_UNION_TERMS = 100 };

static bool isUnionExpr(const Expr *expr) {
    return expr->kind == EXPR_BINARY && expr->binary.op == OPERATOR_OR;
}

static bool isTildeExpr(const Expr *expr) {
    return expr->kind == EXPR_UNARY && expr->unary.op == OPERATOR_TILDE;
}

static Expr *typeOfTerm(Expr *term) {
    return isTildeExpr(term) ? term->unary.operand : term;
}

static void collectTermExprs(Expr *expr, ExprList *terms) {
    if (isUnionExpr(expr)) {
        collectTermExprs(expr->binary.left, terms);
        collectTermExprs(expr->binary.right, terms);
    } else {
        APPEND(*terms, expr);
    }
}

static const char *formatTerm(Term term) {
    return Format("%s%s", term.hasTilde ? "~" : "", FormatType(term.type));
}

static bool termsOverlap(Term a, Term b) {
    if (a.hasTilde || b.hasTilde)
        return Identical(Underlying(a.type), Underlying(b.type));
    return Identical(a.type, b.type);
}

static void checkInterfaceTerm(Checker *c, const Expr *expr, Type *type) {
    TypeSet *set = TypeSetOf(type);
    if (set->methods.count > 0)
        ReportIn(c, expr->span, "cannot use %s in union (%s contains methods)", FormatType(type),
                 FormatType(type));
    else if (type == ComparableType())
        ReportIn(c, expr->span, "cannot use comparable in union");
    else if (set->isComparable && !set->isRestricted)
        ReportIn(c, expr->span, "cannot use %s in union (%s embeds comparable)", FormatType(type),
                 FormatType(type));
}

static void checkTerm(Checker *c, const Expr *expr, TermList terms, int at) {
    Term term = terms.items[at];
    if (IsInvalidType(term.type))
        return;
    if (term.hasTilde && IsInterface(term.type)) {
        ReportIn(c, expr->span, "invalid use of ~ (%s is an interface)", FormatType(term.type));
    } else if (term.hasTilde && term.type->kind == TYPE_NAMED) {
        ReportIn(c, expr->span, "invalid use of ~ (underlying type of %s is %s)",
                 FormatType(term.type), FormatType(Underlying(term.type)));
    } else if (IsInterface(term.type)) {
        checkInterfaceTerm(c, expr, term.type);
    } else {
        for (int i = 0; i < at; i++) {
            if (termsOverlap(terms.items[i], term)) {
                ReportIn(c, expr->span, "overlapping terms %s and %s", formatTerm(term),
                         formatTerm(terms.items[i]));
                return;
            }
        }
    }
}

static void checkUnionTerms(Checker *c, Expr *expr) {
    ExprList exprs = {0};
    collectTermExprs(expr, &exprs);
    int at = 0;
    FOR_EACH (term, exprs)
        if (typeOfTerm(term)->mode != MODE_INVALID)
            checkTerm(c, term, expr->type->terms, at++);
}

static Type *checkTermType(Checker *c, Expr *expr) {
    Type *type = CheckType(c, expr);
    if (type->kind == TYPE_PARAM)
        RejectExpr(c, expr, "cannot use type parameter %s as a constraint or as a term of one",
                   FormatType(type));
    return expr->type;
}

// checkElement checks what an interface embeds: a type or a union.
static Type *checkElement(Checker *c, Expr *expr) {
    if (!isUnionExpr(expr) && !isTildeExpr(expr))
        return checkTermType(c, expr);
    ExprList exprs = {0};
    collectTermExprs(expr, &exprs);
    if (exprs.count > MAX_UNION_TERMS) {
        ReportIn(c, exprs.items[MAX_UNION_TERMS]->span,
                 "cannot handle more than %d union terms (implementation limitation)",
                 MAX_UNION_TERMS);
        return InvalidType();
    }
    TermList terms = {0};
    FOR_EACH (term, exprs)
        if (checkTermType(c, typeOfTerm(term))->kind != TYPE_INVALID)
            APPEND(terms, ((Term){isTildeExpr(term), typeOfTerm(term)->type}));
    if (terms.count == 0)
        return InvalidType();
    SetResult(expr, MODE_TYPE, NewUnion(terms));
    CheckWhenComplete(c, checkUnionTerms, expr);
    return expr->type;
}

// A type that is not an interface, or is not yet known to be one, goes inside one.
Type *CheckConstraint(Checker *c, Expr *expr) {
    Type *type = checkElement(c, expr);
    if (IsInterface(type))
        return type;
    TypeList embedded = {0};
    APPEND(embedded, type);
    Type *constraint = NewInterface((ObjectList){0}, embedded);
    constraint->interface.isImplicit = true;
    return constraint;
}

static void reportDuplicateMethod(Checker *c, Span span, const Object *earlier) {
    ReportIn(c, span, "duplicate method %s", earlier->name);
    NoteDeclaration(earlier, "other declaration of method");
}

// Methods of one name may arrive by several ways if they agree.
static void checkEmbeddedElements(Checker *c, Expr *expr) {
    Scope methods = {0};
    FOR_EACH (method, expr->type->interface.methods)
        AddToScope(&methods, method);
    FOR_EACH (group, expr->fields) {
        if (group->names.count > 0 || group->type->mode == MODE_INVALID)
            continue;
        if (!IsInterface(group->type->type)) {
            if (!IsInvalidType(group->type->type))
                RequireVersion(c, group->span, 18, "embedding a non-interface type");
            continue;
        }
        ObjectList embedded = TypeSetOf(group->type->type)->methods;
        FOR_EACH (method, embedded) {
            Object *earlier = AddToScope(&methods, method);
            if (!earlier || !SameMember(earlier, method->package, method->name))
                continue;
            if (!Identical(earlier->type, method->type))
                reportDuplicateMethod(c, group->span, earlier);
            else
                RequireVersion(c, group->span, 14, "embedding a duplicate method");
        }
    }
}

Type *CheckInterfaceType(Checker *c, Expr *expr) {
    Scope methods = {0};
    TypeList embedded = {0};

    FOR_EACH (group, expr->fields) {
        if (group->names.count == 0) {
            APPEND(embedded, checkElement(c, group->type));
            continue;
        }
        Expr *name = group->names.items[0];
        Object *method = DefineName(c, name, OBJECT_FUNC, CheckFuncType(c, group->type));
        Object *earlier = AddToScope(&methods, method);
        if (IsBlankName(name))
            ReportIn(c, name->span, "methods must have a unique non-blank name");
        else if (earlier)
            reportDuplicateMethod(c, name->span, earlier);
    }
    SetResult(expr, MODE_TYPE, NewInterface(methods.objects, embedded));
    if (embedded.count > 0)
        CheckWhenComplete(c, checkEmbeddedElements, expr);
    return expr->type;
}
