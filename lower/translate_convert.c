// Conversions and comparisons, told apart by the concrete types involved.
//
//     [4]byte(s)          =>    *(*[4]byte)(s)
//     err == errno        =>    err.tab == itab(Errno, error) && err.(Errno) == errno
#include "lower/translate.h"

static bool isUntypedNil(const Node *node) {
    return node->type->kind == TYPE_UNTYPED_NIL;
}

static Type *naturalType(const Constant *value) {
    static const TypeKind kinds[] = {
        [CONSTANT_BOOL] = TYPE_BOOL,
        [CONSTANT_STRING] = TYPE_STRING,
        [CONSTANT_INT] = TYPE_INT,
        [CONSTANT_FLOAT] = TYPE_FLOAT64,
        [CONSTANT_COMPLEX] = TYPE_COMPLEX128,
    };
    return BasicType(kinds[KindOfConstant(value)]);
}

// A constant that is converted to a type parameter may end up as a slice, or a rune as a string.
Node *BuildTypedConst(Builder *b, Constant *value, Type *type) {
    bool isConstantType = IsNumeric(type) || IsString(type) || IsBoolean(type);
    Constant *exact = isConstantType ? RepresentAs(value, Underlying(type)) : NULL;
    if (exact)
        return BuildConst(b, exact, type);
    return BuildConversion(b, BuildConst(b, value, naturalType(value)), type);
}

static Node *convertSlice(Builder *b, Node *slice, Type *type) {
    switch (KindOf(type)) {
    case TYPE_STRING:
        return BuildNode(b, OP_CONVERT_STRING, type, slice, NULL);
    case TYPE_POINTER:
        return BuildNode(b, OP_SLICE_TO_ARRAY, type, slice, NULL);
    case TYPE_ARRAY:
        return BuildDeref(b, BuildNode(b, OP_SLICE_TO_ARRAY, NewPointer(type), slice, NULL), true);
    default:
        return BuildConvert(b, slice, type);
    }
}

Node *BuildConversion(Builder *b, Node *value, Type *type) {
    Type *from = value->type;
    if (isUntypedNil(value))
        return BuildZero(b, type);
    if (Identical(from, type))
        return value;
    // An itab belongs to one interface type, even if another has the same methods.
    if (IsInterface(type) && !(IsEmptyInterface(from) && IsEmptyInterface(type)))
        return BuildNode(b, OP_TO_INTERFACE, type, value, NULL);
    if (KindOf(from) == TYPE_SLICE)
        return convertSlice(b, value, type);
    if (IsString(from) != IsString(type))
        return BuildNode(b, OP_CONVERT_STRING, type, value, NULL);
    if (value->op == OP_CLOSURE || (value->op == OP_CONST && KindOf(from) == KindOf(type))) {
        value->type = type;
        return value;
    }
    return BuildConvert(b, value, type);
}

Node *BuildAssertion(Builder *b, Node *interface, Type *subject, bool isProven) {
    Node *node = BuildNode(b, OP_ASSERT, subject, interface, NULL);
    node->subject = subject;
    node->isProven = isProven;
    return node;
}

Node *BuildTypeTest(Builder *b, Node *interface, Type *subject) {
    if (!Implements(subject, interface->type, NULL))
        return BuildBool(b, false); // only a type argument can bring this about
    Node *tab = BuildPart(b, interface, PART_TAB);
    return BuildBinary(b, tab, OPERATOR_EQUAL, BuildTab(b, interface->type, subject));
}

// compareMixed compares an interface with a concrete value, which it need not box.
static Node *compareMixed(Builder *b, Node *left, Operator op, Node *right) {
    NodeList setup = {0};
    NodeList operands = NODES(left, right);
    ShareValues(b, &setup, operands, false);
    bool isLeftInterface = IsInterface(left->type);
    Node *interface = operands.items[isLeftInterface ? 0 : 1];
    Node *concrete = operands.items[isLeftInterface ? 1 : 0];
    Node *held = BuildAssertion(b, CloneNode(interface), concrete->type, true);
    Node *equal = BuildBinary(b, BuildTypeTest(b, interface, concrete->type), OPERATOR_AND_AND,
                              BuildBinary(b, held, OPERATOR_EQUAL, concrete));
    return BuildSequence(b, setup, op == OPERATOR_EQUAL ? equal : BuildNot(b, equal));
}

Node *BuildComparison(Builder *b, Node *left, Operator op, Node *right) {
    if (isUntypedNil(left))
        return BuildBinary(b, right, op, BuildZero(b, right->type));
    if (isUntypedNil(right))
        return BuildBinary(b, left, op, BuildZero(b, left->type));
    if (IsInterface(left->type) != IsInterface(right->type))
        return compareMixed(b, left, op, right);
    if (left->op == OP_CONST && right->op == OP_CONST)
        return BuildBool(b, CompareConstants(left->value, op, right->value));
    if (Identical(left->type, right->type) || IsAssignable(right->type, left->type, NULL))
        right = BuildConversion(b, right, left->type);
    else
        left = BuildConversion(b, left, right->type);
    Node *node = BuildBinary(b, left, op, right);
    if (IsString(left->type) && op != OPERATOR_EQUAL && op != OPERATOR_NOT_EQUAL)
        node->op = OP_COMPARE_STRINGS;
    return node;
}
