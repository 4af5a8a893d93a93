// Puts a solved escape graph into words: where each variable and allocation lives, and for an
// escape the chain of steps that takes its address too far.
#include "lower/escape.h"

enum { MAX_STEPS = 24, MAX_QUOTED = 48 };

static const char *quote(const Node *node) {
    if (node->op == OP_DECLARE)
        return node->var->name;
    const char *text = FormatNode(node);
    int length = (int)strcspn(text, "\n");
    if (length <= MAX_QUOTED)
        return Format("%.*s", length, text);
    for (length = MAX_QUOTED; (text[length] & 0xC0) == 0x80;) // not within a character
        length--;
    return Format("%.*s...", length, text);
}

static const char *describeAllocation(const Node *node) {
    switch (node->op) {
    case OP_CLOSURE:
        return "the function literal";
    case OP_NEW:
        if (node->x && node->x->op == OP_COMPOSITE)
            return Format("&%s{...}", FormatType(node->x->type));
        return Format("new(%s)", FormatType(ElemOf(node->type)));
    case OP_COMPOSITE:
        if (node->isImplicit)
            return Format("the %s of the arguments", FormatType(node->type));
        return Format("the %s of %s{...}", KindOf(node->type) == TYPE_MAP ? "header" : "array",
                      FormatType(node->type));
    case OP_TO_INTERFACE:
        return Format("the copy of %s made for %s", quote(node->x), FormatType(node->type));
    case OP_MAKE:
        return KindOf(node->type) == TYPE_MAP ? Format("the header of %s", quote(node))
                                              : quote(node);
    default:
        return Format("the result of %s", quote(node));
    }
}

static const char *describeCallee(const Node *call) {
    return call->x->op == OP_CLOSURE ? "the function literal" : quote(call->x);
}

static bool isUsersVariable(const Cell *cell) {
    return cell->var && cell->var->object && cell->var->name;
}

static bool calls(const Node *call, const char *cName) {
    return call->x->op == OP_FUNC && call->x->func->cName &&
           strcmp(call->x->func->cName, cName) == 0;
}

// describeStep returns NULL for a step that only the compiler's own temporaries take.
static const char *describeStep(Sink sink, bool isFollowed) {
    Node *at = sink.at;
    if (!at)
        return NULL;
    switch (sink.step) {
    case STEP_ASSIGNED:
        if (sink.cell->depth == DEPTH_HEAP)
            return Format("assigned to the package-level %s", quote(at));
        if (isUsersVariable(sink.cell))
            return Format("assigned to %s", quote(at));
        return sink.cell->var->kind == VAR_RESULT ? "returned" : NULL;
    case STEP_STORED:
        return Format("stored in %s", quote(at));
    case STEP_RETURNED:
        return sink.cell->var ? "returned" : "handed to an unknown caller";
    case STEP_PASSED:
        if (calls(at, "StartGoroutine"))
            return "handed to a new goroutine";
        if (calls(at, "Select"))
            return "sent in a select statement";
        if (sink.cell->var || isFollowed)
            return Format("passed to %s", describeCallee(at));
        return Format("passed to %s, which may keep it", describeCallee(at));
    case STEP_PASSED_BACK:
        return Format("passed to %s, which returns it", describeCallee(at));
    case STEP_CAPTURED:
        return "captured by a function literal";
    case STEP_HELD:
        if (at->op == OP_TO_INTERFACE)
            return Format("converted to %s", FormatType(at->type));
        if (at->op == OP_NEW)
            return Format("put in %s", describeAllocation(at));
        return at->isImplicit ? NULL : Format("put in %s{...}", FormatType(at->type));
    case STEP_APPENDED:
        return "appended to a slice";
    case STEP_COPIED:
        return "copied to another slice";
    case STEP_SENT:
        return "sent on a channel";
    case STEP_PANICKED:
        return "passed to panic";
    case STEP_DEFERRED:
        return "deferred in a loop";
    }
    return NULL;
}

// describeEnd says why the last holder of a chain keeps what it holds for too long.
static const char *describeEnd(const Cell *holder, StepKind step) {
    if (holder->heapReason)
        return Format(", which is on the heap because %s", holder->heapReason);
    if (!holder->var || step == STEP_RETURNED || step == STEP_DEFERRED)
        return "";
    if (holder->var->kind == VAR_RESULT)
        return isUsersVariable(holder) ? ", which is a result" : "";
    return ", which outlives the iteration or call that made it";
}

// causeOf returns what takes a cell's contents furthest; it has no flow if nothing does.
static Cause causeOf(const Cell *cell, int level) {
    return cell->causes[level].flow ? cell->causes[level] : (Cause){cell->escapeFlow, 0};
}

// causeInCallee continues a chain inside a function of the same file that it has not yet entered.
static Cause causeInCallee(Sink sink, Table *entered) {
    if (sink.step != STEP_PASSED || !sink.at || sink.at->x->op != OP_FUNC)
        return (Cause){0};
    Func *callee = sink.at->x->func;
    Graph *graph = callee->leaks ? callee->leaks->graph : NULL;
    if (!graph || callee->isWrapper || GetEntry(entered, callee) ||
        SourceAt(callee->span.start) != SourceAt(sink.at->pos))
        return (Cause){0};
    SetEntry(entered, callee, callee);
    int level = callee->leaks->params[sink.argument].heapLevel;
    if (level == LEVEL_COUNT || !HasPointers(sink.at->list.items[sink.argument]->type))
        return (Cause){0};
    return causeOf(GetEntry(&graph->cellsByVar, callee->params.items[sink.argument]), level);
}

static const char *describeChain(const Cell *cell) {
    Text text = {0};
    AddString(&text, cell->var ? "its address is" : "it is");
    const char *previous = NULL;
    Table entered = {0};
    Cause cause = {cell->escapeFlow, 0};
    for (int steps = 0; steps < MAX_STEPS; steps++) {
        Sink sink = cause.flow->sink;
        Cause inside = causeInCallee(sink, &entered);
        const char *step = describeStep(sink, inside.flow != NULL);
        if (step) {
            step = Format("%s (line %d)", step, Locate(sink.at->pos).line);
            if (!previous || strcmp(step, previous) != 0)
                AddFormat(&text, "%s%s", previous ? ", then " : " ", step);
            previous = step;
        }
        cause = inside.flow ? inside : causeOf(sink.cell, cause.level);
        if (!cause.flow || cause.flow->sink.cell == sink.cell)
            return Format("%s%s", TextString(&text), describeEnd(sink.cell, sink.step));
    }
    return Format("%s, and so on", TextString(&text));
}

// isWorthTelling leaves out variables that could never have escaped, and choices that another
// pass explains.
static bool isWorthTelling(const Cell *cell) {
    if (cell->var)
        return isUsersVariable(cell) && (cell->escapes || cell->var->isAddressed ||
                                         (cell->var->isCaptured && !cell->var->isCapturedByValue));
    if (!cell->node)
        return false;
    if (cell->escapeFlow && cell->escapeFlow->sink.step == STEP_DEFERRED &&
        cell->node->op == OP_NEW)
        return false; // the runtime's record of the call
    if (cell->node->op == OP_CLOSURE)
        return cell->node->func->captures.count > 0;
    return cell->escapes || (cell->node->op != OP_CONVERT_STRING && !cell->node->isImplicit);
}

static void recordCell(Graph *graph, Cell *cell) {
    Builder b = {.unit = graph->unit, .func = cell->func};
    b.pos = cell->var ? cell->var->pos : cell->node->pos;
    const char *subject = cell->var ? cell->var->name : describeAllocation(cell->node);
    bool isMake = cell->node && cell->node->op == OP_MAKE;
    DecisionKind kind = isMake ? DECISION_MAKE : DECISION_ESCAPE;
    if (cell->escapes)
        RecordDecision(&b, kind, Format("%s is on the heap", subject),
                       cell->heapReason ? cell->heapReason : describeChain(cell));
    else
        RecordDecision(&b, kind, Format("%s is on the stack", subject),
                       isMake && KindOf(cell->node->type) == TYPE_SLICE
                           ? "its capacity is a small constant, and it does not escape"
                           : "it does not escape");
}

void RecordEscapes(Graph *graph) {
    FOR_EACH (cell, graph->cells)
        if (isWorthTelling(cell))
            recordCell(graph, cell);
}
