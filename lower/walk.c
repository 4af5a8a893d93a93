// Walking, rewriting and copying trees.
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
