// Unification: finding the arguments for type parameters that make two types equal.
#ifndef GOSUB_UNIFY_H
#define GOSUB_UNIFY_H

#include "types/match.h"

typedef enum {
    UNIFY_EXACT,
    UNIFY_ASSIGNABLE, // loose at the top, exact in the components
    UNIFY_LOOSE,      // loose throughout
} UnifyMode;

typedef struct {
    Matcher matcher;
    UnifyMode componentMode;
    int depth;
    TypeList unknowns; // fresh type parameters, each with its position here as its index
    TypeList solutions;
    IndexList leaders; // unknowns that were equated share the solution of their leader
} Unifier;

// AddUnknowns makes a fresh unknown for each of params, and returns the renaming. A recursive call
// can thus solve for its function's parameters in terms of those same parameters.
Substitution AddUnknowns(Unifier *unifier, TypeList params);

bool IsUnknown(const Unifier *unifier, const Type *type);
bool MentionsUnknown(Unifier *unifier, Type *type);
Type **SolutionOf(Unifier *unifier, const Type *unknown); // holds NULL until it is solved

bool Unify(Unifier *unifier, Type *a, Type *b, UnifyMode mode);

#endif
