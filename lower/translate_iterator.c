// A loop over a call that only returns a function literal gets its own copy of that literal.
//
//     for v := range slices.Values(list) {        s := list
//         body                              =>    for v := range func(yield ...) { ... s ... } {
//     }                                               body
//                                                 }
//
// Escape analysis then sees where the loop's body goes, and the iterator calls it directly, so
// nothing is allocated and both inline into a plain loop.
#include "lower/translate.h"

enum { MAX_ITERATOR_SOURCE_BYTES = 2000, MAX_EXPANSION_DEPTH = 4 };

static bool isBeingExpanded(const Translator *t, const Object *declared) {
    int depth = 0;
    for (const Expansion *expansion = t->expansion; expansion; expansion = expansion->outer)
        if (expansion->declared == declared || ++depth >= MAX_EXPANSION_DEPTH)
            return true;
    return false;
}

// findReturned gives the expression that a small function does nothing but return, or NULL.
static Expr *findReturned(const Func *func) {
    Object *declared = func->object;
    Span span = declared->decl->func.bodySpan;
    bool hasNamedResult = declared->type->func.results.items[0]->name;
    if (func->isNoInline || hasNamedResult || span.end == span.start ||
        span.end - span.start > MAX_ITERATOR_SOURCE_BYTES)
        return NULL;
    StmtList body = CheckedBody(declared)->block;
    if (body.count != 1 || body.items[0]->kind != STMT_RETURN)
        return NULL;
    Expr *returned = StripParens(body.items[0]->results.items[0]);
    // A call of recover would change its meaning in another function.
    bool isPlainCall = returned->kind == EXPR_CALL && !strstr(SpanText(returned->span), "recover");
    return returned->kind == EXPR_FUNC || isPlainCall ? returned : NULL;
}

static void bindParameters(Translator *t, const Object *declared, NodeList arguments) {
    NodeList targets = {0};
    if (declared->func.receiver)
        APPEND(targets, BuildDeclare(&t->b, DeclareLocal(t, declared->func.receiver), NULL));
    FOR_EACH (param, declared->type->func.params)
        APPEND(targets, BuildDeclare(&t->b, DeclareLocal(t, param), NULL));
    EmitAssignment(t, targets, arguments);
}

Node *ExpandIterator(Translator *t, Node *iterator) {
    iterator = Unwrap(t->out, iterator);
    if (iterator->op != OP_CALL || iterator->x->op != OP_FUNC)
        return iterator;
    const Func *func = iterator->x->func;
    Expr *returned = func->object && !isBeingExpanded(t, func->object) ? findReturned(func) : NULL;
    if (!returned)
        return iterator;
    Translator inner = {
        .b = t->b,
        .substitution = func->recipe ? &func->recipe->substitution : &(Substitution){0},
        .variables = &(Table){0},
        .goVersion = func->object->decl->file->goVersion,
        .expansion = &(Expansion){func->object, t->expansion},
        .out = t->out,
    };
    bindParameters(&inner, func->object, iterator->list);
    return ExpandIterator(&inner, TranslateExpr(&inner, returned));
}
