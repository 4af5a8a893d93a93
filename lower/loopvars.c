// Each iteration has its own copy of a loop's variables. Only a pointer or a closure can tell,
// so only then is a copy made.
//
//     for i := 0; i < n; i++ {            for iNext := 0; iNext < n; iNext++ {
//         use(&i)                  =>         i := iNext
//     }                                       use(&i)
//                                             iNext = i
//                                         }
//
// If the condition or post statement can tell too, they move into the body, after the copy.
// Before Go 1.22 all iterations share one variable, in range loops as well.
#include "lower/passes.h"

typedef struct {
    Node *loop;
    Table carriers; // for each copied variable, the one that carries it between iterations
    VarList copied;
} Copying;

static bool hasIdentity(const Var *var) {
    return var->isAddressed || var->isCaptured;
}

static bool exposesCopy(Node *node, void *context) {
    const Copying *copying = context;
    Var *root = node->op == OP_ADDR ? RootVariable(node->x) : NULL;
    return node->op == OP_CLOSURE || (root && GetEntry(&copying->carriers, root));
}

static Node *useCarrier(Builder *b, Node *node) {
    const Copying *copying = b->context;
    bool namesVariable = node->op == OP_VAR || node->op == OP_DECLARE;
    Var *carrier = namesVariable ? GetEntry(&copying->carriers, node->var) : NULL;
    if (carrier)
        node->var = carrier;
    return node;
}

static void copyBack(Builder *b, NodeList *statements) {
    const Copying *copying = b->context;
    FOR_EACH (var, copying->copied)
        APPEND(*statements,
               BuildAssign(b, BuildVar(b, GetEntry(&copying->carriers, var)), BuildVar(b, var)));
}

static Node *copyBeforeContinue(Builder *b, Node *node) {
    const Copying *copying = b->context;
    if (node->op != OP_CONTINUE || node->target != copying->loop)
        return node;
    NodeList statements = {0};
    copyBack(b, &statements);
    APPEND(statements, node);
    return BuildBlock(b, statements);
}

// moveHeader moves the post statement and the condition to the top of the body.
static void moveHeader(Builder *b, Node *loop, NodeList *before, NodeList *body) {
    if (loop->post) {
        Var *isFirst = BuildTemp(b, before, "isFirst", BuildBool(b, true));
        Node *start = BuildAssign(b, BuildVar(b, isFirst), BuildBool(b, false));
        APPEND(*body, BuildIf(b, BuildVar(b, isFirst), NODES(start), NODES(loop->post)));
    }
    if (loop->loopCondition)
        APPEND(*body, BuildBreakUnless(b, loop->loopCondition, loop));
    loop->post = loop->loopCondition = NULL;
}

// copyVariables takes the block of a loop's init statement and the loop itself.
static void copyVariables(Builder *b, Node *block, Copying *copying) {
    Node *loop = copying->loop;
    block->list.count--;
    RewriteTree(b, block, useCarrier);
    NodeList body = {0};
    FOR_EACH (var, copying->copied)
        APPEND(body, BuildDeclare(b, var, BuildVar(b, GetEntry(&copying->carriers, var))));
    Node *header = BuildBlock(b, NODES(loop->loopCondition, loop->post));
    if (AnyNode(header, exposesCopy, copying))
        moveHeader(b, loop, &block->list, &body);
    else
        RewriteTree(b, header, useCarrier);
    APPEND(body, RewriteTree(b, loop->body, copyBeforeContinue));
    copyBack(b, &body);
    loop->body = BuildBlock(b, body);
    APPEND(block->list, loop);
}

static void lowerFor(const Builder *outer, Node *block, Node *loop) {
    Copying copying = {.loop = loop};
    Builder b = *outer;
    b.context = &copying;
    FOR_EACH (name, loop->list) {
        Var *var = name->var;
        if (b.func->sharesLoopVariables || !hasIdentity(var) || var->isCapturedByValue)
            continue;
        APPEND(copying.copied, var);
        SetEntry(&copying.carriers, var, NewTemp(&b, Format("%sNext", var->name), var->type));
    }
    loop->list = (NodeList){0};
    if (copying.copied.count)
        copyVariables(&b, block, &copying);
}

static Node *shareRangeVariables(Builder *b, Node *loop) {
    NodeList before = {0}, body = {0};
    NodeList declarations = NODES(loop->y, loop->z);
    FOR_EACH (declaration, declarations) {
        Var *var = declaration->var;
        if (!hasIdentity(var))
            continue;
        declaration->var = NewTemp(b, Format("%sNext", var->name), var->type);
        APPEND(before, BuildDeclare(b, var, NULL));
        APPEND(body, BuildAssign(b, BuildVar(b, var), BuildVar(b, declaration->var)));
    }
    if (before.count == 0)
        return loop;
    APPEND(body, loop->body);
    loop->body = BuildBlock(b, body);
    APPEND(before, loop);
    return BuildBlock(b, before);
}

static Node *lowerLoop(Builder *b, Node *node) {
    if (node->op == OP_RANGE && b->func->sharesLoopVariables)
        return shareRangeVariables(b, node);
    if (node->op == OP_BLOCK && node->list.count && LAST(node->list)->op == OP_FOR)
        lowerFor(b, node, LAST(node->list));
    return node;
}

void LowerLoopVariables(Unit *unit, Func *func) {
    if (!func->parent)
        NoteVariableUses(func);
    RewriteFunc(unit, func, lowerLoop, NULL);
}
