// Function bodies and their simpler statements. Labels and branches are CheckBranches's.
#include "types/check.h"

bool IsReceiveExpr(Expr *expr) {
    expr = StripParens(expr);
    return expr->kind == EXPR_UNARY && expr->unary.op == OPERATOR_RECEIVE;
}

// mayDiscard says whether a checked call can stand as a statement.
static bool mayDiscard(Expr *call) {
    Mode calleeMode = call->call.callee->mode;
    if (calleeMode != MODE_BUILTIN)
        return calleeMode != MODE_TYPE;
    return call->mode == MODE_NO_VALUE || BuiltinOf(call) == BUILTIN_COPY ||
           BuiltinOf(call) == BUILTIN_RECOVER;
}

static void checkExprStmt(Checker *c, Stmt *stmt) {
    Expr *expr = stmt->expr, *bare = StripParens(expr);
    if (!CheckAnyExpr(c, expr) || IsReceiveExpr(expr) ||
        (bare->kind == EXPR_CALL && mayDiscard(bare)))
        return;
    if (RequireOperand(c, expr))
        ReportIn(c, expr->span, "%s is not used", DescribeExpr(expr));
}

static void checkGoOrDefer(Checker *c, Stmt *stmt) {
    const char *keyword = stmt->kind == STMT_GO ? "go" : "defer";
    Expr *expr = StripParens(stmt->expr); // the parser has reported any parentheses
    if (!CheckAnyExpr(c, expr))
        return;
    if (expr->kind != EXPR_CALL)
        ReportIn(c, expr->span, "expression in %s must be function call", keyword);
    else if (expr->call.callee->mode == MODE_TYPE)
        ReportIn(c, expr->span, "%s requires function call, not conversion %s", keyword,
                 DescribeExpr(expr));
    else if (!mayDiscard(expr))
        ReportIn(c, expr->span, "%s discards result of %s", keyword, DescribeExpr(expr));
}

static void checkSend(Checker *c, Stmt *stmt) {
    Expr *channel = stmt->send.channel;
    Type *elem =
        CheckValue(c, channel) ? ChannelElem(c, channel, CHAN_SEND, "send to") : InvalidType();
    CheckAssignedValue(c, stmt->send.value, elem, "send");
}

static void checkIncDec(Checker *c, Stmt *stmt) {
    Expr *target = stmt->assign.targets.items[0];
    if (CheckValue(c, target) && !IsNumeric(target->type))
        RejectExpr(c, target, "invalid operation: %s%s (non-numeric type %s)", FormatExpr(target),
                   stmt->assign.op == OPERATOR_ADD ? "++" : "--", FormatType(target->type));
    RequireAssignable(c, target);
}

static void checkOpAssign(Checker *c, Stmt *stmt) {
    Expr *target = stmt->assign.targets.items[0], *value = stmt->assign.values.items[0];
    Expr operation = {.kind = EXPR_BINARY, .span = stmt->span};
    operation.binary.op = stmt->assign.op;
    operation.binary.left = target;
    operation.binary.right = value;
    bool isTargetValid = CheckValue(c, target);
    if (CheckValue(c, value) && isTargetValid && ApplyBinary(c, &operation, true))
        RequireAssignable(c, target);
}

static void checkCondition(Checker *c, Expr *condition, const char *keyword) {
    if (!condition || !CheckValue(c, condition))
        return;
    if (IsBoolean(condition->type))
        ConvertUntyped(c, condition, DefaultType(condition->type));
    else
        ReportIn(c, condition->span, "non-boolean condition in %s statement", keyword);
}

static void checkIf(Checker *c, Stmt *stmt) {
    CheckStmt(c, stmt->ifStmt.init);
    checkCondition(c, stmt->ifStmt.condition, "if");
    CheckStmt(c, stmt->ifStmt.then);
    CheckStmt(c, stmt->ifStmt.otherwise);
}

static void checkFor(Checker *c, Stmt *stmt) {
    CheckStmt(c, stmt->forStmt.init);
    checkCondition(c, stmt->forStmt.condition, "for");
    CheckStmt(c, stmt->forStmt.post);
    CheckStmt(c, stmt->forStmt.body);
}

static void checkBlock(Checker *c, Stmt *stmt) {
    CheckStmts(c, stmt->block);
}

static void checkInScope(Checker *c, Stmt *stmt, void (*check)(Checker *, Stmt *)) {
    OpenBlock(c);
    check(c, stmt);
    CloseBlock(c, stmt->span);
}

static void checkDecls(Checker *c, Stmt *stmt) {
    FOR_EACH (decl, stmt->decls)
        CheckLocalDecl(c, decl);
}

static void checkLabeled(Checker *c, Stmt *stmt) {
    CheckStmt(c, stmt->labeled.stmt);
}

void CheckStmt(Checker *c, Stmt *stmt) {
    static const struct {
        void (*check)(Checker *, Stmt *);
        bool hasScope;
    } kinds[] = {
        [STMT_DECL] = {checkDecls, false},
        [STMT_LABELED] = {checkLabeled, false},
        [STMT_EXPR] = {checkExprStmt, false},
        [STMT_SEND] = {checkSend, false},
        [STMT_INC_DEC] = {checkIncDec, false},
        [STMT_ASSIGN] = {CheckAssignStmt, false},
        [STMT_OP_ASSIGN] = {checkOpAssign, false},
        [STMT_DEFINE] = {CheckDefineStmt, false},
        [STMT_GO] = {checkGoOrDefer, false},
        [STMT_DEFER] = {checkGoOrDefer, false},
        [STMT_RETURN] = {CheckReturnStmt, false},
        [STMT_BLOCK] = {checkBlock, true},
        [STMT_IF] = {checkIf, true},
        [STMT_SWITCH] = {CheckSwitchStmt, true},
        [STMT_TYPE_SWITCH] = {CheckTypeSwitchStmt, true},
        [STMT_SELECT] = {CheckSelectStmt, false},
        [STMT_FOR] = {checkFor, true},
        [STMT_RANGE] = {CheckRangeStmt, true},
    };
    if (!stmt || !kinds[stmt->kind].check)
        return;
    int earlier = c->scope->objects.count;
    if (kinds[stmt->kind].hasScope)
        checkInScope(c, stmt, kinds[stmt->kind].check);
    else
        kinds[stmt->kind].check(c, stmt);
    for (int i = earlier; i < c->scope->objects.count; i++)
        c->scope->objects.items[i]->extent.start = stmt->span.end;
}

void CheckStmts(Checker *c, StmtList stmts) {
    FOR_EACH (stmt, stmts)
        CheckStmt(c, stmt);
}

static void declareParameters(Checker *c, Object *receiver, bool isLiteral) {
    if (!isLiteral)
        FOR_EACH (typeParam, c->outerParams)
            AddToScope(c->scope, typeParam->param.object);
    if (receiver)
        AddToScope(c->scope, receiver);
    FOR_EACH (param, c->signature->func.params)
        AddToScope(c->scope, param);
    FOR_EACH (result, c->signature->func.results)
        AddToScope(c->scope, result);
}

void CheckFunctionBody(const Checker *outer, Type *signature, Object *receiver, Stmt *body) {
    Checker c = *outer;
    c.signature = signature;
    c.locals = (ObjectList){0};
    OpenBlock(&c);
    declareParameters(&c, receiver, outer->signature != NULL);
    CheckBranches(body);
    CheckStmts(&c, body->block);
    CloseBlock(&c, body->span);
    if (signature->func.results.count > 0 && !IsTerminating(body))
        ReportIn(&c, LastByteOf(body->span), "missing return");
    FOR_EACH (variable, c.locals)
        if (!variable->isUsed && variable->type->kind != TYPE_INVALID)
            ReportError(variable->span, "declared and not used: %s", variable->name);
}
