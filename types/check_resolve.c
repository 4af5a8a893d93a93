// Declarations are checked on first use, so they nest. This file keeps the chain of those in
// progress, tells the cycles that Go allows from those it does not, and holds back the checks
// that need complete types until no type is under construction.
#include "types/algebra.h"
#include "types/check.h"

typedef struct {
    Checker checker;
    LateCheck *check;
    Expr *expr;
} LateEntry;

// Where a declaration stands in inProgress, and where the nearest value and the nearest defined
// type up to it do. Depths count from 1, so that 0 is none.
typedef struct {
    int own, nearestValue, nearestDefinedType;
} Depths;

static ObjectList inProgress; // outermost first
static int openTypes;         // how many of those are types or signatures
static Table depthsByObject;
static Table blamed; // the Objects at which a cycle is reported

static ObjectList unmeasuredTypes; // declared, but not yet known to have a finite size
static LIST(LateEntry) lateEntries;
static int nextLateEntry;

// ---- Cycles

// takesBlame prefers the earliest declaration, but a function only as the last resort.
static bool takesBlame(const Object *a, const Object *b) {
    if ((a->kind == OBJECT_FUNC) != (b->kind == OBJECT_FUNC))
        return b->kind == OBJECT_FUNC;
    return a->span.start < b->span.start;
}

static void reportCycle(ObjectList cycle) {
    int first = 0;
    for (int i = 1; i < cycle.count; i++)
        if (takesBlame(cycle.items[i], cycle.items[first]))
            first = i;
    Object *head = cycle.items[first];
    if (GetEntry(&blamed, head))
        return;
    SetEntry(&blamed, head, head);
    static const char *const problems[] = {
        [OBJECT_CONST] = "initialization cycle",
        [OBJECT_TYPE] = "invalid recursive type",
        [OBJECT_VAR] = "initialization cycle",
        [OBJECT_FUNC] = "invalid cycle in declaration",
    };
    const char *what = problems[head->kind];
    if (cycle.count == 1) {
        ReportError(head->span, "%s: %s refers to itself", what, head->name);
        return;
    }
    ReportError(head->span, "%s %s%s", what, head->kind == OBJECT_TYPE ? "" : "for ", head->name);
    for (int i = 0; i < cycle.count; i++) {
        Object *from = cycle.items[(first + i) % cycle.count];
        Object *to = cycle.items[(first + i + 1) % cycle.count];
        ReportNote(from->span, "%s refers to %s", from->name, to->name);
    }
}

static Depths depthsOf(const Object *object) {
    return *(const Depths *)GetEntry(&depthsByObject, object);
}

static void pushInProgress(Object *object) {
    Depths *depths = NEW(Depths);
    if (inProgress.count > 0)
        *depths = depthsOf(LAST(inProgress));
    APPEND(inProgress, object);
    depths->own = inProgress.count;
    if (object->kind == OBJECT_CONST || object->kind == OBJECT_VAR)
        depths->nearestValue = depths->own;
    else if (object->kind == OBJECT_TYPE && !object->typeName.isAlias)
        depths->nearestDefinedType = depths->own;
    SetEntry(&depthsByObject, object, depths);
}

// cycleFrom returns the declarations in progress from object on.
static ObjectList cycleFrom(const Object *object) {
    int at = depthsOf(object).own - 1;
    return (ObjectList){inProgress.items + at, inProgress.count - at, 0};
}

static bool reachesValueFrom(const Object *object) {
    return depthsOf(LAST(inProgress)).nearestValue >= depthsOf(object).own;
}

// startsTypeCycle holds if the cycle from object passes through a defined type and no value.
static bool startsTypeCycle(const Object *object) {
    return !reachesValueFrom(object) &&
           depthsOf(LAST(inProgress)).nearestDefinedType >= depthsOf(object).own;
}

// ---- Incomplete types

// forwardedTo returns the declared type that a pending one waits for, or NULL if its own
// declaration is in progress: `type A B` leaves A pending for as long as B is.
static Type *forwardedTo(Type *pending) {
    Type *source = OriginOf(pending)->named.underlying;
    return source ? OriginOf(source) : NULL;
}

// waitingChain lists the type names from a pending type to the one that is in progress.
static ObjectList waitingChain(Type *pending) {
    ObjectList chain = {0};
    for (; pending; pending = forwardedTo(pending))
        APPEND(chain, pending->named.object);
    return chain;
}

void SetUnderlyingFrom(Type *named, Type *source) {
    if (!IsPending(source)) {
        named->named.underlying = Underlying(source);
        return;
    }
    ObjectList chain = waitingChain(source);
    if (LAST(chain) == named->named.object) {
        reportCycle(chain);
        source = InvalidType();
    }
    named->named.underlying = source;
}

bool RequireUsable(Type *type) {
    if (!IsInvalidType(type))
        return true;
    if (IsPending(type)) {
        ObjectList chain = waitingChain(type);
        reportCycle(cycleFrom(LAST(chain)));
    }
    return false;
}

static bool hasLayout(Type *type, Table *seen) {
    enum { ENTERED = 1, LEFT };
    static char marks[LEFT + 1];
    const char *mark = GetEntry(seen, type);
    if (mark)
        return mark == &marks[LEFT]; // otherwise it contains itself, which is reported later
    if (!RequireUsable(type))
        return false;
    SetEntry(seen, type, &marks[ENTERED]);
    Type *underlying = Underlying(type);
    if (underlying->kind == TYPE_ARRAY && !hasLayout(underlying->elem, seen))
        return false;
    if (underlying->kind == TYPE_STRUCT)
        FOR_EACH (field, underlying->fields)
            if (!hasLayout(field->type, seen))
                return false;
    SetEntry(seen, type, &marks[LEFT]);
    return true;
}

bool RequireLayout(Type *type) {
    Table seen = {0};
    return hasLayout(type, &seen);
}

// ---- Checks that wait for complete types

bool IsTypeInProgress(void) {
    return openTypes > 0;
}

void CheckWhenComplete(Checker *c, LateCheck *check, Expr *expr) {
    if (IsTrusted(c->package))
        return;
    if (openTypes == 0)
        check(c, expr);
    else
        APPEND(lateEntries, ((LateEntry){*c, check, expr}));
}

// A late check may resolve more declarations, and so call this again.
static void runLateChecks(void) {
    ObjectList declared = unmeasuredTypes;
    unmeasuredTypes = (ObjectList){0};
    FOR_EACH (typeName, declared)
        CheckFiniteSize(typeName);
    while (nextLateEntry < lateEntries.count) {
        LateEntry entry = lateEntries.items[nextLateEntry++];
        entry.check(&entry.checker, entry.expr);
    }
    nextLateEntry = lateEntries.count = 0;
}

// ---- Resolution

static void checkDeclaration(Checker *c, Object *object) {
    if (object->kind == OBJECT_CONST)
        CheckConstDecl(c, object);
    else if (object->kind == OBJECT_VAR)
        CheckVarType(c, object);
    else if (object->kind == OBJECT_TYPE)
        CheckTypeDecl(c, object);
    else
        CheckFuncDecl(c, object);
}

static void resolveIn(Checker *c, Object *object) {
    bool opensType = object->kind == OBJECT_TYPE || object->kind == OBJECT_FUNC;
    if (object->kind == OBJECT_TYPE && !object->typeName.isAlias && !IsTrusted(c->package))
        APPEND(unmeasuredTypes, object);
    object->state = OBJECT_RESOLVING;
    void *outerDepths = GetEntry(&depthsByObject, object); // of an alias that is entered again
    pushInProgress(object);
    openTypes += opensType;
    checkDeclaration(c, object);
    openTypes -= opensType;
    inProgress.count--;
    SetEntry(&depthsByObject, object, outerDepths);
    object->state = OBJECT_RESOLVED;
    if (opensType && openTypes == 0)
        runLateChecks();
}

void ResolveLocalType(Checker *c, Object *typeName) {
    Checker inner = *c;
    resolveIn(&inner, typeName);
}

// mustResolveAgain handles a use of a declaration in progress. An alias has no type until its
// right side is checked, but where the cycle passes through a defined type, which does have one
// by now, checking the right side a second time gets through.
static bool mustResolveAgain(Object *object) {
    if (object->kind == OBJECT_TYPE && startsTypeCycle(object) &&
        (object->type || object->isPackageLevel))
        return !object->type;
    bool isPlainFunc = object->kind == OBJECT_FUNC && !object->decl->func.isMethod &&
                       object->decl->func.typeParams.count == 0;
    if (isPlainFunc && !reachesValueFrom(object)) {
        // Only an array length can mention a function in its own signature, and only to take its
        // size, for which any signature will do.
        object->type = NewSignature((ObjectList){0}, (ObjectList){0}, false);
        return false;
    }
    reportCycle(cycleFrom(object));
    if (!object->type)
        object->type = InvalidType();
    return false;
}

Object *ResolveObject(Object *object) {
    if (object->state == OBJECT_RESOLVED)
        return object;
    if (object->state == OBJECT_UNRESOLVED || mustResolveAgain(object)) {
        Checker c = CheckerFor(object);
        resolveIn(&c, object);
    }
    return object;
}
