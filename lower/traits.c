// Questions about nodes and variables. None of them changes a tree.
#include "lower/build.h"

bool IsLocal(const Var *var) {
    return var->kind != VAR_GLOBAL && var->kind != VAR_STATIC;
}

bool IsPrivate(const Var *var) {
    return IsLocal(var) && !var->isAddressed && !(var->isCaptured && var->isReassigned);
}

bool IsPlace(const Node *node) {
    switch (node->op) {
    case OP_VAR:
    case OP_DEREF:
        return true;
    case OP_INDEX:
        if (KindOf(node->x->type) == TYPE_ARRAY)
            return IsPlace(node->x);
        return KindOf(node->x->type) == TYPE_SLICE;
    case OP_FIELD:
    case OP_PART:
    case OP_SEQUENCE:
        return IsPlace(node->x);
    default:
        return false;
    }
}

bool IsPartOfOperand(const Node *node) {
    return node->op == OP_FIELD || node->op == OP_PART ||
           (node->op == OP_INDEX && KindOf(node->x->type) == TYPE_ARRAY);
}

Var *RootVariable(const Node *place) {
    while (IsPartOfOperand(place) || place->op == OP_SEQUENCE)
        place = place->x;
    return place->op == OP_VAR ? place->var : NULL;
}

bool IsIntConstant(const Node *node, int64_t *value) {
    if (!node->type || !IsInteger(node->type))
        return false;
    if (node->op == OP_ZERO) {
        *value = 0;
        return true;
    }
    return node->op == OP_CONST && ConstantToInt64(node->value, value);
}

bool IsLinkTimeConstant(const Node *node) {
    Op op = node->op;
    return op == OP_CONST || op == OP_ZERO || op == OP_FUNC || op == OP_TYPE || op == OP_ITAB;
}

bool IsStable(const Node *node) {
    switch (node->op) {
    case OP_VAR:
        return IsPrivate(node->var);
    case OP_FIELD:
    case OP_PART:
    case OP_CONVERT:
        return IsStable(node->x);
    case OP_ADDR:
        return node->x->op == OP_VAR;
    default:
        return IsLinkTimeConstant(node);
    }
}

static bool samePayload(const Node *a, const Node *b) {
    switch (a->op) {
    case OP_CONST:
        return CompareConstants(a->value, OPERATOR_EQUAL, b->value);
    case OP_VAR:
        return a->var == b->var;
    case OP_FIELD:
    case OP_PART:
        return a->index == b->index;
    case OP_UNARY:
    case OP_BINARY:
        return a->operator == b->operator;
    case OP_ZERO:
    case OP_INDEX:
    case OP_DEREF:
    case OP_ADDR:
    case OP_CONVERT:
    case OP_MAP_INDEX:
        return true;
    default:
        return false; // it may give another value each time
    }
}

bool SameExpression(const Node *a, const Node *b) {
    if (!a || !b)
        return a == b;
    return a->op == b->op && a->type && b->type && Identical(a->type, b->type) &&
           samePayload(a, b) && SameExpression(a->x, b->x) && SameExpression(a->y, b->y);
}

static bool isVariable(Node *node, void *var) {
    return node->op == OP_VAR && node->var == var;
}

bool Mentions(Node *node, Var *var) {
    return AnyNode(node, isVariable, var);
}

bool IsShortCircuit(const Node *node) {
    return node->op == OP_BINARY &&
           (node->operator == OPERATOR_AND_AND || node->operator == OPERATOR_OR_OR);
}

bool NeverReturns(const Node *call) {
    return call->x->op == OP_FUNC && call->x->func->cName &&
           HasPrefix(call->x->func->cName, "Panic");
}

bool AlwaysLeaves(const Node *statement) {
    Op op = statement->op;
    return op == OP_RETURN || op == OP_PANIC || op == OP_GOTO || op == OP_BREAK ||
           op == OP_CONTINUE;
}

static bool isEffect(Node *node, void *context) {
    (void)context;
    switch (node->op) {
    case OP_CALL:
        return !NeverReturns(node);
    case OP_APPEND:
    case OP_COPY:
    case OP_RECEIVE:
        return true;
    case OP_ASSIGN:
        return !RootVariable(node->x);
    default:
        return false;
    }
}

bool HasEffects(Node *node) {
    return node && AnyNode(node, isEffect, NULL);
}

bool MayPanic(Operator op, const Node *right) {
    int64_t constant = 0;
    bool isPositive = IsIntConstant(right, &constant) && constant > 0;
    if (op == OPERATOR_DIV || op == OPERATOR_REM)
        return IsInteger(right->type) && !isPositive;
    if (IsShift(op))
        return !IsUnsigned(right->type) && !isPositive;
    return IsComparison(op) && !IsBasic(right->type);
}
