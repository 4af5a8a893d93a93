// Range clauses.
#include "types/check.h"

// The types that one round yields.
typedef struct {
    int count;
    Type *types[2];
} Yield;

// yieldOfFunc returns why a function is no iterator, or NULL.
static const char *yieldOfFunc(const Type *signature, Yield *yield) {
    if (signature->func.params.count != 1 || signature->func.results.count != 0)
        return "func must be func(yield func(...) bool): wrong argument or result count";
    Type *callback = CoreType(signature->func.params.items[0]->type);
    if (!callback || callback->kind != TYPE_FUNC)
        return "func must be func(yield func(...) bool): argument is not func";
    ObjectList params = callback->func.params, results = callback->func.results;
    if (params.count > COUNT(yield->types))
        return "func must be func(yield func(...) bool): yield func has too many parameters";
    if (results.count != 1 || results.items[0]->type->kind != TYPE_BOOL)
        return "func must be func(yield func(...) bool): yield func does not return bool";
    FOR_EACH (param, params)
        yield->types[yield->count++] = param->type;
    return NULL;
}

// findYield returns why a value cannot be ranged over, or NULL.
static const char *findYield(Checker *c, const Expr *over, Yield *yield) {
    Type *core = CoreType(over->type), *intType = BasicType(TYPE_INT);
    if (!core)
        return "its type set has no common underlying type";
    core = ArrayBehind(core);
    if (IsString(core)) {
        *yield = (Yield){2, {intType, RuneType()}};
    } else if (IsInteger(core)) {
        RequireVersion(c, over->span, 22, "range over an integer");
        *yield = (Yield){1, {over->type}};
    } else if (core->kind == TYPE_ARRAY || core->kind == TYPE_SLICE) {
        *yield = (Yield){2, {intType, core->elem}};
    } else if (core->kind == TYPE_MAP) {
        *yield = (Yield){2, {core->map.key, core->elem}};
    } else if (core->kind == TYPE_CHAN) {
        *yield = (Yield){1, {core->elem}};
        return core->chan.direction & CHAN_RECEIVE ? NULL : "receive from send-only channel";
    } else if (core->kind == TYPE_FUNC) {
        RequireVersion(c, over->span, 23, "range over a function");
        return yieldOfFunc(core, yield);
    } else {
        return "";
    }
    return NULL;
}

// settleOperand types an untyped operand: an integer takes the type of an assigned variable.
static bool settleOperand(Checker *c, Expr *over, Type *keyType) {
    if (!IsUntyped(over->type) || (!IsInteger(over->type) && !IsString(over->type)))
        return true;
    if (!IsInteger(over->type) || !keyType)
        return AssignTo(c, over, NULL, "range clause");
    if (!IsInteger(keyType) && !IsInvalidType(keyType))
        return RejectExpr(c, over, "cannot use iteration variable of type %s", FormatType(keyType));
    return AssignTo(c, over, keyType, "range clause");
}

// checkOperand yields invalid types after an error.
static Yield checkOperand(Checker *c, Expr *over, Type *keyType) {
    Yield yield = {0}, broken = {2, {InvalidType(), InvalidType()}};
    if (!CheckValue(c, over) || !settleOperand(c, over, keyType))
        return broken;
    const char *problem = findYield(c, over, &yield);
    if (problem && !MentionsInvalid(over->type))
        ReportIn(c, over->span, "cannot range over %s%s", DescribeExpr(over), ColonReason(problem));
    return problem ? broken : yield;
}

static void defineVariables(Checker *c, const Stmt *stmt, Expr *const names[2], Yield yield) {
    bool hasNew = false;
    for (int i = 0; i < 2 && names[i]; i++) {
        Expr *name = names[i];
        hasNew |= !IsBlankName(name);
        if (name->kind != EXPR_NAME)
            RejectExpr(c, name, "non-name %s on left side of :=", FormatExpr(name));
        else if (IsBlankName(name))
            SetResult(name, MODE_VARIABLE, yield.types[i]);
        else
            DeclareLocalVariable(c, DefineName(c, name, OBJECT_VAR, yield.types[i]));
    }
    if (!hasNew)
        ReportIn(c, stmt->range.key->span, "no new variables on left side of :=");
}

void CheckRangeStmt(Checker *c, Stmt *stmt) {
    Expr *over = stmt->range.over, *const variables[2] = {stmt->range.key, stmt->range.value};
    Type *targets[2] = {0};
    for (int i = 0; i < 2 && variables[i] && !stmt->range.isDefine; i++)
        targets[i] = CheckLeftSide(c, variables[i]);
    Yield yield = checkOperand(c, over, targets[0]);
    if (yield.count < 2 && variables[yield.count])
        ReportIn(c, variables[yield.count]->span, "range over %s permits %s", DescribeExpr(over),
                 yield.count == 0 ? "no iteration variables" : "only one iteration variable");
    for (int i = yield.count; i < 2; i++)
        yield.types[i] = InvalidType();
    if (stmt->range.isDefine && variables[0])
        defineVariables(c, stmt, variables, yield);
    for (int i = 0; i < 2 && variables[i] && !stmt->range.isDefine; i++) {
        if (targets[i])
            AssignTo(c, NewStandIn(variables[i], yield.types[i]), targets[i], "range clause");
        else
            SetResult(variables[i], MODE_VARIABLE, yield.types[i]);
    }
    CheckStmt(c, stmt->range.body);
}
