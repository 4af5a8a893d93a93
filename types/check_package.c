// The checker's entry points, and the order in which a package is checked: declarations, then
// initialisers and bodies, then the rules that need the whole package.
#include "types/check.h"

static const Package *packageUnderCheck;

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

static void checkBodies(Package *package) {
    FOR_EACH (object, package->objects) {
        NoteActivity("check", object->span.start);
        if (object->kind == OBJECT_VAR)
            CheckVarInitializer(object);
        else if (object->kind == OBJECT_FUNC)
            CheckedBody(object);
    }
    FOR_EACH (late, package->scope->literals)
        CheckLiteralBody(&late.checker, late.literal);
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
    SetHomePackage(package);
    CollectPackage(package);
    if (package->scope->hasSyntaxErrors)
        return;
    checkDeclarations(package);
    checkBodies(package);
    OrderInitializers(package);
    CheckImportsUsed(package);
    if (CountErrors() == errorsBefore)
        CheckInstantiationCycles();
    if (CountErrors() > errorsBefore)
        return; // what follows needs sound types
    CheckDirectives(package);
    CheckLimits(package);
}
