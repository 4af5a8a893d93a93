// The one Func of each function, instance and wrapper, and the one Var of each package-level
// variable. They are made on first use; a body comes later, from the Func's recipe.
#include "lower/functions.h"

static void joinUnit(Unit *unit, Func *func, Recipe recipe) {
    func->recipe = NEW(Recipe);
    *func->recipe = recipe;
    APPEND(unit->funcs, func);
}

static Func *newFunc(FuncName name, Linkage linkage, Type *type, Span span) {
    Func *func = NEW(Func);
    *func = (Func){.symbol = name.symbol,
                   .traceName = name.traceName,
                   .linkage = linkage,
                   .type = type,
                   .span = span};
    return func;
}

static Type *prependReceiver(Type *receiver, Type *signature) {
    ObjectList params = {0};
    APPEND(params, NewObject(OBJECT_VAR, NULL, (Span){0}, NULL, receiver));
    FOR_EACH (param, signature->func.params)
        APPEND(params, param);
    return NewSignature(params, signature->func.results, signature->func.isVariadic);
}

// ---- Declared functions

bool IsInitFunc(const Object *object) {
    return object->kind == OBJECT_FUNC && !object->decl->func.isMethod &&
           strcmp(object->name, "init") == 0;
}

bool HasPointerReceiver(const Object *method) {
    return (method->func.origin ? method->func.origin : method)->func.hasPointerReceiver;
}

static TypeList typeParamsOf(const Object *declared) {
    return declared->func.receiver ? declared->func.receiverParams
                                   : declared->type->func.typeParams;
}

static bool hasSourceBody(const Object *declared) {
    Span body = declared->decl->func.bodySpan;
    return body.end > body.start;
}

static const char *directiveArgument(const Decl *decl, const char *name) {
    const Directive *directive = FindDirective(decl, name);
    return directive ? directive->arguments : NULL;
}

static Func *newDeclaredFunc(Object *declared, FuncName name, const Substitution *substitution) {
    Type *type = Substitute(declared->type, substitution);
    if (declared->func.receiver)
        type = prependReceiver(Substitute(declared->func.receiver->type, substitution), type);
    const Decl *decl = declared->decl;
    Func *func = newFunc(name, LINK_EXTERNAL, type, decl->span);
    func->object = declared;
    func->isNoInline = FindDirective(decl, "go:noinline");
    func->isNoEscape = FindDirective(decl, "go:noescape");
    func->isSpecialized = FindDirective(decl, "gosub:specialize");
    func->cName = directiveArgument(decl, "gosub:c");
    func->exportName = directiveArgument(decl, "gosub:export");
    return func;
}

static Func *instanceOf(Unit *unit, Object *declared, TypeList typeArgs) {
    FuncName name = NameDeclaredFunc(declared, typeArgs);
    Func *func = GetEntry(&unit->entities, name.symbol);
    if (func)
        return func;
    if (++declared->func.instanceCount > MAX_INSTANCES)
        RefuseInput(declared->span.start, "too many instances of %s: the limit is %d",
                    declared->name, MAX_INSTANCES);
    Recipe recipe = {RECIPE_SOURCE, declared, .substitution = {typeParamsOf(declared), typeArgs}};
    func = newDeclaredFunc(declared, name, &recipe.substitution);
    SetEntry(&unit->entities, name.symbol, func);
    if (hasSourceBody(declared)) {
        func->linkage = LINK_SHARED;
        joinUnit(unit, func, recipe);
    }
    return func;
}

static FuncName namePlainFunc(Unit *unit, Object *declared) {
    if (IsInitFunc(declared)) {
        Name symbol = QualifiedName(declared->package, Format("init.%d", unit->initCount++));
        return (FuncName){symbol, symbol};
    }
    Name linkname = declared->func.receiver ? NULL : FindLinkname(unit, declared);
    return linkname ? (FuncName){linkname, linkname} : NameDeclaredFunc(declared, (TypeList){0});
}

static Func *plainFuncOf(Unit *unit, Object *declared) {
    Func *func = GetEntry(&unit->entities, declared);
    if (func)
        return func;
    func = newDeclaredFunc(declared, namePlainFunc(unit, declared), &(Substitution){0});
    SetEntry(&unit->entities, declared, func);
    if (declared->package != unit->package)
        return func;
    if (hasSourceBody(declared)) {
        func->linkage = LINK_EXPORTED;
        joinUnit(unit, func, (Recipe){RECIPE_SOURCE, .declared = declared});
    } else if (func->cName) {
        func->linkage = LINK_EXPORTED;
        APPEND(unit->funcs, func);
    }
    return func;
}

Func *FuncOf(Unit *unit, Object *func, TypeList typeArgs) {
    ResolveObject(func);
    if (func->func.origin) {
        Type *receiver = func->func.receiver->type;
        Type *instance = receiver->kind == TYPE_POINTER ? receiver->elem : receiver;
        return instanceOf(unit, ResolveObject(func->func.origin), instance->named.typeArgs);
    }
    return typeArgs.count ? instanceOf(unit, func, typeArgs) : plainFuncOf(unit, func);
}

static bool canImportBody(const Func *func) {
    return func->linkage == LINK_EXTERNAL && !func->isNoInline && hasSourceBody(func->object);
}

static void importBody(Unit *unit, Func *func) {
    LoadSummary(unit, func);
    func->linkage = LINK_INLINE;
    joinUnit(unit, func, (Recipe){RECIPE_SOURCE, .declared = func->object});
}

void OfferForInlining(Unit *unit, Func *func) {
    if (!canImportBody(func))
        return;
    LoadSummary(unit, func);
    if (func->isInlinable)
        importBody(unit, func);
}

bool RequireBody(Unit *unit, Func *func) {
    if (canImportBody(func))
        importBody(unit, func);
    LowerPending(unit);
    return func->body && CountErrors() == 0;
}

// ---- Functions that the compiler makes

Func *MethodFunc(Unit *unit, Type *receiver, const Selection *method) {
    Object *member = method->member;
    bool isPointer = receiver->kind == TYPE_POINTER;
    if (method->path.count == 0 && !IsInterface(receiver) &&
        isPointer == HasPointerReceiver(member))
        return FuncOf(unit, member, (TypeList){0});
    FuncName name = NameWrapper(receiver, member);
    Func *func = GetEntry(&unit->entities, name.symbol);
    if (func)
        return func;
    func = newFunc(name, LINK_SHARED, prependReceiver(receiver, member->type), member->span);
    func->isWrapper = true;
    SetEntry(&unit->entities, name.symbol, func);
    joinUnit(unit, func, (Recipe){RECIPE_WRAPPER, .method = *method});
    return func;
}

// A literal in a literal is F.func1.1, and the body of a loop over a function is F-range1.
static const char *literalSuffix(Func *parent, const char *kind) {
    if (strcmp(kind, "func") == 0)
        return Format(parent->linkage == LINK_PRIVATE ? ".%d" : ".func%d", ++parent->literalCount);
    return Format("%c%s%d", strcmp(kind, "range") == 0 ? '-' : '.', kind, ++parent->helperCount);
}

Func *NewFuncLiteral(Unit *unit, Func *parent, const char *kind, Type *type, Span span) {
    const char *suffix = literalSuffix(parent, kind);
    FuncName name = {Intern(Format("%s%s", parent->symbol, suffix)),
                     Format("%s%s", parent->traceName, suffix)};
    Func *func = newFunc(name, LINK_PRIVATE, Underlying(type), span);
    func->parent = parent;
    func->passCount = parent->passCount;
    func->sharesLoopVariables = parent->sharesLoopVariables;
    APPEND(unit->funcs, func);
    return func;
}

// ---- Variables

// A variable that is linked to a name in another package, and has no initialiser, is only an alias.
// Names that start with "go:" belong to gc's linker, so here nothing else defines them.
static bool isAlias(const Object *variable, Name linkname) {
    return linkname && variable->decl->value.values.count == 0 && !HasPrefix(linkname, "go:") &&
           !HasPrefix(linkname, QualifiedName(variable->package, ""));
}

Var *GlobalOf(Unit *unit, Object *variable) {
    Var *var = GetEntry(&unit->entities, variable);
    if (var)
        return var;
    Name linkname = FindLinkname(unit, ResolveObject(variable));
    var = NEW(Var);
    *var = (Var){
        .kind = VAR_GLOBAL,
        .name = variable->name,
        .type = variable->type,
        .pos = variable->span.start,
        .object = variable,
        .symbol = linkname ? linkname : QualifiedName(variable->package, variable->name),
        .isExternal = variable->package != unit->package || isAlias(variable, linkname),
    };
    SetEntry(&unit->entities, variable, var);
    if (!var->isExternal)
        APPEND(unit->globals, var);
    return var;
}

void DeclarePackage(Unit *unit) {
    FOR_EACH (object, unit->package->objects) {
        if (IsBlank(object->name))
            continue;
        if (object->kind == OBJECT_VAR)
            GlobalOf(unit, object);
        else if (object->kind == OBJECT_FUNC && typeParamsOf(object).count == 0)
            plainFuncOf(unit, object);
    }
    Name symbol = QualifiedName(unit->package, "init");
    Type *type = NewSignature((ObjectList){0}, (ObjectList){0}, false);
    Span span = unit->package->files.items[0]->packageName->span;
    unit->init = newFunc((FuncName){symbol, symbol}, LINK_EXPORTED, type, span);
    joinUnit(unit, unit->init, (Recipe){.kind = RECIPE_INIT});
}
