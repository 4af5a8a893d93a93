// The passes that deal with control, and what they tell the others. passes.c gives their order.
#ifndef GOSUB_PASSES_H
#define GOSUB_PASSES_H

#include "lower/build.h"

void TranslateFunc(Unit *unit, Func *func);
void LowerLoopVariables(Unit *unit, Func *func);
void LowerRangeFunc(Unit *unit, Func *func);
void LowerDefer(Unit *unit, Func *func);
void OrderEvaluation(Unit *unit, Func *func);
void LowerClosures(Unit *unit, Func *func);
void LowerChannels(Unit *unit, Func *func);
void FlattenFunc(Unit *unit, Func *func);

// NewFuncLiteral adds a function with no body yet to the unit, named after its parent and kind
// (func, range, deferwrap). It goes through the pass that its parent is in, and those after.
Func *NewFuncLiteral(Unit *unit, Func *parent, const char *kind, Type *type, Span span);

// NoteVariableUses works out these facts for an outermost function and the literals inside it:
//   - isAddressed: some part of the variable has its address taken, or is sliced as an array.
//   - isReassigned: some part of it is assigned after its declaration. Results always are.
//   - isCaptured: a function other than its owner mentions it.
//   - isCapturedByValue: closures hold a copy of it rather than its address. Escape analysis relies
//     on this, so it stands even if a later pass takes the variable's address.
//   - captures: the outer variables that a literal, or one inside it, mentions.
//   - literal: the function literal whose closures are all that it ever holds, besides nil.
// It also makes each function the owner of what it declares and the parent of its literals.
// It says nothing of package-level variables. The order pass leaves them up to date.
void NoteVariableUses(Func *func);

// RootVariable returns the variable whose own storage holds a place, or NULL if the place is
// reached through a pointer, slice or map.
Var *RootVariable(const Node *place);

// ---- Order

// HoistEffects moves an expression's calls, receives, appends and copies to temporaries in setup.
void HoistEffects(Builder *b, NodeList *setup, Node **slot);
// SerializeStores turns the items of an OP_PARALLEL, whose effects are hoisted, into a block.
Node *SerializeStores(Builder *b, NodeList items);

// ---- Nodes

Node *BuildText(Builder *b, const char *text);
Node *BuildNew(Builder *b, Node *value);
Node *BuildLiteral(Builder *b, Type *type, NodeList values); // of the first fields or elements
Node *BuildClosure(Builder *b, Func *literal);
Node *BuildCode(Builder *b, Func *func);
Node *BuildCheckedPointer(Builder *b, Node *pointer); // as a *byte; panics if it is nil
Type *WithOkResult(Type *type);                       // the tuple of the v, ok form
Node *BuildRuntimeStatement(Builder *b, const char *name, NodeList arguments);
Node *BuildParallel(Builder *b, NodeList stores); // the store itself, if there is just one
Node *BuildReturn(Builder *b, NodeList values);
// BuildStoreResults assigns an OP_RETURN's values to b->func's results. It is NULL without any.
Node *BuildStoreResults(Builder *b, const Node *returning);
Node *BuildBreakUnless(Builder *b, Node *condition, Node *loop);

bool IsLocal(const Var *var);           // a parameter or result too
bool IsPartOfOperand(const Node *node); // a field, part or array element, stored within node->x
bool IsShortCircuit(const Node *node);  // && or ||
bool NeverReturns(const Node *call);
bool AlwaysLeaves(const Node *statement); // it is a branch, return or panic

#endif
