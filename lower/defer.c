// go, defer and recover.
//
//     defer unlock(m)         var frame deferFrame; var record deferRecord
//     ...                     deferenter(&frame)
//     return x                if checkpoint(&frame) { goto exit }
//                             arg := m
//                             deferproc(&frame, &record, func() { unlock(arg) })
//                        =>   ...
//                             result = x; goto exit
//                         exit:
//                             if frame.latest == &record { deferpop(&frame); record.call() }
//                             deferreturn(&frame)
//                             return
//
// The checkpoint is where a recovered panic resumes. It is there only if a call may recover.
//
// A defer that runs at most once has its record on the stack, and the exit calls it directly.
// Others take their records from the heap, and deferreturn calls them.
//
// recover works in the function that a panic calls, which asks canrecover on entry. A wrapper
// passes that right on to its callee.
#include "lower/operands.h"

// Fields of the runtime's structures.
enum { FRAME_LATEST = 1, RECORD_CALL = 1, ITAB_METHODS = 3 };

typedef struct {
    Node *statement;
    bool mayRepeat;
    Var *record;  // on the stack, unless it may repeat
    Func *called; // the function that the record holds
} Deferral;

typedef struct {
    LIST(Deferral) deferrals; // in source order
    Table labels;             // for each one passed, how many deferrals came before it
    int loopDepth;
    Var *frame, *canRecover;
    Node *exit;
    bool mayBeRecovered;
} Deferring;

// ---- The right to recover

static bool mayRecover(Unit *unit, const Node *callee) {
    if (callee->op != OP_FUNC && callee->op != OP_CLOSURE)
        return true;
    Func *func = callee->func;
    if (func->linkage == LINK_EXTERNAL && !func->cName)
        LoadSummary(unit, func);
    return func->recovers || func->isWrapper;
}

static Node *buildMethodCode(Builder *b, const Node *method) {
    Type *itab = NewPointer(RuntimeType(b->unit, "itab"));
    Node *tab = BuildConvert(b, BuildPart(b, CloneNode(method->x), PART_TAB), itab);
    Node *first = BuildAddr(b, BuildField(b, BuildDeref(b, tab, false), ITAB_METHODS));
    Type *table = NewArray(BasicType(TYPE_UNSAFE_POINTER), method->index + 1);
    Node *methods = BuildDeref(b, BuildConvert(b, first, NewPointer(table)), true);
    return BuildIndex(b, methods, BuildInt(b, method->index), true);
}

static Node *buildCalleeCode(Builder *b, const Node *callee) {
    if (callee->op == OP_FUNC || callee->op == OP_CLOSURE)
        return BuildCode(b, callee->func);
    if (callee->op == OP_METHOD)
        return buildMethodCode(b, callee);
    Type *context = NewPointer(BasicType(TYPE_UNSAFE_POINTER));
    return BuildDeref(b, BuildConvert(b, CloneNode(callee), context), false);
}

static bool findCall(Node *node, void *found) {
    if (node->op != OP_CALL || (node->x->op == OP_FUNC && node->x->func->cName))
        return false;
    *(Node **)found = node;
    return true;
}

// forwardRecover puts forwardrecover before the statement that makes a wrapper's call.
static void forwardRecover(Builder *b) {
    FOR_EACH_SLOT (statement, b->func->body->list) {
        Node *call;
        if (!AnyNode(*statement, findCall, (void *)&call) || !mayRecover(b->unit, call->x))
            continue;
        NodeList codes = NODES(BuildCode(b, b->func), buildCalleeCode(b, call->x));
        *statement =
            BuildBlock(b, NODES(BuildRuntimeStatement(b, "forwardrecover", codes), *statement));
    }
}

static Node *buildCanRecover(Builder *b, Func *func) {
    return BuildRuntimeCall(b, "canrecover", NODES(BuildCode(b, func)));
}

// ---- Thunks

static Node *postponedCall(const Node *statement) {
    return statement->op == OP_EVAL && statement->x->op == OP_CALL ? statement->x : NULL;
}

static bool takesNothing(const Node *call) {
    Type *signature = Underlying(call->x->type);
    return signature->func.params.count == 0 && signature->func.results.count == 0;
}

// `defer recover()` acts for the function that deferred it, unless a panic is running it.
static void guardRecover(Builder *b, Node *call, Func *thunk) {
    if (call->x->op != OP_FUNC || !call->x->func->cName ||
        strcmp(call->x->func->cName, "Recover") != 0)
        return;
    Node **right = &call->list.items[0];
    *right = BuildBinary(b, BuildNot(b, buildCanRecover(b, thunk)), OPERATOR_AND_AND, *right);
}

// buildThunk returns a func() that runs a go or defer statement's call.
static Node *buildThunk(Builder *b, const Node *postponed) {
    Node *call = postponedCall(postponed->x);
    if (call && takesNothing(call) && (call->x->op == OP_FUNC || call->x->op == OP_CLOSURE))
        return call->x;
    Type *type = NewSignature((ObjectList){0}, (ObjectList){0}, false);
    const char *kind = postponed->op == OP_GO ? "gowrap" : "deferwrap";
    Func *thunk = NewFuncLiteral(b->unit, b->func, kind, type, (Span){b->pos, b->pos});
    thunk->isWrapper = true;
    thunk->body = BuildBlock(b, NODES(postponed->x));
    if (call)
        guardRecover(b, call, thunk);
    return BuildClosure(b, thunk);
}

static Node *lowerGo(Builder *b, const Node *node) {
    const Node *call = postponedCall(node->x);
    bool isFuncValue = call && takesNothing(call) && call->x->op != OP_METHOD;
    return BuildRuntimeStatement(b, "newproc", NODES(isFuncValue ? call->x : buildThunk(b, node)));
}

// ---- Deferred calls

static void findDeferrals(Deferring *deferring, Node *node) {
    if (node->op == OP_DEFER)
        APPEND(deferring->deferrals, ((Deferral){node, .mayRepeat = deferring->loopDepth > 0}));
    if (node->op == OP_LABEL) {
        int *before = NEW(int);
        *before = deferring->deferrals.count;
        SetEntry(&deferring->labels, node, before);
    }
    const int *repeatsFrom =
        node->op == OP_GOTO ? GetEntry(&deferring->labels, node->target) : NULL;
    for (int i = repeatsFrom ? *repeatsFrom : INT32_MAX; i < deferring->deferrals.count; i++)
        deferring->deferrals.items[i].mayRepeat = true;
    bool isLoop = node->op == OP_FOR || node->op == OP_RANGE;
    deferring->loopDepth += isLoop;
    FOR_EACH_CHILD (child, node)
        if (!(*child)->type)
            findDeferrals(deferring, *child);
    deferring->loopDepth -= isLoop;
}

static Node *addressOf(Builder *b, Var *var) {
    return BuildAddr(b, BuildVar(b, var));
}

static Node *callWithFrame(Builder *b, const char *name) {
    const Deferring *deferring = b->context;
    return BuildRuntimeCall(b, name, NODES(addressOf(b, deferring->frame)));
}

static void lowerDeferral(Builder *b, Deferral *deferral) {
    Deferring *deferring = b->context;
    Node *statement = deferral->statement;
    b->pos = statement->pos;
    const Node *call = postponedCall(statement->x);
    deferring->mayBeRecovered |= call && mayRecover(b->unit, call->x);
    Node *thunk = buildThunk(b, statement);
    deferral->called = thunk->func;
    Type *type = RuntimeType(b->unit, "deferRecord");
    if (!deferral->mayRepeat)
        deferral->record = NewTemp(b, "record", type);
    Node *record =
        deferral->record ? addressOf(b, deferral->record) : BuildNew(b, BuildZero(b, type));
    *statement = *BuildRuntimeStatement(b, "deferproc",
                                        NODES(addressOf(b, deferring->frame), record, thunk));
}

static Node *buildDirectCall(Builder *b, const Deferral *deferral) {
    const Deferring *deferring = b->context;
    Node *call = BuildCall(b, BuildFunc(b, deferral->called), (NodeList){0});
    if (deferral->called->parent)
        call->y = BuildField(b, BuildVar(b, deferral->record), RECORD_CALL);
    Node *latest = BuildField(b, BuildVar(b, deferring->frame), FRAME_LATEST);
    Node *isNext = BuildBinary(b, latest, OPERATOR_EQUAL, addressOf(b, deferral->record));
    return BuildIf(b, isNext, NODES(BuildEval(b, callWithFrame(b, "deferpop")), BuildEval(b, call)),
                   (NodeList){0});
}

static void addEntry(Builder *b, NodeList *body) {
    const Deferring *deferring = b->context;
    APPEND(*body, BuildDeclare(b, deferring->frame, NULL));
    FOR_EACH (deferral, deferring->deferrals)
        if (deferral.record)
            APPEND(*body, BuildDeclare(b, deferral.record, NULL));
    APPEND(*body, BuildEval(b, callWithFrame(b, "deferenter")));
    if (!deferring->mayBeRecovered)
        return;
    Node *resume = BuildBranch(b, OP_GOTO, deferring->exit);
    APPEND(*body, BuildIf(b, callWithFrame(b, "checkpoint"), NODES(resume), (NodeList){0}));
    FOR_EACH (result, b->func->results)
        result->isPinned = true;
}

static void addExit(Builder *b, NodeList *body) {
    const Deferring *deferring = b->context;
    APPEND(*body, deferring->exit);
    for (int i = deferring->deferrals.count - 1; i >= 0; i--)
        if (deferring->deferrals.items[i].record)
            APPEND(*body, buildDirectCall(b, &deferring->deferrals.items[i]));
    APPEND(*body, BuildEval(b, callWithFrame(b, "deferreturn")));
    APPEND(*body, BuildReturn(b, (NodeList){0}));
}

static Node *lowerNode(Builder *b, Node *node) {
    const Deferring *deferring = b->context;
    if (node->op == OP_RECOVER)
        return BuildRuntimeCall(b, "gorecover", NODES(BuildVar(b, deferring->canRecover)));
    if (node->op == OP_GO)
        return lowerGo(b, node);
    if (node->op == OP_RETURN && deferring->exit)
        return BuildBlock(
            b, NODES(BuildStoreResults(b, node), BuildBranch(b, OP_GOTO, deferring->exit)));
    return node;
}

static void addDeferFrame(Builder *b, NodeList *body) {
    Deferring *deferring = b->context;
    Func *func = b->func;
    deferring->frame = NewTemp(b, "frame", RuntimeType(b->unit, "deferFrame"));
    FOR_EACH_SLOT (deferral, deferring->deferrals)
        lowerDeferral(b, deferral);
    b->pos = func->span.start;
    addEntry(b, body);
    APPEND(*body, func->body);
    b->pos = deferring->exit->pos = func->span.end - 1;
    addExit(b, body);
}

void LowerDefer(Unit *unit, Func *func) {
    Deferring deferring = {0};
    Builder b = {.unit = unit, .func = func, .pos = func->span.start, .context = &deferring};
    if (func->isWrapper) {
        forwardRecover(&b);
        return;
    }
    NodeList body = {0};
    if (func->recovers)
        deferring.canRecover = BuildTemp(&b, &body, "canRecover", buildCanRecover(&b, func));
    findDeferrals(&deferring, func->body);
    if (deferring.deferrals.count)
        deferring.exit = BuildLabel(&b, "exit");
    RewriteFunc(unit, func, lowerNode, &deferring);
    if (deferring.exit)
        addDeferFrame(&b, &body);
    else
        APPEND(body, func->body);
    if (body.count > 1)
        func->body = BuildBlock(&b, body);
}
