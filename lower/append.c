// append, copy, and clear of a slice.
//
//     s = append(s, v)    =>    n := len(s) + 1
//                               if uint(n) > uint(cap(s)) {
//                                   array, c := runtime.growslice(s.ptr, n, cap(s), 1, T)
//                                   s.ptr = array; s.cap = c
//                               }
//                               s.len = n
//                               s[n-1] = v
//
// Any other append does the same to a copy of the header. Every operand is evaluated before the
// slice changes.
#include "lower/operands.h"
#include "lower/trace.h"

static Node *lower(Builder *b, Node *node);

static Node *partOf(Builder *b, const Node *slice, Part part) {
    return BuildPart(b, CloneNode(slice), part);
}

static Node *byteCount(Builder *b, Node *count, Type *elem) {
    int64_t size = SizeOf(elem);
    return size == 1 ? count : BuildBinary(b, count, OPERATOR_MUL, BuildInt(b, size));
}

static Node *buildMove(Builder *b, Node *to, const Node *source, Node *count, Type *elem) {
    NodeList arguments = NODES(to, partOf(b, source, PART_POINTER), byteCount(b, count, elem));
    return BuildEval(b, BuildRuntimeCall(b, "memmove", arguments));
}

static Node *buildClear(Builder *b, Node *at, Node *count, Type *elem) {
    return BuildEval(b, BuildRuntimeCall(b, "memclr", NODES(at, byteCount(b, count, elem))));
}

// makeRoom appends what grows a slice, if it must, to hold more elements. It returns the new
// length, which it has not stored yet.
static Var *makeRoom(Builder *b, NodeList *statements, const Node *slice, const Node *added) {
    Type *elem = ElemOf(slice->type);
    Node *sum = BuildBinary(b, partOf(b, slice, PART_LENGTH), OPERATOR_ADD, CloneNode(added));
    Var *length = BuildTemp(b, statements, "n", sum);

    Var *array = NewTemp(b, "array", BasicType(TYPE_UNSAFE_POINTER));
    Var *capacity = NewTemp(b, "c", BasicType(TYPE_INT));
    Node *call = BuildRuntimeCall(b, "growslice",
                                  NODES(partOf(b, slice, PART_POINTER), BuildVar(b, length),
                                        partOf(b, slice, PART_CAPACITY), CloneNode(added),
                                        BuildTypeDescriptor(b, elem)));
    call = TraceAppend(b, statements, slice->type, length, call);
    NodeList grow =
        NODES(BuildAssignMany(
                  b, NODES(BuildDeclare(b, array, NULL), BuildDeclare(b, capacity, NULL)), call),
              BuildAssign(b, partOf(b, slice, PART_POINTER),
                          BuildConvert(b, BuildVar(b, array), NewPointer(elem))),
              BuildAssign(b, partOf(b, slice, PART_CAPACITY), BuildVar(b, capacity)));
    Node *isFull =
        BuildAbove(b, BuildVar(b, length), OPERATOR_GREATER, partOf(b, slice, PART_CAPACITY));
    APPEND(*statements, BuildIf(b, isFull, grow, (NodeList){0}));
    return length;
}

static Node *setLength(Builder *b, const Node *slice, Var *length) {
    return BuildAssign(b, partOf(b, slice, PART_LENGTH), BuildVar(b, length));
}

static Node *elementFromEnd(Builder *b, const Node *slice, Var *length, Node *distance) {
    Node *index = BuildBinary(b, BuildVar(b, length), OPERATOR_SUB, distance);
    return BuildIndex(b, CloneNode(slice), index, true);
}

static void appendValues(Builder *b, NodeList *statements, Node *slice, NodeList values) {
    Var *length = makeRoom(b, statements, slice, BuildInt(b, values.count));
    APPEND(*statements, setLength(b, slice, length));
    // Storing one element might overwrite a header that is itself in memory.
    if (values.count > 1)
        slice = KeepValue(b, statements, "s", CloneNode(slice));
    FOR_EACH (value, values) {
        Node *element = elementFromEnd(b, slice, length, BuildInt(b, values.count - valueAt));
        APPEND(*statements, BuildAssign(b, element, value));
    }
}

// appendRun appends count elements: those of source, or zeros without one.
static void appendRun(Builder *b, NodeList *statements, Node *slice, Node *count, Node *source) {
    Type *elem = ElemOf(slice->type);
    Var *length = makeRoom(b, statements, slice, count);
    APPEND(*statements, setLength(b, slice, length));
    Node *tail = BuildAddr(b, elementFromEnd(b, slice, length, CloneNode(count)));
    APPEND(*statements,
           source ? buildMove(b, tail, source, count, elem) : buildClear(b, tail, count, elem));
}

// keepOperand also copies what is stable but is about to change with the variable appended to.
static Node *keepOperand(Builder *b, NodeList *statements, Node *operand, Var *changing) {
    operand = KeepValue(b, statements, "v", RewriteNode(b, operand, lower));
    if (changing && Mentions(operand, changing))
        return BuildScratch(b, statements, "v", operand->type, operand);
    return operand;
}

static Node *borrowSource(Builder *b, Node *source) {
    return BorrowBytes(b, source, "its bytes are only copied elsewhere");
}

// keepOperands evaluates all but the first operand of an append.
static void keepOperands(Builder *b, NodeList *statements, Node *append, Var *changing) {
    if (IsAppendOfMake(append)) {
        Node *count = keepOperand(b, statements, BuildAsInt(b, append->y->x), changing);
        Node *isNegative = BuildBinary(b, CloneNode(count), OPERATOR_LESS, BuildInt(b, 0));
        APPEND(*statements, BuildGuard(b, isNegative, "panicMakeSlice",
                                       NODES(CloneNode(count), CloneNode(count))));
        append->y->x = count;
    } else if (append->y) {
        append->y = keepOperand(b, statements, borrowSource(b, append->y), changing);
    }
    FOR_EACH_SLOT (value, append->list)
        *value = keepOperand(b, statements, *value, changing);
}

// extend appends the kept operands of an append to a slice, which is a place.
static void extend(Builder *b, NodeList *statements, Node *slice, Node *append) {
    if (IsAppendOfMake(append))
        appendRun(b, statements, slice, append->y->x, NULL);
    else if (append->y)
        appendRun(b, statements, slice, BuildLength(b, CloneNode(append->y)), append->y);
    else if (append->list.count)
        appendValues(b, statements, slice, append->list);
}

// A chain of appends extends one header.
static void declareAppended(Builder *b, NodeList *statements, Var *result, Node *append) {
    RecordDecision(b, DECISION_APPEND, "append yields a new slice header",
                   Format("its result is not assigned back to %s", FormatNode(append->x)));
    if (append->x->op == OP_APPEND) {
        Builder inner = *b;
        inner.pos = append->x->pos;
        declareAppended(&inner, statements, result, append->x);
    } else {
        Node *start = BuildConvert(b, RewriteNode(b, append->x, lower), result->type);
        APPEND(*statements, BuildDeclare(b, result, start));
    }
    result->isReassigned = true;
    keepOperands(b, statements, append, NULL);
    extend(b, statements, BuildVar(b, result), append);
}

static Node *lowerAppend(Builder *b, Node *append) {
    NodeList statements = {0};
    Var *result = NewTemp(b, "s", append->type);
    declareAppended(b, &statements, result, append);
    return BuildSequence(b, statements, BuildVar(b, result));
}

static Node *lowerDeclaration(Builder *b, Node *declaration) {
    NodeList statements = {0};
    b->pos = declaration->x->pos;
    declareAppended(b, &statements, declaration->var, declaration->x);
    return BuildBlock(b, statements);
}

// lowerInPlace leaves the address of a map element, one lookup, for the maps pass.
static Node *lowerInPlace(Builder *b, Node *append) {
    b->pos = append->pos;
    RecordDecision(b, DECISION_APPEND, Format("append updates %s in place", FormatNode(append->x)),
                   "its result is assigned back, so only the length is written unless it grows");
    NodeList statements = {0};
    keepOperands(b, &statements, append, RootVariable(append->x));
    extend(b, &statements, KeepPlace(b, &statements, "p", append->x), append);
    return BuildBlock(b, statements);
}

static Node *lowerCopy(Builder *b, Node *copy, bool isUsed) {
    NodeList statements = {0};
    Type *elem = ElemOf(copy->x->type);
    Node *to = KeepValue(b, &statements, "dst", RewriteNode(b, copy->x, lower));
    Node *from = KeepValue(b, &statements, "src", RewriteNode(b, borrowSource(b, copy->y), lower));
    Node *toLength = partOf(b, to, PART_LENGTH);
    Node *fromLength = BuildLength(b, CloneNode(from));
    Node *count;
    if (b->func->isWrapper) { // the call that a go or defer statement makes
        count = BuildRuntimeCall(b, "slicecopy",
                                 NODES(partOf(b, to, PART_POINTER), toLength,
                                       partOf(b, from, PART_POINTER), fromLength,
                                       BuildInt(b, SizeOf(elem))));
    } else {
        Node *shorter = BuildNode(b, OP_MIN, toLength->type, toLength, fromLength);
        count = BuildVar(b, BuildTemp(b, &statements, "n", shorter));
        APPEND(statements, buildMove(b, partOf(b, to, PART_POINTER), from, CloneNode(count), elem));
    }
    if (isUsed)
        return BuildSequence(b, statements, count);
    if (count->op == OP_CALL)
        APPEND(statements, BuildEval(b, count));
    return BuildBlock(b, statements);
}

static Node *lowerClear(Builder *b, Node *clear) {
    NodeList statements = {0};
    Node *slice = KeepValue(b, &statements, "s", RewriteNode(b, clear->x, lower));
    APPEND(statements, buildClear(b, partOf(b, slice, PART_POINTER), partOf(b, slice, PART_LENGTH),
                                  ElemOf(slice->type)));
    return BuildBlock(b, statements);
}

static Node *lower(Builder *b, Node *node) {
    switch (node->op) {
    case OP_APPEND:
        return lowerAppend(b, node);
    case OP_COPY:
        return lowerCopy(b, node, true);
    case OP_EVAL:
        if (node->x->op == OP_COPY)
            return lowerCopy(b, node->x, false);
        break;
    case OP_CLEAR:
        if (KindOf(node->x->type) == TYPE_SLICE)
            return lowerClear(b, node);
        break;
    case OP_DECLARE:
        if (node->x && node->x->op == OP_APPEND)
            return lowerDeclaration(b, node);
        break;
    case OP_ASSIGN:
        if (node->y->op == OP_APPEND && SameExpression(node->x, node->y->x))
            return lowerInPlace(b, node->y);
        break;
    default:
        break;
    }
    return RewriteChildren(b, node, lower);
}

void LowerAppend(Unit *unit, Func *func) {
    RewriteTopDown(unit, func, lower, NULL);
}
