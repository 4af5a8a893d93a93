// Function signatures, with their type parameters and receivers.
#include "types/check.h"

static Type *declareTypeParam(Checker *c, Expr *name, int index) {
    Object *object = DefineName(c, name, OBJECT_TYPE, NULL);
    name->type = NewTypeParam(object, index);
    DeclareInScope(c->scope, object);
    return name->type;
}

void DeclareTypeParams(Checker *c, FieldGroupList groups, TypeList *params) {
    if (groups.count == 0)
        return;
    RequireVersion(c, groups.items[0]->span, 18, "type parameter");
    OpenBlock(c);
    FOR_EACH (group, groups)
        FOR_EACH (name, group->names)
            APPEND(*params, declareTypeParam(c, name, params->count));
    FOR_EACH (group, groups) {
        Type *constraint = CheckConstraint(c, group->type);
        FOR_EACH (name, group->names)
            name->type->param.constraint = constraint;
    }
}

static void addVariables(Checker *c, ObjectList *variables, const FieldGroup *group, Type *type) {
    if (group->names.count == 0)
        APPEND(*variables, NewObject(OBJECT_VAR, NULL, group->span, c->package, type));
    FOR_EACH (name, group->names)
        APPEND(*variables, DefineName(c, name, OBJECT_VAR, type));
}

// checkParams sets *isVariadic, which is NULL where "..." is not allowed.
static ObjectList checkParams(Checker *c, FieldGroupList groups, bool *isVariadic) {
    ObjectList variables = {0};
    FOR_EACH (group, groups) {
        Type *type = CheckValueType(c, group->type);
        if (group->isVariadic && isVariadic && group == LAST(groups) && group->names.count <= 1) {
            *isVariadic = true;
            type = NewSlice(type);
        } else if (group->isVariadic) {
            ReportIn(c, group->span, "can only use ... with final parameter in list");
        }
        addVariables(c, &variables, group, type);
    }
    return variables;
}

// checkSignature starts from the names that the receiver and the type parameters have taken.
static Type *checkSignature(Checker *c, Expr *expr, Scope *names) {
    bool isVariadic = false;
    ObjectList params = checkParams(c, expr->signature.params, &isVariadic);
    ObjectList results = checkParams(c, expr->signature.results, NULL);
    if (!IsTrusted(c->package)) {
        FOR_EACH (param, params)
            DeclareInScope(names, param);
        FOR_EACH (result, results)
            DeclareInScope(names, result);
    }
    SetResult(expr, MODE_TYPE, NewSignature(params, results, isVariadic));
    return expr->type;
}

Type *CheckFuncType(Checker *c, Expr *expr) {
    Scope names = {0};
    return checkSignature(c, expr, &names);
}

// ---- Receivers

static void declareReceiverParams(Checker *c, ExprList names, TypeList *params) {
    OpenBlock(c);
    FOR_EACH (name, names) {
        if (name->kind == EXPR_NAME) {
            APPEND(*params, declareTypeParam(c, name, params->count));
        } else {
            ReportIn(c, name->span, "receiver type parameter %s must be an identifier",
                     FormatExpr(name));
            Object *blank = NewObject(OBJECT_TYPE, Intern("_"), name->span, c->package, NULL);
            APPEND(*params, NewTypeParam(blank, params->count));
        }
        LAST(*params)->param.constraint = AnyType();
    }
}

// checkGenericReceiver gives the receiver's own type parameters the constraints of its base type's.
static Type *checkGenericReceiver(Checker *c, ReceiverShape shape, TypeList *params) {
    Type *base = CheckGenericType(c, shape.base);
    TypeList declared = MissingTypeParams(shape.base);
    declareReceiverParams(c, shape.params, params);
    if (base->kind == TYPE_INVALID)
        return base;
    if (declared.count == 0)
        RejectExpr(c, shape.base, "%s is not a generic type", FormatExpr(shape.base));
    else if (NameOfReference(shape.base)->name.object->typeName.isAlias)
        RejectExpr(c, shape.base, "cannot define new methods on generic alias type %s",
                   FormatExpr(shape.base));
    else if (declared.count != params->count)
        RejectExpr(c, shape.base, "receiver declares %s, but receiver base type declares %d",
                   CountOf(params->count, "type parameter"), declared.count);
    if (shape.base->mode == MODE_INVALID)
        return InvalidType();
    Substitution renaming = {declared, *params};
    for (int i = 0; i < declared.count; i++)
        if (declared.items[i]->param.constraint)
            params->items[i]->param.constraint =
                Substitute(declared.items[i]->param.constraint, &renaming);
    if (!IsTrusted(c->package)) {
        NoteInstantiation(shape.base->span, declared, *params);
        NoteInstantiation(shape.base->span, *params, declared);
    }
    Type *instance = Instantiate(base, *params);
    return shape.isPointer ? NewPointer(instance) : instance;
}

static void checkReceiverBase(Checker *c, Expr *typeExpr) {
    Type *base = typeExpr->type->kind == TYPE_POINTER ? typeExpr->type->elem : typeExpr->type;
    ReceiverShape shape = ShapeOfReceiver(typeExpr);
    Span span = shape.base->span;
    if (IsInvalidType(base))
        return;
    if (!HasName(base))
        ReportIn(c, span, "invalid receiver type %s", FormatType(typeExpr->type));
    else if (base->kind != TYPE_NAMED || base->named.object->package != c->package)
        ReportIn(c, span, "cannot define new methods on non-local type %s", FormatType(base));
    else if (base->named.origin && shape.params.count == 0)
        ReportIn(c, span, "cannot define new methods on instantiated type %s", FormatType(base));
    else if (KindOf(base) == TYPE_POINTER || KindOf(base) == TYPE_INTERFACE)
        ReportIn(c, span, "invalid receiver type %s (pointer or interface type)", FormatType(base));
    else if (KindOf(base) == TYPE_UNSAFE_POINTER)
        ReportIn(c, span, "invalid receiver type %s (unsafe.Pointer)", FormatType(base));
}

static void checkReceiver(Checker *c, Object *method) {
    FieldGroupList groups = method->decl->func.receiver;
    if (groups.count == 0) {
        ReportIn(c, method->span, "method has no receiver");
        return;
    }
    FieldGroup *group = groups.items[0];
    if (groups.count > 1 || group->names.count > 1)
        ReportIn(c, LAST(groups)->span, "method has multiple receivers");
    if (group->isVariadic)
        ReportIn(c, group->span, "invalid use of ...");
    ReceiverShape shape = ShapeOfReceiver(group->type);
    if (shape.params.count > 0)
        SetResult(group->type, MODE_TYPE,
                  checkGenericReceiver(c, shape, &method->func.receiverParams));
    else
        CheckType(c, group->type);
    CheckWhenComplete(c, checkReceiverBase, group->type);
    ObjectList variables = {0};
    addVariables(c, &variables, group, group->type->type);
    method->func.receiver = variables.items[0];
}

// ---- Declared functions

static void checkSpecialFunc(Checker *c, const Object *func) {
    const Decl *decl = func->decl;
    const Type *signature = func->type;
    bool isInit = !decl->func.isMethod && strcmp(func->name, "init") == 0;
    bool isMain = !decl->func.isMethod && strcmp(func->name, "main") == 0 &&
                  strcmp(c->package->name, "main") == 0;
    bool isGeneric = signature->func.typeParams.count > 0;
    if ((isInit || isMain) && isGeneric)
        ReportIn(c, func->span, "func %s must have no type parameters", func->name);
    if ((isInit || isMain) && signature->func.params.count + signature->func.results.count > 0)
        ReportIn(c, func->span, "func %s must have no arguments and no return values", func->name);
    if (decl->func.bodySpan.end > decl->func.bodySpan.start)
        return;
    if (isInit)
        ReportIn(c, func->span, "func init must have a body");
    else if (isGeneric && !c->package->isStandard)
        ReportIn(c, func->span, "generic function is missing function body");
}

void CheckFuncDecl(Checker *c, Object *func) {
    Decl *decl = func->decl;
    TypeList typeParams = {0};
    if (decl->func.isMethod)
        checkReceiver(c, func);
    if (decl->func.isMethod && decl->func.typeParams.count > 0)
        ReportIn(c, decl->func.typeParams.items[0]->span, "method must have no type parameters");
    DeclareTypeParams(c, decl->func.typeParams, &typeParams);
    Scope names = {0};
    if (c->scope != c->file->scope)
        FOR_EACH (typeParam, c->scope->objects)
            AddToScope(&names, typeParam);
    if (func->func.receiver)
        DeclareInScope(&names, func->func.receiver);
    decl->func.name->type = func->type = checkSignature(c, decl->func.signature, &names);
    func->type->func.typeParams = typeParams;
    checkSpecialFunc(c, func);
}
