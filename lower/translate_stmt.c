// Statements, other than assignments, switches and select.
//
//     for k, a[i] = range m { body }     =>     for key, value := range m {
//                                                   k, a[i] = key, value
//                                                   body
//                                               }
//
// Code that a constant condition rules out is dropped: it may name functions that nothing defines.
#include "lower/translate.h"

void Emit(Translator *t, Node *statement) {
    APPEND(*t->out, statement);
}

NodeList *EnterBlock(Translator *t, Node **block) {
    NodeList *outer = t->out;
    *block = BuildBlock(&t->b, (NodeList){0});
    t->out = &(*block)->list;
    return outer;
}

static Node *translateBlock(Translator *t, Stmt *stmt) {
    Node *block;
    NodeList *outer = EnterBlock(t, &block);
    TranslateStmt(t, stmt);
    t->out = outer;
    return block;
}

// ---- Branches

BranchTarget *SetBranchTarget(Translator *t, Stmt *stmt, Node *node) {
    BranchTarget *target = NEW(BranchTarget);
    target->node = node;
    SetEntry(&t->branches, stmt, target);
    return target;
}

static void translateBranch(Translator *t, Stmt *stmt, Op op) {
    BranchTarget *target = GetEntry(&t->branches, stmt->branch.target);
    target->isUsed = true;
    if (stmt->branch.label && target->node->op != OP_LABEL)
        target->node->label = stmt->branch.label->name.text;
    Emit(t, BuildBranch(&t->b, target->node->op == OP_LABEL ? OP_GOTO : op, target->node));
}

static void translateLabeled(Translator *t, Stmt *stmt) {
    const BranchTarget *target = GetEntry(&t->branches, stmt);
    Emit(t, target->node);
    TranslateStmt(t, stmt->labeled.stmt);
}

// declareLabels makes a list's labels, and returns how many statements reach to the last one.
static int declareLabels(Translator *t, StmtList stmts) {
    int reach = 0;
    FOR_EACH (stmt, stmts) {
        for (Stmt *inner = stmt; inner->kind == STMT_LABELED; inner = inner->labeled.stmt) {
            t->b.pos = inner->span.start;
            SetBranchTarget(t, inner, BuildLabel(&t->b, inner->labeled.label->name.text));
            reach = stmtAt + 1;
        }
    }
    return reach;
}

// dropUnusedLabels removes those that only name a loop or switch.
static void dropUnusedLabels(Translator *t, StmtList stmts) {
    FOR_EACH (stmt, stmts) {
        for (Stmt *inner = stmt; inner->kind == STMT_LABELED; inner = inner->labeled.stmt) {
            const BranchTarget *target = GetEntry(&t->branches, inner);
            if (!target->isUsed)
                *target->node = *BuildBlock(&t->b, (NodeList){0});
        }
    }
}

void TranslateStmts(Translator *t, StmtList stmts) {
    Pos outer = t->b.pos;
    int labeledCount = declareLabels(t, stmts);
    FOR_EACH (stmt, stmts) {
        if (stmtAt >= labeledCount && t->out->count && AlwaysLeaves(LAST(*t->out)))
            break;
        TranslateStmt(t, stmt);
    }
    if (labeledCount)
        dropUnusedLabels(t, stmts);
    t->b.pos = outer;
}

// ---- Simple statements

static void translateDecl(Translator *t, const Decl *decl) {
    if (decl->kind != DECL_VAR)
        return;
    NodeList targets = TranslateTargets(t, decl->value.names);
    if (decl->value.values.count) {
        TranslateAssignment(t, targets, decl->value.values);
        return;
    }
    FOR_EACH (target, targets)
        if (target)
            Emit(t, target);
}

// translateEffect emits what an expression statement sets up, and returns the statement itself.
static Node *translateEffect(Translator *t, Expr *expr) {
    Node *node = Unwrap(t->out, TranslateExpr(t, expr));
    return node->type ? BuildEval(&t->b, node) : node;
}

static void translatePostponed(Translator *t, Stmt *stmt, Op op) {
    t->postponed = StripParens(stmt->expr);
    Emit(t, BuildNode(&t->b, op, NULL, translateEffect(t, stmt->expr), NULL));
}

static void translateSend(Translator *t, Stmt *stmt) {
    Node *channel = TranslateExpr(t, stmt->send.channel);
    Node *value = TranslateAs(t, stmt->send.value, ElemOf(channel->type));
    Emit(t, BuildNode(&t->b, OP_SEND, NULL, channel, value));
}

static void translateReturn(Translator *t, Stmt *stmt) {
    VarList results = t->b.func->results;
    NodeList values = {0};
    if (stmt->results.count == 1 && results.count > 1) {
        values = SplitTuple(&t->b, t->out, TranslateExpr(t, stmt->results.items[0]));
        FOR_EACH (result, results)
            values.items[resultAt] = BuildConversion(&t->b, values.items[resultAt], result->type);
    } else {
        FOR_EACH (value, stmt->results)
            APPEND(values, TranslateAs(t, value, results.items[valueAt]->type));
    }
    Emit(t, BuildReturn(&t->b, values));
}

// ---- if and for

static void translateIf(Translator *t, Stmt *stmt) {
    TranslateStmt(t, stmt->ifStmt.init);
    Node *condition = TranslateExpr(t, stmt->ifStmt.condition);
    if (condition->op == OP_CONST) {
        TranslateStmt(t,
                      ConstantBool(condition->value) ? stmt->ifStmt.then : stmt->ifStmt.otherwise);
        return;
    }
    Node *node = BuildNode(&t->b, OP_IF, NULL, condition, translateBlock(t, stmt->ifStmt.then));
    if (stmt->ifStmt.otherwise)
        node->otherwise = translateBlock(t, stmt->ifStmt.otherwise);
    Emit(t, node);
}

// The loop ends a block that opens with its init statement, and lists what that declares.
static void translateFor(Translator *t, Stmt *stmt) {
    Builder *b = &t->b;
    Node *loop = BuildNode(b, OP_FOR, NULL, NULL, NULL), *block;
    SetBranchTarget(t, stmt, loop);
    NodeList *outer = EnterBlock(t, &block);
    Stmt *init = stmt->forStmt.init;
    TranslateStmt(t, init);
    if (init && init->kind == STMT_DEFINE)
        FOR_EACH (name, init->assign.targets)
            if (!IsBlank(name->name.text))
                APPEND(loop->list, BuildVar(b, GetEntry(t->variables, name->name.object)));
    if (stmt->forStmt.condition)
        loop->loopCondition = TranslateExpr(t, stmt->forStmt.condition);
    if (stmt->forStmt.post)
        loop->post = translateBlock(t, stmt->forStmt.post);
    loop->body = translateBlock(t, stmt->forStmt.body);
    Emit(t, loop);
    t->out = outer;
    Emit(t, block);
}

static bool isWanted(Expr *target) {
    target = target ? StripParens(target) : NULL;
    return target && !(target->kind == EXPR_NAME && IsBlank(target->name.text));
}

// iterationType gives the type of a range's first or second value.
static Type *iterationType(Type *over, int which) {
    Type *type = Underlying(over);
    switch (type->kind) {
    case TYPE_FUNC:
        return Underlying(type->func.params.items[0]->type)->func.params.items[which]->type;
    case TYPE_MAP:
        return which == 0 ? type->map.key : type->elem;
    case TYPE_CHAN:
        return type->elem;
    case TYPE_STRING:
        return which == 0 ? BasicType(TYPE_INT) : RuneType();
    case TYPE_POINTER:
        return iterationType(type->elem, which);
    case TYPE_ARRAY:
    case TYPE_SLICE:
        return which == 0 ? BasicType(TYPE_INT) : type->elem;
    default:
        return over;
    }
}

// retireLiteral empties a function literal that nothing will refer to.
static bool retireLiteral(Node *node, void *context) {
    if (node->op == OP_CLOSURE) {
        AnyNode(node->func->body, retireLiteral, context);
        node->func->body->list = (NodeList){0};
        node->func->parent = NULL;
    }
    return false;
}

// An array that only gives its length is evaluated only for the sake of the calls in it.
static Node *translateRangeOperand(Translator *t, Stmt *stmt) {
    Type *type = TypeOfExpr(t, stmt->range.over);
    Type *array = Underlying(KindOf(type) == TYPE_POINTER ? ElemOf(type) : type);
    Node *over = TranslateExpr(t, stmt->range.over);
    if (KindOf(type) == TYPE_FUNC)
        return ExpandIterator(t, over);
    if (array->kind != TYPE_ARRAY || isWanted(stmt->range.value))
        return over;
    if (HasEffects(over))
        Emit(t, BuildEval(&t->b, over));
    else
        AnyNode(over, retireLiteral, NULL);
    return BuildInt(&t->b, array->array.length);
}

static void translateRange(Translator *t, Stmt *stmt) {
    Builder *b = &t->b;
    Node *loop = BuildNode(b, OP_RANGE, NULL, translateRangeOperand(t, stmt), NULL);
    SetBranchTarget(t, stmt, loop);
    NodeList *outer = EnterBlock(t, &loop->body);
    Expr *names[] = {stmt->range.key, stmt->range.value};
    Node **declarations[] = {&loop->y, &loop->z};
    NodeList targets = {0}, values = {0};
    for (int i = 0; i < COUNT(names); i++) {
        if (!isWanted(names[i]))
            continue;
        Node *target = TranslateTargets(t, (ExprList){&names[i], 1, 1}).items[0];
        if (!stmt->range.isDefine) {
            Var *temp = NewTemp(b, i == 0 ? "key" : "value", iterationType(loop->x->type, i));
            APPEND(targets, target);
            APPEND(values, BuildVar(b, temp));
            target = BuildDeclare(b, temp, NULL);
        }
        *declarations[i] = target;
    }
    if (targets.count)
        EmitAssignment(t, targets, values);
    TranslateStmt(t, stmt->range.body);
    t->out = outer;
    Emit(t, loop);
}

static void dispatchStmt(Translator *t, Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_EMPTY:
        break;
    case STMT_DECL:
        FOR_EACH (decl, stmt->decls)
            translateDecl(t, decl);
        break;
    case STMT_LABELED:
        translateLabeled(t, stmt);
        break;
    case STMT_EXPR:
        Emit(t, translateEffect(t, stmt->expr));
        break;
    case STMT_SEND:
        translateSend(t, stmt);
        break;
    case STMT_INC_DEC:
    case STMT_OP_ASSIGN:
        TranslateUpdate(t, stmt);
        break;
    case STMT_ASSIGN:
    case STMT_DEFINE:
        TranslateAssignment(t, TranslateTargets(t, stmt->assign.targets), stmt->assign.values);
        break;
    case STMT_GO:
        translatePostponed(t, stmt, OP_GO);
        break;
    case STMT_DEFER:
        translatePostponed(t, stmt, OP_DEFER);
        break;
    case STMT_RETURN:
        translateReturn(t, stmt);
        break;
    case STMT_BREAK:
    case STMT_GOTO:
        translateBranch(t, stmt, OP_BREAK);
        break;
    case STMT_CONTINUE:
        translateBranch(t, stmt, OP_CONTINUE);
        break;
    case STMT_FALLTHROUGH:
        Emit(t, BuildBranch(&t->b, OP_GOTO, t->nextCase));
        break;
    case STMT_BLOCK:
        TranslateStmts(t, stmt->block);
        break;
    case STMT_IF:
        translateIf(t, stmt);
        break;
    case STMT_SWITCH:
        TranslateSwitch(t, stmt);
        break;
    case STMT_TYPE_SWITCH:
        TranslateTypeSwitch(t, stmt);
        break;
    case STMT_SELECT:
        TranslateSelect(t, stmt);
        break;
    case STMT_FOR:
        translateFor(t, stmt);
        break;
    case STMT_RANGE:
        translateRange(t, stmt);
        break;
    }
}

void TranslateStmt(Translator *t, Stmt *stmt) {
    if (!stmt)
        return;
    Pos outer = t->b.pos;
    t->b.pos = stmt->span.start;
    dispatchStmt(t, stmt);
    t->b.pos = outer;
}
