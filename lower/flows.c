// Builds the escape graph of a function and the literals inside it, in one walk that hands each
// expression the sink that its value goes to.
#include "lower/escape.h"

enum { MAX_IMPLICIT = 64 << 10, MAX_SMALL_IMPLICIT = 16 << 10 };

typedef struct {
    Graph *graph;
    Func *func;
    int depth;
    Table seenLabels, loopLabels; // a label loops if a goto follows it
} Walk;

static const Sink DROP = {0};

static void flowValue(Walk *w, Sink sink, Node *node);
static void walkStatement(Walk *w, Node *node);
static void walkBody(Walk *w, Func *func);

// ---- Cells and sinks

static Sink heapSink(Walk *w, StepKind step, Node *at) {
    return (Sink){.cell = w->graph->heap, .step = step, .at = at};
}

static Sink dereferenced(Sink sink, int count) {
    sink.dereferences += count;
    return sink;
}

static const char *tooLarge(int64_t size, int limit) {
    if (size <= limit)
        return NULL;
    return Format("it takes %lld bytes, more than %d KiB", (long long)size, limit >> 10);
}

// cellOf makes a variable's cell, at the current depth, when the walk first meets it.
static Cell *cellOf(Walk *w, Var *var) {
    if (!IsLocal(var))
        return w->graph->heap;
    Cell *cell = GetEntry(&w->graph->cellsByVar, var);
    if (!cell) {
        cell = NewCell(w->graph, var->owner, w->depth);
        cell->var = var;
        if (var->kind == VAR_LOCAL)
            cell->heapReason = tooLarge(SizeOf(var->type), MAX_STACK_VARIABLE);
        SetEntry(&w->graph->cellsByVar, var, cell);
    }
    return cell;
}

// declare also takes a variable that a loop declares afresh, which is then as deep as the loop.
static Cell *declare(Walk *w, Var *var) {
    Cell *cell = cellOf(w, var);
    if (cell->depth < w->depth)
        cell->depth = w->depth;
    return cell;
}

static Sink variableSink(Cell *cell, Node *at) {
    return (Sink){.cell = cell, .step = STEP_ASSIGNED, .at = at};
}

// allocate sends the address of node's new memory to sink, and returns the sink for its contents.
static Sink allocate(Walk *w, Sink sink, Node *node, int64_t size) {
    Cell *cell = NewCell(w->graph, w->func, w->depth);
    cell->node = node;
    bool isSmall = w->graph->unit->options->smallFrames;
    cell->heapReason = tooLarge(size, isSmall ? MAX_SMALL_IMPLICIT : MAX_IMPLICIT);
    AddFlow(cell, dereferenced(sink, ADDRESS_OF));
    return (Sink){.cell = cell, .step = STEP_HELD, .at = node};
}

// branchOff returns a sink whose value goes on to sink, and to any other that the caller adds.
static Sink branchOff(Walk *w, Sink sink) {
    Cell *cell = NewCell(w->graph, w->func, w->depth);
    AddFlow(cell, sink);
    return (Sink){.cell = cell, .step = sink.step};
}

static void dropChildren(Walk *w, Node *node) {
    FOR_EACH_CHILD (child, node)
        flowValue(w, DROP, *child);
}

// ---- Pointers that pass through integers

// flowInteger follows the pointers that an expression of type uintptr is computed from.
static void flowInteger(Walk *w, Sink sink, Node *node) {
    if (node->op == OP_CONVERT && HasPointers(node->x->type)) {
        flowValue(w, sink, node->x);
    } else if (node->op == OP_CONVERT || node->op == OP_UNARY) {
        flowInteger(w, sink, node->x);
    } else if (node->op == OP_BINARY) {
        flowInteger(w, sink, node->x);
        flowInteger(w, IsShift(node->operator) ? DROP : sink, node->y);
    } else if (node->op == OP_SEQUENCE) {
        FOR_EACH (statement, node->list)
            walkStatement(w, statement);
        flowInteger(w, sink, node->x);
    } else if (node->op == OP_FIELD && node->x->op == OP_DEREF &&
               KindOf(node->type) == TYPE_UINTPTR) { // the Data of a reflect.SliceHeader
        flowValue(w, dereferenced(sink, 1), node->x->x);
    } else {
        flowValue(w, DROP, node);
    }
}

// ---- Function literals

static void flowCaptures(Walk *w, Sink closure, Func *literal) {
    closure.step = STEP_CAPTURED;
    FOR_EACH (var, literal->captures) {
        if (!var->isCapturedByValue)
            AddFlow(cellOf(w, var), dereferenced(closure, ADDRESS_OF));
        else if (HasPointers(var->type))
            AddFlow(cellOf(w, var), closure);
    }
}

static void flowClosure(Walk *w, Sink sink, Node *node) {
    Func *literal = node->func;
    flowCaptures(w, allocate(w, sink, node, 0), literal);
    Func *outer = w->func;
    int depth = w->depth++;
    walkBody(w, literal);
    w->func = outer;
    w->depth = depth;
}

// exposeLiteral notes that code out of sight may call a literal, and keep its results.
static void exposeLiteral(Walk *w, Func *literal, Node *at) {
    FOR_EACH (result, literal->results)
        if (HasPointers(result->type))
            AddFlow(cellOf(w, result), heapSink(w, STEP_RETURNED, at));
}

// argumentLevel returns the heapLevel of what is passed to a func value from another function.
static int argumentLevel(Walk *w, Node *callee) {
    switch (callee->op) {
    case OP_CONVERT:
        return argumentLevel(w, callee->x);
    case OP_VAR:
        return cellOf(w, callee->var)->argumentLevel;
    case OP_CALL:
        return callee->x->op == OP_FUNC ? ResultArgumentLevel(w->graph->unit, callee->x->func) : 0;
    default:
        return 0;
    }
}

// noteReturned takes NULL for a result that a return statement does not spell out.
static void noteReturned(Walk *w, Node *value) {
    Graph *graph = w->graph;
    if (value && value->op == OP_CLOSURE) {
        APPEND(graph->returnedLiterals, value->func);
        return;
    }
    int level = value ? argumentLevel(w, value) : 0;
    if (level < graph->returnedArgumentLevel)
        graph->returnedArgumentLevel = level;
}

// ---- Calls. results has a sink for each of the callee's.

// directLiteral evaluates a callee and returns it, if it is known to be a certain literal.
static Func *directLiteral(Walk *w, Node *callee) {
    if (callee->op == OP_CLOSURE) {
        flowClosure(w, DROP, callee);
        return callee->func;
    }
    return callee->op == OP_VAR ? cellOf(w, callee->var)->literal : NULL;
}

static void flowLiteralCall(Walk *w, const Sink *results, Node *call, Func *literal) {
    FOR_EACH (argument, call->list) {
        Cell *param = cellOf(w, literal->params.items[argumentAt]);
        flowValue(w, (Sink){.cell = param, .step = STEP_PASSED, .at = call}, argument);
    }
    FOR_EACH (result, literal->results)
        if (HasPointers(result->type))
            AddFlow(cellOf(w, result), results[resultAt]);
}

// argumentSink applies what a callee does with one parameter.
static Sink argumentSink(Walk *w, const Sink *results, Node *call, int argument) {
    Leak leak = LeakOf(w->graph->unit, call->x->func, argument);
    Sink toHeap = DROP;
    if (leak.heapLevel < LEVEL_COUNT)
        toHeap = dereferenced(heapSink(w, STEP_PASSED, call), leak.heapLevel);
    toHeap.argument = argument;
    if (!leak.results[LEVEL_COUNT - 1])
        return toHeap;

    Sink sink = branchOff(w, toHeap);
    unsigned done = 0;
    for (int level = 0; level < LEVEL_COUNT; level++) {
        for (int result = 0; result < MAX_TRACKED_RESULTS; result++) {
            if (!((leak.results[level] & ~done) >> result & 1) || !results[result].cell)
                continue;
            Sink back = branchOff(w, results[result]);
            back.step = STEP_PASSED_BACK;
            back.at = call;
            AddFlow(sink.cell, dereferenced(back, level));
        }
        done |= leak.results[level];
    }
    return sink;
}

// flowDeferral keeps a deferred call's record and closure for as long as the frame's list.
static void flowDeferral(Walk *w, Node *call) {
    Node *frame = call->list.items[0];
    Sink sink = heapSink(w, STEP_DEFERRED, call);
    if (frame->op == OP_ADDR && frame->x->op == OP_VAR && call->list.items[1]->op == OP_ADDR)
        sink.cell = cellOf(w, frame->x->var);
    FOR_EACH (argument, call->list)
        flowValue(w, argumentAt == 0 ? DROP : sink, argument);
}

static void flowStaticCall(Walk *w, const Sink *results, Node *call) {
    Func *callee = call->x->func;
    if (callee->cName && strcmp(callee->cName, "PushDefer") == 0) {
        flowDeferral(w, call);
        return;
    }
    // The library hands the kernel pointers as integers, which it does not keep past the call.
    bool keepsIntegers = !callee->object || !callee->object->package->isStandard;
    FOR_EACH (argument, call->list) {
        if (HasPointers(argument->type))
            flowValue(w, argumentSink(w, results, call, argumentAt), argument);
        else if (keepsIntegers && KindOf(argument->type) == TYPE_UINTPTR)
            flowInteger(w, heapSink(w, STEP_PASSED, call), argument);
        else
            flowValue(w, DROP, argument);
    }
}

static void flowCall(Walk *w, const Sink *results, Node *call) {
    if (call->x->op == OP_FUNC) {
        flowStaticCall(w, results, call);
        return;
    }
    Func *literal = directLiteral(w, call->x);
    if (literal) {
        flowLiteralCall(w, results, call, literal);
        return;
    }
    Sink unknown = heapSink(w, STEP_PASSED, call);
    if (call->x->op == OP_METHOD)
        flowValue(w, unknown, call->x->x);
    else
        flowValue(w, DROP, call->x);
    int level = argumentLevel(w, call->x);
    FOR_EACH (argument, call->list)
        flowValue(w, level < LEVEL_COUNT ? dereferenced(unknown, level) : DROP, argument);
}

static int resultCount(const Node *call) {
    return call->type && call->type->kind == TYPE_TUPLE ? call->type->tuple.count : 1;
}

static void flowCallValue(Walk *w, Sink sink, Node *call) {
    int count = resultCount(call);
    flowCall(w, count > 1 ? NEW_ARRAY(Sink, count) : &sink, call);
}

// ---- Expressions

static void flowVariable(Walk *w, Sink sink, Node *node) {
    if (!IsLocal(node->var))
        return;
    Cell *cell = cellOf(w, node->var);
    AddFlow(cell, sink);
    if (cell->literal)
        exposeLiteral(w, cell->literal, node);
}

static void flowIndex(Walk *w, Sink sink, Node *node) {
    bool isArray = KindOf(node->x->type) == TYPE_ARRAY;
    flowValue(w, isArray ? sink : dereferenced(sink, 1), node->x);
    flowValue(w, DROP, node->y);
}

static void flowLiteral(Walk *w, Sink sink, Node *literal) {
    Sink contents = sink;
    if (KindOf(literal->type) == TYPE_SLICE) {
        contents =
            allocate(w, sink, literal, SizeOf(NewArray(ElemOf(literal->type), literal->index)));
    } else if (KindOf(literal->type) == TYPE_MAP) {
        allocate(w, sink, literal, 0);
        contents = heapSink(w, STEP_HELD, literal);
    }
    FOR_EACH (element, literal->list)
        FOR_EACH_CHILD (operand, element)
            flowValue(w, contents, *operand);
}

static void flowMake(Walk *w, Sink sink, Node *make) {
    dropChildren(w, make);
    if (KindOf(make->type) == TYPE_MAP)
        allocate(w, sink, make, 0);
    if (KindOf(make->type) != TYPE_SLICE)
        return;
    int64_t capacity;
    if (IsIntConstant(make->y ? make->y : make->x, &capacity) && capacity >= 0)
        allocate(w, sink, make, SizeOf(NewArray(ElemOf(make->type), capacity)));
    else
        allocate(w, sink, make, 0).cell->heapReason = "its capacity is not a constant";
}

// elementsTo returns the sink for a slice whose elements are copied to memory out of sight.
static Sink elementsTo(Walk *w, StepKind step, Node *at, Type *slice) {
    return HasPointers(ElemOf(slice)) ? dereferenced(heapSink(w, step, at), 1) : DROP;
}

static void flowAppend(Walk *w, Sink sink, Node *node) {
    Sink elements = elementsTo(w, STEP_APPENDED, node, node->type);
    if (elements.cell) {
        sink = branchOff(w, sink);
        AddFlow(sink.cell, elements);
    }
    flowValue(w, sink, node->x);
    if (IsAppendOfMake(node))
        dropChildren(w, node->y);
    else if (node->y)
        flowValue(w, elements, node->y);
    FOR_EACH (value, node->list)
        flowValue(w, heapSink(w, STEP_APPENDED, node), value);
}

static void flowToInterface(Walk *w, Sink sink, Node *node) {
    Type *type = node->x->type;
    bool isDirect = IsInterface(type) || IsPointerShaped(type) || node->x->op == OP_CONST;
    flowValue(w, isDirect ? sink : allocate(w, sink, node, SizeOf(type)), node->x);
}

static void flowAssertion(Walk *w, Sink sink, Node *node) {
    bool isDirect = IsInterface(node->subject) || IsPointerShaped(node->subject);
    if (!HasPointers(node->subject))
        sink = DROP;
    flowValue(w, isDirect ? sink : dereferenced(sink, 1), node->x);
}

static void flowConversion(Walk *w, Sink sink, Node *node) {
    if (HasPointers(node->type) && !HasPointers(node->x->type))
        flowInteger(w, sink, node->x);
    else
        flowValue(w, sink, node->x);
}

// flowOperation takes the expressions that allocate or call, and says whether node is one.
static bool flowOperation(Walk *w, Sink sink, Node *node) {
    switch (node->op) {
    case OP_CALL:
        flowCallValue(w, sink, node);
        return true;
    case OP_CLOSURE:
        flowClosure(w, sink, node);
        exposeLiteral(w, node->func, node);
        return true;
    case OP_NEW:
        sink = allocate(w, sink, node, SizeOf(ElemOf(node->type)));
        if (node->x)
            flowValue(w, sink, node->x);
        return true;
    case OP_COMPOSITE:
        flowLiteral(w, sink, node);
        return true;
    case OP_MAKE:
        flowMake(w, sink, node);
        return true;
    case OP_APPEND:
        flowAppend(w, sink, node);
        return true;
    case OP_COPY:
        flowValue(w, DROP, node->x);
        flowValue(w, elementsTo(w, STEP_COPIED, node, node->x->type), node->y);
        return true;
    case OP_CONCAT: // it copies any operand that is on the stack
    case OP_CONVERT_STRING:
        allocate(w, sink, node, 0);
        dropChildren(w, node);
        return true;
    case OP_TO_INTERFACE:
        flowToInterface(w, sink, node);
        return true;
    default:
        return false;
    }
}

static void flowValue(Walk *w, Sink sink, Node *node) {
    bool isTuple = !node->type || node->type->kind == TYPE_TUPLE;
    if (sink.cell && sink.dereferences != ADDRESS_OF && !isTuple && !HasPointers(node->type))
        sink = DROP;
    if (flowOperation(w, sink, node))
        return;
    switch (node->op) {
    case OP_VAR:
        flowVariable(w, sink, node);
        break;
    case OP_ADDR:
        flowValue(w, dereferenced(sink, ADDRESS_OF), node->x);
        break;
    case OP_DEREF:
        flowValue(w, dereferenced(sink, 1), node->x);
        break;
    case OP_INDEX:
        flowIndex(w, sink, node);
        break;
    case OP_CONVERT:
        flowConversion(w, sink, node);
        break;
    case OP_ASSERT:
        flowAssertion(w, sink, node);
        break;
    case OP_SEQUENCE:
        FOR_EACH (statement, node->list)
            walkStatement(w, statement);
        flowValue(w, sink, node->x);
        break;
    case OP_PART:
        flowValue(w, IsInterface(node->x->type) && node->index == PART_TAB ? DROP : sink, node->x);
        break;
    case OP_FIELD:
    case OP_HEADER:
    case OP_MIN:
    case OP_MAX:
    case OP_SLICE:
    case OP_SLICE_TO_ARRAY:
    case OP_UNSAFE_SLICE:
        FOR_EACH_CHILD (operand, node)
            flowValue(w, sink, *operand);
        break;
    default: // what comes out of a map or channel is on the heap already
        dropChildren(w, node);
        break;
    }
}

// ---- Statements

// targetSink evaluates the operands of an assignment's target.
static Sink targetSink(Walk *w, Node *target) {
    if (target->op == OP_DECLARE)
        return variableSink(declare(w, target->var), target);
    if (target->op == OP_MAP_INDEX) {
        flowValue(w, DROP, target->x);
        flowValue(w, heapSink(w, STEP_STORED, target), target->y);
        return heapSink(w, STEP_STORED, target);
    }
    flowValue(w, DROP, target);
    Var *root = RootVariable(target);
    return root ? variableSink(cellOf(w, root), target) : heapSink(w, STEP_STORED, target);
}

// containerOf returns the pointer or slice through which a place is reached, or NULL.
static Node *containerOf(Node *place) {
    while (place->op == OP_FIELD || (place->op == OP_INDEX && KindOf(place->x->type) == TYPE_ARRAY))
        place = place->x;
    return place->op == OP_DEREF || place->op == OP_INDEX ? place->x : NULL;
}

// staysInside recognises b.f = b.g[i:j] and s[i] = s[j], which give the object nothing new.
static bool staysInside(Node *target, Node *value) {
    if (value->op == OP_SLICE && KindOf(value->x->type) != TYPE_POINTER)
        value = value->x;
    Node *container = containerOf(target);
    return container && container->op == OP_VAR && IsPrivate(container->var) &&
           SameExpression(container, containerOf(value));
}

static void walkAssignment(Walk *w, Node *node) {
    Sink sink = targetSink(w, node->x);
    if (sink.step == STEP_STORED && KindOf(node->y->type) == TYPE_UINTPTR)
        flowInteger(w, sink, node->y);
    else
        flowValue(w, staysInside(node->x, node->y) ? DROP : sink, node->y);
}

static void walkDeclaration(Walk *w, Node *node) {
    Sink sink = targetSink(w, node);
    if (!node->x)
        return;
    bool isFixed = !node->var->isReassigned && !node->var->isAddressed;
    if (isFixed && node->x->op == OP_CLOSURE) {
        flowClosure(w, sink, node->x);
        sink.cell->literal = node->x->func;
    } else {
        flowValue(w, sink, node->x);
        sink.cell->argumentLevel = isFixed ? argumentLevel(w, node->x) : 0;
    }
}

static void walkAssignMany(Walk *w, Node *node) {
    Sink *sinks = NEW_ARRAY(Sink, node->list.count);
    FOR_EACH (target, node->list)
        sinks[targetAt] = target ? targetSink(w, target) : DROP;
    if (node->x->op == OP_CALL)
        flowCall(w, sinks, node->x);
    else
        flowValue(w, sinks[0], node->x);
}

static void walkReturn(Walk *w, Node *node) {
    FOR_EACH (value, node->list) {
        Cell *result = cellOf(w, w->func->results.items[valueAt]);
        flowValue(w, (Sink){.cell = result, .step = STEP_RETURNED, .at = node}, value);
    }
    if (w->func == w->graph->root)
        noteReturned(w, node->list.count == 1 ? node->list.items[0] : NULL);
}

static void walkChildren(Walk *w, Node *node) {
    FOR_EACH_CHILD (child, node)
        walkStatement(w, *child);
}

static void walkRange(Walk *w, Node *loop) {
    w->depth++;
    if (loop->y)
        declare(w, loop->y->var);
    Sink value = loop->z ? targetSink(w, loop->z) : DROP;
    w->depth--;
    TypeKind kind = KindOf(loop->x->type);
    if (kind == TYPE_MAP || (loop->z && !HasPointers(loop->z->var->type)))
        value = DROP;
    flowValue(w, kind == TYPE_ARRAY ? value : dereferenced(value, 1), loop->x);
    w->depth++;
    walkStatement(w, loop->body);
    w->depth--;
}

static void walkStatement(Walk *w, Node *node) {
    switch (node->op) {
    case OP_DECLARE:
        walkDeclaration(w, node);
        break;
    case OP_ASSIGN:
    case OP_UPDATE:
        walkAssignment(w, node);
        break;
    case OP_ASSIGN_MANY:
        walkAssignMany(w, node);
        break;
    case OP_RETURN:
        walkReturn(w, node);
        break;
    case OP_FOR:
        w->depth++;
        walkChildren(w, node);
        w->depth--;
        break;
    case OP_RANGE:
        walkRange(w, node);
        break;
    case OP_LABEL: // the loop that it opens is taken to last for the rest of the function
        w->depth += GetEntry(&w->loopLabels, node) != NULL;
        break;
    case OP_SEND:
        flowValue(w, DROP, node->x);
        flowValue(w, heapSink(w, STEP_SENT, node), node->y);
        break;
    case OP_PANIC:
        flowValue(w, heapSink(w, STEP_PANICKED, node), node->x);
        break;
    default:
        if (node->type || node->op == OP_CALL)
            flowValue(w, DROP, node);
        else
            walkChildren(w, node);
        break;
    }
}

static bool findLoopLabels(Node *node, void *context) {
    Walk *w = context;
    if (node->op == OP_LABEL)
        SetEntry(&w->seenLabels, node, node);
    else if (node->op == OP_GOTO && GetEntry(&w->seenLabels, node->target))
        SetEntry(&w->loopLabels, node->target, node);
    return false;
}

static void walkBody(Walk *w, Func *func) {
    w->func = func;
    FOR_EACH (param, func->params)
        cellOf(w, param);
    FOR_EACH (result, func->results) {
        Cell *cell = cellOf(w, result);
        bool isOutermost = func == w->graph->root;
        bool isTracked = resultAt < MAX_TRACKED_RESULTS;
        for (int level = 0; level < LEVEL_COUNT; level++) {
            cell->reach[level] = isOutermost && !isTracked ? DEPTH_HEAP : w->depth - 1;
            cell->results[level] = isOutermost && isTracked ? 1U << resultAt : 0;
        }
    }
    AnyNode(func->body, findLoopLabels, w);
    walkStatement(w, func->body);
}

Graph *BuildGraph(Unit *unit, Func *root) {
    Graph *graph = NEW(Graph);
    *graph = (Graph){.unit = unit, .root = root, .returnedArgumentLevel = LEVEL_COUNT};
    graph->heap = NewCell(graph, root, DEPTH_HEAP);
    walkBody(&(Walk){.graph = graph, .depth = DEPTH_BODY}, root);
    return graph;
}
