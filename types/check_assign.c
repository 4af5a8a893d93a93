// Assignability, and the statements that assign: =, :=, variable declarations and return.
#include "types/check.h"

// ---- One value

// Where a value goes, for messages. A callee is spelt only if there is an error.
typedef struct {
    const char *text;
    const Expr *callee;
} Destination;

static const char *spellDestination(Destination destination) {
    if (!destination.callee)
        return destination.text;
    return Format("argument to %s", FormatExpr(destination.callee));
}

static bool rejectAssignment(Checker *c, Expr *value, Type *target, Destination destination,
                             const char *detail) {
    if (MentionsInvalid(target) || MentionsInvalid(value->type))
        return Invalidate(value);
    return RejectExpr(c, value, "cannot use %s as %s value in %s%s", DescribeExpr(value),
                      FormatType(target), spellDestination(destination), detail);
}

static bool settleAssigned(Checker *c, Expr *value, Type *target, Destination destination) {
    static const char *const details[] = {
        [FIT_MISMATCH] = "", [FIT_OVERFLOW] = " (overflows)", [FIT_TRUNCATED] = " (truncated)"};
    if (value->mode == MODE_NIL && !target)
        return RejectExpr(c, value, "use of untyped nil in %s", spellDestination(destination));
    if (value->mode != MODE_NIL && (!target || IsInterface(target)))
        target = DefaultType(value->type);
    Fit fit = SettleUntyped(c, value, target);
    if (fit != FIT_EXACT)
        return rejectAssignment(c, value, target, destination, details[fit]);
    return value->mode != MODE_INVALID;
}

static bool assignValue(Checker *c, Expr *value, Type *target, Destination destination) {
    if (value->mode == MODE_INVALID || (target && !RequireUsable(target)))
        return Invalidate(value);
    if (IsGenericFunc(value) && !InstantiateFunc(c, value, target))
        return false;
    if (IsUntyped(value->type) && !settleAssigned(c, value, target, destination))
        return false;
    const char *reason = NULL;
    if (!target || value->type == target || value->mode == MODE_NIL ||
        IsAssignable(value->type, target, &reason))
        return true;
    return rejectAssignment(c, value, target, destination, ColonReason(reason));
}

bool AssignTo(Checker *c, Expr *value, Type *target, const char *context) {
    return assignValue(c, value, target, (Destination){.text = context});
}

bool PassArgument(Checker *c, Expr *value, Type *target, const Expr *callee) {
    return assignValue(c, value, target, (Destination){.callee = callee});
}

bool CheckAssignedValue(Checker *c, Expr *value, Type *target, const char *context) {
    return CheckValue(c, value) && AssignTo(c, value, target, context);
}

// ---- Left sides

bool RequireAssignable(Checker *c, Expr *target) {
    if (target->mode == MODE_INVALID)
        return false;
    if (target->mode == MODE_VARIABLE || target->mode == MODE_MAP_INDEX)
        return true;
    Expr *bare = StripParens(target);
    if (bare->kind == EXPR_SELECTOR && bare->selector.operand->mode == MODE_MAP_INDEX)
        return RejectExpr(c, target, "cannot assign to struct field %s in map", FormatExpr(target));
    return RejectExpr(c, target,
                      "cannot assign to %s (neither addressable nor a map index expression)",
                      FormatExpr(target));
}

Type *CheckLeftSide(Checker *c, Expr *target) {
    Expr *bare = StripParens(target);
    if (IsBlankName(bare))
        return NULL;
    // Assigning to a variable is not a use of it.
    Object *named = bare->kind == EXPR_NAME ? FindVisible(c->scope, bare->name.text) : NULL;
    bool wasUsed = named && named->isUsed;
    CheckValue(c, target);
    if (named && named->kind == OBJECT_VAR)
        named->isUsed = wasUsed;
    RequireAssignable(c, target);
    return target->type;
}

// ---- Lists of values

static bool hasCommaOkForm(Expr *value) {
    return value->mode == MODE_MAP_INDEX || StripParens(value)->kind == EXPR_ASSERT ||
           IsReceiveExpr(value);
}

static void reportAssignmentMismatch(Checker *c, Span span, int want, ExprList written, int have) {
    Expr *first = StripParens(written.items[0]);
    if (written.count == 1 && first->kind == EXPR_CALL && first->call.callee->mode != MODE_TYPE)
        ReportIn(c, span, "assignment mismatch: %s but %s returns %s", CountOf(want, "variable"),
                 FormatExpr(first->call.callee), CountOf(have, "value"));
    else
        ReportIn(c, span, "assignment mismatch: %s but %s", CountOf(want, "variable"),
                 CountOf(have, "value"));
}

// checkRightSide returns one operand for each of want variables, or none after an error.
static ExprList checkRightSide(Checker *c, ExprList written, int want, Span span) {
    ExprList values = CheckOperands(c, written);
    if (values.count == want)
        return values;
    if (!AreAllValid(values))
        return (ExprList){0};
    Expr *first = values.items[0];
    if (values.count == 1 && want == 2 && hasCommaOkForm(first)) {
        ExprList pair = {0};
        APPEND(pair, first);
        APPEND(pair, NewStandIn(first, BasicType(TYPE_UNTYPED_BOOL)));
        return pair;
    }
    reportAssignmentMismatch(c, span, want, written, values.count);
    return (ExprList){0};
}

void InitializeVariables(Checker *c, ObjectList variables, ExprList values, Span span,
                         const char *context) {
    values = checkRightSide(c, values, variables.count, span);
    for (int i = 0; i < variables.count; i++) {
        Object *variable = variables.items[i];
        bool isValid = values.count > 0 && AssignTo(c, values.items[i], variable->type, context);
        if (!variable->type)
            variable->type = isValid ? values.items[i]->type : InvalidType();
        variable->isUsed |= !isValid; // one mistake, one error
    }
}

// ---- Statements

void CheckAssignStmt(Checker *c, Stmt *stmt) {
    ExprList targets = stmt->assign.targets;
    FOR_EACH (target, targets)
        CheckLeftSide(c, target);
    ExprList values = checkRightSide(c, stmt->assign.values, targets.count, targets.items[0]->span);
    for (int i = 0; i < targets.count; i++) {
        Expr *target = targets.items[i], *bare = StripParens(target);
        bool isValid =
            values.count > 0 &&
            AssignTo(c, values.items[i], IsBlankName(bare) ? NULL : target->type, "assignment");
        if (isValid && IsBlankName(bare))
            SetResult(target, MODE_VARIABLE, values.items[i]->type);
        if (!isValid && bare->kind == EXPR_NAME && bare->name.object)
            bare->name.object->isUsed = true; // one mistake, one error
    }
}

// defineTarget returns the variable that one left side of := stands for. It is added to fresh if
// it is new, and nothing refers to it if the left side is blank or wrong.
static Object *defineTarget(Checker *c, Expr *target, Scope *seen, ObjectList *fresh,
                            bool *isSound) {
    if (target->kind != EXPR_NAME) {
        UseExprs(c, (ExprList){&target, 1, 0});
        *isSound = RejectExpr(c, target, "non-name %s on left side of :=", FormatExpr(target));
    } else if (FindInScope(seen, target->name.text)) {
        *isSound = RejectExpr(c, target, "%s repeated on left side of :=", target->name.text);
    } else if (!IsBlankName(target)) {
        Object *variable = FindInScope(c->scope, target->name.text);
        if (!variable) {
            variable = DefineName(c, target, OBJECT_VAR, NULL);
            APPEND(*fresh, variable);
        }
        AddToScope(seen, variable);
        target->name.object = variable;
        if (variable->kind == OBJECT_VAR)
            return variable;
        *isSound = RejectExpr(c, target, "cannot assign to %s", target->name.text);
    }
    return NewObject(OBJECT_VAR, NULL, target->span, c->package, NULL);
}

void CheckDefineStmt(Checker *c, Stmt *stmt) {
    ExprList targets = stmt->assign.targets;
    ObjectList variables = {0}, fresh = {0};
    Scope seen = {0};
    bool isSound = true;
    FOR_EACH (target, targets)
        APPEND(variables, defineTarget(c, target, &seen, &fresh, &isSound));
    InitializeVariables(c, variables, stmt->assign.values, targets.items[0]->span, "assignment");
    for (int i = 0; i < targets.count; i++)
        SetResult(targets.items[i], MODE_VARIABLE, variables.items[i]->type);
    if (fresh.count == 0 && isSound)
        ReportIn(c, (Span){stmt->assign.opPos, stmt->assign.opPos + 2},
                 "no new variables on left side of :=");
    FOR_EACH (variable, fresh)
        DeclareLocalVariable(c, variable);
}

static const char *summarizeType(Type *type) {
    if (!IsUntyped(type))
        return FormatType(type);
    if (type->kind == TYPE_UNTYPED_NIL)
        return "nil";
    return IsNumeric(type) ? "number" : FormatType(DefaultType(type));
}

void ReportCountMismatch(Checker *c, Span span, const char *message, ExprList have, Type *signature,
                         bool isResults) {
    ObjectList want = isResults ? signature->func.results : signature->func.params;
    Text text = {0};
    AddString(&text, "have (");
    for (int i = 0; i < have.count; i++)
        AddFormat(&text, "%s%s", i > 0 ? ", " : "", summarizeType(have.items[i]->type));
    AddString(&text, "), want (");
    for (int i = 0; i < want.count; i++) {
        Type *type = want.items[i]->type;
        bool isRest = !isResults && signature->func.isVariadic && i == want.count - 1;
        AddFormat(&text, "%s%s%s", i > 0 ? ", " : "", isRest ? "..." : "",
                  FormatType(isRest ? type->elem : type));
    }
    ReportIn(c, span, "%s: %s)", message, TextString(&text));
}

static void checkBareReturn(Checker *c, const Stmt *stmt) {
    FOR_EACH (result, c->signature->func.results) {
        Object *visible = IsBlank(result->name) ? result : FindVisible(c->scope, result->name);
        if (visible->span.start > result->span.start) {
            ReportIn(c, stmt->span, "result parameter %s not in scope at return", result->name);
            NoteDeclaration(visible, "inner declaration of");
        }
    }
}

void CheckReturnStmt(Checker *c, Stmt *stmt) {
    ObjectList results = c->signature->func.results;
    if (stmt->results.count == 0 && results.count > 0 && results.items[0]->name) {
        checkBareReturn(c, stmt);
        return;
    }
    if (results.count == 0 && stmt->results.count > 0) {
        UseExprs(c, stmt->results);
        ReportIn(c, stmt->results.items[0]->span, "too many return values: the function has none");
        return;
    }
    ExprList values = CheckOperands(c, stmt->results);
    if (values.count == results.count) {
        for (int i = 0; i < values.count; i++)
            AssignTo(c, values.items[i], results.items[i]->type, "return statement");
    } else if (AreAllValid(values)) {
        bool isTooMany = values.count > results.count;
        int blamed = isTooMany ? results.count : values.count - 1;
        Span span = blamed < 0 ? stmt->span : values.items[blamed]->span;
        ReportCountMismatch(c, span,
                            isTooMany ? "too many return values" : "not enough return values",
                            values, c->signature, true);
    }
}
