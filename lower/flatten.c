// The last pass lifts statements out of expressions, and splices nested blocks.
//
//     x = f() + {check(i); a[i]}      =>     earlier := f()
//                                            check(i)
//                                            x = earlier + a[i]
//
// A lifted statement overtakes the operands to its left. Those wait on a stack, and one is spilled
// to a temporary only if the statement could change it or see its effects.
#include "lower/operands.h"

// How much an operand depends on its turn; and how far statements reach, by the same scale.
typedef enum {
    DEPENDS_ON_NOTHING,
    DEPENDS_ON_VARIABLES, // that only an assignment to them can change
    DEPENDS_ON_MEMORY,
    DEPENDS_ON_ORDER, // it has effects of its own
    DEPENDENCE_COUNT,
} Dependence;

typedef struct {
    Node **slot;
    Dependence dependence;
} Operand;

typedef struct {
    Builder *b;
    NodeList out;
    LIST(Operand) waiting;
    int settled[DEPENDENCE_COUNT]; // no operand below this height depends that much
    Dependence disturbed;          // the least dependence that the statements in out disturb
} Flattener;

static void flattenValue(Flattener *f, Node **slot);
static void flattenStatement(Flattener *f, Node *statement);

static Flattener newFlattener(Builder *b) {
    return (Flattener){.b = b, .disturbed = DEPENDS_ON_ORDER};
}

static void disturb(Flattener *f, Dependence dependence) {
    if (dependence < f->disturbed)
        f->disturbed = dependence;
}

// ---- Waiting operands

// popOperands drops those above a height, and returns the greatest dependence among them.
static Dependence popOperands(Flattener *f, int height) {
    Dependence greatest = DEPENDS_ON_NOTHING;
    for (; f->waiting.count > height; f->waiting.count--)
        if (LAST(f->waiting).dependence > greatest)
            greatest = LAST(f->waiting).dependence;
    for (int i = 0; i < DEPENDENCE_COUNT; i++)
        if (f->settled[i] > height)
            f->settled[i] = height;
    return greatest;
}

static void spillOperands(Flattener *f, Dependence disturbed) {
    // A call that is spilled overtakes the reads before it.
    int lastCall = -1;
    for (int i = f->settled[DEPENDS_ON_ORDER]; i < f->waiting.count; i++)
        if (f->waiting.items[i].dependence == DEPENDS_ON_ORDER)
            lastCall = i;
    Dependence least =
        lastCall >= 0 && disturbed > DEPENDS_ON_MEMORY ? DEPENDS_ON_MEMORY : disturbed;
    for (int i = f->settled[least]; i < f->waiting.count; i++) {
        Operand *operand = &f->waiting.items[i];
        if (operand->dependence < (i < lastCall ? least : disturbed))
            continue;
        f->b->pos = (*operand->slot)->pos;
        *operand->slot = BuildVar(f->b, BuildTemp(f->b, &f->out, "earlier", *operand->slot));
        operand->dependence = DEPENDS_ON_NOTHING;
    }
    for (int i = disturbed; i < DEPENDENCE_COUNT; i++)
        f->settled[i] = f->waiting.count;
}

// liftStatements moves what another flattener made ahead of the waiting operands.
static void liftStatements(Flattener *f, const Flattener *inner) {
    spillOperands(f, inner->disturbed);
    disturb(f, inner->disturbed);
    FOR_EACH (statement, inner->out)
        APPEND(f->out, statement);
}

// ---- Expressions

static void liftSequence(Flattener *f, Node **slot) {
    for (; (*slot)->op == OP_SEQUENCE; *slot = (*slot)->x) {
        Flattener inner = newFlattener(f->b);
        FOR_EACH (statement, (*slot)->list)
            flattenStatement(&inner, statement);
        liftStatements(f, &inner);
    }
}

static Dependence dependenceOf(const Var *var) {
    if (!IsPrivate(var))
        return var->isReadOnly ? DEPENDS_ON_NOTHING : DEPENDS_ON_MEMORY;
    return var->object ? DEPENDS_ON_VARIABLES : DEPENDS_ON_NOTHING;
}

// flattenPlace leaves a place's operands waiting, and returns what reading the place depends on.
// Any other expression is one operand.
static Dependence flattenPlace(Flattener *f, Node **slot) {
    liftSequence(f, slot);
    Node *place = *slot;
    if (place->op == OP_VAR)
        return dependenceOf(place->var);
    Dependence dependence = DEPENDS_ON_MEMORY;
    if (IsPartOfOperand(place)) {
        dependence = flattenPlace(f, &place->x);
    } else if (place->op == OP_DEREF || place->op == OP_INDEX) {
        flattenValue(f, &place->x);
    } else {
        flattenValue(f, slot);
        return DEPENDS_ON_NOTHING;
    }
    if (place->y)
        flattenValue(f, &place->y);
    return dependence;
}

static Dependence flattenCall(Flattener *f, Node *call) {
    FOR_EACH_CHILD (child, call)
        flattenValue(f, (*child)->op == OP_METHOD ? &(*child)->x : child);
    if (!NeverReturns(call))
        disturb(f, DEPENDS_ON_MEMORY);
    return DEPENDS_ON_ORDER;
}

// If the right operand of && or || has statements, it becomes `t := x; if t { ...; t = y }`.
static Dependence flattenShortCircuit(Flattener *f, Node **slot) {
    Builder *b = f->b;
    Node *node = *slot;
    flattenValue(f, &node->x);
    Flattener right = newFlattener(b);
    flattenValue(&right, &node->y);
    disturb(f, right.disturbed);
    if (right.out.count == 0)
        return popOperands(&right, 0);
    if (popOperands(f, f->waiting.count - 1) == DEPENDS_ON_ORDER)
        disturb(&right, DEPENDS_ON_MEMORY);
    spillOperands(f, right.disturbed);
    b->pos = node->pos;
    Var *holds = BuildTemp(b, &f->out, "holds", node->x);
    APPEND(right.out, BuildAssign(b, BuildVar(b, holds), node->y));
    Node *goesOn =
        node->operator == OPERATOR_AND_AND ? BuildVar(b, holds) : BuildNot(b, BuildVar(b, holds));
    APPEND(f->out, BuildIf(b, goesOn, right.out, (NodeList){0}));
    *slot = BuildVar(b, holds);
    return DEPENDS_ON_NOTHING;
}

// flattenOperation returns what the operation depends on, its operands aside.
static Dependence flattenOperation(Flattener *f, Node **slot) {
    Node *node = *slot;
    switch (node->op) {
    case OP_VAR:
    case OP_FIELD:
    case OP_PART:
    case OP_INDEX:
    case OP_DEREF:
        return flattenPlace(f, slot);
    case OP_ADDR:
        flattenPlace(f, &node->x);
        return DEPENDS_ON_NOTHING;
    case OP_CALL:
        return flattenCall(f, node);
    default:
        if (IsShortCircuit(node))
            return flattenShortCircuit(f, slot);
        FOR_EACH_CHILD (child, node)
            flattenValue(f, child);
        return DEPENDS_ON_NOTHING;
    }
}

// flattenValue leaves the expression waiting, as one operand.
static void flattenValue(Flattener *f, Node **slot) {
    liftSequence(f, slot);
    int height = f->waiting.count;
    Dependence own = flattenOperation(f, slot);
    Dependence operands = popOperands(f, height);
    APPEND(f->waiting, ((Operand){slot, own > operands ? own : operands}));
}

// ---- Statements

// dropDeadCode removes what follows a branch, up to the next label, and a goto to that very label.
// Declarations stay, for code that only other dead code reaches.
static NodeList dropDeadCode(NodeList statements) {
    NodeList live = {statements.items, 0, statements.capacity};
    bool isDead = false;
    FOR_EACH (statement, statements) {
        if (statement->op == OP_LABEL) {
            isDead = false;
            if (live.count && LAST(live)->op == OP_GOTO && LAST(live)->target == statement)
                live.count--;
        }
        if (!isDead || statement->op == OP_DECLARE || statement->op == OP_ASSIGN_MANY)
            APPEND(live, statement);
        isDead |= AlwaysLeaves(statement);
    }
    return live;
}

static void flattenBlock(Flattener *f, Node *block) {
    if (!block)
        return;
    NodeList outer = f->out;
    f->out = (NodeList){0};
    flattenStatement(f, block);
    block->list = dropDeadCode(f->out);
    f->out = outer;
}

// One stage of a condition: statements, and then a test. The next stage runs only if it holds.
typedef struct {
    NodeList setup;
    Node *test;
} Stage;

typedef LIST(Stage) StageList;

// splitCondition starts a new stage at each operand of && that has statements.
static void splitCondition(Flattener *f, Node *condition, StageList *stages) {
    if (condition->op == OP_BINARY && condition->operator == OPERATOR_AND_AND) {
        splitCondition(f, condition->x, stages);
        splitCondition(f, condition->y, stages);
        return;
    }
    Flattener inner = newFlattener(f->b);
    flattenValue(&inner, &condition);
    disturb(f, inner.disturbed);
    f->b->pos = condition->pos;
    if (stages->count && inner.out.count == 0)
        LAST(*stages).test = BuildBinary(f->b, LAST(*stages).test, OPERATOR_AND_AND, condition);
    else
        APPEND(*stages, ((Stage){inner.out, condition}));
}

static void flattenIf(Flattener *f, Node *node) {
    if (node->otherwise) {
        flattenValue(f, &node->condition);
        popOperands(f, 0);
        flattenBlock(f, node->then);
        flattenBlock(f, node->otherwise);
        APPEND(f->out, node);
        return;
    }
    StageList stages = {0};
    splitCondition(f, node->condition, &stages);
    flattenBlock(f, node->then);
    f->b->pos = node->pos;
    NodeList nest = node->then->list;
    for (int i = stages.count - 1; i >= 0; i--) {
        Stage stage = stages.items[i];
        APPEND(stage.setup, BuildIf(f->b, stage.test, nest, (NodeList){0}));
        nest = stage.setup;
    }
    FOR_EACH (statement, nest)
        APPEND(f->out, statement);
}

// The stages of a loop's condition that have statements move to the top of its body.
static void flattenFor(Flattener *f, Node *loop) {
    StageList stages = {0};
    if (loop->loopCondition)
        splitCondition(f, loop->loopCondition, &stages);
    flattenBlock(f, loop->post);
    flattenBlock(f, loop->body);
    loop->loopCondition = NULL;
    NodeList body = {0};
    FOR_EACH (stage, stages) {
        if (stage.setup.count == 0) {
            loop->loopCondition = stage.test;
            continue;
        }
        FOR_EACH (statement, stage.setup)
            APPEND(body, statement);
        f->b->pos = stage.test->pos;
        APPEND(body, BuildBreakUnless(f->b, stage.test, loop));
    }
    if (body.count) {
        FOR_EACH (statement, loop->body->list)
            APPEND(body, statement);
        loop->body->list = body;
    }
    APPEND(f->out, loop);
}

static void noteStore(Flattener *f, const Node *target) {
    const Var *root = RootVariable(target);
    Dependence dependence = root ? dependenceOf(root) : DEPENDS_ON_MEMORY;
    if (dependence != DEPENDS_ON_NOTHING)
        disturb(f, dependence);
}

// x op= y mentions x twice, so the calls in x are spilled.
static void flattenUpdate(Flattener *f, Node *update) {
    flattenPlace(f, &update->x);
    spillOperands(f, DEPENDS_ON_ORDER);
    flattenValue(f, &update->y);
    f->b->pos = update->pos;
    update->y = BuildBinary(f->b, CloneNode(update->x), update->operator, update->y);
    update->op = OP_ASSIGN;
}

static void flattenSimple(Flattener *f, Node *statement) {
    if (statement->op == OP_UPDATE) {
        flattenUpdate(f, statement);
    } else if (statement->op == OP_ASSIGN) {
        flattenPlace(f, &statement->x);
        flattenValue(f, &statement->y);
    } else if (statement->x) {
        flattenValue(f, &statement->x);
    } else {
        FOR_EACH_CHILD (value, statement)
            flattenValue(f, value);
    }
    popOperands(f, 0);
    if (statement->op == OP_ASSIGN)
        noteStore(f, statement->x);
    if (statement->op != OP_EVAL || statement->x->x)
        APPEND(f->out, statement);
}

static void flattenStatement(Flattener *f, Node *statement) {
    switch (statement->op) {
    case OP_BLOCK:
        FOR_EACH (item, statement->list)
            flattenStatement(f, item);
        break;
    case OP_IF:
        flattenIf(f, statement);
        break;
    case OP_FOR:
        flattenFor(f, statement);
        break;
    case OP_SWITCH:
        flattenSimple(f, statement);
        FOR_EACH (clause, statement->list)
            flattenBlock(f, clause->body);
        break;
    default:
        flattenSimple(f, statement);
        break;
    }
}

void FlattenFunc(Unit *unit, Func *func) {
    Flattener f = newFlattener(&(Builder){.unit = unit, .func = func, .pos = func->span.start});
    flattenBlock(&f, func->body);
}
