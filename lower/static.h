// Values that are known when the program is linked, and so can stand in Var.data.
#ifndef GOSUB_STATIC_H
#define GOSUB_STATIC_H

#include "lower/operands.h"

bool IsFixedLiteral(const Node *node); // of an array or struct
// IsSparse says whether a literal sets so little of a large type that static data would be waste.
bool IsSparse(const Node *literal, Type *type);

// IsStaticValue says whether every evaluation gives the same bits, and has no effect.
bool IsStaticValue(Node *node);
// BuildStaticValue turns such a value into the form that Var.data takes.
Node *BuildStaticValue(Builder *b, Node *node);

// BuildStaticInterface returns the interface value that holds the static data. If it needs a
// variable for that, which it does unless the type is pointer-shaped, it makes a read-only one.
Node *BuildStaticInterface(Builder *b, Type *interface, Node *data);
// BuildInterface returns the interface value with a dynamic type and a data word.
Node *BuildInterface(Builder *b, Type *interface, Type *dynamic, Node *data);
Node *BuildTab(Builder *b, Type *interface, Type *dynamic); // its first word

Node *BuildComposite(Builder *b, Type *type, NodeList elements);
Node *BuildElement(Builder *b, int64_t index, Node *value);
// BuildElementPlace returns the part of whole, which it clones, that a literal's element sets.
// A blank field has none.
Node *BuildElementPlace(Builder *b, const Node *whole, const Node *element);
bool IsBlankElement(Type *literalType, const Node *element);

#endif
