// Bounds checks become explicit, and slicing becomes a new header.
//
//     s[i]              if uint(i) >= uint(len(s)) { runtime.panicIndex(i, len(s)) }
//                       s[i]
//     s[i:j]       =>   if uint(j) > uint(cap(s)) { runtime.panicSlice(...) }
//                       if uint(i) > uint(j) { runtime.panicSlice(...) }
//                       []T{&s[i], j - i, cap(s) - i}
//
// An assignment checks its target only after it has evaluated its value. Afterwards every index
// is a proven int.
#include "lower/operands.h"

// The values of runtime.sliceCheck.
typedef enum {
    SLICE_HIGH_LENGTH,
    SLICE_HIGH_CAPACITY,
    SLICE_LOW_HIGH,
    SLICE3_MAX_LENGTH,
    SLICE3_MAX_CAPACITY,
    SLICE3_HIGH_MAX,
    SLICE3_LOW_HIGH,
} SliceCheck;

static Node *lower(Builder *b, Node *node);

// isWideUnsigned says whether an index may be too large for an int.
static bool isWideUnsigned(const Node *index) {
    return IsUnsigned(index->type) && SizeOf(index->type) == SizeOf(BasicType(TYPE_INT));
}

// keepOperand evaluates an operand for several uses. If none that follows has effects, a variable
// in memory may be read again.
static Node *keepOperand(Builder *b, NodeList *statements, const char *hint, Node *operand,
                         bool isDisturbed) {
    operand = Unwrap(statements, RewriteNode(b, operand, lower));
    return isDisturbed ? KeepValue(b, statements, hint, operand)
                       : BuildReusable(b, statements, hint, operand);
}

static Node *checkIndex(Builder *b, Node *node) {
    Node *index = node->y;
    Node *length = BuildLength(b, node->x);
    Node *isOutside = BuildAbove(b, CloneNode(index), OPERATOR_GREATER_EQUAL, CloneNode(length));
    Node *check = BuildGuard(b, isOutside, isWideUnsigned(index) ? "panicIndexU" : "panicIndex",
                             NODES(CloneNode(index), CloneNode(length)));
    node->y = BuildAsInt(b, index);
    node->isProven = true;
    return check;
}

static Node *lowerIndex(Builder *b, Node *node) {
    if (node->isProven) {
        RewriteChildren(b, node, lower);
        node->y = BuildAsInt(b, node->y);
        return node;
    }
    NodeList statements = {0};
    bool isArray = KindOf(node->x->type) == TYPE_ARRAY;
    node->x = isArray ? RewriteNode(b, node->x, lower)
                      : keepOperand(b, &statements, "s", node->x, HasEffects(node->y));
    node->y = keepOperand(b, &statements, "i", node->y, false);
    APPEND(statements, checkIndex(b, node));
    if (!isArray)
        return BuildSequence(b, statements, node);
    node->y = BuildSequence(b, statements, node->y);
    return node;
}

// A Target is the place that an assignment stores to, taken apart.
typedef struct {
    NodeList operands; // what evaluates them
    NodeList checks;
    bool isDisturbed; // the statement has effects
} Target;

static bool needsCheck(const Node *place) {
    switch (place->op) {
    case OP_FIELD:
    case OP_PART:
    case OP_SEQUENCE:
        return needsCheck(place->x);
    case OP_INDEX:
        return !place->isProven || (KindOf(place->x->type) == TYPE_ARRAY && needsCheck(place->x));
    default:
        return false;
    }
}

static Node *splitTarget(Builder *b, Target *target, Node *place) {
    if (place->op == OP_SEQUENCE) {
        FOR_EACH (statement, place->list)
            APPEND(target->operands, RewriteNode(b, statement, lower));
        return splitTarget(b, target, place->x);
    }
    if (place->op == OP_VAR)
        return place;
    if (place->op == OP_DEREF || KindOf(place->x->type) == TYPE_SLICE) {
        bool isHeader = place->op == OP_PART;
        const char *hint = place->op == OP_DEREF ? "p" : "s";
        place->x = isHeader
                       ? splitTarget(b, target, place->x)
                       : keepOperand(b, &target->operands, hint, place->x, target->isDisturbed);
    } else {
        place->x = splitTarget(b, target, place->x);
    }
    if (place->op != OP_INDEX)
        return place;
    place->y = keepOperand(b, &target->operands, "i", place->y, target->isDisturbed);
    Builder here = *b;
    here.pos = place->pos;
    if (!place->isProven)
        APPEND(target->checks, checkIndex(&here, place));
    place->y = BuildAsInt(b, place->y);
    return place;
}

static bool mayFail(Node *node, void *context) {
    (void)context;
    switch (node->op) {
    case OP_CALL:
        return true;
    case OP_DEREF:
        return !node->isProven;
    case OP_BINARY:
        return MayPanic(node->operator, node->y);
    default:
        return false;
    }
}

static Node *lowerAssignment(Builder *b, Node *assignment) {
    Target target = {.isDisturbed = HasEffects(assignment->x) || HasEffects(assignment->y)};
    assignment->x = splitTarget(b, &target, assignment->x);
    NodeList statements = target.operands;
    Node *value = Unwrap(&statements, RewriteNode(b, assignment->y, lower));
    assignment->y = AnyNode(value, mayFail, NULL) ? KeepValue(b, &statements, "v", value) : value;
    FOR_EACH (check, target.checks)
        APPEND(statements, check);
    APPEND(statements, assignment);
    return BuildBlock(b, statements);
}

// checkOrder appends the check that low <= high, unless that is plain. high is known to be valid.
static void checkOrder(Builder *b, NodeList *statements, SliceCheck check, Node *low, Node *high) {
    int64_t first;
    int64_t last;
    if (IsIntConstant(low, &first) &&
        (first == 0 || (first > 0 && IsIntConstant(high, &last) && first <= last)))
        return;
    if (SameExpression(low, high))
        return;
    Node *isAbove = BuildAbove(b, CloneNode(low), OPERATOR_GREATER, CloneNode(high));
    APPEND(*statements, BuildGuard(b, isAbove, isWideUnsigned(low) ? "panicSliceU" : "panicSlice",
                                   NODES(BuildInt(b, check), CloneNode(low), CloneNode(high))));
}

static void checkSlice(Builder *b, NodeList *statements, Node *node, Node *length, Node *capacity) {
    bool isSlice = KindOf(node->x->type) == TYPE_SLICE;
    if (node->w) {
        checkOrder(b, statements, isSlice ? SLICE3_MAX_CAPACITY : SLICE3_MAX_LENGTH, node->w,
                   capacity);
        checkOrder(b, statements, SLICE3_HIGH_MAX, node->z, node->w);
    } else if (node->z && !SameExpression(node->z, length)) {
        checkOrder(b, statements, isSlice ? SLICE_HIGH_CAPACITY : SLICE_HIGH_LENGTH, node->z,
                   capacity);
    }
    if (node->y)
        checkOrder(b, statements, node->w ? SLICE3_LOW_HIGH : SLICE_LOW_HIGH, node->y,
                   node->z ? node->z : length);
}

static Node *distance(Builder *b, const Node *low, const Node *high) {
    int64_t from;
    int64_t to;
    Node *end = BuildAsInt(b, CloneNode(high));
    if (IsIntConstant(low, &from) && from == 0)
        return end;
    if (IsIntConstant(low, &from) && IsIntConstant(high, &to) && from >= 0 && to >= 0)
        return BuildInt(b, to - from);
    return BuildBinary(b, end, OPERATOR_SUB, CloneNode(low));
}

static Node *firstElement(Builder *b, Node *base, const Node *low) {
    int64_t from;
    if (KindOf(base->type) != TYPE_ARRAY && IsIntConstant(low, &from) && from == 0)
        return BuildPart(b, base, PART_POINTER);
    return BuildAddr(b, BuildIndex(b, base, CloneNode(low), true));
}

// arrayAt returns the array that a kept pointer points at.
static Node *arrayAt(Builder *b, Node *pointer) {
    return pointer->op == OP_ADDR ? pointer->x : BuildDeref(b, pointer, false);
}

static Node *lowerSlice(Builder *b, Node *node) {
    NodeList statements = {0};
    bool isDisturbed = HasEffects(node->y) || HasEffects(node->z) || HasEffects(node->w);
    bool isArray = KindOf(node->x->type) == TYPE_POINTER;
    node->x = keepOperand(b, &statements, "s", node->x, isDisturbed || isArray);
    const char *hints[] = {NULL, "low", "high", "limit"};
    for (int i = 1; i < MAX_OPERANDS; i++)
        if (node->operands[i])
            node->operands[i] =
                keepOperand(b, &statements, hints[i], node->operands[i], isDisturbed);

    Node *base = isArray ? arrayAt(b, node->x) : node->x;
    Node *length = BuildLength(b, base);
    Node *capacity = KindOf(base->type) == TYPE_SLICE ? BuildPart(b, base, PART_CAPACITY) : length;
    if (!node->isProven)
        checkSlice(b, &statements, node, length, capacity);

    Node *low = node->y ? BuildAsInt(b, node->y) : BuildInt(b, 0);
    Node *header = BuildHeader(b, node->type, firstElement(b, CloneNode(base), low),
                               distance(b, low, node->z ? node->z : length), NULL);
    if (!IsString(node->type))
        header->z = distance(b, low, node->w ? node->w : capacity);
    return BuildSequence(b, statements, header);
}

static Node *lowerSliceToArray(Builder *b, Node *node) {
    NodeList statements = {0};
    Node *slice = keepOperand(b, &statements, "s", node->x, false);
    int64_t needed = Underlying(ElemOf(node->type))->array.length;
    Node *length = BuildLength(b, CloneNode(slice));
    Node *isShort = BuildBinary(b, CloneNode(length), OPERATOR_LESS, BuildInt(b, needed));
    if (needed > 0)
        APPEND(statements,
               BuildGuard(b, isShort, "panicSliceConvert", NODES(BuildInt(b, needed), length)));
    Node *pointer = BuildConvert(b, BuildPart(b, slice, PART_POINTER), node->type);
    return BuildSequence(b, statements, pointer);
}

static Node *lowerUnsafeSlice(Builder *b, Node *node) {
    NodeList statements = {0};
    bool isString = IsString(node->type);
    Type *elem = isString ? ByteType() : ElemOf(node->type);
    Node *pointer = keepOperand(b, &statements, "p", node->x, HasEffects(node->y));
    Node *length = keepOperand(b, &statements, "n", BuildAsInt(b, node->y), false);
    NodeList arguments = NODES(isString ? NULL : BuildTypeDescriptor(b, elem), CloneNode(pointer),
                               CloneNode(length));
    APPEND(statements,
           BuildEval(b, BuildRuntimeCall(b, isString ? "unsafestring" : "unsafeslice", arguments)));
    Node *header = BuildHeader(b, node->type, BuildConvert(b, pointer, NewPointer(elem)), length,
                               isString ? NULL : CloneNode(length));
    return BuildSequence(b, statements, header);
}

static Node *lower(Builder *b, Node *node) {
    switch (node->op) {
    case OP_INDEX:
        return lowerIndex(b, node);
    case OP_SLICE:
        return lowerSlice(b, node);
    case OP_SLICE_TO_ARRAY:
        return lowerSliceToArray(b, node);
    case OP_UNSAFE_SLICE:
        return lowerUnsafeSlice(b, node);
    case OP_ASSIGN:
    case OP_UPDATE:
        return needsCheck(node->x) ? lowerAssignment(b, node) : RewriteChildren(b, node, lower);
    default:
        return RewriteChildren(b, node, lower);
    }
}

void LowerBounds(Unit *unit, Func *func) {
    RewriteTopDown(unit, func, lower, NULL);
}
