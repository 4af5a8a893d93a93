// Finds the index and slice expressions that cannot be out of range.
//
//     for i := range s { s[i] }               the range loop
//     if len(s) > 3 { s[3] }                  a dominating test
//     for i := 0; i < len(s); i++ { s[i] }    a counter that only rises
//     table[x&255]                            a mask
//     _ = s[7]; s[0]                          an earlier check
//
// One walk in the order of execution carries what is known. A loop forgets the variables that it
// assigns, and a label forgets them all. A passed check counts only from the end of its statement,
// so later passes are free to reorder the operands within one.
#include "lower/amounts.h"
#include "lower/operands.h"

// A check that the statement in hand has to pass.
typedef struct {
    Amount index, length;
    Pos pos;
} Check;

typedef struct {
    Builder builder;
    Knowledge known;
    LIST(Check) pending;
    int assignmentCount; // lets a caller see whether an expression assigned anything
} Prover;

static void visit(Prover *p, Node *node);

static const char *describeOrigin(Origin origin) {
    if (!origin.what)
        return "the length is known";
    if (!origin.pos)
        return Format("%s keeps it in range", origin.what);
    return Format("%s on line %d keeps it in range", origin.what, Locate(origin.pos).line);
}

static void recordFate(Prover *p, Node *node, const char *fate, const char *reason) {
    p->builder.pos = node->pos;
    RecordDecision(&p->builder, DECISION_BOUNDS,
                   Format("the bounds check of %s is %s", FormatNode(node), fate), reason);
}

static void recordCheck(Prover *p, Node *node, bool isConstant) {
    if (!p->builder.unit->options->recordDecisions)
        return;
    if (!node->isProven)
        recordFate(p, node, "left to the optimiser", "nothing before it shows that it is in range");
    else if (isConstant)
        recordFate(p, node, "settled at compile time", "the index and the length are constant");
    else
        recordFate(p, node, "removed", describeOrigin(p->known.facts.used));
}

static void proveIndex(Prover *p, Node *node) {
    if (node->isProven)
        return;
    Facts *facts = &p->known.facts;
    Amount length = AmountOf(&p->known, node->x);
    Amount index = AmountOf(&p->known, node->y);
    node->isProven =
        LowestValue(facts, index) >= 0 && ProveAtMost(facts, ShiftAmount(index, 1), length);
    bool hasFixedLength = KindOf(node->x->type) == TYPE_ARRAY || node->x->op == OP_CONST;
    recordCheck(p, node, hasFixedLength && node->y->op == OP_CONST);
    if (!node->isProven)
        APPEND(p->pending, ((Check){index, length, node->pos}));
}

// proveSlice shows that the bounds rise from zero to the length, which the capacity is not below.
static void proveSlice(Prover *p, Node *node) {
    if (node->isProven)
        return;
    Amount previous = ExactAmount(0);
    bool isOrdered = true;
    bool isConstant = KindOf(node->x->type) == TYPE_POINTER || node->x->op == OP_CONST;
    for (int i = 1; i < MAX_OPERANDS; i++) {
        if (!node->operands[i])
            continue;
        Amount bound = AmountOf(&p->known, node->operands[i]);
        isOrdered = isOrdered && ProveAtMost(&p->known.facts, previous, bound);
        isConstant = isConstant && node->operands[i]->op == OP_CONST;
        previous = bound;
    }
    if (!node->y && !node->z) {
        node->isProven = true;
        return;
    }
    node->isProven =
        isOrdered && ProveAtMost(&p->known.facts, previous, AmountOf(&p->known, node->x));
    recordCheck(p, node, isConstant);
}

static void visitChildren(Prover *p, Node *node) {
    FOR_EACH_CHILD (child, node)
        visit(p, *child);
}

// visitPlainly visits a node's operands, and says whether they assigned nothing.
static bool visitPlainly(Prover *p, Node *node) {
    int before = p->assignmentCount;
    visitChildren(p, node);
    return p->assignmentCount == before;
}

// visitPassed visits an expression, and takes its checks as passed.
static void visitPassed(Prover *p, Node *node) {
    int first = p->pending.count;
    visit(p, node);
    for (int i = first; i < p->pending.count; i++) {
        Check check = p->pending.items[i];
        Origin origin = {"the check", check.pos};
        AssumeAtMost(&p->known.facts, ExactAmount(0), check.index, origin);
        AssumeAtMost(&p->known.facts, ShiftAmount(check.index, 1), check.length, origin);
    }
    p->pending.count = first;
}

// visitAside visits a node that might not run, or not yet.
static void visitAside(Prover *p, Node *node) {
    Moment before = Now(&p->known);
    visitPassed(p, node);
    RewindPastBranch(&p->known, before);
}

// visitValue returns the expression, or NULL if its assignments keep it from being evaluated again.
static Node *visitValue(Prover *p, Node *condition) {
    int before = p->assignmentCount;
    visitPassed(p, condition);
    return p->assignmentCount == before ? condition : NULL;
}

static void assumeIfAny(Prover *p, Node *condition, bool truth) {
    if (condition)
        AssumeCondition(&p->known, condition, truth);
}

static void visitShortCircuit(Prover *p, Node *node) {
    int assignments = p->assignmentCount;
    visit(p, node->x);
    Moment before = Now(&p->known);
    if (p->assignmentCount == assignments)
        AssumeCondition(&p->known, node->x, node->operator == OPERATOR_AND_AND);
    visitPassed(p, node->y);
    RewindPastBranch(&p->known, before);
}

// setVariable takes NULL for a value that it may not look at.
static void setVariable(Prover *p, Var *var, Node *value) {
    if (value && IsFollowed(var))
        BindVariable(&p->known, var, AmountOf(&p->known, value));
    else
        ForgetVariable(&p->known, var);
}

static void visitDeclaration(Prover *p, Node *node) {
    if (node->x)
        setVariable(p, node->var, visitValue(p, node->x));
    else if (IsFollowed(node->var))
        BindVariable(&p->known, node->var, ExactAmount(0));
}

static void visitAssignment(Prover *p, Node *node) {
    // An element's own check comes after the value; the checks within its operands need not.
    Node *target = node->x;
    bool isElement = target->op == OP_INDEX;
    int assignments = p->assignmentCount;
    int pendingCount = p->pending.count;
    if (isElement)
        visitChildren(p, target);
    else
        visit(p, target);
    p->pending.count = pendingCount;

    visitPassed(p, node->y);
    bool isPlain = p->assignmentCount == assignments;
    if (isElement && isPlain)
        proveIndex(p, target);
    Var *root = RootVariable(target);
    if (root && IsFollowed(root)) {
        bool isWhole = isPlain && node->op == OP_ASSIGN && target->op == OP_VAR;
        setVariable(p, root, isWhole ? node->y : NULL);
        p->assignmentCount++;
    }
}

static void visitAssignMany(Prover *p, Node *node) {
    visitPassed(p, node->x);
    FOR_EACH (target, node->list) {
        if (target) {
            ForgetVariable(&p->known, target->var);
            p->assignmentCount += target->op == OP_VAR;
        }
    }
}

// leaves says whether control never reaches the end of a statement.
static bool leaves(const Node *statement) {
    if (!statement)
        return false;
    if (statement->op == OP_BLOCK)
        return statement->list.count > 0 && leaves(LAST(statement->list));
    return AlwaysLeaves(statement);
}

static void visitBranch(Prover *p, Node *condition, bool truth, Node *branch) {
    assumeIfAny(p, condition, truth);
    if (branch)
        visit(p, branch);
}

static void visitIf(Prover *p, Node *node) {
    Node *condition = visitValue(p, node->condition);
    Moment before = Now(&p->known);
    bool isElseFirst = leaves(node->otherwise);
    Node *first = isElseFirst ? node->otherwise : node->then;
    visitBranch(p, condition, !isElseFirst, first);
    if (leaves(first)) {
        Rewind(&p->known, before);
        visitBranch(p, condition, isElseFirst, isElseFirst ? node->then : node->otherwise);
        return;
    }
    RewindPastBranch(&p->known, before);
    if (node->otherwise) {
        Moment between = Now(&p->known);
        visitBranch(p, condition, false, node->otherwise);
        RewindPastBranch(&p->known, between);
    }
}

// A Writes counts the assignments to one variable, while forgetting every variable assigned.
typedef struct {
    Prover *prover;
    Var *counted;
    int count;
} Writes;

static void noteWrite(Writes *writes, Var *var) {
    if (var) {
        ForgetVariable(&writes->prover->known, var);
        writes->count += var == writes->counted;
    }
}

static bool findWrites(Node *node, void *writes) {
    if (node->op == OP_ASSIGN || node->op == OP_UPDATE)
        noteWrite(writes, RootVariable(node->x));
    else if (node->op == OP_DECLARE)
        noteWrite(writes, node->var);
    else if (node->op == OP_ASSIGN_MANY)
        FOR_EACH (target, node->list)
            noteWrite(writes, target && target->op == OP_VAR ? target->var : NULL);
    return false;
}

// forgetWrites is for where branches out of the middle of a statement arrive.
static void forgetWrites(Prover *p, Node *statement) {
    AnyNode(statement, findWrites, &(Writes){.prover = p});
}

static void visitSwitch(Prover *p, Node *node) {
    visitPassed(p, node->x);
    FOR_EACH (clause, node->list)
        visitAside(p, clause->body);
    forgetWrites(p, node);
}

// counterOf returns the variable to which a loop's post statement adds a constant step, or NULL.
static Var *counterOf(const Node *loop, int64_t *step) {
    const Node *post = loop->post;
    while (post && post->op == OP_BLOCK && post->list.count == 1)
        post = post->list.items[0];
    if (!post || post->op != OP_ASSIGN || post->x->op != OP_VAR || !IsFollowed(post->x->var))
        return NULL;
    const Node *sum = post->y;
    if (sum->op != OP_BINARY || !SameExpression(sum->x, post->x) || !IsIntConstant(sum->y, step) ||
        *step <= 0)
        return NULL;
    if (sum->operator == OPERATOR_SUB)
        *step = -*step;
    return sum->operator == OPERATOR_ADD || sum->operator == OPERATOR_SUB ? post->x->var : NULL;
}

// assumeCounting takes in that a counter never goes back past its start, if no step can wrap.
static void assumeCounting(Prover *p, Node *counter, Amount start, int64_t step, Pos pos) {
    Amount now = AmountOf(&p->known, counter);
    if (FitsType(&p->known, ShiftAmount(now, step), counter->type))
        AssumeAtMost(&p->known.facts, step > 0 ? start : now, step > 0 ? now : start,
                     (Origin){"the loop", pos});
}

static void visitFor(Prover *p, Node *loop) {
    int64_t step;
    Writes writes = {.prover = p, .counted = counterOf(loop, &step)};
    Node *counter = writes.counted ? BuildVar(&p->builder, writes.counted) : NULL;
    Amount start = counter ? AmountOf(&p->known, counter) : ExactAmount(0);
    AnyNode(loop, findWrites, &writes);

    Moment before = Now(&p->known);
    if (loop->loopCondition)
        assumeIfAny(p, visitValue(p, loop->loopCondition), true);
    if (counter && writes.count == 1)
        assumeCounting(p, counter, start, step, loop->pos);
    visitAside(p, loop->body);
    if (loop->post) {
        forgetWrites(p, loop->body);
        visit(p, loop->post);
    }
    Rewind(&p->known, before);
}

static void visitRange(Prover *p, Node *loop) {
    int assignments = p->assignmentCount;
    visitAside(p, loop->x);
    TypeKind kind = KindOf(loop->x->type);
    bool isCounted = loop->y && IsFollowed(loop->y->var) && kind != TYPE_MAP && kind != TYPE_CHAN &&
                     p->assignmentCount == assignments;
    Amount limit = isCounted ? AmountOf(&p->known, loop->x) : ExactAmount(0);
    forgetWrites(p, loop->body);

    Moment before = Now(&p->known);
    if (isCounted) {
        Origin origin = {"the range loop", loop->pos};
        Amount key = AnyAmountOf(loop->y->var->type);
        BindVariable(&p->known, loop->y->var, key);
        AssumeAtMost(&p->known.facts, ExactAmount(0), key, origin);
        AssumeAtMost(&p->known.facts, ShiftAmount(key, 1), limit, origin);
    }
    visit(p, loop->body);
    Rewind(&p->known, before);
}

static void visitStatements(Prover *p, Node *node) {
    FOR_EACH (statement, node->list)
        visitPassed(p, statement);
}

static void visit(Prover *p, Node *node) {
    switch (node->op) {
    case OP_INDEX:
        if (visitPlainly(p, node))
            proveIndex(p, node);
        break;
    case OP_SLICE:
        if (visitPlainly(p, node))
            proveSlice(p, node);
        break;
    case OP_BINARY:
        if (IsShortCircuit(node))
            visitShortCircuit(p, node);
        else
            visitChildren(p, node);
        break;
    case OP_SEQUENCE:
        visitStatements(p, node);
        visit(p, node->x);
        break;
    case OP_BLOCK:
        visitStatements(p, node);
        break;
    case OP_DECLARE:
        visitDeclaration(p, node);
        break;
    case OP_ASSIGN:
    case OP_UPDATE:
        visitAssignment(p, node);
        break;
    case OP_ASSIGN_MANY:
        visitAssignMany(p, node);
        break;
    case OP_IF:
        visitIf(p, node);
        break;
    case OP_SWITCH:
        visitSwitch(p, node);
        break;
    case OP_FOR:
        visitFor(p, node);
        break;
    case OP_RANGE:
        visitRange(p, node);
        break;
    case OP_LABEL:
        ForgetEverything(&p->known);
        break;
    default:
        visitChildren(p, node);
        break;
    }
}

static bool isChecked(Node *node, void *context) {
    (void)context;
    return node->op == OP_INDEX || node->op == OP_SLICE;
}

void ProveBounds(Unit *unit, Func *func) {
    if (!func->body || !AnyNode(func->body, isChecked, NULL))
        return;
    Prover prover = {.builder = {.unit = unit, .func = func}, .known = {.era = 1}};
    visit(&prover, func->body);
}
