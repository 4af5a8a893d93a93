// Concatenation, ordering and conversion of strings.
//
//     a + b + c           var parts [3]string; parts[0] = a; parts[1] = b; parts[2] = c
//                    =>   runtime.concatstrings(nil, parts[:])
//     a < b               runtime.cmpstring(a, b) < 0
//     []byte(s)           var buf [32]byte; runtime.stringtoslicebyte(&buf, s)
//
// A result that does not escape is offered a small buffer on the stack. A conversion copies
// nothing if its result is used up before the bytes can change.
#include "lower/operands.h"

enum { BUFFER_LENGTH = 32, MAX_RUNE_BYTES = 4 };

static Node *lower(Builder *b, Node *node);

// callWithBuffer replaces node by a call of a function that takes a buffer and one operand.
static Node *callWithBuffer(Builder *b, NodeList statements, Node *node, const char *name,
                            Type *bufferType, Node *operand) {
    Node *buffer = BuildNil(b);
    if (!node->escapes)
        buffer = TakeAddress(b, BuildScratch(b, &statements, "buf", bufferType, NULL));
    Node *call = BuildRuntimeCall(b, name, NODES(buffer, operand));
    return BuildSequence(b, statements, BuildConvert(b, call, node->type));
}

// alwaysCopies says whether a concatenation cannot return a variable operand as it is.
static bool alwaysCopies(const Node *concat) {
    FOR_EACH (part, concat->list)
        if (part->op == OP_CONST && ConstantBytes(part->value).length > 0)
            return true;
    return false;
}

static Node *lowerConcat(Builder *b, Node *concat) {
    if (alwaysCopies(concat) && !HasEffects(concat))
        FOR_EACH_SLOT (part, concat->list)
            *part = BorrowBytes(b, *part, "the concatenation copies its bytes anyway");
    RewriteChildren(b, concat, lower);

    NodeList statements = {0};
    Type *string = BasicType(TYPE_STRING);
    Node *parts = BuildScratch(b, &statements, "parts", NewArray(string, concat->list.count), NULL);
    FOR_EACH (part, concat->list) {
        Node *slot = BuildIndex(b, CloneNode(parts), BuildInt(b, partAt), true);
        APPEND(statements, BuildAssign(b, slot, BuildConvert(b, part, string)));
    }
    Node *slice = BuildWholeSlice(b, NewSlice(string), parts, BuildLength(b, parts));
    return callWithBuffer(b, statements, concat, "concatstrings",
                          NewArray(ByteType(), BUFFER_LENGTH), slice);
}

static bool isRuneSlice(Type *type) {
    return KindOf(type) == TYPE_SLICE && KindOf(ElemOf(type)) == TYPE_INT32;
}

static Node *lowerConversion(Builder *b, Node *node) {
    RecordDecision(b, DECISION_CONVERSION,
                   Format("%s is copied %s", FormatNode(node),
                          node->escapes ? "to the heap" : "to the stack if it is short"),
                   node->escapes ? "its result escapes" : "its result does not escape");
    RewriteChildren(b, node, lower);
    Type *from = node->x->type;
    Type *buffer = NewArray(ByteType(), BUFFER_LENGTH);
    const char *name;
    if (IsInteger(from)) {
        name = "intstring";
        buffer = NewArray(ByteType(), MAX_RUNE_BYTES);
    } else if (!IsString(from)) {
        name = isRuneSlice(from) ? "slicerunetostring" : "slicebytetostring";
    } else if (isRuneSlice(node->type)) {
        name = "stringtoslicerune";
        buffer = NewArray(RuneType(), BUFFER_LENGTH);
    } else {
        name = "stringtoslicebyte";
    }
    return callWithBuffer(b, (NodeList){0}, node, name, buffer, node->x);
}

static Node *lowerComparison(Builder *b, Node *node) {
    const char *reason = "it is only compared";
    if (node->x->op == OP_CONVERT_STRING && !HasEffects(node->y))
        node->x = BorrowBytes(b, node->x, reason);
    node->y = BorrowBytes(b, node->y, reason);
    RewriteChildren(b, node, lower);
    if (node->op == OP_BINARY)
        return node;
    Node *order = BuildRuntimeCall(b, "cmpstring", NODES(node->x, node->y));
    Node *result = BuildBinary(b, order, node->operator, BuildInt(b, 0));
    result->type = node->type;
    return result;
}

static Node *lowerLength(Builder *b, Node *node) {
    Node *value = node->x;
    if (value->op == OP_CONVERT_STRING && isRuneSlice(value->type)) {
        RecordDecision(b, DECISION_CONVERSION, Format("%s is not copied", FormatNode(value)),
                       "its runes are only counted");
        return BuildRuntimeCall(b, "countrunes", NODES(RewriteNode(b, value->x, lower)));
    }
    node->x = BorrowBytes(b, value, "only its length is used");
    return RewriteChildren(b, node, lower);
}

static Node *lower(Builder *b, Node *node) {
    switch (node->op) {
    case OP_CONCAT:
        return lowerConcat(b, node);
    case OP_CONVERT_STRING:
        return lowerConversion(b, node);
    case OP_COMPARE_STRINGS:
        return lowerComparison(b, node);
    case OP_BINARY:
        if (IsString(node->x->type))
            return lowerComparison(b, node);
        break;
    case OP_PART:
        if (node->index == PART_LENGTH)
            return lowerLength(b, node);
        break;
    default:
        break;
    }
    return RewriteChildren(b, node, lower);
}

void LowerStrings(Unit *unit, Func *func) {
    RewriteTopDown(unit, func, lower, NULL);
}
