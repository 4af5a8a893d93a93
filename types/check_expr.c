// Expressions: the dispatch, the simplest kinds, and the demands that a context makes of one.
#include "types/check.h"

// ---- Names

Object *LookupName(Checker *c, Expr *name) {
    Object *object = FindVisible(c->scope, name->name.text);
    if (!object) {
        RejectExpr(c, name, "undefined: %s", name->name.text);
        SuggestVisible(c->scope, name->name.text);
    } else if (object->package && object->package != c->package) {
        MarkDotImportUsed(c, object->package);
    }
    return object;
}

void NoteReference(Checker *c, Object *object) {
    if (object->package != c->package || !object->isPackageLevel ||
        !IsPackageUnderCheck(c->package))
        return;
    ObjectList *references = &c->owner->references;
    if (references->count == 0 || LAST(*references) != object)
        APPEND(*references, object);
}

static bool checkConstantUse(Checker *c, Expr *name, const Object *constant) {
    if (constant->value)
        return SetConstantResult(name, constant->type, constant->value);
    if (!c->iota)
        return RejectExpr(c, name, "cannot use iota outside constant declaration");
    return SetConstantResult(name, constant->type, c->iota);
}

bool CheckObjectUse(Checker *c, Expr *name, Object *object) {
    name->name.object = ResolveObject(object);
    name->name.typeArgs = (TypeList){0};
    if (!object->span.start)
        RequireVersion(c, name->span, VersionOfPredeclared(object), object->name);
    if (object->kind == OBJECT_PACKAGE)
        return RejectExpr(c, name, "use of package %s without selector", object->name);
    object->isUsed = true;
    if (object->kind == OBJECT_BUILTIN)
        return SetResult(name, MODE_BUILTIN, object->type);
    if (object->type->kind == TYPE_INVALID)
        return Invalidate(name);
    switch (object->kind) {
    case OBJECT_CONST:
        return checkConstantUse(c, name, object);
    case OBJECT_TYPE:
        return SetResult(name, MODE_TYPE, object->type);
    case OBJECT_NIL:
        return SetResult(name, MODE_NIL, object->type);
    default:
        NoteReference(c, object);
        return SetResult(name, object->kind == OBJECT_VAR ? MODE_VARIABLE : MODE_VALUE,
                         object->type);
    }
}

static bool checkName(Checker *c, Expr *name) {
    if (IsBlankName(name))
        return RejectExpr(c, name, "cannot use _ as value or type");
    Object *object = LookupName(c, name);
    return object && CheckObjectUse(c, name, object);
}

// ---- Literals and assertions

// isNewNumberSyntax holds for the spellings that go1.13 introduced.
static bool isNewNumberSyntax(const Expr *literal) {
    const char *text = SpanText(literal->span);
    if (strchr(text, '_'))
        return true;
    if (text[0] != '0' || !text[1])
        return false;
    return strchr("bBoO", text[1]) ||
           (strchr("xX", text[1]) && literal->literal.kind != LITERAL_INT);
}

static bool checkBasicLiteral(Checker *c, Expr *expr) {
    static const TypeKind kinds[] = {
        [LITERAL_INT] = TYPE_UNTYPED_INT,           [LITERAL_FLOAT] = TYPE_UNTYPED_FLOAT,
        [LITERAL_IMAGINARY] = TYPE_UNTYPED_COMPLEX, [LITERAL_RUNE] = TYPE_UNTYPED_RUNE,
        [LITERAL_STRING] = TYPE_UNTYPED_STRING,
    };
    bool isOldFile = c->file->goVersion > 0 && c->file->goVersion < 13;
    if (isOldFile && expr->literal.kind <= LITERAL_IMAGINARY && isNewNumberSyntax(expr))
        RequireVersion(c, expr->span, 13, "this form of numeric literal");
    Constant *value = NewLiteralConstant(expr);
    if (!value)
        return RejectExpr(c, expr, "excessively large constant");
    return SetConstantResult(expr, BasicType(kinds[expr->literal.kind]), value);
}

void CheckLiteralBody(Checker *c, Expr *funcLiteral) {
    CheckFunctionBody(c, funcLiteral->func.signature->type, NULL, funcLiteral->func.body);
}

// Inside a type or outside functions the body waits, since it may mention the declaration that it
// stands in.
static bool checkFuncLiteral(Checker *c, Expr *expr) {
    Type *signature = CheckFuncType(c, expr->func.signature);
    if (!c->signature)
        APPEND(c->package->scope->literals, ((struct LateLiteral){*c, expr}));
    else if (IsTypeInProgress())
        CheckWhenComplete(c, CheckLiteralBody, expr);
    else
        CheckLiteralBody(c, expr);
    return SetResult(expr, MODE_VALUE, signature);
}

static bool checkAssertion(Checker *c, Expr *expr) {
    Expr *operand = expr->assertion.operand;
    bool isValid = CheckValue(c, operand);
    if (!expr->assertion.type)
        return RejectExpr(c, expr, "invalid syntax tree: use of .(type) outside type switch");
    Type *type = CheckValueType(c, expr->assertion.type);
    if (!isValid)
        return false;
    if (operand->type->kind == TYPE_PARAM)
        return RejectExpr(c, operand,
                          "invalid operation: cannot use type assertion on type parameter value %s",
                          DescribeExpr(operand));
    if (!IsInterface(operand->type))
        return RejectExpr(c, operand, "invalid operation: %s is not an interface",
                          DescribeExpr(operand));
    const char *reason = NULL;
    if (!MentionsInvalid(type) && !CanHold(operand->type, type, &reason))
        ReportIn(c, expr->span, "impossible type assertion: %s: %s", FormatExpr(expr), reason);
    return SetResult(expr, MODE_VALUE, type);
}

// ---- Dispatch

static bool checkByKind(Checker *c, Expr *expr) {
    switch (expr->kind) {
    case EXPR_BAD:
        return false;
    case EXPR_NAME:
        return checkName(c, expr);
    case EXPR_LITERAL:
        return checkBasicLiteral(c, expr);
    case EXPR_COMPOSITE:
        return CheckComposite(c, expr, NULL);
    case EXPR_KEY_VALUE:
        return RejectExpr(c, expr, "unexpected key:value expression");
    case EXPR_FUNC:
        return checkFuncLiteral(c, expr);
    case EXPR_PAREN:
        return CheckAnyExpr(c, expr->paren.operand) && CopyResult(expr, expr->paren.operand);
    case EXPR_SELECTOR:
        return CheckSelector(c, expr);
    case EXPR_INDEX:
        return CheckIndexExpr(c, expr);
    case EXPR_SLICE:
        return CheckSliceExpr(c, expr);
    case EXPR_ASSERT:
        return checkAssertion(c, expr);
    case EXPR_CALL:
        return CheckCall(c, expr);
    case EXPR_UNARY:
        return CheckUnary(c, expr);
    case EXPR_BINARY:
        return CheckBinary(c, expr);
    default:
        return CheckGenericType(c, expr)->kind != TYPE_INVALID;
    }
}

bool CheckAnyExpr(Checker *c, Expr *expr) {
    if (!checkByKind(c, expr))
        return Invalidate(expr);
    bool isValue = expr->mode > MODE_TYPE;
    return !isValue || RequireUsable(expr->type) || Invalidate(expr);
}

// ---- What contexts demand

bool RequireOperand(Checker *c, Expr *expr) {
    switch (expr->mode) {
    case MODE_INVALID:
        return false;
    case MODE_NO_VALUE:
        return RejectExpr(c, expr, "%s used as value", DescribeExpr(expr));
    case MODE_BUILTIN:
        return RejectExpr(c, expr, "%s must be called", DescribeExpr(expr));
    case MODE_TYPE:
        return RejectExpr(c, expr, "%s is not an expression", DescribeExpr(expr));
    default:
        return expr->type->kind != TYPE_TUPLE ||
               RejectExpr(c, expr, "multiple-value %s in single-value context", DescribeExpr(expr));
    }
}

bool RequireValue(Checker *c, Expr *expr) {
    return RequireOperand(c, expr) && (!IsGenericFunc(expr) || InstantiateFunc(c, expr, NULL));
}

bool CheckValue(Checker *c, Expr *expr) {
    return CheckAnyExpr(c, expr) && RequireValue(c, expr);
}

Expr *NewStandIn(const Expr *source, Type *type) {
    Expr *standIn = NEW(Expr);
    *standIn = (Expr){.kind = EXPR_NAME, .span = source->span};
    standIn->name.text = source->kind == EXPR_NAME ? source->name.text : FormatExpr(source);
    SetResult(standIn, IsInvalidType(type) ? MODE_INVALID : MODE_VALUE, type);
    return standIn;
}

ExprList CheckOperands(Checker *c, ExprList exprs) {
    if (exprs.count != 1) {
        FOR_EACH (expr, exprs)
            if (CheckAnyExpr(c, expr))
                RequireOperand(c, expr);
        return exprs;
    }
    Expr *only = exprs.items[0];
    if (!CheckAnyExpr(c, only) || only->mode != MODE_VALUE || only->type->kind != TYPE_TUPLE) {
        RequireOperand(c, only);
        return exprs;
    }
    ExprList results = {0};
    FOR_EACH (type, only->type->tuple)
        APPEND(results, NewStandIn(only, type));
    return results;
}

bool AreAllValid(ExprList exprs) {
    FOR_EACH (expr, exprs)
        if (expr->mode == MODE_INVALID)
            return false;
    return true;
}

void UseExprs(Checker *c, ExprList exprs) {
    FOR_EACH (expr, exprs) {
        if (expr->kind == EXPR_KEY_VALUE) {
            Expr *key = expr->pair.key; // a name may be a field's
            if (key->kind != EXPR_NAME || FindVisible(c->scope, key->name.text))
                UseExprs(c, (ExprList){&key, 1, 0});
            UseExprs(c, (ExprList){&expr->pair.value, 1, 0});
        } else if (expr->kind == EXPR_COMPOSITE && !expr->composite.type) {
            UseExprs(c, expr->composite.elements);
        } else if (!IsBlankName(expr)) {
            CheckAnyExpr(c, expr);
        }
    }
}
