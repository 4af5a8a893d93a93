// The checker's entry points, and the order in which a package is checked: declarations, then
// initialisers and bodies, then the rules that need the whole package.
#include "types/check.h"

enum { MAX_CHANNEL_ELEMENT_SIZE = (64 << 10) - 1 };

static const Package *packageUnderCheck;
static ExprList sizedTypes; // the type literals of that package whose size has a limit

bool IsPackageUnderCheck(const Package *package) {
    return package == packageUnderCheck;
}

bool IsTrusted(const Package *package) {
    return package->isStandard && package != packageUnderCheck;
}

Checker CheckerFor(Object *object) {
    File *file = object->decl->file;
    return (Checker){
        .package = object->package, .file = file, .scope = file->scope, .owner = object};
}

Object *LookupInPackage(Package *package, Name name) {
    CollectPackage(package);
    Object *object = FindInScope(package->scope, name);
    return object ? ResolveObject(object) : NULL;
}

Stmt *CheckedBody(Object *func) {
    if (func->func.origin)
        func = func->func.origin;
    if (!func->decl)
        return NULL;
    Stmt *body = ParseBody(func->decl);
    if (!body || func->func.isBodyChecked)
        return body;
    func->func.isBodyChecked = true;
    Type *signature = ResolveObject(func)->type;
    Checker c = CheckerFor(func);
    c.outerParams = func->func.receiver ? func->func.receiverParams : signature->func.typeParams;
    CheckFunctionBody(&c, signature, func->func.receiver, body);
    return body;
}

void LimitSizeLater(Checker *c, Expr *typeExpr) {
    if (IsPackageUnderCheck(c->package))
        APPEND(sizedTypes, typeExpr);
}

// isFirstTooLarge blames a type only if its parts are within the limit.
static bool isFirstTooLarge(Type *type) {
    if (SizeOf(type) <= MAX_TYPE_SIZE)
        return false;
    if (type->kind == TYPE_ARRAY)
        return SizeOf(type->elem) <= MAX_TYPE_SIZE;
    FOR_EACH (field, type->fields)
        if (SizeOf(field->type) > MAX_TYPE_SIZE)
            return false;
    return true;
}

static void checkSizeLimit(const Expr *typeExpr) {
    Type *type = typeExpr->type;
    if (HasTypeParams(type))
        return;
    if (type->kind == TYPE_CHAN) {
        if (SizeOf(type->elem) > MAX_CHANNEL_ELEMENT_SIZE)
            ReportError(typeExpr->span, "channel element type too large (>64kB)");
    } else if (isFirstTooLarge(type)) {
        ReportError(typeExpr->span, "type %s is too large", FormatType(type));
    }
}

static void checkBodies(Package *package) {
    FOR_EACH (object, package->objects) {
        NoteActivity("check", object->span.start);
        if (object->kind == OBJECT_VAR)
            CheckVarInitializer(object);
        else if (object->kind == OBJECT_FUNC)
            CheckedBody(object);
    }
    FOR_EACH (late, package->scope->literals)
        CheckFunctionBody(&late.checker, late.literal->func.signature->type, NULL,
                          late.literal->func.body);
}

// shareReferences gives all the variables of `var a, b = f()` the references of the first.
static void shareReferences(Package *package) {
    FOR_EACH (object, package->objects)
        if (object->kind == OBJECT_VAR && object->decl->value.values.count == 1)
            object->references = object->decl->value.names.items[0]->name.object->references;
}

static void checkDeclarations(Package *package) {
    FOR_EACH (file, package->files) {
        Checker c = {.package = package, .file = file, .scope = file->scope};
        FOR_EACH (decl, file->decls)
            if (decl->kind == DECL_CONST || decl->kind == DECL_VAR)
                CheckSpecCounts(&c, decl);
    }
    FOR_EACH (object, package->objects) {
        NoteActivity("check", object->span.start);
        ResolveObject(object);
    }
}

void CheckPackage(Package *package) {
    int errorsBefore = CountErrors();
    packageUnderCheck = package;
    sizedTypes = (ExprList){0};
    SetHomePackage(package);
    CollectPackage(package);
    if (package->scope->hasSyntaxErrors)
        return;
    checkDeclarations(package);
    checkBodies(package);
    shareReferences(package);
    OrderInitializers(package);
    CheckImportsUsed(package);
    if (CountErrors() == errorsBefore)
        CheckInstantiationCycles();
    if (CountErrors() > errorsBefore)
        return; // what follows needs sound types
    CheckDirectives(package);
    FOR_EACH (typeExpr, sizedTypes)
        checkSizeLimit(typeExpr);
}
