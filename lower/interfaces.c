// Conversions to interfaces, and type assertions.
//
//     any(p)         any{*T, p}                          a pointer is held directly
//     any(1)    =>   any{int, &vstat}                    a constant is in static data
//     any(x)         v := x; any{T, &v}                  or runtime.convT(T, &v), if it escapes
//     i.(T)          if i.tab != T { runtime.panicAssert(...) }; *(*T)(i.data)
//
// The first word is a type for an empty interface and an itab for any other. Both are unique, so
// comparing that word tests the dynamic type.
#include "lower/static.h"

enum { ITAB_TYPE_FIELD = 1 };

static Node *lower(Builder *b, Node *node);

static Node *wordOf(Builder *b, const Node *value, Part part) {
    return BuildPart(b, CloneNode(value), part);
}

static bool isAggregate(Type *type) {
    return KindOf(type) == TYPE_STRUCT || KindOf(type) == TYPE_ARRAY;
}

// asWord gives one pointer word another type, through memory if it is wrapped in an aggregate.
static Node *asWord(Builder *b, Node *value, Type *type) {
    if (!isAggregate(value->type) && !isAggregate(type))
        return BuildConvert(b, value, type);
    NodeList statements = {0};
    Node *word = BuildScratch(b, &statements, "word", value->type, value);
    return BuildSequence(b, statements, BuildLoad(b, TakeAddress(b, word), type));
}

// dynamicType returns the descriptor of what an interface value holds, or nil.
static Node *dynamicType(Builder *b, const Node *value) {
    Type *descriptor = NewPointer(RuntimeType(b->unit, "rtype"));
    if (IsEmptyInterface(value->type))
        return BuildConvert(b, wordOf(b, value, PART_TAB), descriptor);
    NodeList statements = {0};
    Node *type = BuildScratch(b, &statements, "typ", descriptor, NULL);
    Node *itab = BuildLoad(b, wordOf(b, value, PART_TAB), RuntimeType(b->unit, "itab"));
    Node *load = BuildAssign(b, CloneNode(type), BuildField(b, itab, ITAB_TYPE_FIELD));
    Node *isSet = BuildIsSet(b, wordOf(b, value, PART_TAB));
    APPEND(statements, BuildIf(b, isSet, NODES(load), (NodeList){0}));
    return BuildSequence(b, statements, type);
}

// tabFor returns the first word for another interface to hold the same value, or nil if it cannot.
static Node *tabFor(Builder *b, Type *interface, const Node *value) {
    if (Identical(interface, value->type))
        return wordOf(b, value, PART_TAB);
    Node *type = dynamicType(b, value);
    if (IsEmptyInterface(interface))
        return type;
    return BuildRuntimeCall(b, "getitab", NODES(BuildTypeDescriptor(b, interface), type));
}

static Node *boxValue(Builder *b, Node *conversion) {
    NodeList statements = {0};
    Type *type = conversion->x->type;
    Node *data = TakeAddress(b, BuildCopy(b, &statements, "boxed", conversion->x));
    if (conversion->escapes && SizeOf(type) <= MAX_STACK_VARIABLE)
        data = BuildRuntimeCall(b, "convT", NODES(BuildTypeDescriptor(b, type), data));
    return BuildSequence(b, statements, BuildInterface(b, conversion->type, type, data));
}

static Node *lowerConversion(Builder *b, Node *conversion) {
    RewriteChildren(b, conversion, lower);
    Node *value = conversion->x;
    if (IsInterface(value->type)) {
        NodeList statements = {0};
        value = KeepValue(b, &statements, "iface", value);
        Node *result = BuildHeader(b, conversion->type, tabFor(b, conversion->type, value),
                                   wordOf(b, value, PART_DATA), NULL);
        return BuildSequence(b, statements, result);
    }
    if (IsPointerShaped(value->type))
        return BuildInterface(b, conversion->type, value->type,
                              asWord(b, value, BasicType(TYPE_UNSAFE_POINTER)));
    if (IsStaticValue(value))
        return BuildStaticInterface(b, conversion->type, BuildStaticValue(b, value));
    return boxValue(b, conversion);
}

// A Test is an assertion taken apart.
typedef struct {
    Node *operand;
    Node *holds;  // whether the assertion does
    Node *result; // its value if so
} Test;

static Test testInterface(Builder *b, NodeList *statements, Node *operand, Type *subject) {
    Node *tab = BuildVar(b, BuildTemp(b, statements, "tab", tabFor(b, subject, operand)));
    Node *result = BuildHeader(b, subject, CloneNode(tab), wordOf(b, operand, PART_DATA), NULL);
    return (Test){operand, BuildIsSet(b, tab), result};
}

static Test testConcrete(Builder *b, Node *operand, Type *subject) {
    Node *data = wordOf(b, operand, PART_DATA);
    Node *result =
        IsPointerShaped(subject) ? asWord(b, data, subject) : BuildLoad(b, data, subject);
    // Only an instance of a generic function can ask for a type that cannot be there.
    if (!IsEmptyInterface(operand->type) && !Implements(subject, operand->type, NULL))
        return (Test){operand, BuildBool(b, false), result};
    Node *holds = BuildBinary(b, wordOf(b, operand, PART_TAB), OPERATOR_EQUAL,
                              BuildTab(b, operand->type, subject));
    return (Test){operand, holds, result};
}

static Test testAssertion(Builder *b, NodeList *statements, Node *assertion) {
    Node *operand = KeepValue(b, statements, "iface", RewriteNode(b, assertion->x, lower));
    return IsInterface(assertion->subject)
               ? testInterface(b, statements, operand, assertion->subject)
               : testConcrete(b, operand, assertion->subject);
}

static Node *buildFailure(Builder *b, Node *holds) {
    if (holds->op != OP_BINARY)
        return BuildNot(b, holds);
    holds->operator = holds->operator == OPERATOR_EQUAL ? OPERATOR_NOT_EQUAL : OPERATOR_EQUAL;
    return holds;
}

static Node *lowerAssertion(Builder *b, Node *assertion) {
    NodeList statements = {0};
    Test test = testAssertion(b, &statements, assertion);
    if (!assertion->isProven)
        APPEND(statements, BuildGuard(b, buildFailure(b, test.holds), "panicAssert",
                                      NODES(dynamicType(b, test.operand),
                                            BuildTypeDescriptor(b, assertion->subject),
                                            BuildTypeDescriptor(b, test.operand->type))));
    return BuildSequence(b, statements, test.result);
}

static Node *lowerCommaOk(Builder *b, Node *assignment) {
    NodeList statements = {0};
    Test test = testAssertion(b, &statements, assignment->x);
    BuildCommaOk(b, &statements, assignment->list, test.holds, test.result);
    return BuildBlock(b, statements);
}

static Node *lower(Builder *b, Node *node) {
    if (node->op == OP_TO_INTERFACE)
        return lowerConversion(b, node);
    if (node->op == OP_ASSERT)
        return lowerAssertion(b, node);
    if (node->op == OP_ASSIGN_MANY && node->x->op == OP_ASSERT)
        return lowerCommaOk(b, node);
    return RewriteChildren(b, node, lower);
}

void LowerInterfaces(Unit *unit, Func *func) {
    RewriteTopDown(unit, func, lower, NULL);
}
