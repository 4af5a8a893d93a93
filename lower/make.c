// Making a slice.
//
//     make([]T, n, 8)    =>   var arr [8]T; arr[:n]           if it does not escape
//     make([]T, n, c)    =>   []T{runtime.makeslice(T, n, c), n, c}
//
// The escape pass has marked every make whose capacity is not constant, or is too large.
#include "lower/operands.h"

static Node *lowerOnStack(Builder *b, Node *make, int64_t capacity) {
    NodeList statements = {0};
    Node *length = KeepValue(b, &statements, "n", BuildAsInt(b, make->x));
    int64_t constant;
    if (!IsIntConstant(length, &constant) || constant < 0 || constant > capacity) {
        Node *isTooLong = BuildAbove(b, CloneNode(length), OPERATOR_GREATER, BuildInt(b, capacity));
        APPEND(statements, BuildGuard(b, isTooLong, "panicMakeSlice",
                                      NODES(CloneNode(length), BuildInt(b, capacity))));
    }
    Node *array = BuildScratch(b, &statements, "arr", NewArray(ElemOf(make->type), capacity), NULL);
    return BuildSequence(b, statements, BuildWholeSlice(b, make->type, array, length));
}

static Node *lowerOnHeap(Builder *b, Node *make) {
    NodeList statements = {0};
    Type *elem = ElemOf(make->type);
    Node *length = KeepValue(b, &statements, "n", BuildAsInt(b, make->x));
    Node *capacity =
        make->y ? KeepValue(b, &statements, "c", BuildAsInt(b, make->y)) : CloneNode(length);
    Node *array = BuildRuntimeCall(
        b, "makeslice",
        NODES(BuildTypeDescriptor(b, elem), CloneNode(length), CloneNode(capacity)));
    array = BuildConvert(b, array, NewPointer(elem));
    return BuildSequence(b, statements, BuildHeader(b, make->type, array, length, capacity));
}

static Node *lower(Builder *b, Node *node) {
    if (IsAppendOfMake(node)) {
        node->x = RewriteNode(b, node->x, lower);
        RewriteChildren(b, node->y, lower);
        return node;
    }
    RewriteChildren(b, node, lower);
    if (node->op != OP_MAKE || KindOf(node->type) != TYPE_SLICE)
        return node;
    int64_t capacity;
    if (!node->escapes && IsIntConstant(node->y ? node->y : node->x, &capacity))
        return lowerOnStack(b, node, capacity);
    return lowerOnHeap(b, node);
}

void LowerMake(Unit *unit, Func *func) {
    RewriteTopDown(unit, func, lower, NULL);
}
