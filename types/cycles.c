// Types without end: one that contains itself, and generics that instantiate ever larger types.
#include "types/algebra.h"
#include "types/analyses.h"
#include "types/graph.h"

// ---- Types that contain themselves
//
// Only declared types are explored, each once. Exploring a generic one marks the type parameters
// that it holds by value, and an instance then contains the arguments for just those.

typedef struct {
    TypeList path;    // the declared types being explored
    Table explored;   // type literals, which aliases can share
    bool isUnsettled; // a type on the way is still being declared
} Containment;

static void reportContainment(TypeList path, const Type *repeated) {
    while (path.items[0] != repeated) {
        path.items++;
        path.count--;
    }
    int first = 0;
    FOR_EACH (type, path) {
        if (type->named.object->span.start < path.items[first]->named.object->span.start)
            first = typeAt;
        type->named.underlying = BasicType(TYPE_INVALID);
    }
    const Object *culprit = path.items[first]->named.object;
    if (path.count == 1) {
        ReportError(culprit->span, "invalid recursive type: %s refers to itself", culprit->name);
        return;
    }
    ReportError(culprit->span, "invalid recursive type %s", culprit->name);
    for (int i = first; i < first + path.count; i++) {
        const Object *object = path.items[i % path.count]->named.object;
        const Object *next = path.items[(i + 1) % path.count]->named.object;
        ReportNote(object->span, "%s refers to %s", object->name, next->name);
    }
}

static bool isEndless(Type *type, void *context);

static bool isDeclarationEndless(Type *declared, Containment *containment) {
    if (declared->named.sizeCheck == SIZE_CHECKED)
        return false;
    if (declared->named.sizeCheck == SIZE_CHECKING) {
        reportContainment(containment->path, declared);
        return true;
    }
    if (!declared->named.underlying) {
        containment->isUnsettled = true;
        return false;
    }
    declared->named.sizeCheck = SIZE_CHECKING;
    APPEND(containment->path, declared);
    bool endless = isEndless(declared->named.underlying, containment);
    containment->path.count--;
    bool isSettled = !endless && !containment->isUnsettled;
    declared->named.sizeCheck = isSettled ? SIZE_CHECKED : SIZE_UNCHECKED;
    return endless;
}

static bool isNamedEndless(Type *type, Containment *containment) {
    Type *declared = OriginOf(type);
    if (isDeclarationEndless(declared, containment))
        return true;
    TypeList params = declared->named.typeParams;
    FOR_EACH (arg, type->named.typeArgs)
        if (argAt < params.count && params.items[argAt]->param.isHeld &&
            isEndless(arg, containment))
            return true;
    return false;
}

static bool isLiteralEndless(Type *type, Containment *containment) {
    if (GetEntry(&containment->explored, type))
        return false;
    if (type->kind == TYPE_INTERFACE) {
        FOR_EACH (element, type->interface.embedded)
            if (isEndless(element, containment))
                return true;
    } else if (AnyComponent(type, isEndless, containment)) {
        return true;
    }
    SetEntry(&containment->explored, type, type);
    return false;
}

static bool isEndless(Type *type, void *context) {
    switch (type->kind) {
    case TYPE_NAMED:
        return isNamedEndless(type, context);
    case TYPE_PARAM:
        type->param.isHeld = true;
        return false;
    case TYPE_ARRAY:
    case TYPE_STRUCT:
    case TYPE_INTERFACE:
    case TYPE_UNION:
        return isLiteralEndless(type, context);
    default:
        return false;
    }
}

// ---- Interfaces that can only be spelt in terms of themselves
//
// In type I interface{ m() interface{ I } }, the inner interface has a method that returns that
// same interface. It has no name, and so no finite description at run time.

static bool reachesOpenInterface(Type *type, void *context);

static bool isInterfaceCyclic(Type *interface) {
    static Table open;
    static Table finished;
    if (interface->kind != TYPE_INTERFACE || GetEntry(&finished, interface))
        return false;
    if (GetEntry(&open, interface))
        return true;
    SetEntry(&open, interface, interface);
    bool isCyclic = false;
    FOR_EACH (method, interface->interface.methods)
        isCyclic |= reachesOpenInterface(method->type, NULL);
    FOR_EACH (element, interface->interface.embedded)
        isCyclic |= isInterfaceCyclic(element->kind == TYPE_NAMED ? Underlying(OriginOf(element))
                                                                  : element);
    SetEntry(&finished, interface, interface);
    return isCyclic;
}

static bool reachesOpenInterface(Type *type, void *context) {
    if (type->kind == TYPE_INTERFACE)
        return isInterfaceCyclic(type);
    return type->kind != TYPE_NAMED && AnyComponent(type, reachesOpenInterface, context);
}

bool CheckFiniteSize(Object *typeName) {
    if (!typeName->type)
        return true;
    // Each cycle is broken as it is reported, so another round finds only other cycles.
    while (isEndless(typeName->type, &(Containment){0}))
        if (KindOf(typeName->type) == TYPE_INVALID)
            return false;
    if (!isInterfaceCyclic(Underlying(typeName->type)))
        return true;
    ReportError(typeName->span, "invalid recursive type: anonymous interface refers to itself");
    return false;
}

// ---- Endless instantiation
//
// A type parameter flows into each parameter whose argument mentions it, and grows on the way
// unless it is that whole argument. Instantiation ends unless a growing flow lies on a cycle.

typedef struct {
    Span span;
    Vertex *from, *to;
    Type *arg;
} Flow;

static Graph flows;
static LIST(Flow) growingFlows;

static bool addFlow(Type *param, void *context) {
    Flow flow = *(Flow *)context;
    flow.from = VertexOf(&flows, param);
    APPEND(flow.from->successors, flow.to);
    if (param != flow.arg)
        APPEND(growingFlows, flow);
    return false;
}

void NoteInstantiation(Span span, TypeList params, TypeList args) {
    FOR_EACH (arg, args)
        if (argAt < params.count && HasTypeParams(arg))
            AnyTypeParam(arg, addFlow,
                         &(Flow){span, NULL, VertexOf(&flows, params.items[argAt]), arg});
}

void CheckInstantiationCycles(void) {
    FindComponents(&flows);
    FOR_EACH (flow, growingFlows) {
        if (flow.from->component != flow.to->component)
            continue;
        const Object *param = ((Type *)flow.to->item)->param.object;
        ReportError(param->span, "instantiation cycle");
        ReportNote(flow.span, "%s instantiated as %s", param->name, FormatType(flow.arg));
        break;
    }
    flows = (Graph){0};
    growingFlows.count = 0;
}
