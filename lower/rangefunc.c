// A loop over a function passes its body to that function.
//
//     for v := range seq {      state := rangeReady; next := 0
//         if a { break }        seq(func(v T) bool {
//         if b { return v }         before := state; state = rangeRunning
//     }                             if before != rangeReady { panicRangeState(before) }
//                          =>       if a { state = rangeDone; return false }
//                                   if b { result = v; next = 1; state = rangeDone; return false }
//                                   state = rangeReady; return true
//                               })
//                               if state == rangeRunning { panicRangeState(rangeMissingPanic) }
//                               state = rangeExhausted
//                               if next == 1 { return }
//
// Inner loops go first, so a branch out of several loops is handed on by each in turn.
#include "lower/operands.h"

// The runtime's rangeState.
typedef enum {
    RANGE_DONE,
    RANGE_READY,
    RANGE_RUNNING,
    RANGE_EXHAUSTED,
    RANGE_MISSING_PANIC,
} RangeState;

typedef struct {
    Node *loop;
    Func *body;
    Var *state, *next;
    Table inside;   // the set of labels, loops and switches within the body
    NodeList exits; // the distinct branches that leave it; next counts them from 1
} Yielding;

static Node *buildState(Builder *b, RangeState state) {
    return BuildConst(b, NewIntConstant(state), RuntimeType(b->unit, "rangeState"));
}

static Node *setState(Builder *b, RangeState state) {
    const Yielding *yielding = b->context;
    return BuildAssign(b, BuildVar(b, yielding->state), buildState(b, state));
}

static Node *checkState(Builder *b, Var *var, Operator fails, RangeState state, Node *reported) {
    Node *isWrong = BuildBinary(b, BuildVar(b, var), fails, buildState(b, state));
    return BuildGuard(b, isWrong, "panicRangeState", NODES(reported));
}

static Node *leaveBody(Builder *b, bool goesOn) {
    const Yielding *yielding = b->context;
    Node *answer = BuildConst(b, NewBoolConstant(goesOn), yielding->body->results.items[0]->type);
    return BuildBlock(
        b, NODES(setState(b, goesOn ? RANGE_READY : RANGE_DONE), BuildReturn(b, NODES(answer))));
}

static int numberExit(Yielding *yielding, Node *branch) {
    FOR_EACH (exit, yielding->exits)
        if (exit->op == branch->op && exit->target == branch->target)
            return exitAt + 1;
    APPEND(yielding->exits, branch);
    return yielding->exits.count;
}

static Node *leaveLoop(Builder *b, Node *branch) {
    Yielding *yielding = b->context;
    Node *note =
        BuildAssign(b, BuildVar(b, yielding->next), BuildInt(b, numberExit(yielding, branch)));
    return BuildBlock(b, NODES(note, leaveBody(b, false)));
}

static bool noteInside(Node *node, void *inside) {
    if (node->op == OP_LABEL || node->op == OP_FOR || node->op == OP_RANGE || node->op == OP_SWITCH)
        SetEntry(inside, node, node);
    return false;
}

static Node *rewriteBranch(Builder *b, Node *node) {
    const Yielding *yielding = b->context;
    if (node->op == OP_RETURN)
        return BuildBlock(
            b, NODES(BuildStoreResults(b, node), leaveLoop(b, BuildReturn(b, (NodeList){0}))));
    if (node->op != OP_BREAK && node->op != OP_CONTINUE && node->op != OP_GOTO)
        return node;
    if (node->target == yielding->loop)
        return leaveBody(b, node->op == OP_CONTINUE);
    return GetEntry(&yielding->inside, node->target) ? node : leaveLoop(b, node);
}

static Func *newBodyFunc(Builder *b, const Node *loop, Type *yield) {
    Func *body = NewFuncLiteral(b->unit, b->func, "range", yield, (Span){loop->pos, loop->pos});
    FOR_EACH (param, body->type->func.params) {
        const Node *declaration = paramAt == 0 ? loop->y : loop->z;
        APPEND(body->params, declaration ? declaration->var : NewTemp(b, NULL, param->type));
        LAST(body->params)->kind = VAR_PARAM;
    }
    APPEND(body->results, NewTemp(b, NULL, ResultType(body->type)));
    LAST(body->results)->kind = VAR_RESULT;
    return body;
}

static void fillBodyFunc(Builder *b) {
    Yielding *yielding = b->context;
    Node *loop = yielding->loop;
    AnyNode(loop->body, noteInside, &yielding->inside);
    Node *rewritten = RewriteTree(b, loop->body, rewriteBranch);
    b->pos = loop->pos;
    // The state changes before the check, so an iterator cannot swallow that panic unnoticed.
    NodeList body = {0};
    Var *before = BuildTemp(b, &body, "before", BuildVar(b, yielding->state));
    APPEND(body, setState(b, RANGE_RUNNING));
    APPEND(body, checkState(b, before, OPERATOR_NOT_EQUAL, RANGE_READY, BuildVar(b, before)));
    APPEND(body, rewritten);
    APPEND(body, leaveBody(b, true));
    yielding->body->body = BuildBlock(b, body);
}

static Node *lowerLoop(Builder *outer, Node *loop) {
    if (loop->op != OP_RANGE || KindOf(loop->x->type) != TYPE_FUNC)
        return loop;
    Type *yield = Underlying(loop->x->type)->func.params.items[0]->type;
    Yielding yielding = {.loop = loop, .body = newBodyFunc(outer, loop, yield)};
    Builder *b = &(Builder){outer->unit, outer->func, loop->pos, &yielding};
    NodeList statements = {0};
    yielding.state = BuildTemp(b, &statements, "state", buildState(b, RANGE_READY));
    yielding.next = NewTemp(b, "next", BasicType(TYPE_INT));
    fillBodyFunc(b);
    if (yielding.exits.count)
        APPEND(statements, BuildDeclare(b, yielding.next, NULL));
    Node *closure = BuildClosure(b, yielding.body);
    closure->type = yield;
    APPEND(statements, BuildEval(b, BuildCall(b, loop->x, NODES(closure))));
    APPEND(statements, checkState(b, yielding.state, OPERATOR_EQUAL, RANGE_RUNNING,
                                  buildState(b, RANGE_MISSING_PANIC)));
    APPEND(statements, setState(b, RANGE_EXHAUSTED));
    FOR_EACH (exit, yielding.exits) {
        Node *isTaken =
            BuildBinary(b, BuildVar(b, yielding.next), OPERATOR_EQUAL, BuildInt(b, exitAt + 1));
        APPEND(statements, BuildIf(b, isTaken, NODES(exit), (NodeList){0}));
    }
    return BuildBlock(b, statements);
}

void LowerRangeFunc(Unit *unit, Func *func) {
    RewriteFunc(unit, func, lowerLoop, NULL);
}
