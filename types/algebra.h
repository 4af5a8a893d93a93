// What the files that implement type.h share among themselves.
#ifndef GOSUB_ALGEBRA_H
#define GOSUB_ALGEBRA_H

#include "types/types.h"

Type *NewType(TypeKind kind);

// IntegerKey lets a number other than zero be the key of a Table.
static inline const void *IntegerKey(uint64_t number) {
    return (const void *)(uintptr_t)number; // NOLINT(performance-no-int-to-ptr): never followed
}

// AnyComponent holds if test does for a type that this one is spelt with: an element, key, field,
// parameter, method, term or type argument. It does not look behind a name.
bool AnyComponent(Type *type, bool (*test)(Type *component, void *context), void *context);

// AnyTypeParam holds if test does for a type parameter that type mentions.
bool AnyTypeParam(Type *type, bool (*test)(Type *param, void *context), void *context);

static inline bool IsLocalType(const Object *typeName) {
    return typeName->package && !typeName->isPackageLevel;
}

Type *OriginOf(Type *named);       // the declared type: its origin, or itself
TypeList OuterArgsOf(Type *named); // what stands for the enclosing function's type parameters

// ExpandInstance returns the origin's underlying type with the instance's arguments put in.
Type *ExpandInstance(Type *instance, Type *originUnderlying);
// InstantiateMethod returns a new object for a resolved method of the instance's origin.
Object *InstantiateMethod(Type *instance, Object *method);

void SortMembers(ObjectList members); // into the order of TypeSet.methods
Object *FindInTypeSet(const TypeSet *set, const Package *package, Name name); // or NULL

bool TermsInclude(TermList terms, Term term); // every type of term is among terms
bool SameTerms(const TypeSet *a, const TypeSet *b);

// FindMethod looks in the method set of type for one with the name of wanted.
Object *FindMethod(Type *type, const Object *wanted);
// EmbedsInvalid holds if an error has hidden some of the members of type.
bool EmbedsInvalid(Type *type);
// ExplainMethod says why type has no method like wanted: "(missing method m)".
const char *ExplainMethod(Type *type, Object *wanted);

const char *FormatSignature(Type *signature); // without the word func

#endif
