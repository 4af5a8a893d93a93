// Expression and type switches.
//
// Integer constants keep their switch. String constants first find the number of their clause:
// see translate_dispatch.c. Anything else becomes a chain of ifs:
//
//     switch v := x.(type) {           if x.tab == type(int) {
//     case int:                            v := x.(int); a
//         a                            } else if v, ok := x.(error); ok {
//     case error:              =>          b; goto done
//         b; break                     }
//     }                                done:
//
// A fallthrough goes to a label that opens the next clause.
#include "lower/translate.h"

enum { MIN_DISPATCHED_STRINGS = 4 };

// The clauses of one switch.
typedef struct {
    Translator *t;
    ClauseList clauses;
    Node **entries; // for each clause, its OP_LABEL if the one before falls through
} Cases;

static bool fallsThrough(const Clause *clause) {
    for (int i = clause->body.count - 1; i >= 0; i--) {
        const Stmt *last = clause->body.items[i];
        while (last->kind == STMT_LABELED)
            last = last->labeled.stmt;
        if (last->kind != STMT_EMPTY)
            return last->kind == STMT_FALLTHROUGH;
    }
    return false;
}

static Cases openCases(Translator *t, Stmt *stmt) {
    ClauseList clauses = stmt->switchStmt.clauses;
    Cases cases = {t, clauses, NEW_ARRAY(Node *, clauses.count + 1)};
    FOR_EACH (clause, clauses)
        if (fallsThrough(clause))
            cases.entries[clauseAt + 1] = BuildLabel(&t->b, "next");
    return cases;
}

static Node *translateClause(const Cases *cases, int index, Node *opening) {
    Translator *t = cases->t;
    Node *block, *outerNext = t->nextCase;
    NodeList *outer = EnterBlock(t, &block);
    block->list = NODES(cases->entries[index], opening);
    t->nextCase = cases->entries[index + 1];
    TranslateStmts(t, cases->clauses.items[index]->body);
    t->nextCase = outerNext;
    t->out = outer;
    return block;
}

// ---- Chains of ifs

typedef struct {
    Node *first, *last; // OP_IF
    Node *fallback;     // the default clause's block
    BranchTarget *done;
} Chain;

static Chain openChain(Translator *t, Stmt *stmt) {
    return (Chain){.done = SetBranchTarget(t, stmt, BuildLabel(&t->b, "done"))};
}

// addLink takes a NULL condition for the default clause.
static void addLink(Builder *b, Chain *chain, Node *condition, Node *body) {
    if (!condition) {
        chain->fallback = body;
        return;
    }
    Node *link = BuildNode(b, OP_IF, NULL, condition, body);
    if (chain->last)
        chain->last->otherwise = BuildBlock(b, NODES(link));
    else
        chain->first = link;
    chain->last = link;
}

static void closeChain(Translator *t, const Chain *chain) {
    if (chain->last) {
        chain->last->otherwise = chain->fallback;
        Emit(t, chain->first);
    } else if (chain->fallback) {
        Emit(t, chain->fallback);
    }
    if (chain->done->isUsed)
        Emit(t, chain->done->node);
}

static bool isFalse(const Node *condition) {
    return condition->op == OP_CONST && !ConstantBool(condition->value);
}

static Node *buildEither(Builder *b, Node *earlier, Node *test) {
    test = BuildConversion(b, test, BasicType(TYPE_BOOL));
    if (!earlier || isFalse(earlier))
        return test;
    return isFalse(test) ? earlier : BuildBinary(b, earlier, OPERATOR_OR_OR, test);
}

// ---- Expression switches

// translateTest gives the condition under which a value matches the tag, or true without one.
static Node *translateTest(Translator *t, const Node *tag, Expr *expr) {
    Builder *b = &t->b;
    b->pos = expr->span.start;
    Node *value = TranslateExpr(t, expr);
    if (!tag && IsBoolean(value->type))
        return value;
    return BuildComparison(b, tag ? CloneNode(tag) : BuildBool(b, true), OPERATOR_EQUAL, value);
}

static void translateChain(const Cases *cases, Stmt *stmt, const Node *tag) {
    Translator *t = cases->t;
    Chain chain = openChain(t, stmt);
    FOR_EACH (clause, cases->clauses) {
        Node *condition = NULL;
        FOR_EACH (value, clause->values)
            condition = buildEither(&t->b, condition, translateTest(t, tag, value));
        if (!condition || !isFalse(condition) || cases->entries[clauseAt])
            addLink(&t->b, &chain, condition, translateClause(cases, clauseAt, NULL));
    }
    closeChain(t, &chain);
}

// countConstants returns how many values the cases have, or -1 unless all are constant.
static int countConstants(ClauseList clauses) {
    int count = 0;
    FOR_EACH (clause, clauses) {
        FOR_EACH (value, clause->values)
            if (value->mode != MODE_CONSTANT)
                return -1;
        count += clause->values.count;
    }
    return count;
}

static void translateIntegerSwitch(const Cases *cases, Stmt *stmt, Node *tag) {
    Translator *t = cases->t;
    Node *node = BuildNode(&t->b, OP_SWITCH, NULL, tag, NULL);
    SetBranchTarget(t, stmt, node);
    FOR_EACH (clause, cases->clauses) {
        t->b.pos = clause->span.start;
        NodeList values = {0};
        FOR_EACH (value, clause->values)
            APPEND(values, BuildTypedConst(&t->b, value->value, tag->type));
        APPEND(node->list, BuildCase(&t->b, values, translateClause(cases, clauseAt, NULL)));
    }
    Emit(t, node);
}

static void translateStringSwitch(const Cases *cases, Stmt *stmt, Node *tag) {
    Translator *t = cases->t;
    Builder *b = &t->b;
    StringCaseList strings = {0};
    FOR_EACH (clause, cases->clauses)
        FOR_EACH (value, clause->values)
            APPEND(strings, ((StringCase){value->value, clauseAt}));
    Var *text = tag->op == OP_VAR ? tag->var : BuildTemp(b, t->out, "tag", tag);
    Var *chosen = BuildTemp(b, t->out, "chosen", BuildInt(b, -1));
    Emit(t, BuildBlock(b, BuildStringDispatch(b, text, strings, chosen)));
    Node *node = BuildNode(b, OP_SWITCH, NULL, BuildVar(b, chosen), NULL);
    SetBranchTarget(t, stmt, node);
    FOR_EACH (clause, cases->clauses) {
        b->pos = clause->span.start;
        NodeList values = clause->isDefault ? (NodeList){0} : NODES(BuildInt(b, clauseAt));
        APPEND(node->list, BuildCase(b, values, translateClause(cases, clauseAt, NULL)));
    }
    Emit(t, node);
}

void TranslateSwitch(Translator *t, Stmt *stmt) {
    TranslateStmt(t, stmt->switchStmt.init);
    Cases cases = openCases(t, stmt);
    Node *tag = stmt->switchStmt.tag ? TranslateExpr(t, stmt->switchStmt.tag) : NULL;
    if (!tag || tag->op == OP_CONST) {
        translateChain(&cases, stmt, tag);
        return;
    }
    int constantCount = countConstants(cases.clauses);
    if (constantCount >= 0)
        tag = BorrowBytes(&t->b, tag, "the switch only compares it with constants");
    if (constantCount >= 0 && IsInteger(tag->type)) {
        translateIntegerSwitch(&cases, stmt, tag);
    } else if (constantCount >= MIN_DISPATCHED_STRINGS && IsString(tag->type)) {
        translateStringSwitch(&cases, stmt, tag);
    } else {
        if (constantCount < 0 || tag->op != OP_VAR)
            tag = BuildVar(&t->b, BuildTemp(&t->b, t->out, "tag", tag));
        translateChain(&cases, stmt, tag);
    }
}

// ---- Type switches

// testInterface asserts to an interface, and gives the result to binding if there is one.
static Node *testInterface(Builder *b, Node *value, Type *subject, Var *binding) {
    Node *assertion = BuildAssertion(b, value, subject, false);
    assertion->type = WithOkResult(subject);
    Var *ok = NewTemp(b, "ok", BasicType(TYPE_BOOL));
    NodeList targets = {0};
    APPEND(targets, binding ? BuildDeclare(b, binding, NULL) : NULL);
    APPEND(targets, BuildDeclare(b, ok, NULL));
    return BuildSequence(b, NODES(BuildAssignMany(b, targets, assertion)), BuildVar(b, ok));
}

static Node *translateTypeTest(Translator *t, Var *tag, const Expr *expr, Var *binding) {
    Builder *b = &t->b;
    if (expr->mode == MODE_NIL)
        return BuildBinary(b, BuildVar(b, tag), OPERATOR_EQUAL, BuildZero(b, tag->type));
    Type *subject = TypeOfExpr(t, expr);
    if (IsInterface(subject))
        return testInterface(b, BuildVar(b, tag), subject, binding);
    return BuildTypeTest(b, BuildVar(b, tag), subject);
}

static void translateTypeClause(const Cases *cases, int index, Chain *chain, Var *tag) {
    Translator *t = cases->t;
    Builder *b = &t->b;
    const Clause *clause = cases->clauses.items[index];
    b->pos = clause->span.start;
    Var *binding = clause->variable ? DeclareLocal(t, clause->variable) : NULL;
    bool hasOneType = clause->values.count == 1 && clause->values.items[0]->mode != MODE_NIL;
    Node *condition = NULL, *opening = NULL;
    FOR_EACH (value, clause->values)
        condition = buildEither(b, condition,
                                translateTypeTest(t, tag, value, hasOneType ? binding : NULL));
    if (condition && isFalse(condition))
        return;
    if (binding && !hasOneType)
        opening = BuildDeclare(b, binding, BuildVar(b, tag));
    else if (binding && !IsInterface(binding->type))
        opening =
            BuildDeclare(b, binding, BuildAssertion(b, BuildVar(b, tag), binding->type, true));
    addLink(b, chain, condition, translateClause(cases, index, opening));
}

void TranslateTypeSwitch(Translator *t, Stmt *stmt) {
    TranslateStmt(t, stmt->switchStmt.init);
    Node *value = TranslateExpr(t, stmt->switchStmt.tag);
    Var *tag = value->op == OP_VAR ? value->var : BuildTemp(&t->b, t->out, "tag", value);
    Cases cases = openCases(t, stmt);
    Chain chain = openChain(t, stmt);
    for (int i = 0; i < cases.clauses.count; i++)
        translateTypeClause(&cases, i, &chain, tag);
    closeChain(t, &chain);
}
