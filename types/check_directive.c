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

static bool canHoldFiles(Type *type) {
    if (IsString(type) || (KindOf(type) == TYPE_SLICE && KindOf(ElemOf(type)) == TYPE_UINT8))
        return true;
    const Object *name = type->kind == TYPE_NAMED ? type->named.object : NULL;
    return name && name->package && strcmp(name->package->path, "embed") == 0 &&
           strcmp(name->name, "FS") == 0;
}

static void checkEmbedding(const Object *variable) {
    const Decl *decl = variable->decl;
    const Directive *directive = FindDirective(decl, "go:embed");
    if (!directive || decl->value.names.items[0]->name.object != variable)
        return;
    if (!importsPackage(decl->file, "embed"))
        ReportError(directive->span, "go:embed only allowed in Go files that import \"embed\"");
    else if (decl->value.names.count > 1)
        ReportError(directive->span, "go:embed cannot apply to multiple vars");
    else if (decl->value.values.count > 0)
        ReportError(directive->span, "go:embed cannot apply to var with initializer");
    else if (!canHoldFiles(variable->type))
        ReportError(variable->span, "go:embed cannot apply to var of type %s",
                    FormatType(variable->type));
}

static bool isForRuntimeOnly(const Directive *directive) {
    static const char *const names[] = {"go:nowritebarrier", "go:nowritebarrierrec",
                                        "go:systemstack", "go:yeswritebarrierrec"};
    for (int i = 0; i < COUNT(names); i++)
        if (strcmp(directive->name, names[i]) == 0)
            return true;
    return false;
}

void CheckDirectives(Package *package) {
    if (package->isStandard)
        return;
    Table linked = {0};
    FOR_EACH (file, package->files)
        FOR_EACH (directive, file->directives) {
            if (strcmp(directive->name, "go:linkname") == 0)
                checkLinkname(package, file, directive, &linked);
            else if (isForRuntimeOnly(directive))
                ReportError(directive->span, "//%s only allowed in runtime", directive->name);
        }
    FOR_EACH (object, package->objects) {
        if (object->kind == OBJECT_FUNC)
            checkBodyPresence(object, &linked);
        else if (object->kind == OBJECT_VAR)
            checkEmbedding(object);
    }
}
