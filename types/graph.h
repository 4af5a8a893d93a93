// Directed graphs and their strongly connected components, for the analyses of cycles.
#ifndef GOSUB_GRAPH_H
#define GOSUB_GRAPH_H

#include "base/base.h"

typedef struct Vertex Vertex;
typedef LIST(Vertex *) VertexList;

struct Vertex {
    void *item;
    VertexList successors;
    int component; // from 1; equal exactly for vertices that reach each other
    // Private to graph.c.
    int visit, lowest, nextSuccessor;
};

typedef struct {
    VertexList vertices; // in the order they were added
    Table byItem;
    int componentCount;
} Graph;

Vertex *VertexOf(Graph *graph, void *item); // adds it if it is new
void FindComponents(Graph *graph);

// FindPath returns a shortest path of at least one edge within a component, from its first vertex
// up to but without its last. It is empty if there is none.
VertexList FindPath(Vertex *from, const Vertex *to);

#endif
