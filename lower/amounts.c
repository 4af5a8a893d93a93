// Symbolic evaluation of integers and lengths. An operation keeps its relation to its operand
// only when it provably does not wrap; otherwise its result is a new quantity.
#include "lower/amounts.h"

#include "lower/operands.h"

enum { MAX_DEPTH = 8 }; // of the expressions looked into

struct Binding {
    Belief belief;
};

Moment Now(const Knowledge *known) {
    return (Moment){known->facts.stack.count, known->changes.count};
}

static void believe(Knowledge *known, Binding *binding, Belief belief) {
    APPEND(known->changes, ((Change){binding, binding->belief}));
    binding->belief = belief;
}

static void forget(Knowledge *known, Binding *binding) {
    if (binding->belief.era == known->era)
        believe(known, binding, (Belief){0});
}

void Rewind(Knowledge *known, Moment moment) {
    DropFacts(&known->facts, moment.factCount);
    while (known->changes.count > moment.changeCount) {
        Change change = known->changes.items[--known->changes.count];
        change.binding->belief = change.previous;
    }
}

void RewindPastBranch(Knowledge *known, Moment moment) {
    int end = known->changes.count;
    Rewind(known, moment);
    // Each forgetting overwrites a change that has been read already.
    for (int i = moment.changeCount; i < end; i++)
        forget(known, known->changes.items[i].binding);
}

bool IsFollowed(const Var *var) {
    return IsPrivate(var) &&
           (IsInteger(var->type) || IsString(var->type) || KindOf(var->type) == TYPE_SLICE);
}

static Binding *bindingOf(Knowledge *known, Var *var) {
    Binding *binding = GetEntry(&known->bindings, var);
    if (!binding) {
        binding = NEW(Binding);
        SetEntry(&known->bindings, var, binding);
    }
    return binding;
}

void BindVariable(Knowledge *known, Var *var, Amount amount) {
    believe(known, bindingOf(known, var), (Belief){amount, known->era});
}

void ForgetVariable(Knowledge *known, Var *var) {
    if (IsFollowed(var))
        forget(known, bindingOf(known, var));
}

void ForgetEverything(Knowledge *known) {
    known->era++;
}

static Wide typeMaximum(Type *type) {
    int bits = (int)SizeOf(type) * 8;
    return ((Wide)1 << (IsUnsigned(type) ? bits : bits - 1)) - 1;
}

static Wide typeMinimum(Type *type) {
    return IsUnsigned(type) ? 0 : -typeMaximum(type) - 1;
}

Amount AnyAmountOf(Type *type) {
    if (IsInteger(type))
        return NewAmount(typeMinimum(type), typeMaximum(type), (Origin){"the index's type", 0});
    // Elements that take up memory cannot come near filling the address space.
    bool takesMemory = IsString(type) || SizeOf(ElemOf(type)) > 0;
    return NewAmount(0, takesMemory ? INT64_MAX / 2 : INT64_MAX, (Origin){0});
}

bool FitsType(Knowledge *known, Amount amount, Type *type) {
    return LowestValue(&known->facts, amount) >= typeMinimum(type) &&
           HighestValue(&known->facts, amount) <= typeMaximum(type);
}

static Amount amountOf(Knowledge *known, const Node *node, int depth);

static Amount constantAmount(const Node *node) {
    if (IsString(node->type))
        return ExactAmount((Wide)ConstantBytes(node->value).length);
    int64_t value;
    return IsIntConstant(node, &value) ? ExactAmount(value) : AnyAmountOf(node->type);
}

static Amount variableAmount(Knowledge *known, Var *var) {
    if (!IsFollowed(var))
        return AnyAmountOf(var->type);
    Binding *binding = bindingOf(known, var);
    if (binding->belief.era != known->era)
        BindVariable(known, var, AnyAmountOf(var->type));
    return binding->belief.amount;
}

static Amount unlessWrapped(Knowledge *known, Amount amount, Type *type) {
    return FitsType(known, amount, type) ? amount : AnyAmountOf(type);
}

// upTo returns a new amount between zero and a limit that is not negative.
static Amount upTo(Knowledge *known, Amount limit, Origin origin) {
    Amount amount = NewAmount(0, HighestValue(&known->facts, limit), origin);
    AssumeAtMost(&known->facts, amount, limit, origin);
    return amount;
}

static bool isNatural(Knowledge *known, Amount amount) {
    return LowestValue(&known->facts, amount) >= 0;
}

static Amount shiftedAmount(Knowledge *known, Amount value, Amount count, Pos pos) {
    Origin origin = {"the shift", pos};
    if (count.base || count.offset < 0 || count.offset > 64)
        return upTo(known, value, origin);
    return NewAmount(0, HighestValue(&known->facts, value) >> (int)count.offset, origin);
}

static Amount binaryAmount(Knowledge *known, const Node *node, int depth) {
    Amount left = amountOf(known, node->x, depth);
    Amount right = amountOf(known, node->y, depth);
    switch (node->operator) {
    case OPERATOR_ADD:
        if (!left.base || !right.base)
            return unlessWrapped(
                known, (Amount){left.base ? left.base : right.base, left.offset + right.offset},
                node->type);
        break;
    case OPERATOR_SUB:
        if (!right.base)
            return unlessWrapped(known, ShiftAmount(left, -right.offset), node->type);
        break;
    case OPERATOR_AND:
        if (isNatural(known, right) && (left.base || !isNatural(known, left)))
            return upTo(known, right, (Origin){"the mask", node->pos});
        if (isNatural(known, left))
            return upTo(known, left, (Origin){"the mask", node->pos});
        break;
    case OPERATOR_REM:
        if (isNatural(known, left) && LowestValue(&known->facts, right) > 0)
            return upTo(known, ShiftAmount(right, -1), (Origin){"the remainder", node->pos});
        break;
    case OPERATOR_DIV:
        if (isNatural(known, left) && LowestValue(&known->facts, right) > 0)
            return upTo(known, left, (Origin){"the division", node->pos});
        break;
    case OPERATOR_SHIFT_RIGHT:
        if (isNatural(known, left))
            return shiftedAmount(known, left, right, node->pos);
        break;
    default:
        break;
    }
    return AnyAmountOf(node->type);
}

static Amount minimumAmount(Knowledge *known, const Node *node, int depth) {
    Amount left = amountOf(known, node->x, depth);
    Amount right = amountOf(known, node->y, depth);
    Origin origin = {"the minimum", node->pos};
    Amount amount = AnyAmountOf(node->type);
    AssumeAtMost(&known->facts, amount, left, origin);
    AssumeAtMost(&known->facts, amount, right, origin);
    if (isNatural(known, left) && isNatural(known, right))
        AssumeAtMost(&known->facts, ExactAmount(0), amount, origin);
    return amount;
}

// lengthFrom takes the operand that gave a slice its length, which was checked to be valid.
static Amount lengthFrom(Knowledge *known, const Node *length, Pos pos, int depth) {
    Amount amount = amountOf(known, length, depth);
    if (isNatural(known, amount))
        return amount;
    // The check may yet fail, so only the new length is taken to be natural.
    Amount valid = NewAmount(0, INT64_MAX, (Origin){0});
    AssumeAtMost(&known->facts, amount, valid, (Origin){"the length given", pos});
    return valid;
}

static Amount sliceLength(Knowledge *known, const Node *node, int depth) {
    int64_t low = 0;
    if (node->y && !IsIntConstant(node->y, &low))
        return AnyAmountOf(node->type);
    if (low != 0 && node->z && node->z->op != OP_CONST)
        return AnyAmountOf(node->type);
    Amount high =
        node->z ? lengthFrom(known, node->z, node->pos, depth) : amountOf(known, node->x, depth);
    return ShiftAmount(high, -low);
}

static Amount amountOf(Knowledge *known, const Node *node, int depth) {
    Type *type = KindOf(node->type) == TYPE_POINTER ? ElemOf(node->type) : node->type;
    if (KindOf(type) == TYPE_ARRAY)
        return ExactAmount(Underlying(type)->array.length);
    if (depth++ > MAX_DEPTH)
        return AnyAmountOf(type);
    switch (node->op) {
    case OP_CONST:
        return constantAmount(node);
    case OP_ZERO:
        return ExactAmount(0);
    case OP_VAR:
        return variableAmount(known, node->var);
    case OP_PART:
        if (node->index == PART_LENGTH)
            return amountOf(known, node->x, depth);
        break;
    case OP_CONVERT:
        if (IsInteger(type) && IsInteger(node->x->type))
            return unlessWrapped(known, amountOf(known, node->x, depth), type);
        break;
    case OP_BINARY:
        if (IsInteger(type))
            return binaryAmount(known, node, depth);
        break;
    case OP_MIN:
        if (IsInteger(type))
            return minimumAmount(known, node, depth);
        break;
    case OP_MAKE:
        return lengthFrom(known, node->x, node->pos, depth);
    case OP_COMPOSITE:
        return ExactAmount(node->index);
    case OP_SLICE:
        return sliceLength(known, node, depth);
    default:
        break;
    }
    return AnyAmountOf(type);
}

Amount AmountOf(Knowledge *known, const Node *node) {
    return amountOf(known, node, 0);
}

// assumeBelow takes in that left + gap <= right. `uint(i) < n` also bounds i itself.
static void assumeBelow(Knowledge *known, const Node *left, int gap, const Node *right,
                        Origin origin) {
    Amount limit = ShiftAmount(AmountOf(known, right), -gap);
    if (left->op == OP_CONVERT && IsUnsigned(left->type) && IsInteger(left->x->type) &&
        SizeOf(left->type) == SizeOf(left->x->type) &&
        HighestValue(&known->facts, limit) <= typeMaximum(left->x->type)) {
        left = left->x;
        AssumeAtMost(&known->facts, ExactAmount(0), AmountOf(known, left), origin);
    }
    AssumeAtMost(&known->facts, AmountOf(known, left), limit, origin);
}

static void assumeUnequal(Knowledge *known, const Node *left, const Node *right, Origin origin) {
    Amount first = AmountOf(known, left);
    Amount second = AmountOf(known, right);
    if (ProveAtMost(&known->facts, second, first))
        AssumeAtMost(&known->facts, ShiftAmount(second, 1), first, origin);
    else if (ProveAtMost(&known->facts, first, second))
        AssumeAtMost(&known->facts, ShiftAmount(first, 1), second, origin);
}

static void assumeComparison(Knowledge *known, const Node *test, bool truth) {
    Origin origin = {"the test", test->pos};
    Operator op = test->operator;
    if (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL) {
        if ((op == OPERATOR_EQUAL) == truth) {
            assumeBelow(known, test->x, 0, test->y, origin);
            assumeBelow(known, test->y, 0, test->x, origin);
        } else {
            assumeUnequal(known, test->x, test->y, origin);
        }
        return;
    }
    bool isStrict = (op == OPERATOR_LESS || op == OPERATOR_GREATER) == truth;
    if ((op == OPERATOR_LESS || op == OPERATOR_LESS_EQUAL) == truth)
        assumeBelow(known, test->x, isStrict, test->y, origin);
    else
        assumeBelow(known, test->y, isStrict, test->x, origin);
}

static void assume(Knowledge *known, const Node *condition, bool truth, int depth) {
    if (depth++ > MAX_DEPTH)
        return;
    if (condition->op == OP_UNARY)
        assume(known, condition->x, !truth, depth);
    if (condition->op != OP_BINARY)
        return;
    if (condition->operator == (truth ? OPERATOR_AND_AND : OPERATOR_OR_OR)) {
        assume(known, condition->x, truth, depth);
        assume(known, condition->y, truth, depth);
    } else if (IsComparison(condition->operator) && IsInteger(condition->x->type)) {
        assumeComparison(known, condition, truth);
    }
}

void AssumeCondition(Knowledge *known, const Node *condition, bool truth) {
    assume(known, condition, truth, 0);
}
