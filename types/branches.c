// Labels, branch statements and terminating statements. One walk resolves break and continue and
// collects labels and gotos; whether a goto is allowed then follows from source positions alone.
#include "types/analyses.h"

typedef struct {
    Stmt *stmt;
    Span block;
    const Expr *lastVariable; // the last one that its block declares before it, or NULL
    bool isUsed;
    bool isOpen; // the walk is inside its statement
} Label;

typedef struct {
    Table labelsByName;
    LIST(Label *) labels;
    StmtList gotos;
} Branches;

// Where a statement stands.
typedef struct {
    Branches *branches;
    Stmt *breakTarget, *continueTarget;
    Span block;
    const Expr *lastVariable;
    const Stmt *clauseEnd;          // the last statement of the clause that is this block
    const char *fallthroughProblem; // why that one may not be a fallthrough
} Context;

static Table brokenOutOf; // the statements that a break leaves

static void visitStmt(Context *context, Stmt *stmt);

static Stmt *lastStatement(StmtList list) {
    for (int i = list.count - 1; i >= 0; i--)
        if (list.items[i]->kind != STMT_EMPTY)
            return list.items[i];
    return NULL;
}

static Stmt *stripLabels(Stmt *stmt) {
    while (stmt && stmt->kind == STMT_LABELED)
        stmt = stmt->labeled.stmt;
    return stmt;
}

static bool isLoop(const Stmt *stmt) {
    return stmt->kind == STMT_FOR || stmt->kind == STMT_RANGE;
}

static bool hasClauses(const Stmt *stmt) {
    return stmt->kind == STMT_SWITCH || stmt->kind == STMT_TYPE_SWITCH || stmt->kind == STMT_SELECT;
}

// ---- The walk

static void visitList(Context context, StmtList list, Span block) {
    context.block = block;
    context.lastVariable = NULL;
    FOR_EACH (stmt, list)
        visitStmt(&context, stmt);
}

static void visitClauses(Context context, Stmt *stmt) {
    context.breakTarget = stmt;
    ClauseList clauses = stmt->switchStmt.clauses;
    FOR_EACH (clause, clauses) {
        if (clause->body.count == 0)
            continue;
        context.clauseEnd =
            stmt->kind == STMT_SELECT ? NULL : stripLabels(lastStatement(clause->body));
        context.fallthroughProblem = NULL;
        if (stmt->kind == STMT_TYPE_SWITCH)
            context.fallthroughProblem = "cannot fallthrough in type switch";
        else if (clauseAt == clauses.count - 1)
            context.fallthroughProblem = "cannot fallthrough final case in switch";
        visitList(context, clause->body, (Span){clause->span.start, LAST(clause->body)->span.end});
    }
}

static void visitLoop(Context context, Stmt *loop) {
    context.breakTarget = context.continueTarget = loop;
    visitStmt(&context, loop->kind == STMT_FOR ? loop->forStmt.body : loop->range.body);
}

static void visitLabeled(Context *context, Stmt *stmt) {
    const Expr *name = stmt->labeled.label;
    Label *label = NEW(Label);
    *label = (Label){stmt, context->block, context->lastVariable, .isOpen = true};
    const Label *earlier = GetEntry(&context->branches->labelsByName, name->name.text);
    if (earlier) {
        ReportError(name->span, "label %s already defined at %s", name->name.text,
                    FormatPos(earlier->stmt->span.start));
    } else if (!IsBlank(name->name.text)) {
        SetEntry(&context->branches->labelsByName, name->name.text, label);
        APPEND(context->branches->labels, label);
    }
    visitStmt(context, stmt->labeled.stmt);
    label->isOpen = false;
}

static const char *keywordOf(const Stmt *branch) {
    return branch->kind == STMT_BREAK ? "break" : "continue";
}

static Stmt *findLabeledTarget(Branches *branches, Stmt *branch) {
    const Expr *name = branch->branch.label;
    Label *label = GetEntry(&branches->labelsByName, name->name.text);
    if (label)
        label->isUsed = true;
    if (!label || !label->isOpen) {
        ReportError(name->span, "%s label not defined: %s", keywordOf(branch), name->name.text);
        return NULL;
    }
    Stmt *target = label->stmt->labeled.stmt;
    if (target && (isLoop(target) || (branch->kind == STMT_BREAK && hasClauses(target))))
        return target;
    ReportError(name->span, "invalid %s label %s", keywordOf(branch), name->name.text);
    return NULL;
}

static void visitBreakOrContinue(const Context *context, Stmt *stmt) {
    bool isBreak = stmt->kind == STMT_BREAK;
    Stmt *target = isBreak ? context->breakTarget : context->continueTarget;
    if (stmt->branch.label)
        target = findLabeledTarget(context->branches, stmt);
    else if (!target)
        ReportError(stmt->span, isBreak ? "break is not in a loop, switch, or select"
                                        : "continue is not in a loop");
    stmt->branch.target = target;
    if (target && isBreak)
        SetEntry(&brokenOutOf, target, target);
}

static void visitFallthrough(const Context *context, const Stmt *stmt) {
    if (stmt != context->clauseEnd)
        ReportError(stmt->span, "fallthrough statement out of place");
    else if (context->fallthroughProblem)
        ReportError(stmt->span, "%s", context->fallthroughProblem);
}

static void visitDecls(Context *context, DeclList decls) {
    FOR_EACH (decl, decls)
        if (decl->kind == DECL_VAR && decl->value.names.count > 0)
            context->lastVariable = decl->value.names.items[0];
}

static void visitStmt(Context *context, Stmt *stmt) {
    if (!stmt)
        return;
    switch (stmt->kind) {
    case STMT_DECL:
        return visitDecls(context, stmt->decls);
    case STMT_DEFINE:
        context->lastVariable = stmt->assign.targets.items[0];
        return;
    case STMT_LABELED:
        return visitLabeled(context, stmt);
    case STMT_BREAK:
    case STMT_CONTINUE:
        return visitBreakOrContinue(context, stmt);
    case STMT_GOTO:
        APPEND(context->branches->gotos, stmt);
        return;
    case STMT_FALLTHROUGH:
        return visitFallthrough(context, stmt);
    case STMT_BLOCK:
        return visitList(*context, stmt->block, stmt->span);
    case STMT_IF:
        visitStmt(context, stmt->ifStmt.then);
        return visitStmt(context, stmt->ifStmt.otherwise);
    case STMT_SWITCH:
    case STMT_TYPE_SWITCH:
    case STMT_SELECT:
        return visitClauses(*context, stmt);
    case STMT_FOR:
    case STMT_RANGE:
        return visitLoop(*context, stmt);
    default:
        return;
    }
}

static void resolveGoto(Branches *branches, Stmt *stmt) {
    const Expr *name = stmt->branch.label;
    Label *label = GetEntry(&branches->labelsByName, name->name.text);
    if (!label) {
        ReportError(name->span, "label %s not defined", name->name.text);
        return;
    }
    label->isUsed = true;
    stmt->branch.target = label->stmt;
    Pos from = stmt->span.start;
    const Expr *variable = label->lastVariable;
    if (from < label->block.start || from >= label->block.end) {
        ReportError(name->span, "goto %s jumps into block starting at %s", name->name.text,
                    FormatPos(label->block.start));
    } else if (variable && variable->span.start > from) {
        ReportError(name->span, "goto %s jumps over declaration of %s at %s", name->name.text,
                    FormatExpr(variable), FormatPos(variable->span.start));
    }
}

void CheckBranches(Stmt *body) {
    Branches branches = {0};
    visitStmt(&(Context){.branches = &branches}, body);
    FOR_EACH (stmt, branches.gotos)
        resolveGoto(&branches, stmt);
    FOR_EACH (label, branches.labels) {
        const Expr *name = label->stmt->labeled.label;
        if (!label->isUsed)
            ReportError(name->span, "label %s defined and not used", name->name.text);
    }
}

// ---- Terminating statements

static bool isPanicCall(Expr *expr) {
    expr = StripParens(expr);
    if (expr->kind != EXPR_CALL)
        return false;
    const Expr *callee = StripParens(expr->call.callee);
    const Object *object = callee->kind == EXPR_NAME ? callee->name.object : NULL;
    return object && object->kind == OBJECT_BUILTIN && object->builtin == BUILTIN_PANIC;
}

static bool clausesTerminate(const Stmt *stmt) {
    bool isExhaustive = stmt->kind == STMT_SELECT;
    FOR_EACH (clause, stmt->switchStmt.clauses) {
        if (!IsTerminating(lastStatement(clause->body)))
            return false;
        isExhaustive |= clause->isDefault;
    }
    return isExhaustive;
}

bool IsTerminating(Stmt *stmt) {
    stmt = stripLabels(stmt);
    if (!stmt || GetEntry(&brokenOutOf, stmt))
        return false;
    switch (stmt->kind) {
    case STMT_RETURN:
    case STMT_GOTO:
    case STMT_FALLTHROUGH:
        return true;
    case STMT_EXPR:
        return isPanicCall(stmt->expr);
    case STMT_BLOCK:
        return IsTerminating(lastStatement(stmt->block));
    case STMT_IF:
        return IsTerminating(stmt->ifStmt.then) && IsTerminating(stmt->ifStmt.otherwise);
    case STMT_FOR:
        return !stmt->forStmt.condition;
    default:
        return hasClauses(stmt) && clausesTerminate(stmt);
    }
}
