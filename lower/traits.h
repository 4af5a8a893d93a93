// What passes and codegen ask about nodes and variables.
#ifndef GOSUB_TRAITS_H
#define GOSUB_TRAITS_H

#include "lower/ir.h"

// ---- Variables

bool IsLocal(const Var *var); // a parameter or result too
// IsPrivate says whether only an assignment in its function's own text can change a variable.
bool IsPrivate(const Var *var);

// ---- Places

bool IsPlace(const Node *node);
bool IsPartOfOperand(const Node *node); // a field, part or array element, stored within node->x
// RootVariable returns the variable whose own storage holds a place, or NULL if the place is
// reached through a pointer, slice or map.
Var *RootVariable(const Node *place);

// ---- Values

bool IsIntConstant(const Node *node, int64_t *value);
bool IsLinkTimeConstant(const Node *node); // a constant, zero, function, descriptor or itab
// IsStable says whether an expression cannot panic and reads nothing but private variables.
bool IsStable(const Node *node);
bool SameExpression(const Node *a, const Node *b); // the same operations on the same variables
bool Mentions(Node *node, Var *var);

// ---- Control and effects

bool IsShortCircuit(const Node *node); // && or ||
bool NeverReturns(const Node *call);
bool AlwaysLeaves(const Node *statement); // it is a branch, return or panic
// HasEffects says whether evaluating a node may change memory that existed before.
bool HasEffects(Node *node);
// MayPanic says whether a binary operator itself may, given its right operand.
bool MayPanic(Operator op, const Node *right);

#endif
