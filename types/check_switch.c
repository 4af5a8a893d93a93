// Expression switches, type switches and select. Duplicate cases are found by hashing, so that a
// switch of any size takes linear time.
#include "types/check.h"

// findSameType returns an earlier expression filed under key that has the same type as expr.
// Without one, it files expr there.
static Expr *findSameType(Table *seen, const void *key, Expr *expr) {
    ExprList *bucket = GetEntry(seen, key);
    if (!bucket) {
        bucket = NEW(ExprList);
        SetEntry(seen, key, bucket);
    }
    FOR_EACH (earlier, *bucket)
        if (Identical(earlier->type, expr->type))
            return earlier;
    APPEND(*bucket, expr);
    return NULL;
}

Expr *FindEqualConstant(Table *seen, Expr *constant) {
    return findSameType(seen, ConstantKey(constant->value), constant);
}

// typeKey is equal for identical types, and differs for most others.
static const void *typeKey(Type *type) {
    if (type->kind == TYPE_ARRAY)
        return InternBytes((const char *)&type->array.length, sizeof type->array.length);
    if (type->elem)
        return typeKey(type->elem);
    if (type->kind == TYPE_NAMED)
        return type->named.object;
    if (type->kind == TYPE_STRUCT && type->fields.count > 0)
        return type->fields.items[0]->name;
    if (type->kind == TYPE_PARAM)
        return type;
    return IsBasic(type) ? BasicType(type->kind) : AnyType();
}

static void closeClause(Checker *c, const Clause *clause) {
    Span last = clause->body.count ? LAST(clause->body)->span : clause->span;
    CloseBlock(c, (Span){clause->span.start, last.end});
}

static void checkOneDefault(Checker *c, const Stmt *stmt) {
    const Clause *first = NULL;
    FOR_EACH (clause, stmt->switchStmt.clauses) {
        if (clause->isDefault && first) {
            ReportIn(c, clause->span, "multiple defaults in %s",
                     stmt->kind == STMT_SELECT ? "select" : "switch");
            ReportNote(first->span, "first default");
        } else if (clause->isDefault) {
            first = clause;
        }
    }
}

// ---- Expression switches

static void checkTag(Checker *c, Expr *tag) {
    if (!CheckValue(c, tag) || !AssignTo(c, tag, NULL, "switch expression"))
        return;
    if (MentionsInvalid(tag->type))
        Invalidate(tag);
    else if (!IsComparable(tag->type, NULL) && !HasNil(tag->type))
        RejectExpr(c, tag, "cannot switch on %s (%s is not comparable)", DescribeExpr(tag),
                   FormatType(tag->type));
}

static void checkDistinctValue(Checker *c, Table *seen, Expr *value) {
    if (value->mode != MODE_CONSTANT || IsBoolean(value->type) || IsComplex(value->type))
        return;
    Expr *earlier = FindEqualConstant(seen, value);
    if (earlier) {
        ReportIn(c, value->span, "duplicate case %s in expression switch", DescribeExpr(value));
        ReportNote(earlier->span, "previous case");
    }
}

void CheckSwitchStmt(Checker *c, Stmt *stmt) {
    Expr *tag = stmt->switchStmt.tag;
    CheckStmt(c, stmt->switchStmt.init);
    if (tag)
        checkTag(c, tag);
    checkOneDefault(c, stmt);
    Table seen = {0};
    FOR_EACH (clause, stmt->switchStmt.clauses) {
        FOR_EACH (value, clause->values)
            if (CheckCaseValue(c, value, tag))
                checkDistinctValue(c, &seen, value);
        OpenBlock(c);
        CheckStmts(c, clause->body);
        closeClause(c, clause);
    }
}

// ---- Type switches

static void checkTypeSwitchTag(Checker *c, Expr *tag) {
    if (!CheckValue(c, tag) || IsInterface(tag->type))
        return;
    if (tag->type->kind == TYPE_PARAM)
        RejectExpr(c, tag, "cannot use type switch on type parameter value %s", DescribeExpr(tag));
    else
        RejectExpr(c, tag, "%s is not an interface", DescribeExpr(tag));
}

static bool isNilName(const Checker *c, Expr *expr) {
    expr = StripParens(expr);
    Object *object = expr->kind == EXPR_NAME ? FindVisible(c->scope, expr->name.text) : NULL;
    return object && object->kind == OBJECT_NIL;
}

static void checkTypeCase(Checker *c, Expr *expr, const Expr *tag, Table *seen) {
    if (isNilName(c, expr))
        CheckValue(c, expr);
    else if (MentionsInvalid(CheckValueType(c, expr)))
        return;
    Expr *earlier = findSameType(seen, typeKey(expr->type), expr);
    const char *reason = NULL;
    if (earlier) {
        ReportIn(c, expr->span, "duplicate case %s in type switch", FormatExpr(expr));
        ReportNote(earlier->span, "previous case");
    } else if (expr->mode == MODE_TYPE && tag->mode != MODE_INVALID &&
               !CanHold(tag->type, expr->type, &reason)) {
        ReportIn(c, expr->span, "impossible type switch case: %s: %s cannot have dynamic type %s%s",
                 FormatExpr(expr), DescribeExpr(tag), FormatType(expr->type), ColonReason(reason));
    }
}

static void bindClauseVariable(Checker *c, Clause *clause, const Expr *binding, const Expr *tag) {
    bool isOneType = clause->values.count == 1 && clause->values.items[0]->mode != MODE_NIL;
    Type *type = isOneType ? clause->values.items[0]->type : tag->type;
    clause->variable = NewObject(OBJECT_VAR, binding->name.text, binding->span, c->package, type);
    AddToScope(c->scope, clause->variable);
}

void CheckTypeSwitchStmt(Checker *c, Stmt *stmt) {
    Expr *tag = stmt->switchStmt.tag, *binding = stmt->switchStmt.binding;
    CheckStmt(c, stmt->switchStmt.init);
    if (binding && IsBlankName(binding)) {
        ReportIn(c, binding->span, "no new variable on left side of :=");
        binding = NULL;
    }
    checkTypeSwitchTag(c, tag);
    checkOneDefault(c, stmt);
    Table seen = {0};
    bool isUsed = tag->mode == MODE_INVALID;
    FOR_EACH (clause, stmt->switchStmt.clauses) {
        FOR_EACH (value, clause->values)
            checkTypeCase(c, value, tag, &seen);
        OpenBlock(c);
        if (binding)
            bindClauseVariable(c, clause, binding, tag);
        CheckStmts(c, clause->body);
        closeClause(c, clause);
        isUsed |= binding && clause->variable->isUsed;
    }
    if (binding && !isUsed)
        ReportIn(c, binding->span, "declared and not used: %s", binding->name.text);
}

// ---- Select

static bool isCommunication(const Stmt *stmt) {
    if (stmt->kind == STMT_ASSIGN || stmt->kind == STMT_DEFINE)
        return stmt->assign.values.count == 1 && IsReceiveExpr(stmt->assign.values.items[0]);
    return stmt->kind == STMT_SEND || (stmt->kind == STMT_EXPR && IsReceiveExpr(stmt->expr));
}

void CheckSelectStmt(Checker *c, Stmt *stmt) {
    checkOneDefault(c, stmt);
    FOR_EACH (clause, stmt->switchStmt.clauses) {
        if (clause->communication && !isCommunication(clause->communication)) {
            ReportIn(c, clause->communication->span,
                     "select case must be send or receive (possibly with assignment)");
            continue;
        }
        OpenBlock(c);
        CheckStmt(c, clause->communication);
        CheckStmts(c, clause->body);
        closeClause(c, clause);
    }
}
