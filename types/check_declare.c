// Constant, variable and type declarations, at package level and in functions.
#include "types/check.h"

#include <stdlib.h>

static int compareToName(const void *object, const void *slot) {
    Pos wanted = ((const Object *)object)->span.start, found = (*(Expr *const *)slot)->span.start;
    return (wanted > found) - (wanted < found);
}

static int positionInSpec(const Object *object) {
    ExprList names = object->decl->value.names;
    Expr **slot = (Expr **)bsearch(object, (void *)names.items, (size_t)names.count,
                                   sizeof *names.items, compareToName);
    return (int)(slot - names.items);
}

void CheckSpecCounts(Checker *c, Decl *decl) {
    ExprList names = decl->value.names, values = decl->value.values;
    if (decl->kind == DECL_VAR) {
        if (values.count > 1 && values.count != names.count)
            ReportIn(c, names.items[0]->span, "assignment mismatch: %s but %s",
                     CountOf(names.count, "variable"), CountOf(values.count, "value"));
    } else if (values.count < names.count) {
        ReportIn(c, names.items[values.count]->span, "missing init expr for %s",
                 names.items[values.count]->name.text);
    } else if (values.count > names.count) {
        ReportIn(c, decl->value.isRepeated ? decl->span : values.items[names.count]->span,
                 "extra init expr");
    }
}

// ---- Constants

static bool checkConstValue(Checker *c, Expr *typeExpr, Expr *value) {
    if (typeExpr && typeExpr->type == InvalidType())
        return false; // reported for another constant that shares it

    Type *type = typeExpr ? CheckType(c, typeExpr) : NULL;
    if (type && !RequireUsable(type))
        return false;
    if (type && !IsConstantType(type))
        return RejectExpr(c, typeExpr, "invalid constant type %s", FormatType(type));
    if (!CheckValue(c, value))
        return false;
    if (value->mode != MODE_CONSTANT)
        return RejectExpr(c, value, "%s is not constant", DescribeExpr(value));
    return !type || AssignTo(c, value, type, "constant declaration");
}

void CheckConstDecl(Checker *c, Object *constant) {
    Decl *decl = constant->decl;
    int at = positionInSpec(constant);
    Checker inner = *c;
    inner.iota = NewIntConstant(decl->value.iota);
    inner.errorSpan = decl->value.isRepeated ? constant->span : (Span){0};
    Expr *value = at < decl->value.values.count ? decl->value.values.items[at] : NULL;
    if (!value || !checkConstValue(&inner, decl->value.type, value)) {
        constant->type = InvalidType();
        return;
    }
    constant->type = value->type;
    constant->value = value->value;
    CopyResult(decl->value.names.items[at], value);
}

static void checkLocalConsts(Checker *c, Decl *decl) {
    FOR_EACH (name, decl->value.names) {
        DefineName(c, name, OBJECT_CONST, NULL)->decl = decl;
        CheckConstDecl(c, name->name.object);
    }
    FOR_EACH (name, decl->value.names)
        DeclareInScope(c->scope, name->name.object);
}

// ---- Variables

// initializeSpec checks the values of a spec's variables from first on, count of them.
static void initializeSpec(Checker *c, Decl *decl, int first, int count) {
    ExprList names = {decl->value.names.items + first, count, 0}, values = decl->value.values;
    ObjectList variables = {0};
    FOR_EACH (name, names)
        APPEND(variables, name->name.object);
    if (values.count == decl->value.names.count)
        values = (ExprList){values.items + first, count, 0};
    if (values.count == 1 || values.count == count) {
        InitializeVariables(c, variables, values, names.items[0]->span, "variable declaration");
    } else if (values.count > 0) { // CheckSpecCounts has reported it
        UseExprs(c, values);
        FOR_EACH (variable, variables) {
            variable->type = variable->type ? variable->type : InvalidType();
            variable->isUsed = true;
        }
    }
    FOR_EACH (name, names)
        name->type = name->name.object->type;
}

static bool hasOwnValue(const Decl *decl) {
    return decl->value.values.count == decl->value.names.count;
}

// A declared type is all that a use needs, so the value then waits for CheckVarInitializer, and in
// an imported package is never looked at.
void CheckVarType(Checker *c, Object *variable) {
    Decl *decl = variable->decl;
    int at = positionInSpec(variable);
    if (decl->value.type) {
        Type *type = decl->value.type->mode == MODE_TYPE ? decl->value.type->type
                                                         : CheckValueType(c, decl->value.type);
        decl->value.names.items[at]->type = variable->type = type;
    } else if (hasOwnValue(decl)) {
        initializeSpec(c, decl, at, 1);
    } else if (at == 0) {
        initializeSpec(c, decl, 0, decl->value.names.count);
    } else {
        ResolveObject(decl->value.names.items[0]->name.object);
        variable->type = variable->type ? variable->type : InvalidType();
    }
}

void CheckVarInitializer(Object *variable) {
    Decl *decl = variable->decl;
    if (!decl->value.type || decl->value.values.count == 0)
        return;
    Checker c = CheckerFor(variable);
    int at = positionInSpec(variable);
    if (hasOwnValue(decl))
        initializeSpec(&c, decl, at, 1);
    else if (at == 0)
        initializeSpec(&c, decl, 0, decl->value.names.count);
}

void DeclareLocalVariable(Checker *c, Object *variable) {
    if (DeclareInScope(c->scope, variable) && !IsBlank(variable->name))
        APPEND(c->locals, variable);
}

static void checkLocalVars(Checker *c, Decl *decl) {
    Type *type = decl->value.type ? CheckValueType(c, decl->value.type) : NULL;
    FOR_EACH (name, decl->value.names)
        DefineName(c, name, OBJECT_VAR, type)->decl = decl;
    initializeSpec(c, decl, 0, decl->value.names.count);
    FOR_EACH (name, decl->value.names)
        DeclareLocalVariable(c, name->name.object);
}

// ---- Types

static void checkFieldsAgainstMethods(Checker *c, Expr *name) {
    Object *typeName = name->name.object;
    Scope *methods = GetEntry(&c->package->scope->methodsByType, typeName);
    if (KindOf(typeName->type) != TYPE_STRUCT)
        return;
    FOR_EACH (field, Underlying(typeName->type)->fields) {
        Object *method = FindInScope(methods, field->name);
        if (method && SameMember(field, c->package, method->name)) {
            ReportError(method->span, "field and method with the same name %s", method->name);
            NoteDeclaration(field, "other declaration of");
        }
    }
}

static void checkDefinedType(Checker *c, Object *typeName) {
    Decl *decl = typeName->decl;
    Type *named = NewNamed(typeName);
    Scope *methods = GetEntry(&c->package->scope->methodsByType, typeName);
    if (methods) {
        named->named.methods = methods->objects;
        CheckWhenComplete(c, checkFieldsAgainstMethods, decl->type.name);
    }
    named->named.outerParams = c->outerParams;
    DeclareTypeParams(c, decl->type.typeParams, &named->named.typeParams);
    Type *source = CheckType(c, decl->type.type);
    if (source->kind == TYPE_PARAM) {
        RejectExpr(c, decl->type.type, "cannot use a type parameter as RHS in type declaration");
        source = InvalidType();
    }
    SetUnderlyingFrom(named, source);
}

static void checkAlias(Checker *c, Object *alias) {
    Decl *decl = alias->decl;
    TypeList *params = &alias->typeName.aliasParams;
    RequireVersion(c, alias->span, 9, "type alias");
    if (decl->type.typeParams.count > 0)
        RequireVersion(c, alias->span, 23, "generic type alias");
    if (params->count == 0) {
        DeclareTypeParams(c, decl->type.typeParams, params);
    } else { // entered again, through a cycle
        OpenBlock(c);
        FOR_EACH (param, *params)
            AddToScope(c->scope, param->param.object);
    }
    Type *type = CheckType(c, decl->type.type);
    FOR_EACH (param, *params) {
        if (param == type) {
            RejectExpr(c, decl->type.type,
                       "cannot use type parameter declared in alias declaration as RHS");
            type = InvalidType();
        }
    }
    if (!alias->type)
        alias->type = type;
}

void CheckTypeDecl(Checker *c, Object *typeName) {
    if (typeName->typeName.isAlias)
        checkAlias(c, typeName);
    else
        checkDefinedType(c, typeName);
    typeName->decl->type.name->type = typeName->type;
}

static void checkLocalType(Checker *c, Decl *decl) {
    Object *typeName = DefineName(c, decl->type.name, OBJECT_TYPE, NULL);
    typeName->decl = decl;
    typeName->typeName.isAlias = decl->type.isAlias;
    typeName->typeName.enclosing = c->owner;
    DeclareInScope(c->scope, typeName);
    ResolveLocalType(c, typeName);
}

void CheckLocalDecl(Checker *c, Decl *decl) {
    if (decl->kind == DECL_TYPE) {
        checkLocalType(c, decl);
        return;
    }
    CheckSpecCounts(c, decl);
    if (decl->kind == DECL_CONST)
        checkLocalConsts(c, decl);
    else
        checkLocalVars(c, decl);
}
