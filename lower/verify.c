// The line between lowering and codegen: a function that passes holds only low-level operations
// on operands of the right types, uses only variables of its own, and shares no node.
//
// Nodes and variables are marked with the number of the run that met them, which saves a table.
#include "lower/build.h"

typedef struct Enclosing {
    const Node *node; // a loop or switch
    const struct Enclosing *outer;
} Enclosing;

typedef struct {
    Func *func;
    const Enclosing *enclosing;
    NodeList pending; // gotos, and uses of variables not declared so far
} Verifier;

static uint8_t currentRun; // never 0, the mark of what no run has met

static void require(const Verifier *verifier, bool holds, const Node *node, const char *rule) {
    if (holds)
        return;
    NoteActivity("verify", node->pos ? node->pos : verifier->func->span.start);
    ReportBug("in %s, %s: %.600s", verifier->func->symbol, rule, FormatNode(node));
}

static void requireType(const Verifier *verifier, const Node *node, Type *have, Type *want) {
    if (!Identical(have, want))
        require(verifier, false, node,
                Format("%s stands for %s", FormatType(have), FormatType(want)));
}

static bool isPointer(Type *type) {
    return KindOf(type) == TYPE_POINTER || KindOf(type) == TYPE_UNSAFE_POINTER;
}

// ---- Expressions

static void verifyField(const Verifier *verifier, const Node *node) {
    const Type *whole = Underlying(node->x->type);
    require(verifier, whole->kind == TYPE_STRUCT, node->x, "a field is taken of no struct");
    require(verifier, node->index >= 0 && node->index < whole->fields.count, node->x,
            "no such field");
    requireType(verifier, node, node->type, whole->fields.items[node->index]->type);
}

static void verifyIndex(const Verifier *verifier, const Node *node) {
    TypeKind kind = KindOf(node->x->type);
    require(verifier, kind == TYPE_ARRAY || kind == TYPE_SLICE || kind == TYPE_STRING, node,
            "the operand cannot be indexed");
    require(verifier, IsInteger(node->y->type), node, "the index is no integer");
    requireType(verifier, node, node->type,
                kind == TYPE_STRING ? ByteType() : ElemOf(node->x->type));
}

static void verifyDeref(const Verifier *verifier, const Node *node) {
    require(verifier, KindOf(node->x->type) == TYPE_POINTER, node, "the operand is no pointer");
    requireType(verifier, node, node->type, ElemOf(node->x->type));
}

static void verifyAddress(const Verifier *verifier, const Node *node) {
    bool isStringByte = node->x->op == OP_INDEX && IsString(node->x->x->type);
    require(verifier, isStringByte || IsPlace(node->x), node, "the operand has no address");
    require(verifier, isPointer(node->type), node, "an address is no pointer");
}

static void verifyBinary(const Verifier *verifier, const Node *node) {
    Operator op = node->operator;
    Type *left = node->x->type;
    Type *right = node->y->type;
    if (IsShift(op))
        require(verifier, IsInteger(left) && IsInteger(right), node, "a shift needs integers");
    else if (op == OPERATOR_AND_AND || op == OPERATOR_OR_OR)
        require(verifier, IsBoolean(left) && IsBoolean(right), node, "an operand is no boolean");
    else
        requireType(verifier, node, Underlying(right), Underlying(left));
    if (op != OPERATOR_EQUAL && op != OPERATOR_NOT_EQUAL)
        require(verifier, !IsString(left), node, "a string operation is left");
    if (IsComparison(op) || IsBoolean(left))
        require(verifier, IsBoolean(node->type), node, "the result is no boolean");
    else
        requireType(verifier, node, Underlying(node->type), Underlying(left));
}

static void verifyConversion(const Verifier *verifier, const Node *node) {
    Type *from = node->x->type;
    Type *to = node->type;
    bool isNumeric = IsNumeric(from) && IsNumeric(to);
    require(verifier, isNumeric || SizeOf(from) == SizeOf(to), node, "the layouts differ");
}

static void verifyCall(const Verifier *verifier, const Node *node) {
    Type *signature = Underlying(node->x->type);
    require(verifier, signature->kind == TYPE_FUNC, node, "the callee is no function");
    ObjectList params = signature->func.params;
    ObjectList results = signature->func.results;
    require(verifier, node->list.count == params.count, node, "the number of arguments is wrong");
    FOR_EACH (argument, node->list)
        requireType(verifier, node, argument->type, params.items[argumentAt]->type);
    if (results.count == 1)
        requireType(verifier, node, node->type, results.items[0]->type);
}

static int countParts(Type *type) {
    if (KindOf(type) == TYPE_SLICE)
        return 3;
    return IsString(type) || IsInterface(type) || IsComplex(type) ? 2 : 0;
}

static bool fitsPart(Type *whole, int64_t part, Type *type) {
    if (IsComplex(whole))
        return IsFloat(type) && 2 * SizeOf(type) == SizeOf(whole);
    if (IsInterface(whole) || part == PART_POINTER)
        return IsPointerShaped(type);
    return KindOf(type) == TYPE_INT;
}

static void verifyPart(const Verifier *verifier, const Node *node) {
    require(verifier, node->index < countParts(node->x->type), node->x, "no such part");
    require(verifier, fitsPart(node->x->type, node->index, node->type), node,
            "the part's type is wrong");
}

static void verifyHeader(const Verifier *verifier, const Node *node) {
    require(verifier, countParts(node->type) == 2 + (node->z != NULL), node,
            "the number of parts is wrong");
    for (int i = 0; i < countParts(node->type); i++)
        require(verifier, fitsPart(node->type, i, node->operands[i]->type), node,
                "a part's type is wrong");
}

static void verifyUse(Verifier *verifier, Node *node) {
    requireType(verifier, node, node->type, node->var->type);
    if (node->var->kind < VAR_GLOBAL && node->var->verifiedIn != currentRun)
        APPEND(verifier->pending, node);
}

// ---- Statements

static void verifyDeclare(const Verifier *verifier, const Node *node) {
    node->var->verifiedIn = currentRun;
    require(verifier, !HasTypeParams(node->var->type), node, "a type parameter is left");
    if (node->x)
        requireType(verifier, node, node->x->type, node->var->type);
}

static void verifyAssign(const Verifier *verifier, const Node *node) {
    require(verifier, IsPlace(node->x), node, "the target is no place");
    requireType(verifier, node, node->y->type, node->x->type);
}

static void verifyAssignMany(const Verifier *verifier, const Node *node) {
    const Type *values = node->x->type;
    require(verifier, values->kind == TYPE_TUPLE && values->tuple.count == node->list.count, node,
            "the number of targets is wrong");
    FOR_EACH (target, node->list) {
        if (!target)
            continue;
        require(verifier, target->op == OP_VAR || target->op == OP_DECLARE, node,
                "a target is no variable");
        requireType(verifier, node, values->tuple.items[targetAt], target->var->type);
    }
}

static void verifyReturn(const Verifier *verifier, const Node *node) {
    VarList results = verifier->func->results;
    require(verifier, node->list.count == 0 || node->list.count == results.count, node,
            "the number of results is wrong");
    FOR_EACH (value, node->list)
        requireType(verifier, node, value->type, results.items[valueAt]->type);
}

static void verifyControl(const Verifier *verifier, const Node *node) {
    require(verifier, !node->condition || IsBoolean(node->condition->type), node,
            "the condition is no boolean");
    for (int i = 1; i < MAX_OPERANDS; i++)
        require(verifier, !node->operands[i] || node->operands[i]->op == OP_BLOCK, node,
                "a body is no block");
}

static void verifySwitch(const Verifier *verifier, const Node *node) {
    require(verifier, IsInteger(node->x->type), node, "the tag is no integer");
    FOR_EACH (clause, node->list) {
        require(verifier, clause->op == OP_CASE, clause, "a switch holds something but cases");
        FOR_EACH (value, clause->list)
            require(verifier, value->op == OP_CONST, value, "a case is no constant");
    }
}

static void verifyBranch(const Verifier *verifier, const Node *node) {
    const Enclosing *enclosing = verifier->enclosing;
    while (enclosing && enclosing->node != node->target)
        enclosing = enclosing->outer;
    require(verifier, enclosing && (node->op == OP_BREAK || node->target->op == OP_FOR), node,
            "the target does not enclose the branch");
}

// ---- The walk

static void verifyOperation(Verifier *verifier, Node *node) {
    switch (node->op) {
    case OP_VAR:
        return verifyUse(verifier, node);
    case OP_FIELD:
        return verifyField(verifier, node);
    case OP_INDEX:
        return verifyIndex(verifier, node);
    case OP_DEREF:
        return verifyDeref(verifier, node);
    case OP_ADDR:
        return verifyAddress(verifier, node);
    case OP_BINARY:
    case OP_MIN:
    case OP_MAX:
        return verifyBinary(verifier, node);
    case OP_CONVERT:
        return verifyConversion(verifier, node);
    case OP_CALL:
        return verifyCall(verifier, node);
    case OP_PART:
        return verifyPart(verifier, node);
    case OP_HEADER:
        return verifyHeader(verifier, node);
    case OP_DECLARE:
        return verifyDeclare(verifier, node);
    case OP_ASSIGN:
        return verifyAssign(verifier, node);
    case OP_ASSIGN_MANY:
        return verifyAssignMany(verifier, node);
    case OP_RETURN:
        return verifyReturn(verifier, node);
    case OP_IF:
    case OP_FOR:
        return verifyControl(verifier, node);
    case OP_SWITCH:
        return verifySwitch(verifier, node);
    case OP_BREAK:
    case OP_CONTINUE:
        return verifyBranch(verifier, node);
    case OP_GOTO:
        APPEND(verifier->pending, node);
        return;
    default:
        return;
    }
}

static bool isSecondSighting(Node *node, void *context) {
    NodeList *sightings = context;
    if (node == sightings->items[0])
        APPEND(*sightings, node);
    return sightings->count > 2;
}

// isShared confirms a mark, since run numbers come round again.
static bool isShared(const Verifier *verifier, Node *node) {
    if (node->verifiedIn != currentRun)
        return false;
    NodeList sightings = NODES(node);
    return AnyNode(verifier->func->body, isSecondSighting, &sightings);
}

static void verifyNode(Verifier *verifier, Node *node) {
    require(verifier, node->op < OP_COMPOSITE, node, "a high-level operation is left");
    require(verifier, !isShared(verifier, node), node, "a node has two parents");
    node->verifiedIn = currentRun;
    if (node->op < OP_DECLARE) {
        require(verifier, node->type != NULL, node, "an expression has no type");
        require(verifier, !IsUntyped(node->type), node, "an untyped value is left");
        require(verifier, !HasTypeParams(node->type), node, "a type parameter is left");
    }
    Enclosing enclosing = {node, verifier->enclosing};
    if (node->op == OP_FOR || node->op == OP_SWITCH)
        verifier->enclosing = &enclosing;
    FOR_EACH_CHILD (child, node) {
        require(verifier,
                node->op >= OP_DECLARE || (*child)->op < OP_DECLARE || (*child)->op >= OP_COMPOSITE,
                *child, "a statement is an operand");
        require(verifier, node->op != OP_BLOCK || (*child)->op >= OP_DECLARE, *child,
                "an expression is a statement");
        verifyNode(verifier, *child);
    }
    verifier->enclosing = enclosing.outer;
    verifyOperation(verifier, node);
}

void VerifyLowered(Func *func) {
    if (!func->body)
        return;
    currentRun = currentRun % UINT8_MAX + 1;
    Verifier verifier = {.func = func};
    FOR_EACH (param, func->params)
        param->verifiedIn = currentRun;
    FOR_EACH (result, func->results)
        result->verifiedIn = currentRun;
    verifyNode(&verifier, func->body);
    FOR_EACH (node, verifier.pending) {
        if (node->op == OP_GOTO)
            require(&verifier,
                    node->target->op == OP_LABEL && node->target->verifiedIn == currentRun, node,
                    "the label is not in this function");
        else
            require(&verifier, node->var->verifiedIn == currentRun, node,
                    "the variable is not declared in this function");
    }
}
