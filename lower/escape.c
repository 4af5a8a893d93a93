// Runs escape analysis over a batch, callees before their callers.
//
//     func id(p *int) *int { return p }     p flows to the result
//     func f() { x := 1; id(&x) }           x stays on the stack
//     func g() *int { y := 1; return id(&y) }     y escapes
//
// A function starts out leaking nothing. Whenever its summary grows, the callers that were analysed
// with the old one are analysed again, which settles recursion.
#include "lower/escape.h"

// A Job is an outermost function of the batch.
typedef struct Job {
    Func *func;
    LIST(struct Job *) callees, callers;
    bool isSeen, isStale;
    int rank; // its place in the order of analysis
} Job;

typedef struct {
    Unit *unit;
    Table jobsByFunc;
    LIST(Job *) order;
    Job *current;
} Batch;

static bool findCallees(Node *node, void *context) {
    Batch *batch = context;
    if (node->op == OP_CLOSURE)
        AnyNode(node->func->body, findCallees, batch);
    if (node->op != OP_CALL || node->x->op != OP_FUNC)
        return false;
    Job *callee = GetEntry(&batch->jobsByFunc, node->x->func);
    if (callee && (callee->callers.count == 0 || LAST(callee->callers) != batch->current)) {
        APPEND(batch->current->callees, callee);
        APPEND(callee->callers, batch->current);
    }
    return false;
}

static void rankCalleesFirst(Batch *batch, Job *job) {
    if (job->isSeen)
        return;
    job->isSeen = true;
    batch->current = job;
    AnyNode(job->func->body, findCallees, batch);
    FOR_EACH (callee, job->callees)
        rankCalleesFirst(batch, callee);
    job->rank = batch->order.count;
    APPEND(batch->order, job);
}

// levelReaching returns the fewest dereferences of a cell's contents that reach a depth.
static uint8_t levelReaching(const Cell *cell, int depth) {
    uint8_t level = 0;
    while (level < LEVEL_COUNT && cell->reach[level] > depth)
        level++;
    return level;
}

static Leak leakOfCell(const Cell *cell) {
    Leak leak = {.heapLevel = levelReaching(cell, DEPTH_HEAP)};
    memcpy(leak.results, cell->results, sizeof leak.results);
    return leak;
}

// To its callers, anything outside a returned literal is as good as the heap.
static uint8_t resultArgumentLevel(const Graph *graph) {
    int lowest = graph->returnedArgumentLevel;
    FOR_EACH (literal, graph->returnedLiterals) {
        FOR_EACH (param, literal->params) {
            const Cell *cell = GetEntry(&graph->cellsByVar, param);
            int level = levelReaching(cell, cell->depth - 1);
            if (HasPointers(param->type) && level < lowest)
                lowest = level;
        }
    }
    return (uint8_t)lowest;
}

// analyze says whether the function's summary changed.
static bool analyze(Batch *batch, Job *job) {
    Graph *graph = job->func->leaks->graph = BuildGraph(batch->unit, job->func);
    SolveGraph(graph);
    uint8_t level = resultArgumentLevel(graph);
    bool hasChanged = level != job->func->leaks->resultArgumentLevel;
    job->func->leaks->resultArgumentLevel = level;
    FOR_EACH (param, job->func->params) {
        if (!HasPointers(param->type))
            continue;
        Leak leak = leakOfCell(GetEntry(&graph->cellsByVar, param));
        Leak *known = &job->func->leaks->params[paramAt];
        hasChanged = hasChanged || memcmp(&leak, known, sizeof leak) != 0;
        *known = leak;
    }
    return hasChanged;
}

static void analyzeUntilSettled(Batch *batch) {
    int rank = 0;
    while (rank < batch->order.count) {
        Job *job = batch->order.items[rank++];
        if (!job->isStale)
            continue;
        job->isStale = false;
        if (!analyze(batch, job))
            continue;
        FOR_EACH (caller, job->callers) {
            caller->isStale = true;
            if (caller->rank < rank)
                rank = caller->rank;
        }
    }
}

static void applyGraph(Graph *graph) {
    FOR_EACH (cell, graph->cells) {
        if (cell->var)
            cell->var->escapes = cell->escapes;
        else if (cell->node)
            cell->node->escapes = cell->escapes;
    }
    if (graph->unit->options->recordDecisions)
        RecordEscapes(graph);
}

void AnalyzeEscapes(Unit *unit, FuncList funcs) {
    Batch batch = {.unit = unit};
    LIST(Job *) jobs = {0};
    FOR_EACH (func, funcs) {
        if (!func->body || func->parent)
            continue;
        Job *job = NEW(Job);
        *job = (Job){.func = func, .isStale = true};
        SetEntry(&batch.jobsByFunc, func, job);
        APPEND(jobs, job);
        func->leaks = NewLeaks(func->params.count);
        if (func->linkage == LINK_EXPORTED)
            func->isInlinable = IsWorthInlining(func);
    }
    FOR_EACH (job, jobs)
        rankCalleesFirst(&batch, job);
    analyzeUntilSettled(&batch);
    FOR_EACH (job, jobs)
        applyGraph(job->func->leaks->graph);
}
