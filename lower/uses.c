// Which variables are addressed, reassigned or captured. See NoteVariableUses in passes.h.
//
// One walk covers a function and its literals. A declaration precedes every use in that walk,
// so it can reset what an earlier run found.
#include "lower/passes.h"

enum { MAX_COPIED_CAPTURE_SIZE = 128 };

// What the walk of an outermost function has found so far.
typedef struct {
    Table mixed; // the variables that may hold something other than var->literal
    VarList captured;
} Findings;

typedef struct Frame {
    Func *func;
    Table captured; // the set of func->captures
    struct Frame *outer;
    Findings *findings;
} Frame;

static Var *rootLocal(const Node *place) {
    Var *var = RootVariable(place);
    return var && IsLocal(var) ? var : NULL;
}

// noteValue takes NULL for a value that is not known.
static void noteValue(Frame *frame, Var *var, const Node *value) {
    if (KindOf(var->type) != TYPE_FUNC || (value && value->op == OP_ZERO))
        return;
    Table *mixed = &frame->findings->mixed;
    if (value && value->op == OP_CLOSURE && !var->literal && !GetEntry(mixed, var)) {
        var->literal = value->func;
        return;
    }
    var->literal = NULL;
    SetEntry(mixed, var, var);
}

static void noteDeclaration(Frame *frame, Var *var) {
    var->owner = frame->func;
    var->isAddressed = var->isCaptured = var->isCapturedByValue = false;
    var->isReassigned = var->kind == VAR_RESULT;
    var->literal = NULL;
}

static void noteMention(Frame *frame, Var *var) {
    for (; IsLocal(var) && frame->func != var->owner; frame = frame->outer) {
        if (GetEntry(&frame->captured, var))
            return;
        if (!frame->outer)
            ReportBug("%s is used outside its function", var->name);
        if (!var->isCaptured)
            APPEND(frame->findings->captured, var);
        var->isCaptured = true;
        SetEntry(&frame->captured, var, var);
        APPEND(frame->func->captures, var);
    }
}

static void noteStore(Frame *frame, const Node *target, const Node *value) {
    Var *var = target->op == OP_DECLARE ? target->var : rootLocal(target);
    if (!var)
        return;
    var->isReassigned |= target->op != OP_DECLARE;
    noteValue(frame, var, value);
}

static void noteAddress(Frame *frame, const Node *place) {
    Var *var = rootLocal(place);
    if (!var)
        return;
    var->isAddressed = true;
    noteValue(frame, var, NULL);
}

static void walkFunc(Func *func, Frame *outer, Findings *findings, NodeList arguments);

// walkLiteral takes the arguments of a literal that is called on the spot.
static void walkLiteral(Frame *frame, Func *literal, NodeList arguments) {
    literal->parent = frame->func;
    walkFunc(literal, frame, frame->findings, arguments);
}

static void walkNode(Frame *frame, Node *node) {
    FOR_EACH_CHILD (child, node) {
        if (node->op == OP_CALL && child == &node->x && node->x->op == OP_CLOSURE)
            walkLiteral(frame, node->x->func, node->list);
        else
            walkNode(frame, *child);
        bool isBound = node->op == OP_ASSIGN_MANY || (node->op == OP_RANGE && *child != node->body);
        if (isBound && *child != node->x)
            noteStore(frame, *child, NULL);
    }
    switch (node->op) {
    case OP_VAR:
        noteMention(frame, node->var);
        break;
    case OP_DECLARE:
        noteDeclaration(frame, node->var);
        if (node->x)
            noteValue(frame, node->var, node->x);
        break;
    case OP_ASSIGN:
    case OP_UPDATE:
        noteStore(frame, node->x, node->y);
        break;
    case OP_ADDR:
        noteAddress(frame, node->x);
        break;
    case OP_CLOSURE:
        walkLiteral(frame, node->func, (NodeList){0});
        break;
    default:
        break;
    }
}

static void walkFunc(Func *func, Frame *outer, Findings *findings, NodeList arguments) {
    Frame frame = {.func = func, .outer = outer, .findings = findings};
    func->captures = (VarList){0};
    FOR_EACH (param, func->params) {
        noteDeclaration(&frame, param);
        noteValue(&frame, param, arguments.count ? arguments.items[paramAt] : NULL);
    }
    FOR_EACH (result, func->results) {
        noteDeclaration(&frame, result);
        noteValue(&frame, result, NULL);
    }
    walkNode(&frame, func->body);
}

void NoteVariableUses(Func *func) {
    Findings findings = {0};
    walkFunc(func, NULL, &findings, (NodeList){0});
    FOR_EACH (var, findings.captured) {
        bool isFixed = !var->isAddressed && !var->isReassigned;
        var->isCapturedByValue = isFixed && SizeOf(var->type) <= MAX_COPIED_CAPTURE_SIZE;
    }
}
