// The order of evaluation within a statement.
//
//     return v, fill(&v)      =>     result := fill(&v)
//                                    return v, result
//
// Go fixes the order of calls and receives, but not when variables and memory are read. Programs
// lean on what gc does, so it is done here too: calls, receives, builtins, slicings and assertions
// happen in turn, and plain reads afterwards. The IR evaluates from left to right, so something
// moves to a temporary only when an effect comes after a read that it might change.
#include "lower/operands.h"

typedef LIST(Node **) SlotList;

// The state of ordering one full expression, or one statement's operands.
typedef struct {
    Builder *b;
    NodeList *setup; // where temporaries are declared
    SlotList inTurn; // the operations that are due in turn, and are still in their places
    bool hasRead;    // a plain read precedes this point among the current operation's operands
    bool isFragile;  // some read so far, plain or not, could be changed by an effect
    bool hasEffects; // some operation so far has effects
} Ordering;

static bool isEffect(const Node *node) {
    return node->op == OP_CALL || node->op == OP_RECEIVE || node->op == OP_APPEND ||
           node->op == OP_COPY;
}

static bool isDueInTurn(const Node *node) {
    switch (node->op) {
    case OP_PART:
    case OP_HEADER:
    case OP_LEN:
    case OP_CAP:
    case OP_MIN:
    case OP_MAX:
    case OP_MAKE:
    case OP_SLICE:
    case OP_ASSERT:
    case OP_CONVERT_STRING:
        return true;
    default:
        return isEffect(node);
    }
}

void HoistEffects(Builder *b, NodeList *setup, Node **slot) {
    Node *node = *slot;
    bool isWhole = IsShortCircuit(node) || node->op == OP_SEQUENCE;
    if (isEffect(node) || (isWhole && HasEffects(node)))
        *slot = BuildVar(b, BuildTemp(b, setup, "result", node));
    else if (!isWhole)
        FOR_EACH_CHILD (child, node)
            HoistEffects(b, setup, child);
}

// ---- Expressions

static void orderValue(Ordering *ordering, Node **slot);
static bool orderStatement(Builder *b, Node **slot);

static void noteRead(Ordering *ordering) {
    ordering->hasRead = ordering->isFragile = true;
}

static void hoistInTurn(Ordering *ordering) {
    Builder *b = ordering->b;
    FOR_EACH (slot, ordering->inTurn) {
        b->pos = (*slot)->pos;
        *slot = BuildVar(b, BuildTemp(b, ordering->setup, "result", *slot));
    }
    ordering->inTurn.count = 0;
}

// orderPlace orders a place's operands. The place itself is not read.
static void orderPlace(Ordering *ordering, Node **slot) {
    Node *place = *slot;
    if (place->op == OP_VAR)
        return;
    if (IsPartOfOperand(place) && IsPlace(place->x))
        orderPlace(ordering, &place->x);
    else
        orderValue(ordering, &place->x);
    if (place->y)
        orderValue(ordering, &place->y);
}

static void orderOperands(Ordering *ordering, Node *node) {
    if (node->op == OP_ADDR) {
        orderPlace(ordering, &node->x);
    } else if (node->op == OP_ELEMENT && node->y) {
        orderValue(ordering, &node->y);
        orderValue(ordering, &node->x);
    } else {
        FOR_EACH_CHILD (child, node)
            orderValue(ordering, child);
    }
}

// orderApart orders an expression whose temporaries must stay with it.
static Ordering orderApart(Builder *b, Node **slot) {
    NodeList setup = {0};
    Ordering ordering = {.b = b, .setup = &setup};
    orderValue(&ordering, slot);
    *slot = BuildSequence(b, setup, *slot);
    ordering.setup = NULL;
    return ordering;
}

// finishInTurn queues an operation whose operands are ordered.
static void finishInTurn(Ordering *ordering, Node **slot, bool hasEffects) {
    APPEND(ordering->inTurn, slot);
    ordering->hasEffects |= hasEffects;
    if (hasEffects && ordering->hasRead)
        hoistInTurn(ordering);
}

// An && or || is one operation to those around it, and so is a sequence.
static void orderWhole(Ordering *ordering, Node **slot) {
    bool hasEffects = false, isFragile = false;
    FOR_EACH_CHILD (child, *slot) {
        if ((*child)->type) {
            Ordering inner = orderApart(ordering->b, child);
            hasEffects |= inner.hasEffects;
            isFragile |= inner.isFragile;
        } else {
            hasEffects |= orderStatement(ordering->b, child);
            isFragile = true;
        }
    }
    if (hasEffects)
        finishInTurn(ordering, slot, true);
    else if (isFragile)
        noteRead(ordering);
}

static void orderInTurn(Ordering *ordering, Node **slot) {
    Node *node = *slot;
    Ordering before = *ordering;
    int setupCount = ordering->setup->count;
    ordering->hasRead = ordering->isFragile = ordering->hasEffects = false;
    orderOperands(ordering, node);
    bool hasEffects = ordering->hasEffects || isEffect(node);
    bool isArithmetic =
        node->op == OP_PART || node->op == OP_HEADER || node->op == OP_MIN || node->op == OP_MAX;
    bool matters = hasEffects || ordering->isFragile || !isArithmetic;
    // What is still queued from among the operands now goes with the operation.
    ordering->inTurn.count = ordering->setup->count == setupCount ? before.inTurn.count : 0;
    ordering->hasRead = before.hasRead;
    ordering->hasEffects = before.hasEffects;
    ordering->isFragile = before.isFragile || matters;
    if (matters)
        finishInTurn(ordering, slot, hasEffects);
}

static void orderValue(Ordering *ordering, Node **slot) {
    Node *node = *slot;
    if (IsShortCircuit(node) || node->op == OP_SEQUENCE) {
        orderWhole(ordering, slot);
    } else if (isDueInTurn(node)) {
        orderInTurn(ordering, slot);
    } else {
        orderOperands(ordering, node);
        bool readsMemory = node->op == OP_DEREF || node->op == OP_INDEX || node->op == OP_MAP_INDEX;
        if (readsMemory || (node->op == OP_VAR && !IsPrivate(node->var)))
            noteRead(ordering);
    }
}

// ---- Statements

// A store that can panic does so only after the calls that make its value.
static void orderTarget(Ordering *ordering, Node **target) {
    orderPlace(ordering, target);
    const Node *place = *target;
    while (place->op == OP_FIELD)
        place = place->x;
    if (place->op != OP_VAR)
        noteRead(ordering);
}

static void orderSimple(Ordering *ordering, Node *statement) {
    if (statement->op == OP_ASSIGN) {
        orderTarget(ordering, &statement->x);
        // x = append(x, ...) stays whole, to be done in place.
        if (statement->y->op == OP_APPEND && SameExpression(statement->x, statement->y->x))
            orderOperands(ordering, statement->y);
        else
            orderValue(ordering, &statement->y);
    } else if (statement->op == OP_ASSIGN_MANY || statement->op == OP_SWITCH ||
               statement->op == OP_RANGE || statement->op == OP_IF) {
        orderValue(ordering, &statement->x);
    } else {
        orderOperands(ordering, statement);
    }
}

static Node *orderParallel(Ordering *ordering, Node *parallel) {
    FOR_EACH (item, parallel->list) {
        if (item->op == OP_ASSIGN) {
            ordering->hasRead = true; // no effect may be left to come after a store
            orderPlace(ordering, &item->x);
        }
    }
    FOR_EACH (item, parallel->list)
        orderValue(ordering, item->op == OP_ASSIGN ? &item->y : &item->x);
    return SerializeStores(ordering->b, parallel->list);
}

// orderStatement says whether the statement has effects.
static bool orderStatement(Builder *b, Node **slot) {
    Node *statement = *slot;
    NodeList setup = {0};
    Ordering ordering = {.b = b, .setup = &setup};
    if (statement->op == OP_PARALLEL) {
        *slot = orderParallel(&ordering, statement);
    } else {
        if (statement->op == OP_FOR && statement->loopCondition)
            ordering.hasEffects = orderApart(b, &statement->loopCondition).hasEffects;
        else if (statement->x || statement->op == OP_RETURN)
            orderSimple(&ordering, statement);
        FOR_EACH_CHILD (child, statement)
            if (!(*child)->type)
                ordering.hasEffects |= orderStatement(b, child);
    }
    if (setup.count) {
        b->pos = statement->pos;
        APPEND(setup, *slot);
        *slot = BuildBlock(b, setup);
    }
    return ordering.hasEffects;
}

void OrderEvaluation(Unit *unit, Func *func) {
    if (!func->parent)
        NoteVariableUses(func);
    orderStatement(&(Builder){.unit = unit, .func = func, .pos = func->span.start}, &func->body);
}
