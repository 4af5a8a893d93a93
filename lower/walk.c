// Walking, rewriting, copying and comparing trees.
#include "lower/build.h"

Node *RewriteTree(Builder *b, Node *node, Rewriter *rewrite) {
    FOR_EACH_CHILD (child, node)
        *child = RewriteTree(b, *child, rewrite);
    b->pos = node->pos;
    return rewrite(b, node);
}

void RewriteFunc(Unit *unit, Func *func, Rewriter *rewrite, void *context) {
    Builder b = {.unit = unit, .func = func, .pos = func->span.start, .context = context};
    if (func->body)
        func->body = RewriteTree(&b, func->body, rewrite);
}

bool AnyNode(Node *node, bool (*test)(Node *node, void *context), void *context) {
    if (test(node, context))
        return true;
    FOR_EACH_CHILD (child, node)
        if (AnyNode(*child, test, context))
            return true;
    return false;
}

Node *CloneNode(const Node *node) {
    Node *clone = NEW(Node);
    *clone = *node;
    clone->list = (NodeList){0};
    FOR_EACH (item, node->list)
        APPEND(clone->list, item);
    FOR_EACH_CHILD (child, clone)
        *child = CloneNode(*child);
    return clone;
}

static bool samePayload(const Node *a, const Node *b) {
    switch (a->op) {
    case OP_CONST:
        return CompareConstants(a->value, OPERATOR_EQUAL, b->value);
    case OP_VAR:
        return a->var == b->var;
    case OP_FIELD:
    case OP_PART:
        return a->index == b->index;
    case OP_UNARY:
    case OP_BINARY:
        return a->operator == b->operator;
    case OP_ZERO:
    case OP_INDEX:
    case OP_DEREF:
    case OP_ADDR:
    case OP_CONVERT:
    case OP_MAP_INDEX:
        return true;
    default:
        return false; // it may give another value each time
    }
}

bool SameExpression(const Node *a, const Node *b) {
    if (!a || !b)
        return a == b;
    return a->op == b->op && a->type && b->type && Identical(a->type, b->type) &&
           samePayload(a, b) && SameExpression(a->x, b->x) && SameExpression(a->y, b->y);
}

bool IsPlace(const Node *node) {
    switch (node->op) {
    case OP_VAR:
    case OP_DEREF:
        return true;
    case OP_INDEX:
        if (KindOf(node->x->type) == TYPE_ARRAY)
            return IsPlace(node->x);
        return KindOf(node->x->type) == TYPE_SLICE;
    case OP_FIELD:
    case OP_PART:
    case OP_SEQUENCE:
        return IsPlace(node->x);
    default:
        return false;
    }
}

bool IsIntConstant(const Node *node, int64_t *value) {
    if (!node->type || !IsInteger(node->type))
        return false;
    if (node->op == OP_ZERO) {
        *value = 0;
        return true;
    }
    return node->op == OP_CONST && ConstantToInt64(node->value, value);
}
