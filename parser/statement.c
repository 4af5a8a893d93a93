// Constructors for statements. The grammar takes any simple statement in each slot of a header;
// here a slot that needs an expression gets one, and a type switch is told from a plain one.
#include "parser/construct.h"

static Stmt *newStmt(StmtKind kind, Span span) {
    Stmt *stmt = NEW(Stmt);
    stmt->kind = kind;
    stmt->span = span;
    return stmt;
}

StmtList AddStmt(StmtList list, Stmt *stmt) {
    APPEND(list, stmt);
    return list;
}

Stmt *NewBlockStmt(Span span, StmtList stmts) {
    Stmt *stmt = newStmt(STMT_BLOCK, span);
    stmt->block = stmts;
    return stmt;
}

Stmt *NewDeclStmt(Span span, DeclList decls) {
    Stmt *stmt = newStmt(STMT_DECL, span);
    stmt->decls = decls;
    return stmt;
}

Stmt *NewLabeledStmt(Span span, Expr *label, Stmt *labeled) {
    Stmt *stmt = newStmt(STMT_LABELED, span);
    stmt->labeled.label = label;
    stmt->labeled.stmt = labeled ? labeled : newStmt(STMT_EMPTY, (Span){span.end, span.end});
    return stmt;
}

Stmt *NewExprStmt(Expr *expr) {
    Stmt *stmt = newStmt(STMT_EXPR, expr->span);
    stmt->expr = expr;
    return stmt;
}

Stmt *NewSendStmt(Span span, Expr *channel, Expr *value) {
    Stmt *stmt = newStmt(STMT_SEND, span);
    stmt->send.channel = channel;
    stmt->send.value = value;
    return stmt;
}

Stmt *NewAssignStmt(StmtKind kind, ExprList targets, Span opSpan, ExprList values) {
    Span last = values.count > 0 ? LAST(values)->span : opSpan;
    Stmt *stmt = newStmt(kind, JoinSpans(targets.items[0]->span, last));
    stmt->assign.opPos = opSpan.start;
    stmt->assign.targets = targets;
    stmt->assign.values = values;
    return stmt;
}

Stmt *NewOpAssignStmt(Expr *target, Operator op, Span opSpan, Expr *value) {
    Stmt *stmt = NewAssignStmt(STMT_OP_ASSIGN, OneExpr(target), opSpan, OneExpr(value));
    stmt->assign.op = op;
    return stmt;
}

Stmt *NewIncDecStmt(Expr *target, Operator op, Span opSpan) {
    Stmt *stmt = NewAssignStmt(STMT_INC_DEC, OneExpr(target), opSpan, NO_EXPRS);
    stmt->assign.op = op;
    return stmt;
}

Stmt *NewCallStmt(Span span, StmtKind kind, Expr *call) {
    if (call->kind == EXPR_PAREN && StripParens(call)->kind == EXPR_CALL)
        ReportError(call->span, "expression in %s must not be parenthesized",
                    kind == STMT_GO ? "go" : "defer");
    Stmt *stmt = newStmt(kind, span);
    stmt->expr = StripParens(call);
    return stmt;
}

Stmt *NewReturnStmt(Span span, ExprList results) {
    Stmt *stmt = newStmt(STMT_RETURN, span);
    stmt->results = results;
    return stmt;
}

Stmt *NewBranchStmt(Span span, StmtKind kind, Expr *label) {
    Stmt *stmt = newStmt(kind, span);
    stmt->branch.label = label;
    return stmt;
}

// requireExpr returns the expression that stands in a header's slot, or NULL for an empty slot.
static Expr *requireExpr(Stmt *slot, const char *role) {
    if (!slot)
        return NULL;
    if (slot->kind == STMT_EXPR)
        return slot->expr;
    if (slot->kind == STMT_ASSIGN)
        ReportSyntaxError(slot->span, "cannot use an assignment as %s; == compares", role);
    else
        ReportSyntaxError(slot->span, "cannot use a statement as %s", role);
    return NewExpr(EXPR_BAD, slot->span);
}

static Expr *requireIfCondition(Header header, const Stmt *then) {
    if (header.subject)
        return requireExpr(header.subject, "the condition of an if");
    Span span = header.semicolon.start ? header.semicolon : FirstByte(then->span.start);
    bool isNewline = span.start == span.end;
    ReportSyntaxError(span, "%s",
                      isNewline ? "unexpected newline, expected { after if clause"
                                : "missing condition in if statement");
    return NewExpr(EXPR_BAD, span);
}

Stmt *NewIfStmt(Span span, Header header, Stmt *then, Stmt *otherwise) {
    Stmt *stmt = newStmt(STMT_IF, span);
    stmt->ifStmt.init = header.init;
    stmt->ifStmt.condition = requireIfCondition(header, then);
    stmt->ifStmt.then = then;
    stmt->ifStmt.otherwise = otherwise;
    return stmt;
}

// findTypeGuard returns the x.(type) of `x.(type)` or `v := x.(type)`, or else NULL.
static Expr *findTypeGuard(const Stmt *subject) {
    Expr *guard = NULL;
    if (subject->kind == STMT_EXPR)
        guard = subject->expr;
    else if (subject->kind == STMT_DEFINE && subject->assign.targets.count == 1 &&
             subject->assign.targets.items[0]->kind == EXPR_NAME &&
             subject->assign.values.count == 1)
        guard = subject->assign.values.items[0];
    return guard && guard->kind == EXPR_ASSERT && !guard->assertion.type ? guard : NULL;
}

Stmt *NewSwitchStmt(Span span, Header header, ClauseList clauses) {
    Expr *guard = header.subject ? findTypeGuard(header.subject) : NULL;
    Stmt *stmt = newStmt(guard ? STMT_TYPE_SWITCH : STMT_SWITCH, span);
    stmt->switchStmt.init = header.init;
    stmt->switchStmt.tag =
        guard ? guard->assertion.operand : requireExpr(header.subject, "the value of a switch");
    if (guard && header.subject->kind == STMT_DEFINE)
        stmt->switchStmt.binding = header.subject->assign.targets.items[0];
    stmt->switchStmt.clauses = clauses;
    return stmt;
}

Stmt *NewSelectStmt(Span span, ClauseList clauses) {
    Stmt *stmt = newStmt(STMT_SELECT, span);
    stmt->switchStmt.clauses = clauses;
    return stmt;
}

Stmt *NewForStmt(Stmt *init, Stmt *condition, Stmt *post) {
    if (post && post->kind == STMT_DEFINE)
        ReportSyntaxError(post->span, "cannot declare in post statement of for loop");
    Stmt *stmt = newStmt(STMT_FOR, (Span){0});
    stmt->forStmt.init = init;
    stmt->forStmt.condition = requireExpr(condition, "the condition of a for");
    stmt->forStmt.post = post;
    return stmt;
}

Stmt *NewRangeStmt(ExprList targets, bool isDefine, Expr *over) {
    if (targets.count > 2)
        ReportError(targets.items[2]->span, "range clause permits at most two iteration variables");
    Stmt *stmt = newStmt(STMT_RANGE, (Span){0});
    stmt->range.key = targets.count > 0 ? targets.items[0] : NULL;
    stmt->range.value = targets.count > 1 ? targets.items[1] : NULL;
    stmt->range.isDefine = isDefine;
    stmt->range.over = over;
    return stmt;
}

Stmt *SetLoopBody(Stmt *loop, Span span, Stmt *body) {
    loop->span = span;
    if (loop->kind == STMT_FOR)
        loop->forStmt.body = body;
    else
        loop->range.body = body;
    return loop;
}

static Clause *newClause(Span span) {
    Clause *clause = NEW(Clause);
    clause->span = span;
    return clause;
}

Clause *NewDefaultClause(Span span) {
    Clause *clause = newClause(span);
    clause->isDefault = true;
    return clause;
}

Clause *NewSwitchClause(Span span, ExprList values) {
    Clause *clause = newClause(span);
    clause->values = values;
    return clause;
}

Clause *NewSelectClause(Span span, Stmt *communication) {
    if (communication->kind == STMT_OP_ASSIGN || communication->kind == STMT_INC_DEC)
        ReportSyntaxError(communication->span, "select case must be receive, send or assign recv");
    Clause *clause = newClause(span);
    clause->communication = communication;
    return clause;
}

ClauseList AddClause(ClauseList list, Clause *clause, StmtList body) {
    clause->body = body;
    APPEND(list, clause);
    return list;
}
