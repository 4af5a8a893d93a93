// Which loops get their first iteration emitted apart.
//
// In `for j := range n { d[i][j] += g.rows[k][j] }` the rows do not change, but LLVM may not load
// them ahead of the loop: each load is behind a check that could fail first. Once an iteration has
// run, those loads and checks are plainly redundant. What is left are checks of j against fixed
// lengths, which LLVM removes by splitting the range, and then the loop can be vectorised.
#include "codegen/emit.h"

enum { MAX_PEELED_NODES = 500, MAX_CALLEE_NODES = 60 };

typedef struct {
    int budget;
    bool loadsHeader;
} Survey;

static bool isInHeap(const Node *place) {
    while (place->op == OP_FIELD)
        place = place->x;
    return place->op == OP_DEREF || place->op == OP_INDEX ||
           (place->op == OP_VAR && place->var->kind == VAR_GLOBAL);
}

static bool spoilsPeeling(Node *node, void *context);

// A call leaves headers alone only if it is to a small function that will be inlined.
static bool callSpoilsPeeling(const Node *call, Survey *survey) {
    if (NeverReturns(call))
        return false;
    Func *callee = call->x->op == OP_FUNC ? call->x->func : NULL;
    if (!callee || !callee->body || callee->isNoInline || survey->budget <= MAX_CALLEE_NODES)
        return true;
    Survey inner = {.budget = MAX_CALLEE_NODES};
    bool spoils = AnyNode(callee->body, spoilsPeeling, &inner);
    survey->loadsHeader |= inner.loadsHeader;
    survey->budget -= MAX_CALLEE_NODES - inner.budget;
    return spoils;
}

static bool spoilsPeeling(Node *node, void *context) {
    Survey *survey = context;
    if (--survey->budget < 0 || node->op == OP_FOR || node->op == OP_LABEL)
        return true;
    if (node->op == OP_CALL)
        return callSpoilsPeeling(node, survey);
    if (node->op == OP_ASSIGN && isInHeap(node->x) && PointerBytes(node->x->type) > 0)
        return true;
    if (node->type && isInHeap(node))
        survey->loadsHeader |= KindOf(node->type) == TYPE_SLICE || IsString(node->type);
    return false;
}

bool IsWorthPeeling(Node *loop) {
    Survey survey = {.budget = MAX_PEELED_NODES};
    return loop->post && !AnyNode(loop->body, spoilsPeeling, &survey) &&
           !AnyNode(loop->post, spoilsPeeling, &survey) && survey.loadsHeader;
}
