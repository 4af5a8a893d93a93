// The types that a package's own interface is likely to hold: those that the package puts in it.
// A call through it tests for each in turn and calls its method directly, which can be inlined and
// is easier on the branch predictor. Any other type takes the usual way.
#include "codegen/known.h"

enum { MAX_GUESSES = 8, MAX_GUESSED_CALLS = 400 }; // for one interface; in one module

static bool isOwnInterface(const Type *type) {
    return type->kind == TYPE_NAMED && type->named.object->package == gen.unit->package;
}

static bool noteItab(Node *node, void *context) {
    (void)context;
    if (node->op != OP_ITAB || !isOwnInterface(node->interface))
        return false;
    TypeList *types = GetEntry(&gen.guesses, node->interface);
    if (!types) {
        types = NEW(TypeList);
        SetEntry(&gen.guesses, node->interface, types);
    }
    FOR_EACH (type, *types)
        if (Identical(type, node->subject))
            return false;
    if (types->count <= MAX_GUESSES)
        APPEND(*types, node->subject);
    return false;
}

void CollectGuesses(void) {
    for (int i = 0; i < gen.unit->loweredCount; i++)
        if (gen.unit->funcs.items[i]->body)
            AnyNode(gen.unit->funcs.items[i]->body, noteItab, NULL);
    FOR_EACH (global, gen.unit->globals)
        if (global->data)
            AnyNode(global->data, noteItab, NULL);
}

TypeList GuessTypes(Type *interface) {
    const TypeList *types = GetEntry(&gen.guesses, interface);
    if (!types || types->count > MAX_GUESSES || gen.guessedCalls > MAX_GUESSED_CALLS)
        return (TypeList){0};
    gen.guessedCalls += types->count;
    return *types;
}
