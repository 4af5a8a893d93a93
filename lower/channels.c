// Channel operations and panic become calls of the runtime, which takes elements by address.
//
//     c <- x          =>    sent := x; chansend(c, &sent)
//     v, ok := <-c    =>    var received T; wasSent := chanrecv(c, &received)
//                           v := received; ok := wasSent
#include "lower/operands.h"

static bool isChannel(const Node *node) {
    return KindOf(node->type) == TYPE_CHAN;
}

static Node *lowerSend(Builder *b, const Node *send) {
    NodeList statements = {0};
    Node *channel = BuildReusable(b, &statements, "channel", send->x);
    Var *sent = BuildTemp(b, &statements, "sent", send->y);
    APPEND(statements,
           BuildRuntimeStatement(b, "chansend", NODES(channel, TakeAddress(b, BuildVar(b, sent)))));
    return BuildBlock(b, statements);
}

// buildReceive returns the call that receives into a new variable, which statements declare.
static Node *buildReceive(Builder *b, Node *channel, NodeList *statements, Var **received) {
    *received = NewTemp(b, "received", ElemOf(channel->type));
    APPEND(*statements, BuildDeclare(b, *received, NULL));
    return BuildRuntimeCall(b, "chanrecv", NODES(channel, TakeAddress(b, BuildVar(b, *received))));
}

static Node *lowerReceive(Builder *b, const Node *receive) {
    NodeList statements = {0};
    Var *received;
    APPEND(statements, BuildEval(b, buildReceive(b, receive->x, &statements, &received)));
    return BuildSequence(b, statements, BuildVar(b, received));
}

static Node *buildStore(Builder *b, Node *target, Var *value) {
    if (!target)
        return NULL;
    if (target->op == OP_DECLARE)
        return BuildDeclare(b, target->var, BuildVar(b, value));
    return BuildAssign(b, target, BuildVar(b, value));
}

static Node *lowerReceiveOk(Builder *b, const Node *assignment) {
    NodeList statements = {0};
    Var *received;
    Var *wasSent = BuildTemp(b, &statements, "wasSent",
                             buildReceive(b, assignment->x->x, &statements, &received));
    Node *const *targets = assignment->list.items;
    APPEND(statements, BuildBlock(b, NODES(buildStore(b, targets[0], received),
                                           buildStore(b, targets[1], wasSent))));
    return BuildBlock(b, statements);
}

static Node *lowerMake(Builder *b, const Node *make) {
    Node *elem = BuildTypeDescriptor(b, ElemOf(make->type));
    return BuildConvert(
        b, BuildRuntimeCall(b, "makechan", NODES(elem, make->x ? make->x : BuildInt(b, 0))),
        make->type);
}

static Node *lowerNode(Builder *b, Node *node) {
    switch (node->op) {
    case OP_SEND:
        return lowerSend(b, node);
    case OP_RECEIVE:
        return node->type->kind == TYPE_TUPLE ? node : lowerReceive(b, node);
    case OP_ASSIGN_MANY:
        return node->x->op == OP_RECEIVE ? lowerReceiveOk(b, node) : node;
    case OP_MAKE:
        return isChannel(node) ? lowerMake(b, node) : node;
    case OP_LEN:
        return isChannel(node->x) ? BuildRuntimeCall(b, "chanlen", NODES(node->x)) : node;
    case OP_CAP:
        return BuildRuntimeCall(b, "chancap", NODES(node->x));
    case OP_PANIC:
        return BuildRuntimeStatement(b, "gopanic", NODES(node->x));
    default:
        return node;
    }
}

void LowerChannels(Unit *unit, Func *func) {
    RewriteFunc(unit, func, lowerNode, NULL);
}
