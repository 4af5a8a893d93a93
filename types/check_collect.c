// Collection: parses a package and gives each top-level name an unresolved object, without
// looking at any type. Methods are filed under their receiver's type name by syntax alone.
#include "lexer/lexer.h"
#include "types/check.h"

typedef struct {
    Checker checker;
    Table overrides; // the key of each overlay declaration, to its Override
    bool hasUpstream;
} Collector;

typedef struct {
    bool isMatched;
} Override;

ReceiverShape ShapeOfReceiver(Expr *type) {
    ReceiverShape shape = {.base = StripParens(type)};
    if (shape.base->kind == EXPR_UNARY && shape.base->unary.op == OPERATOR_MUL) {
        shape.isPointer = true;
        shape.base = StripParens(shape.base->unary.operand);
    }
    if (shape.base->kind == EXPR_INDEX) {
        shape.params = shape.base->index.indices;
        shape.base = StripParens(shape.base->index.operand);
    }
    return shape;
}

static ExprList namesOf(Decl *decl) {
    if (decl->kind == DECL_FUNC)
        return (ExprList){&decl->func.name, 1, 1};
    if (decl->kind == DECL_TYPE)
        return (ExprList){&decl->type.name, 1, 1};
    return decl->value.names;
}

static bool isMethodDecl(const Decl *decl) {
    return decl->kind == DECL_FUNC && decl->func.isMethod && decl->func.receiver.count > 0;
}

// overrideKey is "name" or "Receiver.name", and NULL for the names that may repeat.
static Name overrideKey(const Decl *decl, Name name) {
    if (IsBlank(name))
        return NULL;
    if (!isMethodDecl(decl))
        return strcmp(name, "init") == 0 ? NULL : name;
    Expr *base = ShapeOfReceiver(decl->func.receiver.items[0]->type).base;
    return base->kind == EXPR_NAME ? Intern(Format("%s.%s", base->name.text, name)) : NULL;
}

typedef void NameVisitor(Collector *collector, Decl *decl, Expr *name);

static void visitNames(Collector *collector, const File *file, NameVisitor *visit) {
    FOR_EACH (decl, file->decls) {
        ExprList names = namesOf(decl);
        FOR_EACH (name, names)
            visit(collector, decl, name);
    }
}

static void noteOverride(Collector *collector, Decl *decl, Expr *name) {
    Name key = overrideKey(decl, name->name.text);
    if (key)
        SetEntry(&collector->overrides, key, NEW(Override));
}

static Override *findOverride(Collector *collector, const Decl *decl, const Expr *name) {
    Name key = collector->overrides.count ? overrideKey(decl, name->name.text) : NULL;
    return key ? GetEntry(&collector->overrides, key) : NULL;
}

static void requireMatch(Collector *collector, Decl *decl, Expr *name) {
    Override *override = findOverride(collector, decl, name);
    if (override && !override->isMatched && !FindDirective(decl, "gosub:added"))
        ReportError(name->span, "%s replaces no declaration of package %s; mark it //gosub:added",
                    overrideKey(decl, name->name.text), collector->checker.package->path);
}

static void declareTopLevel(Package *package, Object *object) {
    bool isInit = strcmp(object->name, "init") == 0;
    bool isMain = strcmp(object->name, "main") == 0 && strcmp(package->name, "main") == 0;
    if ((isInit || isMain) && object->kind != OBJECT_FUNC)
        ReportError(object->span, "cannot declare %s - must be func", object->name);
    else if (!isInit)
        DeclareInScope(package->scope, object);
}

static bool sharesOneValue(const Decl *decl) {
    return decl->kind == DECL_VAR && decl->value.names.count > 1 && decl->value.values.count == 1;
}

static void collectName(Collector *collector, Decl *decl, Expr *name) {
    static const ObjectKind kinds[] = {
        [DECL_CONST] = OBJECT_CONST,
        [DECL_VAR] = OBJECT_VAR,
        [DECL_TYPE] = OBJECT_TYPE,
        [DECL_FUNC] = OBJECT_FUNC,
    };
    Override *override = decl->file->isOverlay ? NULL : findOverride(collector, decl, name);
    if (override) {
        override->isMatched = true;
        if (!sharesOneValue(decl))
            return;
        name->name.text = Intern("_"); // the other names still need the call
    }
    Package *package = collector->checker.package;
    Object *object = DefineName(&collector->checker, name, kinds[decl->kind], NULL);
    object->state = OBJECT_UNRESOLVED;
    object->decl = decl;
    object->isPackageLevel = true;
    if (decl->kind == DECL_TYPE)
        object->typeName.isAlias = decl->type.isAlias;
    APPEND(package->objects, object);
    if (!isMethodDecl(decl))
        declareTopLevel(package, object);
}

// findReceiverBase follows aliases to the declared type that a method belongs to, or gives NULL.
static Object *findReceiverBase(Package *package, Object *method) {
    Expr *type = method->decl->func.receiver.items[0]->type;
    for (int steps = 0; steps <= package->objects.count; steps++) { // aliases may form a cycle
        ReceiverShape shape = ShapeOfReceiver(type);
        method->func.hasPointerReceiver |= shape.isPointer;
        if (shape.base->kind != EXPR_NAME || (steps > 0 && shape.params.count > 0))
            return NULL;
        Object *base = FindInScope(package->scope, shape.base->name.text);
        if (!base || base->kind != OBJECT_TYPE)
            return NULL;
        if (!base->typeName.isAlias)
            return base;
        type = base->decl->type.type;
    }
    return NULL;
}

static void fileMethod(Package *package, Object *method) {
    Object *base = findReceiverBase(package, method);
    if (!base)
        return;
    Scope *methods = GetEntry(&package->scope->methodsByType, base);
    if (!methods) {
        methods = NewScope(NULL);
        SetEntry(&package->scope->methodsByType, base, methods);
    }
    Object *earlier = AddToScope(methods, method);
    if (earlier) {
        ReportError(method->span, "method %s.%s already declared at %s", base->name, method->name,
                    FormatPos(earlier->span.start));
    }
}

static void checkPackageClause(Package *package, const File *file) {
    Expr *name = file->packageName;
    if (!package->name)
        package->name = name->name.text;
    if (IsBlank(name->name.text))
        ReportError(name->span, "invalid package name _");
    else if (name->name.text != package->name)
        ReportError(name->span, "package %s; expected package %s", name->name.text, package->name);
}

static bool parseFiles(Package *package) {
    if (package->readSources)
        package->readSources(package);
    int errorsBefore = CountSyntaxErrors();
    ParseMode mode = IsPackageUnderCheck(package) ? PARSE_ALL : PARSE_DECLARATIONS;
    FOR_EACH (source, package->sources) {
        File *file = ParseFile(source.source, mode);
        if (!file)
            continue;
        file->goVersion = source.goVersion;
        file->isOverlay = source.isOverlay;
        APPEND(package->files, file);
    }
    return CountSyntaxErrors() == errorsBefore && package->files.count == package->sources.count;
}

static void collectDeclarations(Package *package) {
    Collector collector = {.checker.package = package};
    FOR_EACH (file, package->files) {
        if (file->isOverlay)
            visitNames(&collector, file, noteOverride);
        else
            collector.hasUpstream = true;
    }
    FOR_EACH (file, package->files)
        visitNames(&collector, file, collectName);
    FOR_EACH (file, package->files)
        if (file->isOverlay && collector.hasUpstream)
            visitNames(&collector, file, requireMatch);
    FOR_EACH (object, package->objects)
        if (isMethodDecl(object->decl))
            fileMethod(package, object);
}

void CollectPackage(Package *package) {
    if (package->scope)
        return;
    package->scope = NewScope(UniverseScope());
    package->scope->hasSyntaxErrors = !parseFiles(package);
    if (package->scope->hasSyntaxErrors)
        return;
    FOR_EACH (file, package->files)
        checkPackageClause(package, file);
    collectDeclarations(package);
    FOR_EACH (file, package->files)
        CollectImports(package, file);
}
