// Expressions that denote types. A type under construction may be mentioned but not looked into,
// so the rules that need to look wait in CheckWhenComplete.
#include "types/check.h"

static Type *rejectType(Checker *c, Expr *expr, const char *what) {
    RejectExpr(c, expr, "%s is not a type", what);
    return InvalidType();
}

static const char *kindOfObject(const Object *object) {
    switch (object->kind) {
    case OBJECT_CONST:
        return "constant";
    case OBJECT_VAR:
        return object->isPackageLevel ? "package-level variable" : "local variable";
    case OBJECT_FUNC:
        return "function";
    case OBJECT_PACKAGE:
        return "package name";
    case OBJECT_BUILTIN:
        return "built-in";
    default:
        return "untyped nil";
    }
}

static Type *checkTypeName(Checker *c, Expr *name) {
    if (IsBlankName(name)) {
        RejectExpr(c, name, "cannot use _ as value or type");
        return InvalidType();
    }
    Object *object = LookupName(c, name);
    if (object && object->kind != OBJECT_TYPE) {
        object->isUsed = true;
        return rejectType(c, name, Format("%s (%s)", object->name, kindOfObject(object)));
    }
    return object && CheckObjectUse(c, name, object) ? name->type : InvalidType();
}

static Type *checkQualifiedType(Checker *c, Expr *expr) {
    if (!CheckSelector(c, expr))
        return InvalidType();
    return expr->mode == MODE_TYPE ? expr->type : rejectType(c, expr, FormatExpr(expr));
}

// checkArrayLength returns a negative number after an error.
static int64_t checkArrayLength(Checker *c, Expr *expr) {
    if (expr->kind == EXPR_NAME) {
        Object *object = FindVisible(c->scope, expr->name.text);
        if (!object && !IsBlankName(expr))
            RejectExpr(c, expr, "undefined array length %s or missing type constraint",
                       expr->name.text);
        else if (!object || object->kind != OBJECT_CONST)
            RejectExpr(c, expr, "invalid array length %s", expr->name.text);
        if (object)
            object->isUsed = true;
        if (!object || object->kind != OBJECT_CONST)
            return -1;
    }
    if (!CheckValue(c, expr))
        return -1;
    int64_t length = -1;
    bool isNumber = IsInteger(expr->type) || (IsUntyped(expr->type) && IsNumeric(expr->type));
    if (expr->mode != MODE_CONSTANT)
        RejectExpr(c, expr, "array length %s must be constant", DescribeExpr(expr));
    else if (!isNumber || !ToIntConstant(expr->value))
        RejectExpr(c, expr, "array length %s must be integer", DescribeExpr(expr));
    else if (!ConstantToInt64(ToIntConstant(expr->value), &length) || length < 0)
        RejectExpr(c, expr, "invalid array length %s", DescribeExpr(expr));
    return expr->mode == MODE_INVALID ? -1 : length;
}

static Type *checkArrayType(Checker *c, Expr *expr) {
    int64_t length = -1;
    if (expr->array.length)
        length = checkArrayLength(c, expr->array.length);
    else
        ReportIn(c, expr->span, "invalid use of [...] array (outside a composite literal)");
    Type *elem = CheckValueType(c, expr->array.element);
    if (length < 0)
        return InvalidType();
    ApplyLimitsLater(c, expr);
    return NewArray(elem, length);
}

static void checkMapKey(Checker *c, Expr *key) {
    if (!MentionsInvalid(key->type) && !IsComparable(key->type, NULL))
        ReportIn(c, key->span, "invalid map key type %s%s", FormatType(key->type),
                 key->type->kind == TYPE_PARAM ? " (missing comparable constraint)" : "");
}

static Type *checkMapType(Checker *c, Expr *expr) {
    Type *key = CheckValueType(c, expr->map.key);
    CheckWhenComplete(c, checkMapKey, expr->map.key);
    return NewMap(key, CheckValueType(c, expr->map.element));
}

static Type *checkChanType(Checker *c, Expr *expr) {
    ApplyLimitsLater(c, expr);
    return NewChan(expr->chan.direction, CheckValueType(c, expr->chan.element));
}

static Type *checkPointerType(Checker *c, Expr *expr) {
    if (expr->unary.op != OPERATOR_MUL) {
        UseExprs(c, (ExprList){&expr->unary.operand, 1, 0});
        return rejectType(c, expr, FormatExpr(expr));
    }
    Type *elem = CheckValueType(c, expr->unary.operand);
    return elem->kind == TYPE_INVALID ? elem : NewPointer(elem);
}

// ---- Structs

static void checkEmbeddedField(Checker *c, Expr *typeExpr) {
    bool isPointer = typeExpr->kind == EXPR_UNARY && typeExpr->type->kind == TYPE_POINTER;
    Type *base = isPointer ? typeExpr->type->elem : typeExpr->type;
    if (!isPointer && base->kind == TYPE_POINTER) { // an alias of a pointer type
        isPointer = true;
        base = base->elem;
    }
    const char *problem = NULL;
    if (KindOf(base) == TYPE_POINTER)
        problem = "a pointer";
    else if (KindOf(base) == TYPE_UNSAFE_POINTER)
        problem = "unsafe.Pointer";
    else if (base->kind == TYPE_PARAM)
        problem = "a (pointer to a) type parameter";
    else if (isPointer && IsInterface(base))
        problem = "a pointer to an interface";
    if (problem)
        ReportIn(c, typeExpr->span, "embedded field type cannot be %s", problem);
}

static Object *embeddedField(Checker *c, Expr *typeExpr) {
    Expr *name = NameOfReference(ShapeOfReceiver(typeExpr).base);
    if (!name) {
        if (typeExpr->type->kind != TYPE_INVALID)
            ReportIn(c, typeExpr->span, "invalid embedded field type %s", FormatExpr(typeExpr));
        return NewObject(OBJECT_FIELD, Intern("_"), typeExpr->span, c->package, InvalidType());
    }
    Object *field =
        NewObject(OBJECT_FIELD, name->name.text, name->span, c->package, typeExpr->type);
    field->field.isEmbedded = true;
    CheckWhenComplete(c, checkEmbeddedField, typeExpr);
    return field;
}

static void addField(ObjectList *fields, Scope *names, Object *field, const Expr *tag) {
    if (tag)
        field->field.tag = (Bytes){tag->literal.bytes, tag->literal.length};
    Object *earlier = AddToScope(names, field);
    if (earlier) {
        ReportError(field->span, "%s redeclared", field->name);
        NoteDeclaration(earlier, "other declaration of");
    } else {
        APPEND(*fields, field);
    }
}

static Type *checkStructType(Checker *c, Expr *expr) {
    ObjectList fields = {0};
    Scope names = {0};
    FOR_EACH (group, expr->fields) {
        Type *type = CheckValueType(c, group->type);
        if (group->names.count == 0)
            addField(&fields, &names, embeddedField(c, group->type), group->tag);
        FOR_EACH (name, group->names)
            addField(&fields, &names, DefineName(c, name, OBJECT_FIELD, type), group->tag);
    }
    ApplyLimitsLater(c, expr);
    return NewStruct(fields);
}

// ---- Entry points

static Type *typeDenotedBy(Checker *c, Expr *expr) {
    switch (expr->kind) {
    case EXPR_BAD:
        return InvalidType();
    case EXPR_NAME:
        return checkTypeName(c, expr);
    case EXPR_SELECTOR:
        return checkQualifiedType(c, expr);
    case EXPR_PAREN:
        return CheckGenericType(c, expr->paren.operand);
    case EXPR_INDEX:
        CheckGenericType(c, expr->index.operand);
        return CheckTypeInstance(c, expr);
    case EXPR_UNARY:
        return checkPointerType(c, expr);
    case EXPR_ARRAY_TYPE:
        return checkArrayType(c, expr);
    case EXPR_SLICE_TYPE:
        return NewSlice(CheckValueType(c, expr->array.element));
    case EXPR_STRUCT_TYPE:
        return checkStructType(c, expr);
    case EXPR_FUNC_TYPE:
        return CheckFuncType(c, expr);
    case EXPR_INTERFACE_TYPE:
        return CheckInterfaceType(c, expr);
    case EXPR_MAP_TYPE:
        return checkMapType(c, expr);
    case EXPR_CHAN_TYPE:
        return checkChanType(c, expr);
    default:
        return CheckAnyExpr(c, expr) ? rejectType(c, expr, FormatExpr(expr)) : InvalidType();
    }
}

Type *CheckGenericType(Checker *c, Expr *expr) {
    Type *type = typeDenotedBy(c, expr);
    SetResult(expr, type->kind == TYPE_INVALID ? MODE_INVALID : MODE_TYPE, type);
    return type;
}

bool RequireInstantiated(Checker *c, Expr *typeExpr) {
    if (MissingTypeParams(typeExpr).count == 0)
        return true;
    return RejectExpr(c, typeExpr, "cannot use generic type %s without instantiation",
                      FormatExpr(typeExpr));
}

Type *CheckType(Checker *c, Expr *expr) {
    CheckGenericType(c, expr);
    RequireInstantiated(c, expr);
    return expr->type;
}

static void checkNotConstraint(Checker *c, Expr *typeExpr) {
    if (!IsInterface(typeExpr->type))
        return;
    TypeSet *set = TypeSetOf(typeExpr->type);
    if (set->isRestricted || set->isComparable)
        ReportIn(c, typeExpr->span, "cannot use type %s outside a type constraint: interface %s",
                 FormatType(typeExpr->type),
                 set->isRestricted ? "contains type constraints" : "is (or embeds) comparable");
}

void ForbidConstraint(Checker *c, Expr *typeExpr) {
    if (typeExpr->type->kind == TYPE_NAMED || typeExpr->type->kind == TYPE_INTERFACE)
        CheckWhenComplete(c, checkNotConstraint, typeExpr);
}

Type *CheckValueType(Checker *c, Expr *expr) {
    Type *type = CheckType(c, expr);
    ForbidConstraint(c, expr);
    return type;
}
