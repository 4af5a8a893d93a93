// The order of package initialisation: always the earliest variable that is ready.
//
// Functions stay in the dependency graph, which keeps it linear in size. Each strongly connected
// component is one step; a step of functions alone is done the moment it is ready.
#include "types/analyses.h"
#include "types/graph.h"

typedef struct Step {
    Object *variable; // NULL for functions
    int rank;         // the variable's place in the source, from 1; 0 for functions
    int waitingFor;
    LIST(struct Step *) dependents;
} Step;

typedef LIST(Step *) StepHeap; // a binary heap, the lowest rank first

static void pushStep(StepHeap *heap, Step *step) {
    APPEND(*heap, step);
    int at = heap->count - 1;
    for (; at > 0 && heap->items[(at - 1) / 2]->rank > step->rank; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = step;
}

static Step *popStep(StepHeap *heap) {
    Step *first = heap->items[0];
    Step *moved = heap->items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap->count && heap->items[child + 1]->rank < heap->items[child]->rank)
            child++;
        if (moved->rank <= heap->items[child]->rank)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = moved;
    return first;
}

// ---- The graph

static bool sharesValue(const Object *object) {
    return object->kind == OBJECT_VAR && object->decl && object->decl->value.values.count == 1 &&
           object->decl->value.names.count > 1;
}

// The variables of var a, b = f() are initialised together, so the first stands for them all.
static Object *representative(Object *object) {
    if (object->kind == OBJECT_FUNC && object->func.origin)
        return object->func.origin;
    Object *first = sharesValue(object) ? object->decl->value.names.items[0]->name.object : NULL;
    return first ? first : object;
}

static Graph buildGraph(const Package *package) {
    Graph graph = {0};
    FOR_EACH (object, package->objects)
        if (object->kind == OBJECT_VAR)
            VertexOf(&graph, representative(object));
    FOR_EACH (object, package->objects) {
        if (object->kind != OBJECT_VAR && object->kind != OBJECT_FUNC)
            continue;
        Vertex *vertex = VertexOf(&graph, representative(object));
        FOR_EACH (reference, object->references)
            APPEND(vertex->successors, VertexOf(&graph, representative(reference)));
    }
    FindComponents(&graph);
    return graph;
}

static void reportCycle(Vertex *start) {
    VertexList cycle = FindPath(start, start);
    const Object *first = start->item;
    if (cycle.count == 1)
        ReportError(first->span, "initialization cycle: %s refers to itself", first->name);
    if (cycle.count <= 1)
        return;
    ReportError(first->span, "initialization cycle for %s", first->name);
    FOR_EACH (vertex, cycle) {
        const Object *object = vertex->item;
        const Object *next = cycle.items[(vertexAt + 1) % cycle.count]->item;
        ReportNote(object->span, "%s refers to %s", object->name, next->name);
    }
}

// buildSteps returns the steps indexed by component.
static Step *buildSteps(const Graph *graph) {
    Step *steps = NEW_ARRAY(Step, graph->componentCount + 1);
    FOR_EACH (vertex, graph->vertices) {
        Step *step = &steps[vertex->component];
        Object *object = vertex->item;
        bool isCyclic = false;
        FOR_EACH (successor, vertex->successors) {
            if (successor->component == vertex->component) {
                isCyclic = true;
                continue;
            }
            step->waitingFor++;
            APPEND(steps[successor->component].dependents, step);
        }
        if (object->kind != OBJECT_VAR || step->variable)
            continue;
        step->variable = object;
        step->rank = vertexAt + 1;
        if (isCyclic)
            reportCycle(vertex);
    }
    return steps;
}

// ---- The order

static void addInitializer(Package *package, const Object *variable) {
    if (!variable->decl || variable->package != package)
        return;
    ExprList values = variable->decl->value.values;
    bool isShared = sharesValue(variable);
    Initializer initializer = {0};
    FOR_EACH (name, variable->decl->value.names) {
        if (!isShared && (name->name.object != variable || nameAt >= values.count))
            continue;
        APPEND(initializer.variables, name->name.object);
        initializer.value = values.items[isShared ? 0 : nameAt];
    }
    if (initializer.value)
        APPEND(package->initializers, initializer);
}

void OrderInitializers(Package *package) {
    Graph graph = buildGraph(package);
    Step *steps = buildSteps(&graph);
    StepHeap ready = {0};
    for (int i = 1; i <= graph.componentCount; i++)
        if (steps[i].waitingFor == 0)
            pushStep(&ready, &steps[i]);
    while (ready.count > 0) {
        const Step *step = popStep(&ready);
        if (step->variable)
            addInitializer(package, step->variable);
        FOR_EACH (dependent, step->dependents)
            if (--dependent->waitingFor == 0)
                pushStep(&ready, dependent);
    }
}
