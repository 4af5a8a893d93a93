// How the functions and variables of a unit come to be, and what they are called.
#ifndef GOSUB_FUNCTIONS_H
#define GOSUB_FUNCTIONS_H

#include "lower/passes.h"

typedef enum { RECIPE_SOURCE, RECIPE_WRAPPER, RECIPE_INIT } RecipeKind;

// What the translate pass makes a function's body from.
typedef struct Recipe {
    RecipeKind kind;
    Object *declared;          // RECIPE_SOURCE: the function or method that has the body
    Substitution substitution; // RECIPE_SOURCE: for an instance
    Selection method;          // RECIPE_WRAPPER: what it calls, from its first parameter
} Recipe;

// DeclarePackage adds the package's variables, its functions and unit->init to the unit.
void DeclarePackage(Unit *unit);

bool IsInitFunc(const Object *object);
bool HasPointerReceiver(const Object *method);

// A function has one name for the linker and one for tracebacks.
typedef struct {
    Name symbol;
    const char *traceName;
} FuncName;

Name QualifiedName(const Package *package, const char *name);
FuncName NameDeclaredFunc(Object *declared, TypeList typeArgs);
FuncName NameWrapper(Type *receiver, const Object *method);

// FindLinkname returns the symbol that //go:linkname gives a function or variable, or NULL.
Name FindLinkname(Unit *unit, Object *object);

#endif
