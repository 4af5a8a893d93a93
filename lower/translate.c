// The translate pass: from a checked syntax tree to the IR.
//
//     func Max[T cmp.Ordered](a, b T) T {          func Max[string](a, b string) string {
//         fmt.Println(a)                               fmt.Println([]any{any(a)})
//         ...                                 =>       ...
//
// Every type is concrete from here on. What the checker worked out in terms of type parameters,
// such as the method behind a selector or the kind of a conversion, is worked out again from the
// concrete types, so generic and ordinary code take one path.
#include "lower/translate.h"

enum { FIRST_VERSION_WITH_FRESH_LOOP_VARIABLES = 22 };

Type *ConcreteType(Translator *t, Type *type) {
    return t->substitution->params.count ? Substitute(type, t->substitution) : type;
}

Type *TypeOfExpr(Translator *t, const Expr *expr) {
    return DefaultType(ConcreteType(t, expr->type));
}

Var *DeclareLocal(Translator *t, Object *object) {
    Var *var = NewTemp(&t->b, NULL, ConcreteType(t, object->type));
    var->name = object->name;
    var->object = object;
    if (object->span.start)
        var->pos = object->span.start;
    SetEntry(t->variables, object, var);
    return var;
}

static void declareAll(Translator *t, VarList *vars, ObjectList objects, VarKind kind) {
    FOR_EACH (object, objects) {
        APPEND(*vars, DeclareLocal(t, object));
        LAST(*vars)->kind = kind;
    }
}

static void translateBody(Translator *t, Type *signature, Stmt *body) {
    Func *func = t->b.func;
    declareAll(t, &func->params, signature->func.params, VAR_PARAM);
    declareAll(t, &func->results, signature->func.results, VAR_RESULT);
    func->sharesLoopVariables = t->goVersion < FIRST_VERSION_WITH_FRESH_LOOP_VARIABLES;
    EnterBlock(t, &func->body);
    TranslateStmts(t, body->block);
}

Node *TranslateFuncLiteral(Translator *t, Expr *expr) {
    Unit *unit = t->b.unit;
    Func *literal = NewFuncLiteral(unit, t->b.func, "func", TypeOfExpr(t, expr), expr->span);
    Translator inner = {
        .b = {.unit = unit, .func = literal, .pos = expr->span.start},
        .substitution = t->substitution,
        .variables = t->variables,
        .goVersion = t->goVersion,
        .expansion = t->expansion,
    };
    translateBody(&inner, expr->type, expr->func.body);
    if (t->b.func != unit->init)
        return BuildClosure(&t->b, literal);
    literal->parent = NULL; // at package level there is nothing to capture
    return BuildFunc(&t->b, literal);
}

static void translateDeclared(Translator *t, Object *declared) {
    Stmt *body = CheckedBody(declared);
    t->goVersion = declared->decl->file->goVersion;
    if (declared->func.receiver)
        declareAll(t, &t->b.func->params, (ObjectList){&declared->func.receiver, 1, 1}, VAR_PARAM);
    translateBody(t, declared->type, body);
}

void TranslateFunc(Unit *unit, Func *func) {
    const Recipe *recipe = func->recipe;
    if (!recipe)
        return; // a literal, translated with its parent
    Table variables = {0};
    Translator t = {
        .b = {.unit = unit, .func = func, .pos = func->span.start},
        .substitution = &recipe->substitution,
        .variables = &variables,
    };
    switch (recipe->kind) {
    case RECIPE_SOURCE:
        translateDeclared(&t, recipe->declared);
        break;
    case RECIPE_WRAPPER:
        TranslateWrapper(&t.b, &recipe->method);
        break;
    case RECIPE_INIT:
        TranslateInit(&t);
        break;
    }
}
