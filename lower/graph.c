// Solves an escape graph by carrying each cell's reach back along its inflows. A reach only ever
// falls, and no further than the depth of nesting, so the work is linear in the graph.
#include "lower/escape.h"

typedef LIST(Cell *) Queue;

Cell *NewCell(Graph *graph, Func *func, int depth) {
    Cell *cell = NEW(Cell);
    cell->func = func;
    cell->depth = depth;
    for (int level = 0; level < LEVEL_COUNT; level++)
        cell->reach[level] = depth;
    APPEND(graph->cells, cell);
    return cell;
}

void AddFlow(Cell *source, Sink sink) {
    if (!sink.cell || (source == sink.cell && sink.dereferences >= 0))
        return;
    Flow *flow = NEW(Flow);
    *flow = (Flow){.source = source, .sink = sink, .next = sink.cell->inflows};
    sink.cell->inflows = flow;
}

static void enqueue(Queue *queue, Cell *cell) {
    if (!cell->isQueued && cell->inflows) {
        cell->isQueued = true;
        APPEND(*queue, cell);
    }
}

// extendReach notes that a cell's contents are held after some dereferences, and so after more.
static void extendReach(Queue *queue, Cell *cell, int from, int reach, uint8_t results,
                        Cause cause) {
    for (int level = from < LEVEL_COUNT ? from : LEVEL_COUNT - 1; level < LEVEL_COUNT; level++) {
        if (reach < cell->reach[level]) {
            cell->reach[level] = reach;
            cell->causes[level] = cause;
            enqueue(queue, cell);
        }
        if (results & ~cell->results[level]) {
            cell->results[level] |= results;
            enqueue(queue, cell);
        }
    }
}

static void moveToHeap(Queue *queue, Cell *cell, Flow *flow) {
    cell->escapes = true;
    cell->escapeFlow = flow;
    extendReach(queue, cell, 0, DEPTH_HEAP, 0, (Cause){0});
}

static void followFlow(Queue *queue, Flow *flow) {
    Cell *holder = flow->sink.cell;
    Cell *source = flow->source;
    int dereferences = flow->sink.dereferences;
    if (dereferences == ADDRESS_OF && !source->escapes && holder->reach[0] < source->depth)
        moveToHeap(queue, source, flow);
    for (int level = 0; level < LEVEL_COUNT; level++) {
        int from = level + dereferences < 0 ? 0 : level + dereferences;
        extendReach(queue, source, from, holder->reach[level], holder->results[level],
                    (Cause){flow, level});
    }
}

void SolveGraph(Graph *graph) {
    Queue queue = {0};
    FOR_EACH (cell, graph->cells) {
        if (cell->heapReason)
            moveToHeap(&queue, cell, NULL);
        enqueue(&queue, cell);
    }
    // Values mostly flow from earlier cells to later ones, so the latest go first.
    while (queue.count > 0) {
        Cell *cell = queue.items[--queue.count];
        cell->isQueued = false;
        for (Flow *flow = cell->inflows; flow; flow = flow->next)
            followFlow(&queue, flow);
    }
}
