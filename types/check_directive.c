// The rules that tie //go: directives to declarations, and functions without bodies to them.
#include "types/check.h"

static bool importsPackage(const File *file, const char *path) {
    FOR_EACH (import, file->scope->imports)
        if (import->imported && strcmp(import->imported->path, path) == 0)
            return true;
    return false;
}

// checkLinkname adds the object that the directive names to linked.
static void checkLinkname(Package *package, const File *file, const Directive *directive,
                          Table *linked) {
    Name local = InternBytes(directive->arguments, strcspn(directive->arguments, " \t"));
    Object *object = FindInScope(package->scope, local);
    if (!importsPackage(file, "unsafe"))
        ReportError(directive->span,
                    "//go:linkname only allowed in Go files that import \"unsafe\"");
    else if (!object || (object->kind != OBJECT_FUNC && object->kind != OBJECT_VAR))
        ReportError(directive->span, "//go:linkname must refer to declared function or variable");
    if (object)
        SetEntry(linked, object, object);
}

static void checkBodyPresence(const Object *func, const Table *linked) {
    const Decl *decl = func->decl;
    bool hasBody = decl->func.bodySpan.end > decl->func.bodySpan.start;
    if (hasBody && FindDirective(decl, "go:noescape"))
        ReportError(func->span, "can only use //go:noescape with external func implementations");
    if (!hasBody && !func->package->mayLackBodies && !GetEntry(linked, func) &&
        !IsBlank(func->name))
        ReportError(func->span, "missing function body");
}

void CheckDirectives(Package *package) {
    if (package->isStandard)
        return;
    Table linked = {0};
    FOR_EACH (file, package->files)
        FOR_EACH (directive, file->directives)
            if (strcmp(directive->name, "go:linkname") == 0)
                checkLinkname(package, file, directive, &linked);
    FOR_EACH (object, package->objects)
        if (object->kind == OBJECT_FUNC)
            checkBodyPresence(object, &linked);
}
