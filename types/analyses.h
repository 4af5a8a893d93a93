// The self-contained analyses that the checker calls on. Each reports its own errors.
#ifndef GOSUB_ANALYSES_H
#define GOSUB_ANALYSES_H

#include "types/types.h"

// ---- Type inference

// A value that is passed, or assigned, to something of a given type.
typedef struct {
    Type *param; // for a variadic argument, the element type
    Type *arg;   // may be untyped, or a signature with func.typeParams
    Expr *expr;  // for messages; may be NULL
    // For a generic arg. In: its explicit prefix, if any. Out: all its type arguments.
    TypeList typeArgs;
} InferenceArgument;

// To assign a generic function to a variable of function type, leave typeParams empty and give
// one argument, whose param is the variable's type.
typedef struct {
    Span span;          // where a type parameter that stays unknown is reported
    const char *callee; // NULL unless this is a call
    TypeList typeParams;
    TypeList typeArgs; // in: the explicit prefix; out: all
    LIST(InferenceArgument) arguments;
} Inference;

// InferTypeArgs checks neither that the constraints are satisfied nor that the arguments are
// assignable. It fails silently if a type it is given is invalid.
bool InferTypeArgs(Inference *inference);

// ---- Control flow

// CheckBranches checks labels and the placement of goto, break, continue and fallthrough, and
// fills in branch.target. It needs no types, and does not enter function literals.
void CheckBranches(Stmt *body);

// IsTerminating needs a statement that is checked, and whose body went through CheckBranches.
bool IsTerminating(Stmt *stmt);

// ---- Cycles

// CheckFiniteSize rejects a declared type that contains itself, and makes its underlying type
// invalid. The types it mentions must be declared completely.
bool CheckFiniteSize(Object *typeName);

// OrderInitializers fills in package->initializers from package->objects, their references and
// their declarations, and reports initialisation cycles.
void OrderInitializers(Package *package);

// NoteInstantiation records that params are given args at span. For a method's receiver, call it
// with the receiver's parameters as params and the generic type's as args, and the other way round.
void NoteInstantiation(Span span, TypeList params, TypeList args);
// CheckInstantiationCycles reports a cycle of instantiations whose type arguments grow forever.
void CheckInstantiationCycles(void);

#endif
