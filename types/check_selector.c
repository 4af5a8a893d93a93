// Selectors: qualified names, fields, method values and method expressions.
#include "types/check.h"

static bool checkQualifiedName(Checker *c, Expr *expr, Object *import) {
    Expr *member = expr->selector.member;
    Package *package = import->imported;
    expr->selector.operand->name.object = import;
    expr->selector.operand->type = import->type;
    import->isUsed = true;
    if (!package)
        return false;
    CollectPackage(package);
    if (package->scope->hasSyntaxErrors)
        return false;
    Object *object = FindInScope(package->scope, member->name.text);
    if (!object) {
        RejectExpr(c, member, "undefined: %s", FormatExpr(expr));
        SuggestAmong(package->scope->objects, member->name.text);
        return false;
    }
    if (!IsExported(object->name)) {
        RejectExpr(c, member, "name %s not exported by package %s", object->name, package->name);
        SuggestAmong(package->scope->objects, member->name.text);
        return false;
    }
    return CheckObjectUse(c, member, object) && CopyResult(expr, member);
}

static Type *withoutPointer(Type *type) {
    return KindOf(type) == TYPE_POINTER ? ElemOf(type) : type;
}

// directMembers returns the fields and methods of a type, without the promoted ones.
static ObjectList directMembers(Type *type) {
    ObjectList members = {0}, methods = {0};
    if (KindOf(type) == TYPE_STRUCT)
        FOR_EACH (field, Underlying(type)->fields)
            APPEND(members, field);
    if (IsInterface(type) || type->kind == TYPE_PARAM)
        methods = TypeSetOf(type)->methods;
    else if (type->kind == TYPE_NAMED)
        methods = DeclaredMethods(type);
    FOR_EACH (method, methods)
        APPEND(members, method);
    return members;
}

static bool embedsInvalid(ObjectList members) {
    FOR_EACH (member, members)
        if (member->kind == OBJECT_FIELD && member->field.isEmbedded &&
            MentionsInvalid(member->type))
            return true;
    return false;
}

static const char *whyMissing(const Checker *c, const Expr *operand, Name name,
                              ObjectList members) {
    Type *type = operand->type, *base = withoutPointer(type);
    if (base != type && (IsInterface(base) || base->kind == TYPE_PARAM)) {
        const char *what = IsInterface(base) ? "interface" : "type parameter";
        return Format("type %s is pointer to %s, not %s", FormatType(type), what, what);
    }
    FOR_EACH (member, members)
        if (member->name == name && !SameMember(member, c->package, name))
            return Format("cannot refer to unexported %s %s",
                          member->kind == OBJECT_FIELD ? "field" : "method", name);
    return Format("type %s has no field or method %s", FormatType(type), name);
}

static bool rejectSelector(Checker *c, Expr *expr, LookupResult result) {
    Expr *operand = expr->selector.operand, *member = expr->selector.member;
    Name name = member->name.text;
    if (result == LOOKUP_AMBIGUOUS)
        return RejectExpr(c, member, "ambiguous selector %s", FormatExpr(expr));
    if (result == LOOKUP_NEEDS_POINTER && operand->mode == MODE_TYPE)
        return RejectExpr(c, member,
                          "invalid method expression %s (needs pointer receiver (*%s).%s)",
                          FormatExpr(expr), FormatType(operand->type), name);
    if (result == LOOKUP_NEEDS_POINTER)
        return RejectExpr(c, member, "cannot call pointer method %s on %s", name,
                          FormatType(operand->type));
    Type *base = withoutPointer(operand->type);
    if (!RequireUsable(base))
        return false;
    ObjectList members = directMembers(base);
    if (embedsInvalid(members))
        return false;
    RejectExpr(c, member, "%s undefined (%s)", FormatExpr(expr),
               whyMissing(c, operand, name, members));
    SuggestAmong(members, name);
    return false;
}

// methodExprType is a method's signature with the receiver as its first parameter.
static Type *methodExprType(const Checker *c, const Expr *receiver, const Type *signature) {
    ObjectList params = {0};
    APPEND(params, NewObject(OBJECT_VAR, NULL, receiver->span, c->package, receiver->type));
    FOR_EACH (param, signature->func.params)
        APPEND(params, param);
    return NewSignature(params, signature->func.results, signature->func.isVariadic);
}

// mayBeMethodLookup says whether a method may be one by which reflect hands out others.
static bool mayBeMethodLookup(const Object *method) {
    if (strcmp(method->name, "Method") != 0 && strcmp(method->name, "MethodByName") != 0 &&
        strcmp(method->name, "Methods") != 0)
        return false;
    bool isOfInterface = !method->func.receiver;
    return isOfInterface || method->package->path == Intern("reflect");
}

static bool checkMember(Checker *c, Expr *expr) {
    Expr *operand = expr->selector.operand, *name = expr->selector.member;
    bool isAddressable = operand->mode == MODE_VARIABLE;
    Selection *selection = NEW(Selection);
    LookupResult result = IsBlankName(name) ? LOOKUP_MISSING
                                            : LookupMember(operand->type, isAddressable, c->package,
                                                           name->name.text, selection);
    if (result != LOOKUP_FOUND)
        return rejectSelector(c, expr, result);
    Object *member = selection->member;
    expr->selector.selection = selection;
    name->name.object = member;
    if (member->kind == OBJECT_FIELD) {
        if (operand->mode == MODE_TYPE)
            return RejectExpr(c, name, "operand for field selector %s must be value of type %s",
                              member->name, FormatType(operand->type));
        return SetResult(expr, isAddressable || selection->isIndirect ? MODE_VARIABLE : MODE_VALUE,
                         member->type);
    }
    NoteReference(c, member->func.origin ? member->func.origin : member);
    if (mayBeMethodLookup(member) && c->package->path != Intern("reflect"))
        c->package->reflectsOnMethods = true;
    if (operand->mode != MODE_TYPE || member->type->kind == TYPE_INVALID)
        return SetResult(expr, MODE_VALUE, member->type);
    selection->kind = SELECT_METHOD_EXPR;
    return SetResult(expr, MODE_VALUE, methodExprType(c, operand, member->type));
}

bool CheckSelector(Checker *c, Expr *expr) {
    Expr *operand = expr->selector.operand;
    if (operand->kind == EXPR_NAME) {
        Object *object = FindVisible(c->scope, operand->name.text);
        if (object && object->kind == OBJECT_PACKAGE)
            return checkQualifiedName(c, expr, object);
        const char *path = object ? NULL : CommonImportPath(operand->name.text);
        if (path) {
            RejectExpr(c, operand, "undefined: %s", operand->name.text);
            ReportNote(c->file->packageName->span, "add import \"%s\" to this file", path);
            return false;
        }
    }
    if (!CheckAnyExpr(c, operand))
        return false;
    if (operand->mode == MODE_TYPE ? !RequireInstantiated(c, operand) : !RequireValue(c, operand))
        return false;
    return checkMember(c, expr) && CopyResult(expr->selector.member, expr);
}
