// Calls whose target is known although they go through a func value or an interface.
#ifndef GOSUB_KNOWN_H
#define GOSUB_KNOWN_H

#include "codegen/emit.h"

// What one word of a value is, unless it is nil.
typedef struct {
    Func *func;        // the code of a func value
    LLVMValueRef itab; // of an interface
    Type *type;        // the itab's
    bool isNil;        // it is never anything else
} Known;

static inline bool IsKnown(Known known) {
    return known.func || known.itab;
}

// What a specialised copy of a function knows of one word of a parameter.
typedef struct {
    int param;
    int64_t offset;
    Known known;
} Binding;

typedef LIST(Binding) BindingList;

void ForgetKnownValues(Func *func, BindingList bindings); // on entering a function
Known KnownAt(Node *node, int64_t offset);                // in the function in hand
Var *HoldingVar(const Node *node); // the variable that node is, or is a piece of; or NULL

void CollectGuesses(void);
TypeList GuessTypes(Type *interface); // for one call; often none

// SpecializedSymbol returns func's symbol, or that of a copy of it made for these arguments.
LLVMValueRef SpecializedSymbol(Func *func, NodeList arguments);
void DefineCopy(Func *func, LLVMValueRef function, BindingList bindings);

#endif
