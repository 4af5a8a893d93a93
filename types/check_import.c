// Imports: the file scope that they fill, and the rule that each must be used.
// Whoever loaded the package has reported the imports that were not found.
#include "types/check.h"

static Name importPathOf(const Decl *decl) {
    return InternBytes(decl->import.path->literal.bytes, decl->import.path->literal.length);
}

static const char *lastElement(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool isDotImport(const Object *import) {
    return strcmp(import->name, ".") == 0;
}

// addImported declares object, which is import itself or a name that a dot import brings in.
static void addImported(Package *package, File *file, const Object *import, Object *object) {
    Object *earlier = AddToScope(file->scope, object);
    if (earlier) {
        ReportError(import->span, "%s redeclared in this block", object->name);
        NoteDeclaration(earlier, "other declaration of");
    }
    Object *own = FindInScope(package->scope, object->name);
    if (own && !earlier) {
        ReportError(own->span, "%s already declared through %simport of package %s", own->name,
                    import == object ? "" : "dot-", importPathOf(import->decl));
        ReportNote(import->span, "the import is here");
    }
}

static void collectImport(Package *package, File *file, Decl *decl) {
    Name path = importPathOf(decl);
    Package *imported =
        path == UnsafePackage()->path ? UnsafePackage() : GetEntry(&package->importsByPath, path);
    Name name = imported && imported->name ? imported->name : Intern(lastElement(path));
    Expr *given = decl->import.name;
    Object *import = NewObject(OBJECT_PACKAGE, given ? given->name.text : name,
                               (given ? given : decl->import.path)->span, package, InvalidType());
    import->decl = decl;
    import->imported = imported;
    import->isUsed = !imported || IsBlank(import->name);
    if (strcmp(import->name, "init") == 0) {
        ReportError(import->span, "cannot import package as init - init must be a func");
        return;
    }
    APPEND(file->scope->imports, import);
    if (!isDotImport(import)) {
        addImported(package, file, import, import);
    } else if (imported) {
        CollectPackage(imported);
        FOR_EACH (object, imported->scope->objects)
            if (IsExported(object->name))
                addImported(package, file, import, object);
    }
}

void CollectImports(Package *package, File *file) {
    file->scope = NewScope(package->scope);
    FOR_EACH (decl, file->imports)
        collectImport(package, file, decl);
}

void MarkDotImportUsed(Checker *c, const Package *imported) {
    FOR_EACH (import, c->file->scope->imports)
        if (import->imported == imported && isDotImport(import))
            import->isUsed = true;
}

static void reportUnusedImport(const Object *import) {
    Name path = importPathOf(import->decl);
    if (isDotImport(import) || strcmp(import->name, lastElement(path)) == 0)
        ReportError(import->span, "\"%s\" imported and not used", path);
    else
        ReportError(import->span, "\"%s\" imported as %s and not used", path, import->name);
}

void CheckImportsUsed(Package *package) {
    FOR_EACH (file, package->files)
        if (file->isOverlay)
            return; // the declarations that used an import may have been replaced
    FOR_EACH (file, package->files)
        FOR_EACH (import, file->scope->imports)
            if (!import->isUsed)
                reportUnusedImport(import);
}
