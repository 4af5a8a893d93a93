// The passes, in the order that passes.c runs them, and what they offer one another.
#ifndef GOSUB_PASSES_H
#define GOSUB_PASSES_H

#include "lower/build.h"

void TranslateFunc(Unit *unit, Func *func);
// LowerInitializers moves what it can from unit->init to static data, and leaves others alone.
void LowerInitializers(Unit *unit, Func *func);
void LowerLoopVariables(Unit *unit, Func *func);
void LowerDefer(Unit *unit, Func *func);
void LowerRangeFunc(Unit *unit, Func *func);
void OrderEvaluation(Unit *unit, Func *func);
// ProveBounds sets isProven on the index and slice expressions that cannot fail.
void ProveBounds(Unit *unit, Func *func);
// AnalyzeEscapes sets escapes on variables and allocations, and leaves a summary on each function.
// funcs holds every function literal of its functions, each after its parent.
void AnalyzeEscapes(Unit *unit, FuncList funcs);
void LowerRange(Unit *unit, Func *func);
void LowerClosures(Unit *unit, Func *func);
void LowerVariables(Unit *unit, Func *func);
void LowerLiterals(Unit *unit, Func *func);
void LowerMake(Unit *unit, Func *func);
void LowerAppend(Unit *unit, Func *func);
void LowerMaps(Unit *unit, Func *func);
void LowerStrings(Unit *unit, Func *func);
void LowerInterfaces(Unit *unit, Func *func);
void LowerBounds(Unit *unit, Func *func);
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

// ---- Order

// HoistEffects moves an expression's calls, receives, appends and copies to temporaries in setup.
void HoistEffects(Builder *b, NodeList *setup, Node **slot);
// SerializeStores turns the items of an OP_PARALLEL, whose effects are hoisted, into a block.
Node *SerializeStores(Builder *b, NodeList items);

Node *BuildLiteral(Builder *b, Type *type, NodeList values); // of the first fields or elements

#endif
