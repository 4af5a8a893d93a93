// Helpers that keep a rewrite from evaluating anything twice, or out of turn.
#include "lower/operands.h"

Node *RewriteNode(Builder *b, Node *node, Rewriter *rewrite) {
    Pos outer = b->pos;
    b->pos = node->pos;
    node = rewrite(b, node);
    b->pos = outer;
    return node;
}

Node *RewriteChildren(Builder *b, Node *node, Rewriter *rewrite) {
    FOR_EACH_CHILD (child, node)
        *child = RewriteNode(b, *child, rewrite);
    return node;
}

void RewriteTopDown(Unit *unit, Func *func, Rewriter *rewrite, void *context) {
    Builder b = {.unit = unit, .func = func, .pos = func->span.start, .context = context};
    if (func->body)
        RewriteChildren(&b, func->body, rewrite);
}

// hasFixedAddress says whether a place is the same memory for as long as stable values last.
static bool hasFixedAddress(const Node *place) {
    switch (place->op) {
    case OP_VAR:
        return true;
    case OP_FIELD:
    case OP_PART:
        return hasFixedAddress(place->x);
    case OP_DEREF:
        return IsStable(place->x);
    case OP_INDEX:
        if (!place->isProven || !IsStable(place->y))
            return false;
        return KindOf(place->x->type) == TYPE_ARRAY ? hasFixedAddress(place->x)
                                                    : IsStable(place->x);
    default:
        return false;
    }
}

bool HasPointers(Type *type) {
    return PointerBytes(type) > 0;
}

Node *Unwrap(NodeList *statements, Node *node) {
    for (; node->op == OP_SEQUENCE; node = node->x)
        FOR_EACH (statement, node->list)
            APPEND(*statements, statement);
    return node;
}

Node *KeepValue(Builder *b, NodeList *statements, const char *hint, Node *value) {
    value = Unwrap(statements, value);
    return IsStable(value) ? value : BuildScratch(b, statements, hint, value->type, value);
}

Node *KeepPlace(Builder *b, NodeList *statements, const char *hint, Node *place) {
    place = Unwrap(statements, place);
    if (hasFixedAddress(place))
        return place;
    return BuildDeref(b, KeepValue(b, statements, hint, TakeAddress(b, place)), true);
}

Node *BuildScratch(Builder *b, NodeList *statements, const char *hint, Type *type, Node *value) {
    if (SizeOf(type) <= MAX_STACK_VARIABLE) {
        Var *var = NewTemp(b, hint, type);
        APPEND(*statements, BuildDeclare(b, var, value));
        return BuildVar(b, var);
    }
    Var *pointer = BuildTemp(b, statements, hint, BuildNewObject(b, type));
    Node *place = BuildDeref(b, BuildVar(b, pointer), true);
    if (value)
        APPEND(*statements, BuildFreshAssign(b, CloneNode(place), value));
    return place;
}

// yieldsOwnTemporary says whether a node is a sequence whose value is a temporary that it declares.
static bool yieldsOwnTemporary(const Node *node) {
    if (node->op != OP_SEQUENCE || node->x->op != OP_VAR || node->x->var->object)
        return false;
    FOR_EACH (statement, node->list)
        if (statement->op == OP_DECLARE && statement->var == node->x->var)
            return true;
    return false;
}

Node *BuildCopy(Builder *b, NodeList *statements, const char *hint, Node *value) {
    bool isCopy = yieldsOwnTemporary(value);
    value = Unwrap(statements, value);
    return isCopy ? value : BuildScratch(b, statements, hint, value->type, value);
}

Node *TakeAddress(Builder *b, Node *place) {
    if (place->op == OP_DEREF && place->isProven)
        return BuildConvert(b, place->x, NewPointer(place->type));
    Var *root = RootVariable(place);
    if (root)
        root->isAddressed = true;
    return BuildAddr(b, place);
}

Node *BuildNewObject(Builder *b, Type *type) {
    Node *call = BuildRuntimeCall(b, "newobject", NODES(BuildTypeDescriptor(b, type)));
    return BuildConvert(b, call, NewPointer(type));
}

Node *BuildFreshAssign(Builder *b, Node *target, Node *value) {
    Node *assignment = BuildAssign(b, target, value);
    assignment->isProven = true;
    return assignment;
}

Node *BuildLoad(Builder *b, Node *pointer, Type *type) {
    return BuildDeref(b, BuildConvert(b, pointer, NewPointer(type)), true);
}

Node *BuildNil(Builder *b) {
    return BuildZero(b, BasicType(TYPE_UNSAFE_POINTER));
}

Node *BuildIsSet(Builder *b, Node *pointer) {
    return BuildBinary(b, pointer, OPERATOR_NOT_EQUAL, BuildZero(b, pointer->type));
}

Node *BuildAsInt(Builder *b, Node *integer) {
    return BuildConvert(b, integer, BasicType(TYPE_INT));
}

Node *BuildAbove(Builder *b, Node *left, Operator op, Node *right) {
    Type *type = BasicType(TYPE_UINT);
    return BuildBinary(b, BuildConvert(b, left, type), op, BuildConvert(b, right, type));
}

Node *BuildWholeSlice(Builder *b, Type *type, Node *array, Node *length) {
    Node *capacity = BuildLength(b, array);
    Node *first = TakeAddress(b, BuildIndex(b, array, BuildInt(b, 0), true));
    return BuildHeader(b, type, first, length, capacity);
}

Node *BuildAssignMany(Builder *b, NodeList targets, Node *tuple) {
    Node *assignment = BuildNode(b, OP_ASSIGN_MANY, NULL, tuple, NULL);
    assignment->list = targets;
    return assignment;
}

Node *BuildGuard(Builder *b, Node *condition, const char *panic, NodeList arguments) {
    Node *call = BuildEval(b, BuildRuntimeCall(b, panic, arguments));
    return BuildIf(b, condition, NODES(call), (NodeList){0});
}

void BuildCommaOk(Builder *b, NodeList *statements, NodeList targets, Node *found, Node *value) {
    Node *valueTarget = targets.items[0];
    Node *okTarget = targets.items[1];
    if (okTarget && okTarget->op == OP_DECLARE) {
        Var *ok = okTarget->var;
        APPEND(*statements, BuildDeclare(b, ok, BuildConvert(b, found, ok->type)));
        found = BuildVar(b, ok);
    } else if (okTarget && valueTarget) {
        found = BuildVar(b, BuildTemp(b, statements, "ok", found));
    }
    if (valueTarget) {
        Var *var = valueTarget->var;
        NodeList missing = {0};
        if (valueTarget->op == OP_DECLARE)
            APPEND(*statements, valueTarget);
        else
            APPEND(missing, BuildAssign(b, valueTarget, BuildZero(b, var->type)));
        Node *load = BuildAssign(b, BuildVar(b, var), BuildConvert(b, value, var->type));
        APPEND(*statements, BuildIf(b, CloneNode(found), NODES(load), missing));
    }
    if (okTarget && okTarget->op == OP_VAR)
        APPEND(*statements, BuildAssign(b, okTarget, BuildConvert(b, found, okTarget->type)));
}

bool IsAppendOfMake(const Node *node) {
    return node->op == OP_APPEND && node->y && node->y->op == OP_MAKE && !node->y->y;
}

static bool isByteSlice(Type *type) {
    return KindOf(type) == TYPE_SLICE && KindOf(ElemOf(type)) == TYPE_UINT8;
}

Node *BorrowBytes(Builder *b, Node *node, const char *reason) {
    if (node->op != OP_CONVERT_STRING || !(isByteSlice(node->type) || isByteSlice(node->x->type)))
        return node;
    Builder here = *b;
    b = &here;
    b->pos = node->pos;
    RecordDecision(b, DECISION_CONVERSION, Format("%s is not copied", FormatNode(node)), reason);

    NodeList statements = {0};
    Node *source = BuildReusable(b, &statements, "source", node->x);
    Type *elem = IsString(node->type) ? ByteType() : ElemOf(node->type);
    Node *pointer = BuildConvert(b, BuildPart(b, source, PART_POINTER), NewPointer(elem));
    Node *length = BuildLength(b, CloneNode(source));
    Node *capacity = IsString(node->type) ? NULL : CloneNode(length);
    return BuildSequence(b, statements, BuildHeader(b, node->type, pointer, length, capacity));
}

Node *BuildIncrement(Builder *b, Var *counter) {
    counter->isReassigned = true;
    Node *one = BuildConst(b, NewIntConstant(1), counter->type);
    Node *next = BuildBinary(b, BuildVar(b, counter), OPERATOR_ADD, one);
    return BuildAssign(b, BuildVar(b, counter), next);
}
