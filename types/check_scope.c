// Scopes. Most hold a few names, which a search finds fastest; a larger one grows a table.
#include "types/check.h"

enum { MAX_SEARCHED_OBJECTS = 8, MAX_SEARCHED_SCOPES = 32 };

Scope *NewScope(Scope *parent) {
    Scope *scope = NEW(Scope);
    scope->parent = parent;
    return scope;
}

void OpenBlock(Checker *c) {
    // The enclosing scope gains no name while this one is open.
    Scope *enclosing = c->scope;
    c->scope = NewScope(enclosing->objects.count > 0 ? enclosing : enclosing->parent);
    c->scope->enclosing = enclosing;
}

void CloseBlock(Checker *c, Span block) {
    FOR_EACH (object, c->scope->objects)
        object->extent =
            (Span){object->extent.start ? object->extent.start : block.start, block.end};
    c->scope = c->scope->enclosing;
}

Object *FindInScope(const Scope *scope, Name name) {
    if (scope->objects.count > MAX_SEARCHED_OBJECTS)
        return GetEntry(&scope->byName, name);
    FOR_EACH (object, scope->objects)
        if (object->name == name)
            return object;
    return NULL;
}

// After a long search, FindVisible leaves the answer a little way up, where the neighbouring blocks
// of a deep nest or an else-if chain will meet it.
Object *FindVisible(Scope *scope, Name name) {
    Scope *waypoint = NULL;
    for (int steps = 0; scope; scope = scope->parent, steps++) {
        Object *object = FindInScope(scope, name);
        if (!object && scope->inherited.count > 0)
            object = GetEntry(&scope->inherited, name);
        if (object && steps > MAX_SEARCHED_SCOPES)
            SetEntry(&waypoint->inherited, name, object);
        if (object)
            return object;
        if (steps == MAX_SEARCHED_SCOPES / 2)
            waypoint = scope;
    }
    return NULL;
}

Object *AddToScope(Scope *scope, Object *object) {
    if (!object->name || IsBlank(object->name))
        return NULL;
    Object *earlier = FindInScope(scope, object->name);
    if (earlier)
        return earlier;
    APPEND(scope->objects, object);
    if (scope->objects.count > MAX_SEARCHED_OBJECTS)
        for (int i = (int)scope->byName.count; i < scope->objects.count; i++)
            SetEntry(&scope->byName, scope->objects.items[i]->name, scope->objects.items[i]);
    return NULL;
}

bool DeclareInScope(Scope *scope, Object *object) {
    Object *earlier = AddToScope(scope, object);
    if (!earlier)
        return true;
    ReportError(object->span, "%s redeclared in this block", object->name);
    NoteDeclaration(earlier, "other declaration of");
    return false;
}

Object *DefineName(Checker *c, Expr *name, ObjectKind kind, Type *type) {
    static const Mode modes[OBJECT_NIL + 1] = {
        [OBJECT_TYPE] = MODE_TYPE,
        [OBJECT_VAR] = MODE_VARIABLE,
        [OBJECT_FIELD] = MODE_VARIABLE,
        [OBJECT_FUNC] = MODE_VALUE,
    };
    name->name.object = NewObject(kind, name->name.text, name->span, c->package, type);
    SetResult(name, modes[kind], type);
    return name->name.object;
}
