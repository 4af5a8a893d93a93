// Finding which of many constant strings a value equals, with about one comparison.
//
//     switch len(s) {
//     case 2:
//         switch s[0] {
//         case 'g': if s == "go" { chosen = 0 }
//         case 'i': if s == "if" { chosen = 1 }
//         ...
//
// The strings are split by length, and then by whichever byte tells the most of them apart.
#include "lower/translate.h"

#include <stdlib.h>

enum { MAX_COMPARED_IN_TURN = 2, BY_LENGTH = -1, BYTE_VALUES = 256 };

typedef struct {
    Builder *b;
    Var *tag, *chosen;
} Dispatch;

Node *BuildCase(Builder *b, NodeList values, Node *body) {
    Node *node = BuildNode(b, OP_CASE, NULL, NULL, NULL);
    node->list = values;
    node->body = body;
    return node;
}

// keyOf returns a string's byte at a position, or its length.
static int64_t keyOf(const StringCase *string, int64_t position) {
    Bytes text = ConstantBytes(string->value);
    return position == BY_LENGTH ? (int64_t)text.length : (unsigned char)text.bytes[position];
}

static int compareKeys(const void *first, const void *second, void *position) {
    const StringCase *a = first, *b = second;
    int64_t difference = keyOf(a, *(int64_t *)position) - keyOf(b, *(int64_t *)position);
    return difference ? (difference > 0) - (difference < 0) : a->clause - b->clause;
}

// findBestPosition takes distinct strings of one length.
static int64_t findBestPosition(StringCaseList strings) {
    int64_t best = 0, length = keyOf(&strings.items[0], BY_LENGTH);
    int bestCount = 0;
    for (int64_t position = 0; position < length; position++) {
        bool isSeen[BYTE_VALUES] = {false};
        int count = 0;
        FOR_EACH (string, strings) {
            count += !isSeen[keyOf(&string, position)];
            isSeen[keyOf(&string, position)] = true;
        }
        if (count > bestCount) {
            best = position;
            bestCount = count;
        }
    }
    return best;
}

static NodeList compareInTurn(const Dispatch *dispatch, StringCaseList strings) {
    Builder *b = dispatch->b;
    NodeList chain = {0};
    for (int i = strings.count - 1; i >= 0; i--) {
        StringCase string = strings.items[i];
        Node *text = BuildConst(b, string.value, dispatch->tag->type);
        Node *isEqual = BuildBinary(b, BuildVar(b, dispatch->tag), OPERATOR_EQUAL, text);
        Node *choose = BuildAssign(b, BuildVar(b, dispatch->chosen), BuildInt(b, string.clause));
        chain = NODES(BuildIf(b, isEqual, NODES(choose), chain));
    }
    return chain;
}

static NodeList splitAt(const Dispatch *dispatch, StringCaseList strings, int64_t position) {
    Builder *b = dispatch->b;
    qsort_r(strings.items, (size_t)strings.count, sizeof(StringCase), compareKeys, &position);
    Node *tag = BuildVar(b, dispatch->tag);
    Node *key = position == BY_LENGTH ? BuildLength(b, tag)
                                      : BuildIndex(b, tag, BuildInt(b, position), true);
    Node *node = BuildNode(b, OP_SWITCH, NULL, key, NULL);
    for (int start = 0, end = 0; start < strings.count; start = end) {
        int64_t value = keyOf(&strings.items[start], position);
        while (end < strings.count && keyOf(&strings.items[end], position) == value)
            end++;
        StringCaseList group = {strings.items + start, end - start, 0};
        NodeList body = group.count <= MAX_COMPARED_IN_TURN
                            ? compareInTurn(dispatch, group)
                            : splitAt(dispatch, group, findBestPosition(group));
        NodeList values = NODES(BuildConst(b, NewIntConstant(value), key->type));
        APPEND(node->list, BuildCase(b, values, BuildBlock(b, body)));
    }
    return NODES(node);
}

NodeList BuildStringDispatch(Builder *b, Var *tag, StringCaseList cases, Var *chosen) {
    return splitAt(&(Dispatch){b, tag, chosen}, cases, BY_LENGTH);
}
