// What passes share: top-down rewriting, and operands that are evaluated once.
#ifndef GOSUB_OPERANDS_H
#define GOSUB_OPERANDS_H

#include "lower/passes.h"

enum { MAX_STACK_VARIABLE = 128 << 10 };

// A top-down Rewriter meets a node before its children, and descends by calling these.
// Both leave b->pos as they found it, and RewriteChildren returns node.
Node *RewriteNode(Builder *b, Node *node, Rewriter *rewrite);
Node *RewriteChildren(Builder *b, Node *node, Rewriter *rewrite);
void RewriteTopDown(Unit *unit, Func *func, Rewriter *rewrite, void *context);

bool HasPointers(Type *type);

// Unwrap moves the statements of an OP_SEQUENCE to statements, and returns what is left.
Node *Unwrap(NodeList *statements, Node *node);

// The functions below append to statements, and return an expression to clone for each use.

// KeepValue evaluates a value now, unless it is stable.
Node *KeepValue(Builder *b, NodeList *statements, const char *hint, Node *value);
// KeepPlace evaluates the operands of a place now, and checks its bounds.
Node *KeepPlace(Builder *b, NodeList *statements, const char *hint, Node *place);
// BuildScratch makes a place that holds value, or zero without one. A huge one is on the heap.
Node *BuildScratch(Builder *b, NodeList *statements, const char *hint, Type *type, Node *value);

// BuildCopy evaluates a value into a place that nothing else refers to.
Node *BuildCopy(Builder *b, NodeList *statements, const char *hint, Node *value);

Node *TakeAddress(Builder *b, Node *place); // OP_ADDR, noted on the variable
Node *BuildNewObject(Builder *b, Type *type);
// BuildFreshAssign stores to zeroed memory that value cannot refer to.
Node *BuildFreshAssign(Builder *b, Node *target, Node *value);
// BuildLoad reads a value of the type through an untyped pointer that is not nil.
Node *BuildLoad(Builder *b, Node *pointer, Type *type);
Node *BuildNil(Builder *b); // an unsafe.Pointer
Node *BuildIsSet(Builder *b, Node *pointer);
Node *BuildAsInt(Builder *b, Node *integer);
// BuildAbove compares two integers as unsigned, so that a negative one is above any length.
Node *BuildAbove(Builder *b, Node *left, Operator op, Node *right);
Node *BuildWholeSlice(Builder *b, Type *type, Node *array, Node *length); // array[:length]
Node *BuildAssignMany(Builder *b, NodeList targets, Node *tuple);
Node *BuildIncrement(Builder *b, Var *counter);
// BuildGuard calls a panicking function of package runtime if the condition holds.
Node *BuildGuard(Builder *b, Node *condition, const char *panic, NodeList arguments);

// BuildCommaOk appends what sets the targets of a v, ok statement. value is read only if found.
void BuildCommaOk(Builder *b, NodeList *statements, NodeList targets, Node *found, Node *value);

// IsAppendOfMake recognises append(s, make([]T, n)...), whose make allocates nothing.
bool IsAppendOfMake(const Node *node);

// BorrowBytes turns string(bytes) or []byte(text) into a view of the same memory, and returns any
// other node as it is. reason says why no program can tell.
Node *BorrowBytes(Builder *b, Node *node, const char *reason);

#endif
