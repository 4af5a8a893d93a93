// Tarjan's algorithm, with a stack of its own because a chain can be as long as the package.
#include "types/graph.h"

Vertex *VertexOf(Graph *graph, void *item) {
    Vertex *vertex = GetEntry(&graph->byItem, item);
    if (!vertex) {
        vertex = NEW(Vertex);
        vertex->item = item;
        SetEntry(&graph->byItem, item, vertex);
        APPEND(graph->vertices, vertex);
    }
    return vertex;
}

typedef struct {
    Graph *graph;
    VertexList path; // the vertices being explored
    VertexList open; // visited, and in no component yet
    int visits;
} Search;

static void enterVertex(Search *search, Vertex *vertex) {
    vertex->visit = vertex->lowest = ++search->visits;
    APPEND(search->path, vertex);
    APPEND(search->open, vertex);
}

static void leaveVertex(Search *search, const Vertex *vertex) {
    search->path.count--;
    if (vertex->lowest < vertex->visit)
        return;
    search->graph->componentCount++;
    while (!vertex->component)
        search->open.items[--search->open.count]->component = search->graph->componentCount;
}

// advance looks at an edge twice: to enter its end if that is new, and then to take its result.
static void advance(Search *search, Vertex *vertex) {
    Vertex *successor = vertex->successors.items[vertex->nextSuccessor];
    if (!successor->visit)
        return enterVertex(search, successor);
    if (!successor->component && successor->lowest < vertex->lowest)
        vertex->lowest = successor->lowest;
    vertex->nextSuccessor++;
}

void FindComponents(Graph *graph) {
    Search search = {.graph = graph};
    FOR_EACH (root, graph->vertices) {
        if (!root->visit)
            enterVertex(&search, root);
        while (search.path.count > 0) {
            Vertex *vertex = LAST(search.path);
            if (vertex->nextSuccessor < vertex->successors.count)
                advance(&search, vertex);
            else
                leaveVertex(&search, vertex);
        }
    }
}

static VertexList tracePath(const Table *predecessors, const Vertex *from, Vertex *last) {
    VertexList backwards = {0};
    VertexList path = {0};
    APPEND(backwards, last);
    while (LAST(backwards) != from)
        APPEND(backwards, GetEntry(predecessors, LAST(backwards)));
    while (backwards.count > 0)
        APPEND(path, backwards.items[--backwards.count]);
    return path;
}

VertexList FindPath(Vertex *from, const Vertex *to) {
    Table predecessors = {0};
    VertexList queue = {0};
    APPEND(queue, from);
    FOR_EACH (vertex, queue) {
        FOR_EACH (successor, vertex->successors) {
            if (successor == to)
                return tracePath(&predecessors, from, vertex);
            if (successor->component == from->component && !GetEntry(&predecessors, successor)) {
                SetEntry(&predecessors, successor, vertex);
                APPEND(queue, successor);
            }
        }
    }
    return (VertexList){0};
}
